import damat.DamatProbes;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.CompositeByteBuf;
import io.netty.buffer.Unpooled;

/** Passes the frame 01 02 03 through the probes in each kind of Netty buffer, behind a byte that is already read. */
final class NettyFrames {
    public static void main(String[] words) {
        ByteBuf direct =
                Unpooled.directBuffer().writeBytes(new byte[] {9, 1, 2, 3}).skipBytes(1);
        CompositeByteBuf parts = Unpooled.compositeBuffer()
                .addComponents(
                        true, Unpooled.wrappedBuffer(new byte[] {9, 1}), Unpooled.wrappedBuffer(new byte[] {2, 3}))
                .skipBytes(1);
        if (words.length > 0) {
            DamatProbes.mutate_FM_M(direct.asReadOnly());
        }
        for (ByteBuf out : DamatProbes.deliver_FM_M(parts)) {
            System.out.print(ByteBufUtil.hexDump(out) + " ");
            out.release();
        }
        CompositeByteBuf same = DamatProbes.mutate_FM_M(parts);
        System.out.print("| " + ByteBufUtil.hexDump(same) + " " + ByteBufUtil.hexDump(DamatProbes.mutate_FM_M(direct)));
        System.out.print(" " + parts.refCnt());
    }
}
