import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.HexFormat;

/** A server that waits in a selector and then reads a header or a body, and its client. Usage: Peers HOST PORT FRAME... */
public final class Peers {
    public static void main(String[] arguments) throws Exception {
        InetSocketAddress address = new InetSocketAddress(arguments[0], Integer.parseInt(arguments[1]));
        ServerSocketChannel server = ServerSocketChannel.open().bind(address);
        try (Socket client = new Socket(address.getAddress(), address.getPort())) {
            for (String hex : Arrays.copyOfRange(arguments, 2, arguments.length)) {
                byte[] frame = HexFormat.of().parseHex(hex);
                client.getOutputStream().write(frame, 0, 3);
                client.getOutputStream().write(frame, 3, frame.length - 3);
            }
        }
        SocketChannel channel = server.accept();
        Selector selector = Selector.open();
        channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
        ByteBuffer frame = ByteBuffer.allocate(300).limit(3);
        while (selector.select(key -> {}) >= 0 && channel.read(frame) >= 0) {
            if (frame.position() == 3) {
                frame.limit(3 + frame.get(1));
            }
            if (!frame.hasRemaining()) {
                System.out.println(HexFormat.of().formatHex(frame.array(), 0, frame.limit()));
                frame.clear().limit(3);
            }
        }
    }
}
