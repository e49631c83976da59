package org.damat.probes.jvm.runtime;

import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;

/** The variables that the launcher sets for a test, found as the C runtime's variables.h finds them. */
final class Variables {
    private static final String RECORD = "DAMAT_RECORD";
    private static final String SANDBOX_RECORD = "/run/damat/record";
    private static final int MOST_ANCESTORS = 100;

    /** Words behind the name in /proc/PID/stat. */
    private static final int PARENT = 1;

    private static final int SESSION = 3;

    private Variables() {}

    /** A process that has lost its variables gets its mutant from a record alone, and so never outside a test. */
    static Map<String, String> completed(Map<String, String> own, long table) {
        if (own.containsKey(RECORD)) {
            return own;
        }
        Map<String, String> variables = inherited();
        byte[] head = new byte[RecordLayout.HEAD_BYTES];
        try (DataInputStream file = new DataInputStream(new FileInputStream(variables.get(RECORD)))) {
            file.readFully(head);
        } catch (IOException none) {
            return own;
        }
        ByteBuffer record = ByteBuffer.wrap(head).order(ByteOrder.LITTLE_ENDIAN);
        boolean ours = record.getLong(0) == RecordLayout.MAGIC && record.getLong(RecordLayout.EXPECTED) == table;
        variables.put("DAMAT_MUTANT", ours ? Long.toString(record.getLong(RecordLayout.EXPECTED + 16)) : "");
        variables.put("DAMAT_SEED", Long.toUnsignedString(record.getLong(RecordLayout.SEED)));
        variables.putAll(own);
        return variables;
    }

    private static Map<String, String> inherited() {
        String ancestor = relativeOf("self", PARENT);
        for (int step = 0; step < MOST_ANCESTORS && !ancestor.equals("0"); step++) {
            Map<String, String> variables = environmentOf(ancestor);
            if (variables.containsKey(RECORD)) {
                return variables;
            }
            ancestor = relativeOf(ancestor, PARENT);
        }
        Map<String, String> ofLeader = environmentOf(relativeOf("self", SESSION));
        return ofLeader.containsKey(RECORD) ? ofLeader : new HashMap<>(Map.of(RECORD, SANDBOX_RECORD));
    }

    private static String relativeOf(String process, int word) {
        String status = read(process, "stat");
        String[] words = status.substring(status.lastIndexOf(')') + 1).strip().split(" ", -1);
        return word < words.length ? words[word] : "0";
    }

    private static Map<String, String> environmentOf(String process) {
        Map<String, String> variables = new HashMap<>();
        for (String entry : read(process, "environ").split("\0", -1)) {
            String[] parts = entry.split("=", 2);
            if (parts.length == 2) {
                variables.put(parts[0], parts[1]);
            }
        }
        return variables;
    }

    /** Empty if the process is gone or belongs to another user. */
    private static String read(String process, String name) {
        try (InputStream file = new FileInputStream("/proc/" + process + "/" + name)) {
            return new String(file.readAllBytes(), Charset.defaultCharset());
        } catch (IOException unreadable) {
            return "";
        }
    }
}
