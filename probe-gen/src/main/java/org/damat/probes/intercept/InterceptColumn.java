package org.damat.probes.intercept;

import java.util.List;
import org.damat.faults.table.Titled;

/** The columns of the table of functions to intercept. */
enum InterceptColumn implements Titled {
    FUNCTION("Function"),
    FAULT_MODELS("FaultModels"),
    PORT("Port"),
    LOCAL_PORT("LocalPort"),
    REMOTE_PORT("RemotePort"),
    PATH("Path"),
    PROGRAM("Program"),
    SIGNATURE("Signature"),
    TYPES("Types"),
    BUFFER("Buffer"),
    LENGTH("Length"),
    WHEN("When"),
    CAPACITY("Capacity"),
    DESCRIPTOR("Descriptor"),
    SUCCESS("Success"),
    IDENTIFIER("Identifier");

    static final List<InterceptColumn> ALL = List.of(values());
    static final List<InterceptColumn> REQUIRED = List.of(FUNCTION, FAULT_MODELS);

    private final String title;

    InterceptColumn(String title) {
        this.title = title;
    }

    @Override
    public String title() {
        return title;
    }
}
