package dev.tapwright.companion;

import android.accessibilityservice.AccessibilityService;
import android.app.KeyguardManager;
import android.content.ActivityNotFoundException;
import android.content.Intent;
import android.graphics.Point;
import android.graphics.Rect;
import android.net.Uri;
import android.os.Build;
import android.os.PowerManager;
import android.os.SystemClock;
import android.text.TextUtils;
import android.view.WindowManager;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeInfo.AccessibilityAction;
import android.view.accessibility.AccessibilityWindowInfo;
import dev.tapwright.accessibility.Actions;
import dev.tapwright.accessibility.Apps;
import dev.tapwright.accessibility.Windows;
import dev.tapwright.core.Handset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The protocol's requests, in Android's calls. This app's own windows are out of their reach. */
final class AndroidHandset implements Handset {
    private final AccessibilityService service;
    private final Bubble bubble;
    private final Gestures gestures;

    AndroidHandset(AccessibilityService service, Bubble bubble) {
        this.service = service;
        this.bubble = bubble;
        gestures = new Gestures(service, bubble);
    }

    @Override
    public Status status() {
        Status status = new Status();
        int[] size = displaySize();
        status.width = size[0];
        status.height = size[1];
        status.isReady = service.getSystemService(PowerManager.class).isInteractive() && !isLocked();
        for (AccessibilityWindowInfo window : service.getWindows()) {
            status.hasKeyboard |= window.getType() == AccessibilityWindowInfo.TYPE_INPUT_METHOD && !bubble.isTyping();
        }
        return status;
    }

    @Override
    public int[] displaySize() {
        Rect screen = service.getSystemService(WindowManager.class).getMaximumWindowMetrics().getBounds();
        return new int[] {screen.width(), screen.height()};
    }

    /** The bubble is no cover here, since it makes way for a touch. */
    @Override
    public List<Window> windows() throws Refusal {
        checkAccess();
        clearCache();
        List<Window> windows = new ArrayList<>();
        for (AccessibilityWindowInfo window : othersWindows()) windows.add(0, Windows.describe(window));
        return windows;
    }

    @Override
    public synchronized byte[] screenshot() throws Refusal {
        checkAccess();
        AccessibilityService.ScreenshotResult result;
        try {
            bubble.vanish();
            result = Camera.capture(service);
        } finally {
            bubble.comeBack();
        }
        return Camera.png(result);
    }

    @Override
    public Map<String, String> apps() {
        Map<String, String> labels = Apps.labels(service.getPackageManager());
        labels.remove(service.getPackageName());
        return labels;
    }

    @Override
    public void launch(String target) throws Refusal {
        Intent intent = target.contains(":")
                ? new Intent(Intent.ACTION_VIEW, Uri.parse(target)).addCategory(Intent.CATEGORY_BROWSABLE)
                : service.getPackageManager().getLaunchIntentForPackage(target);
        Refusal refusal = new Refusal("Nothing on this phone opens " + target + ".");
        if (intent == null || isOurs(target)) throw refusal;
        try {
            service.startActivity(intent.addFlags(Intent.FLAG_ACTIVITY_NEW_TASK));
        } catch (ActivityNotFoundException none) {
            throw refusal;
        }
    }

    @Override
    public synchronized boolean touch(int fromX, int fromY, int toX, int toY, int milliseconds) throws Refusal {
        checkAccess();
        return gestures.stroke(new Point(fromX, fromY), new Point(toX, toY), milliseconds);
    }

    @Override
    public synchronized boolean doubleTap(int x, int y) throws Refusal {
        checkAccess();
        return gestures.doubleTap(new Point(x, y));
    }

    @Override
    public synchronized boolean drag(int fromX, int fromY, int toX, int toY, int milliseconds) throws Refusal {
        checkAccess();
        return gestures.drag(new Point(fromX, fromY), new Point(toX, toY), milliseconds);
    }

    @Override
    public synchronized void act(String key, String action, String value) throws Refusal {
        checkAccess();
        clearCache();
        Actions.perform(othersWindows(), key, action, value);
    }

    @Override
    public synchronized void write(String text) throws Refusal {
        Windows.setText(focusedField(), text);
    }

    @Override
    public synchronized void press(String key) throws Refusal {
        if (key.equals("enter")) { // some fields act on it and yet report failure, so only the screen can tell
            focusedField().performAction(AccessibilityAction.ACTION_IME_ENTER.getId());
            return;
        }
        bubble.dropFocusAndWait();
        boolean isHome = key.equals("home");
        int action = isHome ? AccessibilityService.GLOBAL_ACTION_HOME : AccessibilityService.GLOBAL_ACTION_BACK;
        if (!service.performGlobalAction(action)) throw new Refusal("Android refused the " + key + " key.");
    }

    /** From the top down, without the bubble and its keyboard. */
    private List<AccessibilityWindowInfo> othersWindows() {
        List<AccessibilityWindowInfo> windows = new ArrayList<>();
        for (AccessibilityWindowInfo window : service.getWindows()) {
            if (window.getType() == AccessibilityWindowInfo.TYPE_INPUT_METHOD && bubble.isTyping()) continue;
            AccessibilityNodeInfo root = window.getRoot();
            if (root == null || !isOurs(root.getPackageName())) windows.add(window);
        }
        return windows;
    }

    /** A tap that gives the focus may have landed only a moment ago. */
    private AccessibilityNodeInfo focusedField() throws Refusal {
        checkAccess();
        bubble.dropFocusAndWait();
        for (int attempt = 0; attempt < 20; attempt++) {
            clearCache();
            AccessibilityNodeInfo field = Windows.focusedField(service.getWindows());
            if (field != null && !isOurs(field.getPackageName())) return field;
            SystemClock.sleep(50);
        }
        throw new Refusal("No field has the focus. Tap one first.");
    }

    /** The cache of nodes goes stale, above all under Compose. */
    private void clearCache() {
        if (Build.VERSION.SDK_INT >= 33) {
            service.clearCache();
        } else {
            service.setServiceInfo(service.getServiceInfo());
        }
    }

    private boolean isOurs(CharSequence packageName) {
        return TextUtils.equals(packageName, service.getPackageName());
    }

    private boolean isLocked() {
        return service.getSystemService(KeyguardManager.class).isKeyguardLocked();
    }

    private void checkAccess() throws Refusal {
        if (isLocked()) throw new Refusal("The phone is locked. Unlock it, then try again.");
        if (SetupActivity.isShowing) throw new Refusal("Tapwright's own screen is off limits. Leave it first.");
    }
}
