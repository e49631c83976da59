package org.damat.workspace.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class ProgramsTest {
    private static Programs.Output bash(String script, Duration limit) throws IOException {
        return Programs.run(new Command(List.of("bash", "-c", script), Path.of("/"), System.getenv()), limit);
    }

    @Property(seed = "1", tries = 40)
    void anyTextStaysOneWordOfACommand(
            @ForAll @Chars({'a', '\'', '"', '\\', '$', ' ', '\n', '*', ';', '~'}) @StringLength(max = 8) String text)
            throws IOException {
        assertThat(bash("printf '<%s>' " + Shell.word(text), Duration.ofMinutes(1))
                        .text())
                .isEqualTo("<" + text + ">");
    }

    @Test
    void bothOutputsAndTheStatusComeBackAndTheInputIsEmpty() throws IOException {
        assertThat(bash("cat; echo one; echo two >&2; exit 3", Duration.ofMinutes(1)))
                .isEqualTo(new Programs.Output(3, "one\ntwo"));
    }

    @Test
    void aCommandThatPassesItsLimitIsEndedWithWhatItStarted() throws IOException {
        Programs.Output output = bash("sleep 600 & echo $!; wait", Duration.ofSeconds(1));

        assertThat(output.succeeded()).isFalse();
        assertThat(ProcFiles.read(Path.of("/proc", output.text(), "cmdline"))).isEmpty();
    }
}
