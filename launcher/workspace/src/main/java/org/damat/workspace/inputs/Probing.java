package org.damat.workspace.inputs;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.damat.faults.model.FaultTable;
import org.damat.probes.header.Header;
import org.damat.probes.intercept.InterceptTableReader;
import org.damat.probes.intercept.Interception;
import org.damat.probes.jvm.ProbeClass;
import org.damat.probes.source.ProbeSource;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;

/**
 * How the probes of a table get into the program.
 *
 * @param preloads whether the interceptions are in a library that tests load, and not linked into the program
 */
public record Probing(
        FaultTable table, boolean java, List<Interception> interceptions, boolean preloads, OptionalInt fuzzBytes) {
    public static Probing read(Settings settings, FaultTable table) {
        boolean java = settings.isChangedTo(Setting.TARGET, "java");
        settings.isChangedTo(Setting.INTERCEPT_BY, "wrap");
        if (java) {
            ProbeClass.requireBytes(table);
        }
        if (settings.text(Setting.INTERCEPT).isEmpty()) {
            return new Probing(table, java, List.of(), false, OptionalInt.empty());
        }
        if (java) {
            throw settings.refusal(Setting.INTERCEPT, "It needs target=c; in Java, use damat probes insert --method");
        }
        List<Interception> interceptions =
                InterceptTableReader.read(settings.path(Setting.INTERCEPT), Setting.INTERCEPT.variable(), table);
        return new Probing(table, false, interceptions, preloads(settings), OptionalInt.empty());
    }

    /** With room for a supplied message of that size. */
    public Probing forFuzzing(int bytes) {
        return new Probing(table, java, interceptions, preloads, OptionalInt.of(bytes));
    }

    public static boolean isJava(Settings settings) {
        return settings.is(Setting.TARGET, "java");
    }

    public static boolean preloads(Settings settings) {
        return !settings.text(Setting.INTERCEPT).isEmpty() && !settings.is(Setting.INTERCEPT_BY, "wrap");
    }

    /** The names of the models that are probed after a function which encodes or decodes, and receives nothing. */
    public Set<String> findModelsAfterCodecs() {
        return interceptions.stream()
                .filter(row -> row.message().after() && !row.message().isSource())
                .flatMap(row -> row.models().stream())
                .map(model -> table.models().get(model).name())
                .collect(toSet());
    }

    /** Equal for two workspaces that intercept alike; empty for one that does not. */
    public String meaning() {
        return interceptions.stream().map(Interception::toString).collect(joining("\n"));
    }

    ProbeSource source() {
        return java ? ProbeClass.of(table) : Header.of(table, fuzzBytes);
    }
}
