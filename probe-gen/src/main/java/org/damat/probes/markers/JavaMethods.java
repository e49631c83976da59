package org.damat.probes.markers;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.model.FaultTable;
import org.damat.faults.problem.Problem;
import org.damat.probes.jvm.ProbeClass;
import org.damat.probes.markers.SourceText.Insertion;

/**
 * Probes one parameter, or the result, of the Java methods or constructors with one name. No other character of a file
 * moves.
 */
public final class JavaMethods {
    private static final Pattern MESSAGE_TYPE =
            Pattern.compile("byte\\[]|(\\w+\\.)*((Mapped)?ByteBuffer|(Composite)?ByteBuf)");
    private static final Set<BinaryExpr.Operator> SHORT_CIRCUITS =
            Set.of(BinaryExpr.Operator.AND, BinaryExpr.Operator.OR);

    private final String owner;
    private final String name;
    private final Optional<String> parameter;
    private final String probe;
    private int found;

    /**
     * {@code method} is {@code Class.method} or {@code method}; a constructor is {@code Class.new}, or has its class's
     * name. With no parameter, the result is meant.
     */
    public JavaMethods(FaultTable table, String model, String method, Optional<String> parameter) {
        table.modelsOfProbe(model, (what, fix) -> new Problem("--model", what, fix).refusal());
        this.owner = method.contains(".") ? StringUtils.substringBeforeLast(method, ".") : "";
        this.name = lastPart(method).matches("new|<init>") ? lastPart(owner) : lastPart(method);
        this.parameter = parameter;
        this.probe = ProbeClass.NAME + ".mutate_FM_" + model + "(";
    }

    private static String lastPart(String dotted) {
        return dotted.substring(dotted.lastIndexOf('.') + 1);
    }

    public SourceText insert(SourceText source) {
        if (!source.isJava() || !source.text().contains(name)) {
            return source;
        }
        JavaSource java = new JavaSource(source);
        List<JavaMethod> named = java.unit().stream()
                .flatMap(node -> JavaMethod.of(node).stream())
                .filter(method -> isNamed(method, FilenameUtils.getBaseName(source.name())))
                .toList();
        List<Insertion> insertions = new ArrayList<>();
        for (JavaMethod method : named.stream().filter(this::hasAMessage).toList()) {
            found++;
            insertions.addAll(
                    parameter.isPresent() ? ofParameter(java, method, named) : ofResults(java, method, named));
        }
        return source.with(insertions);
    }

    /** Once all files have been seen. */
    public void requireFound() {
        if (found == 0) {
            String what = parameter
                    .map(given -> "no method or constructor of that name has a parameter " + given + " that is")
                    .orElse("no method of that name returns");
            throw new Problem(
                            "--method",
                            what + " a byte[], a ByteBuffer or a ByteBuf",
                            "Write Class.method, or Class.new with --parameter, and name the file or its folder")
                    .refusal();
        }
    }

    private boolean isNamed(JavaMethod method, String fileClass) {
        return method.name().equals(name) && (owner.isEmpty() || ("." + method.owner(fileClass)).endsWith("." + owner));
    }

    private boolean hasAMessage(JavaMethod method) {
        Optional<String> type = parameter.isEmpty()
                ? Optional.of(method.result())
                : message(method).map(each -> each.getTypeAsString() + (each.isVarArgs() ? "[]" : ""));
        return type.filter(MESSAGE_TYPE.asMatchPredicate()).isPresent();
    }

    private Optional<Parameter> message(JavaMethod method) {
        return parameter.flatMap(method::parameter);
    }

    private List<Insertion> ofResults(JavaSource java, JavaMethod method, List<JavaMethod> named) {
        if (java.text(method.body()).contains(SourceText.span(0, probe).text())) {
            return List.of();
        }
        return method.results().stream()
                .filter(result -> overloadCalledBy(result, method, named).isEmpty())
                .flatMap(result -> around(java, result, "").stream())
                .toList();
    }

    private List<Insertion> ofParameter(JavaSource java, JavaMethod method, List<JavaMethod> named) {
        if (onlyHandsOn(method, named)) {
            return List.of();
        }
        String arguments =
                Slice.arguments(method.parameters(), message(method).orElseThrow(), java.place(method.body()));
        Optional<ExplicitConstructorInvocationStmt> first = method.firstConstructorCall();
        Optional<NameExpr> use = first.flatMap(call -> firstUse(call, java));
        List<Insertion> call = use.isPresent()
                ? around(
                        java,
                        use.get(),
                        arguments.substring(use.get().getNameAsString().length()))
                : List.of(SourceText.span(
                        first.map(java::end).orElse(java.start(method.body()) + 1), probe + arguments + ");"));
        return java.text(method.body()).contains(call.getFirst().text()) ? List.of() : call;
    }

    /** A probe returns its message, so it can enclose an expression. */
    private List<Insertion> around(JavaSource java, Expression message, String furtherArguments) {
        return List.of(
                SourceText.span(java.start(message), probe),
                SourceText.span(java.end(message), furtherArguments + ")"));
    }

    /** The first use of the message in the arguments of {@code super(...)}, which must see the mutation too. */
    private Optional<NameExpr> firstUse(ExplicitConstructorInvocationStmt call, JavaSource java) {
        Optional<NameExpr> first = uses(call).stream().min(Comparator.comparingInt(java::start));
        if (first.filter(JavaMethods::mayBeSkipped).isPresent()) {
            throw new Problem(
                            java.place(call),
                            "this call uses " + parameter.orElseThrow()
                                    + " only under a condition, so a probe could be skipped",
                            "Probe the constructor that it calls, or the code that calls this one")
                    .refusal();
        }
        return first;
    }

    private List<NameExpr> uses(Node code) {
        return code.findAll(NameExpr.class, each -> parameter.equals(Optional.of(each.getNameAsString())));
    }

    private static boolean mayBeSkipped(Node use) {
        Node around = use.getParentNode().orElseThrow();
        return switch (around) {
            case ExplicitConstructorInvocationStmt _ -> false;
            case ConditionalExpr choice when !choice.getCondition().containsWithinRange(use) -> true;
            case BinaryExpr both
            when SHORT_CIRCUITS.contains(both.getOperator()) && both.getRight().containsWithinRange(use) -> true;
            case LambdaExpr _, Statement _ -> true;
            default -> mayBeSkipped(around);
        };
    }

    /**
     * Whether it only passes its message to an overload that gets the probe. With a probe in both, one message would be
     * mutated twice, and a flipped bit would be flipped back.
     */
    private boolean onlyHandsOn(JavaMethod method, List<JavaMethod> named) {
        Optional<ExplicitConstructorInvocationStmt> first =
                method.firstConstructorCall().filter(ExplicitConstructorInvocationStmt::isThis);
        if (first.isPresent()) {
            List<Expression> arguments = first.get().getArguments();
            return overloads(method, arguments, named).stream().anyMatch(other -> getsTheMessage(other, arguments));
        }
        return method.body().getStatements().size() == 1
                && method.body().getStatement(0).getChildNodes().stream()
                        .anyMatch(part -> part instanceof MethodCallExpr call
                                && overloadCalledBy(call, method, named)
                                        .filter(other -> getsTheMessage(other, call.getArguments()))
                                        .isPresent());
    }

    private boolean getsTheMessage(JavaMethod called, List<Expression> arguments) {
        return IntStream.range(0, arguments.size())
                .anyMatch(at ->
                        message(called).equals(Optional.of(called.parameters().get(at)))
                                && !uses(arguments.get(at)).isEmpty());
    }

    private Optional<JavaMethod> overloadCalledBy(Expression code, JavaMethod caller, List<JavaMethod> named) {
        return code.toMethodCallExpr()
                .filter(call -> call.getNameAsString().equals(name) && !caller.isAConstructor())
                .filter(call -> call.getScope().map(Expression::isThisExpr).orElse(true))
                .flatMap(call ->
                        overloads(caller, call.getArguments(), named).stream().findFirst());
    }

    /** Types are not resolved, so a call may mean any overload with that many parameters. None, unless all have a message. */
    private List<JavaMethod> overloads(JavaMethod caller, List<Expression> arguments, List<JavaMethod> named) {
        List<JavaMethod> possible = named.stream()
                .filter(other -> other.isInTheClassOf(caller)
                        && !other.parameters().equals(caller.parameters())
                        && other.parameters().size() == arguments.size())
                .toList();
        return possible.stream().allMatch(this::hasAMessage) ? possible : List.of();
    }
}
