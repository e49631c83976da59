package org.damat.workspace.junit;

import java.util.List;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs one case on the JUnit Platform, or lists them all. */
final class PlatformRunner implements TestExecutionListener {
    private final String name;
    private final String id;
    private int status = Messages.NOT_FOUND;

    private PlatformRunner(String name, String id) {
        this.name = name;
        this.id = id;
    }

    /** The arguments are "list", the tags to include, those to leave out, and classes; or "run", a name, and ids. */
    static void main(String[] arguments) {
        Messages.failOnEarlyExit();
        List<String> words = List.of(arguments);
        if (words.getFirst().equals("list")) {
            PlatformLister.list(words.get(1), words.get(2), words.subList(3, words.size()));
            Messages.exit(Messages.PASSED);
        }
        PlatformRunner runner = new PlatformRunner(words.get(1), words.getLast());
        LauncherFactory.create()
                .execute(selecting(words.subList(2, words.size())).build(), runner);
        if (runner.status == Messages.NOT_FOUND) {
            System.out.println("JUnit did not run " + runner.name);
        }
        Messages.exit(runner.status);
    }

    static LauncherDiscoveryRequestBuilder selecting(List<String> ids) {
        return LauncherDiscoveryRequestBuilder.request()
                .selectors(ids.stream().map(DiscoverySelectors::selectUniqueId).toList());
    }

    @Override
    public synchronized void executionSkipped(TestIdentifier test, String reason) {
        if (isOrContainsOurCase(test)) {
            endsWith(Messages.SKIPPED);
        }
    }

    @Override
    public synchronized void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            String failed = isOrContainsOurCase(test) ? name : test.getDisplayName();
            status = Messages.failure(failed, result.getThrowable().orElseGet(AssertionError::new));
        } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            executionSkipped(test, "");
        } else if (test.getUniqueId().equals(id)) {
            endsWith(Messages.PASSED);
        }
    }

    private boolean isOrContainsOurCase(TestIdentifier test) {
        return id.startsWith(test.getUniqueId());
    }

    private void endsWith(int outcome) {
        if (status == Messages.NOT_FOUND) {
            status = outcome;
        }
    }
}
