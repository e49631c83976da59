package org.damat.execution.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.damat.testkit.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MachineTest {
    @Test
    void thePageSizeIsTheOneThatTheKernelTells() {
        ByteBuffer vector = ByteBuffer.allocate(48)
                .order(ByteOrder.nativeOrder())
                .putLong(17)
                .putLong(6)
                .putLong(6)
                .putLong(65_536);

        assertThat(Machine.pageBytes(vector.array())).isEqualTo(65_536);
        assertThat(Long.toString(Machine.PAGE_BYTES))
                .isEqualTo(Program.run(Path.of("/"), "getconf", "PAGESIZE").ok().strip());
    }

    @TempDir
    Path cgroups;

    private void write(String name, String text) throws IOException {
        Files.createDirectories(cgroups.resolve(name).getParent());
        Files.writeString(cgroups.resolve(name), text);
    }

    @Test
    void theTightestGroupAboveUsLimitsMemory() throws IOException {
        write("pod/memory.max", "1000\n");
        write("pod/memory.stat", "anon_thp 0\nanon 300\nfile 600\n");
        write("pod/job/memory.max", "max\n");

        assertThat(Machine.freeIn(cgroups, "0::/pod/job\n")).isEqualTo(700);
    }

    @Test
    void aContainerOfTheOlderKindSeesItsGroupAtTheTop() throws IOException {
        write("memory/memory.limit_in_bytes", "5000\n");
        write("memory/memory.stat", "total_rss 1000\n");

        assertThat(Machine.freeIn(cgroups, "4:memory:/docker/abc\n1:cpu:/\n")).isEqualTo(4000);
    }
}
