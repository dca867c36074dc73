package dev.tapwright.companion;

import android.app.KeyguardManager;
import android.graphics.PixelFormat;
import android.graphics.Point;
import android.graphics.Rect;
import android.os.Handler;
import android.os.Looper;
import android.os.SystemClock;
import android.view.Gravity;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.View;
import android.view.ViewConfiguration;
import android.view.ViewTreeObserver;
import android.view.WindowManager;
import android.view.inputmethod.InputMethodManager;
import android.widget.ImageView;
import android.widget.LinearLayout;
import dev.tapwright.core.Handset.Refusal;

/** The overlay window: a bubble to drag, and the panel under it. It has the focus only while its box is typed in. */
final class Bubble extends LinearLayout implements View.OnTouchListener, ViewTreeObserver.OnPreDrawListener {
    /** A change to a window reaches the screen and the touch dispatcher a few frames after it is asked for. */
    private static final int SETTLE_MILLISECONDS = 80;

    final Glass glass;
    final Panel panel;
    private final WindowManager windows;
    private final WindowManager.LayoutParams place;
    private final Handler main = new Handler(Looper.getMainLooper());
    private volatile boolean isAside;
    private volatile boolean isTyping;
    private volatile Rect area = new Rect();
    private volatile Point agentsFinger;
    private boolean isDragging;
    private float lastX;
    private float lastY;

    Bubble(CompanionService service) {
        super(service);
        windows = service.getSystemService(WindowManager.class);
        glass = new Glass(service);
        panel = new Panel(service, this);
        ImageView knob = new ImageView(service);
        knob.setImageResource(R.drawable.icon);
        knob.setContentDescription("Tapwright");
        knob.setOnTouchListener(this);
        knob.setOnClickListener(new OnClickListener() {
            @Override
            public void onClick(View view) {
                setOpen(panel.getVisibility() != VISIBLE);
            }
        });
        setOrientation(VERTICAL);
        addView(knob, dp(52), dp(52));
        addView(panel, dp(300), LayoutParams.WRAP_CONTENT);
        panel.setVisibility(GONE);
        place = new WindowManager.LayoutParams(
                LayoutParams.WRAP_CONTENT,
                LayoutParams.WRAP_CONTENT,
                WindowManager.LayoutParams.TYPE_ACCESSIBILITY_OVERLAY,
                flags(),
                PixelFormat.TRANSLUCENT);
        place.gravity = Gravity.TOP | Gravity.START;
        place.y = dp(120);
        getViewTreeObserver().addOnPreDrawListener(this);
        windows.addView(this, place);
        hideIfLocked();
    }

    int dp(int amount) {
        return Math.round(amount * getResources().getDisplayMetrics().density);
    }

    void onMain(Runnable action) {
        main.post(action);
    }

    void setOpen(boolean isOpen) {
        panel.setVisibility(isOpen ? VISIBLE : GONE);
        if (isOpen) return;
        setTyping(false);
        panel.stopListening();
    }

    void setTyping(boolean isTyping) {
        InputMethodManager keyboard = getContext().getSystemService(InputMethodManager.class);
        if (this.isTyping && !isTyping) keyboard.hideSoftInputFromWindow(getWindowToken(), 0);
        this.isTyping = isTyping;
        update();
    }

    boolean isTyping() {
        return isTyping;
    }

    /** An overlay stands above the lock screen, where anyone could read it and approve things. */
    boolean hideIfLocked() {
        boolean isLocked = getContext().getSystemService(KeyguardManager.class).isKeyguardLocked();
        setVisibility(isLocked ? GONE : VISIBLE);
        glass.setLocked(isLocked); // which also fits it to the keyboard
        return isLocked;
    }

    /** For a client's thread. It is neither seen nor touched until `comeBack`. */
    void vanish() throws Refusal {
        isAside = true;
        settle(true);
    }

    /**
     * For a client's thread, before a gesture, and with null after it. The bubble lets touches through only if it is in
     * the way, since meanwhile the user's own tap on Stop would go through too.
     */
    void makeWayFor(Point start) throws Refusal {
        agentsFinger = start;
        isAside = start != null && Rect.intersects(area, new Rect(start.x, start.y - dp(80), start.x + 1, start.y + 1));
        if (start != null && (isAside || isTyping || glass.isUp())) settle(false);
    }

    void comeBack() {
        isAside = false;
        onMain(new Runnable() {
            @Override
            public void run() {
                setAlpha(1);
                glass.setAside(false);
                update();
            }
        });
    }

    /** For a client's thread, so that its keys go to the app. */
    void dropFocusAndWait() throws Refusal {
        if (isTyping) settle(false);
    }

    void moveBy(float across, float down) {
        Rect screen = windows.getMaximumWindowMetrics().getBounds();
        place.x = Math.max(0, Math.min(place.x + Math.round(across), screen.width() - getWidth()));
        place.y = Math.max(0, Math.min(place.y + Math.round(down), screen.height() - getHeight()));
        update();
    }

    void remove() {
        panel.stopListening();
        glass.remove();
        windows.removeView(this);
    }

    @Override
    public boolean dispatchTouchEvent(MotionEvent event) {
        // The window's flag alone could come too late, and the panel could have grown under the gesture.
        Point finger = agentsFinger;
        boolean isAgents = finger != null && Math.hypot(event.getRawX() - finger.x, event.getRawY() - finger.y) < 3;
        return !isAgents && super.dispatchTouchEvent(event);
    }

    @Override
    public boolean onPreDraw() {
        int[] corner = new int[2];
        getLocationOnScreen(corner);
        area = new Rect(corner[0], corner[1], corner[0] + getWidth(), corner[1] + getHeight());
        return true;
    }

    @Override
    public boolean dispatchKeyEvent(KeyEvent event) {
        if (event.getKeyCode() != KeyEvent.KEYCODE_BACK) return super.dispatchKeyEvent(event);
        if (event.getAction() == KeyEvent.ACTION_UP) setTyping(false);
        return true;
    }

    @Override
    public void onWindowFocusChanged(boolean hasFocus) {
        super.onWindowFocusChanged(hasFocus);
        if (hasFocus) panel.showKeyboard();
        else if (isTyping) setTyping(false);
    }

    @Override
    public boolean onTouch(View view, MotionEvent event) {
        float across = event.getRawX() - lastX;
        float down = event.getRawY() - lastY;
        int action = event.getActionMasked();
        if (action == MotionEvent.ACTION_DOWN) isDragging = false;
        if (action == MotionEvent.ACTION_UP && !isDragging) view.performClick();
        if (action == MotionEvent.ACTION_MOVE) {
            isDragging |= Math.hypot(across, down) > ViewConfiguration.get(getContext()).getScaledTouchSlop();
            if (!isDragging) return true;
            moveBy(across, down);
        }
        lastX = event.getRawX();
        lastY = event.getRawY();
        return true;
    }

    private void settle(final boolean isUnseen) throws Refusal {
        final Promise<Boolean> isDone = new Promise<>();
        onMain(new Runnable() {
            @Override
            public void run() {
                setAlpha(isUnseen ? 0 : 1);
                glass.setAside(agentsFinger != null);
                setTyping(false);
                isDone.keep(true);
            }
        });
        if (!isDone.await(2000, false)) throw new Refusal("The bubble did not move out of the way. Try again.");
        SystemClock.sleep(SETTLE_MILLISECONDS);
    }

    private int flags() {
        return WindowManager.LayoutParams.FLAG_NOT_TOUCH_MODAL
                | (isTyping ? 0 : WindowManager.LayoutParams.FLAG_NOT_FOCUSABLE)
                | (isAside ? WindowManager.LayoutParams.FLAG_NOT_TOUCHABLE : 0);
    }

    private void update() {
        place.flags = flags();
        if (isAttachedToWindow()) windows.updateViewLayout(this, place);
    }
}
