package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.io.function.IORunnable;
import org.damat.engine.history.History;
import org.damat.engine.result.RunDirectory;
import org.damat.faults.model.BufferLayout;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.MutantsTable;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.read.FaultTableReader;
import org.damat.faults.table.TableFile;
import org.damat.probes.intercept.InterceptTableReader;
import org.damat.probes.record.Identity;
import org.damat.probes.record.RecordFile;
import org.damat.probes.tables.ProbeTables;
import org.damat.reports.csv.DetailedCsv;
import org.damat.reports.review.Review;
import org.damat.reports.score.Gates;
import org.damat.testkit.Damage;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.inputs.TestListReader;

/** Our own parsers, fuzzed: each damaged input is read, or refused with a place. Any other exception fails. */
class DamagedInputTest {
    private static final BufferLayout BYTES = BufferLayout.of("uint8_t", 0, "type");
    private static final String WHEN = "[1] & 0x80 != 0 and length > 8 or value == -3 and [-1] <= 7";

    private static String text(String path) {
        return Project.at(Project.HOME).read(path);
    }

    private static FaultTable table(String text) {
        return FaultTableReader.read(new TableFile("t.csv", text), BYTES);
    }

    private static void isReadOrRefused(IORunnable reading) throws IOException {
        try {
            reading.run();
        } catch (BadInputException refused) {
            assertThat(refused.problems())
                    .isNotEmpty()
                    .noneMatch(problem ->
                            problem.where().isEmpty() || problem.fix().isEmpty());
        }
    }

    private static void isUsable(FaultTable table) {
        assertThat(ProbeTables.of(table).mutants()).hasSameSizeAs(table.mutants());
        table.mutants()
                .forEach(mutant -> assertThat(mutant.title() + mutant.need()).isNotBlank());
        assertThat(MutantsTable.csv(table)).isNotBlank();
    }

    @Property(seed = "1", tries = 1500, shrinking = ShrinkingMode.OFF)
    void faultModels(@ForAll long seed) throws IOException {
        String sample = text(List.of("examples/modbus", "examples/java", "examples/libcsp")
                        .get(Math.floorMod(seed, 3)) + "/fault_model.csv");
        isReadOrRefused(() -> isUsable(table(Damage.done(sample, seed))));
    }

    @Property(seed = "2", tries = 1500, shrinking = ShrinkingMode.OFF)
    void conditionsAndOccurrences(@ForAll long seed) throws IOException {
        String cells = Damage.done(WHEN + ";3..5", seed);
        isReadOrRefused(() -> isUsable(
                table("FaultModel;DataItem;Span;Type;FaultClass;Delta;When;Occurrence\nM;0;1;SINT;SS;1;" + cells)));
    }

    @Property(seed = "3", tries = 1000, shrinking = ShrinkingMode.OFF)
    void listsOfTestsAndOfFunctions(@ForAll long seed) throws IOException {
        String interceptions =
                "Function;FaultModels;Port;Signature;Buffer;Length;When;Success\n" + "send;Reply;502\nf;Request;;"
                        + "int f(void (*g)(int, int), const uint8_t b[8], size_t *n);2;;before;0";
        FaultTable table = table(text("examples/modbus/fault_model.csv"));
        isReadOrRefused(() -> TestListReader.read(
                new TableFile("t.csv", Damage.done("name,nominal_ms,tags\na,10,x y\n\"b,c\",,z", seed))));
        isReadOrRefused(
                () -> InterceptTableReader.read(new TableFile("t.csv", Damage.done(interceptions, seed)), table));
    }

    @Property(seed = "4", tries = 300, shrinking = ShrinkingMode.OFF)
    void records(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Path file = Path.of("target/damaged-record");
        FaultTable table = table(text("examples/modbus/fault_model.csv"));
        RecordFile record = RecordFile.create(file, table, new Identity(1, 1, Identity.UNMUTATED), 0);
        byte[] bytes = new byte[random.nextInt(2 * (int) Files.size(file))];
        random.ints(bytes.length / 4, 0, Math.max(1, bytes.length)).forEach(at -> bytes[at] = (byte) random.nextInt());
        Files.write(file, bytes);

        assertThat(record.read().observation().wouldApply().length())
                .isLessThanOrEqualTo(table.mutants().size());
    }

    @Property(seed = "5", tries = 1500, shrinking = ShrinkingMode.OFF)
    void journals(@ForAll long seed) throws IOException {
        Workspace workspace = Workspace.at(Files.createDirectories(Path.of("target/damaged-journal")));
        Path journal = RunDirectory.numbered(workspace.runs(), 1).journal();
        Files.createDirectories(journal.getParent());
        Files.writeString(
                journal,
                Damage.done(
                        text("cli/src/test/resources/stored/format-1/" + (seed % 2 == 0 ? "run" : "merged") + ".jsonl"),
                        seed));

        isReadOrRefused(() -> {
            ByteArrayOutputStream details = new ByteArrayOutputStream();
            DetailedCsv.write(
                    Review.of(History.latest(workspace.runs()), Stream.empty(), new Gates(Map.of(), true)), details);
            assertThat(details.size()).isPositive();
        });
    }
}
