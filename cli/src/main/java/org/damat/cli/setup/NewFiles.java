package org.damat.cli.setup;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.damat.faults.problem.Problem;
import org.damat.faults.wording.Text;
import org.damat.workspace.command.Shell;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.inputs.ProbeFiles;
import org.damat.workspace.settings.Setting;
import org.jspecify.annotations.Nullable;

/** The files of a new workspace: their text, by path from its folder. */
public record NewFiles(Map<String, String> texts) {
    private static final String IGNORE = ".gitignore";
    private static final String SAMPLE = "sample/program.c";

    /** How the two launching scripts find damat from inside a checkout. */
    private static final String RELATIVE_DAMAT = "\"$here/../damat\"";

    /** What a run may have left in a checkout. */
    private static final Pattern LEFT_OVER =
            Pattern.compile("(results|build|\\.damat)/.*|sample/program|property\\.txt");

    /** The ready workspace, with a model of the catalogue if one is named. */
    public static NewFiles sample(@Nullable String model) throws IOException {
        NewFiles files = of(Installation.home().resolve("damat-pipeline"));
        if (model != null) {
            files.texts.putAll(CatalogueModel.named(model).files(SAMPLE));
        }
        return files;
    }

    public static NewFiles example(String name) throws IOException {
        Path example = Installation.choose("examples", "*", name, "--example");
        NewFiles files = of(example);
        String inCheckout = "examples/" + example.getFileName();
        files.texts.computeIfPresent(
                "README.md",
                (file, text) -> text.replace("From the top of the checkout", "In this folder")
                        .replace("./damat ", "damat ")
                        .replace(inCheckout + "/", "")
                        .replace(" " + inCheckout, "")
                        .replaceAll(
                                "\\(\\.\\./\\.\\./(.*?)\\)",
                                "(<"
                                        + Matcher.quoteReplacement(
                                                Installation.home().toString()) + "/$1>)"));
        return files;
    }

    private static NewFiles of(Path folder) throws IOException {
        Map<String, String> texts = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = folder.relativize(file).toString();
                if (!LEFT_OVER.matcher(name).matches() && !ProbeFiles.isGenerated(file)) {
                    texts.put(
                            name,
                            Files.readString(file)
                                    .replace(
                                            RELATIVE_DAMAT,
                                            Shell.word(Installation.script().toString())));
                }
            }
        }
        return new NewFiles(texts);
    }

    /** Writes all of them or, if that would replace a file, none. */
    public void copyTo(Path folder) throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new Problem(folder.toString(), "is a file", "Name a folder").refusal();
        }
        List<String> taken = texts.keySet().stream()
                .filter(name -> !name.equals(IGNORE) && has(folder, name))
                .toList();
        if (!taken.isEmpty()) {
            throw new Problem(folder.toString(), "already has " + Text.some(taken, 3), "Name a new or empty folder")
                    .refusal();
        }
        addMissing(folder);
    }

    /** For a workspace around the user's own program. */
    public NewFiles withoutTheSample() {
        Map<String, String> others = new TreeMap<>(texts);
        others.remove(SAMPLE);
        return new NewFiles(others);
    }

    public void addMissing(Path folder) throws IOException {
        boolean bringsLayouts = texts.containsKey(LayoutsSetting.FILE) && !has(folder, Setting.FAULT_MODEL.standard());
        for (Map.Entry<String, String> text : texts.entrySet()) {
            Path file = folder.resolve(text.getKey());
            if (!has(folder, text.getKey())) {
                Files.createDirectories(requireNonNull(file.getParent()));
                Files.writeString(file, text.getValue());
                file.toFile().setExecutable(text.getKey().endsWith(".sh"), false);
            }
        }
        if (bringsLayouts) {
            LayoutsSetting.addTo(Workspace.at(folder));
        }
    }

    private static boolean has(Path folder, String name) {
        return Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS);
    }
}
