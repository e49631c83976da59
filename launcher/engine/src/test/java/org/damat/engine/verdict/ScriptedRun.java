package org.damat.engine.verdict;

import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.Started;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.plan.Simulation;
import org.damat.probes.record.Applications;
import org.damat.probes.record.Identity;
import org.damat.probes.record.Observation;

/**
 * A journal as a script of tokens. Each execution starts after the previous one has ended, and is a capital letter if it is
 * unmutated. Test t takes t + 1 times 12 seconds.
 *
 * <pre>
 * p passed    f failed         t timed out under contention   d hit the soft timeout   h hit the hang limit
 * s skipped   w wrong binary   n left no row                  b its before script failed
 * </pre>
 *
 * These suffixes may follow:
 *
 * <pre>
 * -     nothing was applied         _     no mutant would have applied
 * ?     no probe was reached        ~     it was still running when the next one started
 * &lt;     it is reused from run 1     4     its concurrency, if that is not 1
 * !     it is of the null mutant    %     it acted on only one of two messages
 * +     it wrote files
 * /2.1  of mutant 2 and test 1, where either is not 0
 * *8    eight such executions
 * </pre>
 */
public final class ScriptedRun {
    /** So many passes that two failures make a kill. The last verifies the probe. */
    public static final String RELIABLE = "P*39 p! ";

    private static final Map<Character, TestOutcome.Cause> CAUSES = Map.of(
            'p',
            TestOutcome.Cause.PASSED,
            'f',
            TestOutcome.Cause.EXIT_STATUS,
            't',
            TestOutcome.Cause.REPORTED_TIMEOUT,
            'd',
            TestOutcome.Cause.SOFT_TIMEOUT,
            'h',
            TestOutcome.Cause.HANG_LIMIT,
            'w',
            TestOutcome.Cause.EARLIER_BUILD,
            's',
            TestOutcome.Cause.SKIPPED,
            'n',
            TestOutcome.Cause.NO_ROW,
            'b',
            TestOutcome.Cause.BEFORE_SCRIPT);

    private ScriptedRun() {}

    /** As a run does it, which asks for verdicts after each entry. */
    public static RunState replay(Started started, String script) {
        RunState state = Simulation.createState(started);
        for (Entry entry : parse(script)) {
            state.add(entry);
            state.getVerdicts();
        }
        return state;
    }

    /** As a report reads it, which asks only at the end. */
    static RunState read(Started started, String script) {
        RunState state = Simulation.createState(started);
        parse(script).forEach(state::add);
        return state;
    }

    public static List<Entry> parse(String script) {
        List<String> all = Stream.of(StringUtils.split(script))
                .flatMap(token -> Collections.nCopies(
                        NumberUtils.toInt(StringUtils.substringAfter(token, "*"), 1),
                        StringUtils.substringBefore(token, "*"))
                        .stream())
                .toList();
        return IntStream.range(0, all.size())
                .mapToObj(index -> parseEntry(index + 1, all.get(index)))
                .toList();
    }

    private static Entry parseEntry(int id, String text) {
        String token = StringUtils.substringBefore(text, "/");
        int mutant = NumberUtils.toInt(StringUtils.substringBetween(text + ".", "/", "."));
        return switch (token) {
            case "resume" -> new Entry.Resumed(0);
            case "restart" -> new Entry.IsolationChanged(Entry.Isolation.NONE, true);
            case "sandboxed" -> new Entry.IsolationChanged(Entry.Isolation.SANDBOX, true);
            case "in-place" -> new Entry.IsolationChanged(Entry.Isolation.NONE, false);
            case "imported" -> new Entry.ImportEnded(2, List.of(), List.of());
            case "independent" -> new Entry.Dependencies(Map.of(), new BitSet());
            case "dependent" -> new Entry.Dependencies(Map.of(1, List.of(0)), BitSet.valueOf(new long[] {1}));
            case "damaged" -> new Entry.Damaged(id);
            case "unbuilt" -> new Entry.Built(id, mutant, 1, 1, 1, "");
            default -> parseExecution(id, token, mutant, NumberUtils.toInt(StringUtils.substringAfter(text, ".")));
        };
    }

    private static Execution parseExecution(int id, String token, int mutant, int test) {
        boolean unmutated = Character.isUpperCase(token.charAt(0));
        TestOutcome.Cause cause = CAUSES.get(Character.toLowerCase(token.charAt(0)));
        int concurrency = NumberUtils.toInt(token.replaceAll("\\D", ""), 1);
        long millis = 12_000L * (test + 1);
        Observation observation = new Observation(
                token.contains("?") ? Map.of() : Map.of(0, 1L),
                Map.of(),
                BitSet.valueOf(new long[] {token.contains("_") || token.contains("?") ? 0 : -1}),
                Map.of());
        return new Execution(
                id,
                unmutated ? Identity.UNMUTATED : mutant,
                token.contains("!"),
                test,
                test,
                new TestOutcome(
                        cause, cause == TestOutcome.Cause.SOFT_TIMEOUT ? millis : 1, "", TestOutcome.Channel.STATUS),
                new Execution.Usage(
                        id * 1000L,
                        millis,
                        1,
                        0,
                        0,
                        concurrency,
                        token.startsWith("t"),
                        token.contains("~") ? id + 1 : id),
                token.contains("?") ? Execution.Probes.NONE : Execution.Probes.STAMPED,
                new Applications(token.contains("%") ? 2 : 1, 0, unmutated || token.contains("-") ? 0 : 1, null, false),
                token.contains("+"),
                unmutated ? observation : null,
                List.of(),
                token.contains("<") ? new Execution.Origin(1, mutant) : null);
    }
}
