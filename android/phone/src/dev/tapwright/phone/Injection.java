package dev.tapwright.phone;

import android.view.InputEvent;
import android.view.InputEventReceiver;
import org.robolectric.util.ReflectionHelpers;
import org.robolectric.util.ReflectionHelpers.ClassParameter;

/** Puts an event into a window's own input pipeline, which sees to touch mode, Back and the fallback keys. */
final class Injection {
    private Injection() {}

    static void deliver(Window window, InputEvent event) {
        ReflectionHelpers.callInstanceMethod(window.view().getViewRootImpl(), "enqueueInputEvent",
                ClassParameter.from(InputEvent.class, event), ClassParameter.from(InputEventReceiver.class, null),
                ClassParameter.from(int.class, 0), ClassParameter.from(boolean.class, true));
    }
}
