package dev.tapwright.phone.shadows;

import static android.view.WindowInsets.Type.ime;

import android.content.Context;
import android.graphics.Bitmap;
import android.graphics.ColorSpace;
import android.hardware.HardwareBuffer;
import android.os.Looper;
import android.os.SystemClock;
import android.view.IWindowSession;
import android.view.InsetsController;
import android.view.WindowManagerGlobal;
import android.view.accessibility.AccessibilityManager;
import android.widget.Magnifier;
import dev.tapwright.phone.Phone;
import java.time.Duration;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowNativeBitmap;
import org.robolectric.shadows.ShadowPausedSystemClock;
import org.robolectric.shadows.ShadowSystemClock;
import org.robolectric.shadows.ShadowWindowManagerGlobal;
import org.robolectric.util.ReflectionHelpers.ClassParameter;

/** Connects Android's client code to this phone's system, in place of Robolectric's. */
public final class Wiring {
    @Implements(value = WindowManagerGlobal.class, isInAndroidSdk = false)
    public static class Windows extends ShadowWindowManagerGlobal {
        @Implementation
        protected static IWindowSession getWindowSession() {
            return Phone.get().windows;
        }

        @Implementation
        protected static IWindowSession peekWindowSession() {
            return Phone.get().windows;
        }
    }

    @Implements(AccessibilityManager.class)
    public static class Accessibility {
        private static AccessibilityManager manager;

        @Implementation
        protected static synchronized AccessibilityManager getInstance(Context context) {
            if (manager == null) manager = new AccessibilityManager(context, Phone.get().accessibility, 0);
            return manager;
        }
    }

    /** Compose, among others, asks for the keyboard as an inset. Robolectric hears only the InputMethodManager. */
    @Implements(value = InsetsController.class, isInAndroidSdk = false)
    public static class Insets {
        @RealObject private InsetsController real;

        @Implementation
        protected void show(int types) {
            if ((types & ime()) != 0) real.getHost().getInputMethodManager().showSoftInput(null, 0);
            Shadow.directlyOn(real, InsetsController.class, "show", ClassParameter.from(int.class, types & ~ime()));
        }

        @Implementation
        protected void hide(int types) {
            if ((types & ime()) != 0) real.getHost().getInputMethodManager().hideSoftInputFromWindow(null, 0, null);
            Shadow.directlyOn(real, InsetsController.class, "hide", ClassParameter.from(int.class, types & ~ime()));
        }
    }

    /** The lens over a finger that moves a cursor copies from a surface, and windows here have none. */
    @Implements(Magnifier.class)
    public static class Lens {
        @Implementation
        protected void show(float sourceX, float sourceY, float lensX, float lensY) {}
    }

    /** Robolectric's sleep returns at once, with the clock moved on. */
    @Implements(value = SystemClock.class, isInAndroidSdk = false)
    public static class Clock extends ShadowPausedSystemClock {
        @Implementation
        protected static void sleep(long milliseconds) {
            try {
                TimeUnit.MILLISECONDS.sleep(milliseconds);
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
            }
            if (Looper.getMainLooper().isCurrentThread()) ShadowSystemClock.advanceBy(Duration.ofMillis(milliseconds));
        }
    }

    /** Robolectric's hardware buffers hold no pixels, so a screenshot's are kept beside its buffer. */
    @Implements(value = Bitmap.class, isInAndroidSdk = false, callNativeMethodsByDefault = true)
    public static class Pictures extends ShadowNativeBitmap {
        private static final Map<HardwareBuffer, Bitmap> PIXELS = new WeakHashMap<>();

        public static synchronized HardwareBuffer bufferOf(Bitmap picture) {
            HardwareBuffer buffer =
                    HardwareBuffer.create(picture.getWidth(), picture.getHeight(), HardwareBuffer.RGBA_8888, 1, 0);
            PIXELS.put(buffer, picture);
            return buffer;
        }

        @Implementation
        protected static synchronized Bitmap wrapHardwareBuffer(HardwareBuffer buffer, ColorSpace colours) {
            return PIXELS.remove(buffer);
        }
    }
}
