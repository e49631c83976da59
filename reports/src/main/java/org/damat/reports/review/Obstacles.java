package org.damat.reports.review;

import java.util.Comparator;
import java.util.Optional;
import org.damat.engine.result.Verdict;
import org.damat.probes.record.Obstacle;

/** Says why an intercepting wrapper could not carry out a mutant's fault, and what to change. */
final class Obstacles {
    private Obstacles() {}

    /** Of several obstacles, the first constant is the cause: DISTORTED, the last, is only a consequence. */
    static Optional<Finding> findReason(Verdict verdict) {
        return verdict.testResults().stream()
                .flatMap(result -> result.executions().stream())
                .flatMap(execution -> execution.applications().obstacles().stream())
                .min(Comparator.naturalOrder())
                .map(obstacle -> Finding.plain(verdict, describeReason(obstacle), describeRemedy(obstacle)));
    }

    private static String describeReason(Obstacle obstacle) {
        return switch (obstacle) {
            case SPLIT_MESSAGE ->
                "a message was split over several calls, and a part that it changes had already passed";
            case FIXED_SIZE ->
                "it changes the size or number of messages, and the intercepted call cannot deliver that";
            case UNFRAMED -> "a message came after bytes that match no layout, so its start was unknown";
            case CONTINUED_READ -> "the receiver seems to read a message in several calls, and the model has no layout";
            case BYPASSED -> "some bytes passed by sendfile, splice, MSG_MORE, MSG_TRUNC or a concurrent call";
            case COPY_REJECTED -> "the call that was to send the extra message failed";
            case NOT_A_SOURCE -> "the intercepted function does not seem to receive a new message at each call";
            case UNREAD -> "it changed only a part of a datagram that the receiver did not read";
            case DISTORTED -> "only a part of a mutated message was delivered";
        };
    }

    private static String describeRemedy(Obstacle obstacle) {
        return switch (obstacle) {
            case SPLIT_MESSAGE, BYPASSED, COPY_REJECTED, DISTORTED ->
                "Intercept the other end of the connection, or a function that gets each message whole.";
            case FIXED_SIZE ->
                "Intercept the function that writes these messages in sequence, or give the row a Waiver.";
            case UNFRAMED -> "Give the intercept table a fault model for each kind of message that is sent there.";
            case CONTINUED_READ -> "Give the fault model a layout, or intercept the sender.";
            case NOT_A_SOURCE ->
                "Put this fault on the function that sends or receives the message, or remove its row.";
            case UNREAD -> "See that a test reads the whole datagram, or give the row a Waiver.";
        };
    }
}
