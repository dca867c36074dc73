package dev.tapwright.phone;

import android.content.Context;
import android.view.accessibility.IAccessibilityManager;
import dev.tapwright.phone.shadows.PhoneActivity;
import dev.tapwright.phone.shadows.Real;
import dev.tapwright.phone.shadows.Wiring;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.Test;
import org.robolectric.annotation.Config;
import org.robolectric.annotation.ConscryptMode;
import org.robolectric.annotation.GraphicsMode;
import org.robolectric.annotation.LooperMode;
import org.robolectric.annotation.SQLiteMode;
import org.robolectric.shadows.ShadowChoreographer;
import org.robolectric.shadows.ShadowMediaPlayer;
import org.robolectric.shadows.ShadowServiceManager;
import org.robolectric.shadows.ShadowSystemClock;
import org.robolectric.shadows.ShadowView;

/** Inside Robolectric's class loader, on Android's main thread. */
@Config(shadows = {
    PhoneActivity.class, Wiring.Windows.class, Wiring.Accessibility.class, Wiring.Clock.class, Wiring.Pictures.class,
    Wiring.Insets.class, Wiring.Lens.class,
    Real.AbsListView.class, Real.ListView.class, Real.Filter.class, Real.NumberPicker.class, Real.ScrollView.class,
    Real.TabHost.class, Real.TabSpec.class, Real.TabWidget.class, Real.TabActivity.class, Real.SearchManager.class,
    Real.ViewAnimator.class, Real.NodeInfo.class, Real.WindowInfo.class, Real.EventRecord.class,
    Real.AccessibilityService.class, Real.UiAutomation.class,
})
@ConscryptMode(ConscryptMode.Mode.OFF)
@GraphicsMode(GraphicsMode.Mode.NATIVE)
@LooperMode(LooperMode.Mode.PAUSED)
@SQLiteMode(SQLiteMode.Mode.NATIVE)
public final class Boot {
    @Test
    public void live() throws Exception {
        ShadowView.setUseRealViewAnimations(true);
        ShadowChoreographer.setPaused(true); // frames come as the clock is advanced, and do not advance it
        ShadowChoreographer.setFrameDelay(Duration.ofMillis(MainLoop.FRAME_MILLISECONDS));
        // Android takes a time of 0 for "long ago". Without this, a tap in a field offers to paste.
        ShadowSystemClock.advanceBy(Duration.ofMinutes(1));
        // Robolectric's player throws on any sound that it has not been told of.
        ShadowMediaPlayer.setMediaInfoProvider(source -> new ShadowMediaPlayer.MediaInfo());

        Phone phone = Phone.get();
        Thread.setDefaultUncaughtExceptionHandler((thread, fault) -> phone.journal.crashed(fault));
        ShadowServiceManager.addBinderService(
                Context.ACCESSIBILITY_SERVICE, IAccessibilityManager.class, phone.accessibility);
        phone.boot();
        new Console(phone).listen(Path.of(System.getProperty("phone.socket")));
        phone.loop.run();
    }
}
