package org.damat.workspace.inputs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.table.TableFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TestListReaderTest {
    private static List<TestCase> read(String text) {
        return TestListReader.read(new TableFile("tests.csv", text.replace("~", "\n")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a/b c,039939~test",
                "name,nominal_ms~a/b c,39939~test,NA",
                "\ufeffa/b c;39939\r~\r~# slow ones\r~test;\r~",
                "Our tests~~Time (ms)\tTest name~39938.5\ta/b c~\ttest",
                "sep=;~\"a/b c\";3,9939e4~test~;~",
                "```csv~a/b c , 39939,~test,,~test~```"
            })
    void aListGivesTheCleanResultHoweverItWasSaved(String text) {
        assertThat(read(text))
                .containsExactly(new TestCase("a/b c", 39939, List.of()), new TestCase("test", 0, List.of()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,,rdp slow", "a,5,rdp,slow", "a;5;rdp,slow", "Tags,Name,Notes~rdp|slow,a,by hand"})
    void tagsAreAnOptionalThirdColumn(String text) {
        assertThat(read(text).get(0).tags()).containsExactly("rdp", "slow");
    }

    @ParameterizedTest
    @CsvSource({"name~a, a", "Our tests~name~a, a", "Our tests~~Test name~a b, a b", "'name,nominal_ms~name', name"})
    void aLoneNameIsTheHeaderWhereNoTestCanBeAboveIt(String text, String only) {
        assertThat(read(text)).extracting(TestCase::name).containsExactly(only);
    }

    @Test
    void aNameIsAnyText() {
        assertThat(read("test~\"a,b\",5~a;b~$(date)~42~\"#1\",7"))
                .extracting(TestCase::name)
                .containsExactly("test", "a,b", "a;b", "$(date)", "42", "#1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name,nominal_ms       | lists no test
            a,10~b,fast           | tests.csv:2, column nominal_ms: 'fast' is not a number
            a,10,000              | two numbers
            a;10.000              | either a thousands separator or a decimal mark
            a;10 000              | is not a number
            name,ms~a,10,000      | two numbers
            nominal_ms~10         | name is missing
            a,-5                  | is not between 0 and a year
            a,10~,20              | name is missing
            Our tests~~a,10~b,20  | could be a title
            mode~name~key         | tests.csv:2: 'name' could be a test, or the header
            parse~~name~other     | could be a test, or the header
            a b~test_name~c d     | could be a test, or the header
            a,10~b,20~Total,30    | looks like a totals row
            """)
    void whatIsWrongOrAmbiguousIsNamed(String text, String message) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,nominal_ms,Requirement~a,5,R1 R2~b,5,-",
                "name,tags,requirements~a,slow,R1,R2~b",
                "Requirement;Test;Tags~R1, R2;a;slow~;b",
                "name,Requirement~a,R1~b,N/A~a,R2"
            })
    void requirementsAreAnOptionalColumn(String text) {
        assertThat(read(text)).extracting(TestCase::name).containsExactly("a", "b");
        assertThat(TestListReader.requirements(new TableFile("tests.csv", text.replace("~", "\n"))))
                .isEqualTo(Map.of("a", List.of("R1", "R2")));
    }
}
