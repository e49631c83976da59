package org.damat.fuzz.monitor;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** What GDB saw of a remote target. */
record TargetState(String said) {
    private static final Pattern EXCEPTION = Pattern.compile("damat: exception (\\d{1,3})");
    private static final Pattern STATUS = Pattern.compile("CFSR 0x(\\p{XDigit}{8})");
    private static final Pattern FRAME =
            Pattern.compile("(?m)^#\\d+ +(?:0x\\p{XDigit}+ in )?([\\w:~]+) \\(.*?(?: at (\\S+:\\d+))?$");
    private static final Pattern WILD_CALL = Pattern.compile("\\?\\? \\(\\)\nLine (\\d+) of \"(.*?)\".*?<(\\w+)");
    private static final Map<String, String> FAULTS =
            Map.of("3", "HardFault", "4", "MemManage fault", "5", "BusFault", "6", "UsageFault", "7", "SecureFault");

    /** The bits of CFSR, from the lowest; a dash is one that names no cause. */
    private static final List<String> BITS =
            List.of(StringUtils.split("IACCVIOL DACCVIOL - MUNSTKERR MSTKERR MLSPERR - - IBUSERR PRECISERR IMPRECISERR"
                    + " UNSTKERR STKERR LSPERR - - UNDEFINSTR INVSTATE INVPC NOCP STKOF - - - UNALIGNED"
                    + " DIVBYZERO"));

    boolean wasReached() {
        return said.contains("damat: attached");
    }

    /** A Cortex-M that is in the handler of a fault. Its cause lies in the frame that the fault broke into. */
    Optional<Symptom> fault() {
        return EXCEPTION
                .matcher(said)
                .results()
                .findFirst()
                .map(number -> FAULTS.get(number.group(1)))
                .map(name -> {
                    long status = STATUS.matcher(said)
                            .results()
                            .mapToLong(found -> Long.parseLong(found.group(1), 16))
                            .findFirst()
                            .orElse(0);
                    String bits = IntStream.range(0, BITS.size())
                            .filter(bit -> ((status >> bit) & 1) != 0)
                            .mapToObj(BITS::get)
                            .filter(bit -> !bit.equals("-"))
                            .collect(joining(", "));
                    String backtrace = StringUtils.substringBefore(said, "damat: exception");
                    String broken = backtrace.substring(Math.max(0, backtrace.indexOf("<signal handler called>")));
                    return new Symptom(
                            Symptom.Kind.CRASH,
                            name
                                    + (bits.isEmpty() ? "" : " (" + bits + ")")
                                    + StringUtils.defaultIfEmpty(place(broken, true), caller()),
                            details());
                });
    }

    private String caller() {
        return WILD_CALL
                .matcher(said)
                .results()
                .findFirst()
                .map(call ->
                        " in " + call.group(3) + " at " + FilenameUtils.getName(call.group(2)) + ":" + call.group(1))
                .orElse("");
    }

    /** " in main", or nothing. Where in a loop a target is stopped is chance, so this has no line. */
    String function() {
        return place(said, false);
    }

    private static String place(String backtrace, boolean withLine) {
        return FRAME.matcher(backtrace)
                .results()
                .findFirst()
                .map(frame -> " in " + frame.group(1)
                        + (withLine && frame.group(2) != null ? " at " + FilenameUtils.getName(frame.group(2)) : ""))
                .orElse("");
    }

    String details() {
        return said.lines()
                .filter(line -> line.startsWith("#") || line.startsWith("CFSR"))
                .distinct()
                .collect(joining("\n"));
    }
}
