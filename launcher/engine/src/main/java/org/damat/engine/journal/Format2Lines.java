package org.damat.engine.journal;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Rewrites a line of a format 2 journal as format 3 has it. Format 3 only adds keys. */
final class Format2Lines {
    private Format2Lines() {}

    static JsonNode upgrade(JsonNode entry) {
        if (entry.path("provenance") instanceof ObjectNode provenance) {
            provenance.putObject("sources");
        }
        if (entry instanceof ObjectNode execution && entry.path("usage") instanceof ObjectNode usage) {
            execution.put("nullMutant", false).put("wroteFiles", false).set("lastTest", entry.required("test"));
            usage.put("cpuWaitMillis", 0);
        }
        if (entry.path("applications") instanceof ObjectNode applications) {
            applications.putArray("obstacles");
        }
        if (entry.path("observation") instanceof ObjectNode observation) {
            observation.putObject("unprobedPrograms");
        }
        entry.path("trials").forEach(result -> result.path("executions").forEach(Format2Lines::upgrade));
        return entry;
    }
}
