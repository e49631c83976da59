package org.damat.properties;

import java.util.List;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.problem.Problem;
import tools.jackson.databind.JsonNode;

/** A part of a JSON file, which knows its place for messages. */
record JsonPlace(String file, String path, JsonNode node) {
    private static final int LONGEST_NAME = 200;

    JsonPlace at(String key) {
        return new JsonPlace(file, path.isEmpty() ? key : path + "." + key, node.path(key));
    }

    boolean isPresent() {
        return !node.isMissingNode();
    }

    List<String> keys() {
        if (!node.isObject()) {
            throw refusal(isPresent() ? "is not an object" : "is missing", "Write it as { \"name\": ... }");
        }
        return node.properties().stream().map(entry -> checked(entry.getKey())).toList();
    }

    List<String> names() {
        if (!node.isArray()) {
            throw refusal(isPresent() ? "is not a list" : "is missing", "Write it as [\"name\", ...]");
        }
        return node.valueStream()
                .map(element -> new JsonPlace(file, path, element).name())
                .toList();
    }

    String name() {
        if (!node.isValueNode() || node.isNull()) {
            throw refusal(isPresent() ? "is not a name" : "is missing", "Write one in double quotes");
        }
        return checked(node.asString());
    }

    private String checked(String name) {
        if (name.isBlank() || name.length() > LONGEST_NAME || name.chars().anyMatch(Character::isISOControl)) {
            throw refusal(
                    Problem.quote(name) + " cannot be a name",
                    "Give it 1 to " + LONGEST_NAME + " characters on one line");
        }
        return name;
    }

    BadInputException refusal(String what, String fix) {
        return new Problem(path.isEmpty() ? file : file + ", " + path, what, fix).refusal();
    }
}
