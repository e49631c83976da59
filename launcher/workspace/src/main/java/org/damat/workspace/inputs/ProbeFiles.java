package org.damat.workspace.inputs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.damat.faults.model.MutantsTable;
import org.damat.faults.problem.Problem;
import org.damat.probes.header.Header;
import org.damat.probes.intercept.Interceptor;
import org.damat.probes.jvm.ProbeClass;
import org.damat.probes.source.ProbeSource;
import org.damat.probes.source.Stamp;
import org.damat.workspace.files.OwnedFiles;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;

/** What {@code generate} writes: the probes' source, wherever it is kept, and the files that go with it. */
public final class ProbeFiles {
    public static final String MUTANTS_TABLE = "FAQAS_mutants_table.csv";
    public static final String CALLS = "function_calls.out";

    public static final List<String> NAMES = List.of(
            MUTANTS_TABLE,
            CALLS,
            Header.FILE_NAME,
            ProbeClass.PATH,
            Interceptor.SOURCE,
            Interceptor.LINK_FLAGS,
            Interceptor.LIBRARY);

    private final Probing probing;
    private final ProbeSource source;
    private final Workspace workspace;
    private final OwnedFiles files;
    private final List<Path> copies;

    public ProbeFiles(Probing probing, Settings settings, OwnedFiles files) {
        this.probing = probing;
        this.source = probing.source();
        this.workspace = settings.workspace();
        this.files = files;
        // Two copies of a Java class would not compile together.
        this.copies = Stream.concat(settings.folder(Setting.HEADER_DIR).stream(), Stream.of(workspace.root()))
                .distinct()
                .limit(probing.java() ? 1 : 2)
                .map(folder -> folder.resolve(source.path()))
                .toList();
    }

    public static boolean isGenerated(Path file) {
        return NAMES.stream().anyMatch(file::endsWith);
    }

    /** The Java class, if it lies where Maven and Gradle would pack it into the user's product. */
    public Optional<Problem> shippedClass() {
        return copies.stream()
                .filter(file -> probing.java() && file.toString().contains("/src/main/"))
                .findFirst()
                .map(file -> new Problem(
                        Problem.shownPath(file),
                        "the probes' class is among the sources that you ship",
                        "Take header_dir out, and compile the class in from the workspace, as docs/java.md shows"));
    }

    public Probing probing() {
        return probing;
    }

    public OwnedFiles files() {
        return files;
    }

    /** Returns the files. */
    public List<Path> generate() throws IOException {
        stamp(Stamp.NONE);
        Map<String, String> texts = new LinkedHashMap<>();
        texts.put(MUTANTS_TABLE, MutantsTable.csv(probing.table()));
        texts.put(CALLS, source.calls());
        if (!probing.interceptions().isEmpty()) {
            texts.putAll(
                    Interceptor.files(probing.table(), probing.interceptions(), workspace.root(), probing.preloads()));
        }
        List<Path> written = new ArrayList<>(copies);
        for (Map.Entry<String, String> text : texts.entrySet()) {
            Path file = workspace.root().resolve(text.getKey());
            files.write(file, text.getValue());
            written.add(file);
        }
        return written;
    }

    public void stamp(Stamp stamp) throws IOException {
        for (Path file : copies) {
            files.write(file, source.text(stamp));
        }
    }

    /** Stamps the source in a private copy of the user's folders. */
    public void stampCopy(Stamp stamp, UnaryOperator<Path> inCopy) throws IOException {
        for (Path file : copies) {
            Files.deleteIfExists(inCopy.apply(file));
            Files.writeString(inCopy.apply(file), source.text(stamp));
        }
    }

    public boolean areStampedWith(Stamp stamp) throws IOException {
        for (Path file : copies) {
            if (!Files.exists(file) || !Files.readString(file, ISO_8859_1).equals(source.text(stamp))) {
                return false;
            }
        }
        return true;
    }
}
