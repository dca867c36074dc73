package dev.tapwright.phone;

import static java.lang.Integer.parseInt;
import static java.nio.charset.StandardCharsets.UTF_8;

import android.app.KeyguardManager;
import android.graphics.Rect;
import android.view.KeyEvent;
import android.view.ViewConfiguration;
import dev.tapwright.accessibility.Apps;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowKeyguardManager;

/** What a line on the console does. docs/test-phone.md lists the commands. */
final class Commands {
    private static final int TAP_MILLISECONDS = 50;
    private static final int SWIPE_MILLISECONDS = 300;

    private final Phone phone;
    private final Judge judge;

    Commands(Phone phone) {
        this.phone = phone;
        judge = new Judge(phone);
    }

    byte[] answer(String line) throws IOException {
        String[] word = line.split(" ");
        String rest = line.substring(Math.min(line.length(), word[0].length() + 1));
        if (word[0].equals("screenshot")) return phone.loop.call(phone.compositor::png);
        List<String> lines = look(word[0], rest);
        if (lines == null) act(word, rest);
        return lines == null ? new byte[0] : String.join("\n", lines).getBytes(UTF_8);
    }

    /** Null if the verb is not one that looks. */
    private List<String> look(String verb, String rest) throws IOException {
        return switch (verb) {
            case "dump" -> List.of(judge.dump(rest.equals("all")));
            case "uiautomator" -> List.of(StockDump.take(phone));
            case "state" -> phone.loop.call(judge::state);
            case "events" -> phone.journal.take();
            case "apps" -> Apps.labels(phone.app.getPackageManager()).entrySet().stream()
                    .map(app -> app.getKey() + "\t" + app.getValue()).toList();
            case "facts" -> phone.loop.call(this::facts);
            default -> null;
        };
    }

    private void act(String[] word, String rest) {
        switch (word[0]) {
            case "tap" -> touch(word[1], word[2], word[1], word[2], 0, TAP_MILLISECONDS);
            case "swipe", "drag" -> touch(word[1], word[2], word[3], word[4],
                    word[0].equals("drag") ? ViewConfiguration.getLongPressTimeout() + TAP_MILLISECONDS : 0,
                    word.length > 5 ? parseInt(word[5]) : SWIPE_MILLISECONDS);
            case "type" -> phone.loop.act(() -> phone.keyboard.type(rest));
            case "text" -> phone.loop.act(() -> phone.keyboard.replaceText(rest));
            case "key" -> phone.loop.act(() -> List.of(rest.split(" ")).forEach(key -> phone.press(codeOf(key))));
            case "launch" -> phone.loop.act(() -> launch(rest));
            case "reset" -> {
                phone.loop.act(phone::reset);
                phone.loop.act(() -> launch(rest));
            }
            case "bars" -> phone.loop.act(() -> phone.systemUi.setBars(rest.equals("on")));
            case "companion" -> phone.loop.act(rest.equals("on") ? phone.companion::turnOn : phone.companion::turnOff);
            case "say" -> phone.loop.act(() -> phone.companion.hear(rest));
            case "lock" -> Shadow.<ShadowKeyguardManager>extract(keyguard()).setKeyguardLocked(rest.equals("on"));
            case "freeze" -> phone.loop.freeze(parseInt(rest));
            case "window" -> {
                Rect frame = new Rect(parseInt(word[2]), parseInt(word[3]), parseInt(word[4]), parseInt(word[5]));
                phone.loop.act(() -> phone.systemUi.showOther(word[1], frame, word[6], word[7]));
            }
            case "quit" -> {}
            default -> throw new IllegalArgumentException("There is no such command. docs/test-phone.md lists them.");
        }
    }

    private List<String> facts() {
        Window focused = phone.windows.focused();
        return List.of(
                "data " + phone.app.getDataDir(),
                "secret " + phone.companion.secret(),
                "size " + phone.windows.display.width() + "x" + phone.windows.display.height(),
                "keyboard " + phone.keyboard.isShowing(),
                "locked " + keyguard().isKeyguardLocked(),
                "window " + Integer.toHexString(System.identityHashCode(focused)),
                "front " + (focused == null ? "" : focused.view().getContext().getPackageName()));
    }

    private KeyguardManager keyguard() {
        return phone.app.getSystemService(KeyguardManager.class);
    }

    private void launch(String target) {
        if (!phone.task.launch(target)) throw new IllegalArgumentException("Nothing on this phone opens " + target + ".");
    }

    private void touch(String fromX, String fromY, String toX, String toY, int hold, int milliseconds) {
        var steps = Touchscreen.stroke(parseInt(fromX), parseInt(fromY), parseInt(toX), parseInt(toY), hold, milliseconds);
        phone.touchscreen.play(steps).join();
    }

    /** Takes a key's number, or any of KeyEvent's names, such as "back" or "del". */
    private static int codeOf(String key) {
        if (key.matches("\\d+")) return parseInt(key);
        try { // keyCodeFromString is native
            return KeyEvent.class.getField("KEYCODE_" + key.toUpperCase(Locale.ROOT)).getInt(null);
        } catch (ReflectiveOperationException unknown) {
            throw new IllegalArgumentException("There is no key `" + key + "`.");
        }
    }
}
