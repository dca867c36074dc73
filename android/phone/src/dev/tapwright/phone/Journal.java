package dev.tapwright.phone;

import android.view.accessibility.AccessibilityEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** For a judge: the clicks, toasts, crashes and notes since it last asked, a line for each. */
final class Journal {
    private static final int MOST_UNREAD = 2000;

    private final BlockingQueue<String> unread = new LinkedBlockingQueue<>(MOST_UNREAD);

    void hear(AccessibilityEvent event) {
        switch (event.getEventType()) {
            case AccessibilityEvent.TYPE_VIEW_CLICKED -> add("clicked\t" + event.getText());
            case AccessibilityEvent.TYPE_VIEW_LONG_CLICKED -> add("held\t" + event.getText());
            case AccessibilityEvent.TYPE_NOTIFICATION_STATE_CHANGED -> add("toast\t" + String.join(" ", event.getText()));
            default -> {}
        }
    }

    void note(String text) {
        add("note\t" + text);
    }

    void crashed(Throwable fault) {
        String line = "crash\t" + fault;
        if (unread.contains(line)) return; // one that comes with each frame
        fault.printStackTrace();
        add(line);
    }

    List<String> take() {
        List<String> lines = new ArrayList<>();
        unread.drainTo(lines);
        return lines;
    }

    private void add(String line) {
        while (!unread.offer(line)) unread.poll();
    }
}
