package org.damat.workspace.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The cases of a Robot Framework folder or file. Tags and suites become tags. */
final class Robot {
    private Robot() {}

    static Listing list(Path source, Tools tools) throws IOException {
        Path project = ProjectFolders.startFolder(source);
        Function<List<String>, List<String>> robot = options -> Stream.of(
                        tools.support().pythonEnvironment(project, tools.environment()),
                        ProjectFolders.pythonProgram(project, tools.environment(), "robot"),
                        List.of(
                                "--pythonpath=" + tools.support().folder(),
                                "--output=NONE",
                                "--log=NONE",
                                "--report=NONE",
                                "--consolecolors=off"),
                        options,
                        List.of(source.toString()))
                .flatMap(List::stream)
                .toList();
        List<String> listing =
                robot.apply(List.of("--dryrun", "--quiet", "--nostatusrc", "--listener=damat_robot.ListCases"));
        return new Listing(tools.jsonAnswers("robot", project, listing).stream()
                .map(test -> {
                    List<String> words = robot.apply(
                            List.of("--listener=damat_robot.KeepOneCase", "--listener=damat_robot.SayResult"));
                    ShellCall call = new ShellCall(project, words)
                            .with("DAMAT_ROBOT_CASE", test.path("key").asString());
                    String commands =
                            tools.support().load("robot.sh") + call.function("damat_direct") + "damat_robot\n";
                    return new HarnessTest(test.path("name").asString(), Tools.strings(test.path("tags")), commands);
                })
                .toList());
    }
}
