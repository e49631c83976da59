package org.damat.importers.xtce;

import java.util.OptionalLong;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.layout.LayoutColumn;
import org.damat.faults.layout.Role;
import org.damat.importers.model.CannotExpress;
import org.damat.importers.model.ImportedField;
import org.damat.importers.model.Message;
import org.damat.importers.model.Numbers;
import org.damat.importers.xml.XmlElement;

/** Appends fields to a layout, and keeps track of where the next one begins. */
final class PacketFields {
    private final Message layout;

    /** The bit at which the next field begins. It is counted from the start only while {@link #exact}, but is right modulo 8. */
    private long next;

    private long furthest;
    private boolean exact = true;

    PacketFields(Message layout) {
        this.layout = layout;
    }

    Message layout() {
        return layout;
    }

    boolean isAtAByte() {
        return next % Byte.SIZE == 0;
    }

    /** Nothing after a field whose size or presence varies. */
    OptionalLong position() {
        return exact ? OptionalLong.of(next) : OptionalLong.empty();
    }

    /**
     * Adds a field, which still needs its type.
     *
     * @param count the cell Count
     * @param condition the cell If
     */
    ImportedField add(String path, long elementBits, String count, String condition, XmlElement where)
            throws CannotExpress {
        boolean varies = !condition.isEmpty() || (!count.isEmpty() && !StringUtils.isNumeric(count));
        long bits = elementBits * (StringUtils.isNumeric(count) ? Numbers.count(count, where.place()) : 1);
        if (varies && (bits % Byte.SIZE != 0 || next < furthest)) {
            throw new CannotExpress(where.place(), "its size varies, and is not whole bytes or overlaps another field");
        }
        ImportedField field = layout.add(path).set(LayoutColumn.COUNT, count).set(LayoutColumn.IF, condition);
        if (next < furthest) {
            field.set(LayoutColumn.POSITION, next);
        }
        next += bits;
        furthest = Math.max(furthest, next);
        exact &= !varies;
        return field;
    }

    /** After a nested layout whose size varies. */
    void loseCount() {
        exact = false;
    }

    /** Adds bits that no fault is to touch. */
    void pad(String name, long bits, String condition, XmlElement where) throws CannotExpress {
        long bytes = bits > Long.SIZE ? bits / Byte.SIZE : 0;
        if (bytes > 0) {
            add(name, Byte.SIZE, Long.toString(bytes), condition, where)
                    .integer(Byte.SIZE, false)
                    .role(Role.PADDING);
        }
        int rest = (int) (bits - bytes * Byte.SIZE);
        if (rest > 0) {
            add(name, rest, "", condition, where).integer(rest, false).role(Role.PADDING);
        }
    }

    /** Moves by that many bits, forwards or back. */
    void move(long bits, String condition, XmlElement where) throws CannotExpress {
        long target = next + bits;
        if (bits < 0 && (!exact || target < 0 || !condition.isEmpty())) {
            throw new CannotExpress(where.place(), "it lies before the end of a field whose position varies");
        }
        next = Math.min(target, furthest);
        pad("gap", target - next, condition, where);
    }

    /** Fills the last byte. */
    void end(XmlElement where) throws CannotExpress {
        next = furthest;
        pad("gap", Math.floorMod(-furthest, Byte.SIZE), "", where);
    }
}
