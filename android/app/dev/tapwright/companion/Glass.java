package dev.tapwright.companion;

import static android.view.WindowManager.LayoutParams.FLAG_LAYOUT_IN_SCREEN;
import static android.view.WindowManager.LayoutParams.FLAG_NOT_FOCUSABLE;
import static android.view.WindowManager.LayoutParams.FLAG_NOT_TOUCHABLE;
import static android.view.WindowManager.LayoutParams.FLAG_WATCH_OUTSIDE_TOUCH;

import android.graphics.PixelFormat;
import android.graphics.Point;
import android.graphics.Rect;
import android.view.Gravity;
import android.view.MotionEvent;
import android.view.View;
import android.view.WindowManager;
import android.view.accessibility.AccessibilityWindowInfo;

/**
 * A clear cover that catches each touch during a lesson, since Android shows a service no touch that goes to an app.
 * The engine reads the screen, and then passes the touch on. The keyboard is left free, but for its Enter key.
 */
final class Glass implements View.OnTouchListener {
    /** As a share of the display. The engine looks for the Enter key in the same corner. */
    private static final float ENTER_LEFT = 0.82f;
    private static final float ENTER_TOP = 0.88f;
    private static final float EDGE = 0.08f;

    private final CompanionService service;
    private final WindowManager windows;
    private final View overApp;
    private final View overEnter;
    private volatile boolean isUp;
    private boolean isLocked;
    private boolean isAside;
    private boolean awaitsOwnTouch;
    private Point start = new Point();

    /** Its windows are added now, so that the bubble's lies over them. */
    Glass(CompanionService service) {
        this.service = service;
        windows = service.getSystemService(WindowManager.class);
        overApp = pane(FLAG_WATCH_OUTSIDE_TOUCH);
        overEnter = pane(0);
    }

    boolean isUp() {
        return isUp;
    }

    void setUp(boolean isUp) {
        this.isUp = isUp;
        arrange();
    }

    void setLocked(boolean isLocked) {
        this.isLocked = isLocked;
        arrange();
    }

    /** Lets touches through, for the one that the engine passes on. */
    void setAside(boolean isAside) {
        this.isAside = isAside;
        awaitsOwnTouch |= isAside && isUp;
        arrange();
    }

    void remove() {
        windows.removeView(overApp);
        windows.removeView(overEnter);
    }

    @Override
    public boolean onTouch(View view, MotionEvent event) {
        Point place = new Point(Math.round(event.getRawX()), Math.round(event.getRawY()));
        switch (event.getActionMasked()) {
            case MotionEvent.ACTION_DOWN:
                start = place;
                break;
            case MotionEvent.ACTION_UP:
                long milliseconds = event.getEventTime() - event.getDownTime();
                service.tellClients("touched", start.x, start.y, place.x, place.y, milliseconds);
                break;
            case MotionEvent.ACTION_CANCEL: // the system took it, as it does its gesture for Back
                int width = display().width();
                service.tellClients(Math.min(start.x, width - start.x) < width * EDGE ? "went-back" : "slipped");
                break;
            case MotionEvent.ACTION_OUTSIDE:
                if (!awaitsOwnTouch) service.tellClients(isAside ? "slipped" : "keyed");
                awaitsOwnTouch = false;
                break;
            default:
                break;
        }
        return true;
    }

    private void arrange() {
        if (!isUp || isLocked) {
            overApp.setVisibility(View.GONE);
            overEnter.setVisibility(View.GONE);
            return;
        }
        Rect display = display();
        int keyboardTop = keyboardTop(display);
        Rect enter = new Rect(display);
        enter.left = Math.round(display.right * ENTER_LEFT);
        enter.top = Math.round(display.bottom * ENTER_TOP);
        show(overApp, new Rect(0, 0, display.right, keyboardTop));
        show(overEnter, keyboardTop < display.bottom ? enter : new Rect());
    }

    private void show(View pane, Rect frame) {
        WindowManager.LayoutParams place = (WindowManager.LayoutParams) pane.getLayoutParams();
        place.x = frame.left;
        place.y = frame.top;
        place.width = frame.width();
        place.height = frame.height();
        place.flags = isAside ? place.flags | FLAG_NOT_TOUCHABLE : place.flags & ~FLAG_NOT_TOUCHABLE;
        pane.setVisibility(frame.isEmpty() ? View.GONE : View.VISIBLE);
        windows.updateViewLayout(pane, place);
    }

    private int keyboardTop(Rect display) {
        Rect frame = new Rect();
        for (AccessibilityWindowInfo window : service.getWindows()) {
            if (window.getType() == AccessibilityWindowInfo.TYPE_INPUT_METHOD) window.getBoundsInScreen(frame);
        }
        return frame.isEmpty() ? display.bottom : frame.top;
    }

    private Rect display() {
        return windows.getMaximumWindowMetrics().getBounds();
    }

    private View pane(int flags) {
        WindowManager.LayoutParams place = new WindowManager.LayoutParams(
                WindowManager.LayoutParams.TYPE_ACCESSIBILITY_OVERLAY,
                flags | FLAG_NOT_FOCUSABLE | FLAG_LAYOUT_IN_SCREEN,
                PixelFormat.TRANSLUCENT);
        place.gravity = Gravity.TOP | Gravity.LEFT;
        place.layoutInDisplayCutoutMode = WindowManager.LayoutParams.LAYOUT_IN_DISPLAY_CUTOUT_MODE_ALWAYS;
        place.setFitInsetsTypes(0);
        View pane = new View(service);
        pane.setVisibility(View.GONE);
        pane.setOnTouchListener(this);
        windows.addView(pane, place);
        return pane;
    }
}
