package dev.tapwright.phone;

import static android.view.WindowManager.LayoutParams.FIRST_SUB_WINDOW;
import static android.view.WindowManager.LayoutParams.FLAG_NOT_FOCUSABLE;
import static android.view.WindowManager.LayoutParams.FLAG_NOT_TOUCH_MODAL;
import static android.view.WindowManager.LayoutParams.LAST_SUB_WINDOW;
import static android.view.WindowManager.LayoutParams.TYPE_ACCESSIBILITY_OVERLAY;
import static android.view.WindowManager.LayoutParams.TYPE_BASE_APPLICATION;
import static android.view.WindowManager.LayoutParams.TYPE_INPUT_METHOD;
import static android.view.WindowManager.LayoutParams.TYPE_NAVIGATION_BAR;
import static android.view.WindowManager.LayoutParams.TYPE_STATUS_BAR;
import static android.view.WindowManager.LayoutParams.TYPE_STATUS_BAR_ADDITIONAL;
import static android.view.WindowManager.LayoutParams.TYPE_TOAST;

import android.graphics.Rect;
import android.view.IWindow;
import android.view.View;
import android.view.WindowManager;
import android.view.inspector.WindowInspector;
import android.window.ClientWindowFrames;

/** One window, as the window manager knows it. */
final class Window {
    static final int APP_LAYER = 1;

    final IWindow client;
    final WindowManager.LayoutParams params = new WindowManager.LayoutParams();
    final ClientWindowFrames frames = new ClientWindowFrames();
    /** The one that a popup hangs from. */
    Window parent;
    int wantedWidth = -1;
    int wantedHeight = -1;
    boolean isVisible;
    private View view;

    Window(IWindow client) {
        this.client = client;
    }

    /** Null until it is attached. */
    View view() {
        if (view != null) return view;
        for (View root : WindowInspector.getGlobalWindowViews()) {
            if (root.getWindowToken() == client.asBinder()) view = root;
        }
        return view;
    }

    Rect frame() {
        return frames.frame;
    }

    boolean has(int anyOfFlags) {
        return (params.flags & anyOfFlags) != 0;
    }

    /** A modal window takes every touch, even outside its frame. */
    boolean isModal() {
        return !has(FLAG_NOT_FOCUSABLE | FLAG_NOT_TOUCH_MODAL);
    }

    boolean isPopup() {
        return params.type >= FIRST_SUB_WINDOW && params.type <= LAST_SUB_WINDOW;
    }

    Window root() {
        return parent == null ? this : parent.root();
    }

    /** Within a layer, a later window lies above an earlier one. */
    int layer() {
        return switch (root().params.type) {
            case TYPE_BASE_APPLICATION -> parent == null ? APP_LAYER - 1 : APP_LAYER;
            case TYPE_INPUT_METHOD -> 2;
            case TYPE_TOAST -> 3;
            case TYPE_STATUS_BAR, TYPE_STATUS_BAR_ADDITIONAL, TYPE_NAVIGATION_BAR -> 4;
            case TYPE_ACCESSIBILITY_OVERLAY -> 5;
            default -> APP_LAYER;
        };
    }
}
