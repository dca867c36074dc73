package dev.tapwright.phone;

import static android.view.MotionEvent.ACTION_DOWN;
import static android.view.MotionEvent.ACTION_MOVE;
import static android.view.MotionEvent.ACTION_OUTSIDE;
import static android.view.MotionEvent.ACTION_UP;
import static android.view.WindowManager.LayoutParams.FLAG_NOT_TOUCHABLE;
import static android.view.WindowManager.LayoutParams.FLAG_WATCH_OUTSIDE_TOUCH;

import android.os.Handler;
import android.os.Looper;
import android.os.SystemClock;
import android.view.InputDevice;
import android.view.MotionEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One finger, and the part of the input dispatcher. A touch stays in the window where it landed. */
final class Touchscreen {
    /** What the finger does, so many milliseconds into a gesture. */
    record Step(long after, int action, float x, float y) {}

    private final WindowServer windows;
    private Window touched;
    private long landedAt;

    Touchscreen(WindowServer windows) {
        this.windows = windows;
    }

    /** As `input swipe` does it: at one speed, and lifting while it still moves. It may hold still first. */
    static List<Step> stroke(int fromX, int fromY, int toX, int toY, int hold, int milliseconds) {
        List<Step> steps = new ArrayList<>(List.of(new Step(0, ACTION_DOWN, fromX, fromY)));
        boolean moves = fromX != toX || fromY != toY;
        for (int after = MainLoop.FRAME_MILLISECONDS; moves && after < milliseconds; after += MainLoop.FRAME_MILLISECONDS) {
            float part = (float) after / milliseconds;
            steps.add(new Step(hold + after, ACTION_MOVE, fromX + (toX - fromX) * part, fromY + (toY - fromY) * part));
        }
        if (moves) steps.add(new Step(hold + milliseconds, ACTION_MOVE, toX, toY));
        steps.add(new Step(hold + milliseconds, ACTION_UP, toX, toY));
        return steps;
    }

    /** For any thread. It is timed by Android's clock, so a slow machine cannot turn a tap into a long press. */
    CompletableFuture<Void> play(List<Step> steps) {
        Handler main = Handler.createAsync(Looper.getMainLooper());
        CompletableFuture<Void> end = new CompletableFuture<>();
        main.post(() -> {
            long began = SystemClock.uptimeMillis();
            for (Step step : steps) main.postAtTime(() -> dispatch(step, began + step.after), began + step.after);
            main.postAtTime(() -> end.complete(null), began + steps.get(steps.size() - 1).after);
        });
        return end;
    }

    private void dispatch(Step step, long time) {
        if (step.action == ACTION_DOWN) {
            landedAt = time;
            touched = land(step, time);
        }
        if (touched != null) send(touched, step.action, step, time);
    }

    private Window land(Step step, long time) {
        List<Window> shown = windows.shown();
        for (int i = shown.size() - 1; i >= 0; i--) {
            Window window = shown.get(i);
            boolean isHit = window.isModal() || window.frame().contains((int) step.x, (int) step.y);
            if (isHit && !window.has(FLAG_NOT_TOUCHABLE)) return window;
            if (window.has(FLAG_WATCH_OUTSIDE_TOUCH)) send(window, ACTION_OUTSIDE, step, time);
        }
        return null;
    }

    private void send(Window window, int action, Step step, long time) {
        if (!window.view().isAttachedToWindow()) return;
        MotionEvent.PointerProperties finger = new MotionEvent.PointerProperties();
        finger.id = 0;
        finger.toolType = MotionEvent.TOOL_TYPE_FINGER;
        MotionEvent.PointerCoords place = new MotionEvent.PointerCoords();
        place.x = step.x;
        place.y = step.y;
        place.pressure = 1;
        place.size = 1;
        MotionEvent event = MotionEvent.obtain(landedAt, time, action, 1, new MotionEvent.PointerProperties[] {finger},
                new MotionEvent.PointerCoords[] {place}, 0, 0, 1f, 1f, 0, 0, InputDevice.SOURCE_TOUCHSCREEN, 0);
        event.offsetLocation(-window.frame().left, -window.frame().top);
        Injection.deliver(window, event);
    }
}
