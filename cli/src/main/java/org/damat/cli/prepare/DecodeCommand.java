package org.damat.cli.prepare;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.damat.cli.common.ExitCode;
import org.damat.cli.common.WorkspaceOptions;
import org.damat.cli.terminal.DecodedView;
import org.damat.cli.terminal.Terminal;
import org.damat.engine.history.History;
import org.damat.engine.result.RunResult;
import org.damat.faults.layout.Layout;
import org.damat.faults.layout.Layouts;
import org.damat.faults.model.FaultModel;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Spelling;
import org.damat.probes.decode.Decoded;
import org.damat.probes.decode.LayoutFinder;
import org.damat.probes.record.Observation;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.inputs.Tables;
import org.damat.workspace.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "decode",
        description = "Show a message as a table of fields, or say where it stops parsing.",
        modelTransformer = WorkspaceOptions.TableFlags.class)
public final class DecodeCommand implements Callable<Integer> {
    private static final int LONGEST_MESSAGE = 1 << 20;
    private static final int MOST_UNMATCHED = 8;
    private static final long LARGEST_IDENTIFIER = 0xFFFFFFFFL;

    @Mixin
    private WorkspaceOptions options = new WorkspaceOptions();

    @Option(
            names = "--hex",
            paramLabel = "BYTES",
            description = "The message, such as '40 02 00 0A' (default: those of the last baseline).")
    private @Nullable String hex;

    @Option(names = "--file", paramLabel = "FILE", description = "A file that holds the bytes of the message.")
    private @Nullable Path file;

    @Option(names = "--layout", paramLabel = "NAME", description = "Try only this layout (default: all).")
    private @Nullable String layoutName;

    @Option(
            names = "--identifier",
            paramLabel = "NUMBER",
            description = "The identifier of a CAN frame, such as 0x123.")
    private @Nullable String identifier;

    private final DecodedView view = new DecodedView(Terminal.standard());

    @Override
    public Integer call() throws IOException {
        if (hex != null && file != null) {
            throw new Problem("--hex", "does not go with --file", "Give one of them").refusal();
        }
        Settings settings = options.settings();
        List<Layout> layouts = chosenOf(Tables.readLayouts(settings)
                .orElseThrow(() -> new Problem(
                                Workspace.CONFIGURE,
                                "names no layouts",
                                "Set layouts=layouts.csv there, or add --layouts FILE")
                        .refusal()));
        if (hex == null && file == null) {
            showBaseline(History.lastStartedId(settings.workspace().runs()), layouts);
            return ExitCode.FINISHED.status();
        }
        if (identifier == null && needAnIdentifier(layouts)) {
            throw new Problem(
                            "--identifier",
                            "is missing, and only it tells these layouts apart",
                            "Add it, or name one with --layout")
                    .refusal();
        }
        byte[] message = file != null ? bytesIn(file) : bytesOf(requireNonNull(hex));
        List<Decoded> found = new LayoutFinder(layouts).decode(message, identifier());
        found.forEach(decoded -> view.print(decoded, message.length, ""));
        return (found.getFirst().parses() ? ExitCode.FINISHED : ExitCode.FELL_SHORT).status();
    }

    private List<Layout> chosenOf(Layouts all) {
        String name = layoutName;
        return name == null
                ? all.messages()
                : List.of(all.find(name)
                        .orElseThrow(() -> new Problem(
                                        "--layout",
                                        "there is no layout " + Problem.quote(name),
                                        Spelling.suggest(name, all.names()))
                                .refusal()));
    }

    private static boolean needAnIdentifier(List<Layout> layouts) {
        return layouts.size() > 1 && layouts.stream().anyMatch(Layout::takesAnIdentifier);
    }

    private OptionalLong identifier() {
        if (identifier == null) {
            return OptionalLong.empty();
        }
        boolean isHex = identifier.matches("(?i)0x\\p{XDigit}{1,8}");
        if (!isHex && !(identifier.matches("\\d{1,10}") && Long.parseLong(identifier) <= LARGEST_IDENTIFIER)) {
            throw new Problem(
                            "--identifier",
                            Problem.quote(identifier) + " is no number of 32 bits",
                            "Write it like 291 or 0x123")
                    .refusal();
        }
        return OptionalLong.of(isHex ? Long.decode(identifier) : Long.parseLong(identifier));
    }

    /** Takes the spellings of hex dumps and of C. */
    private static byte[] bytesOf(String text) {
        StringBuilder digits = new StringBuilder();
        for (String word : text.replaceAll("(?i)\\b0x|\\\\x", " ").split("[\\s,:-]+", -1)) {
            if (!word.matches("\\p{XDigit}*+") || (word.length() > 1 && word.length() % 2 != 0)) {
                throw new Problem(
                                "--hex",
                                Problem.quote(word) + " is not bytes in hex",
                                "Write two digits for each byte, as in '40 02 00 0A'")
                        .refusal();
            }
            digits.append(word.length() == 1 ? "0" : "").append(word);
        }
        return HexFormat.of().parseHex(digits);
    }

    private static byte[] bytesIn(Path file) throws IOException {
        if (!Files.isRegularFile(file) || Files.size(file) > LONGEST_MESSAGE) {
            throw new Problem(file.toString(), "is no file of up to 1 MB", "Name one that holds a single message")
                    .refusal();
        }
        return Files.readAllBytes(file);
    }

    /** One message of each model, or all that were kept if one layout is named; then those that matched no layout. */
    private void showBaseline(RunResult run, List<Layout> layouts) {
        Map<String, Layout> byName = layouts.stream().collect(toMap(Layout::name, layout -> layout));
        int shown = 0;
        for (int number = 0; number < run.table().models().size(); number++) {
            FaultModel model = run.table().models().get(number);
            Layout layout = model.layout().map(then -> byName.get(then.name())).orElse(null);
            if (layout != null) {
                Stream<Observation.Message> messages = run.suite().messages(number).stream();
                shown += show(
                        messages.limit(layoutName == null ? 1 : Long.MAX_VALUE).toList(),
                        List.of(layout),
                        "reached " + model.name());
            }
        }
        shown += show(
                run.suite().unmatchedMessages().stream().limit(MOST_UNMATCHED).toList(), layouts, "reached no model");
        if (shown == 0) {
            view.terminal()
                    .line("The baseline of run " + run.directory().number() + " has no message of "
                            + (layoutName == null ? "a layout" : layoutName) + ".");
        }
    }

    private int show(List<Observation.Message> messages, List<Layout> layouts, String fate) {
        LayoutFinder finder = new LayoutFinder(messages.isEmpty() ? List.of() : layouts);
        for (Observation.Message message : messages) {
            byte[] bytes = message.bytes();
            if (!message.whole()) {
                view.printBytes(
                        "A message that " + fate + " is too long to decode: a baseline keeps only these first bytes",
                        bytes);
            } else if (needAnIdentifier(layouts)) {
                view.printBytes("A frame that " + fate + "; a baseline does not keep its identifier", bytes);
            } else {
                finder.decode(bytes, OptionalLong.empty())
                        .forEach(decoded -> view.print(decoded, bytes.length, "; it " + fate));
            }
        }
        return messages.size();
    }
}
