package org.damat.importers.xtce;

import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.damat.faults.layout.LayoutColumn;
import org.damat.importers.model.CannotExpress;
import org.damat.importers.model.Definitions;
import org.damat.importers.model.Message;
import org.damat.importers.xml.XmlElement;

/** Makes a layout of each packet: of each telemetry container and each command that is not abstract. */
public final class XtceImporter {
    private final Definitions definitions = new Definitions(Optional.of("Packet"));
    private final SpaceSystems systems;

    private XtceImporter(XmlElement root) {
        this.systems = new SpaceSystems(root);
    }

    public static Definitions read(XmlElement root) {
        XtceImporter importer = new XtceImporter(root);
        importer.packets().forEach(importer::add);
        return importer.definitions;
    }

    /** Many files do not mark headers as abstract. A container with no base is no packet if another holds or extends it. */
    private List<XmlElement> packets() {
        Collection<XmlElement> containers = systems.all(SpaceSystems.Kind.CONTAINER);
        Set<XmlElement> used = containers.stream()
                .flatMap(each -> Stream.concat(
                        each.all("BaseContainer").stream(), each.all("EntryList", "ContainerRefEntry").stream()))
                .flatMap(reference ->
                        systems
                                .find(SpaceSystems.Kind.CONTAINER, reference, reference.attribute("containerRef"))
                                .stream())
                .collect(toSet());
        return Stream.concat(
                        containers.stream()
                                .filter(each -> each.name().equals("SequenceContainer"))
                                .filter(each -> !used.contains(each)
                                        || each.first("BaseContainer").isPresent()),
                        systems.all(SpaceSystems.Kind.COMMAND).stream())
                .filter(each -> !each.isTrue("abstract", false)
                        && !each.attribute("name").isEmpty())
                .toList();
    }

    private void add(XmlElement packet) {
        Message message = definitions.newMessage(packet.attribute("name"), packet.place());
        try {
            List<XmlElement> commands = packet.name().equals("SequenceContainer")
                    ? List.of()
                    : systems.lineage(SpaceSystems.Kind.COMMAND, packet, "BaseMetaCommand", "metaCommandRef");
            XmlElement container = commands.isEmpty() ? packet : containerOf(commands);
            KnownFields known = new KnownFields(systems, below(commands, "ArgumentList", "Argument"));
            addFields(message, container, known);
            List<XmlElement> containers =
                    systems.lineage(SpaceSystems.Kind.CONTAINER, container, "BaseContainer", "containerRef");
            Criteria criteria = Criteria.ALWAYS;
            for (XmlElement restriction : below(containers, "BaseContainer", "RestrictionCriteria")) {
                criteria = criteria.and(Criteria.read(restriction, known), restriction);
            }
            for (XmlElement assignments : below(commands, "BaseMetaCommand", "ArgumentAssignmentList")) {
                criteria = criteria.and(Criteria.read(assignments, known), assignments);
            }
            criteria.setMatches(packet);
            definitions.add(message);
        } catch (CannotExpress cannot) {
            definitions.leaveOut(message.name(), cannot.place(), "the message " + message.name(), cannot.why());
        }
    }

    private static List<XmlElement> below(List<XmlElement> elements, String... path) {
        return elements.stream().flatMap(element -> element.all(path).stream()).toList();
    }

    private static XmlElement containerOf(List<XmlElement> commands) throws CannotExpress {
        return below(commands.reversed(), "CommandContainer").stream()
                .findFirst()
                .orElseThrow(() -> new CannotExpress(commands.getLast().place(), "it has no CommandContainer"));
    }

    /** Where the size of an entry is unknown, so is the position of every later one. The layout then ends before it. */
    private void addFields(Message message, XmlElement container, KnownFields known) throws CannotExpress {
        PacketFields fields = new PacketFields(message);
        try {
            new Entries(systems, definitions, message.name(), known, fields, Criteria.ALWAYS, 0)
                    .addContainer(container);
        } catch (CannotExpress cannot) {
            if (message.fields().isEmpty()) {
                throw cannot;
            }
            definitions.leaveOut(
                    message.name(),
                    cannot.place(),
                    "all of " + message.name() + " after "
                            + message.fields().getLast().name(),
                    cannot.why());
        }
        fields.end(container);
        if (message.fields().isEmpty()) {
            throw new CannotExpress(container.place(), "it has no entries");
        }
        // A position allows further bytes at the packet's end, as XTCE does.
        message.fields().getFirst().set(LayoutColumn.POSITION, 0);
    }
}
