package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.damat.testkit.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LayoutsIT {
    private static final String PUBLISH = "32090003612F62000A6869";

    @TempDir
    Path folder;

    /** Its program sends the frames that it is given in hex through the probe M, and prints what is delivered. */
    private Project mqtt(String script, String... rows) {
        Project home = Project.at(Project.HOME);
        return Project.in(folder)
                .write(
                        "subject.c",
                        home.read("probe-gen/src/test/resources/frames.c").replace("mutate_FM_M(frame)", "abort()"))
                .write("layouts.csv", home.read("examples/mqtt/layouts.csv"))
                .configure("layouts=layouts.csv")
                .write("fault_model.csv", "FaultModel,Layout,DataItem,FaultClass,Delta\n" + String.join("\n", rows))
                .script(script);
    }

    @Test
    void aMessageIsShownByItsFieldsOrWhereItStopsParsing() {
        Project project = mqtt("", "M,Publish,qos,SS,1");

        assertThat(project.command("decode", "--hex", "0x32, 0x09, 0, 3 612F62 000A 68:69")
                        .ok())
                .containsPattern("4 +24 +topic +\"a/b\"")
                .containsPattern("7 +16 +packet_id +10\n");
        assertThat(project.shell("printf '\\x32\\x09\\x00\\x7F' > cut; \"$damat\" decode --file cut; echo status $?"))
                .contains("at the field topic, byte 4", "status 1");
        assertThat(project.command("decode", "--hex", "32 09 0").withStatus(1)).contains("topic_length");
        assertThat(project.command("decode", "--hex", "3G").withStatus(2)).contains("'3G'");
    }

    @Test
    void aRunNamesFieldsCountsWhatMatchedNoLayoutAndSuggestFillsTheRest() {
        Project project = mqtt(
                "[[ $(./subject C000 " + PUBLISH + " 30030001FF) == *000A* ]]",
                "M,Publish,packet_id,SS,1",
                "M,Publish,topic,RESIZE,-1");

        assertThat(project.run().ok()).contains("1 message matched no layout", "M.topic (1 live)");
        assertThat(project.column("Status")).containsExactly("KILLED", "LIVE");
        assertThat(project.column("Evidence").getFirst()).startsWith("10 became 11");
        assertThat(project.command("decode").ok())
                .containsSubsequence("\"a/b\"", "No layout matches", "field type, byte 0");

        project.command("suggest").ok();
        assertThat(project.command("check", "--csv", "--fault-model", "suggested.csv")
                        .ok())
                .contains("M,qos,", "M,payload,")
                .doesNotContain("packet_id");
    }

    @Test
    void aLayoutThatMatchesNothingStopsTheRunAndDecodeShowsWhy() {
        Project project = mqtt("./subject 3208" + PUBLISH.substring(4), "M,Publish,qos,SS,1");

        assertThat(project.run().withStatus(3)).contains("no message matches a layout");
        assertThat(project.command("decode").ok()).contains("after its last field, at byte 10");
    }

    /** The program crashes only on a message whose lengths are right and whose topic is longer. */
    @Test
    void theFuzzersInputsGetPastTheParser() {
        Project project =
                mqtt("[[ $(./subject " + PUBLISH + ") != 320A0004* ]] || kill -SEGV $$", "M,Publish,topic,RESIZE,1");

        assertThat(project.command("fuzz", "--runs", "20").withStatus(1)).contains("1 finding", "M.topic RESIZE");
    }

    @Test
    void unmodifiedMosquittoHasSurvivorsThatTheBetterTestKills() {
        Needs.that(
                "mosquitto and its clients are installed", "command -v mosquitto_pub && test -x /usr/sbin/mosquitto");
        Project.needSandbox();
        Project project = Project.copyOf("examples/mqtt", folder);

        ExamplesIT.givesWhatItsReadmeStates(project);
        assertThat(project.tests("the_reading_arrives,300").judged("--mutants", "live"))
                .containsOnly("KILLED", "PENDING");
    }
}
