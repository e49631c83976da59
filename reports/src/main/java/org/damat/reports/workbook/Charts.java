package org.damat.reports.workbook;

import java.util.List;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.xddf.usermodel.XDDFColor;
import org.apache.poi.xddf.usermodel.XDDFLineProperties;
import org.apache.poi.xddf.usermodel.XDDFSolidFillProperties;
import org.apache.poi.xddf.usermodel.chart.AxisCrossBetween;
import org.apache.poi.xddf.usermodel.chart.AxisPosition;
import org.apache.poi.xddf.usermodel.chart.AxisTickMark;
import org.apache.poi.xddf.usermodel.chart.BarDirection;
import org.apache.poi.xddf.usermodel.chart.BarGrouping;
import org.apache.poi.xddf.usermodel.chart.ChartTypes;
import org.apache.poi.xddf.usermodel.chart.LegendPosition;
import org.apache.poi.xddf.usermodel.chart.XDDFBarChartData;
import org.apache.poi.xddf.usermodel.chart.XDDFCategoryAxis;
import org.apache.poi.xddf.usermodel.chart.XDDFChartData;
import org.apache.poi.xddf.usermodel.chart.XDDFDataSourcesFactory;
import org.apache.poi.xddf.usermodel.chart.XDDFValueAxis;
import org.apache.poi.xssf.usermodel.XSSFChart;
import org.apache.poi.xssf.usermodel.XSSFDrawing;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.damat.engine.journal.Status;

/** Native charts over tables of a sheet, side by side between two rows. A table includes its header and labels. */
record Charts(XSSFSheet sheet, int top, int bottom) {
    private static final List<String> METRIC_COLOURS = List.of("B8C2D1", "6C86B0", "1A7F4B");

    /** A series for each row of the table. */
    void trend(int left, int right, CellRangeAddress table) {
        XSSFChart chart = frame(left, right, "The three ratios");
        XDDFBarChartData bars = columns(chart);
        XDDFValueAxis axis = bars.getValueAxes().get(0);
        axis.setMinimum(0);
        axis.setMaximum(1);
        axis.setMajorUnit(0.25);
        axis.setNumberFormat("0%");
        CellRangeAddress runs =
                new CellRangeAddress(table.getFirstRow(), table.getFirstRow(), 1, table.getLastColumn());
        for (int row = table.getFirstRow() + 1; row <= table.getLastRow(); row++) {
            CellRangeAddress values = new CellRangeAddress(row, row, 1, table.getLastColumn());
            series(bars, runs, values, row, 0, METRIC_COLOURS.get(row - table.getFirstRow() - 1));
        }
        chart.plot(bars);
    }

    /** A series for each column of the table. */
    void statuses(int left, int right, CellRangeAddress table, List<Status> statuses) {
        XSSFChart chart = frame(left, right, "Mutants by fault model");
        XDDFBarChartData bars = columns(chart);
        bars.setBarGrouping(BarGrouping.STACKED);
        bars.setOverlap((byte) 100);
        CellRangeAddress models = new CellRangeAddress(table.getFirstRow() + 1, table.getLastRow(), 0, 0);
        for (int column = 1; column <= table.getLastColumn(); column++) {
            CellRangeAddress values = new CellRangeAddress(table.getFirstRow() + 1, table.getLastRow(), column, column);
            series(
                    bars,
                    models,
                    values,
                    table.getFirstRow(),
                    column,
                    Styles.tone(statuses.get(column - 1)).strong());
        }
        chart.plot(bars);
    }

    private XSSFChart frame(int left, int right, String title) {
        XSSFDrawing drawing = sheet.createDrawingPatriarch();
        XSSFChart chart = drawing.createChart(drawing.createAnchor(0, 0, 0, 0, left, top, right, bottom));
        chart.setTitleText(title);
        chart.setTitleOverlay(false);
        chart.getFormattedTitle().getParagraph(0).getTextRuns().get(0).setFontSize(12.0);
        chart.getOrAddLegend().setPosition(LegendPosition.BOTTOM);
        chart.getCTChartSpace().addNewRoundedCorners().setVal(false);
        return chart;
    }

    private static XDDFBarChartData columns(XSSFChart chart) {
        XDDFCategoryAxis categories = chart.createCategoryAxis(AxisPosition.BOTTOM);
        XDDFValueAxis values = chart.createValueAxis(AxisPosition.LEFT);
        categories.setMajorTickMark(AxisTickMark.NONE);
        values.setMajorTickMark(AxisTickMark.NONE);
        values.setCrossBetween(AxisCrossBetween.BETWEEN);
        values.getOrAddMajorGridProperties().setLineProperties(new XDDFLineProperties(fill("E3E6EB")));
        XDDFBarChartData bars = (XDDFBarChartData) chart.createData(ChartTypes.BAR, categories, values);
        bars.setBarDirection(BarDirection.COL);
        bars.setVaryColors(false);
        bars.setGapWidth(70);
        return bars;
    }

    private void series(
            XDDFChartData bars,
            CellRangeAddress labels,
            CellRangeAddress values,
            int nameRow,
            int nameColumn,
            String colour) {
        XDDFChartData.Series series = bars.addSeries(
                XDDFDataSourcesFactory.fromStringCellRange(sheet, labels),
                XDDFDataSourcesFactory.fromNumericCellRange(sheet, values));
        String name = sheet.getRow(nameRow).getCell(nameColumn).getStringCellValue();
        series.setTitle(name, new CellReference(sheet.getSheetName(), nameRow, nameColumn, true, true));
        series.setFillProperties(fill(colour));
    }

    private static XDDFSolidFillProperties fill(String colour) {
        return new XDDFSolidFillProperties(XDDFColor.from(Styles.rgb(colour)));
    }
}
