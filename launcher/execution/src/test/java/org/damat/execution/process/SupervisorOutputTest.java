package org.damat.execution.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class SupervisorOutputTest {
    private static final String MARK = "\u001emark";

    @Property(seed = "1", tries = 300)
    void outputAndReportsComeApartHoweverThePipeCutsThem(
            @ForAll @Chars({'\u001e', 'm', 'a', 'r', '\u001f', '\n'}) @StringLength(max = 30) String text,
            @ForAll @IntRange(min = 1, max = 9) int piece)
            throws IOException {
        InputStream pipe =
                new ByteArrayInputStream(
                        (text + MARK + "139 1 0m9.000s 0m9.000s\n1m0,250s 0m0,001s\n\u001f").getBytes(UTF_8)) {
                    @Override
                    public synchronized int read(byte[] bytes, int offset, int length) {
                        return super.read(bytes, offset, piece);
                    }
                };
        SupervisorOutput reader = new SupervisorOutput(pipe, MARK);
        ByteArrayOutputStream output = new ByteArrayOutputStream();

        assertThat(reader.next(output)).contains(new SupervisorOutput.Report(139, true, 60_251));
        assertThat(reader.next(output)).isEmpty();
        assertThat(output.toString(UTF_8)).isEqualTo(text);
    }
}
