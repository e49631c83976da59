package org.damat.importers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.damat.importers.tables.ImportedTables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XtceTest {
    private final ImportedTables tables;

    XtceTest() throws IOException {
        tables = Imports.of(Path.of("src/test/resources/spacecraft.xml"));
    }

    private List<String> fields(String message, String hex) {
        return Imports.lines(Imports.fields(tables, message, hex));
    }

    @Test
    void packetsAndCommandsAreMessagesAndWhatIsLeftOutIsNamed() {
        assertThat(tables.faults().modelNames()).containsExactly("Power", "Log", "Set_Rate");
        assertThat(Imports.omissions(tables))
                .containsExactly(
                        "8: the field clock",
                        "23: the unit and ranges of temperature",
                        "82: the message Circle",
                        "47: all of Log after tag");
    }

    @Test
    void inheritedFieldsGapsArraysAndConditionsLieWhereTheFilePutsThem() {
        assertThat(fields("Power", "12 FF 0E00 99 3F800000 01 0200 03 0400 05"))
                .containsExactlyInAnyOrder(
                        "kind=1",
                        "size=2",
                        "bus=14",
                        "temperature=1065353216",
                        "cells[0].number=1",
                        "cells[0].level=2",
                        "cells[1].number=3",
                        "cells[1].level=4",
                        "extra=5");
        assertThat(fields("Power", "10 FF 0F00 99 3F800000"))
                .contains("bus=15")
                .noneMatch(field -> field.startsWith("extra"));
        assertThat(fields("Log", "21 0102 4142 4344 686900 09"))
                .containsExactlyInAnyOrder("kind=2", "size=1", "data=1,2", "tag[0].value=65,66", "tag[1].value=67,68");
    }

    @ParameterizedTest
    @CsvSource({
        "Log, 30, true",
        "Log, 40, false",
        "Log, F0, true",
        "Log, 10, false",
        "Power, 20, false",
        "Set_Rate, EB9055 07, true",
        "Set_Rate, EB9000 08, false",
        "Set_Rate, EB9100 07, false"
    })
    void restrictionsAssignmentsAndFixedValuesSelectThePacket(String message, String start, boolean matches) {
        assertThat(!fields(message, start + "00".repeat(20)).isEmpty()).isEqualTo(matches);
    }

    @Test
    void validAndAlarmRangesGiveRowsInRawUnits() {
        assertThat(tables.faults().file().text())
                .containsPattern("Power,bus,INV,0,299,")
                .containsPattern("Power,bus,VAT,,+140,1,")
                .containsPattern("Power,bus,VBT,,+110,1,")
                .containsPattern("Set_Rate,rate,VAT,,+500,1,")
                .containsPattern("Power,temperature,IV,,+NaN")
                .doesNotContain("clock", "gap", "sync");
    }
}
