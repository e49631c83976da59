package org.damat.workspace.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * How Surefire or Failsafe started one JVM for tests, as our stand-in for java has written it down.
 *
 * @param options the path of java, and the options that the project gives it
 * @param provider Surefire's own settings, with the class path and the test classes
 * @param system the system properties of the tests
 */
record SurefireFork(
        Path folder, List<String> options, Map<String, String> variables, Properties provider, Properties system) {
    /** The line has five fields in Base64, in the order of the components. Lists have a NUL after each element. */
    static SurefireFork parse(String line) throws IOException {
        List<byte[]> fields =
                Stream.of(line.split(" ", -1)).map(Base64.getDecoder()::decode).toList();
        Map<String, String> variables = elements(fields.get(2)).stream()
                .collect(toMap(
                        each -> StringUtils.substringBefore(each, "="), each -> StringUtils.substringAfter(each, "=")));
        return new SurefireFork(
                Path.of(new String(fields.get(0), UTF_8)),
                elements(fields.get(1)),
                variables,
                properties(fields.get(3)),
                properties(fields.get(4)));
    }

    private static List<String> elements(byte[] list) {
        return List.of(StringUtils.split(new String(list, UTF_8), '\0'));
    }

    private static Properties properties(byte[] file) throws IOException {
        Properties properties = new Properties();
        properties.load(new ByteArrayInputStream(file));
        return properties;
    }

    List<String> testClasses() {
        // A project that starts a JVM for each class has only that class in it.
        String single = provider.getProperty("forkTestSet", "");
        return single.startsWith("java.lang.Class|")
                ? List.of(StringUtils.substringAfter(single, "|"))
                : numbered("tc.");
    }

    private List<String> classPath() {
        return Stream.of("classPathUrl.", "surefireClassPathUrl.")
                .flatMap(prefix -> numbered(prefix).stream())
                .distinct()
                .toList();
    }

    private List<String> numbered(String prefix) {
        return Stream.iterate(0, number -> number + 1)
                .takeWhile(number -> provider.containsKey(prefix + number))
                .map(number -> provider.getProperty(prefix + number))
                .toList();
    }

    boolean usesPlatform() {
        return classPath().stream().anyMatch(entry -> entry.contains("/junit-platform-launcher-"));
    }

    boolean usesJUnit4() {
        return classPath().stream().anyMatch(entry -> entry.contains("/junit-4."));
    }

    /** The words up to the main class. The project's own options come after ours, and so win. */
    List<String> java(String ourClassPath) throws IOException {
        List<String> words =
                new ArrayList<>(List.of(options.getFirst(), "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"));
        words.add(Boolean.parseBoolean(provider.getProperty("enableAssertions", "true")) ? "-ea" : "-da");
        words.addAll(options.subList(1, options.size()));
        Properties parameters = new Properties();
        parameters.load(new StringReader(provider.getProperty("configurationParameters", "")));
        Stream.of(parameters, system)
                .forEach(each -> each.forEach((name, value) -> words.add("-D" + name + "=" + value)));
        words.addAll(List.of("-cp", String.join(":", classPath()) + ":" + ourClassPath));
        return words;
    }
}
