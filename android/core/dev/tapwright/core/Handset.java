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
        /** "app", "keyboard" or "system", or "cover" for one that is only in the way. */
        public final String kind;
        /** Whether the user is working in it. */
        public final boolean isActive;
        public final Node root;

        public Window(String kind, boolean isActive, Node root) {
            this.kind = kind;
            this.isActive = isActive;
            this.root = root;
        }
    }

    interface Node {
        /** Under the names that uiautomator, or else docs/protocol.md, gives them. A null, or a false, is left out. */
        Map<String, Object> attributes();

        List<Node> children();
    }

    Status status() throws Refusal;

    /** The width and the height. */
    int[] displaySize();

    /** From the bottom up. */
    List<Window> windows() throws Refusal;

    byte[] screenshot() throws Refusal;

    /** Labels, by package. */
    Map<String, String> apps();

    void launch(String packageOrUrl) throws Refusal;

    /** False if it was cut short, as by a finger on the screen, and so may or may not have had its effect. */
    boolean touch(int fromX, int fromY, int toX, int toY, int milliseconds) throws Refusal;

    boolean doubleTap(int x, int y) throws Refusal;

    /** Holds for as long as a long press takes, and then moves. */
    boolean drag(int fromX, int fromY, int toX, int toY, int milliseconds) throws Refusal;

    /** Asks the node with a key for one of the actions that it declares. */
    void act(String key, String action, String value) throws Refusal;

    void write(String text) throws Refusal;

    /** "back", "home" or "enter". */
    void press(String key) throws Refusal;
}
