package org.damat.execution.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Set;
import org.apache.commons.io.function.Uncheck;
import org.damat.workspace.harness.HarnessTest;
import org.junit.jupiter.api.Test;

class SharedResourcesTest {
    private static final HarnessTest.Sharing PORT = new HarnessTest.Sharing(false, Set.of("port"));
    private static final HarnessTest.Sharing ALONE = new HarnessTest.Sharing(true, Set.of());

    /** Whether the second test has to wait while the first runs. */
    private static boolean waits(boolean sandboxed, HarnessTest.Sharing first, HarnessTest.Sharing second)
            throws IOException {
        SharedResources resources = new SharedResources(sandboxed);
        Thread other = new Thread(() -> Uncheck.get(() -> resources.holding(second, () -> "ran")));
        return resources.holding(first, () -> {
            other.start();
            while (other.getState() != Thread.State.WAITING && other.isAlive()) {
                Thread.onSpinWait();
            }
            return other.isAlive();
        });
    }

    @Test
    void aResourceIsLockedOnlyInPlace() throws IOException {
        assertThat(waits(false, PORT, PORT)).isTrue();
        assertThat(waits(false, PORT, HarnessTest.Sharing.ANY)).isFalse();
        assertThat(waits(true, PORT, PORT)).isFalse();
    }

    @Test
    void aSerialTestRunsAloneInASandboxToo() throws IOException {
        assertThat(waits(true, ALONE, HarnessTest.Sharing.ANY)).isTrue();
        assertThat(waits(true, HarnessTest.Sharing.ANY, ALONE)).isTrue();
    }
}
