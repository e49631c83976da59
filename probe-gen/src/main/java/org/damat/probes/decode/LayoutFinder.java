package org.damat.probes.decode;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import org.damat.faults.layout.Layout;
import org.damat.probes.jvm.runtime.MessageParser;

/** Finds the layout of a message among several. */
public final class LayoutFinder {
    private static final Comparator<Decoded> BY_PROGRESS = Comparator.comparing(
                    (Decoded decoded) -> decoded.status() != MessageParser.Status.OF_ANOTHER_LAYOUT)
            .thenComparingLong(decoded -> decoded.stop().orElseThrow().start());

    private final List<Decoder> decoders;

    public LayoutFinder(List<Layout> layouts) {
        this.decoders = layouts.stream().map(Decoder::new).toList();
    }

    /** The message by each layout that parses it. If none does, by the one that gets furthest. */
    public List<Decoded> decode(byte[] message, OptionalLong identifier) {
        List<Decoded> all = decoders.stream()
                .map(decoder -> decoder.decode(message, identifier))
                .toList();
        List<Decoded> parsed = all.stream().filter(Decoded::parses).toList();
        return parsed.isEmpty() ? List.of(Collections.max(all, BY_PROGRESS)) : parsed;
    }
}
