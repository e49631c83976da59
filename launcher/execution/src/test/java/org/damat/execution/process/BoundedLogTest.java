package org.damat.execution.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class BoundedLogTest {
    private static final int KEPT = 256 << 10;

    @Property(seed = "3", tries = 40)
    void aLogIsTheWholeOutputOrItsStartAndEnd(@ForAll @Size(max = 6) List<@IntRange(max = 400_000) Integer> writes)
            throws IOException {
        BoundedLog log = new BoundedLog();
        ByteArrayOutputStream all = new ByteArrayOutputStream();

        for (int length : writes) {
            byte[] bytes = new byte[length];
            new Random(length).nextBytes(bytes);
            log.write(bytes);
            all.write(bytes);
        }

        String output = all.toString(ISO_8859_1);
        int leftOut = output.length() - 2 * KEPT;
        String expected = leftOut <= 0
                ? output
                : output.substring(0, KEPT) + "\n[damat left out " + leftOut + " bytes here]\n"
                        + output.substring(KEPT + leftOut);
        assertThat(new String(log.bytes(), ISO_8859_1).equals(expected)).isTrue();
    }
}
