package dev.tapwright.accessibility;

import android.graphics.Rect;
import android.os.Bundle;
import android.os.SystemClock;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityWindowInfo;
import dev.tapwright.core.Handset;
import java.util.List;

/** What the companion and the driver both do with Android's windows. */
public final class Windows {
    private static final int MOST_DEPTH = 150;
    private static final int TIMED_OUT_MILLISECONDS = 4000;

    private Windows() {}

    public static Handset.Window describe(AccessibilityWindowInfo window, AccessibilityNodeInfo root) {
        Rect bounds = new Rect();
        window.getBoundsInScreen(bounds);
        int type = window.getType();
        String kind = type == AccessibilityWindowInfo.TYPE_APPLICATION ? "app"
                : type == AccessibilityWindowInfo.TYPE_INPUT_METHOD ? "keyboard" : "system";
        return new Handset.Window(kind, new AndroidNode(root, bounds));
    }

    /** For a root whose window is not listed. */
    public static Handset.Window describe(AccessibilityNodeInfo root) {
        Rect bounds = new Rect();
        root.getBoundsInScreen(bounds);
        return new Handset.Window("app", new AndroidNode(root, bounds));
    }

    /** Null if there is none. `findFocus` will not do: it can give the view that hosts a Compose field or a page. */
    public static AccessibilityNodeInfo focusedField(List<AccessibilityWindowInfo> windows) {
        for (AccessibilityWindowInfo window : windows) {
            if (window.isFocused()) return focusedField(window.getRoot());
        }
        return null;
    }

    public static AccessibilityNodeInfo focusedField(AccessibilityNodeInfo root) {
        return focusedField(root, 0);
    }

    public static void setText(AccessibilityNodeInfo field, String text) throws Handset.Refusal {
        Bundle arguments = new Bundle();
        arguments.putCharSequence(AccessibilityNodeInfo.ACTION_ARGUMENT_SET_TEXT_CHARSEQUENCE, text);
        long began = SystemClock.uptimeMillis();
        if (field.performAction(AccessibilityNodeInfo.ACTION_SET_TEXT, arguments)) return;
        // After 5 s Android says no for a busy app, which may yet set the text.
        if (SystemClock.uptimeMillis() - began > TIMED_OUT_MILLISECONDS) throw new IllegalStateException();
        throw new Handset.Refusal("That field does not let its text be set.");
    }

    private static AccessibilityNodeInfo focusedField(AccessibilityNodeInfo node, int depth) {
        if (node == null || depth > MOST_DEPTH) return null;
        if (node.isFocused() && node.isEditable()) return node;
        for (int i = 0; i < node.getChildCount(); i++) {
            AccessibilityNodeInfo field = focusedField(node.getChild(i), depth + 1);
            if (field != null) return field;
        }
        return null;
    }
}
