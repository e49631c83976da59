package org.damat.importers.mavlink;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.Crc16;
import org.apache.commons.lang3.math.NumberUtils;
import org.damat.faults.problem.Problem;
import org.damat.importers.model.CannotExpress;
import org.damat.importers.xml.XmlElement;

/**
 * A field of a MAVLink message.
 *
 * @param type the C type of one element
 * @param length the elements of an array; 0 for a single value
 * @param extension whether it was added after the message was first published
 */
record PayloadField(XmlElement element, String type, int bytes, int length, boolean extension) {
    private static final Pattern TYPE =
            Pattern.compile("(u?int(8|16|32|64)_t|char|float|double)(?:_mavlink_version)?(?:\\[([1-9]\\d{0,2})])?");

    /** Fields with larger elements are sent first. Extensions follow in the order in which they are written. */
    static List<PayloadField> inWireOrder(XmlElement message) throws CannotExpress {
        List<PayloadField> fields = new ArrayList<>();
        boolean extension = false;
        for (XmlElement child : message.children()) {
            extension |= child.name().equals("extensions");
            if (child.name().equals("field")) {
                fields.add(of(child, extension));
            }
        }
        fields.sort(Comparator.comparingInt(field -> field.extension ? 0 : -field.bytes));
        return fields;
    }

    private static PayloadField of(XmlElement field, boolean extension) throws CannotExpress {
        Matcher type = TYPE.matcher(field.attribute("type").strip());
        if (!type.matches()) {
            throw new CannotExpress(field.place(), "MAVLink has no type " + Problem.quote(field.attribute("type")));
        }
        int bytes = switch (type.group(1)) {
            case "char" -> 1;
            case "float" -> Float.BYTES;
            case "double" -> Double.BYTES;
            default -> Integer.parseInt(type.group(2)) / Byte.SIZE;
        };
        return new PayloadField(field, type.group(1), bytes, NumberUtils.toInt(type.group(3)), extension);
    }

    /** CRC_EXTRA: one byte that sums up the message's name and its first fields. Both ends add it to each frame's checksum. */
    static int extraByte(String message, List<PayloadField> fields) {
        Crc16 crc = Crc16.mcrf4xx();
        crc.update((message + " ").getBytes(UTF_8));
        for (PayloadField field : fields) {
            if (!field.extension) {
                crc.update((field.type + " " + field.name() + " ").getBytes(UTF_8));
                if (field.length > 0) {
                    crc.update(field.length);
                }
            }
        }
        return (int) ((crc.getValue() & 0xFF) ^ (crc.getValue() >> Byte.SIZE));
    }

    String name() {
        return element.attribute("name");
    }

    int totalBytes() {
        return bytes * Math.max(1, length);
    }
}
