package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.damat.cli.Project.SHIFT_A;

import java.net.URI;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.engine.journal.Status;
import org.damat.reports.wording.Wording;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReportIT {
    private static final String NASTY = "</script><img src=x onerror=alert(1)><!--$(date)'";

    private Project project;
    private Browser browser;

    @BeforeEach
    void openABrowser(@TempDir Path folder) throws Exception {
        project = Project.in(folder.resolve("project"));
        browser = new Browser(folder);
    }

    @AfterEach
    void closeIt() throws Exception {
        if (browser != null) {
            try (Browser closing = browser) {
                assertThat(closing.errors()).isEmpty();
            }
        }
    }

    private void openTheReport() throws Exception {
        browser.open(project.root.resolve("results/report.html"), "");
    }

    /** Two runs, and in the second a mutant of most statuses. */
    private void runTwiceAndOpen() throws Exception {
        project.write("fault_model.csv", """
                        FaultModel,DataItem,Span,Type,FaultClass,Threshold,Delta,Requirement,Waiver
                        M,0,1,INT,SS,,1,R-1,
                        M,1,1,INT,SS,,1,R-1 R-2,
                        M,1,1,INT,FVAT,99,1,R-2,
                        N,2,2,LONG,SS,,1,,
                        M,2,1,INT,VAT,99,1,,
                        M,3,1,INT,SS,,1,,a <b>spare</b> byte""").tests(NASTY).script("send").run().ok();
        project.script("send; echo \"$DAMAT_TEST\"; [[ $a == 10 ]]").run().ok();
        openTheReport();
    }

    private String shownIds() throws Exception {
        return browser.text(".opener");
    }

    /** One test, because a browser and two runs take longer to start than all of it takes. */
    @Test
    void thePageServesANewcomerOnAnyDevice() throws Exception {
        runTwiceAndOpen();

        itExplainsTheResult();
        itWorksByKeyboardAndKeepsTextAsText();
        theControlsWorkTogetherAndLiveInTheAddress();
        itPrintsWhole();
        itIsAccessibleInBothColoursAndOnAPhone();
    }

    private void itExplainsTheResult() throws Exception {
        assertThat(browser.text("#assessment"))
                .contains("2 of 3 corruptions went unnoticed", "M[1]", "Since run 1: 1 newly killed");
        assertThat(browser.text("#ratios strong")).isEqualTo("50.0%|75.0%|33.3%");
        assertThat(browser.text(".card:last-child .trend span")).isEqualTo("0.0%||Run 1|33.3%||Run 2");
        assertThat(browser.text("nav a"))
                .startsWith("Survivors|Never sent|Never reached|Messages|Requirements|Waivers|");
        assertThat(browser.text("#requirements td")).startsWith("R-1|50.0%|1 killed, 1 live||R-2|0.0%");
        assertThat(browser.text("#waivers td")).endsWith("a <b>spare</b> byte");
        assertThat(browser.text("#operator-terms dt")).isEqualTo("VAT|FVAT|SS");
        assertThat(shownIds()).isEqualTo("#1|#4|#2|#3|#0|#5");
        List<String> statuses = project.column("Status");
        assertThat(browser.text(".chip").split("\\|"))
                .containsExactlyInAnyOrderElementsOf(statuses.stream()
                        .distinct()
                        .map(status ->
                                Collections.frequency(statuses, status) + " " + Wording.of(Status.valueOf(status)))
                        .toList());
    }

    private void itWorksByKeyboardAndKeepsTextAsText() throws Exception {
        browser.devTools(
                "Browser.grantPermissions",
                Map.of("permissions", List.of("clipboardReadWrite", "clipboardSanitizedWrite")));
        browser.type("/m[0]");
        assertThat(browser.text("#count")).isEqualTo("1 of 6 mutants");
        for (int tabs = 0;
                tabs < 30 && !browser.value("document.activeElement.className").equals("opener");
                tabs++) {
            browser.type(Browser.TAB);
        }
        browser.type(Browser.ENTER + Browser.TAB);
        assertThat(browser.text(".details dd")).contains("10 became 11", "|" + NASTY + "|");
        assertThat(browser.value("document.images.length")).isEqualTo("0");
        assertThat(Path.of(URI.create(browser.value("document.activeElement.href"))))
                .hasContent(NASTY);

        browser.type(Browser.TAB + Browser.ENTER);
        assertThat(project.shell("$" + browser.value("navigator.clipboard.readText()")))
                .contains(NASTY + " failed");
    }

    private void theControlsWorkTogetherAndLiveInTheAddress() throws Exception {
        browser.click("#clear");
        browser.click(".field.LIVE");
        assertThat(shownIds()).isEqualTo("#1|#2");
        browser.click("#clear");
        browser.click("select[name=model] option[value=M]");
        browser.type("/adds");
        browser.click(".chip.LIVE");
        browser.click(".chip.KILLED");
        assertThat(shownIds()).isEqualTo("#1|#0");
        assertThat(browser.text(".chip")).isEqualTo("1 live|0 not applied|0 not covered|1 killed|1 waived");
        browser.click("th button[value=id]");
        browser.click(".opener");

        browser.navigate("refresh");
        assertThat(shownIds()).isEqualTo("#0|#1");
        assertThat(browser.text(".details dd")).contains("10 became 11");
        assertThat(browser.value("search.value")).isEqualTo("adds");
        browser.navigate("back");
        assertThat(shownIds()).isEqualTo("#1|#0");
        browser.navigate("back");
        assertThat(shownIds()).isEqualTo("#1");

        browser.open(project.root.resolve("results/report.html"), "#requirement=R-2&sort=-id&operator=nonsense");
        assertThat(browser.text("#count")).isEqualTo("0 of 6 mutants");
        browser.click("select[name=operator] option");
        assertThat(shownIds()).isEqualTo("#2|#1");
        browser.click("#clear");
        assertThat(browser.text("#count")).isEqualTo("6 of 6 mutants");
    }

    private void itPrintsWhole() throws Exception {
        browser.value(
                "addEventListener('beforeprint', () => window.printed = document.querySelectorAll('.details').length) ?? ''");
        browser.print();
        assertThat(browser.value("window.printed")).isEqualTo("6");
        assertThat(browser.text(".details")).isEmpty();

        browser.resize(690);
        browser.devTools("Emulation.setEmulatedMedia", Map.of("media", "print"));
        browser.value("dispatchEvent(new Event('beforeprint'))");
        assertThat(cutOff()).isEmpty();
        browser.value("dispatchEvent(new Event('afterprint'))");
        browser.devTools("Emulation.setEmulatedMedia", Map.of("media", ""));
    }

    private void itIsAccessibleInBothColoursAndOnAPhone() throws Exception {
        browser.resize(1200);
        browser.click(".opener");
        browser.click(".chip.LIVE");
        browser.click(".chip.KILLED");
        assertThat(browser.accessibilityViolations()).isEmpty();

        String background = "getComputedStyle(document.body).backgroundColor";
        String light = browser.value(background);
        browser.click("#theme");
        browser.navigate("refresh");
        browser.resize(320);
        assertThat(browser.value(background)).isNotEqualTo(light);
        assertThat(cutOff()).isEmpty();
        assertThat(browser.accessibilityViolations()).isEmpty();
    }

    /** The text of the elements that reach past the right edge of the window. */
    private String cutOff() throws Exception {
        return browser.value("[...document.querySelectorAll('body *')]"
                + ".filter(each => each.getBoundingClientRect().right > innerWidth)"
                + ".map(each => each.textContent).join('|')");
    }

    @Test
    void twentyThousandMutantsAreAllSearchedButFewAreDrawn() throws Exception {
        Stream<String> unreached =
                IntStream.range(1, 20_000).mapToObj(id -> "N" + id / 100 + "," + id % 100 + ",1,INT,SS,,,,1,,");
        project.rows(Stream.concat(Stream.of(SHIFT_A), unreached).toArray(String[]::new))
                .run()
                .ok();
        openTheReport();

        assertThat(browser.text("#count")).isEqualTo("20000 of 20000 mutants");
        assertThat(Integer.parseInt(browser.value("document.querySelectorAll('*').length")))
                .isLessThan(10_000);
        browser.click("#more-rows");
        assertThat(browser.value("document.querySelectorAll('.mutant').length")).isEqualTo("200");
        browser.open(project.root.resolve("results/report.html"), "#q=[7]");
        assertThat(browser.value("[dispatchEvent(new Event('beforeprint')),"
                        + " ...['.details', '.message', '#NOT_COVERED li'].map(each => document.querySelectorAll(each).length),"
                        + " dispatchEvent(new Event('afterprint'))].join()"))
                .isEqualTo("true,200,201,200,true");
        browser.click("#clear");
        browser.type("#19999");
        assertThat(browser.text(".mutant td")).startsWith("#19999|N199[99]|SS");
    }
}
