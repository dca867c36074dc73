package dev.tapwright.driver;

import android.app.UiAutomation;
import android.content.Context;
import android.graphics.Point;
import android.os.Build;
import android.os.Looper;
import android.os.SystemClock;
import android.view.Display;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;

/** The calls that are not in Android's public API. A process under `app_process` is free to make them. */
final class Hidden {
    private static final int PATIENCE_MILLISECONDS = 2500;

    private Hidden() {}

    /** A phone has one such connection, so this waits a while for another Tapwright to let go of it. */
    static UiAutomation connect(Looper looper) throws ReflectiveOperationException {
        long deadline = SystemClock.uptimeMillis() + PATIENCE_MILLISECONDS;
        while (true) {
            Object connection = create("android.app.UiAutomationConnection");
            UiAutomation automation = UiAutomation.class
                    .getConstructor(Looper.class, Class.forName("android.app.IUiAutomationConnection"))
                    .newInstance(looper, connection);
            try {
                // The flag leaves TalkBack and the companion running.
                UiAutomation.class.getMethod("connect", int.class)
                        .invoke(automation, UiAutomation.FLAG_DONT_SUPPRESS_ACCESSIBILITY_SERVICES);
                return automation;
            } catch (InvocationTargetException refused) {
                boolean isTaken = refused.getCause() instanceof IllegalStateException;
                if (!isTaken || SystemClock.uptimeMillis() > deadline) throw refused;
                SystemClock.sleep(200);
            }
        }
    }

    /** As the display is now turned. It is empty where the maker's build does not say. */
    static Point displaySize() {
        try {
            Class<?> displays = Class.forName("android.hardware.display.DisplayManagerGlobal");
            Object info = displays.getMethod("getDisplayInfo", int.class)
                    .invoke(displays.getMethod("getInstance").invoke(null), Display.DEFAULT_DISPLAY);
            Class<?> kind = info.getClass();
            return new Point(kind.getField("logicalWidth").getInt(info), kind.getField("logicalHeight").getInt(info));
        } catch (ReflectiveOperationException | RuntimeException unusual) {
            return new Point();
        }
    }

    /** This is the part that makers change, so it is made only for the labels of apps. It needs a looper. */
    static Context systemContext() throws ReflectiveOperationException {
        if (Looper.myLooper() == null) Looper.prepare();
        Object thread = create("android.app.ActivityThread");
        set(thread, "sCurrentActivityThread", thread);
        set(thread, "mSystemThread", true);
        if (Build.VERSION.SDK_INT >= 31) { // or Samsung's builds throw
            Constructor<?> controller = Class.forName("android.app.ConfigurationController")
                    .getDeclaredConstructor(Class.forName("android.app.ActivityThreadInternal"));
            controller.setAccessible(true);
            set(thread, "mConfigurationController", controller.newInstance(thread));
        }
        return (Context) thread.getClass().getMethod("getSystemContext").invoke(thread);
    }

    private static Object create(String name) throws ReflectiveOperationException {
        Constructor<?> constructor = Class.forName(name).getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    private static void set(Object owner, String name, Object value) throws ReflectiveOperationException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        field.set(owner, value);
    }
}
