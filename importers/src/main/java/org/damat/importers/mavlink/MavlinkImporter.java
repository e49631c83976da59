package org.damat.importers.mavlink;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.condition.ValueRange;
import org.damat.faults.layout.LayoutColumn;
import org.damat.faults.layout.Role;
import org.damat.faults.wording.Text;
import org.damat.importers.model.CannotExpress;
import org.damat.importers.model.Definitions;
import org.damat.importers.model.ImportedField;
import org.damat.importers.model.Message;
import org.damat.importers.model.Numbers;
import org.damat.importers.xml.XmlElement;

/** Makes a layout of each message's whole MAVLink 2 frame. */
public final class MavlinkImporter {
    private static final int LONGEST_PAYLOAD = 255;
    private static final int ID_BITS = 24;
    private static final int SIGNATURE_BYTES = 13;

    private final Definitions definitions = new Definitions(Optional.of("Mavlink"));
    private final Dialect dialect;

    private MavlinkImporter(Dialect dialect) {
        this.dialect = dialect;
    }

    public static Definitions read(Path file, XmlElement root) throws IOException {
        MavlinkImporter importer = new MavlinkImporter(new Dialect(file, root));
        importer.dialect.messages().forEach(importer::add);
        return importer.definitions;
    }

    private void add(XmlElement element) {
        Message message = definitions.newMessage(element.attribute("name"), element.place());
        try {
            int id = Numbers.count(element.attribute("id"), element.place());
            List<PayloadField> payload = PayloadField.inWireOrder(element);
            int bytes = payload.stream().mapToInt(PayloadField::totalBytes).sum();
            if (bytes == 0 || bytes > LONGEST_PAYLOAD || id >> ID_BITS != 0) {
                throw new CannotExpress(
                        element.place(), "no frame can hold the id " + id + " and " + Text.count(bytes, "byte"));
            }
            ImportedField length = addHeader(message, id);
            int first = message.fields().size();
            for (PayloadField field : payload) {
                addField(message, field);
            }
            String last = message.fields().getLast().name();
            length.set(LayoutColumn.MEASURES, message.fields().get(first).name() + ".." + last);
            message.add("frame.checksum")
                    .set(LayoutColumn.TYPE, "CRC-16/MCRF4XX")
                    .littleEndian(true)
                    .set(LayoutColumn.MEASURES, length.name() + ".." + last)
                    .set(LayoutColumn.EXTRA_BYTE, PayloadField.extraByte(element.attribute("name"), payload));
            message.add("frame.signature")
                    .set(LayoutColumn.TYPE, "BYTES")
                    .set(LayoutColumn.COUNT, SIGNATURE_BYTES)
                    .set(LayoutColumn.IF, "frame.incompat_flags & 1 == 1")
                    .role(Role.SIGNATURE);
            definitions.add(message);
        } catch (CannotExpress cannot) {
            definitions.leaveOut(message.name(), cannot.place(), "the message " + message.name(), cannot.why());
        }
    }

    /** Returns the field with the payload's length. */
    private static ImportedField addHeader(Message message, int id) throws CannotExpress {
        addByte(message, "magic", Role.CONSTANT).set(LayoutColumn.MATCH, "0xFD");
        ImportedField length = addByte(message, "length", Role.ZEROS_CUT);
        addByte(message, "incompat_flags", Role.CONSTANT);
        addByte(message, "compat_flags", Role.CONSTANT);
        addByte(message, "sequence", Role.COUNTER);
        addByte(message, "system", Role.DATA);
        addByte(message, "component", Role.DATA);
        message.add("frame.id").integer(ID_BITS, false).littleEndian(true).set(LayoutColumn.MATCH, id);
        return length;
    }

    private static ImportedField addByte(Message message, String name, Role role) throws CannotExpress {
        return message.add("frame." + name).integer(Byte.SIZE, false).role(role);
    }

    private void addField(Message message, PayloadField source) throws CannotExpress {
        XmlElement element = source.element();
        ImportedField field =
                message.add(source.name()).set(LayoutColumn.COUNT, source.length() > 0 ? source.length() : "");
        int bits = source.bytes() * Byte.SIZE;
        switch (source.type()) {
            case "char" -> field.set(LayoutColumn.TYPE, "STRING").set(LayoutColumn.COUNT, source.totalBytes());
            case "float", "double" -> field.real(bits);
            default -> field.integer(bits, source.type().startsWith("int"));
        }
        field.littleEndian(source.bytes() > 1).unit(element.attribute("units"));
        if (element.attribute("type").endsWith("_mavlink_version")) {
            field.role(Role.CONSTANT);
        }
        multiplier(element.attribute("multiplier")).ifPresent(factor -> field.scaled(factor, BigDecimal.ZERO));
        ValueRange range = new ValueRange(
                Numbers.read(element.attribute("minValue")), Numbers.read(element.attribute("maxValue")));
        if (range.least().isPresent() || range.greatest().isPresent()) {
            field.valid(range);
        }
        String name = element.attribute("enum");
        Optional<Map<BigInteger, String>> entries = dialect.enumeration(name);
        if (entries.isPresent()
                && (dialect.isBitmask(name) || element.attribute("display").equals("bitmask"))) {
            field.flags(entries.get());
        } else if (entries.isPresent()) {
            field.names(entries.get());
        } else if (!name.isEmpty()) {
            definitions.leaveOut(
                    message.name(),
                    element.place(),
                    "the names for the values of " + field.name(),
                    "no file defines " + name);
        }
    }

    /** Such as 1E-2 or 360/255. */
    private static Optional<BigDecimal> multiplier(String text) {
        Optional<BigDecimal> divisor = Numbers.read(text.contains("/") ? StringUtils.substringAfter(text, "/") : "1");
        return Numbers.read(StringUtils.substringBefore(text, "/"))
                .flatMap(factor -> divisor.filter(number -> number.signum() * factor.signum() != 0)
                        .map(number -> factor.divide(number, MathContext.DECIMAL64)));
    }
}
