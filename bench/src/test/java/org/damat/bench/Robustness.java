package org.damat.bench;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.LongStream;
import org.damat.engine.plan.UnreliableSuite;

/** Prints how often the rules give the true verdicts on random suites with each kind of trouble. */
public final class Robustness {
    private Robustness() {}

    /** The argument is the number of suites. */
    public static void main(String[] arguments) {
        int suites = Integer.parseInt(arguments[0]);
        System.out.printf("SIMULATED: %d random suites for each line%n", suites);
        for (UnreliableSuite kind : UnreliableSuite.values()) {
            for (boolean sandboxed : List.of(true, false)) {
                List<int[]> runs = LongStream.range(0, suites)
                        .parallel()
                        .mapToObj(seed -> kind.simulate(seed, sandboxed))
                        .map(run -> new int[] {
                            run.right() ? 1 : 0,
                            run.wrong() ? 1 : 0,
                            run.resumed() ? 1 : 0,
                            run.simulation().executions.size()
                        })
                        .toList();
                IntUnaryOperator sum =
                        column -> runs.stream().mapToInt(run -> run[column]).sum();
                System.out.printf(
                        "  %-17s %-9s all right in %5.1f%%; a wrong KILLED or LIVE in %d; resumed %d; %d executions%n",
                        kind,
                        sandboxed ? "sandboxes" : "in place",
                        100.0 * sum.applyAsInt(0) / suites,
                        sum.applyAsInt(1),
                        sum.applyAsInt(2),
                        sum.applyAsInt(3));
            }
        }
    }
}
