package org.damat.faults.wording;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.damat.faults.model.CsvOutput;
import org.damat.faults.problem.Problems;
import org.damat.faults.table.Numeral;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTest {

    @Test
    void whatCouldSteerATerminalOrASpreadsheetIsMadeHarmless() {
        assertThat(Text.printable("\u001b[31mred\0\r\n\tend")).isEqualTo("red\ufffd\n\tend");
        assertThat(CsvOutput.of(Stream.of(List.of("=1+1", "-1", "-x", "a,b")))).isEqualTo("'=1+1,-1,'-x,\"a,b\"\n");
    }

    @Test
    void countsAndListsReadAsSentences() {
        assertThat(List.of(
                        Text.count(1, "test"),
                        Text.count(2, "test"),
                        Text.some(List.of("a", "b"), 2),
                        Text.some(List.of("a", "b", "c"), 2)))
                .containsExactly("1 test", "2 tests", "a, b", "a, b and 1 more");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"1.000|,|1", "1.250|,|1.25", "1,250|;|1.25", "1,000|;|", "1.250|;|", "1,250|,|", "1.000|;|"})
    void aMarkThatCouldSeparateThousandsIsTakenOnlyWhereItIsUsual(String typed, char separator, String value) {
        assertThat(new Problems()
                        .attempt(() -> Numeral.parse(typed, separator, "here").text()))
                .isEqualTo(Optional.ofNullable(value));
    }
}
