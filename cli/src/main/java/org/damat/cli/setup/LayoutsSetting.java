package org.damat.cli.setup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.regex.Pattern;
import org.damat.importers.tables.ImportedTables;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.settings.Setting;

/** Makes a workspace use the table of layouts that damat has written into it. */
final class LayoutsSetting {
    static final String FILE = ImportedTables.LAYOUTS_FILE;
    static final String LINE = Setting.LAYOUTS.variable() + "=" + FILE;

    private static final Pattern IS_SET = Pattern.compile("(?m)^\\s*(export\\s+)?layouts=");

    private LayoutsSetting() {}

    /** Returns false if the settings name such a table already. */
    static boolean addTo(Workspace workspace) throws IOException {
        Path settings = workspace.configureScript();
        boolean exists = Files.exists(settings);
        if (exists && IS_SET.matcher(Files.readString(settings, ISO_8859_1)).find()) {
            return false;
        }
        Files.writeString(
                settings, (exists ? "\n" : "") + LINE + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        return true;
    }
}
