package org.damat.probes.jvm.runtime;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.damat.faults.model.FaultTable;
import org.damat.probes.tables.ProbeTables;

/** The Java runtime, without a process for each mutant. */
public final class JavaRuntime {
    private JavaRuntime() {}

    /** The probe of the first model, in a process with that environment. */
    public static Consumer<byte[]> probe(FaultTable table, long build, Map<String, String> environment) {
        Consumer<ByteBuffer> probe = probeOfBuffers(table, build, environment);
        return message -> probe.accept(ByteBuffer.wrap(message));
    }

    /** What the table's last probe delivers for an identifier, which is -1 for none, and a message. */
    public static BiFunction<Long, byte[], List<byte[]>> delivery(
            FaultTable table, String rows, long build, Map<String, String> environment) {
        Interpreter probes = new Interpreter(table.hash(), build, () -> rows, environment);
        int probe = table.models().size() + table.sharedProbes().size() - 1;
        return (identifier, message) -> probes.deliverArrays(probe, identifier, message);
    }

    public static Consumer<ByteBuffer> probeOfBuffers(FaultTable table, long build, Map<String, String> environment) {
        Interpreter probes = new Interpreter(table.hash(), build, ProbeTables.of(table)::inWords, environment);
        return message -> probes.mutate(0, message);
    }
}
