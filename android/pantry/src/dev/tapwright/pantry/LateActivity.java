package dev.tapwright.pantry;

import android.app.Activity;
import android.os.Bundle;
import android.view.View;
import android.view.accessibility.AccessibilityNodeInfo;
import android.widget.FrameLayout;

/** It describes itself only a while after it is first asked to, as Flutter and web views do. */
public final class LateActivity extends Activity implements Runnable {
    private static final int DELAY_MILLISECONDS = 900;

    @Override
    protected void onCreate(Bundle state) {
        super.onCreate(state);
        setContentView(new FrameLayout(this) {
            @Override
            public void onInitializeAccessibilityNodeInfo(AccessibilityNodeInfo info) {
                super.onInitializeAccessibilityNodeInfo(info);
                postDelayed(LateActivity.this, DELAY_MILLISECONDS);
            }
        });
    }

    @Override
    public void run() {
        View result = findViewById(R.id.result);
        if (result == null) setContentView(R.layout.oddities);
    }
}
