package org.damat.execution.sandbox;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.LongUnaryOperator;

/** How many files, and how many bytes, a file system holds. Java's own FileStore does not count files. */
record FileSystemUse(long files, long bytes) {
    /** Places in struct statvfs, which glibc and musl lay out alike on 64-bit Linux. */
    private static final long BLOCK_BYTES = 8;

    private static final long BLOCKS = 16;
    private static final long FREE_BLOCKS = 24;
    private static final long FILES = 40;
    private static final long FREE_FILES = 48;
    private static final long ROOM = 256;

    private static final MethodHandle STATVFS =
            NativeFunctions.find("statvfs", ValueLayout.JAVA_INT, ValueLayout.ADDRESS, ValueLayout.ADDRESS);

    /** Nothing if the path cannot be reached. */
    static Optional<FileSystemUse> of(Path path) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment answer = arena.allocate(ROOM, Long.BYTES);
            if ((int) STATVFS.invokeExact(arena.allocateFrom(path.toString()), answer) != 0) {
                return Optional.empty();
            }
            LongUnaryOperator field = at -> answer.get(ValueLayout.JAVA_LONG, at);
            return Optional.of(new FileSystemUse(
                    field.applyAsLong(FILES) - field.applyAsLong(FREE_FILES),
                    (field.applyAsLong(BLOCKS) - field.applyAsLong(FREE_BLOCKS)) * field.applyAsLong(BLOCK_BYTES)));
        } catch (Throwable impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
