package org.damat.cli.setup;

import java.util.List;
import org.damat.execution.sandbox.SandboxFinder;
import org.damat.workspace.command.Command;
import org.damat.workspace.command.Programs;

/**
 * Something that damat can use, and whether this machine has it.
 *
 * @param lack what is wrong and what to do; empty if it is there
 */
public record Requirement(String name, boolean essential, String brings, String lack) {
    public static List<Requirement> all() {
        return List.of(
                new Requirement("Java " + Runtime.version().feature(), true, "runs damat", ""),
                program("bash", "bash", true, "runs your scripts"),
                program("setsid", "util-linux", true, "lets damat end all that a test started"),
                program("cc", "gcc", false, "builds C probes, the sample and intercepting libraries"),
                program("make", "make", false, "builds the tutorial"),
                new Requirement(
                        "bubblewrap",
                        false,
                        "runs tests in parallel, each in a sandbox",
                        SandboxFinder.lack(Command.callerEnvironment(), false)),
                new Requirement(
                        "overlays",
                        false,
                        "let sandboxes start with no copy of the project",
                        SandboxFinder.lack(Command.callerEnvironment(), true)),
                program("ctest", "cmake", false, "lists a CMake project's tests, for init --discover"),
                program("meson", "meson", false, "lists a Meson project's tests, for init --discover"),
                program("javac", "default-jdk-headless", false, "builds Java probes"),
                program("arm-none-eabi-gcc", "gcc-arm-none-eabi", false, "builds the Cortex-M example"),
                program("qemu-system-arm", "qemu-system-arm", false, "runs the Cortex-M example"),
                program("addr2line", "binutils", false, "names the place of a crash, for fuzz"),
                program("gdb-multiarch", "gdb-multiarch", false, "examines a remote target, for fuzz --gdb"),
                program("sbatch", "slurm-client", false, "reaches a cluster, for run --on slurm"));
    }

    private static Requirement program(String name, String debianPackage, boolean essential, String brings) {
        return new Requirement(
                name,
                essential,
                brings,
                Programs.isOnPath(name, Command.callerEnvironment()) ? "" : "install the package " + debianPackage);
    }

    public boolean isMet() {
        return lack.isEmpty();
    }
}
