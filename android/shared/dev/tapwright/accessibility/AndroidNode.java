package dev.tapwright.accessibility;

import android.graphics.Rect;
import android.view.accessibility.AccessibilityNodeInfo;
import dev.tapwright.core.Handset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

final class AndroidNode implements Handset.Node {
    private final AccessibilityNodeInfo info;
    private final Rect window;

    AndroidNode(AccessibilityNodeInfo info, Rect window) {
        this.info = info;
        this.window = window;
    }

    @Override
    public Map<String, Object> attributes() {
        Rect bounds = new Rect();
        info.getBoundsInScreen(bounds);
        if (!bounds.intersect(window)) bounds.setEmpty();
        Map<String, Object> all = new LinkedHashMap<>();
        all.put("class", info.getClassName() == null ? "android.view.View" : info.getClassName());
        all.put("package", info.getPackageName());
        all.put("resource-id", info.getViewIdResourceName());
        all.put("text", info.isShowingHintText() ? null : info.getText());
        all.put("hint", info.isShowingHintText() ? info.getText() : info.getHintText());
        all.put("content-desc", info.getContentDescription());
        all.put("bounds", bounds.toShortString());
        all.put("drawing-order", info.getDrawingOrder());
        all.put("enabled", info.isEnabled());
        all.put("clickable", info.isClickable());
        all.put("long-clickable", info.isLongClickable());
        all.put("checkable", info.isCheckable());
        all.put("checked", info.isChecked());
        all.put("selected", info.isSelected());
        all.put("scrollable", info.isScrollable());
        all.put("focused", info.isFocused());
        all.put("password", info.isPassword());
        return all;
    }

    @Override
    public List<Handset.Node> children() {
        List<Handset.Node> children = new ArrayList<>();
        for (int i = 0; i < info.getChildCount(); i++) {
            AccessibilityNodeInfo child = info.getChild(i); // null if it has gone since its parent was read
            if (child != null && child.isVisibleToUser()) children.add(new AndroidNode(child, window));
        }
        return children;
    }
}
