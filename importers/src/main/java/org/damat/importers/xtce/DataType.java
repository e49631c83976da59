package org.damat.importers.xtce;

import java.util.List;
import java.util.stream.Stream;
import org.damat.importers.model.CannotExpress;
import org.damat.importers.xml.XmlElement;

/** The type of a parameter or an argument. {@code lineage} is the type itself, and then those that it inherits from. */
record DataType(SpaceSystems.Kind kind, List<XmlElement> lineage) {
    /** The type that an attribute of the element refers to. */
    static DataType referred(SpaceSystems systems, SpaceSystems.Kind kind, XmlElement from, String attribute)
            throws CannotExpress {
        return new DataType(
                kind,
                systems.lineage(kind, systems.referred(kind, from, attribute), "", "baseType")
                        .reversed());
    }

    XmlElement element() {
        return lineage.getFirst();
    }

    /** Whether it is, for example, an "Array" or a "Boolean" type. */
    boolean is(String sort) {
        return element().name().startsWith(sort);
    }

    /** From the nearest type that has any. */
    List<XmlElement> all(String... path) {
        return lineage.stream()
                .map(type -> type.all(path))
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** A time has its encoding inside an element called Encoding. */
    XmlElement encoding() throws CannotExpress {
        return lineage.stream()
                .flatMap(type -> Stream.concat(type.children().stream(), type.all("Encoding", "*").stream()))
                .filter(child -> child.name().endsWith("DataEncoding"))
                .findFirst()
                .orElseThrow(() -> new CannotExpress(
                        element().place(), "the type " + element().attribute("name") + " has no encoding"));
    }
}
