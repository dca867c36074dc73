package dev.tapwright.accessibility;

import android.graphics.Rect;
import android.os.Build;
import android.view.View;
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
        addDeclared(all);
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

    /** What Android knows, and the stock dump leaves out. */
    private void addDeclared(Map<String, Object> all) {
        all.put("key", Nodes.keyOf(info));
        all.put("actions", Actions.of(info));
        all.put("error", info.getError());
        all.put("invalid", info.isContentInvalid());
        all.put("live", info.getLiveRegion() != View.ACCESSIBILITY_LIVE_REGION_NONE);
        all.put("heading", Build.VERSION.SDK_INT >= Build.VERSION_CODES.P && info.isHeading());
        all.put("state", Build.VERSION.SDK_INT >= Build.VERSION_CODES.R ? info.getStateDescription() : null);
        AccessibilityNodeInfo label = info.getLabeledBy();
        if (label != null) all.put("label", label.getText() == null ? label.getContentDescription() : label.getText());
        AccessibilityNodeInfo.RangeInfo range = info.getRangeInfo();
        if (range != null) all.put("range", range.getMin() + " " + range.getMax() + " " + range.getCurrent());
        AccessibilityNodeInfo.CollectionInfo collection = info.getCollectionInfo();
        if (collection != null) {
            all.put("rows", collection.getRowCount());
            all.put("columns", collection.getColumnCount());
        }
        AccessibilityNodeInfo.CollectionItemInfo item = info.getCollectionItemInfo();
        if (item != null) {
            all.put("row", item.getRowIndex());
            all.put("column", item.getColumnIndex());
        }
    }
}
