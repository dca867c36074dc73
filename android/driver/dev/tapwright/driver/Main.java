package dev.tapwright.driver;

import android.app.UiAutomation;
import android.os.HandlerThread;
import android.os.Looper;
import android.view.accessibility.AccessibilityEvent;
import dev.tapwright.accessibility.Events;
import dev.tapwright.core.Pipe;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;

/** Runs as the shell user, under `app_process`, for as long as its input stays open. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        new File(System.getProperty("java.class.path")).delete(); // it is loaded by now
        // Recent versions of Android throw unless the main looper exists and runs.
        Looper.prepareMainLooper();
        new Thread("tapwright driver") {
            @Override
            public void run() {
                int status = 0;
                try {
                    serve();
                } catch (Throwable fault) {
                    System.err.println(fault.getCause() == null ? fault : fault.getCause());
                    status = 1;
                }
                System.exit(status); // or the framework's threads would keep the process alive
            }
        }.start();
        Looper.loop();
    }

    private static void serve() throws Exception {
        final Pipe pipe = new Pipe(System.in, new FileOutputStream(FileDescriptor.out));
        System.setOut(System.err); // so that nothing which the framework prints can spoil a frame
        HandlerThread events = new HandlerThread("tapwright listener");
        events.start();
        UiAutomation automation = Hidden.connect(events.getLooper());
        try {
            automation.setOnAccessibilityEventListener(new UiAutomation.OnAccessibilityEventListener() {
                @Override
                public void onAccessibilityEvent(AccessibilityEvent event) {
                    String[] fields = Events.fieldsOf(event);
                    if (fields != null) pipe.broadcast(fields);
                }
            });
            pipe.serve(new ShellHandset(automation));
        } finally {
            Hidden.disconnect(automation);
        }
    }
}
