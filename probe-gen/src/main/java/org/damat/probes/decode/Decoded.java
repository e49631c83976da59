package org.damat.probes.decode;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.damat.faults.layout.Layout;
import org.damat.faults.layout.LayoutField;
import org.damat.probes.jvm.runtime.MessageParser;

/**
 * A message as one layout sees it.
 *
 * @param values the fields that were parsed, in their order
 * @param stop where parsing failed, if it did
 */
public record Decoded(Layout layout, MessageParser.Status status, List<Value> values, Optional<Stop> stop) {
    /**
     * One field, in one element of the arrays of layouts that hold it.
     *
     * @param start in bits
     * @param elements the bits of each
     * @param rightSum what a checksum should be
     */
    public record Value(LayoutField field, String path, long start, List<Long> elements, OptionalLong rightSum) {
        public boolean isARightSum() {
            return rightSum.isPresent() && rightSum.getAsLong() == elements.getFirst();
        }
    }

    /**
     * Where parsing failed.
     *
     * @param field empty if that was after the last
     * @param value the field's bits, if they could be read
     */
    public record Stop(Optional<LayoutField> field, String path, long start, OptionalLong value) {}

    public boolean parses() {
        return stop.isEmpty();
    }
}
