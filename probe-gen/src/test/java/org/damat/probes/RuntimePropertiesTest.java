package org.damat.probes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.damat.faults.model.Mutant;

class RuntimePropertiesTest {
    private static final List<PlainModel.Element> ELEMENTS = List.of(
            new PlainModel.Element("unsigned char", 8, false),
            new PlainModel.Element("char", 8, false),
            new PlainModel.Element("int8_t", 8, true),
            new PlainModel.Element("short", 16, true),
            new PlainModel.Element("uint16_t", 16, false),
            new PlainModel.Element("int", 32, true),
            new PlainModel.Element("unsigned", 32, false),
            new PlainModel.Element("long", 64, true),
            new PlainModel.Element("uint64_t", 64, false),
            new PlainModel.Element("float", 32, false),
            new PlainModel.Element("double", 64, false));
    private static final int ROWS = 150;
    private static final int MESSAGES = 40;
    private static final int LENGTH = 13;

    @Property(seed = "7", tries = 3, shrinking = net.jqwik.api.ShrinkingMode.OFF)
    void theCompiledRuntimeDoesWhatThePlainModelSaysAndObservesExactlyWhatWouldApply(@ForAll long seed)
            throws IOException {
        Path folder = Files.createDirectories(Path.of("target/runtime-properties"));
        Random random = new Random(seed);
        for (PlainModel.Element element : ELEMENTS) {
            int padding = random.nextInt(3);
            List<PlainModel.Line> lines =
                    Stream.generate(() -> line(random, element)).limit(ROWS).toList();
            List<long[]> messages = Stream.generate(() -> message(random, element))
                    .limit(MESSAGES)
                    .toList();
            Probed program = Probed.in(
                    folder,
                    element.name(),
                    padding,
                    lines.stream().map(PlainModel.Line::csv).toList());
            List<List<long[]>> outputs = program.withDriver().mutate(messages, seed >>> 1);
            BitSet wouldApply = program.observe(messages).wouldApply();

            for (Mutant mutant : program.table().mutants()) {
                List<long[]> output = outputs.get(mutant.id());
                PlainModel model = new PlainModel(
                        element, padding, lines.get(mutant.definition().line() - 2), mutant.part());
                boolean applied =
                        IntStream.range(0, MESSAGES).anyMatch(at -> !Arrays.equals(messages.get(at), output.get(at)));
                if (mutant.isValid()) {
                    IntStream.range(0, MESSAGES).forEach(at -> model.check(messages.get(at), output.get(at)));
                }
                assertThat(applied).as(mutant.key()).isEqualTo(wouldApply.get(mutant.id()));
                assertThat(applied && !mutant.isValid()).as(mutant.key()).isFalse();
            }
            assertThat(wouldApply.cardinality()).as("mutants put to the test").isGreaterThan(ROWS / 3);
        }
    }

    static PlainModel.Line line(Random random, PlainModel.Element element) {
        String type = pick(
                random,
                List.of("INT", "LONG", "HEX", "BIN", element.name().equals("double") ? "DOUBLE" : "FLOAT", "DOUBLE"));
        boolean wideFloat = type.equals("FLOAT") && !element.name().equals("float") && random.nextBoolean();
        int span = switch (type) {
            case "DOUBLE" -> 64 / element.bits();
            case "FLOAT" -> Math.max(1, (wideFloat ? 64 : 32) / element.bits());
            default -> 1 + random.nextInt(64 / element.bits());
        };
        int width = type.equals("FLOAT") ? 32 : span * element.bits();
        boolean real = type.equals("FLOAT") || type.equals("DOUBLE");
        String operator = pick(random, List.of("VAT VBT VOR FVAT FVBT INV FVOR IV SS ASA HV BF".split(" ")));
        Supplier<BigDecimal> number = () -> switch (operator) {
            case "BF" -> BigDecimal.valueOf(random.nextInt(width));
            case "HV" -> BigDecimal.valueOf(1 + random.nextInt(5));
            default -> real ? BigDecimal.valueOf(random.nextInt(-40, 40), random.nextInt(2)) : whole(random, width);
        };
        List<BigDecimal> range = Stream.generate(number).limit(2).sorted().toList();
        BigDecimal delta = random.nextInt(4) == 0 ? number.get() : BigDecimal.ONE;
        BigDecimal state = BigDecimal.valueOf(random.nextInt(-1, 2));
        return new PlainModel.Line(
                random.nextInt(3),
                span,
                type,
                operator,
                List.of(range.get(0), range.get(1), number.get(), delta, state, number.get()));
    }

    /** Near zero, near an end of the width, or anywhere in it. */
    private static BigDecimal whole(Random random, int width) {
        BigInteger half = BigInteger.TWO.pow(width - 1);
        BigInteger near = pick(
                random,
                List.of(
                        BigInteger.ZERO,
                        BigInteger.ZERO,
                        half,
                        half.negate(),
                        half.shiftLeft(1),
                        new BigInteger(width - 1, random)));
        return new BigDecimal(near.add(BigInteger.valueOf(random.nextInt(-3, 4))));
    }

    static long[] message(Random random, PlainModel.Element element) {
        long mask = -1L >>> (64 - element.bits());
        long small = element.bits() == 32
                ? Float.floatToRawIntBits(random.nextInt(-4, 5))
                : Double.doubleToRawLongBits(random.nextInt(-4, 5));
        return LongStream.generate(() ->
                        pick(random, List.of(0L, 0L, 1L, 2L, -1L, mask >>> 1, ~(mask >>> 1), small, random.nextLong()))
                                & mask)
                .limit(LENGTH)
                .toArray();
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
