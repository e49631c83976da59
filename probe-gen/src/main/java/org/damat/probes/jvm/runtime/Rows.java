package org.damat.probes.jvm.runtime;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** All the tables. */
final class Rows {
    /** The words of tables with no rows. */
    static final String EMPTY = "0 ".repeat(12);

    /** A field in the messages that meet a condition. */
    static final class Item {
        final FieldRow field;
        final List<TermRow> terms;
        final int model;
        final int firstMutant;
        final boolean selective;

        Item(RowWords row, List<TermRow> allTerms) {
            field = new FieldRow(row);
            terms = row.part(allTerms);
            model = row.number();
            firstMutant = row.number();
            selective = row.flag();
        }
    }

    /** One kind of message. */
    static final class Model {
        final int firstItem;
        final int endItem;
        final List<ChecksumRow> checksums;

        Model(RowWords row, List<ChecksumRow> allChecksums) {
            firstItem = row.number();
            endItem = row.number();
            checksums = row.part(allChecksums);
            for (int onlyForC = 0; onlyForC < 3; onlyForC++) {
                row.word();
            }
        }
    }

    final List<Item> items;
    final List<Model> models;
    final List<MutantRow> mutants;
    final List<Optional<LayoutRow>> layoutOfModel;

    /** One for each model and then the shared ones, or none if no model has a layout. */
    final List<ProbeRow> probes;

    Rows(RowWords words) {
        List<TermRow> terms = TermRow.all(words);
        List<LayoutRow> layouts = LayoutRow.all(words, terms);
        List<long[]> occurrences =
                words.table(() -> new long[] {words.wide(), words.wide(), words.wide(), words.wide()});
        List<ChecksumRow> checksums = words.table(() -> new ChecksumRow(words, terms));
        items = words.table(() -> new Item(words, terms));
        models = words.table(() -> new Model(words, checksums));
        mutants = words.table(() -> new MutantRow(words, occurrences));
        layoutOfModel = words.table(words::number).stream()
                .map(layout -> layout < 0 ? Optional.<LayoutRow>empty() : Optional.of(layouts.get(layout)))
                .collect(Collectors.toList());
        probes = words.table(() -> new ProbeRow(words));
    }
}
