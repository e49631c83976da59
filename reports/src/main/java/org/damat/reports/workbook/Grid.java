package org.damat.reports.workbook;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.poi.hssf.usermodel.HeaderFooter;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.PrintSetup;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.util.CellRangeAddress;
import org.damat.engine.journal.Status;
import org.damat.engine.result.Ratio;
import org.damat.faults.wording.Text;

/** Fills a sheet from left to right and top to bottom. Text is always a string cell, never a formula. */
final class Grid {
    private static final int LONGEST_TEXT = 4000;
    private static final int MOST_LINES = 8;
    private static final int POINTS_PER_LINE = 13;

    /** A spreadsheet keeps 15 digits, so a longer number stays exact only as text. */
    private static final Pattern SAFE_NUMBER = Pattern.compile("-?[0-9.]{1,15}");

    /** What the file format would read as an escaped character. */
    private static final Pattern ESCAPE = Pattern.compile("_(?=x\\p{XDigit}{4}_)");

    private final Sheet sheet;
    private final Styles styles;
    private final Map<Integer, Integer> widths = new HashMap<>();
    private Row row;
    private int column;

    Grid(Sheet sheet, Styles styles) {
        this.sheet = sheet;
        this.styles = styles;
        this.row = sheet.createRow(0);
        sheet.setDisplayGridlines(false);
        sheet.setFitToPage(true);
        sheet.getFooter().setCenter(HeaderFooter.tab() + ", page " + HeaderFooter.page());
        sheet.getPrintSetup().setPaperSize(PrintSetup.A4_PAPERSIZE);
        sheet.getPrintSetup().setLandscape(true);
        sheet.getPrintSetup().setFitHeight((short) 0);
    }

    Sheet sheet() {
        return sheet;
    }

    Styles styles() {
        return styles;
    }

    int rowNumber() {
        return row.getRowNum();
    }

    int columnNumber() {
        return column;
    }

    Grid nextRow() {
        return skipTo(rowNumber() + 1);
    }

    Grid skipTo(int number) {
        row = sheet.createRow(number);
        column = 0;
        return this;
    }

    Grid height(int points) {
        row.setHeightInPoints(points);
        return this;
    }

    /** Text that wraps. */
    Grid text(String text) {
        fitHeight(text, widthOf(column));
        return text(text, styles.text);
    }

    /** Text that wraps in the cells from here to that column, which become one. */
    Grid across(String text, CellStyle style, int lastColumn) {
        sheet.addMergedRegionUnsafe(new CellRangeAddress(rowNumber(), rowNumber(), column, lastColumn));
        fitHeight(
                text,
                IntStream.rangeClosed(column, lastColumn).map(this::widthOf).sum());
        text(text, style);
        while (column <= lastColumn) {
            cell(style);
        }
        return this;
    }

    /** Spreadsheets do not all fit a row to its text on opening, so its height is worked out here. */
    private void fitHeight(String text, int characters) {
        int perLine = Math.max(1, characters - 2);
        int lines = text.indexOf('\n') < 0
                ? text.length() / perLine + 1
                : text.lines().mapToInt(line -> line.length() / perLine + 1).sum();
        row.setHeightInPoints(Math.max(row.getHeightInPoints(), Math.min(MOST_LINES, lines) * POINTS_PER_LINE + 5));
    }

    /** In characters. POI looks a width up in XML, which is too slow to do for each cell. */
    private int widthOf(int number) {
        return widths.computeIfAbsent(number, _ -> sheet.getColumnWidth(number) / 256);
    }

    Grid text(String text, CellStyle style) {
        Cell cell = cell(style);
        if (!text.isEmpty()) {
            String shown = StringUtils.abbreviate(Text.printable(text), LONGEST_TEXT);
            cell.setCellValue(shown.contains("_x") ? ESCAPE.matcher(shown).replaceAll("_x005F_") : shown);
        }
        return this;
    }

    Grid number(long number) {
        cell(styles.number).setCellValue((double) number);
        return this;
    }

    /** A cell of the fault-model table. */
    Grid numeral(String text) {
        if (!SAFE_NUMBER.matcher(text).matches()) {
            return text(text.equals("NA") ? "" : text, styles.number);
        }
        cell(styles.number).setCellValue(Double.parseDouble(text));
        return this;
    }

    Grid ratio(Ratio ratio) {
        Cell cell = cell(styles.percent);
        ratio.value().ifPresentOrElse(cell::setCellValue, () -> cell.setCellValue("NA"));
        return this;
    }

    Grid status(Optional<Status> status) {
        return status.map(known -> text(known.name(), styles.of(known))).orElseGet(() -> text(""));
    }

    /** A column's title, which also sets its width in characters. */
    Grid title(String title, int width, boolean overNumbers) {
        sheet.setColumnWidth(column, width * 256);
        widths.put(column, width);
        return text(title, overNumbers ? styles.numberHeader : styles.header);
    }

    private Cell cell(CellStyle style) {
        Cell cell = row.createCell(column++);
        cell.setCellStyle(style);
        return cell;
    }
}
