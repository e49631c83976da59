package org.damat.faults.layout.read;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.condition.SourceCell;
import org.damat.faults.layout.LayoutColumn;
import org.damat.faults.problem.Problem;
import org.damat.faults.rule.ChecksumRule;
import org.damat.faults.table.Cells;
import org.damat.faults.table.Numeral;

/** Reads a CRC's parameters, as catalogues write them. */
final class CrcReader {
    private static final String FORM =
            "Write it like: width=16 poly=0x1021 init=0xFFFF refin=true refout=true xorout=0";
    private static final List<String> KEYS =
            List.of("width", "poly", "init", "refin", "refout", "xorout", "check", "residue", "name");

    private final SourceCell cell;
    private final Map<String, String> given = new HashMap<>();

    private CrcReader(Cells<LayoutColumn> cells) {
        cell = SourceCell.of(cells, LayoutColumn.CRC, FORM);
        String text = StringUtils.normalizeSpace(cells.required(LayoutColumn.CRC, FORM))
                .replaceAll(" ?= ?", "=");
        for (String part : StringUtils.split(text.toLowerCase(Locale.ROOT), " ,;")) {
            String key = StringUtils.substringBefore(part, '=');
            if (!KEYS.contains(key) || given.put(key, StringUtils.substringAfter(part, '=')) != null) {
                throw cell.refusal(Problem.quote(key) + " is unknown, or stands twice");
            }
        }
        if (cells.has(LayoutColumn.BITS)) {
            given.putIfAbsent("width", cells.text(LayoutColumn.BITS));
        }
    }

    static ChecksumRule read(Cells<LayoutColumn> cells) {
        return new CrcReader(cells).rule();
    }

    private ChecksumRule rule() {
        int width = (int) number("width", Byte.SIZE);
        if (width < 1 || width > Long.SIZE || !given.containsKey("poly")) {
            throw cell.refusal("a CRC needs a width from 1 to 64, and a poly");
        }
        boolean refin = flag("refin", false);
        return ChecksumRule.crc(
                width,
                number("poly", width),
                number("init", width),
                refin,
                flag("refout", refin),
                number("xorout", width));
    }

    private long number(String key, int bits) {
        Numeral number = cell.number(given.getOrDefault(key, "0"));
        if (!number.isWhole()
                || number.value().signum() < 0
                || number.value().toBigInteger().bitLength() > bits) {
            throw cell.refusal(key + "=" + number + " does not fit " + bits + " bits");
        }
        return number.value().longValue();
    }

    private boolean flag(String key, boolean usual) {
        String word = given.getOrDefault(key, Boolean.toString(usual));
        if (!word.equals("true") && !word.equals("false")) {
            throw cell.refusal(key + " is neither true nor false");
        }
        return word.equals("true");
    }
}
