package dev.tapwright.phone;

import static android.view.WindowManager.LayoutParams.FLAG_LAYOUT_IN_SCREEN;
import static android.view.WindowManager.LayoutParams.FLAG_NOT_TOUCH_MODAL;

import android.content.Context;
import android.graphics.PixelFormat;
import android.graphics.Rect;
import android.view.ContextThemeWrapper;
import android.view.Gravity;
import android.view.View;
import android.view.ViewGroup;
import android.view.WindowManager;
import android.widget.LinearLayout;
import android.widget.TextView;

/** The context of a package other than the app's, such as the launcher, and the plain views that it shows. */
final class OtherApp extends ContextThemeWrapper {
    private final String name;

    OtherApp(Context base, String name) {
        super(base, android.R.style.Theme_Material);
        this.name = name;
    }

    @Override
    public String getPackageName() {
        return name;
    }

    int dp(int amount) {
        return Math.round(amount * getResources().getDisplayMetrics().density);
    }

    TextView text(String words) {
        TextView view = new TextView(this);
        view.setText(words);
        view.setTextColor(0xFFFFFFFF);
        view.setTextSize(15);
        view.setGravity(Gravity.CENTER);
        return view;
    }

    TextView button(String words, Runnable action) {
        TextView view = text(words);
        view.setOnClickListener(clicked -> action.run());
        return view;
    }

    /** Its children share its length equally. */
    LinearLayout line(int orientation, int colour, View... children) {
        LinearLayout line = new LinearLayout(this);
        line.setOrientation(orientation);
        line.setBackgroundColor(colour);
        int whole = ViewGroup.LayoutParams.MATCH_PARENT;
        boolean isRow = orientation == LinearLayout.HORIZONTAL;
        for (View child : children) {
            line.addView(child, new LinearLayout.LayoutParams(isRow ? 0 : whole, isRow ? whole : 0, 1));
        }
        return line;
    }

    View show(View view, Rect frame, int type, int flags) {
        var params = new WindowManager.LayoutParams(frame.width(), frame.height(), frame.left, frame.top, type,
                flags | FLAG_LAYOUT_IN_SCREEN | FLAG_NOT_TOUCH_MODAL, PixelFormat.TRANSLUCENT);
        params.gravity = Gravity.TOP | Gravity.LEFT;
        params.setFitInsetsTypes(0);
        getSystemService(WindowManager.class).addView(view, params);
        return view;
    }

    void remove(View view) {
        if (view != null && view.getParent() != null) getSystemService(WindowManager.class).removeViewImmediate(view);
    }
}
