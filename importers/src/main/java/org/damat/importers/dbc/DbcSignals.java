package org.damat.importers.dbc;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.condition.ValueRange;
import org.damat.faults.layout.LayoutColumn;
import org.damat.faults.wording.Text;
import org.damat.importers.model.CannotExpress;
import org.damat.importers.model.Definitions;
import org.damat.importers.model.ImportedField;
import org.damat.importers.model.Message;
import org.damat.importers.model.Numbers;

/** Adds the signals of one frame to its layout, each after the multiplexer that selects it. */
final class DbcSignals {
    private static final int DEEPEST_MULTIPLEXING = 16;
    private static final Pattern PAGES = Pattern.compile("(?<!\\w)(\\d{1,20})\\s*-\\s*(\\d{1,20})");

    private final DbcFile file;
    private final DbcFile.Frame frame;
    private final Message message;
    private final Definitions definitions;
    private final Map<String, DbcFile.Signal> byName;
    private final Map<DbcFile.Signal, Optional<ImportedField>> added = new HashMap<>();
    private final List<DbcFile.Signal> topMultiplexers;

    DbcSignals(DbcFile file, DbcFile.Frame frame, Message message, Definitions definitions) {
        this.file = file;
        this.frame = frame;
        this.message = message;
        this.definitions = definitions;
        this.byName = frame.signals().stream()
                .collect(toMap(signal -> signal.get("name"), signal -> signal, (first, _) -> first));
        this.topMultiplexers = frame.signals().stream()
                .filter(signal ->
                        !signal.get("selects").isEmpty() && signal.get("page").isEmpty())
                .toList();
    }

    void addAll() {
        frame.signals().forEach(signal -> add(signal, 0));
    }

    /** Nothing if it is left out, or if it is being added and so selects itself. */
    private Optional<ImportedField> add(DbcFile.Signal signal, int depth) {
        if (!added.containsKey(signal)) {
            added.put(signal, Optional.empty());
            try {
                added.put(signal, Optional.of(field(signal, condition(signal, depth))));
            } catch (CannotExpress cannot) {
                definitions.leaveOut(
                        message.name(),
                        cannot.place(),
                        "the signal " + signal.get("name") + " of " + message.name(),
                        cannot.why());
            }
        }
        return requireNonNull(added.get(signal));
    }

    private String condition(DbcFile.Signal signal, int depth) throws CannotExpress {
        Optional<String> extended = file.about("SG_MUL_VAL_", frame, signal.get("name"));
        if (extended.isEmpty() && signal.get("page").isEmpty()) {
            return "";
        }
        Optional<DbcFile.Signal> selector = extended.isPresent()
                ? Optional.ofNullable(byName.get(extended.get().split("\\s", 2)[0]))
                : topMultiplexers.stream().findFirst().filter(_ -> topMultiplexers.size() == 1);
        ImportedField multiplexer = selector.filter(_ -> depth < DEEPEST_MULTIPLEXING)
                .flatMap(found -> add(found, depth + 1))
                .orElseThrow(() -> new CannotExpress(
                        signal.place(), "the multiplexer that selects it is unclear, or was left out"));
        String ranges = extended.orElse(signal.get("page") + "-" + signal.get("page"));
        List<ValueRange> pages = PAGES.matcher(ranges)
                .results()
                .flatMap(range ->
                        multiplexer
                                .fitted(new ValueRange(Numbers.read(range.group(1)), Numbers.read(range.group(2))))
                                .stream())
                .toList();
        if (pages.isEmpty()) {
            throw new CannotExpress(signal.place(), "its multiplexer can never have the value that selects it");
        }
        boolean single = pages.size() == 1 && pages.getFirst().isOneValue();
        String own = multiplexer.name() + (single ? " == %s" : " in (%s)").formatted(ImportedField.text(pages));
        String outer = multiplexer.cell(LayoutColumn.IF);
        return outer.isEmpty() ? own : outer + " and " + own;
    }

    private ImportedField field(DbcFile.Signal signal, String condition) throws CannotExpress {
        String name = signal.get("name");
        int start = Integer.parseInt(signal.get("start"));
        int bits = Integer.parseInt(signal.get("bits"));
        boolean intel = signal.get("order").equals("1");
        // A Motorola signal names its highest bit, and counts the bits of each byte from the lowest.
        int position = intel ? start : start + 7 - 2 * (start % Byte.SIZE);
        String valueType =
                StringUtils.strip(file.about("SIG_VALTYPE_", frame, name).orElse("0"), " \t;");
        int realBits = Map.of("1", Float.SIZE, "2", Double.SIZE).getOrDefault(valueType, 0);
        if (bits < 1 || bits > Long.SIZE || (realBits != 0 && bits != realBits)) {
            throw new CannotExpress(signal.place(), "no number of its type has " + bits + " bits");
        }
        if (position + bits > frame.bytes() * Byte.SIZE) {
            throw new CannotExpress(
                    signal.place(), "it does not lie within the frame's " + Text.count(frame.bytes(), "byte"));
        }
        ImportedField field = message.add(
                        file.about("SystemSignalLongSymbol", frame, name).orElse(name))
                .littleEndian(intel)
                .set(LayoutColumn.POSITION, position)
                .set(LayoutColumn.IF, condition);
        describe(realBits == 0 ? field.integer(bits, signal.get("sign").equals("-")) : field.real(bits), signal);
        return field;
    }

    private void describe(ImportedField field, DbcFile.Signal signal) {
        Optional<BigDecimal> scale = Numbers.read(signal.get("scale")).filter(number -> number.signum() != 0);
        Optional<BigDecimal> offset = Numbers.read(signal.get("offset"));
        Map<BigInteger, String> names = file.valueNames(frame, signal.get("name"));
        if (scale.isEmpty() || offset.isEmpty()) {
            definitions.leaveOut(
                    message.name(),
                    signal.place(),
                    "the unit and range of " + field.name(),
                    "its scale or offset is unusable");
        } else {
            field.scaled(scale.get(), offset.get()).unit(signal.get("unit"));
            ValueRange range = new ValueRange(Numbers.read(signal.get("least")), Numbers.read(signal.get("greatest")));
            // [0|0] means that there is no range.
            field.fitted(field.raw(range))
                    .filter(raw -> !range.isOneValue() && !isEnumeration(field, raw, names))
                    .ifPresent(field::valid);
        }
        field.names(names);
    }

    /** Many databases give an enumeration the range of its bits. Then only the named values are in use. */
    private static boolean isEnumeration(ImportedField field, ValueRange raw, Map<BigInteger, String> names) {
        if (field.isScaled()
                || field.asInteger().isEmpty()
                || !field.cell(LayoutColumn.UNIT).isEmpty()
                || names.size() < 2) {
            return false;
        }
        BigDecimal least = raw.least().orElseThrow();
        boolean namesTheFirstValues = names.containsKey(least.toBigInteger())
                && names.containsKey(least.toBigInteger().add(BigInteger.ONE));
        return namesTheFirstValues
                || raw.greatest().orElseThrow().subtract(least).compareTo(BigDecimal.valueOf(2L * names.size())) < 0;
    }
}
