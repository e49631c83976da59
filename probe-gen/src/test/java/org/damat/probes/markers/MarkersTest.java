package org.damat.probes.markers;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.damat.faults.layout.read.LayoutsReader;
import org.damat.faults.model.BufferLayout;
import org.damat.faults.model.FaultTable;
import org.damat.faults.problem.Problem;
import org.damat.faults.read.FaultTableReader;
import org.damat.faults.table.TableFile;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MarkersTest {
    private static final FaultTable TABLE = table("0,1,INT,SS,1");
    private static final Markers MARKERS = new Markers(TABLE, Optional.empty(), doubt -> fail(doubt.toString()));
    private static final String INCLUDE = "#include \"FAQAS_dataDrivenMutator.h\" /* damat probe */\n";

    private static FaultTable table(String row) {
        return FaultTableReader.read(
                new TableFile("t.csv", "FaultModel,DataItem,Span,Type,FaultClass,Delta\nPower," + row),
                BufferLayout.of("uint8_t", 0, ""));
    }

    private static String inserted(String text) {
        return MARKERS.insert(new SourceText("a.c", text)).text();
    }

    private static String removed(String text) {
        return Removal.ofAll(new SourceText("a.c", text)).text();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', ignoreLeadingAndTrailingWhitespace = false, textBlock = """
            n++; mutate_FM_Power(b); ^~|n++; ~
            mutate_FM_Power_n(~    renamed,~    n);~^~|''
            mutate_FM_Power(b); ^ // NOLINT~| // NOLINT~
            /* damat: */ log(b); // why ^~mine();~|mine();~
            s = R"x(~mutate_FM_Power(b); ^~)x";~|s = R"x(~mutate_FM_Power(b); ^~)x";~
            """)
    void anEditOnTheLineOfAProbeIsKept(String edited, String left) {
        UnaryOperator<String> file = code -> "f() {\n" + code.replace("~", "\n").replace("^", SourceText.TAG) + "}";

        assertThat(removed(file.apply(edited))).isEqualTo(file.apply(left));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "if (armed) mutate_FM_Power(b); ^",
                "if (armed)\n mutate_FM_Power(b); ^",
                "mutate_FM_Power(b); n++; ^",
                "/* damat: */ a();\n mine();\n /* damat: */ b(); ^"
            })
    void aProbeThatHasBecomePartOfTheCodeIsNotRemoved(String edited) {
        assertThatThrownBy(() -> removed("f() {\n" + edited.replace("^", SourceText.TAG) + "\n g(); }"))
                .hasMessageContainingAll("a.c:", "this probe was edited");
    }

    @Test
    void passesCanIdentifierAndRequiresItOfSharedProbe() {
        FaultTable table = FaultTableReader.read(
                new TableFile("t.csv", "FaultModel,DataItem,FaultClass,Delta,Probe\nA,x,SS,1,Can\nB,x,SS,1,Can"),
                BufferLayout.of("uint8_t", 0, ""),
                Optional.of(LayoutsReader.read(new TableFile(
                        "l.csv", "Layout,Field,Type,Bits,Match\nA,id,ID,,1\nA,x,UINT,8\nB,id,ID,,2\nB,x,UINT,8"))));
        Markers markers = new Markers(table, Optional.empty(), doubt -> fail(doubt.toString()));
        String source = "void f() {\n  // mutation_probe(Can, data, n, id)\n}\n";
        String probed = markers.insert(new SourceText("a.c", source)).text();

        assertThat(probed).contains("mutate_FM_Can_id(id, data, n);");
        assertThat(removed(probed)).isEqualTo(source);
        assertThat(markers.insert(new SourceText("A.java", "class A { " + source + "}"))
                        .text())
                .contains("mutate_FM_Can_id(id, data, 0, n);");
        assertThatThrownBy(() -> markers.insert(new SourceText("a.c", source.replace(", id", ""))))
                .hasMessageContainingAll("a.c:2", "mutation_probe(Can, data, length, identifier)");
        assertThatThrownBy(() -> inserted(source.replace("Can", "Power"))).hasMessageContaining("takes no identifier");
    }

    @ParameterizedTest
    @CsvSource({"'-1,1,INT,SS,1', need the message's length", "',,,DROP,', cannot act through this call"})
    void rowsThatTheCallCouldNeverApplyAreNamed(String row, String warning) {
        List<Problem> warnings = new ArrayList<>();

        new Markers(table(row), Optional.empty(), warnings::add)
                .insert(new SourceText("a.c", "f() {\n// mutation_probe(Power, b)\n}"));

        assertThat(warnings).singleElement().asString().contains("a.c:2", warning);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            byte[] in, int off, int len      | (in, off, len);
            int size, byte[] in, int count   | (in, 0, count);
            byte[] in, int port              | (in);
            ByteBuffer in, int maxLength     | (in);
            """)
    void aPartOfAJavaArrayIsProbedWhereTheMethodTakesOne(String parameters, String arguments) {
        assertThat(withAProbedParameter(parameters)).contains("mutate_FM_Power" + arguments);
    }

    @Test
    void aPartOfAJavaArrayWithNoLengthIsRefused() {
        assertThatThrownBy(() -> withAProbedParameter("byte[] in, int from, int to"))
                .hasMessageContaining("A.java:1: the message seems to begin at from");
    }

    private static String withAProbedParameter(String parameters) {
        return new JavaMethods(TABLE, "Power", "f", Optional.of("in"))
                .insert(new SourceText("A.java", "class A { void f(" + parameters + ") {} }"))
                .text();
    }

    @Test
    void aMarkerGetsItsCallAndTheFileItsInclude() {
        assertThat(inserted("#include <a.h>\nvoid f() {\n\t// mutation_probe(Power, at(p, 1), n)\n}\n"))
                .isEqualTo("#include <a.h>\n" + INCLUDE
                        + "void f() {\n\t// mutation_probe(Power, at(p, 1), n)\n\tmutate_FM_Power_n(at(p, 1), n);"
                        + " /* damat probe */\n}\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "^",
                "#define _GNU_SOURCE\n^",
                "#ifndef GUARD\n#include <a.h>\n^",
                "^char *text =\n#include \"text.inc\"\n;\n",
                "#ifdef A\n#include <a.h>\n#else\n#include <b.h>\n#endif\n^",
                "#include <a.h> /* runs\n on */\n^",
                "#include <a.h>\n^int table[] = {\n#include \"table.inc\"\n};\n",
                "^/*\n#include <a.h>\n*/\n"
            })
    void theIncludeGoesWhereItAlwaysCounts(String start) {
        assertThat(inserted(start.replace("^", "") + "void f() { // mutation_probe(Power, b)\n}"))
                .startsWith(start.replace("^", INCLUDE));
    }

    @Test
    void whatOnlyLooksLikeAMarkerIsLeftAlone() {
        String text = """
char *s = "// mutation_probe(No, b)"; char q = '"';
/* old:
 // mutation_probe(No, b)
*/
auto raw = R"(
// mutation_probe(No, b)
)";
""";

        assertThat(inserted(text)).isEqualTo(text);
    }

    @Test
    void aTemplateIsTextWithBlanks() {
        Markers markers =
                new Markers(TABLE, Optional.of("lock(\"$1\\\\\");\nmutate_FM_$fault_model($buffer);"), doubt -> {});

        String text = "f() {\n  // mutation_probe(Power, b)\n}";
        String probed = markers.insert(new SourceText("a.c", text)).text();

        assertThat(probed)
                .contains(
                        "  /* damat: */ lock(\"$1\\\\\"); /* damat probe */\n",
                        "  /* damat: */ mutate_FM_Power(b); /* damat probe */\n}");
        assertThat(removed(probed)).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "f() { if (c)~#ifdef X~ a();~#else~^~ b();~#endif~}",
                "f() {~#if X~ if (c)~#endif~^~ b(); }",
                "f() { if (c) label:~^~ b(); }",
                "f() { if (c) {}~^~else {} }",
                "f() { do {}~^~while (c); }",
                "f() { for (;~^~;) {} }",
                "f() { int a[] = {~^~1}; }",
                "f() {}~^~",
                "f() {~#ifndef A~ if (c)~#else~ a();~#endif~^~ b(); }",
                "f() { if (c)~#if X~ a();~#endif~^~ b(); }",
                "f() { return g(b); ^~}",
                "f() { switch (c) {~^~case 1: break; } }",
                "f() {~#pragma GCC unroll 4~^~ for (;;) {} }",
                "A(byte[] b) {~^~ super(b); }",
                "f() { x = c ? a :~^~b; }"
            })
    void aMarkerWhereACallWouldChangeOrBreakTheCodeIsRefused(String code) {
        assertThatThrownBy(() -> inserted(code.replace("~", "\n").replace("^", "// mutation_probe(Power, b)")))
                .hasMessageContaining("a call below this marker");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "f() { switch (c) { case A::B:~^~} }",
                "f() { again:~^~}",
                "L::L() : a{1} {~^~}",
                "f() {~^~finally: g(); }",
                "f() {~#pragma GCC diagnostic pop~^~for (;;) {} }",
                "#define PROBE(b) mutate_FM_Power(b)~f() {~^~}",
                "f() { if (c) return;~^~}",
                "f() { return; again:~^~}",
                "f() {~#if X~ return;~#endif~^~}",
                "f()~#if X~{~#else~{~#endif~^~}",
                "f() { if (c)~#if X~ a();~#else~ b();~#endif~^~}",
                "f() { run([&] {~^~}); }",
                "#define OPEN { \\~ (~f() { do {} while (c); int a[] = {1, {2}};~^~}",
                "f() { if (c) {} else {}~#if X~^~#endif~}"
            })
    void aMarkerBetweenStatementsIsTaken(String code) {
        String text = code.replace("~", "\n").replace("^", "// mutation_probe(Power, b)");

        assertThat(inserted(text)).contains("mutate_FM_Power(b);");
        assertThat(removed(inserted(text))).isEqualTo(text);
    }

    @Test
    void eachProblemIsNamedWithItsLine() {
        assertThatThrownBy(() -> inserted("f() {\n// mutation_probe(Powr, b)\nif (x)\n"
                        + "// mutation_probe(Power, b)\n;\n// mutation_probe(Power)\n}"))
                .hasMessageContainingAll(
                        "a.c:2: there is no fault model 'Powr'. Did you mean Power?",
                        "a.c:4: a call below",
                        "a.c:6: the marker cannot be read");
    }

    @Property(seed = "5", tries = 500)
    void insertingTwiceChangesNothingAndRemovingGivesEveryByteBackWithEditsKept(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> lines = List.of(
                "#include <a.h>",
                "x = 1; // caf\u00e9 \u0085",
                "",
                "\t// mutation_probe(Power, b)",
                "f(); /* mutation_probe(Power, b, 4) */",
                "{",
                "{}");
        String end = random.nextBoolean() ? "\n" : "\r\n";
        String text = (random.nextBoolean() ? SourceText.BOM : "") + "void old() {" + end
                + random.ints(8, 0, lines.size()).mapToObj(lines::get).collect(joining(end));
        String once = inserted(text);

        assertThat(inserted(once)).isEqualTo(once);
        assertThat(removed(once.replace("old", "new"))).isEqualTo(text.replace("old", "new"));
    }

    @Test
    void aJavaMethodIsProbedWithNothingElseMoved() {
        String text = "class A {\r\n\tbyte[] f(byte[] in) { char c = '\u00c3\u00a9';\r\n\t\tS s = () -> {"
                + " return in; };\r\n\t\tif (x) return null;\r\n\t\treturn(in);\r\n\t}\r\n\tint f() {"
                + " return 1; }\r\n}";
        UnaryOperator<SourceText> both = source -> new JavaMethods(TABLE, "Power", "A.f", Optional.of("in"))
                .insert(new JavaMethods(TABLE, "Power", "f", Optional.empty()).insert(source));
        SourceText probed = both.apply(new SourceText("A.java", text));

        assertThat(probed.text().replaceAll("/\\*.*?\\*/", "").replace("damat.DamatProbes.mutate_FM_Power", "P"))
                .isEqualTo(text.replace("in) { char", "in) {P(in); char").replace("return(in)", "returnP((in))"));
        assertThat(both.apply(probed)).isEqualTo(probed);
        assertThat(Removal.ofAll(probed).text()).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "import module java.base; class A { %s }",
                "class A { A(int n) { n++; this(); } A() {} %s }",
                "class A { int g(Object o) { return switch (o) { case P(int x, _) when x > 0 -> x; default -> 0; }; } %s }",
                "void main() { IO.println(1); } %s"
            })
    void theSyntaxOfJava25IsRead(String around) {
        SourceText source = new SourceText("A.java", around.formatted("void f(byte[] in) {}"));
        assertThat(new JavaMethods(TABLE, "Power", "f", Optional.of("in"))
                        .insert(source)
                        .text())
                .contains("mutate_FM_Power(in)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A.f       | in | void f(byte[] in) {<P(in);>} void main() {}
            A.B.f     | in | class B { void f(byte... in) {<P(in);>} } class C { void f(byte[] in) {} } void main() {}
            f         | in | class A { void f(io.netty.buffer.ByteBuf in, int length) {<P(in);>} void f(String in) {} }
            f         |    | class A { ByteBuf f() { return <P(>g()<)>; } }
            A.new     | in | class A { A(byte[] in) {<P(in);> kept = in; } }
            A.A       | in | record A(int id, byte[] in) { A {<P(in);> } }
            A.<init>  | in | class A extends B { A(byte[] in) { super(1);<P(in);> } }
            A.new     | in | class A extends B { A(byte[] in, int off, int len) { super(<P(>in<, off, len)>[off], in); } }
            A.new     | in | class A extends B { A(byte[] in) {<P(in);> check(in); super(in); } }
            A.new     | in | class A { A(byte[] in) { this(7, in.clone()); } A(int id, byte[] in) {<P(in);>} }
            A.new     | in | class A { A(byte[] in) { this(<P(>in<)>[0]); } A(int id) {} A(ByteBuffer in) {<P(in);>} }
            f         | in | class A { void f(byte[] in) { f(in, 0, 2); } void f(byte[] in, int off, int n) {<P(in, off, n);>} }
            f         | in | class A { void f(byte[] in) {<P(in);> b.f(in, 1); } void f(byte[] in, long id) {<P(in);>} }
            f         |    | class A { byte[] f() { return f(9); } byte[] f(int wait) { return <P(>g()<)>; } }
            """)
    void eachMessageOfAJavaMethodOrConstructorIsProbedOnceBeforeItsFirstUse(
            String method, @Nullable String parameter, String expected) {
        SourceText source = new SourceText("src/A.java", expected.replaceAll("<.*?>", ""));
        JavaMethods methods = new JavaMethods(TABLE, "Power", method, Optional.ofNullable(parameter));
        SourceText probed = methods.insert(source);

        assertThat(probed.text()
                        .replace(SourceText.OPEN, "<")
                        .replace(SourceText.CLOSE, ">")
                        .replace("damat.DamatProbes.mutate_FM_Power", "P"))
                .isEqualTo(expected);
        assertThat(methods.insert(probed)).isEqualTo(probed);
        assertThat(Removal.ofAll(probed)).isEqualTo(source);
    }

    @Test
    void aConstructorWhoseProbeCouldBeSkippedIsRefused() {
        SourceText source = new SourceText("A.java", "class A {\nA(byte[] in) { super(on ? in : null); } }");

        assertThatThrownBy(() -> new JavaMethods(TABLE, "Power", "A.new", Optional.of("in")).insert(source))
                .hasMessageContaining("A.java:2: this call uses in only under a condition");
    }

    @Test
    void aJavaMarkerOutsideAMethodIsRefused() {
        assertThatThrownBy(() -> MARKERS.insert(new SourceText("A.java", "class A {\n// mutation_probe(Power, b)\n}")))
                .hasMessageContaining("A.java:3: is not Java, or would not be");
    }
}
