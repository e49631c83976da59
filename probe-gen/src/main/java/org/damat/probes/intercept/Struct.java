package org.damat.probes.intercept;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A struct that a function takes. The wrappers declare one with the same layout, and with names of their own. */
public record Struct(List<Member> members) {
    /** {@code count} is the size of an array of {@code element}, or 0 for a member that is no array. */
    public record Member(Declared element, int count) {
        /** As a message's buffer or length sees it: an array is a pointer to its first element. */
        Declared declared() {
            return count == 0
                    ? element
                    : new Declared(
                            element.name(), element.number(), element.struct(), element.stars() + 1, false, count);
        }

        private Stream<Struct> heldStruct() {
            return element.pointer() ? Stream.empty() : element.struct().stream();
        }
    }

    /** The same for two structs with the same layout. */
    public String type() {
        List<String> layout = members.stream()
                .map(member -> member.element().type() + " " + member.count())
                .toList();
        UUID digest = UUID.nameUUIDFromBytes(layout.toString().getBytes(UTF_8));
        return "damat_struct_" + StringUtils.substringAfterLast(digest.toString(), "-");
    }

    /** The structs that it holds, and then itself: the order in which C needs them. */
    Stream<Struct> withItsParts() {
        return Stream.concat(
                members.stream().flatMap(Member::heldStruct).flatMap(Struct::withItsParts), Stream.of(this));
    }

    List<String> names() {
        return members.stream().map(member -> member.element().name()).toList();
    }
}
