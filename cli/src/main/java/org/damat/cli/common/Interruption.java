package org.damat.cli.common;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** Turns Ctrl-C and SIGTERM into a request to stop, so that a run can end its tests and write its reports. */
public final class Interruption {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final CompletableFuture<Integer> STATUS = new CompletableFuture<>();

    private Interruption() {}

    /** From now on, a signal or the time limit makes the result true; after a signal, Java waits for {@link #exit}. */
    public static BooleanSupplier watch(Optional<Duration> timeLimit) {
        long start = System.nanoTime();
        AtomicBoolean requested = new AtomicBoolean();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (!STATUS.isDone()) {
                requested.set(true);
                int status = STATUS.completeOnTimeout(
                                ExitCode.INCOMPLETE.status(), PATIENCE.toSeconds(), TimeUnit.SECONDS)
                        .join();
                Runtime.getRuntime().halt(status);
            }
        }));
        return () -> requested.get()
                || timeLimit
                        .filter(limit ->
                                limit.minusNanos(System.nanoTime() - start).isNegative())
                        .isPresent();
    }

    public static void exit(int status) {
        STATUS.complete(status);
        System.exit(status);
    }

    /** From now on, the loss of the terminal ends damat outright, with no request to stop. */
    public static void dieWithTheTerminal() {
        // Java has no other way to tell one signal from another, and naming these classes draws a warning.
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            signal.getMethod("handle", signal, handler)
                    .invoke(
                            null,
                            signal.getConstructor(String.class).newInstance("HUP"),
                            handler.getField("SIG_DFL").get(null));
        } catch (ReflectiveOperationException missing) {
            throw new IllegalStateException(missing);
        }
    }
}
