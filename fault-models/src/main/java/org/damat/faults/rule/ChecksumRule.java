package org.damat.faults.rule;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;

/**
 * How a layout's checksum is computed.
 *
 * @param polynomial already mirrored for a reflected CRC, as is {@code initial}
 * @param mirrorsResult whether the bits of the sum are reversed before the final XOR
 * @param extraByte taken in after the covered bytes, though it is not sent
 */
public record ChecksumRule(
        Algorithm.Kind kind,
        int bits,
        long polynomial,
        long initial,
        long finalXor,
        boolean mirrorsResult,
        OptionalInt extraByte) {

    /** By their usual catalogue names. */
    public static final Map<String, ChecksumRule> NAMED = named();

    private static Map<String, ChecksumRule> named() {
        Map<String, ChecksumRule> named = new LinkedHashMap<>();
        for (Algorithm each : Algorithm.values()) {
            named.put(
                    each.title(), plain(each.kind(), each.bits(), each.polynomial(), each.initial(), each.finalXor()));
        }
        named.put("CRC-8/SAE-J1850", crc(8, 0x1D, 0xFF, false, false, 0xFF));
        named.put("CRC-8/AUTOSAR", crc(8, 0x2F, 0xFF, false, false, 0xFF));
        named.put("CRC-16/MCRF4XX", crc(16, 0x1021, 0xFFFF, true, true, 0));
        named.put("CRC-16/X-25", crc(16, 0x1021, 0xFFFF, true, true, 0xFFFF));
        named.put("FLETCHER-16", plain(Algorithm.Kind.FLETCHER, 16, 0, 0, 0));
        return Collections.unmodifiableMap(named);
    }

    private static ChecksumRule plain(Algorithm.Kind kind, int bits, long polynomial, long initial, long finalXor) {
        return new ChecksumRule(kind, bits, polynomial, initial, finalXor, false, OptionalInt.empty());
    }

    /** From the six parameters by which catalogues list a CRC. */
    public static ChecksumRule crc(int width, long poly, long init, boolean refin, boolean refout, long xorout) {
        return new ChecksumRule(
                refin ? Algorithm.Kind.REFLECTED_CRC : Algorithm.Kind.CRC,
                width,
                refin ? Algorithm.mirrored(poly, width) : poly,
                refin ? Algorithm.mirrored(init, width) : init,
                xorout,
                refin != refout,
                OptionalInt.empty());
    }

    public ChecksumRule withExtraByte(int extra) {
        return new ChecksumRule(kind, bits, polynomial, initial, finalXor, mirrorsResult, OptionalInt.of(extra));
    }
}
