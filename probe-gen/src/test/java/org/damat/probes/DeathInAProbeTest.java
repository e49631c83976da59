package org.damat.probes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.damat.probes.jvm.runtime.JavaRuntime;
import org.damat.probes.record.ProbeRecord;
import org.damat.probes.record.RecordFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeathInAProbeTest {
    private static final String TABLE = """
            FaultModel,DataItem,Span,Member,Type,FaultClass,Delta
            M,0,1,,INT,SS,1
            S,,,level,INT,SS,1
            """;

    @TempDir
    Path folder;

    @Test
    void inJavaItIsAnExceptionFromTheProbe() throws IOException {
        Probed program = Probed.in(folder, "uint8_t", 0, List.of("M,0,1,INT,SS,,,,1,,"));
        RecordFile record = program.record(0);
        Map<String, String> variables = Map.of("DAMAT_MUTANT", "0", "DAMAT_RECORD", folder + "/record");
        Consumer<ByteBuffer> probe = JavaRuntime.probeOfBuffers(program.table(), Probed.BUILD_ID, variables);

        probe.accept(ByteBuffer.allocate(1));
        assertThat(record.read().diedInProbe()).isFalse();
        assertThatThrownBy(() -> probe.accept(ByteBuffer.allocate(1).asReadOnlyBuffer()))
                .hasMessageContaining("read-only");
        assertThat(record.read().diedInProbe()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            read-only,   0, true,  -O2
            read-only,   1, true,  -O2
            read-only,   1, true,  -O0
            unreadable,  0, true,  -O2
            unreadable,  1, true,  -O2
            unreadable, -2, true,  -O2
            first,       1, true,  -O2
            child,       0, true,  -O2
            own,         0, false, -O2
            own,         1, false, -O2
            read-only,   0, true,  -O2 -DDAMAT_BARE_METAL
            read-only,   1, true,  -O2 -DDAMAT_BARE_METAL
            own,         0, false, -O2 -DDAMAT_BARE_METAL
            """)
    void theRecordTellsTheProbesOwnFaultFromTheProgramsOne(String how, int mutant, boolean inProbe, String flags)
            throws IOException {
        ProbeRecord record = Probed.ofTable(folder, "uint8_t", 0, TABLE)
                .compile("gcc -DMUTATIONOPT=-2 " + flags + " \"$SRC/fatal.c\" -o fatal")
                .recorded(mutant, ended -> assertThat(ended.status()).isNotZero(), "./fatal", how);

        assertThat(record.diedInProbe()).isEqualTo(inProbe);
    }

    /** Selectors 2 and 3 are the null mutants. The page was writable in an earlier call, so no mark shows this fault. */
    @ParameterizedTest
    @CsvSource({"2, -2, -O2", "3, -2, -O2", "2, 2, -O2", "3, 3, -O2", "2, -2, -O2 -DDAMAT_BARE_METAL"})
    void nullMutantWritesWhereItsMutantWrites(int selector, int build, String flags) throws IOException {
        ProbeRecord record = Probed.ofTable(folder, "uint8_t", 0, TABLE)
                .compile("gcc -DMUTATIONOPT=" + build + " " + flags + " \"$SRC/fatal.c\" -o fatal")
                .recorded(selector, ended -> assertThat(ended.status()).isNotZero(), "./fatal", "same-page");

        assertThat(record.stamped()).isTrue();
        assertThat(record.applications().count()).isOne();
    }
}
