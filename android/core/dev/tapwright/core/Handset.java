package dev.tapwright.core;

import java.util.List;
import java.util.Map;

/** What a client can ask of the phone. Each call returns once it is done, and never runs on the main thread. */
public interface Handset {
    /** The request had no effect, and the message says why. */
    final class Refusal extends Exception {
        private static final long serialVersionUID = 1;

        public Refusal(String message) {
            super(message);
        }
    }

    final class Status {
        public boolean isReady;
        public boolean hasKeyboard;
        public int width;
        public int height;
    }

    final class Window {
        /** "app", "keyboard" or "system". */
        public final String kind;
        public final Node root;

        public Window(String kind, Node root) {
            this.kind = kind;
            this.root = root;
        }
    }

    interface Node {
        /** Under the names that uiautomator gives them. A null, or a false, is left out. */
        Map<String, Object> attributes();

        List<Node> children();
    }

    Status status() throws Refusal;

    /** From the bottom up. */
    List<Window> windows() throws Refusal;

    byte[] screenshot() throws Refusal;

    /** Labels, by package. */
    Map<String, String> apps();

    void launch(String packageOrUrl) throws Refusal;

    /** False if it was cut short, as by a finger on the screen, and so may or may not have had its effect. */
    boolean touch(int fromX, int fromY, int toX, int toY, int milliseconds) throws Refusal;

    void write(String text) throws Refusal;

    /** "back", "home" or "enter". */
    void press(String key) throws Refusal;
}
