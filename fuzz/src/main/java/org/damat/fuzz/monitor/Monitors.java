package org.damat.fuzz.monitor;

import java.time.Duration;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.damat.engine.plan.ResourceLimits;
import org.damat.workspace.command.Programs;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;

/** The monitors that the user has asked for, besides the process's own end. Each text is empty if not. */
public record Monitors(String health, String gdbServer, String gdb, String program) {
    private static final Duration LEAST_PATIENCE = Duration.ofSeconds(10);

    public static Monitors of(Settings settings) {
        String server = settings.text(Setting.GDB).replaceFirst("^:?(\\d+)$", "localhost:$1");
        if (!server.isEmpty() && !server.matches("[\\w.-]+:\\d{1,5}")) {
            throw settings.refusal(Setting.GDB, "Write a port, or a host and a port: localhost:1234");
        }
        String gdb = server.isEmpty()
                ? ""
                : Stream.of("gdb-multiarch", "gdb")
                        .filter(name -> Programs.isOnPath(name, settings.environment()))
                        .findFirst()
                        .orElseThrow(() -> settings.refusal(
                                Setting.GDB, "There is no GDB here; install the package gdb-multiarch"));
        if (!server.isEmpty() && settings.text(Setting.GDB_PROGRAM).isEmpty()) {
            throw settings.refusal(
                    Setting.GDB, "GDB needs the target's ELF file too; set " + Setting.GDB_PROGRAM.variable());
        }
        return new Monitors(
                settings.text(Setting.HEALTH),
                server,
                gdb,
                server.isEmpty() ? "" : settings.path(Setting.GDB_PROGRAM).toString());
    }

    boolean areAny() {
        return !health.isEmpty() || !gdbServer.isEmpty();
    }

    /** For each monitor. */
    static Duration patience(ResourceLimits test) {
        return ObjectUtils.max(LEAST_PATIENCE, test.time());
    }

    /** The limits of an execution, which the monitors are part of. */
    public ResourceLimits around(ResourceLimits test) {
        return areAny()
                ? new ResourceLimits(test.time().plus(patience(test).multipliedBy(3)), test.bytes(), test.isHangLimit())
                : test;
    }
}
