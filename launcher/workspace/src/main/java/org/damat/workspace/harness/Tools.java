package org.damat.workspace.harness;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.problem.Problem;
import org.damat.faults.wording.Text;
import org.damat.workspace.command.Command;
import org.damat.workspace.command.Programs;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Runs the programs that list tests.
 *
 * @param environment that of the user's scripts
 */
public record Tools(Runner runner, Map<String, String> environment, SupportFiles support) {
    /** A listing may have to wait for a build. */
    public static final Duration LIMIT = Duration.ofHours(1);

    /** Our scripts start each line of their answer with this, since the user's code may print lines too. */
    private static final String MARK = "damat-answer ";

    private static final int ERROR_LINES = 25;

    /** Runs a command in place or in a sandbox. */
    public interface Runner {
        Programs.Output run(Command command) throws IOException;
    }

    public static Tools inPlace(Map<String, String> environment, SupportFiles support) {
        return new Tools(command -> Programs.run(command, LIMIT), environment, support);
    }

    Programs.Output run(Path folder, List<String> words) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new Problem(folder.toString(), "does not exist", "Build the tests first").refusal();
        }
        return runner.run(new Command(words, folder, environment));
    }

    /** The output of a command that must succeed. {@code what} names it for the user. */
    public String output(String what, Path folder, List<String> words) throws IOException {
        Programs.Output said = run(folder, words);
        if (!said.succeeded()) {
            throw failure(what, said);
        }
        return said.text();
    }

    /** The lines that one of our scripts has marked as its answer. */
    List<String> answers(String what, Path folder, List<String> words) throws IOException {
        return output(what, folder, words)
                .lines()
                .filter(line -> line.startsWith(MARK))
                .map(line -> line.substring(MARK.length()))
                .toList();
    }

    List<JsonNode> jsonAnswers(String what, Path folder, List<String> words) throws IOException {
        return answers(what, folder, words).stream()
                .map(JsonMapper.shared()::readTree)
                .toList();
    }

    /** The first JSON object that starts a line of a program's output. */
    static JsonNode jsonIn(String what, String output) {
        String json = output.lines().dropWhile(line -> !line.startsWith("{")).collect(joining("\n"));
        try {
            return JsonMapper.shared()
                    .reader()
                    .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(json);
        } catch (JacksonException malformed) {
            throw failure(what, new Programs.Output(0, output));
        }
    }

    static List<String> strings(JsonNode array) {
        return array.valueStream().map(JsonNode::asString).toList();
    }

    static BadInputException failure(String what, Programs.Output said) {
        List<String> lines = Text.printable(said.text())
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith(MARK))
                .toList();
        String end = lines.stream()
                .skip(Math.max(0, lines.size() - ERROR_LINES))
                .map(line -> "\n    " + StringUtils.abbreviate(line, 400))
                .collect(joining());
        return new Problem(
                        what,
                        "did not list the tests. It said:" + end + "\n  Its exit status was " + said.status(),
                        "Correct that, and try again")
                .refusal();
    }
}
