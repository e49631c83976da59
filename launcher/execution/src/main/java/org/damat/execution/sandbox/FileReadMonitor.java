package org.damat.execution.sandbox;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Reports which watched files were read before they were written, through inotify. Java's WatchService reports no reads. */
public final class FileReadMonitor implements AutoCloseable {
    private static final int IN_ACCESS = 0x1;
    private static final int IN_MODIFY = 0x2;
    private static final int IN_CLOSE_NOWRITE = 0x10;
    private static final int IN_MOVE_SELF = 0x800;
    private static final int IN_Q_OVERFLOW = 0x4000;
    private static final int IN_ONESHOT = 0x80000000;
    private static final int IN_NONBLOCK_CLOEXEC = 0x80800;

    /** A file that is mapped or executed gives no IN_ACCESS. One that is moved may be read under another name. */
    private static final int READ_EVENTS = IN_ACCESS | IN_CLOSE_NOWRITE | IN_MOVE_SELF;

    /** The size of struct inotify_event for a watched file, which has no name. */
    private static final int EVENT_BYTES = 16;

    private static final MethodHandle INIT =
            NativeFunctions.find("inotify_init1", ValueLayout.JAVA_INT, ValueLayout.JAVA_INT);
    private static final MethodHandle ADD_WATCH = NativeFunctions.find(
            "inotify_add_watch", ValueLayout.JAVA_INT, ValueLayout.JAVA_INT, ValueLayout.ADDRESS, ValueLayout.JAVA_INT);
    private static final MethodHandle READ = NativeFunctions.find(
            "read", ValueLayout.JAVA_LONG, ValueLayout.JAVA_INT, ValueLayout.ADDRESS, ValueLayout.JAVA_LONG);
    private static final MethodHandle CLOSE = NativeFunctions.find("close", ValueLayout.JAVA_INT, ValueLayout.JAVA_INT);

    private final int descriptor = (int) NativeFunctions.call(INIT, IN_NONBLOCK_CLOEXEC);
    private final UnaryOperator<Path> locator;
    private final Map<Integer, Path> filesByWatch = new HashMap<>();

    /** The files that inotify has no capacity for. They count as read by every test. */
    private final Set<Path> unwatchedFiles = new HashSet<>();

    /** {@code locator} maps a path as a test sees it to the path at which damat finds it. */
    public FileReadMonitor(UnaryOperator<Path> locator) {
        this.locator = locator;
    }

    /** Watches for the next access to {@code file}. */
    public void watch(Path file) {
        try (Arena arena = Arena.ofConfined()) {
            Path location = locator.apply(file);
            int watch = (int) NativeFunctions.call(
                    ADD_WATCH,
                    descriptor,
                    arena.allocateFrom(location.toString()),
                    READ_EVENTS | IN_MODIFY | IN_ONESHOT);
            if (watch >= 0) {
                filesByWatch.put(watch, file);
            } else if (Files.exists(location)) {
                unwatchedFiles.add(file);
            }
        }
    }

    /** Returns the files whose first access since the last call was a read. All files stay watched. */
    public Set<Path> pollReadFiles() {
        Set<Path> readFiles = new HashSet<>(unwatchedFiles);
        Set<Path> accessedFiles = new HashSet<>();
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment events = arena.allocate(256 * EVENT_BYTES, Integer.BYTES);
            for (long size; (size = (long) NativeFunctions.call(READ, descriptor, events, events.byteSize())) > 0; ) {
                for (long offset = 0; offset < size; offset += EVENT_BYTES) {
                    Path file = filesByWatch.remove(events.get(ValueLayout.JAVA_INT, offset));
                    int mask = events.get(ValueLayout.JAVA_INT, offset + Integer.BYTES);
                    if ((mask & IN_Q_OVERFLOW) != 0) {
                        readFiles.addAll(filesByWatch.values());
                        accessedFiles.addAll(filesByWatch.values());
                    } else if (file != null && accessedFiles.add(file) && (mask & READ_EVENTS) != 0) {
                        readFiles.add(file);
                    }
                }
            }
        }
        accessedFiles.forEach(this::watch);
        return readFiles;
    }

    @Override
    public void close() {
        NativeFunctions.call(CLOSE, descriptor);
    }
}
