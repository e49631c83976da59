package org.damat.cli.common;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.damat.cli.terminal.Terminal;
import org.damat.engine.history.History;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The workspace that a command works in, and the settings given to it as flags. */
public final class WorkspaceOptions {
    @Parameters(index = "0", arity = "0..1", paramLabel = "DIR", description = "The workspace (default: this folder).")
    private @Nullable Path folder;

    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    private boolean warned;

    /** Gives a command a flag for each setting of these stages. */
    private static CommandSpec withFlags(CommandSpec command, Setting.Stage... stages) {
        for (Setting setting : Setting.values()) {
            if (List.of(stages).contains(setting.stage())) {
                command.addOption(flag(setting));
            }
        }
        return command;
    }

    private static OptionSpec flag(Setting setting) {
        String standard = setting.standard().isEmpty() || setting.standard().equals("false")
                ? ""
                : " Default: " + setting.standard() + ".";
        OptionSpec.Builder flag = OptionSpec.builder(setting.flag()).description(setting.help() + standard);
        if (setting.label().isEmpty()) {
            return flag.type(Boolean.class).arity("0").negatable(true).build();
        }
        return flag.type(String.class).paramLabel(setting.label()).build();
    }

    public Workspace workspace() throws IOException {
        return workspaceOr(Optional.empty());
    }

    /** The one that is named, or else the other, or else this folder. */
    public Workspace workspaceOr(Optional<Path> other) throws IOException {
        Workspace workspace = Workspace.at(folder != null ? folder : other.orElse(Path.of(".")));
        if (!warned && Files.exists(workspace.mutatedBuildMarker())) {
            warned = true;
            Terminal.standard()
                    .warning("A run with build=per-mutant has not ended in order, so your program may have "
                            + "a mutant fixed in it. Build it again before you use it; damat run does that " + "too.");
        }
        return workspace;
    }

    public Map<Setting, String> flags() {
        Map<Setting, String> flags = new EnumMap<>(Setting.class);
        for (Setting setting : Setting.values()) {
            OptionSpec given =
                    requireNonNull(command).commandLine().getParseResult().matchedOption(setting.flag());
            if (given != null) {
                flags.put(setting, String.valueOf(given.<Object>getValue()));
            }
        }
        return flags;
    }

    public Settings settings() throws IOException {
        return settings(workspace(), false);
    }

    /** {@code resuming} adds the flags that the last run had, but for its time limit, wherever none is given now. */
    public Settings settings(Workspace workspace, boolean resuming) throws IOException {
        Map<Setting, String> flags = new EnumMap<>(Setting.class);
        if (resuming) {
            flags.putAll(Setting.byName(History.lastStart(workspace.runs()).flags()));
            flags.remove(Setting.TIME_LIMIT);
        }
        flags.putAll(flags());
        boolean resumesHistory = resuming && workspace.equals(workspace.whole());
        int number = resumesHistory ? History.last(workspace.runs()).number() : Integer.MAX_VALUE;
        return StatusChoice.resolved(Settings.load(workspace, flags), number);
    }

    /** The flags of a command that only judges results. */
    public static final class GateFlags implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            return withFlags(command, Setting.Stage.GATE);
        }
    }

    /** The flags of a command that reads the tables. */
    public static final class TableFlags implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            return withFlags(command, Setting.Stage.TABLE);
        }
    }

    /** The flags of a command that runs tests. */
    public static final class RunFlags implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            return withFlags(
                    command, Setting.Stage.TABLE, Setting.Stage.RUN, Setting.Stage.CLUSTER, Setting.Stage.GATE);
        }
    }

    /** The flags of a replay: where the test runs, and all that a finding of the fuzzer may need. */
    public static final class ReplayFlags implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            Stream.of(Setting.ISOLATION, Setting.PROJECT_ROOT, Setting.HEALTH, Setting.GDB, Setting.GDB_PROGRAM)
                    .map(WorkspaceOptions::flag)
                    .forEach(command::addOption);
            return withFlags(command, Setting.Stage.TABLE);
        }
    }

    /** The flags of the fuzzer, which takes from a run only where and how tests are run. */
    public static final class FuzzFlags implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            withFlags(command, Setting.Stage.FUZZ);
            command.addOption(flag(Setting.TIME_LIMIT).toBuilder()
                    .description("Stop looking after this long, such as 90s or 20m.")
                    .build());
            Stream.of(
                            Setting.SEED,
                            Setting.TESTS,
                            Setting.JOBS,
                            Setting.MEMORY,
                            Setting.ISOLATION,
                            Setting.PROJECT_ROOT)
                    .map(WorkspaceOptions::flag)
                    .forEach(command::addOption);
            return withFlags(command, Setting.Stage.TABLE);
        }
    }
}
