package dev.tapwright.accessibility;

import android.os.Bundle;
import android.text.TextUtils;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeInfo.AccessibilityAction;
import android.view.accessibility.AccessibilityWindowInfo;
import dev.tapwright.core.Handset.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The actions that a node can declare, under the protocol's names. A click is not among them: that is a touch. */
public final class Actions {
    private static final Map<String, AccessibilityAction> BY_NAME = new LinkedHashMap<>();

    static {
        BY_NAME.put("expand", AccessibilityAction.ACTION_EXPAND);
        BY_NAME.put("collapse", AccessibilityAction.ACTION_COLLAPSE);
        BY_NAME.put("set-progress", AccessibilityAction.ACTION_SET_PROGRESS);
        BY_NAME.put("scroll-forward", AccessibilityAction.ACTION_SCROLL_FORWARD);
        BY_NAME.put("scroll-backward", AccessibilityAction.ACTION_SCROLL_BACKWARD);
        BY_NAME.put("scroll-up", AccessibilityAction.ACTION_SCROLL_UP);
        BY_NAME.put("scroll-down", AccessibilityAction.ACTION_SCROLL_DOWN);
        BY_NAME.put("scroll-left", AccessibilityAction.ACTION_SCROLL_LEFT);
        BY_NAME.put("scroll-right", AccessibilityAction.ACTION_SCROLL_RIGHT);
    }

    private Actions() {}

    /** Null if it declares none. */
    static String of(AccessibilityNodeInfo node) {
        List<AccessibilityAction> declared = node.getActionList();
        List<String> names = new ArrayList<>();
        for (Map.Entry<String, AccessibilityAction> action : BY_NAME.entrySet()) {
            if (declared.contains(action.getValue())) names.add(action.getKey());
        }
        return names.isEmpty() ? null : TextUtils.join(" ", names);
    }

    /** Only `set-progress` takes a value. A node may act and yet report failure, so only the screen can tell. */
    public static void perform(List<AccessibilityWindowInfo> windows, final String key, String name, String value)
            throws Refusal {
        final AccessibilityAction action = BY_NAME.get(name);
        Nodes.Test isMeant = new Nodes.Test() {
            @Override
            public boolean fits(AccessibilityNodeInfo node) {
                return Nodes.keyOf(node).equals(key) && node.getActionList().contains(action);
            }
        };
        Bundle arguments = new Bundle();
        if (action == AccessibilityAction.ACTION_SET_PROGRESS) {
            arguments.putFloat(AccessibilityNodeInfo.ACTION_ARGUMENT_PROGRESS_VALUE, Float.parseFloat(value));
        }
        for (AccessibilityWindowInfo window : windows) {
            boolean isItsWindow = key.startsWith(window.getId() + ":");
            AccessibilityNodeInfo node = isItsWindow ? Nodes.find(window.getRoot(), isMeant) : null;
            if (node == null) continue;
            node.performAction(action.getId(), arguments);
            return;
        }
        throw new Refusal("That control is no longer on the screen, or no longer offers `" + name + "`.");
    }
}
