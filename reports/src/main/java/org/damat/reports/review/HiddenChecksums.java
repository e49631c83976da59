package org.damat.reports.review;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.engine.journal.Status;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.Tally;
import org.damat.faults.model.Column;
import org.damat.faults.model.Definition;
import org.damat.faults.model.FaultModel;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.NewRows;
import org.damat.faults.rule.Algorithm;
import org.damat.faults.rule.Checksum;
import org.damat.faults.rule.Condition;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.Place;
import org.damat.faults.wording.Text;
import org.damat.probes.decode.Decoded;
import org.damat.probes.decode.Decoder;
import org.damat.probes.jvm.ProbeClass;
import org.damat.probes.record.Observation;

/** Notices a checksum that a model lacks or declares wrongly. The receiver's check would then kill every mutant. */
record HiddenChecksums(FaultTable table, FaultModel model, List<byte[]> messages) {
    /** A start marker or a length is often left out of the sum. */
    private static final int MOST_BYTES_SKIPPED = 4;

    /** One byte would match by chance too often, so it takes three different messages to show. */
    private static final int MESSAGES_TO_SHOW_ONE_BYTE = 3;

    static List<String> remarks(RunResult results) {
        FaultTable table = results.table();
        Map<String, Tally> tallies = results.tallies(Definition::model);
        List<String> remarks = new ArrayList<>();
        for (int number = 0; number < table.models().size(); number++) {
            FaultModel model = table.models().get(number);
            if (model.element().bits() == Byte.SIZE
                    && requireNonNull(tallies.get(model.name())).count(Status.KILLED) > 0) {
                List<byte[]> messages = results.suite().messages(number).stream()
                        .filter(Observation.Message::whole)
                        .map(Observation.Message::bytes)
                        .toList();
                HiddenChecksums search = new HiddenChecksums(table, model, messages);
                search.neverRight().forEach(remarks::add);
                search.undeclared().ifPresent(remarks::add);
            }
        }
        return remarks;
    }

    private Stream<String> neverRight() {
        Stream<String> ofRows = model.checksums().stream()
                .filter(checksum -> !messages.isEmpty() && messages.stream().noneMatch(ProbeClass.checker(checksum)))
                .map(checksum -> neverRight(checksum.algorithm().title(), "ByteOrder, Min and Max"));
        Map<String, Boolean> wasRight = new LinkedHashMap<>();
        checksumsOfTheLayout()
                .forEach(sum -> wasRight.merge(sum.field().path(), sum.isARightSum(), Boolean::logicalOr));
        Stream<String> ofLayout = wasRight.entrySet().stream()
                .filter(sum -> !sum.getValue())
                .map(sum -> neverRight("checksum '" + sum.getKey() + "'", "Type, ByteOrder and Measures"));
        return Stream.concat(ofRows, ofLayout);
    }

    private String neverRight(String checksum, String columns) {
        return "The " + checksum + " that " + model.name() + " declares was right in none of "
                + Text.count(messages.size(), "sampled message")
                + ", so it is not repaired, which may explain the kills. Check its " + columns + ".";
    }

    private Stream<Decoded.Value> checksumsOfTheLayout() {
        return model.layout().map(Decoder::new).stream()
                .flatMap(decoder -> messages.stream().map(message -> decoder.decode(message, OptionalLong.empty())))
                .flatMap(decoded -> decoded.values().stream())
                .filter(value -> value.rightSum().isPresent());
    }

    private Optional<String> undeclared() {
        if (checksumsOfTheLayout().findAny().isPresent()) {
            return Optional.empty();
        }
        // A message that ends in a zero byte fits too many of the guesses by chance.
        List<byte[]> unexplained = messages.stream()
                .filter(message ->
                        message.length > 0 && message[message.length - 1] != 0 && !endsInADeclaredOne(message))
                .toList();
        return guesses()
                .filter(guess -> explains(guess, unexplained))
                .findFirst()
                .map(this::remark);
    }

    private boolean endsInADeclaredOne(byte[] message) {
        return model.checksums().stream()
                .anyMatch(checksum -> checksum.field().place().holds(message.length - 1, message.length)
                        && ProbeClass.checker(checksum).test(message));
    }

    /** The widest first, since it is the least likely to fit by chance. */
    private Stream<Checksum> guesses() {
        int padding = table.layout().padding();
        return Stream.of(Algorithm.values())
                .sorted(Comparator.comparingInt(algorithm -> -algorithm.bits()))
                .flatMap(algorithm -> IntStream.rangeClosed(padding, padding + MOST_BYTES_SKIPPED)
                        .boxed()
                        .flatMap(from -> Stream.of(atTheEnd(algorithm, from, false), atTheEnd(algorithm, from, true))));
    }

    private static Checksum atTheEnd(Algorithm algorithm, int from, boolean littleEndian) {
        int bytes = algorithm.bits() / Byte.SIZE;
        Field field = new Field(
                new Place(-bytes, bytes, Byte.SIZE, littleEndian), 0, algorithm.bits(), Field.Encoding.UNSIGNED);
        return new Checksum(algorithm, field, from, -bytes - 1, Condition.ALWAYS);
    }

    /**
     * A guess must fit only half of the messages, because tests also send bad checksums on purpose. Very short messages
     * are left out, since the sum of one byte is just that byte.
     */
    private static boolean explains(Checksum guess, List<byte[]> messages) {
        int bytes = guess.field().place().span();
        long fitting = messages.stream()
                .filter(message -> message.length - bytes - guess.from() > bytes)
                .filter(message -> !isFiller(message, guess))
                .filter(ProbeClass.checker(guess))
                .count();
        return 2 * fitting >= messages.size() && fitting >= (bytes == 1 ? MESSAGES_TO_SHOW_ONE_BYTE : 1);
    }

    /** A run of equal bytes, as in 0xFFFFFFFF or 1.1, is often its own XOR. */
    private static boolean isFiller(byte[] message, Checksum guess) {
        return guess.field().place().span() == 1 && message[message.length - 2] == message[message.length - 3];
    }

    private String remark(Checksum guess) {
        Place place = guess.field().place();
        String found =
                model.name() + " messages end in a valid " + guess.algorithm().title()
                        + " that the model does not declare, which may explain the kills. To have it kept right, ";
        if (model.layout().isPresent()) {
            return found + "give the last field of its layout that Type"
                    + (place.littleEndian() ? " and the ByteOrder LE" : "") + ". It covers the bytes from byte "
                    + guess.from() + " on.";
        }
        Map<Column, String> row = new EnumMap<>(Map.of(
                Column.FAULT_MODEL, model.name(),
                Column.DATA_ITEM, Integer.toString(place.index()),
                Column.SPAN, Integer.toString(place.span()),
                Column.TYPE, guess.algorithm().title(),
                Column.FAULT_CLASS, "CHECKSUM",
                Column.MIN, Integer.toString(guess.from() - table.layout().padding()),
                Column.MAX, Integer.toString(guess.to())));
        if (place.littleEndian()) {
            row.put(Column.BYTE_ORDER, "LE");
        }
        NewRows added = table.laidOut(List.of(row));
        String columns = added.newColumns().isEmpty() ? "" : added.headerAdvice() + ", and ";
        return found + "add " + columns + "this row: " + added.lines().get(1);
    }
}
