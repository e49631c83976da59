package org.damat.faults.rule;

/** The checksums that a model can declare. The CRCs have their usual catalogue names and parameters. */
public enum Algorithm {
    CRC_8_SMBUS("CRC-8/SMBUS", Kind.CRC, 8, 0x07, 0, 0),
    CRC_16_MODBUS("CRC-16/MODBUS", Kind.REFLECTED_CRC, 16, 0x8005, 0xFFFF, 0),
    CRC_16_CCITT_FALSE("CRC-16/CCITT-FALSE", Kind.CRC, 16, 0x1021, 0xFFFF, 0),
    CRC_16_XMODEM("CRC-16/XMODEM", Kind.CRC, 16, 0x1021, 0, 0),
    CRC_32("CRC-32", Kind.REFLECTED_CRC, 32, 0x04C11DB7, 0xFFFFFFFFL, 0xFFFFFFFFL),
    CRC_32C("CRC-32C", Kind.REFLECTED_CRC, 32, 0x1EDC6F41, 0xFFFFFFFFL, 0xFFFFFFFFL),
    SUM8("SUM8", Kind.SUM, 8, 0, 0, 0),
    XOR8("XOR8", Kind.XOR, 8, 0, 0, 0),
    INTERNET("INTERNET", Kind.ONES_COMPLEMENT, 16, 0, 0, 0xFFFF);

    /** How one more byte is taken in. */
    public enum Kind {
        CRC,
        REFLECTED_CRC,
        SUM,
        XOR,
        ONES_COMPLEMENT,
        FLETCHER
    }

    private final String title;
    private final Kind kind;
    private final int bits;
    private final long polynomial;
    private final long initial;
    private final long finalXor;

    Algorithm(String title, Kind kind, int bits, long polynomial, long initial, long finalXor) {
        this.title = title;
        this.kind = kind;
        this.bits = bits;
        this.polynomial = kind == Kind.REFLECTED_CRC ? mirrored(polynomial, bits) : polynomial;
        this.initial = initial;
        this.finalXor = finalXor;
    }

    static long mirrored(long number, int width) {
        return Long.reverse(number) >>> (Long.SIZE - width);
    }

    public String title() {
        return title;
    }

    public Kind kind() {
        return kind;
    }

    public int bits() {
        return bits;
    }

    /** Already mirrored for a reflected CRC. */
    public long polynomial() {
        return polynomial;
    }

    public long initial() {
        return initial;
    }

    public long finalXor() {
        return finalXor;
    }
}
