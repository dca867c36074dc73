package dev.tapwright.phone;

import android.app.UiAutomation;
import android.app.UiAutomationConnection;
import android.graphics.Rect;
import android.os.HandlerThread;
import android.util.Xml;
import android.view.accessibility.AccessibilityNodeInfo;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import org.xmlpull.v1.XmlSerializer;

/** `uiautomator dump`: a second of quiet, and then the active window alone, with only the stock attributes. */
final class StockDump {
    private static final int QUIET_MILLISECONDS = 1000;
    private static final int PATIENCE_MILLISECONDS = 10000;

    private StockDump() {}

    @SuppressWarnings("deprecation")
    static String take(Phone phone) throws IOException {
        HandlerThread events = new HandlerThread("uiautomator");
        events.start();
        UiAutomation automation = new UiAutomation(events.getLooper(), new UiAutomationConnection());
        try {
            automation.connect();
        } catch (IllegalStateException taken) {
            events.quit();
            return "Killed\n";
        }
        try {
            automation.waitForIdle(QUIET_MILLISECONDS, PATIENCE_MILLISECONDS);
            AccessibilityNodeInfo root = automation.getRootInActiveWindow();
            if (root == null) return "ERROR: null root node returned by UiTestAutomationBridge.\n";
            return xmlOf(root, phone.windows.display) + "UI hierchary dumped to: /dev/tty\n";
        } catch (TimeoutException busy) {
            return "ERROR: could not get idle state.\n";
        } finally {
            phone.accessibility.freeAutomation();
            events.quitSafely();
        }
    }

    private static String xmlOf(AccessibilityNodeInfo root, Rect display) throws IOException {
        StringWriter text = new StringWriter();
        XmlSerializer xml = Xml.newSerializer();
        xml.setOutput(text);
        xml.startDocument("UTF-8", true);
        xml.startTag("", "hierarchy").attribute("", "rotation", "0");
        write(xml, root, 0, display);
        xml.endDocument();
        return text.toString();
    }

    private static void write(XmlSerializer xml, AccessibilityNodeInfo node, int index, Rect display) throws IOException {
        Rect bounds = new Rect();
        node.getBoundsInScreen(bounds);
        if (!bounds.intersect(display)) bounds.setEmpty();
        Object[][] attributes = {
            {"index", index}, {"text", node.getText()}, {"resource-id", node.getViewIdResourceName()},
            {"class", node.getClassName()}, {"package", node.getPackageName()},
            {"content-desc", node.getContentDescription()}, {"checkable", node.isCheckable()},
            {"checked", node.isChecked()}, {"clickable", node.isClickable()}, {"enabled", node.isEnabled()},
            {"focusable", node.isFocusable()}, {"focused", node.isFocused()}, {"scrollable", node.isScrollable()},
            {"long-clickable", node.isLongClickable()}, {"password", node.isPassword()}, {"selected", node.isSelected()},
            {"bounds", bounds.toShortString()},
        };
        xml.startTag("", "node");
        for (Object[] pair : attributes) {
            xml.attribute("", (String) pair[0], Objects.toString(pair[1], "").replaceAll("\\p{Cs}|[\\p{Cc}&&\\S]", "."));
        }
        for (int i = 0; i < node.getChildCount(); i++) {
            AccessibilityNodeInfo child = node.getChild(i);
            if (child != null && child.isVisibleToUser()) write(xml, child, i, display);
        }
        xml.endTag("", "node");
    }
}
