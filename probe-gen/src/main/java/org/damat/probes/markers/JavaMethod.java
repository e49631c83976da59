package org.damat.probes.markers;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.ClassOrInterfaceDeclaration;
import com.github.javaparser.ast.body.CompactConstructorDeclaration;
import com.github.javaparser.ast.body.ConstructorDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.RecordDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A Java method or constructor that has a body.
 *
 * @param result its type as it is written; empty for a constructor
 */
record JavaMethod(Node declaration, String name, String result, List<Parameter> parameters, BlockStmt body) {
    static Optional<JavaMethod> of(Node node) {
        return switch (node) {
            case MethodDeclaration method ->
                method.getBody()
                        .map(body -> new JavaMethod(
                                node,
                                method.getNameAsString(),
                                method.getTypeAsString(),
                                method.getParameters(),
                                body));
            case ConstructorDeclaration full ->
                Optional.of(new JavaMethod(node, full.getNameAsString(), "", full.getParameters(), full.getBody()));
            case CompactConstructorDeclaration compact
            when node.getParentNode().orElseThrow() instanceof RecordDeclaration around ->
                Optional.of(
                        new JavaMethod(node, compact.getNameAsString(), "", around.getParameters(), compact.getBody()));
            default -> Optional.empty();
        };
    }

    boolean isAConstructor() {
        return result.isEmpty();
    }

    /** The full name of its class. The class of a compact source file has the file's name. */
    String owner(String fileClass) {
        if (!(declaration.getParentNode().orElseThrow() instanceof TypeDeclaration<?> around)) {
            return "";
        }
        String written = around.getFullyQualifiedName().orElse(around.getNameAsString());
        return declaration.stream(Node.TreeTraversal.PARENTS)
                .flatMap(node -> node instanceof ClassOrInterfaceDeclaration type && type.isCompact()
                        ? Stream.of(written.replace(type.getNameAsString(), fileClass))
                        : Stream.empty())
                .findFirst()
                .orElse(written);
    }

    boolean isInTheClassOf(JavaMethod other) {
        return declaration
                .getParentNode()
                .flatMap(Node::getRange)
                .equals(other.declaration.getParentNode().flatMap(Node::getRange));
    }

    Optional<Parameter> parameter(String wanted) {
        return parameters.stream()
                .filter(each -> each.getNameAsString().equals(wanted))
                .findFirst();
    }

    /** The {@code this(...)} or {@code super(...)} that it begins with. Before Java 25, nothing may precede that. */
    Optional<ExplicitConstructorInvocationStmt> firstConstructorCall() {
        return body.getStatements().stream()
                .limit(1)
                .flatMap(first -> first.toExplicitConstructorInvocationStmt().stream())
                .findFirst();
    }

    /** What it returns, but for null; not what a lambda or class inside it returns. */
    List<Expression> results() {
        return declaration.findAll(ReturnStmt.class).stream()
                .filter(statement -> statement.stream(Node.TreeTraversal.PARENTS)
                        .filter(node -> node instanceof MethodDeclaration || node instanceof LambdaExpr)
                        .findFirst()
                        .flatMap(Node::getRange)
                        .equals(declaration.getRange()))
                .flatMap(statement -> statement.getExpression().stream())
                .filter(each -> !each.isNullLiteralExpr())
                .toList();
    }
}
