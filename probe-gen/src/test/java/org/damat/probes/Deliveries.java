package org.damat.probes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.damat.faults.model.Mutant;
import org.damat.probes.jvm.runtime.JavaRuntime;
import org.damat.probes.record.Identity;
import org.damat.probes.record.Observation;
import org.damat.probes.record.RecordFile;
import org.damat.probes.tables.ProbeTables;

/** What the probe M of a table with layouts delivers, by the C runtime and by the Java runtime. */
record Deliveries(Probed program) {
    static final String SANITIZED = "gcc -fsanitize=address,undefined -fno-sanitize-recover=all"
            + " -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-align -Werror";

    /** {@code identifier} is -1 for none. */
    record Message(long identifier, String hex) {
        static Message of(String hex) {
            return new Message(-1, hex.replace(" ", "").toLowerCase(Locale.ROOT));
        }

        byte[] bytes() {
            return HexFormat.of().parseHex(hex);
        }
    }

    static Deliveries built(Probed program, String compiler) {
        return new Deliveries(program.compile(compiler + " -DMUTATIONOPT=-2 \"$SRC/deliveries.c\" -o deliveries"));
    }

    /** A file of the catalogue. */
    static String catalogue(String name) throws IOException {
        return Files.readString(Path.of("../fault-models/catalogue", name + ".csv"));
    }

    /** For each mutant, a line for each message, with a "&lt;" before each that is delivered. Both runtimes must agree. */
    List<List<String>> of(List<Message> messages) throws IOException {
        write(messages);
        List<String> lines = program.run(Identity.UNMUTATED, 7, "./deliveries", "all")
                .ok()
                .lines()
                .toList();
        String rows = ProbeTables.of(program.table()).inWords();
        List<List<String>> all = new ArrayList<>();
        for (Mutant mutant : program.table().mutants()) {
            all.add(lines.subList(mutant.id() * messages.size(), (mutant.id() + 1) * messages.size()));
            assertThat(inJava(rows, Map.of("DAMAT_MUTANT", "" + mutant.id(), "DAMAT_SEED", "7"), messages))
                    .as(mutant.title())
                    .isEqualTo(all.getLast());
        }
        assertNullMutantsChangeNothing(rows, messages);
        return all;
    }

    private void assertNullMutantsChangeNothing(String rows, List<Message> messages) {
        List<String> unchanged =
                messages.stream().map(message -> "<" + message.hex).toList();
        int mutantCount = program.table().mutants().size();
        assertThat(program.run(Identity.UNMUTATED, 7, "./deliveries", "null")
                        .ok()
                        .lines())
                .isEqualTo(Collections.nCopies(mutantCount, unchanged).stream()
                        .flatMap(List::stream)
                        .toList());
        for (int mutant = 0; mutant < mutantCount; mutant++) {
            assertThat(inJava(rows, Map.of("DAMAT_MUTANT", "" + (mutantCount + mutant)), messages))
                    .isEqualTo(unchanged);
        }
    }

    /** Both runtimes must see the same, and change nothing. */
    Observation observe(List<Message> messages) throws IOException {
        write(messages);
        List<String> unchanged =
                messages.stream().map(message -> "<" + message.hex).toList();
        RecordFile record = program.record(Identity.UNMUTATED);
        assertThat(program.run(Identity.UNMUTATED, 7, "./deliveries").ok().lines())
                .isEqualTo(unchanged);
        Observation inC = requireNonNull(record.read().observation());

        program.record(Identity.UNMUTATED);
        Map<String, String> variables =
                Map.of("DAMAT_RECORD", program.folder().resolve("record").toString(), "DAMAT_SEED", "7");
        assertThat(inJava(ProbeTables.of(program.table()).inWords(), variables, messages))
                .isEqualTo(unchanged);
        assertThat(record.read().observation()).isEqualTo(inC);
        return inC;
    }

    List<String> inJava(String rows, Map<String, String> variables, List<Message> messages) {
        var probe = JavaRuntime.delivery(program.table(), rows, Probed.BUILD_ID, variables);
        return messages.stream()
                .map(message -> probe.apply(message.identifier, message.bytes()).stream()
                        .map(bytes -> "<" + HexFormat.of().formatHex(bytes))
                        .collect(joining()))
                .toList();
    }

    void write(List<Message> messages) throws IOException {
        Files.write(
                program.folder().resolve("messages"),
                messages.stream()
                        .map(message -> message.identifier + " x" + message.hex)
                        .toList());
    }
}
