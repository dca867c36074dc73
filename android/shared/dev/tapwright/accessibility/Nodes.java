package dev.tapwright.accessibility;

import android.view.accessibility.AccessibilityNodeInfo;

/** Tells nodes apart, and finds one. */
final class Nodes {
    private static final int MOST_DEPTH = 150;

    interface Test {
        boolean fits(AccessibilityNodeInfo node);
    }

    private Nodes() {}

    /** It lasts for as long as the view does. Android makes a node's hash from its ids, which it does not publish. */
    static String keyOf(AccessibilityNodeInfo node) {
        return node.getWindowId() + ":" + Integer.toHexString(node.hashCode());
    }

    /** Null if there is none. */
    static AccessibilityNodeInfo find(AccessibilityNodeInfo root, Test test) {
        return find(root, test, 0);
    }

    private static AccessibilityNodeInfo find(AccessibilityNodeInfo node, Test test, int depth) {
        if (node == null || depth > MOST_DEPTH) return null;
        if (test.fits(node)) return node;
        for (int i = 0; i < node.getChildCount(); i++) {
            AccessibilityNodeInfo found = find(node.getChild(i), test, depth + 1);
            if (found != null) return found;
        }
        return null;
    }
}
