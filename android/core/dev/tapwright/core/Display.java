package dev.tapwright.core;

/** What a client can put on the bubble's panel. */
public interface Display {
    /** For the driver, which has no bubble. */
    Display NONE = new Display() {
        @Override
        public void show(String state, String text) {}

        @Override
        public void ask(String id, String text, boolean wantsText) {}
    };

    /** The state is "working", "recording", "ready", "absent" when no client serves the bubble, or the status of a result. */
    void show(String state, String text);

    /** The question stands until the next `show`. */
    void ask(String id, String text, boolean wantsText);
}
