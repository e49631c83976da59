package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.damat.engine.journal.Execution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WireFormatsIT {
    private static final String TITLES =
            "FaultModel,Name,DataItem,Span,Type,FaultClass,Min,Max,Delta,Value,When,Waiver";
    private static final String REQUEST = "1103006B00037687";

    @TempDir
    Path folder;

    /** Its program sends the frames that it is given in hex, and prints what is delivered. */
    private Project frames(String... rows) {
        String program = Project.at(Project.HOME).read("probe-gen/src/test/resources/frames.c");
        return Project.in(folder)
                .write("subject.c", program)
                .configure("buffer_type=uint8_t")
                .write("fault_model.csv", TITLES + "\n" + String.join("\n", rows));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            csp1       | priority=1 source=4 destination=9 destination_port=10 source_port=43 flags=0x00
            csp2       | priority=2 source=1 destination=2 destination_port=1 source_port=32 flags=0x00
            CCSDS      | version=0 apid=1 sequence_count=0 data_length=6
modbus_rtu | address=17 request.start_address=107 request.quantity=3 reply.registers[0]=44609
modbus-tcp | transaction=1 protocol=0 length=6 unit=17 request.start_address=107 request.quantity=3
mavlink2   | header.length=9 header.sequence=0 header.system=1 payload.system_status=ACTIVE
tpm2       | tag=0x8001 command_size=12 command_code=0x144
ctaphid    | packet.channel=4294967295 packet.is_initialization=1 packet.byte_count=8
mqtt       | packet_id=10 qos=1 code=ACCEPTED
coap       | type=CON message_id=32053 class=SUCCESS
            """)
    void aCatalogueModelFindsTheFieldsOfItsFrame(String name, String fields) throws IOException {
        Project project = Project.at(folder);
        project.command("init", "--model", name).ok();

        assertThat(project.judged()).contains("KILLED", "LIVE").doesNotContain("INVALID");
        List<String> values = project.column("Before");
        assertThat(project.result().table().mutants().stream()
                        .map(mutant -> mutant.definition().label() + "=" + values.get(mutant.id())))
                .contains(fields.split(" "));
    }

    @Test
    void anUnknownModelIsRefusedWithTheCatalogue() {
        assertThat(Project.at(folder).damat("init", "--model", "modbus").withStatus(2))
                .contains("modbus-rtu, modbus-tcp");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aChecksumThatExplainsTheKillsIsNoticedAndItsRowUncoversTheSurvivor() {
        // The test only checks the CRC: these are the request and the one with the next address, each with its own.
        Project project = frames("M,address,0,1,UINT,SS,,,1,,,")
                .script("[[ $(./subject " + REQUEST + ") =~ ^(" + REQUEST + "|1203006B000376B4) ]]");

        String output = project.run().ok();
        assertThat(project.column("Status")).containsExactly("KILLED");
        assertThat(output)
                .contains(
                        "end in a valid CRC-16/MODBUS",
                        "may explain the kills",
                        "add ByteOrder to the end of the header");

        project.shell("sed -i '1s/$/,ByteOrder/' fault_model.csv; echo '"
                + StringUtils.substringBetween(output, "this row: ", "\n") + "' >> fault_model.csv");
        assertThat(project.run().ok()).contains("M.address (1 live)").doesNotContain("may explain");

        project.shell("sed -i 's/,LE$/,BE/' fault_model.csv");
        assertThat(project.run().ok()).contains("was right in none of 1 sampled message", ",LE\n");
    }

    @Test
    void conditionsWaiversAndFaultsOfWholeMessagesGetTheirVerdicts() throws IOException {
        Project project = frames(
                "M,<b>kind,0,1,UINT,SS,,,1,,[1] == 9,",
                "M,,1,1,UINT,SS,,,1,,,spare byte",
                "M,,5,1,UINT,SS,,,1,,,",
                "M,,,,,DROP,,,,,,",
                "M,,,,,DELAY,,,,1200,,");
        project.script("[[ $(./subject 0102 0304) == '0102 0304 ' ]]");

        assertThat(project.judged()).containsExactly("NOT_APPLIED", "WAIVED", "NOT_APPLIED", "KILLED", "LIVE");
        assertThat(project.column("Evidence").toString())
                .contains(
                        "no message met [1] == 9",
                        "waived: spare byte",
                        "ended before the item",
                        "1 copy became 0 copies",
                        "became 1200 ms late");
        assertThat(project.executions()).extracting(Execution::mutant).containsOnly(-2, 3, 4);
        assertThat(project.read("FAQAS_dataDrivenMutator.h")).doesNotContain("<b>");
    }

    @Test
    void noTestIsSkippedForAConditionOnSomethingThatVaries() {
        Project project = frames("M,,0,1,UINT,SS,,,1,,[1] == 0xFF or [2] == 0xFF or [3] == 0xFF or [4] == 0xFF,");
        project.script("time=$(date +%N); (($1 < 0)) || time=FF; [[ $(./subject 01${time}0) == 01* ]]");

        assertThat(project.judged()).containsExactly("KILLED");
    }

    @Test
    void suggestPointsOutWhatVariesUntargetedAndNeverOverwrites() {
        Project project = frames("M,,0,1,UINT,SS,,,1,,,")
                .script("./subject 01AA07 02AA08")
                .write("suggested.csv", "mine");
        assertThat(project.command("suggest").withStatus(2)).contains("holds no run");
        project.run().ok();

        assertThat(project.command("suggest").ok())
                .contains("M[2] varies", "suggested.2.csv")
                .doesNotContain("M[0]", "M[1]");
        assertThat(project.command("check", "--csv", "--fault-model", "suggested.2.csv")
                        .ok())
                .contains("0,M,2,1,INT,SS");
        project.write("fields.csv", "FaultModel,Name,DataItem,Type,Min,Max\nM,percent,1,UINT,1,100");
        assertThat(project.damat("suggest", "--fields", "fields.csv", "--output", "suggested.csv")
                        .withStatus(2))
                .contains("already there");
        assertThat(project.command(
                                "suggest",
                                "--fields",
                                folder.resolve("fields.csv").toString())
                        .ok())
                .contains("5 rows");
        assertThat(project.read("suggested.csv")).isEqualTo("mine\n");
    }
}
