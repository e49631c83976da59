package org.damat.execution.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.damat.execution.process.BoundedLog;
import org.damat.execution.process.Exit;
import org.damat.execution.process.RunningCommand;
import org.damat.testkit.Needs;
import org.damat.testkit.Program;
import org.damat.workspace.command.Command;
import org.damat.workspace.files.Workspace;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A sandbox may be used again only if it is as new. Each way to leave something in it must show. */
class KeptSandboxTest {
    @TempDir
    Path project;

    private Command place;
    private LiveSandbox sandbox;

    @BeforeEach
    void start() throws IOException {
        Needs.that(
                "bubblewrap can make overlays",
                "bwrap --unshare-all --ro-bind / / --overlay-src /etc --tmp-overlay /etc true");
        Program.shell(project, "mkdir -p results deep/er blank && echo old > deep/er/file")
                .ok();
        place = new Command(List.of(), project, System.getenv());
        Sandbox plan = new Sandbox(
                Sandbox.Mode.OVERLAY,
                List.of(project),
                List.of(),
                List.of(Path.of("/var/tmp")),
                0,
                Sandbox.CopyCost.LOW,
                false);
        sandbox = plan.start(place, plan.overlaidRoots(), project.resolve("results"));
    }

    @AfterEach
    void stop() {
        Optional.ofNullable(sandbox).ifPresent(LiveSandbox::close);
    }

    private String run(String script) throws IOException {
        BoundedLog log = new BoundedLog();
        Exit exit = sandbox.supervisor()
                .run(
                        place.behind(List.of("bash", "-ec", script)),
                        new RunningCommand(Duration.ofMinutes(1), Long.MAX_VALUE),
                        log);
        assertThat(exit.status()).as(log.text()).isZero();
        return log.text();
    }

    private boolean mayBeKept() {
        return sandbox.isSafeToClean() && sandbox.isAsNew();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "touch new",
                "touch deep/er/new",
                "echo >> deep/er/file",
                "rm deep/er/file",
                "chmod 600 deep/er/file",
                "touch deep/er/file",
                "mv deep/er deep/other",
                "rmdir blank",
                "ln -s x results/link",
                "mkfifo pipe",
                "chmod 500 .",
                "chmod 500 results",
                "rmdir results && ln -s /tmp results",
                "touch /dev/shm/x",
                "touch /dev/x",
                "rm /dev/fd && touch /dev/other",
                "touch /run/x",
                "touch /run/damat/x",
                "rmdir /run/damat && ln -s /tmp /run/damat",
                "touch /var/tmp/x",
                "touch /dev/mqueue/x",
                "ipcmk -M 8",
                "ipcmk -Q",
                "ipcmk -S 1"
            })
    void thisIsNoticed(String script) throws IOException {
        assertThat(mayBeKept()).isTrue();

        run(script);

        assertThat(mayBeKept()).isFalse();
        assertThat(Program.shell(project, "find . | sort | xargs; cat deep/er/file")
                        .ok())
                .isEqualTo(". ./blank ./deep ./deep/er ./deep/er/file ./results\nold\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "::1"})
    void aClosedConnectionThatStillHoldsItsPortIsNoticed(String address) throws IOException {
        Needs.that("perl has sockets", "perl -MIO::Socket::IP -e 1");

        run("""
        perl -MIO::Socket::IP -e '
          $l = IO::Socket::IP->new(LocalHost => q(%1$s), LocalPort => 4000, Listen => 1);
          $c = IO::Socket::IP->new(PeerHost => q(%1$s), PeerPort => 4000);
          $l->accept->close'""".formatted(address));

        assertThat(mayBeKept()).isFalse();
    }

    @Test
    void readingIsNoChangeAndNoProcessOrStateOfTheShellOutlastsItsCommand() throws IOException {
        String look = "umask; echo $PWD ${LEFT-}; ulimit -n; grep -h '^flags\\|^SigIgn' /proc/self/fdinfo/1 "
                + "/proc/self/status; set -- /proc/[0-9]*; echo $#";
        String first = run(look);

        run("cat deep/er/file; ls -R; umask 777; export LEFT=1; ulimit -n 20; cd /; sleep 600 & setsid"
                + " -f env -i sleep 600; dd oflag=nonblock count=0; kill -TERM 1");

        assertThat(mayBeKept()).isTrue();
        assertThat(run(look)).isEqualTo(first);
    }

    @Test
    void aCopyIsRestoredWhateverWasDoneToIt(@TempDir Path scratch) throws IOException {
        ProjectCopy copy = new ProjectCopy(scratch, List.of(project), root -> root, Workspace.at(project));
        String listing = "find . -printf '%p %m\\n' | sort; find . -type f -printf '%T@\\n'; cat deep/er/file";
        String asNew = Program.shell(copy.locate(project), listing).ok();
        assertThat(copy.restore()).isTrue();

        for (String change : List.of(
                "touch deep/new",
                "echo new > deep/er/file",
                "rm -r deep",
                "chmod 0 deep",
                "rmdir blank && touch blank",
                "chmod +x deep/er/file")) {
            Program.shell(copy.locate(project), change).ok();

            assertThat(copy.restore()).as(change).isFalse();
            assertThat(Program.shell(copy.locate(project), listing).ok())
                    .as(change)
                    .isEqualTo(asNew);
        }
    }
}
