package dev.tapwright.driver;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.app.UiAutomation;
import android.content.Context;
import android.graphics.Point;
import android.os.SystemClock;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityWindowInfo;
import dev.tapwright.accessibility.Actions;
import dev.tapwright.accessibility.Apps;
import dev.tapwright.accessibility.Windows;
import dev.tapwright.core.Handset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** It reads, and asks nodes to act. A wrong read can be noticed and a wrong touch cannot be undone, so it never touches. */
final class ShellHandset implements Handset {
    private static final int ATTEMPTS = 20;
    private static final int PAUSE_MILLISECONDS = 50;

    private final UiAutomation automation;
    private Context context;

    ShellHandset(UiAutomation automation) {
        this.automation = automation;
    }

    /** The first read can be empty, as can one between two pages. */
    @Override
    public List<Window> windows() throws Refusal {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            List<Window> windows = read();
            if (!windows.isEmpty()) return windows;
            SystemClock.sleep(PAUSE_MILLISECONDS);
        }
        throw new Refusal("The phone reports no window to read. Is its screen on and unlocked?");
    }

    /** It is empty where the maker's build gives no context. The client then goes by packages. */
    @Override
    public Map<String, String> apps() {
        try {
            if (context == null) context = Hidden.systemContext();
            return Apps.labels(context.getPackageManager());
        } catch (ReflectiveOperationException | RuntimeException | LinkageError unusual) {
            return Collections.emptyMap();
        }
    }

    /** A tap that gives the focus may have landed only a moment ago. */
    @Override
    public void write(String text) throws Refusal {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            refresh();
            List<AccessibilityWindowInfo> windows = automation.getWindows();
            AccessibilityNodeInfo field = windows.isEmpty()
                    ? Windows.focusedField(automation.getRootInActiveWindow())
                    : Windows.focusedField(windows);
            if (field != null) {
                Windows.setText(field, text);
                return;
            }
            SystemClock.sleep(PAUSE_MILLISECONDS);
        }
        throw new Refusal("No field has the focus. Tap one first.");
    }

    @Override
    public void act(String key, String action, String value) throws Refusal {
        refresh();
        Actions.perform(automation.getWindows(), key, action, value);
    }

    @Override
    public int[] displaySize() {
        Point size = Hidden.displaySize();
        return new int[] {size.x, size.y};
    }

    @Override
    public Status status() throws Refusal {
        throw leftToStockCommands();
    }

    @Override
    public byte[] screenshot() throws Refusal {
        throw leftToStockCommands();
    }

    @Override
    public void launch(String packageOrUrl) throws Refusal {
        throw leftToStockCommands();
    }

    @Override
    public boolean touch(int fromX, int fromY, int toX, int toY, int milliseconds) throws Refusal {
        throw leftToStockCommands();
    }

    @Override
    public boolean doubleTap(int x, int y) throws Refusal {
        throw leftToStockCommands();
    }

    @Override
    public boolean drag(int fromX, int fromY, int toX, int toY, int milliseconds) throws Refusal {
        throw leftToStockCommands();
    }

    @Override
    public void press(String key) throws Refusal {
        throw leftToStockCommands();
    }

    private List<Window> read() {
        refresh();
        List<Window> windows = new ArrayList<>();
        boolean hasActive = false;
        for (AccessibilityWindowInfo window : automation.getWindows()) { // which gives the top one first
            Window described = Windows.describe(window);
            windows.add(0, described);
            hasActive |= described.isActive;
        }
        if (hasActive) return windows;
        AccessibilityNodeInfo active = automation.getRootInActiveWindow();
        if (active == null) return Collections.emptyList(); // the system's bars alone are no screen
        windows.add(0, Windows.describe(active));
        return windows;
    }

    /** Setting the service's info also clears the cache of nodes, which goes stale, on every version. */
    private void refresh() {
        AccessibilityServiceInfo info = automation.getServiceInfo();
        info.flags |= AccessibilityServiceInfo.FLAG_RETRIEVE_INTERACTIVE_WINDOWS
                | AccessibilityServiceInfo.FLAG_REPORT_VIEW_IDS
                | AccessibilityServiceInfo.FLAG_INCLUDE_NOT_IMPORTANT_VIEWS;
        automation.setServiceInfo(info);
    }

    private static Refusal leftToStockCommands() {
        return new Refusal("The driver leaves that to the stock commands.");
    }
}
