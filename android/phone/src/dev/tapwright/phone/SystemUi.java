package dev.tapwright.phone;

import static android.view.WindowManager.LayoutParams.FLAG_NOT_FOCUSABLE;
import static android.view.WindowManager.LayoutParams.FLAG_NOT_TOUCHABLE;
import static android.view.WindowManager.LayoutParams.TYPE_ACCESSIBILITY_OVERLAY;
import static android.view.WindowManager.LayoutParams.TYPE_APPLICATION;
import static android.view.WindowManager.LayoutParams.TYPE_BASE_APPLICATION;
import static android.view.WindowManager.LayoutParams.TYPE_NAVIGATION_BAR;
import static android.view.WindowManager.LayoutParams.TYPE_STATUS_BAR;
import static android.view.WindowManager.LayoutParams.TYPE_STATUS_BAR_ADDITIONAL;
import static android.view.WindowManager.LayoutParams.TYPE_TOAST;
import static android.widget.LinearLayout.HORIZONTAL;
import static android.widget.LinearLayout.VERTICAL;

import android.graphics.Rect;
import android.view.KeyEvent;
import android.view.View;
import android.view.WindowInsets;
import android.view.accessibility.AccessibilityEvent;
import android.widget.FrameLayout;
import android.widget.TextView;
import android.widget.Toast;
import java.util.ArrayList;
import java.util.List;
import org.robolectric.shadows.ShadowToast;

/** What shows besides the app: the home screen, the system's bars, toasts, and other apps' windows. */
final class SystemUi {
    private static final int SEE_THROUGH = 0x99000000;
    private static final int SLATE = 0xFF263238;
    private static final int SHORT_TOAST_MILLISECONDS = 2000;
    private static final int LONG_TOAST_MILLISECONDS = 3500;

    private final Phone phone;
    private final OtherApp system;
    private final List<View> bars = new ArrayList<>();
    private final List<View> others = new ArrayList<>();
    private View home;
    private View toast;

    SystemUi(Phone phone) {
        this.phone = phone;
        system = new OtherApp(phone.app, "com.android.systemui");
    }

    void showHome() {
        OtherApp launcher = new OtherApp(phone.app, "com.android.launcher3");
        String label = phone.app.getApplicationInfo().loadLabel(phone.app.getPackageManager()).toString();
        FrameLayout page = new FrameLayout(launcher);
        page.setBackgroundColor(SLATE);
        page.setPadding(0, launcher.dp(80), 0, 0);
        TextView icon = launcher.button(label, () -> phone.task.launch(phone.app.getPackageName()));
        icon.setContentDescription(label);
        page.addView(icon, launcher.dp(96), launcher.dp(96));
        page.setVisibility(View.GONE);
        home = launcher.show(page, phone.windows.display, TYPE_BASE_APPLICATION, 0);
    }

    int navigationBarHeight() {
        return bars.isEmpty() ? 0 : system.dp(48);
    }

    /** A status bar, and the navigation bar of three buttons. */
    void setBars(boolean areShown) {
        bars.forEach(system::remove);
        bars.clear();
        Rect display = phone.windows.display;
        Rect top = new Rect(0, 0, display.right, system.dp(24));
        Rect bottom = new Rect(0, display.bottom - system.dp(48), display.right, display.bottom);
        if (areShown) {
            View status = system.line(HORIZONTAL, SEE_THROUGH, system.text("9:41"), system.text("Battery 80%"));
            View buttons = system.line(HORIZONTAL, SEE_THROUGH, key("◀", "Back", KeyEvent.KEYCODE_BACK),
                    key("●", "Home", KeyEvent.KEYCODE_HOME), key("■", "Overview", KeyEvent.KEYCODE_HOME));
            bars.add(system.show(status, top, TYPE_STATUS_BAR, FLAG_NOT_FOCUSABLE));
            bars.add(system.show(buttons, bottom, TYPE_NAVIGATION_BAR, FLAG_NOT_FOCUSABLE));
        }
        phone.windows.setInset(WindowInsets.Type.statusBars(), areShown ? top : new Rect());
        phone.windows.setInset(WindowInsets.Type.navigationBars(), areShown ? bottom : new Rect());
    }

    /** Shows another package's window, with a text and a button, which leaves the focus where it is. */
    void showOther(String kind, Rect frame, String text, String button) {
        int type = switch (kind) {
            case "app" -> TYPE_APPLICATION;
            case "notification" -> TYPE_STATUS_BAR_ADDITIONAL;
            case "overlay" -> TYPE_ACCESSIBILITY_OVERLAY;
            default -> throw new IllegalArgumentException("A window is an app, a notification or an overlay.");
        };
        OtherApp owner = kind.equals("notification") ? system : new OtherApp(phone.app, "com.example.other");
        View content = owner.line(VERTICAL, SLATE, owner.text(text), owner.button(button, () -> {}));
        content.setOnClickListener(clicked -> {});
        others.add(owner.show(content, frame, type, FLAG_NOT_FOCUSABLE));
    }

    void clear() {
        others.forEach(system::remove);
        others.clear();
        system.remove(toast);
    }

    void catchUp() {
        home.setVisibility(phone.task.front() == null ? View.VISIBLE : View.GONE);
        if (ShadowToast.shownToastCount() == 0) return;
        // Robolectric neither draws a toast nor sends its event.
        showToast(String.valueOf(ShadowToast.getTextOfLatestToast()), ShadowToast.getLatestToast().getDuration());
        ShadowToast.reset();
    }

    private View key(String sign, String name, int code) {
        View key = system.button(sign, () -> phone.loop.post(() -> phone.press(code)));
        key.setContentDescription(name);
        return key;
    }

    private void showToast(String text, int duration) {
        system.remove(toast);
        Rect display = phone.windows.display;
        Rect frame = new Rect(system.dp(40), display.bottom - system.dp(130), display.right - system.dp(40),
                display.bottom - system.dp(80));
        View shown = system.line(HORIZONTAL, SLATE, system.text(text));
        toast = system.show(shown, frame, TYPE_TOAST, FLAG_NOT_FOCUSABLE | FLAG_NOT_TOUCHABLE);
        int lasts = duration == Toast.LENGTH_LONG ? LONG_TOAST_MILLISECONDS : SHORT_TOAST_MILLISECONDS;
        shown.postDelayed(() -> system.remove(shown), lasts);

        AccessibilityEvent event = new AccessibilityEvent(AccessibilityEvent.TYPE_NOTIFICATION_STATE_CHANGED);
        event.setPackageName(phone.app.getPackageName());
        event.setClassName(Toast.class.getName());
        event.getText().add(text);
        phone.accessibility.sendAccessibilityEvent(event, 0);
    }
}
