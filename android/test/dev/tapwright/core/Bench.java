package dev.tapwright.core;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The real server on the JVM, over a made-up phone, for tests/companion/test_java.py. It prints its port and its
 * secret, and then all that it is asked to do. Each line of its input is an event to send, with tabs between fields.
 * With an argument it is the driver, and speaks on its own input and output.
 */
public final class Bench implements Handset, Display {
    private final PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    private volatile String written = "";
    private Pipe pipe;

    private record View(Map<String, Object> attributes, List<Node> children) implements Node {}

    public static void main(String[] arguments) throws IOException {
        Bench bench = new Bench();
        if (arguments.length > 0) {
            bench.pipe = new Pipe(System.in, System.out);
            bench.pipe.serve(bench);
            return;
        }
        String secret = Secret.generate();
        try (Server server = new Server(0, secret, bench, bench)) {
            bench.out.println(server.port() + " " + secret);
            BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
            for (String line; (line = in.readLine()) != null; ) {
                String[] event = line.split("\t", -1);
                switch (event[0]) {
                    case "renew" -> server.changeSecret(Secret.generate());
                    case "command", "stop", "answer" -> server.tellEngine(event);
                    default -> server.broadcast(event);
                }
            }
        }
    }

    private static View view(String kind, String bounds, Object... more) {
        Map<String, Object> attributes = new HashMap<>(Map.of("class", "android.widget." + kind, "bounds", bounds));
        attributes.put("package", "app");
        for (int i = 0; i < more.length; i += 2) attributes.put((String) more[i], more[i + 1]);
        return new View(attributes, new ArrayList<>());
    }

    private static Window window(String kind, String bounds, Node... children) {
        View root = view("FrameLayout", bounds, "package", kind);
        Collections.addAll(root.children(), children);
        return new Window(kind, false, root);
    }

    @Override
    public List<Window> windows() {
        View loop = view("View", "[0,1200][10,1210]");
        loop.children().add(loop);
        return Arrays.asList(
                window("app", "[100,700][980,900]", view("Button", "[100,700][980,900]", "text", "Beneath")),
                window("app", "[0,0][1080,2400]", loop,
                        view("EditText", "[0,200][1080,300]", "text", written, "hint", "Note", "focused", true),
                        view("EditText", "[0,400][1080,500]", "text", "hunter2", "hint", "Password", "password", true),
                        view("Button", "[0,600][1080,700]", "text", "Off \ud83d\u0001", "enabled", false, "hint", null),
                        view("Button", "[0,2000][1080,2100]", "text", "Under the keys")),
                window("keyboard", "[0,1600][1080,2400]",
                        view("View", "[0,1600][1080,2400]", "text", "q", "clickable", true)),
                window("system", "[0,0][1080,80]", view("TextView", "[0,0][200,80]", "text", "9:41")));
    }

    @Override
    public Status status() {
        Status status = new Status();
        status.isReady = status.hasKeyboard = true;
        status.width = 1080;
        status.height = 2400;
        return status;
    }

    @Override
    public byte[] screenshot() {
        byte[] picture = new byte[3 << 20];
        for (int i = 0; i < picture.length; i++) picture[i] = (byte) i;
        return picture;
    }

    @Override
    public Map<String, String> apps() {
        return Map.of("app", "Caf\u00e9");
    }

    @Override
    public void launch(String target) throws Refusal {
        throw new Refusal("Nothing on this phone opens " + target + ".");
    }

    @Override
    public boolean touch(int fromX, int fromY, int toX, int toY, int milliseconds) {
        out.println("touch " + List.of(fromX, fromY, toX, toY, milliseconds));
        return fromX > 0;
    }

    @Override
    public boolean doubleTap(int x, int y) {
        out.println("double tap " + List.of(x, y));
        return true;
    }

    @Override
    public boolean drag(int fromX, int fromY, int toX, int toY, int milliseconds) {
        out.println("drag " + List.of(fromX, fromY, toX, toY, milliseconds));
        return true;
    }

    @Override
    public void act(String key, String action, String value) {
        out.println("act " + List.of(key, action, value));
    }

    @Override
    public int[] displaySize() {
        return new int[] {1080, 2400};
    }

    @Override
    public void write(String text) {
        written = text;
        if (pipe != null) pipe.broadcast("toast", "Wrote " + text.length());
    }

    @Override
    public void press(String key) {
        out.println("press " + key);
    }

    @Override
    public void show(String state, String text) {
        out.println("show " + state + " " + text.replace('\n', ' '));
    }

    @Override
    public void ask(String id, String text, boolean wantsText) {
        out.println("ask " + id + " " + text);
    }
}
