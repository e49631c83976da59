package org.damat.probes.intercept;

import static org.damat.probes.intercept.InterceptColumn.BUFFER;
import static org.damat.probes.intercept.InterceptColumn.CAPACITY;
import static org.damat.probes.intercept.InterceptColumn.IDENTIFIER;
import static org.damat.probes.intercept.InterceptColumn.LENGTH;
import static org.damat.probes.intercept.InterceptColumn.SUCCESS;
import static org.damat.probes.intercept.InterceptColumn.WHEN;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.layout.Layout;
import org.damat.faults.model.FaultModel;
import org.damat.faults.table.Cells;

/**
 * Reads where a function has its message.
 *
 * @param models all that the row names
 */
record MessageReader(Cells<InterceptColumn> row, Signature signature, boolean isStandard, List<FaultModel> models) {
    private static final Pattern CODEC_NAME =
            Pattern.compile("(?i)(en|de)(code|crypt)|pack(?!et)|seriali[sz]e|marshal|compress");

    Interception.Message read(FaultModel model) {
        String text = row.required(BUFFER, "Name the parameter that points to the message");
        boolean isIndirect = text.startsWith("*");
        Operand buffer = createOperandReader().read(BUFFER, text.substring(isIndirect ? 1 : 0));
        boolean after = row.word(WHEN, List.of("before", "after"), word -> word).equals("after");
        requireUsable(buffer, isIndirect, after);
        long fixedLength = row.has(LENGTH) ? 0 : findFixedLength(buffer.declared(), model);
        Interception.Length length = fixedLength > 0 ? Interception.Length.FIXED : readLength(after);
        Optional<Operand> lengthOperand = switch (length) {
            case ARGUMENT, BEHIND_ARGUMENT ->
                Optional.of(
                        row.text(LENGTH).startsWith("*")
                                ? pointerToALength()
                                : createOperandReader().integer(LENGTH));
            case UNKNOWN, FIXED, RESULT -> Optional.empty();
        };
        boolean hasCapacity = row.has(CAPACITY) && !(row.text(CAPACITY).equals(row.text(LENGTH)) && !buffer.isMember());
        boolean hasIdentifier = readsIdentifier(model, buffer);
        return new Interception.Message(
                buffer,
                isIndirect,
                length,
                fixedLength,
                lengthOperand,
                hasCapacity ? Optional.of(createOperandReader().integer(CAPACITY)) : Optional.empty(),
                after,
                success(),
                hasIdentifier,
                hasIdentifier && !isStandard
                        ? Optional.of(createOperandReader().integer(IDENTIFIER))
                        : Optional.empty(),
                after && !isCodec(buffer));
    }

    /** Whether the function seems to compute its message from its arguments: by its name, or by a const byte pointer. */
    private boolean isCodec(Operand buffer) {
        return CODEC_NAME
                        .matcher(StringUtils.substringAfterLast("::" + row.text(InterceptColumn.FUNCTION), "::"))
                        .find()
                || signature.parameters().stream()
                        .filter(parameter ->
                                !parameter.equals(buffer.root()) && parameter.stars() == 1 && parameter.constant())
                        .anyMatch(
                                parameter -> List.of("uint8_t", "unsigned char").contains(parameter.number()));
    }

    private static boolean takesIdentifier(FaultModel model) {
        return model.layout().filter(Layout::takesAnIdentifier).isPresent();
    }

    private boolean readsIdentifier(FaultModel model, Operand buffer) {
        if (row.text(IDENTIFIER).equalsIgnoreCase("none") && signature.indexOf(row.text(IDENTIFIER)) < 0) {
            return false;
        }
        if (isStandard && row.has(IDENTIFIER)) {
            throw row.refusal(
                    IDENTIFIER,
                    row.text(InterceptColumn.FUNCTION) + " has the identifier in its can_frame or canfd_frame",
                    "Leave it empty, or write none if the calls carry only the data");
        }
        if (isStandard || row.has(IDENTIFIER)) {
            return row.has(IDENTIFIER) || takesIdentifier(model);
        }
        List<String> candidates = signature.parameters().stream()
                .filter(Declared::isInteger)
                .map(Declared::name)
                .filter(name -> Stream.of(LENGTH, CAPACITY, InterceptColumn.DESCRIPTOR)
                        .noneMatch(column -> row.text(column).equals(name)))
                .toList();
        boolean mayCarryOtherFrames = !candidates.isEmpty() || buffer.isMember() || models.size() > 1;
        if (takesIdentifier(model) && mayCarryOtherFrames) {
            throw row.refusal(
                    IDENTIFIER,
                    model.name() + " is selected by its CAN identifier, and would mutate every frame without it",
                    "Add the column Identifier, and name the parameter or member that holds it"
                            + candidates.stream()
                                    .findFirst()
                                    .map(name -> ", such as " + name)
                                    .orElse("")
                            + ". Write none if the function carries no other frame");
        }
        return false;
    }

    /** Returns 0 if neither the declaration nor the layout gives a size. */
    private long findFixedLength(Declared buffer, FaultModel model) {
        if (buffer.count() > 0 || model.layout().isEmpty()) {
            return buffer.count();
        }
        List<OptionalLong> sizes = models.stream()
                .flatMap(other -> other.layout().stream())
                .map(Layout::fixedBytes)
                .distinct()
                .toList();
        return sizes.size() == 1 ? sizes.getFirst().orElse(0) : 0;
    }

    private OperandReader createOperandReader() {
        return new OperandReader(row, signature);
    }

    private void requireUsable(Operand buffer, boolean isIndirect, boolean after) {
        if (isIndirect && (buffer.declared().stars() != 2 || buffer.isMember() || !after)) {
            throw row.refusal(
                    BUFFER,
                    "a * needs a parameter like uint8_t **out, whose pointer the call sets",
                    "Name such a parameter and probe after the call, or leave out the *");
        }
        if (!isIndirect && buffer.declared().stars() != 1) {
            throw row.refusal(
                    BUFFER,
                    "that " + (buffer.isMember() ? "member" : "parameter") + " does not point to the message itself",
                    "Name the one that does; for a member of a struct, write it like payload.data,"
                            + " and for a pointer that the call sets, like *out");
        }
        if (after && (buffer.declared().constant() || (buffer.isInlineArray() && !buffer.isSharedWithTheCaller()))) {
            throw row.refusal(
                    BUFFER,
                    "a const buffer is never written, nor a struct that is passed by value,"
                            + " so a probe after the call could not act",
                    "Probe it before the call");
        }
    }

    private Interception.Length readLength(boolean after) {
        if (!row.has(LENGTH)) {
            return Interception.Length.UNKNOWN;
        }
        boolean result = row.text(LENGTH).matches("(?i)result|return") && signature.indexOf(row.text(LENGTH)) < 0;
        if (!result && !row.text(LENGTH).startsWith("*")) {
            boolean isSetByTheCall =
                    after && createOperandReader().integer(LENGTH).isSharedWithTheCaller();
            return isSetByTheCall ? Interception.Length.BEHIND_ARGUMENT : Interception.Length.ARGUMENT;
        }
        if (!after || (result && !signature.result().isInteger())) {
            throw row.refusal(
                    LENGTH,
                    after ? "the function returns no integer" : "that length is known only after the call",
                    "Name the parameter that holds the length");
        }
        return result ? Interception.Length.RESULT : Interception.Length.BEHIND_ARGUMENT;
    }

    private Operand pointerToALength() {
        Operand operand = createOperandReader().read(LENGTH, row.text(LENGTH).substring(1));
        if (operand.declared().stars() != 1 || !operand.declared().holdsAnInteger()) {
            throw row.refusal(
                    LENGTH, "that parameter does not point to an integer", "Name one that does, or leave out the *");
        }
        return operand;
    }

    private String success() {
        if (row.text(SUCCESS).equalsIgnoreCase("true")) {
            return "1";
        }
        if (!row.has(SUCCESS) || row.text(SUCCESS).equalsIgnoreCase("length")) {
            return row.has(SUCCESS) ? "length" : "";
        }
        return Integer.toString(row.whole(SUCCESS, Integer.MIN_VALUE, Integer.MAX_VALUE));
    }
}
