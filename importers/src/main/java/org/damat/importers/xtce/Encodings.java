package org.damat.importers.xtce;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.damat.faults.layout.LayoutColumn;
import org.damat.importers.model.CannotExpress;
import org.damat.importers.model.ImportedField;
import org.damat.importers.model.Numbers;
import org.damat.importers.xml.XmlElement;

/** Adds the field for one value: a number, a string or some bytes. */
record Encodings(PacketFields packet, KnownFields known) {
    /** The value cannot be mutated, but its size is known, so the fields after it can. */
    static final class Skipped extends Exception {
        private final int bits;

        Skipped(String why, int bits) {
            super(why, null, false, false);
            this.bits = bits;
        }

        int bits() {
            return bits;
        }
    }

    /** {@code count} is the cell Count if it is an array of numbers, and {@code condition} the cell If. */
    ImportedField add(String path, XmlElement encoding, String count, String condition) throws CannotExpress, Skipped {
        if (!isNumber(encoding)) {
            return addBytes(path, encoding, condition);
        }
        boolean real = encoding.name().equals("FloatDataEncoding");
        int bits = Numbers.count(encoding.attribute("sizeInBits", real ? "32" : "8"), encoding.place());
        String form = encoding.attribute("encoding", real ? "IEEE754" : "unsigned");
        // XTCE 1.1 spells it "twosCompliment", and some tools write "signed".
        boolean usable = real
                ? form.startsWith("IEEE754") && (bits == Float.SIZE || bits == Double.SIZE)
                : form.matches("unsigned|signed|twosCompl[ei]ment") && bits >= 1 && bits <= Long.SIZE;
        if (!usable) {
            throw new Skipped("a layout has no type for " + form + " numbers of " + bits + " bits", bits);
        }
        boolean little = isLittleEndian(encoding, bits);
        ImportedField field = packet.add(path, bits, count, condition, encoding).littleEndian(little);
        return real ? field.real(bits) : field.integer(bits, !form.equals("unsigned"));
    }

    static boolean isNumber(XmlElement encoding) {
        return List.of("IntegerDataEncoding", "FloatDataEncoding").contains(encoding.name());
    }

    /** XTCE 1.2 has an attribute for it, and 1.1 a list of each byte's significance. */
    private boolean isLittleEndian(XmlElement encoding, int bits) throws Skipped {
        List<String> listed = encoding.all("ByteOrderList", "Byte").stream()
                .map(each -> each.attribute("byteSignificance"))
                .toList();
        List<String> rising =
                IntStream.range(0, listed.size()).mapToObj(Integer::toString).toList();
        String order = encoding.attribute("byteOrder", "mostSignificantByteFirst");
        boolean little = order.equals("leastSignificantByteFirst") || (listed.size() > 1 && listed.equals(rising));
        boolean big = order.equals("mostSignificantByteFirst") && listed.equals(rising.reversed());
        boolean wholeBytes = bits % Byte.SIZE == 0 && packet.isAtAByte();
        if (encoding.attribute("bitOrder").startsWith("least") || !(big || (little && wholeBytes))) {
            throw new Skipped("the order of its bits is neither big-endian nor little-endian in whole bytes", bits);
        }
        return little;
    }

    private ImportedField addBytes(String path, XmlElement encoding, String condition) throws CannotExpress, Skipped {
        boolean text = encoding.name().equals("StringDataEncoding");
        Optional<XmlElement> size = text
                ? encoding.first("SizeInBits", "Fixed")
                        .or(() -> encoding.first("Variable")
                                .filter(each -> each.first("DynamicValue").isPresent()))
                : encoding.first("SizeInBits");
        Optional<XmlElement> leading = encoding.first("*", "LeadingSize");
        String count;
        if (size.isPresent()) {
            String fixed = size.get().first("DynamicValue").isPresent() ? "" : known.count(size.get(), 0, 1);
            int bits = NumberUtils.toInt(fixed, -1);
            if (bits == 0 || (bits % Byte.SIZE > 0 && bits > Long.SIZE)) {
                throw new Skipped("it has " + bits + " bits, which are not whole bytes", bits);
            } else if (bits % Byte.SIZE > 0) {
                return packet.add(path, bits, "", condition, encoding).integer(bits, false);
            }
            count = known.count(size.get(), 0, Byte.SIZE);
        } else if (leading.isPresent()) {
            int bits = Numbers.count(leading.get().attribute("sizeInBitsOfSizeTag", "16"), encoding.place());
            count = packet.add(path + "_size", bits, "", condition, encoding)
                    .integer(Math.clamp(bits, 1, Long.SIZE), false)
                    .name();
        } else {
            throw new CannotExpress(encoding.place(), "only a character at its end, or an algorithm, tells its size");
        }
        boolean atAByte = packet.isAtAByte();
        ImportedField field = packet.add(path, Byte.SIZE, count, condition, encoding);
        return atAByte ? field.set(LayoutColumn.TYPE, text ? "STRING" : "BYTES") : field.integer(Byte.SIZE, false);
    }
}
