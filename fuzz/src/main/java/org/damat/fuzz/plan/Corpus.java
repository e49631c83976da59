package org.damat.fuzz.plan;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.damat.engine.result.RunResult;
import org.damat.faults.model.FaultTable;
import org.damat.faults.problem.Problem;
import org.damat.probes.jvm.runtime.RecordLayout;
import org.damat.probes.record.Observation;

/** Messages in files. One in a folder with a model's name is for that model; any other is for all. */
public record Corpus(Map<String, List<String>> hexByFolder) {
    public static final Corpus NONE = new Corpus(Map.of());

    private static final String FOR_ALL = "";
    private static final int MOST_FILES = 20_000;

    public static Corpus read(Path folder, FaultTable table, int mostBytes) throws IOException {
        Map<String, List<String>> messages = new HashMap<>();
        Set<String> models = Set.copyOf(table.modelNames());
        try (Stream<Path> found = Files.walk(folder)) {
            List<Path> files = found.filter(Files::isRegularFile)
                    .filter(file -> !("/" + folder.relativize(file)).contains("/."))
                    .limit(MOST_FILES + 1)
                    .sorted()
                    .toList();
            if (files.isEmpty() || files.size() > MOST_FILES) {
                throw new Problem(
                                folder.toString(),
                                "holds " + (files.isEmpty() ? "no message" : "more than " + MOST_FILES + " files"),
                                "Give it some, one a file; --record-corpus makes them from the baseline")
                        .refusal();
            }
            for (Path file : files) {
                String top = folder.relativize(file).getName(0).toString();
                try (InputStream in = Files.newInputStream(file)) {
                    messages.computeIfAbsent(models.contains(top) ? top : FOR_ALL, _ -> new ArrayList<>())
                            .add(HexFormat.of().formatHex(in.readNBytes(mostBytes)));
                }
            }
        }
        return new Corpus(messages);
    }

    /** Writes the messages that the baseline sampled, each under a name made of its bytes. Returns how many. */
    public static int record(RunResult baseline, Path folder) throws IOException {
        int count = 0;
        for (int model = 0; model < baseline.table().models().size(); model++) {
            int padding = Plan.padding(baseline.table(), model);
            for (Observation.Message message : baseline.suite().messages(model)) {
                byte[] bytes = message.bytes();
                if (bytes.length > padding && (message.whole() || bytes.length < RecordLayout.SAMPLE_BYTES)) {
                    Path own = Files.createDirectories(
                            folder.resolve(baseline.table().models().get(model).name()));
                    Files.write(
                            own.resolve(DigestUtils.sha256Hex(bytes).substring(0, 16) + ".bin"),
                            Arrays.copyOfRange(bytes, padding, bytes.length));
                    count++;
                }
            }
        }
        return count;
    }

    List<String> of(String model) {
        return Stream.of(model, FOR_ALL)
                .flatMap(name -> hexByFolder.getOrDefault(name, List.of()).stream())
                .toList();
    }

    public int longest() {
        return hexByFolder.values().stream()
                .flatMap(List::stream)
                .mapToInt(hex -> hex.length() / 2)
                .max()
                .orElse(0);
    }
}
