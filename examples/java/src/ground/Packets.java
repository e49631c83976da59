package ground;

import java.nio.ByteBuffer;

/** CCSDS space packets that end in a CRC. */
final class Packets {
    static final int HEADER = 6;
    static final int HOUSEKEEPING = 0x21;
    static final int COMMAND = 0x22;

    private Packets() {}

    static byte[] pack(int apid, int count, byte[] data) {
        ByteBuffer packet = ByteBuffer.allocate(HEADER + data.length + 2);
        packet.putShort((short) apid).putShort((short) (0xC000 | count));
        packet.putShort((short) (data.length + 1)).put(data);
        return packet.putShort((short) crc(packet.array(), packet.position())).array();
    }

    static boolean isValid(ByteBuffer packet, int apid) {
        return (packet.getShort(0) & 0x7FF) == apid && crc(packet.array(), packet.limit()) == 0;
    }

    private static int crc(byte[] bytes, int length) {
        int crc = 0xFFFF;
        for (int at = 0; at < length; at++) {
            crc ^= bytes[at] << 8;
            for (int bit = 0; bit < 8; bit++) {
                crc = (crc & 0x8000) == 0 ? crc << 1 : (crc << 1) ^ 0x1021;
            }
        }
        return crc & 0xFFFF;
    }
}
