package dev.tapwright.accessibility;

import android.graphics.Rect;
import android.os.Bundle;
import android.os.SystemClock;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityWindowInfo;
import dev.tapwright.core.Handset;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** What the companion and the driver both do with Android's windows. */
public final class Windows {
    private static final int TIMED_OUT_MILLISECONDS = 4000;

    private Windows() {}

    /** A service's overlay is only a cover, and so is a window whose app does not answer. */
    public static Handset.Window describe(AccessibilityWindowInfo window) {
        Rect bounds = new Rect();
        window.getBoundsInScreen(bounds);
        int type = window.getType();
        AccessibilityNodeInfo root = type == AccessibilityWindowInfo.TYPE_ACCESSIBILITY_OVERLAY ? null : window.getRoot();
        if (root == null) return new Handset.Window("cover", false, new Cover(bounds));
        String kind = type == AccessibilityWindowInfo.TYPE_APPLICATION ? "app"
                : type == AccessibilityWindowInfo.TYPE_INPUT_METHOD ? "keyboard" : "system";
        return new Handset.Window(kind, window.isActive(), new AndroidNode(root, bounds));
    }

    /** For the active window's root, where that window is not listed. */
    public static Handset.Window describe(AccessibilityNodeInfo root) {
        Rect bounds = new Rect();
        root.getBoundsInScreen(bounds);
        return new Handset.Window("app", true, new AndroidNode(root, bounds));
    }

    /** Null if there is none. `findFocus` will not do: it can give the view that hosts a Compose field or a page. */
    public static AccessibilityNodeInfo focusedField(List<AccessibilityWindowInfo> windows) {
        for (AccessibilityWindowInfo window : windows) {
            if (window.isFocused()) return focusedField(window.getRoot());
        }
        return null;
    }

    public static AccessibilityNodeInfo focusedField(AccessibilityNodeInfo root) {
        return Nodes.find(root, new Nodes.Test() {
            @Override
            public boolean fits(AccessibilityNodeInfo node) {
                return node.isFocused() && node.isEditable();
            }
        });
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

    private static final class Cover implements Handset.Node {
        private final Rect bounds;

        Cover(Rect bounds) {
            this.bounds = bounds;
        }

        @Override
        public Map<String, Object> attributes() {
            return Collections.<String, Object>singletonMap("bounds", bounds.toShortString());
        }

        @Override
        public List<Handset.Node> children() {
            return Collections.emptyList();
        }
    }
}
