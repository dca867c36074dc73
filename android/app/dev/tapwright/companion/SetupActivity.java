package dev.tapwright.companion;

import android.Manifest;
import android.app.Activity;
import android.content.ComponentName;
import android.content.Intent;
import android.net.Uri;
import android.os.Bundle;
import android.provider.Settings;
import android.view.View;
import android.view.WindowManager;
import android.widget.TextView;

/** Shows what is allowed, and the pairing secret. Its buttons are wired in res/layout/setup.xml. */
public final class SetupActivity extends Activity {
    static volatile boolean isShowing;

    @Override
    protected void onCreate(Bundle state) {
        super.onCreate(state);
        getWindow().addFlags(WindowManager.LayoutParams.FLAG_SECURE);
        setContentView(R.layout.setup);
    }

    @Override
    protected void onResume() {
        super.onResume();
        isShowing = true;
        refresh();
    }

    @Override
    protected void onPause() {
        isShowing = false;
        super.onPause();
    }

    public void openAccessibility(View button) {
        startActivity(new Intent(Settings.ACTION_ACCESSIBILITY_SETTINGS));
    }

    public void openAppInfo(View button) {
        Uri app = Uri.parse("package:" + getPackageName());
        startActivity(new Intent(Settings.ACTION_APPLICATION_DETAILS_SETTINGS, app));
    }

    public void allowMicrophone(View button) {
        requestPermissions(new String[] {Manifest.permission.RECORD_AUDIO}, 0);
    }

    public void renewSecret(View button) {
        Pairing.renew(this);
        refresh();
    }

    private void refresh() {
        ComponentName service = new ComponentName(this, CompanionService.class);
        String enabled = String.valueOf(
                Settings.Secure.getString(getContentResolver(), Settings.Secure.ENABLED_ACCESSIBILITY_SERVICES));
        boolean isOn = enabled.contains(service.flattenToString()) || enabled.contains(service.flattenToShortString());
        show(R.id.service, isOn ? "1. Accessibility: on" : "1. Accessibility: off");
        show(R.id.microphone, Dictation.isAllowed(this) ? "2. Microphone: allowed" : "2. Microphone: not allowed");
        show(R.id.secret, Pairing.secret(this));
        findViewById(R.id.restricted).setVisibility(isOn ? View.GONE : View.VISIBLE);
        findViewById(R.id.allow).setVisibility(Dictation.isAllowed(this) ? View.GONE : View.VISIBLE);
    }

    private void show(int view, String text) {
        this.<TextView>findViewById(view).setText(text);
    }
}
