package org.damat.campaign.open;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Optional;
import org.damat.workspace.inputs.InputFiles;
import org.damat.workspace.inputs.SourceFiles;

/** A run that builds each mutant goes on compiling when it is resumed, and must not mix two versions of the program. */
final class EditedSources {

    private EditedSources() {}

    /** The first source file in the project's folders that was changed after that time. */
    static Optional<Path> since(FileTime stopped, RunOptions options) throws IOException {
        InputFiles files = new InputFiles(options.workspace());
        for (Path root : options.projectFolders()) {
            for (Path file : files.filesUnder(root)) {
                if (SourceFiles.isSource(file)
                        && Files.getLastModifiedTime(file).compareTo(stopped) > 0) {
                    return Optional.of(file);
                }
            }
        }
        return Optional.empty();
    }
}
