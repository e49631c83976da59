package org.damat.importers.xtce;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.layout.LayoutColumn;
import org.damat.faults.problem.Problem;
import org.damat.importers.model.CannotExpress;
import org.damat.importers.model.ImportedField;
import org.damat.importers.model.Numbers;
import org.damat.importers.xml.XmlElement;

/** The fields of one packet that comparisons and sizes can refer to. */
final class KnownFields {
    private final SpaceSystems systems;

    /** By the parameter's or argument's element, and the path of a member of it. */
    private final Map<List<Object>, ImportedField> fields = new HashMap<>();

    private final Set<ImportedField> notLinear = new HashSet<>();
    private final Map<String, XmlElement> arguments = new HashMap<>();

    KnownFields(SpaceSystems systems, List<XmlElement> arguments) {
        this.systems = systems;
        arguments.forEach(argument -> this.arguments.put(argument.attribute("name"), argument));
    }

    XmlElement argument(XmlElement from, String name) throws CannotExpress {
        XmlElement argument = arguments.get(name);
        if (argument == null) {
            throw new CannotExpress(from.place(), "the command has no argument " + Problem.quote(name));
        }
        return argument;
    }

    /** {@code member} is empty, or a path that starts with a dot. */
    void add(XmlElement owner, String member, ImportedField field, boolean linear) {
        fields.put(List.of(owner, member), field);
        if (!linear) {
            notLinear.add(field);
        }
    }

    /** The integer that an element refers to with parameterRef, argumentRef or argumentName. */
    ImportedField integer(XmlElement reference) throws CannotExpress {
        String parameter = reference.attribute("parameterRef");
        String whole = StringUtils.firstNonEmpty(
                parameter, reference.attribute("argumentRef"), reference.attribute("argumentName"), " ");
        int dot = whole.indexOf('.', whole.lastIndexOf('/') + 1);
        String name = dot < 0 ? whole : whole.substring(0, dot);
        Optional<XmlElement> owner = parameter.isEmpty()
                ? Optional.ofNullable(arguments.get(name))
                : systems.find(SpaceSystems.Kind.PARAMETER, reference, name);
        ImportedField field = owner.map(found -> fields.get(List.of(found, whole.substring(name.length()))))
                .filter(found -> found.asInteger().isPresent()
                        && found.cell(LayoutColumn.COUNT).isEmpty())
                .filter(_ -> reference.attribute("instance", "0").equals("0"))
                .orElseThrow(() -> new CannotExpress(
                        reference.place(),
                        "it depends on " + whole + ", which is not an earlier integer of the packet"));
        if (notLinear.contains(field) && usesCalibratedValue(reference)) {
            throw new CannotExpress(
                    reference.place(), "it depends on the calibrated value of " + whole + ", which is not linear");
        }
        return field;
    }

    static boolean usesCalibratedValue(XmlElement reference) {
        return reference.isTrue("useCalibratedValue", true);
    }

    /**
     * The cell Count for a FixedValue or a DynamicValue inside the element.
     *
     * @param addend is added to the value
     * @param divisor then divides it
     */
    String count(XmlElement holder, long addend, int divisor) throws CannotExpress {
        Optional<XmlElement> dynamic = holder.first("DynamicValue");
        if (dynamic.isEmpty()) {
            String text = holder.first("FixedValue").orElse(holder).text();
            long value = (text.equals("-1") ? -1 : Numbers.count(text, holder.place())) + addend;
            if (value % divisor != 0) {
                throw new CannotExpress(holder.place(), "its size is not a whole number of bytes");
            }
            return Long.toString(value / divisor);
        }
        XmlElement reference = dynamic.get().children().stream()
                .filter(child -> child.name().endsWith("InstanceRef"))
                .findFirst()
                .orElse(holder);
        ImportedField source = integer(reference);
        Optional<XmlElement> adjustment = dynamic.get().first("LinearAdjustment");
        Optional<BigInteger> slope = Numbers.whole(
                adjustment.map(line -> line.attribute("slope", "1")).orElse("1"));
        Optional<BigInteger> intercept = Numbers.whole(
                adjustment.map(line -> line.attribute("intercept", "0")).orElse("0"));
        if (slope.isEmpty()
                || slope.get().signum() <= 0
                || intercept.isEmpty()
                || (source.isScaled() && usesCalibratedValue(reference))) {
            throw new CannotExpress(
                    holder.place(), "its size is not a whole multiple of " + source.name() + " plus a whole number");
        }
        return formula(
                source.name(),
                slope.get(),
                intercept.get().add(BigInteger.valueOf(addend)),
                BigInteger.valueOf(divisor));
    }

    private static String formula(String name, BigInteger factor, BigInteger addend, BigInteger divisor) {
        BigInteger common = factor.gcd(addend).gcd(divisor);
        String product = name + (factor.equals(common) ? "" : " * " + factor.divide(common));
        String sum = product
                + (addend.signum() == 0
                        ? ""
                        : (addend.signum() > 0 ? " + " : " - ")
                                + addend.divide(common).abs());
        return divisor.equals(common) ? sum : "(" + sum + ") / " + divisor.divide(common);
    }
}
