package org.damat.faults.table;

import com.opencsv.CSVWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.apache.poi.ss.util.CellAddress;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.NumberToTextConverter;
import org.apache.poi.xssf.usermodel.XSSFCell;
import org.damat.faults.problem.Problem;
import org.damat.faults.wording.Text;
import org.jspecify.annotations.Nullable;

/**
 * Reads a sheet of a workbook as if it had been saved as CSV, a line for each row, but with no number rounded for show.
 */
public final class Sheets {
    private static final int MAX_MEGABYTES = 8;
    private static final int MOST_COLUMNS = 256;
    private static final int DIGITS_KEPT = 15;

    private final Sheet sheet;
    private final Map<CellAddress, Cell> merged = new HashMap<>();
    private final DataFormatter formatter = new DataFormatter(Locale.ROOT);

    private Sheets(Sheet sheet) {
        this.sheet = sheet;
        formatter.setUseCachedValuesForFormulaCells(true);
        // A cell merged downwards, such as a model's name beside its rows, counts on each of them.
        for (CellRangeAddress region : sheet.getMergedRegions()) {
            Cell top = cell(region.getFirstRow(), region.getFirstColumn());
            for (int row = region.getFirstRow();
                    top != null && row <= Math.min(region.getLastRow(), sheet.getLastRowNum());
                    row++) {
                merged.put(new CellAddress(row, region.getFirstColumn()), top);
            }
        }
    }

    /** The one visible sheet that holds the table. */
    public static TableFile onlyOne(Path file, String setting, String titles, Predicate<TableFile> holdsIt) {
        String name = Problem.shownPath(file);
        List<TableFile> sheets = read(name, TableFile.bytes(file, setting, MAX_MEGABYTES)).stream()
                .filter(holdsIt)
                .toList();
        if (sheets.size() != 1) {
            List<String> names = sheets.stream().map(TableFile::sheet).toList();
            throw sheets.isEmpty()
                    ? new Problem(name, "no sheet has the table's header", "Start one with " + titles + " and so on")
                            .refusal()
                    : new Problem(
                                    name,
                                    "several sheets hold a table: " + Text.some(names, 10),
                                    "Join them, or hide all but one")
                            .refusal();
        }
        return sheets.getFirst();
    }

    private static List<TableFile> read(String name, byte[] bytes) {
        try (Workbook workbook = WorkbookFactory.create(new ByteArrayInputStream(bytes))) {

            return IntStream.range(0, workbook.getNumberOfSheets())
                    .filter(number -> !workbook.isSheetHidden(number) && !workbook.isSheetVeryHidden(number))
                    .mapToObj(workbook::getSheetAt)
                    .map(sheet -> new TableFile(name, sheet.getSheetName(), new Sheets(sheet).text()))
                    .toList();
        } catch (IOException | RuntimeException damaged) {
            throw new Problem(name, "cannot be read as a workbook", "Save it again as .xlsx, with no password")
                    .refusal();
        }
    }

    private String text() {
        int width = 0;
        for (var row : sheet) {
            width = Math.min(MOST_COLUMNS, Math.max(width, row.getLastCellNum()));
        }
        StringWriter text = new StringWriter();
        CSVWriter writer = new CSVWriter(text);
        for (int row = 0; row <= sheet.getLastRowNum(); row++) {
            String[] cells = new String[sheet.getRow(row) == null ? 0 : width];
            for (int column = 0; column < cells.length; column++) {
                Cell cell = merged.getOrDefault(new CellAddress(row, column), cell(row, column));
                cells[column] = cell == null ? "" : text(cell).replaceAll("\\R", " ");
            }
            writer.writeNext(cells, false);
        }
        return text.toString();
    }

    private @Nullable Cell cell(int row, int column) {
        return sheet.getRow(row) == null ? null : sheet.getRow(row).getCell(column);
    }

    private String text(Cell cell) {
        boolean formula = cell.getCellType() == CellType.FORMULA;
        if (formula && cell instanceof XSSFCell stored && StringUtils.isEmpty(stored.getRawValue())) {
            // A program that writes a formula need not write its value, which would then read as 0.
            sheet.getWorkbook().getCreationHelper().createFormulaEvaluator().evaluateFormulaCell(cell);
        }
        boolean number = (formula ? cell.getCachedFormulaResultType() : cell.getCellType()) == CellType.NUMERIC;
        if (!number || DateUtil.isCellDateFormatted(cell)) {
            return formatter.formatCellValue(cell);
        }
        BigDecimal value =
                new BigDecimal(NumberToTextConverter.toText(cell.getNumericCellValue())).stripTrailingZeros();
        if (StringUtils.contains(cell.getCellStyle().getDataFormatString(), '%')) {
            return Numeral.plain(value.movePointRight(2)) + "%";
        }
        // Digits past the fifteenth were lost on typing. The marked text is refused wherever a number is needed.
        boolean rounded = value.precision() - value.scale() > DIGITS_KEPT && value.precision() > DIGITS_KEPT - 3;
        return Numeral.plain(value) + (rounded ? Numeral.ROUNDED : "");
    }
}
