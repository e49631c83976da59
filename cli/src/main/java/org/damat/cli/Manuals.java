package org.damat.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.cli.common.ExitCode;
import org.damat.probes.template.Templates;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Writes the manual pages and the shell completion from the commands' own descriptions. The build runs it. */
public final class Manuals {
    private Manuals() {}

    /** The arguments are the folder and the version. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        CommandLine damat = Damat.withAllCommands();
        Path completions = Files.createDirectories(folder.resolve("bash-completion/completions"));
        Files.writeString(completions.resolve("damat"), AutoComplete.bash("damat", damat));
        writePages(damat, Files.createDirectories(folder.resolve("man/man1")), "damat " + arguments[1]);
    }

    private static void writePages(CommandLine command, Path folder, String version) throws IOException {
        CommandSpec spec = command.getCommandSpec();
        List<CommandLine> shown = spec.subcommands().values().stream()
                .filter(each -> !each.getCommandSpec().usageMessage().hidden())
                .toList();
        Map<String, Object> values = Map.of(
                "command", spec,
                "version", version,
                "synopsis",
                        StringUtils.normalizeSpace(
                                command.setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                                        .getHelp()
                                        .synopsis(0)),
                "subcommands", shown.stream().map(CommandLine::getCommandSpec).toList(),
                "statuses", Stream.of(ExitCode.values()).map(ExitCode::meaning).toList());
        Files.writeString(
                folder.resolve(spec.qualifiedName("-") + ".1"),
                new Templates(Manuals.class).render("manual.ftl", values));
        for (CommandLine below : shown) {
            writePages(below, folder, version);
        }
    }
}
