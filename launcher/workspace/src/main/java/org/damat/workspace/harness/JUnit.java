package org.damat.workspace.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.damat.faults.problem.Problem;

/** The JUnit cases of a Maven project, each run in a JVM that is started as Surefire or Failsafe would start it. */
final class JUnit {
    private static final String RUNNERS = "org.damat.workspace.junit.";

    private JUnit() {}

    static Listing list(Path project, Tools tools) throws IOException {
        List<String> words = List.of("bash", tools.support().path("maven.sh"), "forks");
        List<HarnessTest> tests = new ArrayList<>();
        for (String answer : tools.answers("mvn", project, words)) {
            tests.addAll(cases(SurefireFork.parse(answer), tools));
        }
        return new Listing(tests);
    }

    private static List<HarnessTest> cases(SurefireFork fork, Tools tools) throws IOException {
        if (!fork.usesPlatform() && !fork.usesJUnit4()) {
            throw new Problem(
                            fork.folder().toString(),
                            "its tests use neither JUnit 4 nor the JUnit Platform",
                            "Write a test script for them; damat init shows a sample")
                    .refusal();
        }
        String classes = tools.support().path("classes");
        String runner = RUNNERS + (fork.usesPlatform() ? "PlatformRunner" : "JUnit4Runner");
        List<String> listing = new ArrayList<>(List.of("env"));
        fork.variables().forEach((name, value) -> listing.add(name + "=" + value));
        listing.addAll(fork.java(classes + ":" + tools.support().path("listing")));
        listing.addAll(List.of(
                runner,
                "list",
                fork.provider().getProperty("groups", ""),
                fork.provider().getProperty("excludegroups", "")));
        listing.addAll(fork.testClasses());
        List<String> java = fork.java(classes);
        return tools.answers("JUnit", fork.folder(), listing).stream()
                .map(answer -> Stream.of(answer.split(" ", -1))
                        .map(word -> URLDecoder.decode(word, UTF_8))
                        .toList())
                .map(fields ->
                        new HarnessTest(fields.get(0), fields.get(1).lines().toList(), HarnessTest.Sharing.ANY, _ -> {
                            List<String> words = new ArrayList<>(java);
                            words.addAll(List.of(runner, "run", fields.get(0)));
                            words.addAll(fields.subList(2, fields.size()));
                            ShellCall call = new ShellCall(fork.folder(), words);
                            for (Map.Entry<String, String> variable :
                                    fork.variables().entrySet()) {
                                call = call.with(variable.getKey(), variable.getValue());
                            }
                            return call.exec();
                        }))
                .toList();
    }
}
