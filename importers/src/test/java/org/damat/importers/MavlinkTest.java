package org.damat.importers;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.faults.layout.read.LayoutsReader;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.table.TableFile;
import org.damat.importers.tables.Disagreements;
import org.damat.importers.tables.ImportedTables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MavlinkTest {
    @TempDir
    private Path folder;

    private ImportedTables including(String... names) throws IOException {
        Files.writeString(folder.resolve("drone.xml"), Imports.sample("drone.xml"));
        Files.writeString(folder.resolve("middle.xml"), "<mavlink><include>drone.xml</include></mavlink>");
        return Imports.of(
                folder,
                "top.xml",
                Stream.of(names)
                        .map(name -> "<include>" + name + "</include>")
                        .collect(joining("", "<mavlink>", "</mavlink>")));
    }

    @Test
    void aFileThatIsIncludedTwiceCountsOnceAndEachMessageHasItsPublishedExtraByte() throws IOException {
        ImportedTables tables = including("middle.xml", "drone.xml");

        assertThat(tables.layouts().file().lines().stream().filter(line -> line.contains("frame.checksum")))
                .satisfiesExactly(
                        first -> assertThat(first).endsWith(",50"),
                        second -> assertThat(second).endsWith(",83"));
        assertThat(Imports.omissions(tables)).containsExactly("25: the message ODD");
    }

    @Test
    void largerFieldsComeFirstExtensionsLastAndCutZerosReadAsZero() throws IOException {
        ImportedTables tables = including("drone.xml");

        assertThat(Imports.lines(Imports.fields(tables, "HEARTBEAT", "FD 05 00 00 07 01 01 000000 04030201 02 0000")))
                .contains("custom_mode=16909060", "type=2", "system_status=0", "frame.sequence=7");
        assertThat(Imports.lines(Imports.fields(
                        tables, "STATUSTEXT", "FD 35 00 00 07 01 01 FD0000 06" + "41".repeat(50) + "0102 0000")))
                .contains("severity=6", "id=513");
    }

    @Test
    void enumerationsGetNamesAndBitmasksARowForEachFlagThatFits() throws IOException {
        ImportedTables tables = including("drone.xml");

        assertThat(Imports.field(tables, "HEARTBEAT", "type").meaning().names()).containsEntry(BigInteger.TWO, "ARMED");
        assertThat(tables.faults().file().lines())
                .filteredOn(line -> line.contains("base_mode,BF"))
                .hasSize(2);
        assertThat(tables.faults().file().text()).doesNotContain("mavlink_version", "frame.magic", "frame.signature");
    }

    @Test
    void anIncludeCycleIsRefused() {
        assertThatThrownBy(() -> including("top.xml"))
                .hasMessageContaining("top.xml:1: the files include each other: top.xml > top.xml");
    }

    @Test
    void anEntityNeverReadsAnotherFileAndNeverGrowsWithoutEnd() throws IOException {
        Files.writeString(folder.resolve("private"), "secret");
        String external = "<!DOCTYPE mavlink [<!ENTITY x SYSTEM '"
                + folder.resolve("private").toUri() + "'>]><mavlink><include>&x;</include></mavlink>";
        String growing = IntStream.range(1, 12)
                .mapToObj(level -> "<!ENTITY e" + level + " '" + ("&e" + (level - 1) + ";").repeat(10) + "'>")
                .collect(joining("", "<!DOCTYPE mavlink [<!ENTITY e0 'x'>", "]><mavlink>&e11;</mavlink>"));

        assertThatThrownBy(() -> Imports.of(folder, "external.xml", external))
                .hasMessageContaining("never opened")
                .hasMessageNotContaining("secret");
        assertThatThrownBy(() -> Imports.of(folder, "growing.xml", growing)).isInstanceOf(BadInputException.class);
    }

    @Test
    void aCheckNamesEachDifferenceButAllowsARoleOfTheUsers() throws IOException {
        ImportedTables tables = including("drone.xml");
        String edited = tables.layouts()
                .file()
                .text()
                .replace(",counter,", ",padding,")
                .replace("autopilot,UINT", "autopilot,SINT")
                .replace("STATUSTEXT", "OLD");

        assertThat(Disagreements.between(LayoutsReader.read(new TableFile("mine.csv", edited)), tables, ""))
                .satisfiesExactly(
                        one -> assertThat(one)
                                .isEqualTo("mine.csv:12: HEARTBEAT.autopilot differs from the source in Type"),
                        one -> assertThat(one).contains("STATUSTEXT is missing"),
                        one -> assertThat(one).contains("no message OLD"));
        assertThat(Disagreements.between(including("drone.xml").layouts(), tables, ""))
                .isEmpty();
    }
}
