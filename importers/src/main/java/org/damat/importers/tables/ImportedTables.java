package org.damat.importers.tables;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.damat.faults.layout.Layout;
import org.damat.faults.layout.LayoutColumn;
import org.damat.faults.layout.Layouts;
import org.damat.faults.layout.read.LayoutsReader;
import org.damat.faults.model.BufferLayout;
import org.damat.faults.model.Choice;
import org.damat.faults.model.Column;
import org.damat.faults.model.CsvOutput;
import org.damat.faults.model.FaultTable;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.problem.Problem;
import org.damat.faults.read.FaultTableReader;
import org.damat.faults.read.SharedProbes;
import org.damat.faults.suggest.LayoutSuggestions;
import org.damat.faults.table.TableFile;
import org.damat.importers.model.Definitions;
import org.damat.importers.model.ImportedField;
import org.damat.importers.model.Message;
import org.damat.importers.model.Omission;
import org.damat.workspace.settings.Setting;

/**
 * The two tables for the chosen messages of a source. Both have been read back, as a run will read them.
 *
 * @param probe the probe that the models share, if they do
 */
public record ImportedTables(
        List<Message> messages, Layouts layouts, FaultTable faults, Optional<String> probe, List<Omission> omissions) {
    public static final String LAYOUTS_FILE = "layouts.csv";

    private static final int MOST_ROWS = 190_000;

    /** {@code choice} picks messages by name or glob; empty picks all. */
    public static ImportedTables of(Definitions definitions, String choice, String source) {
        List<Omission> omissions = new ArrayList<>(definitions.omissions());
        omissions.removeIf(omission -> !omission.message().isEmpty() && !isChosen(omission.message(), choice));
        List<Message> chosen = definitions.messages().stream()
                .filter(message -> isChosen(message.name(), choice))
                .toList();
        if (!choice.isEmpty() && omissions.isEmpty()) {
            Choice.choose(
                    "--messages",
                    choice,
                    definitions.messages(),
                    "a message's name or a glob",
                    term -> message -> Choice.glob(term).test(message.name()));
        }
        if (chosen.stream().mapToLong(message -> message.rows().count()).sum() > MOST_ROWS) {
            throw tooLarge(source);
        }
        Optional<String> probe = definitions.probe();
        try {
            return of(chosen, probe, omissions, source);
        } catch (BadInputException someMessage) {
            // This is rare, so only now is each message tried alone to find which it is.
            return of(
                    chosen.stream()
                            .filter(message -> isUsable(message, omissions))
                            .toList(),
                    probe,
                    omissions,
                    source);
        }
    }

    static boolean isChosen(String name, String choice) {
        List<Choice.Term> terms = Choice.terms(choice);
        Predicate<Choice.Term> matches = term -> Choice.glob(term.text()).test(name);
        return (terms.stream().allMatch(Choice.Term::negated) || terms.stream().anyMatch(matches))
                && terms.stream().filter(Choice.Term::negated).noneMatch(matches);
    }

    private static boolean isUsable(Message message, List<Omission> omissions) {
        try {
            of(List.of(message), Optional.empty(), new ArrayList<>(), "");
            return true;
        } catch (BadInputException refused) {
            String why = "its layout would be refused: "
                    + refused.problems().getFirst().what();
            omissions.add(new Omission(message.name(), message.place(), "the message " + message.name(), why));
            return false;
        }
    }

    private static ImportedTables of(
            List<Message> messages, Optional<String> probe, List<Omission> omissions, String source) {
        if (messages.isEmpty()) {
            Stream<Problem> reasons = omissions.stream()
                    .limit(10)
                    .map(omission -> new Problem(
                            omission.place(),
                            "left out " + omission.what() + ", because " + omission.why(),
                            "Correct it"));
            Problem none = new Problem(
                    source,
                    "has no message that damat can import",
                    "Name another file, or describe its messages in " + LAYOUTS_FILE);
            throw new BadInputException(Stream.concat(reasons, Stream.of(none)).toList());
        }
        Layouts layouts = LayoutsReader.read(new TableFile(LAYOUTS_FILE, csv(messages)));
        List<Omission> all = new ArrayList<>(omissions);
        Map<Object, Message> byMatches = new HashMap<>();
        Set<Map<Column, String>> rows = new LinkedHashSet<>();
        for (Message message : messages) {
            Layout layout = layouts.find(message.name()).orElseThrow();
            Optional<Message> twin = probe.map(_ -> byMatches.putIfAbsent(SharedProbes.matchesOf(layout), message));
            twin.ifPresent(other -> all.add(new Omission(
                    message.name(),
                    message.place(),
                    message.name() + " from the shared probe",
                    "nothing in it tells it from " + other.name() + "; its own probe works")));
            rows.addAll(faults(message, layout, probe.filter(_ -> twin.isEmpty())));
        }
        if (rows.size() > MOST_ROWS) {
            throw tooLarge(source);
        }
        TableFile faults = new TableFile(Setting.FAULT_MODEL.standard(), LayoutSuggestions.csv(List.copyOf(rows)));
        FaultTable table = FaultTableReader.read(faults, BufferLayout.of("", 0, ""), Optional.of(layouts));
        return new ImportedTables(
                messages, layouts, table, probe, all.stream().distinct().toList());
    }

    private static BadInputException tooLarge(String source) {
        return new Problem(
                        source,
                        "would make a table of more than " + MOST_ROWS + " rows",
                        "Pick the messages that your tests send with --messages")
                .refusal();
    }

    private static List<Map<Column, String>> faults(Message message, Layout layout, Optional<String> probe) {
        List<Map<Column, String>> rows = new ArrayList<>(LayoutSuggestions.rows(List.of(layout), probe));
        for (ImportedField field : message.fields()) {
            for (Map<Column, String> further :
                    field.cell(LayoutColumn.MATCH).isEmpty() ? field.furtherFaults() : List.<Map<Column, String>>of()) {
                Map<Column, String> row = new EnumMap<>(further);
                row.put(Column.FAULT_MODEL, message.name());
                row.put(
                        Column.DATA_ITEM,
                        layout.pathOf(layout.find(field.name()).orElseThrow(), _ -> "*"));
                probe.ifPresent(name -> row.put(Column.PROBE, name));
                rows.add(row);
            }
        }
        return rows;
    }

    private static String csv(List<Message> messages) {
        List<Map<LayoutColumn, String>> rows =
                messages.stream().flatMap(Message::rows).toList();
        Set<LayoutColumn> used = EnumSet.copyOf(LayoutColumn.REQUIRED);
        rows.forEach(row -> used.addAll(row.keySet()));
        return CsvOutput.of(
                used.stream().map(LayoutColumn::title).toList(),
                rows.stream()
                        .map(row -> used.stream()
                                .map(column -> row.getOrDefault(column, ""))
                                .toList()));
    }
}
