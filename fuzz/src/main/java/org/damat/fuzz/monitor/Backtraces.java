package org.damat.fuzz.monitor;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.damat.workspace.command.Command;
import org.damat.workspace.command.Programs;
import org.damat.workspace.settings.Settings;

/** Turns the addresses that a crashed process told into names, with addr2line where that is installed. */
public final class Backtraces {
    private static final Duration LIMIT = Duration.ofSeconds(30);
    private static final Pattern SYSTEM = Pattern.compile(
            "(libc|libm|libpthread|libstdc\\+\\+|libc\\+\\+.*|libgcc_s|ld-linux.*|linux-vdso|FAQAS_intercept)[.-].*");

    /** A static program, and any that uses templates, holds code of the system's libraries too. */
    private static final Pattern SYSTEM_FUNCTION = Pattern.compile("_[^Z].*|raise|gsignal|abort|(\\S+ )?std::.*");

    private static final Pattern SYSTEM_SOURCE = Pattern.compile("/usr/(include|lib)/.*|.*/include/c\\+\\+/.*");

    /** An address in a file. */
    record Frame(String file, long address) {}

    /** "parse at frame.c:12", or the address if nothing better is known. */
    record Place(String name, boolean isTheSystems) {}

    private final Command place;
    private final Map<Frame, List<Place>> known = new ConcurrentHashMap<>();

    public Backtraces(Settings settings) {
        this.place = new Command(List.of(), settings.workspace().root(), settings.environment());
    }

    /** One for each function that is inlined there, the innermost first. */
    List<Place> places(Frame frame) {
        return known.computeIfAbsent(frame, _ -> Uncheck.get(() -> lookUp(frame)));
    }

    private List<Place> lookUp(Frame frame) throws IOException {
        String address = "0x" + Long.toHexString(frame.address());
        String bare = FilenameUtils.getName(frame.file()) + "+" + address;
        if (SYSTEM.matcher(FilenameUtils.getName(frame.file())).matches()) {
            return List.of(new Place(bare, true));
        }
        Programs.Output said = Programs.run(
                place.behind(
                        List.of("addr2line", "--functions", "--demangle", "--inlines", "--exe", frame.file(), address)),
                LIMIT);
        List<String> lines = said.text().lines().toList();
        if (!said.succeeded() || lines.size() % 2 != 0 || said.text().startsWith("??")) {
            return List.of(new Place(bare, false));
        }
        return IntStream.range(0, lines.size() / 2)
                .mapToObj(at -> named(lines.get(2 * at), lines.get(2 * at + 1), bare))
                .toList();
    }

    private static Place named(String function, String source, String bare) {
        String line = source.contains("?") ? bare : FilenameUtils.getName(StringUtils.substringBefore(source, " ("));
        return new Place(
                function + " at " + line,
                SYSTEM_FUNCTION.matcher(function).matches()
                        || SYSTEM_SOURCE.matcher(source).matches());
    }
}
