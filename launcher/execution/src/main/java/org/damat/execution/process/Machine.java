package org.damat.execution.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.damat.workspace.command.ProcFiles;

/** The processors and the free memory that we may use, within the limits of any container around us. */
public record Machine(int cores, long freeBytes) {
    private static final Path CGROUPS = Path.of("/sys/fs/cgroup");

    /** The size of a page, which /proc counts memory in. The kernel tells every process, as AT_PAGESZ. */
    static final long PAGE_BYTES =
            pageBytes(ProcFiles.read(Path.of("/proc/self/auxv")).getBytes(ISO_8859_1));

    private static final long AT_PAGESZ = 6;

    static long pageBytes(byte[] auxiliaryVector) {
        LongBuffer pairs =
                ByteBuffer.wrap(auxiliaryVector).order(ByteOrder.nativeOrder()).asLongBuffer();
        return IntStream.range(0, pairs.limit() / 2)
                .filter(pair -> pairs.get(2 * pair) == AT_PAGESZ)
                .mapToLong(pair -> pairs.get(2 * pair + 1))
                .findFirst()
                .orElse(4096);
    }

    public static Machine here() {
        long free = NumberUtils.toLong(ProcFiles.field(ProcFiles.read(Path.of("/proc/meminfo")), "MemAvailable")) << 10;
        String membership = ProcFiles.read(Path.of("/proc/self/cgroup"));
        // Java already applies a container's share of the processors.
        return new Machine(Runtime.getRuntime().availableProcessors(), Math.min(free, freeIn(CGROUPS, membership)));
    }

    /** As if so little were free that executions may use at most that much. */
    public Machine giving(long bytes) {
        return new Machine(cores, Math.min(freeBytes, (long) (bytes / Monitor.USABLE_MEMORY)));
    }

    /** The least that any control group of ours, or above ours, has left. Cached files count as free. */
    static long freeIn(Path cgroups, String membership) {
        long free = Long.MAX_VALUE;
        for (String line : membership.lines().toList()) {
            String[] parts = line.split(":", 3);
            boolean unified = parts[1].isEmpty();
            if (!unified && !parts[1].contains("memory")) {
                continue;
            }
            Path top = unified ? cgroups : cgroups.resolve("memory");
            Path group = top.resolve(parts[2].substring(1)).normalize();
            for (; group != null && group.startsWith(top); group = group.getParent()) {
                String limit = ProcFiles.read(group.resolve(unified ? "memory.max" : "memory.limit_in_bytes"));
                String used =
                        ProcFiles.field(ProcFiles.read(group.resolve("memory.stat")), unified ? "anon" : "total_rss");
                free = Math.min(free, NumberUtils.toLong(limit.strip(), Long.MAX_VALUE) - NumberUtils.toLong(used));
            }
        }
        return free;
    }
}
