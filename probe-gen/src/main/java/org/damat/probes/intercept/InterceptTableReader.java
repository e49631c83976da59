package org.damat.probes.intercept;

import static java.util.stream.Collectors.toUnmodifiableSet;
import static org.damat.probes.intercept.InterceptColumn.FAULT_MODELS;
import static org.damat.probes.intercept.InterceptColumn.FUNCTION;
import static org.damat.probes.intercept.InterceptColumn.SIGNATURE;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.layout.Layout;
import org.damat.faults.model.FaultModel;
import org.damat.faults.model.FaultTable;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Problems;
import org.damat.faults.table.Cells;
import org.damat.faults.table.TableFile;
import org.damat.faults.table.TableHeader;

/** Reads the table of functions to intercept, or rejects it with all of its problems. */
public final class InterceptTableReader {
    private static final int MAX_ROW_COUNT = 1000;
    private static final int MAX_PORT = 65_535;

    /** The runtime calls these itself, or has wrappers of its own for them. */
    private static final Set<String> RESERVED_FUNCTIONS = findReservedFunctions();

    private final FaultTable table;
    private final List<Interception> interceptions = new ArrayList<>();

    private InterceptTableReader(FaultTable table) {
        this.table = table;
    }

    private static Set<String> findReservedFunctions() {
        String called = """
                memcpy memmove memset memcmp strlen strcmp strncmp getenv stat fstat mmap munmap mprotect
                dlsym dlopen isatty lseek tee getsockopt readlink getsockname getpeername syscall clock_gettime""";
        return Stream.concat(Stream.of(StringUtils.split(called)), RuntimeFiles.ALL.getWrappedSymbols().stream())
                .collect(toUnmodifiableSet());
    }

    public static List<Interception> read(Path file, String setting, FaultTable table) {
        return read(TableHeader.open(file, setting, InterceptColumn.ALL, InterceptColumn.REQUIRED), table);
    }

    public static List<Interception> read(TableFile file, FaultTable table) {
        Problems problems = new Problems();
        InterceptTableReader reader = new InterceptTableReader(table);
        List<Cells<InterceptColumn>> rows = TableHeader.find(file, InterceptColumn.ALL, InterceptColumn.REQUIRED)
                .body(problems);
        if (rows.size() > MAX_ROW_COUNT) {
            throw new Problem(file.name(), "has more than " + MAX_ROW_COUNT + " rows", "Split the table").refusal();
        }
        rows.forEach(row -> problems.check(() -> reader.add(row)));
        problems.refuseIfAny();
        return List.copyOf(reader.interceptions);
    }

    private void add(Cells<InterceptColumn> row) {
        String name = row.required(FUNCTION, "Name a C or C++ function");
        Optional<StandardFunction> standard = StandardFunction.find(name);
        if (standard.isPresent()) {
            addStandard(row, standard.get());
            return;
        }
        if (!name.matches("(::)?[A-Za-z_]\\w*+(::[A-Za-z_]\\w*+)*+") || RESERVED_FUNCTIONS.contains(name)) {
            throw row.refusal(
                    FUNCTION,
                    Problem.quote(name) + " cannot be intercepted",
                    "Name a C or C++ function that messages pass through");
        }
        Signature signature = Signature.parse(row);
        add(row, symbol(row, name, signature), signature, false, false);
    }

    private void addStandard(Cells<InterceptColumn> row, StandardFunction function) {
        String when = function.isReceiving() ? "after" : "before";
        if (row.has(InterceptColumn.WHEN) && !row.text(InterceptColumn.WHEN).equalsIgnoreCase(when)) {
            throw row.refusal(
                    InterceptColumn.WHEN,
                    row.text(FUNCTION) + " is always probed " + when + " the call",
                    "Leave it empty");
        }
        Cells<InterceptColumn> filled = row.with(SIGNATURE, function.getSignature())
                .with(InterceptColumn.BUFFER, "buffer")
                .with(InterceptColumn.DESCRIPTOR, "descriptor")
                .with(InterceptColumn.CAPACITY, "size")
                .with(InterceptColumn.SUCCESS, "length")
                .with(InterceptColumn.LENGTH, function.isReceiving() ? "result" : "size")
                .with(InterceptColumn.WHEN, when);
        // Only files have offsets, so a row that declares pread or pwrite may mean all of them.
        boolean needsFilter = !(function.hasOffset() && row.has(SIGNATURE));
        Signature signature = Signature.parse(filled);
        for (StandardFunction variant : function.getVariants()) {
            add(filled, variant.getSymbol(), signature, true, needsFilter);
        }
    }

    /** The function's name for the linker. One that begins with _Z is that of a C++ function already. */
    private static String symbol(Cells<InterceptColumn> row, String name, Signature signature) {
        String declared = signature.result().name();
        if (!declared.isEmpty()
                && !name.startsWith("_Z")
                && !("::" + name).endsWith("::" + declared)
                && !declared.equals(name)) {
            throw row.refusal(SIGNATURE, "it declares " + declared + ", not " + name, "Correct one of them");
        }
        if (!name.contains("::")) {
            return name;
        }
        if (name.lastIndexOf("::") > 0 && signature.indexOf(Signature.THIS) != 0 && !signature.isStatic()) {
            throw row.refusal(
                    SIGNATURE,
                    "damat cannot tell whether " + name + " is called on an object",
                    "If it is, write 'this' as its first parameter. For a static method or a function in a namespace,"
                            + " begin with 'static'");
        }
        return signature
                .cppSymbol()
                .orElseThrow(() -> row.refusal(
                        FUNCTION,
                        "damat cannot work out the linker's name of a function that takes a template, a function or a"
                                + " class from std",
                        "Write that name here as nm shows it; it begins with _Z"));
    }

    private void add(
            Cells<InterceptColumn> row, String function, Signature signature, boolean isStandard, boolean needsFilter) {
        Interception.Filter filter = readFilter(row, new OperandReader(row, signature));
        if (interceptions.stream()
                .anyMatch(other -> other.function().equals(function)
                        && !other.signature().types().equals(signature.types()))) {
            throw row.refusal(SIGNATURE, function + " has another signature in an earlier row", "Make them alike");
        }
        List<Integer> numbers = Stream.of(
                        StringUtils.split(row.required(FAULT_MODELS, "Name one or more fault models"), " ,;|\n"))
                .flatMap(
                        name -> table.modelsOfProbe(name, (what, fix) -> row.refusal(FAULT_MODELS, what, fix)).stream())
                .toList();
        MessageReader reader = new MessageReader(
                row,
                signature,
                isStandard,
                numbers.stream().map(table.models()::get).toList());
        for (int number : numbers) {
            FaultModel model = table.models().get(number);
            Interception.Message message = reader.read(model);
            // A row of CAN frames with no port or path stands for every CAN socket.
            if (needsFilter && !filter.hasPortOrPath() && !message.hasIdentifier()) {
                throw row.refusal(
                        InterceptColumn.PORT,
                        row.text(FUNCTION) + " would be probed on every descriptor",
                        "Give a Port, LocalPort, RemotePort or Path");
            }
            new FaultValidator(row, signature, message).validate(table, model);
            add(new Interception(
                    function,
                    signature,
                    isStandard,
                    List.of(number),
                    model.layout().isPresent(),
                    message.mayBeStream()
                            && model.layout().filter(Layout::tellsItsLength).isPresent(),
                    message,
                    filter,
                    FilenameUtils.getName(row.header().file().name()),
                    row.row().line()));
        }
    }

    private void add(Interception interception) {
        for (int at = 0; at < interceptions.size(); at++) {
            Optional<Interception> joined = interceptions.get(at).joinedWith(interception);
            if (joined.isPresent()) {
                interceptions.set(at, joined.get());
                return;
            }
        }
        interceptions.add(interception);
    }

    private static Interception.Filter readFilter(Cells<InterceptColumn> row, OperandReader reader) {
        Interception.Filter filter = new Interception.Filter(
                row.has(InterceptColumn.DESCRIPTOR)
                        ? Optional.of(reader.integer(InterceptColumn.DESCRIPTOR))
                        : Optional.empty(),
                port(row, InterceptColumn.PORT),
                port(row, InterceptColumn.LOCAL_PORT),
                port(row, InterceptColumn.REMOTE_PORT),
                row.has(InterceptColumn.PATH) ? row.text(InterceptColumn.PATH) : "",
                row.has(InterceptColumn.PROGRAM) ? FilenameUtils.getName(row.text(InterceptColumn.PROGRAM)) : "");
        if (filter.hasPortOrPath() && filter.descriptor().isEmpty()) {
            throw row.refusal(
                    InterceptColumn.DESCRIPTOR,
                    "a port or path needs a descriptor",
                    "Name the parameter that holds it");
        }
        return filter;
    }

    private static int port(Cells<InterceptColumn> row, InterceptColumn column) {
        return row.has(column) ? row.whole(column, 1, MAX_PORT) : 0;
    }
}
