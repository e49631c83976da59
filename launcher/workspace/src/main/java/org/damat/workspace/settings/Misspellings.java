package org.damat.workspace.settings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toSet;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Problems;
import org.damat.faults.problem.Spelling;
import org.damat.workspace.command.Command;
import org.damat.workspace.files.Workspace;

/** Finds variables that were meant as settings. Ignoring one could switch off a gate without a word. */
final class Misspellings {
    /** A shorter name, such as jobs or build, is close to many ordinary variables. */
    private static final int SHORTEST_DISTINCT_NAME = 7;

    private static final int FOLDER_DEPTH = 3;
    private static final Pattern SCRIPT_NAME =
            Pattern.compile(".*\\.(sh|bash|py|pl|mk|cmake)|(GNUm|M|m)akefile|CMakeLists\\.txt");
    private static final Pattern COMMENT = Pattern.compile("(?m)(^|\\s)#.*");

    private Misspellings() {}

    static void refuseAny(Configuration file, Workspace workspace) {
        Set<String> inherited = Command.callerEnvironment().keySet();
        Problems problems = new Problems();
        for (String name : file.variables()) {
            meant(name, file.environment().containsKey(name))
                    .filter(_ -> !inherited.contains(name) && !isRead(name, workspace))
                    .ifPresent(setting -> problems.add(new Problem(
                            Workspace.CONFIGURE + ", " + name,
                            "is not a setting, and no script reads it",
                            "Did you mean " + setting.variable()
                                    + "? If it is your own variable, give it another name")));
        }
        problems.refuseIfAny();
    }

    private static Optional<Setting> meant(String name, boolean exported) {
        if (Stream.of(Setting.values()).map(Setting::variable).anyMatch(name::equals)) {
            return Optional.empty();
        }
        // Any program may read an exported PROJECT_ROOT or TIME_LIMIT. Only the gates have names that are ours alone.
        boolean forPrograms = exported && name.equals(name.toUpperCase(Locale.ROOT));
        return Stream.of(Setting.values())
                .filter(setting -> !setting.isOnlyAFlag() && (!forPrograms || setting.stage() == Setting.Stage.GATE))
                .filter(setting -> resembles(name, setting.variable()))
                .findFirst();
    }

    private static boolean resembles(String name, String setting) {
        if (setting.length() >= SHORTEST_DISTINCT_NAME) {
            return Spelling.plain(name).equals(Spelling.plain(setting)) || Spelling.isSlipFor(name, setting);
        }
        // Swapping or doubling letters hardly ever makes another word.
        return name.length() >= setting.length()
                && letters(name).equals(letters(setting))
                && Spelling.isSlipFor(name, setting);
    }

    private static Set<Integer> letters(String word) {
        return word.chars().boxed().collect(toSet());
    }

    /** Whether a script names the variable other than to set or export it. */
    private static boolean isRead(String name, Workspace workspace) {
        Pattern use = Pattern.compile("\\$\\{?" + name + "\\b|(?<![\\w-]|export )" + name + "\\b(?!\\+?=)");
        return scripts(workspace.root().toFile(), FOLDER_DEPTH, workspace)
                .anyMatch(script -> use.matcher(code(script)).find());
    }

    private static Stream<File> scripts(File folder, int depth, Workspace workspace) {
        return Stream.of(Objects.requireNonNullElse(folder.listFiles(), new File[0]))
                .flatMap(file -> depth > 1 && file.isDirectory() && !workspace.isOurs(file.toPath())
                        ? scripts(file, depth - 1, workspace)
                        : Stream.of(file))
                .filter(file -> SCRIPT_NAME.matcher(file.getName()).matches() && file.isFile());
    }

    private static String code(File script) {
        try {
            return COMMENT.matcher(Files.readString(script.toPath(), ISO_8859_1))
                    .replaceAll("");
        } catch (IOException unreadable) {
            return "";
        }
    }
}
