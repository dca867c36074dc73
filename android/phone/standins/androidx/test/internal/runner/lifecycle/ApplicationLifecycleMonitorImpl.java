package androidx.test.internal.runner.lifecycle;

import android.app.Application;
import androidx.test.runner.lifecycle.ApplicationLifecycleMonitor;
import androidx.test.runner.lifecycle.ApplicationStage;

/** Also the one moment between an application's attach and its onCreate, when Android makes its providers. */
public final class ApplicationLifecycleMonitorImpl implements ApplicationLifecycleMonitor {
    public void signalLifecycleChange(Application application, ApplicationStage stage) {
        if (stage == ApplicationStage.PRE_ON_CREATE) dev.tapwright.phone.Installer.prepare(application);
    }
}
