package org.damat.workspace.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the kernel's files about processes and limits, any of which may be absent or vanish. */
public final class ProcFiles {
    private static final int MOST_BYTES = 1 << 20;

    private ProcFiles() {}

    /** The text; empty if there is none to be had. */
    public static String read(Path file) {
        try (InputStream in = new FileInputStream(file.toFile())) {
            return new String(in.readNBytes(MOST_BYTES), ISO_8859_1);
        } catch (IOException gone) {
            return "";
        }
    }

    /** The word after the name, in a text of lines such as "MemAvailable: 1024 kB". */
    public static String field(String text, String name) {
        Matcher line = Pattern.compile("(?m)^" + name + ":?\\s+(\\S+)").matcher(text);
        return line.find() ? line.group(1) : "";
    }
}
