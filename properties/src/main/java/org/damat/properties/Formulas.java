package org.damat.properties;

/** The three kinds of property, in linear temporal logic. Every name that is a value is in single quotes. */
final class Formulas {
    private Formulas() {}

    static String liveness(String machine, String from, String input, String to) {
        return "G((" + in(machine, from) + " & " + is("transition", input) + ") -> (F" + in(machine, to) + "))";
    }

    static String safety(String machine, String from, String to, String otherInput) {
        return "G(" + in(machine, from) + " -> X(!(" + in(machine, to) + " U " + is("transition", otherInput) + ")))";
    }

    static String concurrency(Relation pair) {
        return "G((" + in(pair.machine(), pair.state()) + " & " + in(pair.otherMachine(), pair.otherState()) + ") -> "
                + is("output", pair.output()) + ")";
    }

    private static String in(String machine, String state) {
        return is(machine + ".state", state);
    }

    private static String is(String variable, String value) {
        return "(" + variable + " == '" + value.replace("\\", "\\\\").replace("'", "\\'") + "')";
    }
}
