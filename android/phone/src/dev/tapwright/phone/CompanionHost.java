package dev.tapwright.phone;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.accessibilityservice.IAccessibilityServiceClient;
import android.app.ActivityThread;
import android.content.ComponentName;
import android.content.Context;
import android.content.SharedPreferences;
import android.content.res.AssetManager;
import android.content.res.Resources;
import android.os.Binder;
import android.os.Bundle;
import android.provider.Settings;
import android.speech.SpeechRecognizer;
import android.view.ContextThemeWrapper;
import dev.tapwright.companion.CompanionService;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowSpeechRecognizer;
import org.robolectric.util.ReflectionHelpers;
import org.robolectric.util.ReflectionHelpers.ClassParameter;

/** Installs the companion beside the app, with its own package and resources, and turns its service on and off. */
final class CompanionHost {
    private static final String PACKAGE = "dev.tapwright.companion";

    private final Phone phone;
    private Context context;
    private CompanionService service;
    private ServiceConnection connection;

    CompanionHost(Phone phone) {
        this.phone = phone;
    }

    void turnOn() {
        if (service != null) return;
        ShadowSpeechRecognizer.setIsOnDeviceRecognitionAvailable(true);
        service = new CompanionService();
        service.attach(context(), ActivityThread.currentActivityThread(), CompanionService.class.getName(), new Binder(),
                phone.app, null);
        service.onCreate();
        AccessibilityServiceInfo info = new AccessibilityServiceInfo(); // as android/res/xml/service.xml has it
        info.flags = AccessibilityServiceInfo.FLAG_RETRIEVE_INTERACTIVE_WINDOWS
                | AccessibilityServiceInfo.FLAG_REPORT_VIEW_IDS
                | AccessibilityServiceInfo.FLAG_INCLUDE_NOT_IMPORTANT_VIEWS;
        var client = IAccessibilityServiceClient.Stub.asInterface(service.onBind(null));
        connection = phone.accessibility.connect(client, info, true);
        setEnabled(new ComponentName(PACKAGE, CompanionService.class.getName()).flattenToString());
    }

    void turnOff() {
        if (service == null) return;
        phone.accessibility.disconnect(connection);
        service.onDestroy();
        service = null;
        setEnabled("");
    }

    /** Answers the bubble's Speak button, as the phone's recogniser would. No words are a failure. */
    void hear(String words) {
        ShadowSpeechRecognizer recogniser = Shadow.extract(ShadowSpeechRecognizer.getLatestSpeechRecognizer());
        Bundle results = new Bundle();
        results.putStringArrayList(SpeechRecognizer.RESULTS_RECOGNITION, new ArrayList<>(List.of(words)));
        recogniser.triggerOnReadyForSpeech(new Bundle());
        if (words.isEmpty()) {
            recogniser.triggerOnError(SpeechRecognizer.ERROR_NO_MATCH);
        } else {
            recogniser.triggerOnResults(results);
        }
    }

    String secret() {
        try {
            return ReflectionHelpers.callStaticMethod(
                    Class.forName(PACKAGE + ".Pairing"), "secret", ClassParameter.from(Context.class, context()));
        } catch (ClassNotFoundException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private void setEnabled(String services) {
        Settings.Secure.putString(phone.app.getContentResolver(), Settings.Secure.ENABLED_ACCESSIBILITY_SERVICES, services);
    }

    private Context context() {
        if (context == null) context = phone.app.getPackageName().equals(PACKAGE) ? phone.app : new Installed(phone.app);
        return context;
    }

    private static final class Installed extends ContextThemeWrapper {
        private final Resources resources;

        @SuppressWarnings("deprecation")
        Installed(Context app) {
            super(app, android.R.style.Theme_DeviceDefault_DayNight);
            AssetManager assets = new AssetManager();
            assets.addAssetPath(System.getProperty("phone.companion"));
            resources = new Resources(assets, app.getResources().getDisplayMetrics(), app.getResources().getConfiguration());
        }

        @Override
        public String getPackageName() {
            return PACKAGE;
        }

        @Override
        public Resources getResources() {
            return resources;
        }

        @Override
        public AssetManager getAssets() {
            return resources.getAssets();
        }

        /** They are kept out of the app's folder, which a judge reads and `reset` empties. */
        @Override
        public SharedPreferences getSharedPreferences(String name, int mode) {
            return getSharedPreferences(new File(System.getProperty("java.io.tmpdir"), name + ".xml"), mode);
        }
    }
}
