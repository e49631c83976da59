package org.damat.probes.jvm;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.model.FaultModel;
import org.damat.faults.model.FaultTable;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Problems;
import org.damat.faults.rule.Checksum;
import org.damat.probes.jvm.runtime.ChecksumRow;
import org.damat.probes.jvm.runtime.RowWords;
import org.damat.probes.source.ProbeSource;
import org.damat.probes.tables.ProbeTables;
import org.damat.probes.tables.TableRow;
import org.damat.probes.template.Templates;

/** The Java class for one table. The runtime's classes are nested in it, so that it depends on nothing. */
public final class ProbeClass {
    public static final String SIMPLE_NAME = "DamatProbes";
    public static final String NAME = "damat." + SIMPLE_NAME;
    public static final String PATH = NAME.replace('.', '/') + ".java";

    private static final List<String> RUNTIME = List.of(
            "RowWords",
            "Draws",
            "FieldRow",
            "TermRow",
            "MutantRow",
            "ChecksumRow",
            "StepRow",
            "MeasureRow",
            "PathRow",
            "LayoutRow",
            "ProbeRow",
            "Rows",
            "ParsedFields",
            "MessageParser",
            "MessageRepairs",
            "FieldEdit",
            "Observer",
            "RecordLayout",
            "MappedRecord",
            "Variables",
            "Notes",
            "StackedFaults",
            "Interpreter",
            "NettyBuffers");
    private static final Pattern JDK_IMPORT = Pattern.compile("(?m)^import java\\..*$");
    private static final Pattern FILE_LEVEL = Pattern.compile("(?m)^(package|import) .*\n+|@Nullable ");
    private static final Pattern CLASS = Pattern.compile("(?m)^(public )?final class ");

    /** A string constant may have 65,535 bytes, and a method 8,000 of them. */
    private static final int CONSTANT_LENGTH = 30_000;

    private ProbeClass() {}

    /** Of a table that {@link #requireBytes} accepts. */
    public static ProbeSource of(FaultTable table) {
        Map<String, Object> values = new HashMap<>();
        List<String> sources = RUNTIME.stream()
                .map(name -> Templates.resource(ProbeClass.class, "runtime/" + name + ".java"))
                .toList();
        values.put(
                "imports",
                sources.stream()
                        .flatMap(source -> JDK_IMPORT.matcher(source).results())
                        .map(MatchResult::group)
                        .distinct()
                        .sorted()
                        .toList());
        values.put("classes", sources.stream().map(ProbeClass::nested).toList());
        values.put("constants", constants(ProbeTables.of(table).inWords()));
        return ProbeSource.of(table, PATH, ProbeClass.class, "class.ftl", values);
    }

    /** Refuses a table that a Java program cannot use. */
    public static void requireBytes(FaultTable table) {
        Problems problems = new Problems();
        for (FaultModel model : table.models()) {
            if (model.takesAStruct() || model.element().bits() != Byte.SIZE) {
                String what = model.name() + " is made of "
                        + (model.takesAStruct() ? "members" : model.element().spelling())
                        + ", and Java probes take bytes";
                problems.add(new Problem(
                        table.file().name(),
                        what,
                        "Make its buffer type uint8_t, and give each field's DataItem and Span in bytes"));
            }
        }
        problems.refuseIfAny();
    }

    private static String nested(String source) {
        return CLASS.matcher(FILE_LEVEL.matcher(source).replaceAll(""))
                .replaceFirst("private static final class ")
                .replaceAll("(?m)^(?=.)", "    ");
    }

    private static List<String> constants(String words) {

        return IntStream.iterate(0, at -> at < words.length(), at -> at + CONSTANT_LENGTH)
                .mapToObj(at -> StringUtils.mid(words, at, CONSTANT_LENGTH))
                .toList();
    }

    /** Tells whether a recorded message holds the checksum and it is right there, whatever its condition. */
    public static Predicate<byte[]> checker(Checksum checksum) {
        ChecksumRow row = new ChecksumRow(new RowWords(TableRow.of(checksum).inWords()), List.of());
        return message -> row.wrongBits(ByteBuffer.wrap(message)) == 0;
    }
}
