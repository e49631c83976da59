package org.damat.workspace.command;

import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.damat.faults.problem.Problem;
import org.jspecify.annotations.Nullable;

/** Keeps CAP_SYS_BOOT from our children. Protocol stacks have reboot commands, and tests and mutants send them. */
public final class RebootGuard {
    private static final int CAP_SYS_BOOT = 22;
    private static final String STATUS = "/proc/self/status";

    private static @Nullable List<String> wrapper;

    private RebootGuard() {}

    public static synchronized List<String> wrapper() {
        if (wrapper == null) {
            wrapper = choose();
        }
        return wrapper;
    }

    private static List<String> choose() {
        String status = ProcFiles.read(Path.of(STATUS));
        if (!mayReboot(status)) {
            return List.of();
        }
        List<String> words = new ArrayList<>(List.of("setpriv", "--inh-caps=-sys_boot", "--ambient-caps=-sys_boot"));
        // Only root regains its bounding set in each new program, and only root may shrink it.
        if (ProcFiles.field(status, "Uid").equals("0")) {
            words.add("--bounding-set=-sys_boot");
        }
        if (!works(words)) {
            String what = "it may reboot this machine, and setpriv cannot take that right from the tests";
            throw new Problem("this user", what, "Run damat as another user, or install util-linux").refusal();
        }
        return List.copyOf(words);
    }

    /** Without CAP_SETPCAP, setpriv succeeds and drops nothing; so look at what a child is left with. */
    private static boolean works(List<String> words) {
        Command look = new Command(List.of("cat", STATUS), Path.of("/"), System.getenv()).behind(words);
        Programs.Output status = Uncheck.get(() -> Programs.runUnguarded(look, Duration.ofMinutes(1)));
        return status.succeeded() && !mayReboot(status.text());
    }

    private static boolean mayReboot(String status) {
        String permitted = ProcFiles.field(status, "CapPrm");
        return !permitted.isEmpty() && new BigInteger(permitted, 16).testBit(CAP_SYS_BOOT);
    }
}
