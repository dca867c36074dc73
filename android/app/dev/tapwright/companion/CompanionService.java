package dev.tapwright.companion;

import android.accessibilityservice.AccessibilityService;
import android.content.SharedPreferences;
import android.content.res.Configuration;
import android.provider.Settings;
import android.text.TextUtils;
import android.view.View;
import android.view.accessibility.AccessibilityEvent;
import dev.tapwright.accessibility.Events;
import dev.tapwright.core.Server;
import java.io.IOException;

/** Holds the server and the bubble, and passes on what happens on the screen. It decides nothing. */
public final class CompanionService extends AccessibilityService
        implements SharedPreferences.OnSharedPreferenceChangeListener {
    private static final int WINDOW_EVENTS =
            AccessibilityEvent.TYPE_WINDOWS_CHANGED | AccessibilityEvent.TYPE_WINDOW_STATE_CHANGED;
    private static final int LEAVING_EVENTS = AccessibilityEvent.TYPE_VIEW_CLICKED
            | AccessibilityEvent.TYPE_VIEW_FOCUSED
            | AccessibilityEvent.TYPE_WINDOW_STATE_CHANGED;

    private Bubble bubble;
    private Server server;

    @Override
    protected void onServiceConnected() {
        if (bubble != null) return;
        bubble = new Bubble(this);
        listen();
        Pairing.preferences(this).registerOnSharedPreferenceChangeListener(this);
    }

    @Override
    public void onSharedPreferenceChanged(SharedPreferences preferences, String key) {
        if (server != null) server.changeSecret(Pairing.secret(this));
    }

    @Override
    public void onAccessibilityEvent(AccessibilityEvent event) {
        if (server == null || TextUtils.equals(event.getPackageName(), getPackageName())) return;
        int type = event.getEventType();
        if ((type & WINDOW_EVENTS) != 0 || bubble.getVisibility() != View.VISIBLE) bubble.hideIfLocked();
        // A touch on a window below does not take the focus from an overlay.
        if ((type & LEAVING_EVENTS) != 0 && bubble.isTyping() && !isFromKeyboard(event)) bubble.setTyping(false);
        String[] fields = Events.fieldsOf(event);
        if (fields != null) server.broadcast((Object[]) fields);
    }

    @Override
    public void onInterrupt() {}

    @Override
    public void onConfigurationChanged(Configuration configuration) {
        super.onConfigurationChanged(configuration);
        if (bubble != null) bubble.moveBy(0, 0);
    }

    @Override
    public void onDestroy() {
        Pairing.preferences(this).unregisterOnSharedPreferenceChangeListener(this);
        if (server != null) server.close();
        if (bubble != null) bubble.remove();
        super.onDestroy();
    }

    boolean tellEngine(String... event) {
        return server != null && server.tellEngine(event);
    }

    void tellClients(Object... event) {
        if (server != null) server.broadcast(event);
    }

    private void listen() {
        try {
            server = new Server(Server.PORT, Pairing.secret(this), new AndroidHandset(this, bubble), bubble.panel);
        } catch (IOException taken) {
            bubble.panel.show("failed", "Another app holds port " + Server.PORT + ". Stop it, and restart this one.");
        }
    }

    private boolean isFromKeyboard(AccessibilityEvent event) {
        String keyboard = Settings.Secure.getString(getContentResolver(), Settings.Secure.DEFAULT_INPUT_METHOD);
        return keyboard != null && keyboard.startsWith(event.getPackageName() + "/");
    }
}
