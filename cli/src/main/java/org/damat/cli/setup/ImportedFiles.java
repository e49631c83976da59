package org.damat.cli.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.commons.io.FilenameUtils;
import org.damat.faults.problem.Problem;
import org.damat.importers.tables.ImportedTables;
import org.damat.workspace.files.OwnedFiles;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.settings.Setting;

/** Writes the tables of an import into a workspace, and replaces no file of the user's. */
public record ImportedFiles(Workspace workspace, OwnedFiles files, Consumer<String> tell) {

    public void write(ImportedTables tables) throws IOException {
        boolean layoutsAreInPlace =
                write(ImportedTables.LAYOUTS_FILE, tables.layouts().file().text());
        String faults = tables.faults().file().text();
        if (layoutsAreInPlace) {
            write(Setting.FAULT_MODEL.standard(), faults);
            if (LayoutsSetting.addTo(workspace)) {
                tell.accept("Added " + LayoutsSetting.LINE + " to " + Workspace.CONFIGURE);
            }
        } else {
            // These rows name the fields of the new layouts, which the workspace does not use yet.
            writeBeside(Setting.FAULT_MODEL.standard(), faults);
        }
    }

    /** Returns false if a file of the user's has that name. */
    private boolean write(String name, String text) throws IOException {
        Path file = workspace.root().resolve(name);
        if (holds(file, NewFiles.sample(null).texts().getOrDefault(name, text))) {
            Files.delete(file);
        }
        if (!isFree(file, text)) {
            writeBeside(name, text);
            return false;
        }
        files.write(file, text);
        tell.accept("Wrote " + Problem.shownPath(file));
        return true;
    }

    private void writeBeside(String name, String text) throws IOException {
        Path start = workspace.root().resolve(FilenameUtils.getBaseName(name) + ".imported");
        Path first = start.resolveSibling(start.getFileName() + ".csv");
        Path file = isFree(first, text) ? first : OwnedFiles.freeName(start, ".csv");
        files.write(file, text);
        tell.accept("Left " + name + " as it is, and wrote " + Problem.shownPath(file)
                + ". Compare them, or rename the new one.");
    }

    /** Whether nothing of the user's would be lost. */
    private boolean isFree(Path file, String text) throws IOException {
        return !Files.exists(file, LinkOption.NOFOLLOW_LINKS) || files.isAsWritten(file) || holds(file, text);
    }

    private static boolean holds(Path file, String text) throws IOException {
        return Files.isRegularFile(file) && Arrays.equals(Files.readAllBytes(file), text.getBytes(UTF_8));
    }
}
