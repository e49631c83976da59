package org.damat.engine.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.damat.faults.layout.Layouts;
import org.damat.faults.layout.read.LayoutsReader;
import org.damat.faults.model.BufferLayout;
import org.damat.faults.model.Choice;
import org.damat.faults.model.ElementType;
import org.damat.faults.model.FaultTable;
import org.damat.faults.read.FaultTableReader;
import org.damat.faults.table.TableFile;
import org.jspecify.annotations.Nullable;

/**
 * The first entry: all that is needed to make sense of the others, whatever becomes of the workspace.
 *
 * @param flags the settings given as flags, which a resumed run keeps
 * @param fingerprint what must not change before the run is resumed, by the name that a refusal gives it
 * @param earlierKillers by mutant id, the number of the test that killed it in the run before
 * @param provenance null in a journal of format 1
 */
public record Started(
        @JsonProperty("format") int format,
        @JsonProperty("at") long at,
        @JsonProperty("table") Table table,
        @JsonProperty("tests") List<ListedTest> tests,
        @JsonProperty("rules") Rules rules,
        @JsonProperty("scope") Scope scope,
        @JsonProperty("share") Share share,
        @JsonProperty("flags") Map<String, String> flags,
        @JsonProperty("fingerprint") Map<String, String> fingerprint,
        @JsonProperty("earlierKillers") Map<Integer, Integer> earlierKillers,
        @JsonProperty("provenance") @Nullable Provenance provenance)
        implements Entry {
    public static final int FORMAT = 3;

    /** A part of the fingerprint, which is empty where nothing is intercepted. */
    public static final String INTERCEPTED = "the functions to intercept";

    /** The name of a setting's part of the fingerprint starts so. */
    public static final String SETTING = "the setting ";

    /** Whether a kill needs a null mutant, and omitting a test needs samples. A run of format 2 keeps its verdicts without. */
    public boolean hasStrictRules() {
        return format >= 3;
    }

    public boolean intercepts() {
        return !fingerprint.getOrDefault(INTERCEPTED, "").isEmpty();
    }

    /** Whether the linker's --wrap intercepts, and not a preloaded library. */
    public boolean wraps() {
        return intercepts()
                && fingerprint.getOrDefault("the setting intercept_by", "").equalsIgnoreCase("wrap");
    }

    /** The settings that bear on verdicts. {@code hangMillis} is the setting hang_limit. */
    public record Rules(
            @JsonProperty("seed") long seed,
            @JsonProperty("perMutant") boolean perMutant,
            @JsonProperty("confirm") boolean confirm,
            @JsonProperty("matrix") boolean matrix,
            @JsonProperty("shuffle") boolean shuffle,
            @JsonProperty("hangMillis") long hangMillis) {}

    /**
     * What the run is to cover.
     *
     * @param tests the choice of tests; empty for all, like that of {@code mutants}
     * @param round which run this is, from 1, of a series with successive seeds
     */
    public record Scope(
            @JsonProperty("tests") String tests,
            @JsonProperty("mutants") String mutants,
            @JsonProperty("round") int round,
            @JsonProperty("rounds") int rounds) {
        public boolean isEverything() {
            return tests.isEmpty() && mutants.isEmpty();
        }
    }

    /** The ids of the mutants that the run is to judge. */
    public BitSet chosen(FaultTable read) {
        return share.isWhole() ? inScope(read) : (BitSet) share.mutants().clone();
    }

    /** The ids of the mutants that the user chose, in this share or another. */
    public BitSet inScope(FaultTable read) {
        return Choice.mutantIds(scope.mutants(), read);
    }

    /** The same start for another run, which covers that share. */
    public Started forShare(Share other) {
        return new Started(
                FORMAT, at, table, tests, rules, scope, other, flags, fingerprint, earlierKillers, provenance);
    }

    /** The same start, with an equal table that is already in memory. */
    public Started sharing(Table sameTable) {
        return new Started(
                format, at, sameTable, tests, rules, scope, share, flags, fingerprint, earlierKillers, provenance);
    }

    /** The fault-model table as the user wrote it. */
    public record Table(
            @JsonProperty("source") String source,
            @JsonProperty("sheet") String sheet,
            @JsonProperty("bufferType") String bufferType,
            @JsonProperty("padding") int padding,
            @JsonProperty("text") String text,
            @JsonProperty("layouts") @Nullable LayoutsTable layouts) {
        public static Table of(FaultTable table) {
            BufferLayout layout = table.layout();
            return new Table(
                    table.file().name(),
                    table.file().sheet(),
                    layout.element().map(ElementType::spelling).orElse(""),
                    layout.padding(),
                    table.file().text(),
                    table.layouts().map(LayoutsTable::of).orElse(null));
        }

        public FaultTable read() {
            return FaultTableReader.read(
                    new TableFile(source, sheet, text),
                    BufferLayout.of(bufferType, padding, source),
                    Optional.ofNullable(layouts).map(LayoutsTable::read));
        }
    }

    /** The layouts table as the user wrote it. */
    public record LayoutsTable(
            @JsonProperty("source") String source,
            @JsonProperty("sheet") String sheet,
            @JsonProperty("text") String text) {
        static LayoutsTable of(Layouts layouts) {
            TableFile file = layouts.file();
            return new LayoutsTable(file.name(), file.sheet(), file.text());
        }

        Layouts read() {
            return LayoutsReader.read(new TableFile(source, sheet, text));
        }
    }
}
