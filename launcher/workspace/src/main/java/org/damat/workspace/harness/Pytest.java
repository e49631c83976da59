package org.damat.workspace.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The cases that pytest collects from a folder or a file. Markers, files and classes become tags. */
final class Pytest {
    private Pytest() {}

    static Listing list(Path source, Tools tools) throws IOException {
        Path project = ProjectFolders.startFolder(source);
        List<String> pytest = new ArrayList<>(tools.support().pythonEnvironment(project, tools.environment()));
        pytest.addAll(ProjectFolders.pythonProgram(project, tools.environment(), "pytest"));
        pytest.addAll(List.of("-p", "damat_pytest", "--quiet", "--tb=short", "--color=no"));
        List<String> listing = new ArrayList<>(pytest);
        listing.add("--collect-only");
        // With no path, pytest looks where its configuration tells it to.
        if (!source.equals(project)) {
            listing.add(source.toString());
        }
        return new Listing(tools.jsonAnswers("pytest", project, listing).stream()
                .map(test -> {
                    List<String> words = new ArrayList<>(pytest);
                    words.addAll(List.of(
                            "--rootdir=" + test.path("root").asString(),
                            test.path("file").asString()));
                    String id = test.path("id").asString();
                    ShellCall call = new ShellCall(project, words).with("DAMAT_PYTEST_CASE", id);
                    return new HarnessTest(id, Tools.strings(test.path("tags")), call.exec());
                })
                .toList());
    }
}
