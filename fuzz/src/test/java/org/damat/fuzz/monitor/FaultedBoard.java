package org.damat.fuzz.monitor;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.concurrent.Callable;

/**
 * A GDB server for a Cortex-M that is in its HardFault handler. Like OpenOCD, it halts the board when GDB attaches, and
 * only {@code monitor resume} lets it run again. A call serves one GDB, and returns whether the board then runs.
 *
 * @param memoryIsReadable if not, GDB gets an error when it asks for the fault registers
 */
record FaultedBoard(ServerSocket listener, String statusRegister, boolean memoryIsReadable)
        implements Callable<Boolean> {
    private static final String RESUME = "qRcmd," + HexFormat.of().formatHex("resume".getBytes(US_ASCII));
    private static final String REGISTERS = "00000000".repeat(13) + "00100020" + "01020000" + "00010000" + "03000001";

    @Override
    public Boolean call() throws IOException {
        boolean runs = false;
        try (Socket gdb = listener.accept()) {
            gdb.setTcpNoDelay(true);
            for (String packet = next(gdb.getInputStream()); !packet.isEmpty(); packet = next(gdb.getInputStream())) {
                runs |= packet.equals(RESUME);
                String answer = answer(packet);
                gdb.getOutputStream()
                        .write("+$%s#%02x"
                                .formatted(answer, answer.chars().sum() % 256)
                                .getBytes(US_ASCII));
            }
        }
        return runs;
    }

    /** Empty at the end of the connection. */
    private static String next(InputStream in) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int next = in.read(); next >= 0; next = in.read()) {
            if (next == '#') {
                in.skipNBytes(2);
                return text.substring(text.indexOf("$") + 1);
            }
            text.append((char) next);
        }
        return "";
    }

    private String answer(String packet) throws IOException {
        return switch (packet.split("[:,;]", 2)[0]) {
            case "qSupported" -> "PacketSize=4000;qXfer:features:read+";
            case "qXfer" ->
                "l"
                        + Files.readString(Path.of("src/test/resources/cortex-m.xml"))
                                .replace("STATUS", statusRegister);
            case "?" -> "S02";
            case "g" -> REGISTERS;
            case "qAttached" -> "1";
            case "qRcmd", "D" -> "OK";
            case "me000ed28" -> memoryIsReadable ? "00000002" : "E01";
            case "me000ed2c", "me000ed34", "me000ed38" -> "00000000";
            default -> packet.startsWith("m") ? "E01" : "";
        };
    }
}
