package dev.tapwright.phone;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.accessibilityservice.IAccessibilityServiceClient;
import android.view.accessibility.AccessibilityInteractionClient;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityWindowInfo;
import dev.tapwright.accessibility.Windows;
import dev.tapwright.core.Xml;
import java.util.ArrayList;
import java.util.List;

/** Looks at the phone past the product, whichever way that is connected. */
final class Judge {
    private final Phone phone;
    private final int connectionId;

    Judge(Phone phone) {
        this.phone = phone;
        AccessibilityServiceInfo info = new AccessibilityServiceInfo();
        info.flags = AccessibilityServiceInfo.FLAG_REPORT_VIEW_IDS | AccessibilityServiceInfo.FLAG_INCLUDE_NOT_IMPORTANT_VIEWS;
        info.setAccessibilityTool(true); // or it would miss the views that apps mark as sensitive
        var connection = new ServiceConnection(phone, new IAccessibilityServiceClient.Default(), info, false);
        connectionId = connection.id;
        AccessibilityInteractionClient.addConnection(connectionId, connection, true);
    }

    /** One root for each window, from the bottom up: those of apps, or all that are listed. */
    synchronized String dump(boolean isOfAll) {
        AccessibilityInteractionClient client = AccessibilityInteractionClient.getInstance();
        client.clearCache(connectionId);
        StringBuilder xml = new StringBuilder();
        for (AccessibilityServer.Listed window : phone.accessibility.listed()) {
            if (!isOfAll && window.type() != AccessibilityWindowInfo.TYPE_APPLICATION) continue;
            AccessibilityNodeInfo root = client.findAccessibilityNodeInfoByAccessibilityId(
                    connectionId, window.id(), AccessibilityNodeInfo.ROOT_NODE_ID, false, 0, null);
            if (root != null) xml.insert(0, Xml.nodesOf(Windows.describe(root)));
        }
        return "<hierarchy>" + xml + "</hierarchy>";
    }

    /** The activity in front, and what the widgets of its windows hold, even beneath a dialog. For the main thread. */
    List<String> state() {
        List<Window> own = new ArrayList<>(phone.windows.shown());
        own.removeIf(window -> !window.view().getContext().getPackageName().equals(phone.app.getPackageName()));
        List<String> lines = new ArrayList<>();
        lines.add("activity " + (phone.task.front() == null ? "none" : phone.task.front().getLocalClassName()));
        lines.add("windows " + own.size());
        for (Window window : own) State.describe(window.view(), lines);
        return lines;
    }
}
