import damat.DamatProbes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Like frames.c. Every other frame goes as a direct buffer with bytes before its position. */
final class Frames {
    public static void main(String[] frames) {
        HexFormat hex = HexFormat.of().withUpperCase();
        List<byte[]> delivered = new ArrayList<>();
        for (int at = 0; at < frames.length; at++) {
            byte[] frame = hex.parseHex(frames[at]);
            if (at % 2 == 0) {
                delivered.addAll(DamatProbes.deliver_FM_M(frame));
                continue;
            }
            ByteBuffer buffer = ByteBuffer.allocateDirect(3 + frame.length).position(3);
            for (ByteBuffer out : DamatProbes.deliver_FM_M(buffer.put(frame).position(3))) {
                delivered.add(new byte[out.remaining()]);
                out.get(delivered.get(delivered.size() - 1));
            }
        }
        delivered.forEach(frame -> System.out.print(hex.formatHex(frame) + " "));
    }
}
