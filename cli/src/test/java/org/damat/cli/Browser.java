package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.testkit.Needs;
import org.damat.testkit.Program;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** Headless Chromium, with no network, through the few WebDriver commands that the tests need. */
final class Browser implements AutoCloseable {
    static final String TAB = "\ue004";
    static final String ENTER = "\ue007";

    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Program driver;
    private final String session;

    Browser(Path folder) throws IOException, InterruptedException {
        Needs.program("chromium");
        Needs.program("chromedriver");
        driver = Program.start(folder, Map.of("TMPDIR", folder.toString()), List.of("chromedriver", "--port=0"));
        Project.at(folder).await("grep -q 'successfully on port' " + driver.output());
        String port = StringUtils.substringBetween(Files.readString(driver.output()), "successfully on port ", ".");
        List<String> flags = new ArrayList<>(List.of(StringUtils.split(
                "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
                        + " --disable-component-update --disable-sync --window-size=1200,900")));
        flags.addAll(List.of("--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=" + folder.resolve("profile")));
        if (System.getProperty("user.name").equals("root")) {
            flags.add("--no-sandbox");
        }
        String base = "http://127.0.0.1:" + port + "/session";
        Object wanted =
                Map.of("goog:chromeOptions", Map.of("args", flags), "goog:loggingPrefs", Map.of("browser", "SEVERE"));
        session = base + "/"
                + post(base, Map.of("capabilities", Map.of("alwaysMatch", wanted)))
                        .get("sessionId")
                        .asString();
    }

    void open(Path page, String fragment) throws IOException, InterruptedException {
        post(session + "/url", Map.of("url", page.toUri() + fragment));
    }

    String value(String expression) throws IOException, InterruptedException {
        return post(session + "/execute/sync", Map.of("script", "return " + expression, "args", List.of()))
                .asString();
    }

    String text(String selector) throws IOException, InterruptedException {
        return value("[...document.querySelectorAll('" + selector + "')].map(e => e.innerText).join('|')");
    }

    void click(String selector) throws IOException, InterruptedException {
        String id = post(session + "/element", Map.of("using", "css selector", "value", selector))
                .iterator()
                .next()
                .asString();
        post(session + "/element/" + id + "/click", Map.of());
    }

    void type(String keys) throws IOException, InterruptedException {
        List<Map<String, String>> strokes = keys.chars()
                .mapToObj(Character::toString)
                .flatMap(key -> Stream.of("keyDown", "keyUp").map(type -> Map.of("type", type, "value", key)))
                .toList();
        post(session + "/actions", Map.of("actions", List.of(Map.of("type", "key", "id", "keys", "actions", strokes))));
    }

    /** "back" or "refresh". */
    void navigate(String how) throws IOException, InterruptedException {
        post(session + "/" + how, Map.of());
    }

    void resize(int width) throws IOException, InterruptedException {
        devTools(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    }

    /** Prints to a PDF file that nobody reads, so the page gets the events of a real print. */
    void print() throws IOException, InterruptedException {
        post(session + "/print", Map.of());
    }

    JsonNode devTools(String command, Map<String, Object> parameters) throws IOException, InterruptedException {
        return post(session + "/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
    }

    /** What axe-core finds wrong with the page as it is now; empty if nothing. */
    String accessibilityViolations() throws IOException, InterruptedException {
        Path packages = Project.HOME.resolve("cli/target/axe");
        Needs.that("npm can install axe-core", "npm install --prefix '" + packages + "' axe-core@4.14.2");
        if (value("typeof axe").equals("undefined")) {
            devTools(
                    "Runtime.evaluate",
                    Map.of("expression", Files.readString(packages.resolve("node_modules/axe-core/axe.min.js"))));
        }
        return value("axe.run({rules: {'target-size': {enabled: true}}}).then(found => found.violations"
                + ".map(each => each.id + ': ' + each.nodes[0].html + each.nodes[0].failureSummary).join('\\n'))");
    }

    /** Script errors and failed requests so far. */
    JsonNode errors() throws IOException, InterruptedException {
        return post(session + "/se/log", Map.of("type", "browser"));
    }

    private JsonNode post(String address, Object body) throws IOException, InterruptedException {
        return send(HttpRequest.newBuilder(URI.create(address))
                .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body))));
    }

    private JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response =
                http.send(request.timeout(Duration.ofMinutes(1)).build(), HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JSON.readTree(response.body()).get("value");
    }

    @Override
    public void close() {
        driver.stop();
    }
}
