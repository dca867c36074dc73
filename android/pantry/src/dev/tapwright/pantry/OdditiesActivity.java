package dev.tapwright.pantry;

import android.app.Activity;
import android.os.Bundle;
import android.view.GestureDetector;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.View;
import android.view.accessibility.AccessibilityEvent;
import android.view.inputmethod.EditorInfo;
import android.widget.TextView;

/** Controls that other apps have, and that are easy to get wrong. Each writes what it got into one line. */
public final class OdditiesActivity extends Activity implements TextView.OnEditorActionListener {
    private static final int WEIGHING_MILLISECONDS = 2100;

    private TextView result;

    @Override
    protected void onCreate(Bundle state) {
        super.onCreate(state);
        setContentView(R.layout.oddities);
        result = findViewById(R.id.result);
        this.<TextView>findViewById(R.id.search).setOnEditorActionListener(this);
        findViewById(R.id.photo).setOnTouchListener(new Likeable());
        findViewById(R.id.jar).setOnTouchListener(new Portable());
    }

    /** It heeds only the keyboard's own Search key, as an app does that tests for Search up to Android 13. */
    @Override
    public boolean onEditorAction(TextView field, int action, KeyEvent key) {
        if (action == EditorInfo.IME_ACTION_SEARCH && key == null) result.setText("Results for " + field.getText());
        return true;
    }

    /** The answer comes late, and with no event, as a Compose app's does for the driver. */
    public void weigh(View button) {
        getWindow().getDecorView().setAccessibilityDelegate(new View.AccessibilityDelegate() {
            @Override
            public boolean onRequestSendAccessibilityEvent(android.view.ViewGroup host, View child, AccessibilityEvent event) {
                return false;
            }
        });
        result.setText("Weighing");
        result.postDelayed(new Runnable() {
            @Override
            public void run() {
                result.setText("450 grams");
            }
        }, WEIGHING_MILLISECONDS);
    }

    private final class Likeable extends GestureDetector.SimpleOnGestureListener implements View.OnTouchListener {
        private final GestureDetector gestures = new GestureDetector(OdditiesActivity.this, this);

        @Override
        public boolean onTouch(View view, MotionEvent event) {
            gestures.onTouchEvent(event);
            return true;
        }

        @Override
        public boolean onDoubleTap(MotionEvent event) {
            result.setText("Liked");
            return true;
        }
    }

    /** It is picked up by a long press, and stays where it is dropped. */
    private final class Portable extends GestureDetector.SimpleOnGestureListener implements View.OnTouchListener {
        private final GestureDetector gestures = new GestureDetector(OdditiesActivity.this, this);
        private MotionEvent pickedUp;

        @Override
        public boolean onTouch(View view, MotionEvent event) {
            gestures.onTouchEvent(event);
            if (pickedUp == null || event.getActionMasked() != MotionEvent.ACTION_UP) return true;
            view.setTranslationY(view.getTranslationY() + event.getRawY() - pickedUp.getRawY());
            result.setText("Carried");
            pickedUp = null;
            return true;
        }

        @Override
        public void onLongPress(MotionEvent event) {
            pickedUp = MotionEvent.obtain(event);
        }
    }
}
