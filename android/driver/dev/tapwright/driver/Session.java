package dev.tapwright.driver;

import android.app.UiAutomation;
import android.os.HandlerThread;
import android.view.accessibility.AccessibilityEvent;
import dev.tapwright.accessibility.Events;
import dev.tapwright.core.Pipe;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Connects to Android, and then answers requests and sends events until its input ends. */
final class Session {
    private Session() {}

    static void serve(InputStream in, OutputStream out) throws IOException, ReflectiveOperationException {
        final Pipe pipe = new Pipe(in, out);
        HandlerThread events = new HandlerThread("tapwright listener");
        events.start();
        try {
            UiAutomation automation = Hidden.connect(events.getLooper());
            automation.setOnAccessibilityEventListener(new UiAutomation.OnAccessibilityEventListener() {
                @Override
                public void onAccessibilityEvent(AccessibilityEvent event) {
                    String[] fields = Events.fieldsOf(event);
                    if (fields != null) pipe.broadcast(fields);
                }
            });
            // Android frees the connection when this process ends. To disconnect would undo any change to auto-rotate.
            pipe.serve(new ShellHandset(automation));
        } finally {
            events.quit();
        }
    }
}
