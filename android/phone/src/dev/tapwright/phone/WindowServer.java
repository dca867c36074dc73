package dev.tapwright.phone;

import static android.view.WindowManager.LayoutParams.FLAG_NOT_FOCUSABLE;

import android.app.Application;
import android.app.WindowConfiguration;
import android.graphics.Point;
import android.graphics.Rect;
import android.hardware.display.DisplayManager;
import android.os.Bundle;
import android.os.IBinder;
import android.os.RemoteException;
import android.util.MergedConfiguration;
import android.view.Display;
import android.view.IWindow;
import android.view.IWindowSession;
import android.view.InputChannel;
import android.view.InsetsSource;
import android.view.InsetsSourceControl;
import android.view.InsetsState;
import android.view.SurfaceControl;
import android.view.View;
import android.view.WindowInsets;
import android.view.WindowLayout;
import android.view.WindowManager.LayoutParams;
import android.view.WindowManagerGlobal;
import android.view.WindowRelayoutResult;
import android.window.ClientWindowFrames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.util.ReflectionHelpers;

/** The window manager: where each window is, which ones show, and which has the focus. Android's code lays them out. */
public final class WindowServer extends IWindowSession.Default {
    private static final Rect NO_CUTOUT = new Rect(-100000, -100000, 100000, 100000);

    final Rect display;
    private final Application app;
    private final Task task;
    private final InsetsState insets = new InsetsState();
    private final List<Window> windows = new ArrayList<>();
    private Window focused;

    WindowServer(Application app, Task task) {
        this.app = app;
        this.task = task;
        Point size = new Point();
        app.getSystemService(DisplayManager.class).getDisplay(Display.DEFAULT_DISPLAY).getRealSize(size);
        display = new Rect(0, 0, size.x, size.y);
        insets.setDisplayFrame(display);
    }

    /** From the bottom up. */
    List<Window> shown() {
        List<Window> shown = new ArrayList<>(windows);
        shown.removeIf(window -> !isShown(window));
        shown.sort(Comparator.comparing(Window::layer));
        return shown;
    }

    Window focused() {
        return focused;
    }

    /** Tells every window where a bar or the keyboard now is. An empty frame takes it away. */
    void setInset(int type, Rect frame) {
        int id = type == WindowInsets.Type.ime() ? InsetsSource.ID_IME : InsetsSource.createId(this, 0, type);
        insets.getOrCreateSource(id, type).setFrame(frame).setVisible(!frame.isEmpty());
        for (Window window : List.copyOf(windows)) {
            layOut(window);
            tellOfResize(window);
        }
    }

    void catchUp() {
        Window wanted = null;
        for (Window window : shown()) {
            if (!window.has(FLAG_NOT_FOCUSABLE)) wanted = window;
        }
        if (wanted == focused) return;
        tellOfFocus(focused, false);
        tellOfFocus(wanted, true);
        focused = wanted;
    }

    @Override
    public int addToDisplayAsUser(IWindow client, LayoutParams params, int visibility, int displayId, int user,
            int visibleTypes, InputChannel channel, InsetsState outInsets, InsetsSourceControl.Array outControls,
            Rect outAttachedFrame, float[] outScale) {
        Window window = new Window(client);
        window.params.copyFrom(params);
        window.parent = window.isPopup() ? find(params.token) : null;
        windows.add(window);
        outInsets.set(insetsFor(window), true);
        outAttachedFrame.set(window.parent == null ? new Rect(0, 0, -1, -1) : window.parent.frame());
        outScale[0] = 1;
        return WindowManagerGlobal.ADD_FLAG_APP_VISIBLE | WindowManagerGlobal.ADD_FLAG_IN_TOUCH_MODE;
    }

    @Override
    public void remove(IBinder client) {
        windows.remove(find(client));
    }

    @Override
    public int relayout(IWindow client, LayoutParams params, int width, int height, int visibility, int flags,
            int sequence, int syncSequence, WindowRelayoutResult out) {
        return relayoutLegacy(client, params, width, height, visibility, flags, sequence, syncSequence, out.frames,
                out.mergedConfiguration, out.surfaceControl, out.insetsState, out.activeControls, null);
    }

    @Override
    public int relayoutLegacy(IWindow client, LayoutParams params, int width, int height, int visibility, int flags,
            int sequence, int syncSequence, ClientWindowFrames outFrames, MergedConfiguration outConfiguration,
            SurfaceControl outSurface, InsetsState outInsets, InsetsSourceControl.Array outControls, Bundle outBundle) {
        relayoutAsync(client, params, width, height, visibility, flags, sequence, syncSequence);
        Window window = find(client.asBinder());
        if (window == null) return 0;
        ReflectionHelpers.callInstanceMethod(Shadow.extract(outSurface), "initializeNativeObject");
        outFrames.setTo(window.frames);
        outInsets.set(insetsFor(window), true);
        return 0;
    }

    @Override
    public void relayoutAsync(IWindow client, LayoutParams params, int width, int height, int visibility, int flags,
            int sequence, int syncSequence) {
        Window window = find(client.asBinder());
        if (window == null) return;
        if (params != null) window.params.copyFrom(params);
        window.wantedWidth = width;
        window.wantedHeight = height;
        window.isVisible = visibility == View.VISIBLE;
        layOut(window);
    }

    private void layOut(Window window) {
        window.frames.attachedFrame = window.parent == null ? null : new Rect(window.parent.frame());
        new WindowLayout().computeFrames(window.params, insetsFor(window), NO_CUTOUT, display,
                WindowConfiguration.WINDOWING_MODE_FULLSCREEN, window.wantedWidth, window.wantedHeight,
                WindowInsets.Type.defaultVisible(), 1, window.frames);
    }

    /** The keyboard pushes aside only what lies beneath it. */
    private InsetsState insetsFor(Window window) {
        InsetsState own = new InsetsState(insets, true);
        if (window.layer() > Window.APP_LAYER) own.removeSource(InsetsSource.ID_IME);
        return own;
    }

    private boolean isShown(Window window) {
        if (!windows.contains(window) || !window.isVisible || window.frame().isEmpty()) return false;
        if (window.view() == null) return false;
        return window.isPopup() ? window.parent != null && isShown(window.parent) : !task.isBehind(window.params.token);
    }

    private Window find(IBinder client) {
        return windows.stream().filter(window -> window.client.asBinder() == client).findFirst().orElse(null);
    }

    private void tellOfResize(Window window) {
        MergedConfiguration configuration = new MergedConfiguration(app.getResources().getConfiguration());
        try {
            window.client.resized(new ClientWindowFrames(window.frames), false, configuration, insetsFor(window), true,
                    false, Display.DEFAULT_DISPLAY, 0, false, null);
        } catch (RemoteException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static void tellOfFocus(Window window, boolean hasFocus) {
        if (window != null && window.view().isAttachedToWindow()) {
            window.view().getViewRootImpl().windowFocusChanged(hasFocus);
        }
    }
}
