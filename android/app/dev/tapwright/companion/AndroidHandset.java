package dev.tapwright.companion;

import android.accessibilityservice.AccessibilityService;
import android.accessibilityservice.GestureDescription;
import android.app.KeyguardManager;
import android.content.ActivityNotFoundException;
import android.content.Intent;
import android.graphics.Path;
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
import dev.tapwright.accessibility.Apps;
import dev.tapwright.accessibility.Windows;
import dev.tapwright.core.Handset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The protocol's requests, in Android's calls. This app's own windows are out of their reach. */
final class AndroidHandset implements Handset {
    private static final int TAP_MILLISECONDS = 50;
    private static final int LANDING_MILLISECONDS = 150;

    private final AccessibilityService service;
    private final Bubble bubble;

    AndroidHandset(AccessibilityService service, Bubble bubble) {
        this.service = service;
        this.bubble = bubble;
    }

    @Override
    public Status status() {
        Status status = new Status();
        Rect screen = service.getSystemService(WindowManager.class).getMaximumWindowMetrics().getBounds();
        status.width = screen.width();
        status.height = screen.height();
        status.isReady = service.getSystemService(PowerManager.class).isInteractive() && !isLocked();
        for (AccessibilityWindowInfo window : service.getWindows()) {
            status.hasKeyboard |= window.getType() == AccessibilityWindowInfo.TYPE_INPUT_METHOD && !bubble.isTyping();
        }
        return status;
    }

    @Override
    public List<Window> windows() throws Refusal {
        checkAccess();
        clearCache();
        List<Window> windows = new ArrayList<>();
        for (AccessibilityWindowInfo window : service.getWindows()) { // which gives the top one first
            int type = window.getType();
            boolean isOurKeyboard = type == AccessibilityWindowInfo.TYPE_INPUT_METHOD && bubble.isTyping();
            if (isOurKeyboard || type == AccessibilityWindowInfo.TYPE_ACCESSIBILITY_OVERLAY) continue;
            AccessibilityNodeInfo root = window.getRoot();
            if (root == null || isOurs(root.getPackageName())) continue;
            windows.add(0, Windows.describe(window, root));
        }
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
        Path path = new Path();
        path.moveTo(fromX, fromY);
        if (toX != fromX || toY != fromY) path.lineTo(toX, toY);
        int duration = Math.max(milliseconds, TAP_MILLISECONDS);
        GestureDescription gesture = new GestureDescription.Builder()
                .addStroke(new GestureDescription.StrokeDescription(path, 0, duration))
                .build();
        final Promise<Boolean> isWhole = new Promise<>();
        AccessibilityService.GestureResultCallback callback = new AccessibilityService.GestureResultCallback() {
            @Override
            public void onCompleted(GestureDescription done) {
                isWhole.keep(true);
            }

            @Override
            public void onCancelled(GestureDescription cut) {
                isWhole.keep(false);
            }
        };
        try {
            bubble.makeWayFor(new Point(fromX, fromY));
            if (!service.dispatchGesture(gesture, callback, null)) throw new Refusal("Android refused the gesture.");
            if (duration > LANDING_MILLISECONDS) { // the rest of a gesture goes to the window where it landed
                SystemClock.sleep(LANDING_MILLISECONDS);
                bubble.comeBack();
            }
            return isWhole.await(duration + 3000, false);
        } finally {
            bubble.makeWayFor(null);
            bubble.comeBack();
        }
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
