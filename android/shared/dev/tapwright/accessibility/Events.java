package dev.tapwright.accessibility;

import android.app.Notification;
import android.os.SystemClock;
import android.text.TextUtils;
import android.view.accessibility.AccessibilityEvent;
import android.view.accessibility.AccessibilityNodeInfo;

/** Android's events, as the protocol's. */
public final class Events {
    private Events() {}

    /** Null for a notification, which is none of the agent's business. */
    public static String[] fieldsOf(AccessibilityEvent event) {
        int type = event.getEventType();
        boolean isPane = (event.getContentChangeTypes() & AccessibilityEvent.CONTENT_CHANGE_TYPE_PANE_APPEARED) != 0;
        if (type == AccessibilityEvent.TYPE_NOTIFICATION_STATE_CHANGED) {
            return event.getParcelableData() instanceof Notification ? null : quote("toast", event);
        }
        if (type == AccessibilityEvent.TYPE_VIEW_CLICKED) return click(event);
        if (type == AccessibilityEvent.TYPE_ANNOUNCEMENT) return quote("announcement", event);
        if (type == AccessibilityEvent.TYPE_WINDOW_STATE_CHANGED && isPane) return quote("pane", event);
        return new String[] {type == AccessibilityEvent.TYPE_VIEW_TEXT_CHANGED ? "text" : "changed"};
    }

    /** It has no text, which could be a digit of someone's PIN. Of a node that has gone, only the window is known. */
    private static String[] click(AccessibilityEvent event) {
        AccessibilityNodeInfo source = event.getSource();
        String key = source == null ? event.getWindowId() + ":" : Nodes.keyOf(source);
        return new String[] {"clicked", key, String.valueOf(SystemClock.uptimeMillis() - event.getEventTime())};
    }

    private static String[] quote(String kind, AccessibilityEvent event) {
        return new String[] {kind, TextUtils.join(" ", event.getText())};
    }
}
