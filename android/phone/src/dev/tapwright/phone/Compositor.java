package dev.tapwright.phone;

import static android.view.WindowManager.LayoutParams.FLAG_DIM_BEHIND;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Rect;
import android.os.SystemClock;
import android.view.ViewRootImpl;
import java.io.ByteArrayOutputStream;
import org.robolectric.util.ReflectionHelpers;
import org.robolectric.util.ReflectionHelpers.ClassParameter;

/** Draws the windows, one over another. */
final class Compositor {
    /** Nobody sees most frames, so they are drawn small. */
    private static final int SHRINK = 8;

    private final WindowServer windows;
    private Bitmap unseen;

    Compositor(WindowServer windows) {
        this.windows = windows;
    }

    /** Flings, old-style animations and Compose's layout all advance only when they are drawn. */
    void catchUp() {
        if (unseen == null) unseen = blank(SHRINK);
        windows.shown().forEach(Compositor::pan);
        if (windows.shown().stream().anyMatch(window -> window.view().isDirty())) drawOn(unseen);
    }

    Bitmap picture() {
        return drawOn(blank(1));
    }

    byte[] png() {
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        Bitmap picture = picture();
        picture.compress(Bitmap.CompressFormat.PNG, 100, png);
        picture.recycle();
        return png.toByteArray();
    }

    private Bitmap blank(int shrink) {
        int width = windows.display.width() / shrink;
        return Bitmap.createBitmap(width, windows.display.height() / shrink, Bitmap.Config.ARGB_8888);
    }

    private Bitmap drawOn(Bitmap picture) {
        Canvas canvas = new Canvas(picture);
        float scale = (float) picture.getWidth() / windows.display.width();
        canvas.scale(scale, scale);
        canvas.drawColor(Color.BLACK);
        for (Window window : windows.shown()) {
            if (window.has(FLAG_DIM_BEHIND)) canvas.drawColor(Color.argb(window.params.dimAmount, 0, 0, 0));
            draw(window, canvas);
        }
        return picture;
    }

    /**
     * Slides a window that does not resize, to keep its focused field above the keyboard, and gives the distance. Android
     * does this as it draws on a surface.
     */
    private static int pan(Window window) {
        ViewRootImpl root = window.view().getViewRootImpl();
        if (root == null) return 0;
        ReflectionHelpers.callInstanceMethod(
                root, "scrollToRectOrFocus", ClassParameter.from(Rect.class, null), ClassParameter.from(boolean.class, true));
        int distance = ReflectionHelpers.getField(root, "mScrollY");
        ReflectionHelpers.setField(root, "mCurScrollY", distance);
        return distance;
    }

    private static void draw(Window window, Canvas canvas) {
        Object attachInfo = ReflectionHelpers.getField(window.view(), "mAttachInfo");
        if (attachInfo == null) return;
        ReflectionHelpers.setField(attachInfo, "mDrawingTime", SystemClock.uptimeMillis());
        float alpha = window.view().getAlpha();
        int saved = alpha < 1 ? canvas.saveLayerAlpha(null, Math.round(255 * alpha)) : canvas.save();
        try {
            canvas.clipRect(window.frame());
            canvas.translate(window.frame().left, window.frame().top - pan(window));
            window.view().computeScroll();
            canvas.translate(-window.view().getScrollX(), -window.view().getScrollY());
            window.view().draw(canvas);
        } finally {
            canvas.restoreToCount(saved);
        }
    }
}
