package org.damat.probes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.damat.faults.layout.read.LayoutsReader;
import org.damat.faults.model.BufferLayout;
import org.damat.faults.model.Column;
import org.damat.faults.model.ElementType;
import org.damat.faults.model.FaultTable;
import org.damat.faults.read.FaultTableReader;
import org.damat.faults.table.TableFile;
import org.damat.probes.header.Header;
import org.damat.probes.intercept.InterceptTableReader;
import org.damat.probes.intercept.Interceptor;
import org.damat.probes.record.Identity;
import org.damat.probes.record.LineFilter;
import org.damat.probes.record.Observation;
import org.damat.probes.record.ProbeRecord;
import org.damat.probes.record.RecordFile;
import org.damat.probes.record.RecordLines;
import org.damat.probes.source.Stamp;
import org.damat.testkit.Program;

/** A C program among the test resources, in a folder with the header of a table. */
record Probed(Path folder, FaultTable table) {
    static final long BUILD_ID = 42;

    static Probed in(Path folder, String bufferType, int padding, List<String> rows) throws IOException {
        return ofTable(folder, bufferType, padding, String.join(",", Column.TITLES) + "\n" + String.join("\n", rows));
    }

    static Probed ofTable(Path folder, String bufferType, int padding, String text) throws IOException {
        FaultTable table =
                FaultTableReader.read(new TableFile("t.csv", text), BufferLayout.of(bufferType, padding, "type"));
        return of(folder, table);
    }

    static Probed withLayouts(Path folder, String layouts, String text) throws IOException {
        return of(
                folder,
                FaultTableReader.read(
                        new TableFile("t.csv", text),
                        BufferLayout.of("uint8_t", 0, "type"),
                        Optional.of(LayoutsReader.read(new TableFile("l.csv", layouts)))));
    }

    private static Probed of(Path folder, FaultTable table) throws IOException {
        Files.writeString(
                folder.resolve(Header.FILE_NAME),
                Header.of(table, OptionalInt.empty()).text(new Stamp(BUILD_ID, 0)));
        return new Probed(folder, table);
    }

    /** Runs a compiler command in which $SRC is the folder of the C resources. */
    Probed compile(String command) {
        String sources = Path.of("src/test/resources").toAbsolutePath().toString();
        Program.start(folder, Map.of("SRC", sources), List.of("bash", "-c", command + " -I."))
                .end()
                .ok();
        return this;
    }

    RecordFile record(int mutant) throws IOException {
        return RecordFile.create(folder.resolve("record"), table, new Identity(table.hash(), BUILD_ID, mutant), 0);
    }

    Program.Ended run(int mutant, long seed, String... words) {
        Map<String, String> variables =
                Map.of("DAMAT_MUTANT", "" + mutant, "DAMAT_SEED", "" + seed, "DAMAT_RECORD", "record");
        return Program.start(folder, variables, List.of(words)).end();
    }

    /** What the probes of one execution report, in the file and in lines, however it ends. */
    ProbeRecord recorded(int mutant, String... words) throws IOException {
        return recorded(mutant, _ -> {}, words);
    }

    /** {@code output} gets what the program wrote apart from those lines, and its exit status. */
    ProbeRecord recorded(int mutant, Consumer<Program.Ended> output, String... words) throws IOException {
        RecordFile file = record(mutant);
        RecordLines lines = new RecordLines(table, new Identity(table.hash(), BUILD_ID, mutant));
        ByteArrayOutputStream rest = new ByteArrayOutputStream();
        Program.Ended ended = run(mutant, 0, words);
        try (LineFilter filter = new LineFilter(rest, lines::add)) {
            filter.write(ended.output().getBytes(UTF_8));
        }
        output.accept(new Program.Ended(ended.status(), rest.toString(UTF_8)));
        return file.read().and(lines.read());
    }

    /** For each mutant, each message as it is after passing the probe of model M. An element is its raw bits. */
    List<List<long[]>> mutate(List<long[]> messages, long seed, String... emulator) throws IOException {
        writeMessages(messages);
        List<long[]> lines = run(Identity.UNMUTATED, seed, ArrayUtils.addAll(emulator, "./driver", "mutate"))
                .ok()
                .lines()
                .map(line -> Stream.of(line.strip().split(" "))
                        .mapToLong(word -> Long.parseUnsignedLong(word, 16))
                        .toArray())
                .toList();
        return IntStream.range(0, table.mutants().size())
                .mapToObj(id -> lines.subList(id * messages.size(), (id + 1) * messages.size()))
                .toList();
    }

    Observation observe(List<long[]> messages, String... emulator) throws IOException {
        writeMessages(messages);
        RecordFile record = record(Identity.UNMUTATED);
        run(Identity.UNMUTATED, 0, ArrayUtils.addAll(emulator, "./driver")).ok();
        return requireNonNull(record.read().observation());
    }

    Probed withDriver() {
        return withDriver("gcc");
    }

    Probed withDriver(String compiler) {
        ElementType element =
                table.models().get(table.modelNames().indexOf("M")).element();
        return compile(compiler + " -O1 '-DELEMENT=" + element.spelling() + "' -DWORD=uint" + element.bits()
                + "_t -DMUTATIONOPT=-2 \"$SRC/driver.c\" -o driver");
    }

    private void writeMessages(List<long[]> messages) throws IOException {
        Stream<String> lines = messages.stream()
                .map(message -> message.length
                        + LongStream.of(message)
                                .mapToObj(word -> " " + Long.toHexString(word))
                                .collect(joining()));
        Files.write(folder.resolve("messages"), lines.toList());
    }

    /** Writes the wrappers of that table of functions. */
    Probed intercepting(String interceptions, boolean preloaded) throws IOException {
        Map<String, String> files = Interceptor.files(
                table,
                InterceptTableReader.read(new TableFile("intercept.csv", interceptions), table),
                folder,
                preloaded);
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        return this;
    }

    Probed forFuzzing() throws IOException {
        Files.writeString(
                folder.resolve(Header.FILE_NAME),
                Header.of(table, OptionalInt.of(64)).text(new Stamp(BUILD_ID, 0)));
        return this;
    }
}
