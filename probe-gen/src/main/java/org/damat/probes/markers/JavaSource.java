package org.damat.probes.markers;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.Position;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.problem.Problem;

/** A parsed Java file, and the place of each of its nodes in the text. */
final class JavaSource {
    private static final Pattern LINE_END = Pattern.compile("\\r\\n?|\\n");

    private final SourceText source;
    private final CompilationUnit unit;
    private final int[] lineStarts;

    JavaSource(SourceText source) {
        this.source = source;
        this.unit = parse(source);
        this.lineStarts = IntStream.concat(
                        IntStream.of(0),
                        LINE_END.matcher(source.text()).results().mapToInt(MatchResult::end))
                .toArray();
    }

    CompilationUnit unit() {
        return unit;
    }

    int start(Node node) {
        return offset(node.getBegin().orElseThrow());
    }

    /** Just behind its last character. */
    int end(Node node) {
        return offset(node.getEnd().orElseThrow()) + 1;
    }

    String text(Node node) {
        return source.text().substring(start(node), end(node));
    }

    String place(Node node) {
        return source.place(start(node));
    }

    private int offset(Position position) {
        return lineStarts[position.line - 1] + position.column - 1;
    }

    /** Bytes beyond ASCII are only parts of names, comments and strings, so any letter can stand in for them. */
    static CompilationUnit parse(SourceText source) {
        String ascii = source.text()
                .replaceFirst("^" + SourceText.BOM, "   ")
                .replaceAll("'[^\\x00-\\x7f]{2}'", "'x' ")
                .replaceAll("'[^\\x00-\\x7f]{3}'", "'x'  ")
                .replaceAll("[^\\x00-\\x7f]", "x");
        ParserConfiguration newest = new ParserConfiguration()
                .setLanguageLevel(ParserConfiguration.LanguageLevel.BLEEDING_EDGE)
                .setAttributeComments(false);
        ParseResult<CompilationUnit> parsed = new JavaParser(newest).parse(ascii);
        if (!parsed.isSuccessful()) {
            var problem = parsed.getProblem(0);
            int line = problem.getLocation()
                    .flatMap(tokens -> tokens.getBegin().getRange())
                    .map(range -> range.begin.line)
                    .orElse(1);
            String what = "is not Java, or would not be with a probe here: "
                    + StringUtils.substringBefore(problem.getMessage(), ", expected");
            throw new Problem(source.name() + ":" + line, what, "Correct the code, or move the marker into a method")
                    .refusal();
        }
        return parsed.getResult().orElseThrow();
    }
}
