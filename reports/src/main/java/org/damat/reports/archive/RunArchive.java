package org.damat.reports.archive;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.damat.engine.journal.ListedTest;
import org.damat.engine.journal.MutantTestResult;
import org.damat.engine.journal.Started;
import org.damat.engine.result.RunResult;
import org.damat.faults.model.CsvOutput;
import org.damat.faults.wording.Text;
import org.damat.probes.template.Templates;
import org.damat.reports.review.Review;
import org.damat.workspace.files.OwnedFiles;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.inputs.TableFiles;
import org.damat.workspace.settings.Secrets;
import org.damat.workspace.settings.Settings;

/** Packs a run. The files lie as they do in the workspace, so that links keep working wherever they are unpacked. */
public final class RunArchive {
    private final Review review;
    private final Workspace workspace;
    private final MaskingCopier masking;

    /** By their names in the archive. */
    private final Map<String, Path> files = new TreeMap<>();

    private final List<String> warnings = new ArrayList<>();

    /** {@code settings} have the flags of the run, and {@code reports} are the names of its files in results/. */
    public RunArchive(Review review, Settings settings, List<String> reports) throws IOException {
        this.review = review;
        this.workspace = settings.workspace();
        this.masking = new MaskingCopier(Secrets.of(settings));
        reports.forEach(name -> take(workspace.results().resolve(name)));
        takeInputs(TableFiles.of(settings));
        takeJournalsAndLogs(review.results());
    }

    /** What the archive lacks, or could not check. */
    public List<String> warnings() {
        return warnings;
    }

    private void take(Path file) {
        files.put(workspace.root().relativize(file).toString(), file);
    }

    /** A file that was edited after the run would be false evidence. */
    private void takeInputs(Map<String, Path> tables) throws IOException {
        for (Map.Entry<String, String> recorded : review.about().digests().entrySet()) {
            String name = recorded.getKey();
            Path file = Workspace.SCRIPTS.contains(name) ? workspace.root().resolve(name) : tables.get(name);
            if (file != null
                    && Files.isRegularFile(file)
                    && OwnedFiles.digest(file).equals(recorded.getValue())) {
                files.put(name, file);
            } else {
                warnings.add(name + " is not in the archive, because it was changed or removed after the run."
                        + " Restore it, or run again, to have a complete archive.");
            }
        }
        if (review.results().started().provenance() == null && !tables.isEmpty()) {
            files.putAll(tables);
            warnings.add("This run recorded no digests of its tables, so " + String.join(" and ", tables.keySet())
                    + " may have changed since. The folder as-read has the tables from its journal.");
        }
    }

    private void takeJournalsAndLogs(RunResult run) throws IOException {
        take(run.directory().journal());
        Path logs = run.directory().logs();
        if (Files.isDirectory(logs)) {
            try (Stream<Path> all = Files.walk(logs)) {
                all.filter(RunArchive::isPlainFile).forEach(this::take);
            }
        }
        run.verdicts().stream()
                .flatMap(verdict -> verdict.testResults().stream().map(MutantTestResult::last))
                .flatMap(last -> Stream.ofNullable(last.origin())
                        .flatMap(origin -> Stream.of(
                                run.log(last),
                                run.directory().sibling(origin.run()).journal())))
                .distinct()
                .filter(RunArchive::isPlainFile)
                .forEach(this::take);
        long missing = review.findings().stream()
                .filter(finding -> !finding.log().isEmpty() && !files.containsKey("results/" + finding.log()))
                .count();
        if (missing > 0) {
            warnings.add("The archive lacks " + Text.count(missing, "log")
                    + " that the reports link to, and results/ does too.");
        }
    }

    private static boolean isPlainFile(Path file) {
        return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS);
    }

    public void write(OutputStream out) throws IOException {
        Started started = review.results().started();
        ChecksummedZip zip =
                new ChecksummedZip(out, "damat-run-" + review.summary().number());
        List<String> facts = review.about().all().stream()
                .map(fact -> fact.name() + ": " + fact.value())
                .toList();
        zip.add(
                "README.txt",
                new Templates(RunArchive.class).render("readme.ftl", Map.of("facts", facts, "warnings", warnings)));
        zip.add("as-read/fault_model.csv", started.table().text());
        Started.LayoutsTable layouts = started.table().layouts();
        if (layouts != null) {
            zip.add("as-read/layouts.csv", layouts.text());
        }
        zip.add(
                "as-read/tests.csv",
                CsvOutput.of(
                        List.of("name", "nominal_ms", "tags"),
                        started.tests().stream().map(RunArchive::row)));
        for (Map.Entry<String, Path> file : files.entrySet()) {
            zip.add(file.getKey(), content -> masking.copy(file.getValue(), content));
        }
        zip.finish();
    }

    private static List<String> row(ListedTest test) {
        return List.of(
                test.name(),
                test.nominalMillis() == 0 ? "" : Long.toString(test.nominalMillis()),
                String.join(" ", test.tags()));
    }
}
