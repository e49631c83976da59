package org.damat.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.wording.Text;

/** The one owner of standard output and error. The user's text never reaches them with its control characters. */
public final class Terminal {
    private static final String CLEAR_LINE = "\r\u001b[K";
    private static final Terminal STANDARD = new Terminal();

    /** How a piece of text is set off. */
    public enum Style {
        BOLD("1"),
        DIM("2"),
        RED("31"),
        GREEN("32"),
        YELLOW("33");

        private final String code;

        Style(String code) {
            this.code = code;
        }
    }

    private final PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    private final PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    private final int columns = Integer.getInteger("damat.columns", 0);
    private final boolean interactive = columns > 0 && !isSet("CI") && !"dumb".equals(System.getenv("TERM"));
    private final boolean coloured = interactive && !isSet("NO_COLOR");
    private boolean showsStatus;

    private Terminal() {}

    public static Terminal standard() {
        return STANDARD;
    }

    private static boolean isSet(String variable) {
        return StringUtils.isNotEmpty(System.getenv(variable));
    }

    boolean isInteractive() {
        return interactive;
    }

    int columns() {
        return columns;
    }

    public void line(String text) {
        styled(Text.printable(text));
    }

    /** Prints a line that was put together from {@link #style}. */
    synchronized void styled(String text) {
        clearStatus();
        out.println(text);
    }

    String style(Style style, String text) {
        String safe = Text.printable(text);
        return coloured ? "\u001b[" + style.code + "m" + safe + "\u001b[0m" : safe;
    }

    void heading(String text) {
        line("");
        styled(style(Style.BOLD, text));
    }

    OutputStream raw() {
        return out;
    }

    public void note(String text) {
        styled(style(Style.YELLOW, "note: ") + Text.printable(text));
    }

    public void warning(String text) {
        styled(style(Style.YELLOW, "warning: ") + Text.printable(text));
    }

    public void error(String text) {
        aside("error: " + text);
    }

    /** More about an error. */
    public synchronized void aside(String text) {
        clearStatus();
        err.println(Text.printable(text));
    }

    /** Shows a line that the next output replaces. */
    synchronized void status(String text) {
        out.print(CLEAR_LINE + text);
        out.flush();
        showsStatus = true;
    }

    synchronized void clearStatus() {
        if (showsStatus) {
            out.print(CLEAR_LINE);
            out.flush();
            showsStatus = false;
        }
    }
}
