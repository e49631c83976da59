package org.damat.probes.markers;

import com.github.javaparser.ast.body.Parameter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.damat.faults.problem.Problem;

/** The parameters that say which part of a Java array is the message: {@code byte[] frame, int offset, int length}. */
final class Slice {
    private static final Pattern OFFSET = Pattern.compile("(?i).*(off(set)?|ofs|start|begin|from|pos(ition)?)");
    private static final Pattern LENGTH = Pattern.compile("(?i).*(len(gth)?|count|size|bytes)|n");

    private Slice() {}

    /** The arguments of the probe of that parameter. */
    static String arguments(List<Parameter> parameters, Parameter message, String place) {
        List<String> numbers = parameters.stream()
                .skip(parameters.indexOf(message) + 1L)
                .takeWhile(next -> message.getType().isArrayType()
                        && next.getTypeAsString().equals("int"))
                .limit(2)
                .map(Parameter::getNameAsString)
                .toList();
        Optional<String> offset =
                numbers.stream().filter(OFFSET.asMatchPredicate()).findFirst();
        Optional<String> length =
                numbers.stream().filter(LENGTH.asMatchPredicate()).findFirst();
        if (offset.isPresent() && length.isEmpty()) {
            String what = "the message seems to begin at " + offset.get() + ", and no parameter gives its length";
            throw new Problem(place, what, "Use a marker comment, with a --template that passes both").refusal();
        }
        return message.getNameAsString()
                + length.map(given -> ", " + offset.orElse("0") + ", " + given).orElse("");
    }
}
