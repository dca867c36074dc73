package dev.tapwright.core;

import static java.lang.Integer.parseInt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** From a request to its reply. */
final class Requests {
    private final Handset handset;
    private final Display display;

    Requests(Handset handset, Display display) {
        this.handset = handset;
        this.display = display;
    }

    List<?> answer(List<String> request) {
        try {
            return carryOut(request.get(0), request.subList(1, request.size()).toArray(new String[0]));
        } catch (Handset.Refusal refusal) {
            return Arrays.asList("refused", refusal.getMessage());
        } catch (RuntimeException fault) { // its own message could quote what was typed
            return Arrays.asList("unsure", "The phone's side failed with " + fault.getClass().getSimpleName() + ".");
        }
    }

    private List<?> carryOut(String verb, String[] given) throws Handset.Refusal {
        List<Object> reply = new ArrayList<>();
        reply.add("ok");
        switch (verb) {
            case "ping":
                break;
            case "status":
                Handset.Status status = handset.status();
                Collections.<Object>addAll(reply, status.isReady, status.hasKeyboard, status.width, status.height);
                break;
            case "windows":
                int[] size = handset.displaySize();
                for (Handset.Window window : handset.windows()) {
                    Collections.<Object>addAll(reply, window.kind, TreeXml.of(window, size));
                }
                break;
            case "screenshot":
                reply.add(handset.screenshot());
                break;
            case "apps":
                for (Map.Entry<String, String> app : handset.apps().entrySet()) {
                    Collections.<Object>addAll(reply, app.getKey(), app.getValue());
                }
                break;
            case "launch":
                handset.launch(given[0]);
                break;
            case "touch":
                return afterGesture(handset.touch(parseInt(given[0]), parseInt(given[1]),
                        parseInt(given[2]), parseInt(given[3]), parseInt(given[4])));
            case "drag":
                return afterGesture(handset.drag(parseInt(given[0]), parseInt(given[1]),
                        parseInt(given[2]), parseInt(given[3]), parseInt(given[4])));
            case "double-tap":
                return afterGesture(handset.doubleTap(parseInt(given[0]), parseInt(given[1])));
            case "act":
                handset.act(given[0], given[1], given[2]);
                break;
            case "write":
                handset.write(given[0]);
                break;
            case "press":
                handset.press(given[0]);
                break;
            case "show":
                display.show(given[0], given[1]);
                break;
            case "watch":
                display.show("recording", "");
                break;
            case "ask":
                display.ask(given[0], given[1], Boolean.parseBoolean(given[2]));
                break;
            default:
                throw new Handset.Refusal("This companion does not know `" + verb + "`. Install its latest version.");
        }
        return reply;
    }

    private static List<String> afterGesture(boolean isWhole) {
        return isWhole ? Arrays.asList("ok") : Arrays.asList("unsure", "The gesture was cut short.");
    }
}
