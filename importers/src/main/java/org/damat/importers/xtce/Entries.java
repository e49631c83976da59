package org.damat.importers.xtce;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.damat.faults.layout.LayoutColumn;
import org.damat.faults.problem.Problem;
import org.damat.importers.model.CannotExpress;
import org.damat.importers.model.Definitions;
import org.damat.importers.model.ImportedField;
import org.damat.importers.model.Numbers;
import org.damat.importers.xml.XmlElement;

/**
 * Adds the entries of containers to a layout.
 *
 * @param message the name of the message that the layout is, or is part of
 * @param condition what all entries here depend on
 * @param depth how many containers and types lie around them
 */
record Entries(
        SpaceSystems systems,
        Definitions definitions,
        String message,
        KnownFields known,
        PacketFields packet,
        Criteria condition,
        int depth) {
    private static final int DEEPEST = 30;

    /** A ground system fills these in as it sends a command, whatever fixed value the definition has. */
    private static final Pattern FILLED_IN_LATER = Pattern.compile("(?i).*(len|size|seq|count|crc|checksum).*");

    /** Adds one element of an array to a layout of its own. */
    private interface Element {
        void addTo(Entries part) throws CannotExpress;
    }

    /** A parameter or an argument, or a member of one. {@code member} is empty, or a path that starts with a dot. */
    private record Value(XmlElement owner, String member, String path, DataType type) {}

    /** With the entries that it inherits. */
    void addContainer(XmlElement container) throws CannotExpress {
        OptionalLong start = packet.position();
        for (XmlElement each :
                systems.lineage(SpaceSystems.Kind.CONTAINER, container, "BaseContainer", "containerRef")) {
            for (XmlElement entry : each.all("EntryList", "*")) {
                Optional<XmlElement> included = entry.first("IncludeCondition");
                Criteria all =
                        included.isPresent() ? condition.and(Criteria.read(included.get(), known), entry) : condition;
                if (!all.alternatives().isEmpty()) {
                    inside(packet, all, entry).addEntry(entry, start);
                }
            }
        }
    }

    private Entries inside(PacketFields fields, Criteria criteria, XmlElement where) throws CannotExpress {
        if (depth > DEEPEST) {
            throw new CannotExpress(where.place(), "it holds itself, or is nested more than " + DEEPEST + " deep");
        }
        return new Entries(systems, definitions, message, known, fields, criteria, depth + 1);
    }

    private void addEntry(XmlElement entry, OptionalLong containerStart) throws CannotExpress {
        for (XmlElement location : entry.all("LocationInContainerInBits")) {
            moveTo(location, containerStart);
        }
        if (entry.first("RepeatEntry", "Offset")
                .filter(offset ->
                        !offset.first("FixedValue").orElse(offset).text().equals("0"))
                .isPresent()) {
            throw new CannotExpress(entry.place(), "there are gaps between its repetitions");
        }
        Optional<XmlElement> repeats = entry.first("RepeatEntry", "Count");
        String count = repeats.isPresent() ? known.count(repeats.get(), 0, 1) : "";
        switch (entry.name()) {
            case "FixedValueEntry" ->
                addRepeated(entry.attribute("name", "fixed"), count, entry, part -> part.addFixedValue(entry));
            case "ContainerRefEntry" -> {
                XmlElement container = systems.referred(SpaceSystems.Kind.CONTAINER, entry, "containerRef");
                addRepeated(container.attribute("name"), count, entry, part -> part.addContainer(container));
            }
            case "ParameterRefEntry", "ArrayParameterRefEntry", "ArgumentRefEntry", "ArrayArgumentRefEntry" ->
                addValue(value(entry), count, entry.all("DimensionList", "Dimension"));
            default -> throw new CannotExpress(entry.place(), "a layout cannot express " + entry.name());
        }
    }

    private Value value(XmlElement entry) throws CannotExpress {
        boolean argument = entry.name().contains("Argument");
        XmlElement owner = argument
                ? known.argument(entry, entry.attribute("argumentRef", entry.attribute("parameterRef")))
                : systems.referred(SpaceSystems.Kind.PARAMETER, entry, "parameterRef");
        DataType type = argument
                ? DataType.referred(systems, SpaceSystems.Kind.ARGUMENT_TYPE, owner, "argumentTypeRef")
                : DataType.referred(systems, SpaceSystems.Kind.PARAMETER_TYPE, owner, "parameterTypeRef");
        return new Value(owner, "", owner.attribute("name"), type);
    }

    private void moveTo(XmlElement location, OptionalLong containerStart) throws CannotExpress {
        Optional<BigInteger> bits = location.first("FixedValue")
                .flatMap(value -> Numbers.whole(value.text()))
                .filter(value -> value.bitLength() < 30);
        String from = location.attribute("referenceLocation", "previousEntry");
        boolean fromStart = from.equals("containerStart")
                && containerStart.isPresent()
                && packet.position().isPresent();
        if (bits.isEmpty() || !(fromStart || from.equals("previousEntry"))) {
            throw new CannotExpress(location.place(), "its distance from the field before it is not fixed");
        }
        long behind = fromStart ? packet.position().getAsLong() - containerStart.getAsLong() : 0;
        packet.move(bits.get().longValue() - behind, condition.asCondition(), location);
    }

    private void addFixedValue(XmlElement entry) throws CannotExpress {
        String hex = entry.attribute("binaryValue").strip();
        if (!hex.matches("\\p{XDigit}{1,4096}")) {
            throw new CannotExpress(entry.place(), Problem.quote(hex) + " is not a value in hex");
        }
        String name = entry.attribute("name", "fixed");
        for (int left = Numbers.count(entry.attribute("sizeInBits", Integer.toString(hex.length() * 4)), entry.place());
                left > 0; ) {
            int bits = Math.min(left, Long.SIZE);
            left -= bits;
            ImportedField field =
                    packet.add(name, bits, "", condition.asCondition(), entry).integer(bits, false);
            if (!FILLED_IN_LATER.matcher(name).matches()) {
                field.set(
                        LayoutColumn.MATCH,
                        "0x"
                                + new BigInteger(hex, 16)
                                        .shiftRight(left)
                                        .mod(BigInteger.ONE.shiftLeft(bits))
                                        .toString(16));
            }
        }
    }

    /** {@code count} is the cell Count, or empty for a single value. XTCE 1.1 gives an array's dimensions in the entry. */
    private void addValue(Value value, String count, List<XmlElement> dimensions) throws CannotExpress {
        DataType type = value.type();
        boolean simple = !type.is("Array") && !type.is("Aggregate");
        if (!count.isEmpty() && !(simple && Encodings.isNumber(type.encoding()))) {
            Value element = new Value(value.owner(), value.member(), type.is("Aggregate") ? "" : "value", type);
            addRepeated(value.path(), count, type.element(), part -> part.addValue(element, "", dimensions));
        } else if (type.is("Array")) {
            DataType element = DataType.referred(systems, type.kind(), type.element(), "arrayTypeRef");
            String size =
                    size(dimensions.isEmpty() ? type.all("DimensionList", "Dimension") : dimensions, type.element());
            inside(packet, condition, type.element())
                    .addValue(new Value(value.owner(), value.member(), value.path(), element), size, List.of());
        } else if (type.is("Aggregate")) {
            for (XmlElement member : type.all("MemberList", "Member")) {
                String step = "." + member.attribute("name");
                Value inner = new Value(
                        value.owner(),
                        value.member() + step,
                        StringUtils.stripStart(value.path() + step, "."),
                        DataType.referred(systems, type.kind(), member, "typeRef"));
                inside(packet, condition, member).addValue(inner, "", List.of());
            }
        } else if (!count.equals("0")) {
            addSimple(value, count);
        }
    }

    private void addSimple(Value value, String count) throws CannotExpress {
        XmlElement encoding = value.type().encoding();
        try {
            ImportedField field =
                    new Encodings(packet, known).add(value.path(), encoding, count, condition.asCondition());
            boolean linear = !Encodings.isNumber(encoding) || TypeMeaning.describe(field, value.type(), encoding);
            known.add(value.owner(), value.member(), field, linear);
            if (!linear) {
                definitions.leaveOut(
                        message,
                        encoding.place(),
                        "the unit and ranges of " + value.path(),
                        "its calibration is not linear");
            }
        } catch (Encodings.Skipped skipped) {
            long times = count.isEmpty() ? 1 : NumberUtils.toLong(count, -1);
            if (times < 0) {
                throw new CannotExpress(encoding.place(), String.valueOf(skipped.getMessage()));
            }
            packet.pad(value.path(), skipped.bits() * times, condition.asCondition(), encoding);
            definitions.leaveOut(
                    message, encoding.place(), "the field " + value.path(), String.valueOf(skipped.getMessage()));
        }
    }

    /** An array with several dimensions becomes one list. */
    private String size(List<XmlElement> dimensions, XmlElement array) throws CannotExpress {
        List<String> sizes = new ArrayList<>();
        for (XmlElement dimension : dimensions) {
            String first = known.count(dimension.first("StartingIndex").orElse(dimension), 0, 1);
            sizes.add(known.count(
                    dimension.first("EndingIndex").orElse(dimension), 1L - Numbers.count(first, dimension.place()), 1));
        }
        if (sizes.isEmpty() || (sizes.size() > 1 && !sizes.stream().allMatch(StringUtils::isNumeric))) {
            throw new CannotExpress(array.place(), "it has no dimension, or several of which one varies");
        }
        return sizes.size() == 1
                ? sizes.getFirst()
                : sizes.stream()
                        .map(BigInteger::new)
                        .reduce(BigInteger.ONE, BigInteger::multiply)
                        .toString();
    }

    private void addRepeated(String path, String count, XmlElement where, Element element) throws CannotExpress {
        if (count.isEmpty()) {
            element.addTo(this);
        } else if (!count.equals("0")) {
            PacketFields part = new PacketFields(packet.layout().newPart(path));
            element.addTo(inside(part, Criteria.ALWAYS, where));
            if (!packet.isAtAByte()
                    || !part.isAtAByte()
                    || part.layout().fields().isEmpty()) {
                throw new CannotExpress(where.place(), "the elements of " + path + " are not whole bytes");
            }
            packet.add(path, part.position().orElse(Byte.SIZE), count, condition.asCondition(), where)
                    .set(LayoutColumn.TYPE, part.layout().name());
            if (part.position().isEmpty()) {
                packet.loseCount();
            }
        }
    }
}
