package dev.tapwright.phone;

import android.os.Looper;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowLog;
import org.robolectric.shadows.ShadowLooper;
import org.robolectric.shadows.ShadowSystemClock;

/** Android's main thread. Robolectric's clock stands still, so this moves it as the real one moves. */
final class MainLoop {
    static final int FRAME_MILLISECONDS = 16;
    /** After a longer stall, the phone's time falls behind, so that a busy machine does not skip what an app shows. */
    private static final int LONGEST_STEP_MILLISECONDS = 100;

    private final BlockingQueue<Runnable> requests = new LinkedBlockingQueue<>();
    private final Runnable afterEachFrame;
    private final Consumer<Throwable> onCrash;
    private volatile long frozenUntil = Long.MIN_VALUE;

    MainLoop(Runnable afterEachFrame, Consumer<Throwable> onCrash) {
        this.afterEachFrame = afterEachFrame;
        this.onCrash = onCrash;
    }

    void run() throws InterruptedException {
        long lastFrame = now();
        while (true) {
            Runnable request = requests.poll(lastFrame + FRAME_MILLISECONDS - now(), TimeUnit.MILLISECONDS);
            if (request != null) runAndIdle(request);
            long passed = now() - lastFrame;
            if (passed < FRAME_MILLISECONDS) continue;
            lastFrame += passed;
            turn(Math.min(passed, LONGEST_STEP_MILLISECONDS));
        }
    }

    void turn(long milliseconds) {
        runAndIdle(() -> ShadowSystemClock.advanceBy(Duration.ofMillis(milliseconds)));
        runAndIdle(afterEachFrame);
        ShadowLog.clear(); // it keeps every line
    }

    /** The app answers nothing for a while. The clock and the system go on. */
    void freeze(int milliseconds) {
        frozenUntil = now() + milliseconds;
    }

    void post(Runnable request) {
        requests.add(request);
    }

    /** For any other thread. */
    <T> T call(Callable<T> work) {
        FutureTask<T> request = new FutureTask<>(work);
        post(request);
        try {
            return request.get();
        } catch (ExecutionException failed) {
            if (failed.getCause() instanceof IllegalArgumentException refusal) throw refusal;
            onCrash.accept(failed.getCause());
            throw new IllegalStateException(failed.getCause());
        } catch (InterruptedException stopped) {
            throw new IllegalStateException(stopped);
        }
    }

    /** Returns once the frame after it has been shown. */
    void act(Runnable action) {
        call(() -> {
            action.run();
            turn(FRAME_MILLISECONDS);
            return null;
        });
    }

    /** Where a phone would end the app, this goes on, so that one run shows more than one fault. */
    private void runAndIdle(Runnable work) {
        try {
            work.run();
            if (now() >= frozenUntil) Shadow.<ShadowLooper>extract(Looper.getMainLooper()).idle();
        } catch (Throwable fault) {
            onCrash.accept(fault);
        }
    }

    private static long now() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }
}
