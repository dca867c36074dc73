package dev.tapwright.driver;

import android.os.Looper;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;

/** Runs as the shell user, under `app_process`, for as long as its input stays open. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        deleteOwnFiles();
        System.setOut(System.err); // so that nothing which the framework prints can spoil a frame
        // Recent versions of Android throw unless the main looper exists and runs.
        Looper.prepareMainLooper();
        new Thread("tapwright driver") {
            @Override
            public void run() {
                int status = 0;
                try {
                    Session.serve(System.in, new FileOutputStream(FileDescriptor.out));
                } catch (Throwable fault) {
                    System.err.println(fault.getCause() == null ? fault : fault.getCause());
                    status = 1;
                }
                System.exit(status); // or the framework's threads would keep the process alive
            }
        }.start();
        Looper.loop();
    }

    /** It is loaded by now. Before Android 10, a compiled copy has been made beside it, in oat/ARCHITECTURE. */
    private static void deleteOwnFiles() {
        File dex = new File(System.getProperty("java.class.path"));
        File compiled = new File(dex.getParentFile(), "oat");
        File[] folders = compiled.listFiles();
        for (File folder : folders == null ? new File[0] : folders) {
            new File(folder, dex.getName().replace(".dex", ".odex")).delete();
            new File(folder, dex.getName().replace(".dex", ".vdex")).delete();
            folder.delete(); // only if it is empty
        }
        compiled.delete();
        dex.delete();
    }
}
