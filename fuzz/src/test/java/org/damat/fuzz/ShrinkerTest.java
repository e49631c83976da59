package org.damat.fuzz;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.damat.fuzz.monitor.Symptom;
import org.damat.fuzz.plan.Fault;
import org.damat.fuzz.plan.Plan;

class ShrinkerTest {
    private static Attempt attempt(Plan plan, Set<Integer> needed) {
        boolean shows = plan.faults().stream().map(Fault::place).toList().containsAll(needed);
        return new Attempt(
                plan,
                Optional.of("00"),
                Optional.of(new Symptom(Symptom.Kind.CRASH, shows ? "ours" : "another", "")),
                "");
    }

    @Property(seed = "6", tries = 200)
    void justTheFaultsThatTheCauseNeedsAreLeft(@ForAll long seed) throws IOException, InterruptedException {
        Random random = new Random(seed);
        Set<Integer> needed = random.ints(1 + random.nextInt(4), 0, 10).boxed().collect(toSet());
        Plan plan = new Plan(
                "t",
                "M",
                0,
                0,
                "ff",
                IntStream.range(0, 10)
                        .mapToObj(place -> new Fault(Fault.Kind.SET_BYTE, "", place, 1))
                        .toList());

        Plan shrunk = Shrinker.shrink(attempt(plan, needed), simpler -> Optional.of(attempt(simpler, needed)))
                .plan();

        assertThat(shrunk.faults()).extracting(Fault::place).containsExactlyInAnyOrderElementsOf(needed);
        assertThat(shrunk.supplied()).isNull();
    }
}
