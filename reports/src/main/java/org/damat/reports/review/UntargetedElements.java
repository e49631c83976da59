package org.damat.reports.review;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.engine.result.RunResult;
import org.damat.faults.model.Column;
import org.damat.faults.model.CsvOutput;
import org.damat.faults.model.ElementType;
import org.damat.faults.model.FaultModel;
import org.damat.faults.model.FaultTable;
import org.damat.faults.rule.Checksum;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.Place;
import org.damat.faults.table.TableFile;
import org.damat.probes.record.Observation;

/** Elements that were seen to vary and that no row targets: fields that the fault model may have missed. */
public final class UntargetedElements {
    /** {@code item} is counted like a DataItem. */
    public record Element(FaultModel model, int item, int values) {}

    private UntargetedElements() {}

    public static List<Element> of(RunResult results) {
        return IntStream.range(0, results.table().models().size())
                .filter(model -> results.table().models().get(model).layout().isEmpty())
                .boxed()
                .flatMap(model -> of(results, model))
                .toList();
    }

    private static Stream<Element> of(RunResult results, int number) {
        FaultTable table = results.table();
        FaultModel model = table.models().get(number);
        List<Place> targeted = Stream.concat(
                        table.items().stream()
                                .filter(item -> item.model() == number)
                                .map(FaultTable.Item::field),
                        model.checksums().stream().map(Checksum::field))
                .map(Field::place)
                .toList();
        int size = model.element().bits() / Byte.SIZE;
        int padding = table.layout().padding();
        Map<Integer, Set<ByteBuffer>> seen = new TreeMap<>();
        for (Observation.Message message : results.suite().messages(number)) {
            byte[] bytes = message.bytes();
            int length = message.whole() ? bytes.length / size : Integer.MAX_VALUE;
            IntStream.range(padding, bytes.length / size)
                    .filter(index -> targeted.stream().noneMatch(place -> place.holds(index, length)))
                    .forEach(index -> seen.computeIfAbsent(index, _ -> new HashSet<>())
                            .add(ByteBuffer.wrap(bytes, index * size, size)));
        }
        return seen.entrySet().stream()
                .filter(element -> element.getValue().size() > 1)
                .map(element -> new Element(
                        model, element.getKey() - padding, element.getValue().size()));
    }

    /** As a list of fields, for which rows can then be written. */
    public static TableFile asFields(List<Element> elements) {
        List<String> titles =
                Column.titles(List.of(Column.FAULT_MODEL, Column.DATA_ITEM, Column.TYPE, Column.BUFFER_TYPE));
        return new TableFile(
                "the baseline", CsvOutput.of(titles, elements.stream().map(each -> {
                    ElementType element = each.model().element();
                    String type = element.encoding() == Field.Encoding.REAL ? element.spelling() : "INT";
                    return List.of(each.model().name(), Integer.toString(each.item()), type, element.spelling());
                })));
    }
}
