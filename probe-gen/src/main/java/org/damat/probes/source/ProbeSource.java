package org.damat.probes.source;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.damat.faults.model.FaultTable;
import org.damat.probes.template.Templates;

/**
 * The one file that holds the probes of a table. It is rendered once; only its stamp changes from build to build.
 *
 * @param path from the folder in which the compiler looks
 * @param calls the probe calls, ready to paste
 */
public record ProbeSource(String path, String rendered, String calls) {
    /** From the template and calls.ftl beside {@code owner}. {@code own} is what only its language needs. */
    public static ProbeSource of(
            FaultTable table, String path, Class<?> owner, String template, Map<String, Object> own) {
        Map<String, Object> values = new HashMap<>(own);
        values.putAll(Stamp.BLANKS);
        values.put("tableHash", HexFormat.of().toHexDigits(table.hash()));
        values.put("models", table.models());
        values.put("probes", Probe.allOf(table));
        Templates templates = new Templates(owner);
        return new ProbeSource(path, templates.render(template, values), templates.render("calls.ftl", values));
    }

    public String text(Stamp stamp) {
        return stamp.fillIn(rendered);
    }
}
