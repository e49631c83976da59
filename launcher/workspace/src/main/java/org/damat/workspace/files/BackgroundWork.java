package org.damat.workspace.files;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Work on files that goes on beside the caller's own, one piece after the other. */
public final class BackgroundWork {
    private CompletableFuture<Void> last = CompletableFuture.completedFuture(null);

    public void start(IORunnable work) {
        last = last.thenRunAsync(
                work.asRunnable(), next -> Thread.ofPlatform().daemon().start(next));
    }

    /** Waits for all of it, and throws what it threw. */
    public void finish() {
        try {
            last.join();
        } catch (CompletionException failed) {
            throw ExceptionUtils.<RuntimeException>asRuntimeException(requireNonNull(failed.getCause()));
        }
    }
}
