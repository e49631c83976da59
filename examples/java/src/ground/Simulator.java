package ground;

import java.nio.ByteBuffer;

/** Plays the satellite. */
final class Simulator {
    private int count;
    private byte payload;

    ByteBuffer housekeeping(int millivolts) {
        ByteBuffer data = ByteBuffer.allocate(7).putShort((short) millivolts);
        data.putFloat(18.5f).put(payload);
        return ByteBuffer.wrap(Packets.pack(Packets.HOUSEKEEPING, count++, data.array()));
    }

    void execute(byte[] command) {
        if (Packets.isValid(ByteBuffer.wrap(command), Packets.COMMAND)) {
            payload = command[Packets.HEADER];
        }
    }
}
