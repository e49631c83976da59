package org.damat.probes.header;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.damat.faults.model.FaultModel;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.MemberNeed;
import org.damat.probes.source.ProbeSource;
import org.damat.probes.tables.ProbeTables;

/** The C header for one table. */
public final class Header {
    public static final String FILE_NAME = "FAQAS_dataDrivenMutator.h";

    /** A block of the runtime that only some tables need, with no other directive in it. */
    private static final Pattern OPTIONAL_BLOCK =
            Pattern.compile("#ifdef (DAMAT_STEPS|DAMAT_SPARE|DAMAT_POSTPONED_BYTES)\n[^#]*+#endif\n");

    private Header() {}

    /** With {@code fuzzBytes}, the longest message that may be supplied, it can fuzz too. */
    public static ProbeSource of(FaultTable table, OptionalInt fuzzBytes) {
        Map<String, Object> values = new HashMap<>(
                Map.of("headerName", FILE_NAME, "tables", ProbeTables.of(table), "needs", RuntimeParts.of(table)));
        values.put(
                "elements",
                table.models().stream().map(FaultModel::element).distinct().toList());
        values.put("memberNeeds", MemberNeed.byModel(table));
        fuzzBytes.ifPresent(bytes -> values.put("fuzzBytes", bytes));
        ProbeSource source = ProbeSource.of(table, FILE_NAME, Header.class, "header.ftl", values);
        return new ProbeSource(source.path(), withoutUnusedBlocks(source.rendered()), source.calls());
    }

    private static String withoutUnusedBlocks(String header) {
        Map<String, Boolean> isDefined = new HashMap<>();
        return OPTIONAL_BLOCK
                .matcher(header)
                .replaceAll(
                        block -> isDefined.computeIfAbsent(block.group(1), name -> header.contains("#define " + name))
                                ? "$0"
                                : "");
    }
}
