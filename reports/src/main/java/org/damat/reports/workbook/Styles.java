package org.damat.reports.workbook;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.HexFormat;
import java.util.Map;
import org.apache.poi.ss.usermodel.BorderStyle;
import org.apache.poi.ss.usermodel.FillPatternType;
import org.apache.poi.ss.usermodel.HorizontalAlignment;
import org.apache.poi.ss.usermodel.VerticalAlignment;
import org.apache.poi.xssf.usermodel.XSSFCellStyle;
import org.apache.poi.xssf.usermodel.XSSFColor;
import org.apache.poi.xssf.usermodel.XSSFFont;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.damat.engine.journal.Status;

/** The look of the workbook. */
final class Styles {
    static final String INK = "1F2937";
    private static final String GREY = "6B7280";
    private static final String RULE = "D9DDE3";

    /** A status's colour for text and charts, and the pale one behind it. */
    record Tone(String strong, String pale) {}

    final XSSFCellStyle title;
    final XSSFCellStyle heading;
    final XSSFCellStyle note;
    final XSSFCellStyle paragraph;
    final XSSFCellStyle headline;
    final XSSFCellStyle header;
    final XSSFCellStyle numberHeader;
    final XSSFCellStyle text;
    final XSSFCellStyle number;
    final XSSFCellStyle percent;

    private final XSSFWorkbook workbook;
    private final Map<Status, XSSFCellStyle> statuses = new EnumMap<>(Status.class);

    Styles(XSSFWorkbook workbook) {
        this.workbook = workbook;
        title = lettered(18, true, INK);
        heading = lettered(13, true, INK);
        note = lettered(10, false, GREY);
        note.setWrapText(true);
        paragraph = lettered(10, false, INK);
        paragraph.setWrapText(true);
        headline = lettered(10, true, INK);
        headline.setWrapText(true);
        header = filled(lettered(10, true, "FFFFFF"), INK);
        numberHeader = right(filled(lettered(10, true, "FFFFFF"), INK));
        text = ruled(lettered(10, false, INK));
        text.setWrapText(true);
        number = right(ruled(lettered(10, false, INK)));
        percent = right(ruled(lettered(10, true, INK)));
        percent.setDataFormat(workbook.createDataFormat().getFormat("0.0%"));
        for (Status status : Status.values()) {
            statuses.put(
                    status,
                    filled(
                            ruled(lettered(10, true, tone(status).strong())),
                            tone(status).pale()));
        }
    }

    static Tone tone(Status status) {
        return switch (status) {
            case KILLED -> new Tone("1A7F4B", "DCF3E5");
            case LIVE -> new Tone("C62F2F", "FCE1E1");
            case NOT_APPLIED -> new Tone("A86400", "FDF0CF");
            case NOT_COVERED -> new Tone("3562B5", "E1EAFB");
            case ERROR -> new Tone("8B35B0", "F2E2F9");
            case INVALID, WAIVED, PENDING -> new Tone(GREY, "ECEEF1");
        };
    }

    static byte[] rgb(String hex) {
        return HexFormat.of().parseHex(hex);
    }

    XSSFCellStyle of(Status status) {
        return requireNonNull(statuses.get(status));
    }

    private XSSFCellStyle lettered(int points, boolean bold, String colour) {
        XSSFFont font = workbook.createFont();
        font.setFontHeightInPoints((short) points);
        font.setBold(bold);
        font.setColor(new XSSFColor(rgb(colour)));
        XSSFCellStyle style = workbook.createCellStyle();
        style.setFont(font);
        style.setVerticalAlignment(VerticalAlignment.CENTER);
        style.setAlignment(HorizontalAlignment.LEFT);
        style.setIndention((short) 1);
        return style;
    }

    private static XSSFCellStyle filled(XSSFCellStyle style, String colour) {
        style.setFillForegroundColor(new XSSFColor(rgb(colour)));
        style.setFillPattern(FillPatternType.SOLID_FOREGROUND);
        return style;
    }

    private static XSSFCellStyle ruled(XSSFCellStyle style) {
        style.setBorderBottom(BorderStyle.THIN);
        style.setBottomBorderColor(new XSSFColor(rgb(RULE)));
        return style;
    }

    private static XSSFCellStyle right(XSSFCellStyle style) {
        style.setAlignment(HorizontalAlignment.RIGHT);
        return style;
    }
}
