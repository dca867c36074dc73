package dev.tapwright.phone;

import static android.accessibilityservice.AccessibilityServiceInfo.FLAG_INCLUDE_NOT_IMPORTANT_VIEWS;
import static android.accessibilityservice.AccessibilityServiceInfo.FLAG_REPORT_VIEW_IDS;
import static android.accessibilityservice.AccessibilityServiceInfo.FLAG_RETRIEVE_INTERACTIVE_WINDOWS;

import android.accessibilityservice.AccessibilityService;
import android.accessibilityservice.AccessibilityServiceInfo;
import android.accessibilityservice.GestureDescription;
import android.accessibilityservice.IAccessibilityServiceClient;
import android.accessibilityservice.IAccessibilityServiceConnection;
import android.content.pm.ParceledListSlice;
import android.graphics.ColorSpace;
import android.graphics.ParcelableColorSpace;
import android.os.Binder;
import android.os.Bundle;
import android.os.Looper;
import android.os.Process;
import android.os.RemoteCallback;
import android.os.RemoteException;
import android.view.Display;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.accessibility.AccessibilityEvent;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityWindowInfo;
import android.view.accessibility.IAccessibilityInteractionConnectionCallback;
import dev.tapwright.phone.AccessibilityServer.Listed;
import dev.tapwright.phone.shadows.Wiring;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** What the system offers one client: the companion, the driver or the stock dump. */
final class ServiceConnection extends IAccessibilityServiceConnection.Default {
    private static final AtomicInteger IDS = new AtomicInteger();

    private interface Call {
        void run() throws RemoteException;
    }

    final int id = IDS.incrementAndGet();
    final boolean isService;
    private final Phone phone;
    private final IAccessibilityServiceClient client;
    private volatile AccessibilityServiceInfo info;

    ServiceConnection(Phone phone, IAccessibilityServiceClient client, AccessibilityServiceInfo info, boolean isService) {
        this.phone = phone;
        this.client = client;
        this.info = info;
        this.isService = isService;
        inProcess(() -> client.init(this, id, new Binder()));
    }

    void close() {
        inProcess(() -> client.init(null, id, null));
    }

    void tell(AccessibilityEvent event) {
        AccessibilityEvent copy = new AccessibilityEvent(event);
        copy.setConnectionId(id);
        copy.setSealed(true);
        boolean isOfWindows = event.getEventType() == AccessibilityEvent.TYPE_WINDOWS_CHANGED;
        inProcess(() -> client.onAccessibilityEvent(copy, !isOfWindows || wants(FLAG_RETRIEVE_INTERACTIVE_WINDOWS)));
    }

    @Override
    public AccessibilityServiceInfo getServiceInfo() {
        return info;
    }

    @Override
    public void setServiceInfo(AccessibilityServiceInfo info) {
        this.info = info;
    }

    @Override
    public AccessibilityWindowInfo.WindowListSparseArray getWindows() {
        List<Listed> listed = wants(FLAG_RETRIEVE_INTERACTIVE_WINDOWS) ? phone.accessibility.listed() : List.of();
        List<AccessibilityWindowInfo> windows = new ArrayList<>();
        for (Listed window : listed) {
            windows.add(window.info(listed.size() - windows.size()));
            windows.get(windows.size() - 1).setConnectionId(id);
        }
        var displays = new AccessibilityWindowInfo.WindowListSparseArray();
        displays.put(Display.DEFAULT_DISPLAY, windows);
        return displays;
    }

    @Override
    public String[] findAccessibilityNodeInfoByAccessibilityId(int windowId, long node, int interaction,
            IAccessibilityInteractionConnectionCallback callback, int flags, long thread, Bundle arguments) {
        Listed window = find(windowId);
        if (window == null) return null;
        toApp(() -> window.app().findAccessibilityNodeInfoByAccessibilityId(node, window.region(), interaction, callback,
                flags | fetchFlags(), Process.myPid(), thread, null, null, arguments));
        return new String[0];
    }

    @Override
    public boolean performAccessibilityAction(int windowId, long node, int action, Bundle arguments, int interaction,
            IAccessibilityInteractionConnectionCallback callback, long thread) {
        Listed window = find(windowId);
        if (window == null) return false;
        toApp(() -> window.app().performAccessibilityAction(node, action, arguments, interaction, callback, fetchFlags(),
                Process.myPid(), thread));
        return true;
    }

    @Override
    public boolean performGlobalAction(int action) {
        boolean isHome = action == AccessibilityService.GLOBAL_ACTION_HOME;
        if (!isHome && action != AccessibilityService.GLOBAL_ACTION_BACK) return false;
        phone.loop.post(() -> phone.press(isHome ? KeyEvent.KEYCODE_HOME : KeyEvent.KEYCODE_BACK));
        return true;
    }

    /** Strokes may follow one another, but not overlap: there is one finger. */
    @Override
    @SuppressWarnings({"rawtypes", "unchecked"})
    public void dispatchGesture(int sequence, ParceledListSlice gesture, int displayId) {
        List<Touchscreen.Step> steps = new ArrayList<>();
        for (GestureDescription.GestureStep step : (List<GestureDescription.GestureStep>) gesture.getList()) {
            if (step.numTouchPoints == 0) continue;
            GestureDescription.TouchPoint point = step.touchPoints[0];
            boolean lands = point.mIsStartOfPath && point.mContinuedStrokeId < 0;
            int action = lands ? MotionEvent.ACTION_DOWN : MotionEvent.ACTION_MOVE;
            steps.add(new Touchscreen.Step(step.timeSinceGestureStart, action, point.mX, point.mY));
            if (!point.mIsEndOfPath) continue;
            steps.add(new Touchscreen.Step(step.timeSinceGestureStart, MotionEvent.ACTION_UP, point.mX, point.mY));
        }
        phone.touchscreen.play(steps).thenRun(() -> inProcess(() -> client.onPerformGestureResult(sequence, true)));
    }

    @Override
    public void takeScreenshot(int displayId, RemoteCallback callback) {
        phone.loop.post(() -> {
            Bundle result = new Bundle();
            result.putInt(AccessibilityService.KEY_ACCESSIBILITY_SCREENSHOT_STATUS,
                    AccessibilityService.TAKE_SCREENSHOT_SUCCESS);
            result.putParcelable(AccessibilityService.KEY_ACCESSIBILITY_SCREENSHOT_HARDWAREBUFFER,
                    Wiring.Pictures.bufferOf(phone.compositor.picture()));
            result.putParcelable(AccessibilityService.KEY_ACCESSIBILITY_SCREENSHOT_COLORSPACE,
                    new ParcelableColorSpace(ColorSpace.get(ColorSpace.Named.SRGB)));
            callback.sendResult(result);
        });
    }

    private Listed find(int windowId) {
        boolean isActive = windowId == AccessibilityWindowInfo.ACTIVE_WINDOW_ID;
        return phone.accessibility.listed().stream()
                .filter(window -> isActive ? window.isFocused() : window.id() == windowId)
                .findFirst().orElse(null);
    }

    private boolean wants(int flag) {
        return (info.flags & flag) != 0;
    }

    private int fetchFlags() {
        return (wants(FLAG_REPORT_VIEW_IDS) ? AccessibilityNodeInfo.FLAG_SERVICE_REQUESTS_REPORT_VIEW_IDS : 0)
                | (wants(FLAG_INCLUDE_NOT_IMPORTANT_VIEWS)
                        ? AccessibilityNodeInfo.FLAG_SERVICE_REQUESTS_INCLUDE_NOT_IMPORTANT_VIEWS : 0)
                | (info.isAccessibilityTool() ? AccessibilityNodeInfo.FLAG_SERVICE_IS_ACCESSIBILITY_TOOL : 0);
    }

    /** The companion shares the app's main thread here, where Android's client answers its own query. */
    private void toApp(Call call) {
        if (Looper.getMainLooper().isCurrentThread()) {
            inProcess(call);
        } else {
            phone.loop.post(() -> inProcess(call));
        }
    }

    private static void inProcess(Call call) {
        try {
            call.run();
        } catch (RemoteException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
