package org.damat.importers.xml;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An element, named without its namespace.
 *
 * @param place its file and line
 */
public record XmlElement(
        String name, Map<String, String> attributes, String text, List<XmlElement> children, String place) {
    /** Empty if it has none of that name. */
    public String attribute(String attribute) {
        return attributes.getOrDefault(attribute, "");
    }

    public String attribute(String attribute, String otherwise) {
        return attributes.getOrDefault(attribute, otherwise);
    }

    public boolean isTrue(String attribute, boolean otherwise) {
        return attributes.containsKey(attribute)
                ? List.of("true", "1").contains(attribute(attribute).strip())
                : otherwise;
    }

    /** The elements at a path of names below it. A name may be "*". */
    public List<XmlElement> all(String... path) {
        List<XmlElement> found = List.of(this);
        for (String step : path) {
            found = found.stream()
                    .flatMap(element -> element.children.stream())
                    .filter(child -> step.equals("*") || child.name.equals(step))
                    .toList();
        }
        return found;
    }

    public Optional<XmlElement> first(String... path) {
        return all(path).stream().findFirst();
    }

    /** Two elements with the same content are still two. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }
}
