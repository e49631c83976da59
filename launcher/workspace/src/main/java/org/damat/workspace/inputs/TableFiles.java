package org.damat.workspace.inputs;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;

/** The files of the tables that the settings name. */
public final class TableFiles {
    private TableFiles() {}

    /** Each by its path from the workspace. One that lies outside goes by its name, since its folder may name a user. */
    public static Map<String, Path> of(Settings settings) {
        Path root = settings.workspace().root();
        Map<String, Path> files = new LinkedHashMap<>();
        for (Setting setting : Setting.values()) {
            if (setting.namesATable() && Files.isRegularFile(settings.path(setting))) {
                Path file = settings.path(setting);
                String name = String.valueOf(file.startsWith(root) ? root.relativize(file) : file.getFileName());
                files.put(files.containsKey(name) ? setting.variable() + "-" + name : name, file);
            }
        }
        return files;
    }
}
