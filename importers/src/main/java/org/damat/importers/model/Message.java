package org.damat.importers.model;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.damat.faults.layout.LayoutColumn;

/** One layout: a message, or the element of an array in one. */
public final class Message {
    private static final int MOST_FIELDS = 4096;

    private final String name;
    private final String place;
    private final UniqueNames layoutNames;
    private final UniqueNames fieldNames = new UniqueNames();
    private final List<ImportedField> fields = new ArrayList<>();
    private final List<Message> parts = new ArrayList<>();

    Message(String name, String place, UniqueNames layoutNames) {
        this.name = name;
        this.place = place;
        this.layoutNames = layoutNames;
    }

    public String name() {
        return name;
    }

    public String place() {
        return place;
    }

    public List<ImportedField> fields() {
        return fields;
    }

    /** Adds a field after the others. Its name is changed only if it is no identifier, or is taken. */
    public ImportedField add(String path) throws CannotExpress {
        if (fields.size() >= MOST_FIELDS || parts.size() >= MOST_FIELDS) {
            throw new CannotExpress(place, "it has more than " + MOST_FIELDS + " fields");
        }
        fields.add(new ImportedField(fieldNames.takePath(path)));
        return fields.getLast();
    }

    /** A layout for the elements of one of its arrays. It is written only if a field has it as its Type. */
    public Message newPart(String array) {
        parts.add(new Message(layoutNames.take(name + "_" + array), place, layoutNames));
        return parts.getLast();
    }

    /** The rows of the layouts table, with those of its parts first. */
    public Stream<Map<LayoutColumn, String>> rows() {
        Set<String> types =
                fields.stream().map(field -> field.cell(LayoutColumn.TYPE)).collect(toSet());
        return Stream.concat(
                parts.stream().filter(part -> types.contains(part.name)).flatMap(Message::rows),
                fields.stream().map(field -> field.row(name)));
    }
}
