package dev.tapwright.driver;

import java.io.InputStream;
import java.io.OutputStream;

/** Runs the driver as `app_process` would, less `Main`, which needs a process of its own. */
public final class DriverProcess {
    private DriverProcess() {}

    /** `onDeath` is run unless another driver held the connection, as Android frees a dead process's own. */
    public static void run(InputStream in, OutputStream out, Runnable onDeath) {
        boolean wasRefused = false;
        try {
            Session.serve(in, out);
        } catch (Exception fault) {
            wasRefused = fault.getCause() instanceof IllegalStateException;
            System.err.println("phone: the driver ended with " + (fault.getCause() == null ? fault : fault.getCause()));
        } finally {
            if (!wasRefused) onDeath.run();
        }
    }
}
