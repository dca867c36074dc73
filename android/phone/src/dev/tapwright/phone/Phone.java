package dev.tapwright.phone;

import android.app.Application;
import android.os.Build;
import android.provider.Settings;
import android.view.KeyEvent;
import java.io.File;
import org.robolectric.RuntimeEnvironment;

/** The system's side of Android, put together. Robolectric gives the app's side. */
public final class Phone {
    private static final int FRAMES_TO_START = 30;
    private static Phone instance;

    final Application app = RuntimeEnvironment.getApplication();
    final Journal journal = new Journal();
    final MainLoop loop = new MainLoop(this::catchUp, journal::crashed);
    final Task task = new Task(app, journal::note);
    public final WindowServer windows = new WindowServer(app, task);
    final Compositor compositor = new Compositor(windows);
    final Touchscreen touchscreen = new Touchscreen(windows);
    public final AccessibilityServer accessibility = new AccessibilityServer(this);
    final SystemUi systemUi = new SystemUi(this);
    final Keyboard keyboard = new Keyboard(this);
    final CompanionHost companion = new CompanionHost(this);

    /** The shadows need it before the app's first line runs. */
    public static synchronized Phone get() {
        if (instance == null) instance = new Phone();
        return instance;
    }

    void boot() {
        boolean isEdgeToEdge = app.getApplicationInfo().targetSdkVersion >= Build.VERSION_CODES.VANILLA_ICE_CREAM;
        Settings.Secure.putString(
                app.getContentResolver(), Settings.Secure.DEFAULT_INPUT_METHOD, Keyboard.PACKAGE + "/.LatinIME");
        systemUi.showHome();
        systemUi.setBars(isEdgeToEdge);
        if (!task.launch(app.getPackageName())) throw new IllegalStateException("The app has no activity to launch.");
        for (int frame = 0; frame < FRAMES_TO_START; frame++) loop.turn(MainLoop.FRAME_MILLISECONDS);
    }

    /** The system takes Home, the keyboard takes Back while it shows, and the window with the focus gets the rest. */
    void press(int code) {
        if (code == KeyEvent.KEYCODE_HOME) {
            task.goHome();
        } else if (code == KeyEvent.KEYCODE_BACK && keyboard.isShowing()) {
            keyboard.hide();
        } else {
            keyboard.sendKey(code);
        }
    }

    /** Ends every activity, and empties the app's preferences. Databases and files stay. */
    void reset() {
        task.clear();
        systemUi.clear();
        String[] files = new File(app.getDataDir(), "shared_prefs").list();
        for (String file : files == null ? new String[0] : files) {
            app.getSharedPreferences(file.replaceFirst("\\.xml$", ""), 0).edit().clear().commit();
        }
    }

    private void catchUp() {
        task.catchUp();
        systemUi.catchUp();
        windows.catchUp();
        keyboard.catchUp();
        compositor.catchUp();
        accessibility.catchUp();
    }
}
