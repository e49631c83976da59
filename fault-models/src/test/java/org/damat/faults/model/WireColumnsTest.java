package org.damat.faults.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.io.function.Uncheck;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.read.FaultTableReader;
import org.damat.faults.read.FieldList;
import org.damat.faults.table.TableFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WireColumnsTest {
    private static final String TITLES = "FaultModel,DataItem,Span,Type,FaultClass,Min,Max,Delta,";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ByteOrder  | M,0,2,INT,SS,,,1,middle                        | column ByteOrder: 'middle' is unknown
            BitWidth   | M,0,1,INT,SS,,,1,9                             | from 1 to 8
            BitOffset  | M,0,4,FLOAT,SS,,,1,4                           | FLOAT needs 32
            Name       | M,-1,2,INT,SS,,,1,x                            | runs past the end
            BufferType | M,0,1,INT,SS,,,1,int~M,0,1,INT,SS,,,1,short    | Give a model one type
            Member     | M,,,INT,SS,,,1,a;system()                      | is not a member path
            Member     | M,,,INT,SS,,,1,a->b                            | cannot go through a pointer
            Member     | M,,,INT,SS,,,1,a~M,0,1,INT,SS,,,1,             | t.csv:3, column Member: has no value
            Member     | M,,,INT,SS,,,1,a~M,,,,DROP,,,,                 | in a model of its own
            When       | M,0,1,INT,SS,,,1,[1] is 3                      | is not a comparison
            When       | M,0,1,INT,SS,,,1,[1] == 1 0                    | '1 0' is not a number
            When       | M,0,1,INT,SS,,,1,[1] == 3 and                  | column When
            When       | M,0,1,INT,SS,,,1,lenght > 3                    | 'lenght' is unknown
            When       | M,0,1,INT,SS,,,1,[0] & 256 == 0                | the mask 256 is not in 0 to 255
            When       | M,,,,DROP,,,,value == 1                        | no data item
            Waiver     | M,0,1,INT,SS,,,1,#N/A                          | a spreadsheet's error
            Occurrence | M,0,1,INT,SS,,,1,0                             | the first call is 1
            Occurrence | M,0,1,INT,SS,,,1,5..3                          | names no calls
            Occurrence | M,0,1,INT,SS,,,1,101%                          | names no calls
            Name       | M,0,1,INT,SS,,,1,~M,-2,2,CRC16/MODBUSS,CHECKSUM,0,-3,, | Did you mean CRC-16/MODBUS?
            Name       | M,0,1,INT,SS,,,1,~M,-2,1,CRC-32,CHECKSUM,0,-3,, | Use Span 4
            Name       | M,0,1,INT,SS,,,1,~N,-1,1,SUM8,CHECKSUM,0,-2,,  | 'N' has only a checksum
            Name       | M,0,1,INT,SS,,,1,~M_n,0,1,INT,SS,,,1,          | another model's probe
            Name       | #REF!,0,1,INT,SS,,,1,                          | is not a C identifier
            """)
    void whatCannotBeReadIsAnErrorWithPlaceAndFix(String column, String rows, String message) {
        assertThatThrownBy(() -> Tables.file("uint8_t", TITLES + column + "\n" + rows.replace("~", "\n")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aNameWaiverOrChecksumChangesNoIdAndNoKey() {
        List<Mutant> plain = Tables.file("uint8_t", TITLES + "\nM,0,1,INT,SS,,,1\nM,0,1,INT,SS,,,2")
                .mutants();
        List<Mutant> rich = Tables.file(
                        "uint8_t",
                        TITLES + "Name,Waiver,ByteOrder,Occurrence\n"
                                + "M,-1,1,SUM8,CHECKSUM,0,-2\nM,0,1,INT,SS,,,1,,no,BE,all\nM,0,1,INT,SS,,,2,volts,spare")
                .mutants();

        assertThat(rich)
                .extracting(Mutant::key)
                .isEqualTo(plain.stream().map(Mutant::key).toList());
        assertThat(rich).extracting(mutant -> mutant.definition().itemName()).containsOnly("M.volts");
        assertThat(rich).extracting(Mutant::waiver).containsExactly(Optional.empty(), Optional.of("spare"));
    }

    @ParameterizedTest
    @CsvSource({"Occurence, Occurrence", "Wen, When", "Wavier, Waiver", "Members, Member"})
    void aTitleThatIsOneSlipFromOursIsRefused(String typed, String meant) {
        assertThatThrownBy(() -> Tables.file("uint8_t", "FaultModel,FaultClass," + typed + "\nM,DROP,3"))
                .hasMessageContaining("Did you mean " + meant + "?");
        assertThat(Tables.file("uint8_t", "FaultModel,FaultClass,Note,Pin,Mean,Names,Name\nM,DROP")
                        .mutants())
                .hasSize(1);
    }

    @Property(seed = "6", tries = 400)
    void aMutantIsInvalidExactlyIfNoValueMeetsBothItsGuardAndItsCondition(@ForAll long seed) {
        Random random = new Random(seed);
        int mask = random.nextBoolean() ? 255 : random.nextInt(16);
        int threshold = random.nextInt(12);
        IntPredicate acts = value -> mask < 255 || value <= threshold;
        List<String> terms = new ArrayList<>();
        for (int count = 1 + random.nextInt(4); count > 0; count--) {
            int number = random.nextInt(12);
            int sign = random.nextInt(4);
            terms.add("value" + (mask < 255 ? " & " + mask : "")
                    + List.of(" < ", " == ", " > ", " != ").get(sign) + number);
            acts = acts.and(
                    value -> sign == 3 ? (value & mask) != number : Integer.compare(value & mask, number) == sign - 1);
        }

        String row = "M,0,1,INT,VAT," + threshold + ",1," + String.join(" and ", terms);
        assertThat(Tables.file("uint8_t", "FaultModel,DataItem,Span,Type,FaultClass,Threshold,Delta,When\n" + row)
                        .mutants()
                        .get(0)
                        .isValid())
                .as(row)
                .isEqualTo(IntStream.range(0, 256).anyMatch(acts));
    }

    @Test
    void aConditionThatCanNeverHoldIsInvalid() {
        String table = """
FaultModel,FaultClass,When
M,DROP,[0] == 300
M,DROP,[0] == 300 or [1] == 3
M,DROP,[0] != 300
""";

        assertThat(Tables.file("uint8_t", table).mutants())
                .extracting(Mutant::isValid)
                .containsExactly(false, true, true);
        assertThat(Tables.file("uint8_t", "FaultModel,FaultClass\nM,DROP").mutants())
                .hasSize(1);
    }

    @Property(seed = "5", tries = 500)
    void anyConditionIsReadOrRefused(@ForAll("conditions") String when) {
        try {
            assertThat(Tables.file("short", TITLES + "When\nM,0,1,INT,SS,,,1," + when)
                            .mutants())
                    .hasSize(1);
        } catch (BadInputException refused) {
            assertThat(refused).hasMessageStartingWith("t.csv:2, column When");
        }
    }

    @Provide
    Arbitrary<String> conditions() {
        return Arbitraries.of(
                        "value",
                        "length",
                        "[1]",
                        "[-99999999999]",
                        "&",
                        "==",
                        "<",
                        " and ",
                        " or ",
                        "(",
                        ")",
                        "3",
                        "0.5",
                        "1e999",
                        "-0x1",
                        " ")
                .list()
                .ofMaxSize(7)
                .map(parts -> String.join("", parts));
    }

    @Test
    void aFieldListGetsARowForEachPartitionThatTheFieldCanHold() {
        TableFile fields = new TableFile("fields.csv", """
                FaultModel;Name;DataItem;Span;Type;Min;Max;BitWidth
                M;percent;0;;UINT;0;100
                M;volts;1;4;FLOAT;3,0;3,5
                M;flags;5;1;BIN;;;2
                M;counter;6;2;UINT
                """);

        assertThat(String.join(
                                "\n",
                                NewRows.standard(FieldList.rowsFor(fields, BufferLayout.of("uint8_t", 0, "")))
                                        .lines())
                        + "\n")
                .isEqualTo("""
                FaultModel,DataItem,Span,Type,FaultClass,Min,Max,Threshold,Delta,State,Value,Name,BitWidth
                M,0,1,UINT,INV,0,100,NA,NA,NA,NA,percent,NA
                M,0,1,UINT,VAT,NA,NA,100,1,NA,NA,percent,NA
                M,0,1,UINT,FVAT,NA,NA,100,1,NA,NA,percent,NA
                M,1,4,FLOAT,INV,3,3.5,NA,NA,NA,NA,volts,NA
                M,1,4,FLOAT,VAT,NA,NA,3.5,0.005,NA,NA,volts,NA
                M,1,4,FLOAT,VBT,NA,NA,3,0.005,NA,NA,volts,NA
                M,1,4,FLOAT,FVAT,NA,NA,3.5,0.005,NA,NA,volts,NA
                M,1,4,FLOAT,FVBT,NA,NA,3,0.005,NA,NA,volts,NA
                M,5,1,BIN,BF,0,0,NA,NA,-1,1,flags,2
                M,5,1,BIN,BF,1,1,NA,NA,-1,1,flags,2
                M,6,2,UINT,SS,NA,NA,NA,1,NA,NA,counter,NA
                """);
    }

    private static FaultTable workbook(Path folder, Consumer<Sheet> edit) throws IOException {
        Path file = folder.resolve("faults.XLSX");
        try (XSSFWorkbook workbook = new XSSFWorkbook();
                OutputStream out = Files.newOutputStream(file)) {
            workbook.createSheet("Cover").createRow(0).createCell(0).setCellValue("Our faults");
            Sheet sheet = workbook.createSheet("Link");
            List<String> lines =
                    List.of("A title", TITLES + "Occurrence", "M,0,1,LONG,SS,,,0x10,", ",1,1,DOUBLE,SS,,,,");
            for (String line : lines) {
                var row = sheet.createRow(sheet.getLastRowNum() + 1);
                Stream.of(line.split(",", -1))
                        .forEach(text -> row.createCell(Math.max(0, row.getLastCellNum()))
                                .setCellValue(text));
            }
            sheet.addMergedRegion(new CellRangeAddress(2, 3, 0, 0));
            sheet.getRow(3).createCell(7).setCellFormula("1/8");
            sheet.getRow(3).getCell(7).setCellStyle(workbook.createCellStyle());
            sheet.getRow(3)
                    .getCell(7)
                    .getCellStyle()
                    .setDataFormat(workbook.createDataFormat().getFormat("0.0"));
            sheet.getRow(3).createCell(8).setCellValue(0.25);
            sheet.getRow(3).getCell(8).setCellStyle(workbook.createCellStyle());
            sheet.getRow(3)
                    .getCell(8)
                    .getCellStyle()
                    .setDataFormat(workbook.createDataFormat().getFormat("0%"));
            edit.accept(sheet);
            workbook.write(out);
        }
        return FaultTableReader.read(FaultTableReader.open(file, "fault_model"), BufferLayout.of("long", 0, ""));
    }

    @Test
    void aWorkbookIsReadByItsValuesNotByHowTheyAreShown(@TempDir Path folder) throws IOException {
        assertThat(MutantsTable.csv(workbook(folder, sheet -> {})).lines().skip(1))
                .containsExactly(
                        "0,M,0,1,LONG,SS,NA,NA,NA,0x10,NA,NA,NA", "1,M,1,1,DOUBLE,SS,NA,NA,NA,0.125,NA,NA,25%");
    }

    @Test
    void aWorkbooksErrorsNameSheetAndCell(@TempDir Path folder) {
        assertThatThrownBy(() ->
                        workbook(folder, sheet -> sheet.getRow(2).getCell(7).setCellValue(9007199254740993d)))
                .hasMessageContaining("faults.XLSX, sheet Link, cell H3, column Delta")
                .hasMessageContainingAll("rounded by the sheet", "Enter it again, as text");
        assertThatThrownBy(() -> workbook(folder, sheet -> sheet.getWorkbook().cloneSheet(1)))
                .hasMessageContaining("several sheets");
        assertThat(Uncheck.get(() -> workbook(folder, sheet -> {
                            sheet.getWorkbook().cloneSheet(1);
                            sheet.getWorkbook().setSheetHidden(2, true);
                        }))
                        .mutants())
                .hasSize(2);
    }
}
