package org.damat.cli;

import java.util.List;
import org.damat.cli.analyse.CompareCommand;
import org.damat.cli.analyse.FuzzCommand;
import org.damat.cli.analyse.MergeCommand;
import org.damat.cli.analyse.ReplayCommand;
import org.damat.cli.analyse.ReportCommand;
import org.damat.cli.analyse.RunCommand;
import org.damat.cli.analyse.SlurmTaskCommand;
import org.damat.cli.common.Interruption;
import org.damat.cli.prepare.CheckCommand;
import org.damat.cli.prepare.DecodeCommand;
import org.damat.cli.prepare.DiscoverCommand;
import org.damat.cli.prepare.DoctorCommand;
import org.damat.cli.prepare.GenerateCommand;
import org.damat.cli.prepare.ImportCommand;
import org.damat.cli.prepare.InitCommand;
import org.damat.cli.prepare.ProbesCommand;
import org.damat.cli.prepare.PropertiesCommand;
import org.damat.cli.prepare.SuggestCommand;
import org.damat.cli.terminal.Terminal;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point. */
@Command(
        name = "damat",
        description = "Finds out which corrupted messages your integration tests would miss.",
        mixinStandardHelpOptions = true,
        versionProvider = Damat.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100)
public final class Damat {
    private static final List<Class<?>> COMMANDS = List.of(
            InitCommand.class,
            DiscoverCommand.class,
            ImportCommand.class,
            SuggestCommand.class,
            CheckCommand.class,
            DecodeCommand.class,
            GenerateCommand.class,
            ProbesCommand.class,
            RunCommand.class,
            MergeCommand.class,
            ReportCommand.class,
            CompareCommand.class,
            ReplayCommand.class,
            FuzzCommand.class,
            PropertiesCommand.class,
            DoctorCommand.class,
            SlurmTaskCommand.class);

    private Damat() {}

    public static void main(String[] arguments) {
        Interruption.exit(execute(arguments.length == 0 ? new String[] {"--help"} : arguments));
    }

    static CommandLine withAllCommands() {
        return with(COMMANDS);
    }

    private static CommandLine with(List<Class<?>> commands) {
        CommandLine damat = new CommandLine(new Damat());
        commands.forEach(command -> damat.addSubcommand(new CommandLine(command)));
        return damat;
    }

    /** Only the command that is named is set up, since all of them together would double the time to start. */
    private static CommandLine startingWith(String word) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> command.getAnnotation(Command.class).name().equals(word))
                .toList();
        return with(named.isEmpty() ? COMMANDS : named);
    }

    /** Returns the exit status. */
    static int execute(String[] arguments) {
        Terminal terminal = Terminal.standard();
        CommandLine commands = startingWith(arguments[0])
                .setExpandAtFiles(false)
                .setParameterExceptionHandler(
                        (failure, typed) -> Failures.usage(failure, terminal).status())
                .setExecutionExceptionHandler((failure, command, parsed) ->
                        Failures.explain(failure, terminal).status());
        try {
            return commands.execute(arguments);
        } catch (VirtualMachineError exhausted) {
            return Failures.explain(exhausted, terminal).status();
        }
    }

    /** The version that Maven wrote into the jar. */
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"damat " + Damat.class.getPackage().getImplementationVersion()};
        }
    }
}
