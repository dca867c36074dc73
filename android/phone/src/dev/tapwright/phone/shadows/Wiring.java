package dev.tapwright.phone.shadows;

import android.content.Context;
import android.graphics.Bitmap;
import android.graphics.ColorSpace;
import android.hardware.HardwareBuffer;
import android.os.Looper;
import android.os.SystemClock;
import android.view.IWindowSession;
import android.view.WindowManagerGlobal;
import android.view.accessibility.AccessibilityManager;
import dev.tapwright.phone.Phone;
import java.time.Duration;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowNativeBitmap;
import org.robolectric.shadows.ShadowPausedSystemClock;
import org.robolectric.shadows.ShadowSystemClock;
import org.robolectric.shadows.ShadowWindowManagerGlobal;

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
