package org.damat.fuzz.plan;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.TestResult;
import org.damat.faults.model.FaultModel;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.Mutant;
import org.damat.faults.problem.Problem;
import org.damat.faults.wording.Text;
import org.damat.probes.jvm.runtime.RecordLayout;
import org.damat.workspace.settings.Setting;
import org.jspecify.annotations.Nullable;

/** Draws plans. The first ones give each message of the corpus as it is. */
public final class Plans {
    private static final List<Integer> EDGES = List.of(0x00, 0x01, 0x7F, 0x80, 0xFE, 0xFF);

    /** The settings that limit what is drawn. */
    public record Bounds(long seed, int maxDegree, int maxLength, List<String> models, Corpus corpus) {}

    /** A model that some test reaches, and the bytes that its messages were seen to have. */
    private record Target(
            int number,
            FaultModel model,
            List<TestResult> tests,
            List<Mutant> operators,
            List<String> messages,
            int extent) {}

    private record Supplied(Target target, String hex) {}

    private final Bounds bounds;
    private final List<Target> targets = new ArrayList<>();
    private final List<Supplied> asTheyAre = new ArrayList<>();

    public Plans(RunResult baseline, Bounds bounds) {
        this.bounds = bounds;
        FaultTable table = baseline.table();
        Map<String, List<Mutant>> operators =
                table.mutants().stream().filter(Mutant::isValid).collect(groupingBy(Mutant::model));
        Set<String> chosen = Set.copyOf(bounds.models());
        for (int number = 0; number < table.models().size(); number++) {
            FaultModel model = table.models().get(number);
            List<TestResult> tests = baseline.suite().testsReaching(number);
            List<Mutant> own = operators.getOrDefault(model.name(), List.of());
            if (chosen.contains(model.name()) && !tests.isEmpty() && !(model.takesAStruct() && own.isEmpty())) {
                Target target = new Target(
                        number,
                        model,
                        tests,
                        own,
                        model.takesAStruct() ? List.of() : bounds.corpus().of(model.name()),
                        extent(baseline, number));
                targets.add(target);
                target.messages().forEach(hex -> asTheyAre.add(new Supplied(target, hex)));
            }
        }
        if (targets.isEmpty()) {
            throw new Problem(
                            Setting.MODELS.flag(),
                            "no test reaches " + Text.some(bounds.models(), 5),
                            "Name other models, or add a test")
                    .refusal();
        }
    }

    /** A sample that was cut short tells only that messages are long. */
    private int extent(RunResult baseline, int model) {
        int longest = baseline.suite().messages(model).stream()
                .mapToInt(message -> message.hex().length() / 2)
                .max()
                .orElse(0);
        return longest >= RecordLayout.SAMPLE_BYTES
                ? bounds.maxLength()
                : Math.max(1, Math.min(bounds.maxLength(), longest - Plan.padding(baseline.table(), model)));
    }

    /** One for each test that a plan can name. */
    public List<Plan> controls() {
        Map<String, Plan> controls = new LinkedHashMap<>();
        targets.forEach(target -> target.tests()
                .forEach(test -> controls.putIfAbsent(
                        test.name(), new Plan(test.name(), target.model().name(), 0, 0, null, List.of()))));
        return List.copyOf(controls.values());
    }

    public Plan number(long number) {
        SplittableRandom random = new SplittableRandom(new SplittableRandom(bounds.seed()).nextLong() + number).split();
        boolean asItIs = number < asTheyAre.size();
        Target target = asItIs ? asTheyAre.get((int) number).target() : pick(targets, random);
        TestResult test = pick(target.tests(), random);
        long call = asItIs || random.nextInt(4) == 0
                ? 0
                : 1 + random.nextLong(test.observations().calls(target.number()));
        Plan plain = new Plan(
                test.name(),
                target.model().name(),
                call,
                random.nextLong(),
                asItIs ? asTheyAre.get((int) number).hex() : base(target, random),
                List.of());
        if (asItIs) {
            return plain;
        }
        // Small stacks are likelier, since a program rejects most messages that have many faults.
        int degree = 1 + random.nextInt(1 + random.nextInt(bounds.maxDegree()));
        int extent = plain.supplied() == null
                ? target.extent()
                : Math.max(1, plain.supplied().length() / 2);
        return plain.with(Stream.generate(() -> fault(target, extent, random))
                .limit(degree)
                .toList());
    }

    private static @Nullable String base(Target target, SplittableRandom random) {
        return target.messages().isEmpty() || random.nextInt(4) == 0 ? null : pick(target.messages(), random);
    }

    private static Fault fault(Target target, int extent, SplittableRandom random) {
        if (target.model().takesAStruct() || (!target.operators().isEmpty() && random.nextInt(3) == 0)) {
            return new Fault(
                    Fault.Kind.OPERATOR, pick(target.operators(), random).key(), 0, 0);
        }
        int place = random.nextInt(extent);
        return switch (random.nextInt(3)) {
            case 0 -> new Fault(Fault.Kind.FLIP_BITS, "", place, 1 << random.nextInt(Byte.SIZE));
            case 1 -> new Fault(Fault.Kind.SET_BYTE, "", place, pick(EDGES, random));
            default -> new Fault(Fault.Kind.SET_BYTE, "", place, random.nextInt(256));
        };
    }

    private static <T> T pick(List<T> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
