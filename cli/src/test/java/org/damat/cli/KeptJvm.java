package org.damat.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.damat.testkit.Program;

/**
 * A JVM that carries out one damat command after the other. Two thirds of a small run's time go into loading and compiling
 * classes, so tests use it where the command needs no folder, environment or signal of its own.
 */
final class KeptJvm {
    private static final String END = "\0ended with ";
    private static final int PATIENCE_SECONDS = 240;
    private static final Deque<KeptJvm> IDLE = new ConcurrentLinkedDeque<>();

    private final Process process;

    private KeptJvm() throws IOException {
        Path target = Project.HOME.resolve("cli/target");
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmn128m",
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.awt.headless=true",
                "-Ddamat.home=" + Project.HOME,
                "-Ddamat.script=" + Project.HOME.resolve("damat"),
                "-cp",
                target.resolve("lib/damat.jar") + ":" + target.resolve("test-classes"),
                KeptJvm.class.getName());
        builder.environment().put("LC_ALL", "C.UTF-8");
        // A flag's path would start at this folder if the file were there, so it is an empty one.
        builder.directory(Files.createDirectories(target.resolve("kept-jvm")).toFile());
        process = builder.redirectErrorStream(true).start();
    }

    /** Each line of input is one command. The JVM ends with its input, which is when the tests end. */
    public static void main(String[] unused) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            System.out.println(END + Damat.execute(line.split("\0", -1)));
        }
        Runtime.getRuntime().halt(0);
    }

    static Program.Ended execute(List<String> words) throws IOException {
        KeptJvm idle = IDLE.poll();
        KeptJvm jvm = idle != null ? idle : new KeptJvm();
        CompletableFuture<Void> deadline = CompletableFuture.runAsync(
                jvm.process::destroyForcibly, CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS));
        try {
            Program.Ended ended = jvm.answer(words);
            IDLE.push(jvm);
            return ended;
        } finally {
            deadline.cancel(false);
        }
    }

    private Program.Ended answer(List<String> words) throws IOException {
        process.outputWriter(UTF_8)
                .append(String.join("\0", words))
                .append('\n')
                .flush();
        StringBuilder output = new StringBuilder();
        BufferedReader lines = process.inputReader(UTF_8);
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.contains(END)) {
                output.append(StringUtils.substringBefore(line, END));
                return new Program.Ended(Integer.parseInt(StringUtils.substringAfter(line, END)), output.toString());
            }
            output.append(line).append('\n');
        }
        throw new IOException("damat did not finish, after:\n" + output);
    }
}
