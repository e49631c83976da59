package org.damat.cli.prepare;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.damat.cli.common.ExitCode;
import org.damat.cli.common.WorkspaceOptions;
import org.damat.cli.terminal.Terminal;
import org.damat.engine.history.History;
import org.damat.engine.result.RunResult;
import org.damat.faults.layout.Layout;
import org.damat.faults.layout.Layouts;
import org.damat.faults.model.Column;
import org.damat.faults.model.FaultClass;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.NewRows;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Problems;
import org.damat.faults.read.FaultTableReader;
import org.damat.faults.read.FieldList;
import org.damat.faults.suggest.LayoutSuggestions;
import org.damat.faults.wording.Text;
import org.damat.reports.review.UntargetedElements;
import org.damat.workspace.files.OwnedFiles;
import org.damat.workspace.inputs.Probing;
import org.damat.workspace.inputs.Tables;
import org.damat.workspace.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "suggest",
        description =
                "Write fault-model rows for the layouts, for a list of fields, or for what the last run saw vary.",
        modelTransformer = WorkspaceOptions.TableFlags.class)
public final class SuggestCommand implements Callable<Integer> {
    @Mixin
    private WorkspaceOptions given = new WorkspaceOptions();

    @Option(
            names = "--fields",
            paramLabel = "FILE",
            description = "A table of fields: FaultModel, Name, DataItem, Span, Type, Min, Max.")
    private @Nullable Path fields;

    @Option(
            names = "--output",
            paramLabel = "FILE",
            description = "The new file (default: suggested.csv in the workspace).")
    private @Nullable Path output;

    private final Terminal terminal = Terminal.standard();

    @Override
    public Integer call() throws IOException {
        Settings settings = given.settings();
        Optional<FaultTable> existing = new Problems().attempt(() -> Tables.readFaults(settings));
        List<Map<Column, String>> rows = fields == null
                ? fromWorkspace(settings, existing)
                : FieldList.rowsFor(
                        FaultTableReader.open(fields.toAbsolutePath(), "--fields"), Tables.layout(settings));
        if (rows.isEmpty()) {
            terminal.line("Nothing to suggest.");
            return ExitCode.FINISHED.status();
        }

        NewRows table = existing.map(faults -> faults.laidOut(rows)).orElseGet(() -> NewRows.standard(rows));
        Path file = output != null
                ? output
                : OwnedFiles.freeName(given.workspace().root().resolve("suggested"), ".csv");
        try {
            Files.write(file, table.lines(), StandardOpenOption.CREATE_NEW);
        } catch (FileAlreadyExistsException taken) {
            throw new Problem(file.toString(), "is already there", "Name a new file").refusal();
        }
        terminal.line("Wrote " + Text.count(rows.size(), "row") + " to " + Problem.shownPath(file)
                + ". Copy those that you want into the fault model"
                + (table.newColumns().isEmpty() ? "." : ", after adding " + table.headerAdvice() + "."));
        return ExitCode.FINISHED.status();
    }

    private List<Map<Column, String>> fromWorkspace(Settings settings, Optional<FaultTable> existing)
            throws IOException {
        Path runs = settings.workspace().runs();
        List<Layout> layouts =
                Tables.readLayouts(settings).map(Layouts::messages).orElse(List.of());
        List<Map<Column, String>> rows =
                new ArrayList<>(existing.map(table -> LayoutSuggestions.lackingIn(table, layouts))
                        .orElseGet(() -> LayoutSuggestions.rows(layouts, Optional.empty())));
        existing.ifPresent(table -> rows.removeIf(findInapplicableRows(settings, table)));
        if (layouts.isEmpty()
                || History.newestFirst(runs, Integer.MAX_VALUE).findAny().isPresent()) {
            rows.addAll(fromBaseline(History.latest(runs)));
        }
        return rows;
    }

    /** After an encoder or a decoder, there is no next message to deliver in place of one, and no call for a copy. */
    private static Predicate<Map<Column, String>> findInapplicableRows(Settings settings, FaultTable table) {
        Set<String> models = new Problems()
                .attempt(() -> Probing.read(settings, table))
                .map(Probing::findModelsAfterCodecs)
                .orElse(Set.of());
        Set<String> faultClasses = Set.of(FaultClass.DROP.name(), FaultClass.DUPLICATE.name());
        return row -> models.contains(row.getOrDefault(Column.FAULT_MODEL, ""))
                && faultClasses.contains(row.getOrDefault(Column.FAULT_CLASS, ""));
    }

    private List<Map<Column, String>> fromBaseline(RunResult last) {
        List<UntargetedElements.Element> elements = UntargetedElements.of(last);
        for (UntargetedElements.Element element : elements) {
            terminal.line("%s[%d] varies (%d values seen), and no row targets it."
                    .formatted(element.model().name(), element.item(), element.values()));
        }
        return elements.isEmpty()
                ? List.of()
                : FieldList.rowsFor(
                        UntargetedElements.asFields(elements), last.table().layout());
    }
}
