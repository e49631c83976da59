package org.damat.probes.intercept;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.damat.probes.template.Templates;

/**
 * The files of the C runtime that a table needs, in the order in which they are included.
 *
 * @param hasDescriptors whether any row names a descriptor
 */
public record RuntimeFiles(
        boolean hasDescriptors, boolean hasStandardFunctions, boolean hasStandardReceivers, boolean isPreloaded) {
    private static final Pattern WRAPPER = Pattern.compile("(?m)^DAMAT_WRAPPER\\([^,]+,\\s*(\\w+),|^#(if|endif).*");

    static final RuntimeFiles ALL = new RuntimeFiles(true, true, true, true);

    static RuntimeFiles of(List<Interception> interceptions, boolean isPreloaded) {
        return new RuntimeFiles(
                interceptions.stream().anyMatch(row -> row.filter().descriptor().isPresent()),
                interceptions.stream().anyMatch(Interception::standard),
                interceptions.stream()
                        .anyMatch(row -> row.standard() && row.message().after()),
                isPreloaded);
    }

    /** Those that follow the rows, relative to the runtime's directory. */
    public List<String> getPaths() {
        List<String> paths = new ArrayList<>();
        add(paths, true, "reporting activation system/shared-memory");
        add(paths, true, "stream/buffer stream/message stream/framing stream/prediction stream/stream stream/feeding");
        add(paths, true, "system/stream-table sending receiving");
        add(paths, hasDescriptors, "system/filters system/descriptors");
        add(paths, true, "custom-calls libc/wrapper");
        add(paths, hasDescriptors, "libc/lifecycle");
        add(paths, hasStandardFunctions, "system/io system/writing system/look-ahead system/reading-in-place");
        add(
                paths,
                hasStandardFunctions,
                "system/reading-resized system/datagrams system/files system/reading system/readiness");
        add(paths, hasStandardFunctions, "libc/transfer libc/transfer-at-offset libc/real-calls");
        add(paths, hasStandardReceivers, "system/epoll libc/waiting");
        add(paths, isPreloaded, "libc/starting");
        return paths;
    }

    private static void add(List<String> paths, boolean isNeeded, String names) {
        for (String name : isNeeded ? names.split(" ", -1) : new String[0]) {
            paths.add(name + ".h");
        }
    }

    /** The functions of the C library that these files wrap. */
    public List<String> getWrappedSymbols() {
        return findWrappersAndDirectives()
                .map(match -> match.group(1))
                .filter(Objects::nonNull)
                .toList();
    }

    /** A DAMAT_FORWARD for each wrapper, under the same conditions. */
    public List<String> getForwardingLines() {
        return findWrappersAndDirectives()
                .map(match -> match.group(1) == null ? match.group() : "DAMAT_FORWARD(" + match.group(1) + ")")
                .toList();
    }

    private Stream<MatchResult> findWrappersAndDirectives() {
        return getPaths().stream()
                .filter(path -> path.startsWith("libc/"))
                .flatMap(path -> WRAPPER.matcher(Templates.resource(RuntimeFiles.class, "runtime/" + path))
                        .results());
    }
}
