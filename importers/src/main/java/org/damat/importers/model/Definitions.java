package org.damat.importers.model;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The messages of one source, in its order. */
public final class Definitions {
    /** A layout with such a name would hide the type. */
    private static final List<String> TYPE_NAMES =
            List.of("UINT", "SINT", "FLOAT", "DOUBLE", "VARINT", "BYTES", "STRING", "ID", "CRC");

    private final List<Message> messages = new ArrayList<>();
    private final List<Omission> omissions = new ArrayList<>();
    private final UniqueNames names = new UniqueNames();
    private final Optional<String> probe;

    /** {@code probe} names the probe that all messages share, if their first fields tell them apart. */
    public Definitions(Optional<String> probe) {
        TYPE_NAMES.forEach(names::take);
        this.probe = probe;
    }

    /** The message is part of the result only after {@link #add}. */
    public Message newMessage(String name, String place) {
        return new Message(names.take(name), place, names);
    }

    public void add(Message message) {
        messages.add(message);
    }

    /** {@code message} is the one that it concerns, or empty. */
    public void leaveOut(String message, String place, String what, String why) {
        omissions.add(new Omission(message, place, what, why));
    }

    public List<Message> messages() {
        return messages;
    }

    public List<Omission> omissions() {
        return omissions;
    }

    /** With a name that no message has. */
    public Optional<String> probe() {
        Set<String> taken = messages.stream().map(Message::name).collect(toSet());
        return probe.map(first -> Stream.iterate(first, name -> name + "Any")
                .filter(name -> Stream.of(name, name + "_n", name + "_id").noneMatch(taken::contains))
                .findFirst()
                .orElseThrow());
    }
}
