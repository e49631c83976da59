package org.damat.importers.xtce;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.problem.Problem;
import org.damat.importers.model.CannotExpress;
import org.damat.importers.xml.XmlElement;

/** The named things of an XTCE file, and the references between them. */
final class SpaceSystems {
    /** Things of different kinds may have the same name. */
    enum Kind {
        PARAMETER("ParameterSet"),
        PARAMETER_TYPE("ParameterTypeSet"),
        ARGUMENT_TYPE("ArgumentTypeSet"),
        CONTAINER("ContainerSet"),
        COMMAND("MetaCommandSet");

        private final String set;

        Kind(String set) {
            this.set = set;
        }
    }

    private static final int DEEPEST_INHERITANCE = 64;

    private final Map<Kind, Map<String, XmlElement>> byPath = new EnumMap<>(Kind.class);

    /** For each element, the path of its space system. */
    private final Map<XmlElement, String> systems = new HashMap<>();

    SpaceSystems(XmlElement root) {
        add(root, "");
    }

    private void add(XmlElement system, String outer) {
        String path = outer + "/" + system.attribute("name");
        for (XmlElement half : system.children()) {
            if (half.name().endsWith("MetaData")) {
                noteSystem(half, path);
                for (Kind kind : Kind.values()) {
                    half.all(kind.set, "*").forEach(thing -> index(kind, path, thing));
                }
                half.all("CommandContainerSet", "*").forEach(container -> index(Kind.CONTAINER, path, container));
                half.all("MetaCommandSet", "*", "CommandContainer")
                        .forEach(container -> index(Kind.CONTAINER, path, container));
            }
        }
        system.all("SpaceSystem").forEach(inner -> add(inner, path));
    }

    private void noteSystem(XmlElement element, String path) {
        systems.put(element, path);
        element.children().forEach(child -> noteSystem(child, path));
    }

    private void index(Kind kind, String path, XmlElement thing) {
        things(kind).putIfAbsent(path + "/" + thing.attribute("name"), thing);
    }

    private Map<String, XmlElement> things(Kind kind) {
        return byPath.computeIfAbsent(kind, _ -> new LinkedHashMap<>());
    }

    Collection<XmlElement> all(Kind kind) {
        return things(kind).values();
    }

    /** A reference that is not absolute starts in the system of the element that has it, and then in those around that. */
    Optional<XmlElement> find(Kind kind, XmlElement from, String reference) {
        for (String system = systems.getOrDefault(from, ""); ; system = StringUtils.substringBeforeLast(system, "/")) {
            String path = FilenameUtils.normalizeNoEndSeparator(
                    reference.startsWith("/") ? reference : system + "/" + reference, true);
            XmlElement found = things(kind).get(path);
            if (found != null || system.isEmpty()) {
                return Optional.ofNullable(found);
            }
        }
    }

    /** What an attribute of the element refers to. */
    XmlElement referred(Kind kind, XmlElement from, String attribute) throws CannotExpress {
        String reference = from.attribute(attribute);
        return find(kind, from, reference)
                .orElseThrow(
                        () -> new CannotExpress(from.place(), "the file does not define " + Problem.quote(reference)));
    }

    /** The thing and all that it inherits from, the most general first. {@code link} is the child that names its base. */
    List<XmlElement> lineage(Kind kind, XmlElement thing, String link, String attribute) throws CannotExpress {
        List<XmlElement> lineage = new ArrayList<>(List.of(thing));
        while (true) {
            Optional<XmlElement> base = link.isEmpty()
                    ? Optional.of(lineage.getFirst())
                    : lineage.getFirst().first(link);
            if (base.isEmpty() || base.get().attribute(attribute).isEmpty()) {
                return lineage;
            }
            if (lineage.size() > DEEPEST_INHERITANCE) {
                throw new CannotExpress(thing.place(), thing.attribute("name") + " inherits from itself");
            }
            lineage.addFirst(referred(kind, base.get(), attribute));
        }
    }
}
