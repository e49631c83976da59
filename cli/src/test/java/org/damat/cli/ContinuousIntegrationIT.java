package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.damat.cli.Project.SHIFT_A;
import static org.damat.cli.Project.SHIFT_B;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.damat.testkit.Needs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class ContinuousIntegrationIT {
    private static final String NASTY = "</script><b>&\"|*x*";

    private Project project;

    @BeforeEach
    void makeAProject(@TempDir Path folder) {
        project = Project.in(folder);
    }

    private void runWithEveryKindOfMutant() {
        project.rows(
                SHIFT_A,
                "# a comment",
                SHIFT_B,
                "M,1,1,INT,FVAT,,,99,1,,",
                "N,0,1,INT,SS,,,,1,,",
                "N,0,1,INT,SS,,,,0,,",
                "M,2,1,INT,SS,,,,1,,");
        project.tests('"' + NASTY.replace("\"", "\"\"") + '"')
                .script("[[ $1 == 5 ]] && exit 1; send; printf ']]>\\0\\1'; [[ $a == 10 ]]");
        project.run().withStatus(4);
    }

    @Test
    void nineHundredAndNinetyNineOfAThousandIsNotAHundredPercent() {
        project.rows(Stream.concat(Collections.nCopies(999, SHIFT_A).stream(), Stream.of(SHIFT_B))
                .toArray(String[]::new));

        assertThat(project.run("--min-score", "100", "--no-confirm", "--isolation", "none", "--jobs", "3")
                        .withStatus(1))
                .contains("Gate missed: Mutation score is 99.9%");
        project.command("report", "--min-score", "99.9").ok();
        project.command("report", "--min-score", "99.91%").withStatus(1);
        assertThat(project.command("report", "--min-score", "0.8").withStatus(2))
                .contains("such as 80");
    }

    @Test
    void eachRatioHasItsGateAndOneWithNothingToCountIsMissed() {
        project.rows("M,1,1,INT,FVAT,,,99,1,,", "N,0,1,INT,SS,,,,1,,")
                .configure("min_model_coverage=50")
                .run()
                .ok();

        project.command("report", "--min-model-coverage", "51").withStatus(1);
        project.command("report", "--min-operation-coverage", "1").withStatus(1);
        assertThat(project.command("report", "--min-score", "1").withStatus(1)).contains("Mutation score is NA");
    }

    @Test
    void aRegressionIsAKillThatIsLostNotANewSurvivor() {
        project.rows(SHIFT_A).run("--fail-on-regression").ok();
        project.rows(SHIFT_B, SHIFT_A).run("--fail-on-regression").ok();

        assertThat(project.script("send").run("--fail-on-regression").withStatus(1))
                .contains("no longer: #1");
        assertThat(project.read("results/summary.md")).contains("**Gate missed: Regression", "-50.0 since run 2");
    }

    @Test
    void junitXmlAndMarkdownKeepTheUsersTextAsText() throws Exception {
        runWithEveryKindOfMutant();

        Document xml = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(project.root.resolve("results/junit.xml").toFile());
        String counts = "concat(/*/@tests, /*/@failures, /*/@errors, sum(//testsuite/@skipped), count(//testsuite),"
                + " count(//testcase), count(//skipped))";
        assertThat(XPathFactory.newInstance().newXPath().evaluate(counts, xml)).isEqualTo("6113263");
        assertThat(XPathFactory.newInstance().newXPath().evaluate("//failure/@message", xml))
                .contains(NASTY + " passed");
        assertThat(project.read("results/summary.md"))
                .contains("| Mutation score | **50.0%** |")
                .doesNotContain("<b>")
                .hasSizeLessThan(4000);
    }

    @Test
    void theJsonReportFollowsStrykersSchemaWithTheTableAsItsSource() throws IOException {
        runWithEveryKindOfMutant();

        JsonNode file = new ObjectMapper()
                .readTree(project.read("results/mutation-report.json"))
                .at("/files/fault_model.csv");
        assertThat(file.get("source").asString()).isEqualTo(project.read("fault_model.csv"));
        assertThat(file.findValuesAsString("status"))
                .containsExactly("Killed", "Survived", "NoCoverage", "NoCoverage", "Ignored", "RuntimeError");
        assertThat(file.at("/mutants/1/location/start/line").asInt()).isEqualTo(4);

        Needs.that("Node.js is 26 or later", "node -e 'process.exit(parseInt(process.versions.node) < 26 ? 1 : 0)'");
        Path packages = Project.HOME.resolve("cli/target/schema");
        Needs.that(
                "npm can install the schema",
                "npm install --prefix '" + packages + "' mutation-testing-report-schema@3.9.0 ajv@8.21.0");
        assertThat(project.resource("validate-report.js")
                        .variable("NODE_PATH", packages + "/node_modules")
                        .shell("node validate-report.js"))
                .isEqualTo("valid\n");
    }
}
