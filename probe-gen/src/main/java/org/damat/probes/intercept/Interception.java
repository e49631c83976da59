package org.damat.probes.intercept;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A probe on one function.
 *
 * @param models one or, if they have layouts, all that get the same calls
 * @param findsEnds whether the layouts tell where each message ends, and the function can pass on any number of bytes
 * @param function its name for the linker
 * @param standard whether it is one of the C library's functions that damat knows
 * @param file the table, which evidence names as the probe's place
 */
public record Interception(
        String function,
        Signature signature,
        boolean standard,
        List<Integer> models,
        boolean hasLayouts,
        boolean findsEnds,
        Message message,
        Filter filter,
        String file,
        int line) {
    /** Whether the other one gives the same calls of its function to another model. */
    public boolean sharesItsCallsWith(Interception other) {
        return !hasLayouts && other.function.equals(function) && !other.models.equals(models) && hasTheCallsOf(other);
    }

    private boolean hasTheCallsOf(Interception other) {
        return other.filter.isLike(filter)
                && other.message.buffer().isAt(message.buffer())
                && other.message.after() == message.after();
    }

    /** The positions of the parameters that point to a struct whose members are read. Any of them may be NULL. */
    public List<Integer> structPointers() {
        return positions(Stream.of(
                        Optional.of(message.buffer()),
                        message.lengthOperand(),
                        message.capacity(),
                        message.identifier(),
                        filter.descriptor())
                .flatMap(Optional::stream));
    }

    /** The positions of the const structs that the probe would have to change. The function gets a copy of each. */
    public List<Integer> copiedStructs() {
        return positions(Stream.concat(Stream.of(message.buffer()), message.lengthOperand().stream())
                .filter(operand -> !message.after() && operand.root().constant()));
    }

    private static List<Integer> positions(Stream<Operand> operands) {
        return operands.filter(Operand::isBehindAPointer)
                .map(Operand::parameter)
                .distinct()
                .toList();
    }

    /** The same probe on the function with that name. */
    Interception on(String symbol) {
        return new Interception(
                symbol, signature, standard, models, hasLayouts, findsEnds, message, filter, file, line);
    }

    /**
     * A single interception that does the work of both, if there is one. Otherwise a model that both have would mutate
     * each message twice.
     */
    Optional<Interception> joinedWith(Interception other) {
        boolean sameCalls = other.function.equals(function) && other.message.isLike(message) && hasTheCallsOf(other);
        if (!sameCalls || !(hasLayouts ? other.hasLayouts : other.models.equals(models))) {
            return Optional.empty();
        }
        List<Integer> all = Stream.concat(models.stream(), other.models.stream())
                .distinct()
                .sorted()
                .toList();
        return Optional.of(new Interception(
                function,
                signature,
                standard,
                all,
                hasLayouts,
                findsEnds && other.findsEnds,
                message,
                filter,
                file,
                line));
    }

    /** Whether the first parameter is the length or the identifier, and so does not tell one link from another. */
    public boolean isFirstParameterData() {
        return Stream.of(message.lengthOperand(), message.identifier())
                .flatMap(Optional::stream)
                .anyMatch(operand -> operand.parameter() == 0 && !operand.isMember());
    }

    /** Whether each call carries a SocketCAN frame, which holds the identifier and the message. */
    public boolean hasCanFrames() {
        return standard && message.hasIdentifier();
    }

    /** Where a call has the length of its message. */
    public enum Length {
        UNKNOWN,
        FIXED,
        ARGUMENT,
        BEHIND_ARGUMENT,
        RESULT
    }

    /**
     * Where a call has its message.
     *
     * @param isIndirect whether {@code buffer} points to the pointer that the call sets
     * @param fixedLength for {@link Length#FIXED}: the elements of the array or, if it is none, the bytes of the layout
     * @param capacity how much the buffer could take
     * @param success what the call seems to return when its message is dropped: "length" or a number
     * @param identifier where a declared function has the CAN identifier
     * @param isSource whether calling again receives another message, as opposed to encoding or decoding the same one
     */
    public record Message(
            Operand buffer,
            boolean isIndirect,
            Length length,
            long fixedLength,
            Optional<Operand> lengthOperand,
            Optional<Operand> capacity,
            boolean after,
            String success,
            boolean hasIdentifier,
            Optional<Operand> identifier,
            boolean isSource) {
        /** Whether two rows mean the same message, whatever names they give the parameters. */
        boolean isLike(Message other) {
            return buffer.isAt(other.buffer)
                    && after == other.after
                    && length == other.length
                    && fixedLength == other.fixedLength
                    && hasIdentifier == other.hasIdentifier;
        }

        /** Whether a call can hold any number of bytes, and so a part of a message or several. */
        boolean mayBeStream() {
            boolean hasAnyLength =
                    after ? length == Length.RESULT || length == Length.BEHIND_ARGUMENT : length == Length.ARGUMENT;
            return hasAnyLength && !buffer.isMember() && !isIndirect && !hasIdentifier;
        }
    }

    /** Which calls count. A port of 0 and an empty text stand for any. */
    public record Filter(
            Optional<Operand> descriptor, int port, int localPort, int remotePort, String path, String program) {
        /** Whether two rows mean the same calls, whatever names they give the parameters. */
        boolean isLike(Filter other) {
            return withoutNames().equals(other.withoutNames());
        }

        private List<Object> withoutNames() {
            return List.of(
                    descriptor.map(Operand::parameter),
                    descriptor.map(Operand::members),
                    port,
                    localPort,
                    remotePort,
                    path,
                    program);
        }

        boolean hasPortOrPath() {
            return port + localPort + remotePort > 0 || !path.isEmpty();
        }
    }
}
