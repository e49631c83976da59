package ground;

import java.nio.ByteBuffer;

/** The code under test: it shows a satellite's housekeeping, and commands its payload. */
final class Station {
    private static final int LOW_MILLIVOLTS = 6800;

    int millivolts;
    float temperature;
    boolean payloadOn;
    private int commands;

    void receive(ByteBuffer packet) {
        // mutation_probe(Housekeeping, packet)
        damat.DamatProbes.mutate_FM_Housekeeping(packet); /* damat probe */
        if (Packets.isValid(packet, Packets.HOUSEKEEPING)) {
            millivolts = Short.toUnsignedInt(packet.getShort(Packets.HEADER));
            temperature = packet.getFloat(Packets.HEADER + 2);
            payloadOn = (packet.get(Packets.HEADER + 6) & 1) != 0;
        }
    }

    boolean batteryIsLow() {
        return millivolts < LOW_MILLIVOLTS;
    }

    byte[] payloadCommand(boolean on) {
        byte[] packet = Packets.pack(Packets.COMMAND, commands++, new byte[] {(byte) (on ? 1 : 0)});
        return /*damat:*/ damat.DamatProbes.mutate_FM_Command(/*:damat*/ packet /*damat:*/) /*:damat*/;
    }
}
