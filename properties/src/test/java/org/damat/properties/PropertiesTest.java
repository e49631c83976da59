package org.damat.properties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.io.function.Uncheck;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.problem.Problems;
import org.damat.testkit.Damage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PropertiesTest {
    private static final String CAMERA = Uncheck.get(() -> Files.readString(Path.of("../examples/states/camera.json")));

    private static StateMachines read(String json) {
        return StateMachineReader.read("m.json", json.getBytes(UTF_8));
    }

    @Test
    void eachKindOfPropertyHasItsSectionItsCountAndOneWayOfQuoting() {
        String text = PropertyFile.of(read("\ufeff" + CAMERA.replace("Imaging", "it's")), "m.json")
                .text();

        assertThat(text)
                .startsWith("""
                *****Liveness Property*****
                Number of Properties : 6
                G(((Camera.state == 'Off') & (transition == 'wake')) -> (F(Camera.state == 'Standby')))
                """)
                .contains("""

                *****Safety Property*****
                Number of Properties : 10
                G((Camera.state == 'Off') -> X(!((Camera.state == 'Standby') U (transition == 'shoot'))))
                """, "*****Concurrency Property*****\nNumber of Properties : 3\n")
                .endsWith("G(((Camera.state == 'it\\'s') & (Supply.state == 'Closed')) -> (output == 'Lit'))\n")
                .hasLineCount(27);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            "shoot": "Imaging"  | "shoot": "Imagin"   | Camera.Transitions.Standby.shoot: there is no state 'Imagin'
            "Initial": "Open"   | "Initial": "Ajar"   | m.json, GlobalFSM.Supply.Initial: there is no state 'Ajar'
            "Off": "Open"       | "Off": "Closed"     | GlobalTransitions.Off: related states have different outputs
            "Off": "Open"       | "Of": "Open"        | GlobalTransitions.Of: there is no state 'Of'
            "Open": "Dark",     | ~~                  | Supply has no output for 'Open'
            "sleep": "Open"     | "a": "Open", "a": 1 | m.json:20: is not JSON: Duplicate
            ["Open", "Closed"]  | 3                   | Supply.States: is not a list
            GlobalFSM           | Machines            | m.json, GlobalFSM: is missing
            """)
    void aMistakeIsNamedWithItsPlace(String right, String wrong, String message) {
        assertThatThrownBy(() -> read(CAMERA.replace(right, wrong)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            Camera Off wake Standby Lit; Supply Open wake Closed Lit; Camera Standby wake Standby Lit | ~~
            Camera Off wake Imaging - | G(((Camera.state == 'Off') & (transition == 'wake')) -> (F(Camera.state == 'Standby')))
            Camera Off wake Off - | G(((Camera.state == 'Off') & (transition == 'wake')) -> (F(Camera.state == 'Standby')))
            Camera Off sleep Standby - | G((Camera.state == 'Off') -> X(!((Camera.state == 'Standby') U (transition == 'sleep'))))
            Camera Off shoot Imaging -    | that Camera leaves Off only by a declared transition
            Camera Off shoot Hot -        | that Camera is only ever in a declared state
            Radio Off wake On -           | that every machine is declared
            Supply Open wake Closed Dark  | ~~
            Supply Open wake Closed Dark; Camera Off wake Standby Lit | G(((Camera.state == 'Standby') & (Supply.state
            """)
    void aTraceBreaksJustWhatItShould(String steps, String property) {
        TraceCheck check = new TraceCheck(read(CAMERA));
        for (String step : steps.split("; ")) {
            String[] words = step.split(" ");
            check.add(new TraceCheck.Step(words[0], words[1], words[2], words[3], words[4].replace("-", "")));
        }

        assertThat(check.violations()).hasSize(property.isEmpty() ? 0 : 1).allSatisfy(violation -> {
            assertThat(violation.property()).startsWith(property);
            assertThat(violation.trace()).hasSize(steps.split(";").length);
        });
    }

    @Property(seed = "9", tries = 2000)
    void aDamagedFileIsReadOrRefusedAndNeverBreaksTheReader(@ForAll long seed) {
        Problems problems = new Problems();
        Optional<String> text = problems.attempt(
                () -> PropertyFile.of(read(Damage.done(CAMERA, seed)), "m.json").text());

        text.ifPresentOrElse(
                written -> assertThat(written).contains("Concurrency"),
                () -> assertThatThrownBy(problems::refuseIfAny).hasMessageStartingWith("m.json"));
    }
}
