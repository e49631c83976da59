package org.damat.workspace.discover;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.damat.workspace.harness.Harness;
import org.damat.workspace.harness.HarnessTest;
import org.damat.workspace.harness.Listing;
import org.damat.workspace.harness.Tools;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;

/** A harness, and the build folder, project, folder of tests or test program to ask it about. */
public record TestSource(Harness harness, Path path) {
    /** Nothing in a workspace whose scripts the user has written. */
    public static Optional<TestSource> of(Settings settings) {
        if (settings.text(Setting.TEST_HARNESS).isEmpty()) {
            return Optional.empty();
        }
        Harness harness = Harness.named(settings.text(Setting.TEST_HARNESS))
                .orElseThrow(() -> settings.refusal(Setting.TEST_HARNESS, "Write one of " + Harness.words()));
        return Optional.of(new TestSource(harness, settings.path(Setting.TEST_HARNESS_PATH)));
    }

    public Listing list(Tools tools) throws IOException {
        return harness.list(path, tools);
    }

    /** A name that the harness does not have gives a test that says so, and fails. */
    public HarnessTest find(Listing listing, String name) {
        String reason =
                harness.title() + " has no test named " + name + ". Run damat discover to bring the list up to date.";
        return listing.find(name).orElseGet(() -> HarnessTest.unavailable(name, reason));
    }
}
