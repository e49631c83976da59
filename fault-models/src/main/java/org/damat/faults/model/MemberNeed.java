package org.damat.faults.model;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.damat.faults.rule.Action;
import org.damat.faults.rule.Condition;
import org.damat.faults.rule.Effect;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.Guard;

/**
 * What a struct's member must have for a row to do what it says. Only the compiler knows the member's type, so the
 * header has it check these.
 *
 * @param number the index, the bit, the value, or the bytes of a double
 */
public record MemberNeed(int line, String path, Kind kind, BigInteger number) {
    private static final Pattern INDEX = Pattern.compile("\\[(\\d+)]");

    /** What is needed. The header has a macro for each. */
    public enum Kind {
        ELEMENT,
        BIT,
        POSITIVE,
        NEGATIVE,
        DOUBLE
    }

    /** For each model that has members, by its name. Each need stands once, with the first row that has it. */
    public static Map<String, List<MemberNeed>> byModel(FaultTable table) {
        Map<String, List<MemberNeed>> needs = new HashMap<>();
        Set<List<Object>> seen = new HashSet<>();
        for (Mutant mutant : table.mutants()) {
            FaultModel model = table.models().get(table.modelOf(mutant));
            if (model.takesAStruct()) {
                List<MemberNeed> ofModel = needs.computeIfAbsent(model.name(), _ -> new ArrayList<>());
                new Finder(mutant, model)
                        .needs()
                        .filter(need -> seen.add(List.of(model.name(), need.path, need.kind, need.number)))
                        .forEach(ofModel::add);
            }
        }
        return needs;
    }

    /** The number as 64 unsigned bits. */
    public String operand() {
        return Long.toUnsignedString(number.longValue());
    }

    /** What is wrong with the row if the need is not met. */
    public String inWords() {
        return switch (kind) {
            case ELEMENT -> "names " + path + "[" + number + "], which is past the end of that array";
            case BIT -> "needs bit " + number + " of " + path + ", which is too narrow for that";
            case POSITIVE, NEGATIVE -> "needs the value " + number + ", which does not fit " + path;
            case DOUBLE -> "needs a double, and " + path + " is a float";
        };
    }

    private record Finder(Mutant mutant, FaultModel model) {
        /** A probe reads the members of all rows, and writes only for those that are run. */
        Stream<MemberNeed> needs() {
            Stream<Field> read = Stream.concat(
                    Stream.of(field()),
                    mutant.definition().when().terms().stream().map(Condition.Term::field));
            Stream<MemberNeed> ofRule = mutant.effect() instanceof Effect.Rule rule
                            && mutant.waiver().isEmpty()
                    ? field().isReal() ? ofReal(rule.action()) : ofInteger(rule)
                    : Stream.empty();
            return Stream.concat(read.map(this::pathOf).flatMap(this::elements), ofRule);
        }

        private Field field() {
            return mutant.definition().field();
        }

        private String pathOf(Field field) {
            return model.members().get(field.place().index()).path();
        }

        private Stream<MemberNeed> elements(String path) {
            return INDEX.matcher(path)
                    .results()
                    .map(index -> new MemberNeed(
                            mutant.definition().line(),
                            path.substring(0, index.start()),
                            Kind.ELEMENT,
                            new BigInteger(index.group(1))));
        }

        private Stream<MemberNeed> ofInteger(Effect.Rule rule) {
            Action action = rule.action();
            if (field().bits() < Long.SIZE) {
                // The row's constants are known to fit these bits. Without a BitWidth, they reach to the member's end.
                boolean bounded = mutant.definition().word(Column.BIT_WIDTH).isPresent();
                long reached = bounded ? field().mask() : writtenBits(action) | 1;
                return highestBit(reached << field().shift());
            }
            if (action.kind() == Action.Kind.FLIP || mutant.definition().setsABitPattern()) {
                return highestBit(writtenBits(action));
            }
            return LongStream.concat(constants(action), nearestToZero(rule.guard()))
                    .filter(raw -> raw != 0)
                    .mapToObj(raw -> new BigInteger(field().format(raw)))
                    .map(value -> need(value.signum() > 0 ? Kind.POSITIVE : Kind.NEGATIVE, value));
        }

        private static LongStream constants(Action action) {
            return switch (action.kind()) {
                case SET -> LongStream.of(action.first());
                case DRAW -> LongStream.of(action.first(), action.second());
                default -> LongStream.empty();
            };
        }

        private static long writtenBits(Action action) {
            return action.kind() == Action.Kind.FLIP
                    ? action.first() | action.second()
                    : constants(action).reduce(0, (one, other) -> one | other);
        }

        /** Every integer type has 0, so one that lacks this value has none that the mutant acts on. */
        private LongStream nearestToZero(Guard guard) {
            long zero = field().rank(0);
            if (Long.compareUnsigned(guard.lowest(), zero) > 0) {
                return LongStream.of(field().raw(guard.lowest()));
            }
            return LongStream.of(Long.compareUnsigned(guard.highest(), zero) < 0 ? field().raw(guard.highest()) : 0);
        }

        private Stream<MemberNeed> highestBit(long bits) {
            BigInteger highest = BigInteger.valueOf(Long.SIZE - 1L - Long.numberOfLeadingZeros(bits));
            return bits == 0 ? Stream.empty() : Stream.of(need(Kind.BIT, highest));
        }

        /** Type DOUBLE serves for a float member, unless the row would be invalid with Type FLOAT or is about bits. */
        private Stream<MemberNeed> ofReal(Action action) {
            Definition row = mutant.definition();
            Field asFloat = new Field(field().place(), 0, Float.SIZE, Field.Encoding.REAL);
            Definition narrowed = new Definition(
                    row.line(),
                    row.words(),
                    row.faultClass(),
                    asFloat,
                    row.numbers(),
                    row.when(),
                    row.occurrence(),
                    row.values());
            boolean needsADouble = field().bits() == Double.SIZE
                    && (action.kind() == Action.Kind.FLIP
                            || row.setsABitPattern()
                            || Lowering.lower(narrowed, mutant.part()) instanceof Effect.Invalid);
            return needsADouble ? Stream.of(need(Kind.DOUBLE, BigInteger.valueOf(Double.BYTES))) : Stream.empty();
        }

        private MemberNeed need(Kind kind, BigInteger number) {
            return new MemberNeed(mutant.definition().line(), pathOf(field()), kind, number);
        }
    }
}
