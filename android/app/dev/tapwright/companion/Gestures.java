package dev.tapwright.companion;

import android.accessibilityservice.AccessibilityService;
import android.accessibilityservice.GestureDescription;
import android.accessibilityservice.GestureDescription.StrokeDescription;
import android.graphics.Path;
import android.graphics.Point;
import android.os.SystemClock;
import android.view.ViewConfiguration;
import dev.tapwright.core.Handset.Refusal;

/** Touches the screen, with the bubble out of the way. Each gesture returns false if it was cut short. */
final class Gestures {
    private static final int TAP_MILLISECONDS = 50;
    /** Android takes two taps for a double one if they are from 40 to 300 ms apart. */
    private static final int GAP_MILLISECONDS = 100;
    private static final int LANDING_MILLISECONDS = 150;
    private static final int PATIENCE_MILLISECONDS = 3000;

    private final AccessibilityService service;
    private final Bubble bubble;

    Gestures(AccessibilityService service, Bubble bubble) {
        this.service = service;
        this.bubble = bubble;
    }

    boolean stroke(Point from, Point to, int milliseconds) throws Refusal {
        int duration = Math.max(milliseconds, TAP_MILLISECONDS);
        try {
            bubble.makeWayFor(from);
            Promise<Boolean> isWhole = dispatch(new StrokeDescription(line(from, to), 0, duration));
            if (duration > LANDING_MILLISECONDS) { // the rest of a gesture goes to the window where it landed
                SystemClock.sleep(LANDING_MILLISECONDS);
                bubble.comeBack();
            }
            return isWhole.await(duration + PATIENCE_MILLISECONDS, false);
        } finally {
            finish();
        }
    }

    boolean doubleTap(Point point) throws Refusal {
        Path spot = line(point, point);
        StrokeDescription first = new StrokeDescription(spot, 0, TAP_MILLISECONDS);
        StrokeDescription second = new StrokeDescription(spot, TAP_MILLISECONDS + GAP_MILLISECONDS, TAP_MILLISECONDS);
        try {
            bubble.makeWayFor(point);
            return dispatch(first, second).await(PATIENCE_MILLISECONDS, false);
        } finally {
            finish();
        }
    }

    boolean drag(Point from, Point to, int milliseconds) throws Refusal {
        StrokeDescription landing = new StrokeDescription(line(from, from), 0, TAP_MILLISECONDS, true);
        try {
            bubble.makeWayFor(from);
            if (!dispatch(landing).await(PATIENCE_MILLISECONDS, false)) return false;
            SystemClock.sleep(ViewConfiguration.getLongPressTimeout() + LANDING_MILLISECONDS);
            bubble.comeBack();
            StrokeDescription move = landing.continueStroke(line(from, to), 0, milliseconds, false);
            return dispatch(move).await(milliseconds + PATIENCE_MILLISECONDS, false);
        } finally {
            finish();
        }
    }

    private Promise<Boolean> dispatch(StrokeDescription... strokes) throws Refusal {
        GestureDescription.Builder gesture = new GestureDescription.Builder();
        for (StrokeDescription stroke : strokes) gesture.addStroke(stroke);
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
        if (!service.dispatchGesture(gesture.build(), callback, null)) throw new Refusal("Android refused the gesture.");
        return isWhole;
    }

    private void finish() throws Refusal {
        bubble.makeWayFor(null);
        bubble.comeBack();
    }

    private static Path line(Point from, Point to) {
        Path path = new Path();
        path.moveTo(from.x, from.y);
        if (!to.equals(from)) path.lineTo(to.x, to.y);
        return path;
    }
}
