package org.damat.probes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.damat.probes.jvm.ProbeClass;
import org.damat.probes.record.Identity;
import org.damat.probes.source.ProbeSource;
import org.damat.probes.source.Stamp;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The generated class, built with no library and then used as the manual says. */
class JavaBuildsTest {
    private static final String JAVA = System.getProperty("java.home") + "/bin/java -XX:TieredStopAtLevel=1 ";
    private static final String WITH_NETTY = "probes:" + System.getProperty("java.class.path");

    @TempDir
    Path folder;

    private Probed program;
    private ProbeSource source;

    @BeforeEach
    void compileTheClass() throws IOException {
        program = Probed.ofTable(
                folder,
                "uint8_t",
                0,
                "FaultModel,DataItem,Span,Type,FaultClass,Delta\nM,1,1,UINT,SS,16\nM,,,,DUPLICATE");
        source = ProbeClass.of(program.table());
        write(ProbeClass.PATH, source.text(new Stamp(Probed.BUILD_ID, 0)));
        javac("--release 11 -cp ~/none -d ~/probes ~/" + ProbeClass.PATH);
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).resolveSibling(""));
        Files.writeString(folder.resolve(name), text);
    }

    /** A ~ stands for the test's folder. */
    private void javac(String words) {
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, null, errors, words.replace("~", folder.toString()).split(" "));
        assertThat(status).as("%s", errors).isZero();
    }

    @Test
    void nettysBuffersAreProbedFromTheirReaderIndexAndKeepTheirReferenceCount() throws IOException {
        javac("-proc:none -d ~/probes -cp ~/" + WITH_NETTY + " src/test/resources/NettyFrames.java");
        String command = JAVA + "-cp " + WITH_NETTY + " NettyFrames";

        assertThat(program.run(0, 0, command.split(" ")).ok()).endsWith("011203 | 011203 011203 1");
        assertThat(program.run(1, 0, command.split(" ")).ok()).endsWith("010203 010203 | 010203 010203 1");
        assertThat(program.run(Identity.UNMUTATED, 0, command.split(" ")).ok()).endsWith("010203 | 010203 010203 1");
        assertThat(program.run(0, 0, (command + " read-only").split(" ")).withStatus(1))
                .contains("A probe cannot change a read-only buffer");
    }

    @Test
    void theCallsToPasteCompileForEveryTypeOfMessage() throws IOException {
        String[] importAndCalls = source.calls().split("\n", 2);
        StringBuilder pasted = new StringBuilder(importAndCalls[0] + "class Pasted {");
        for (String type : new String[] {"byte[]", "java.nio.ByteBuffer", "io.netty.buffer.ByteBuf"}) {
            pasted.append("void send(%s out) {} void use(%s message) {%s}".formatted(type, type, importAndCalls[1]));
        }
        write("Pasted.java", pasted + "}");

        javac("--release 11 -proc:none -d ~/probes -cp ~/" + WITH_NETTY + " ~/Pasted.java");
        assertThat(folder.resolve("probes/Pasted.class")).exists();
    }

    @Test
    void twoModulesShareTheClassOnTheClassPath() throws IOException {
        write("src/link/module-info.java", "module link { exports link; }");
        write("src/link/link/Link.java", """
                package link;
                public class Link {
                    public static byte[] receive() { return damat.DamatProbes.mutate_FM_M(new byte[2]); }
                }""");
        write("src/station/module-info.java", "module station { requires link; }");
        write("src/station/station/Main.java", """
                package station;
                public class Main {
                    public static void main(String[] words) {
                        System.out.print(damat.DamatProbes.mutate_FM_M(link.Link.receive())[1]);
                    }
                }""");
        String reads = "--add-reads link=ALL-UNNAMED --add-reads station=ALL-UNNAMED ";
        javac(reads + "-cp ~/probes -d ~/modules --module-source-path ~/src -m link,station");

        assertThat(program.run(0, 0, (JAVA + reads + "-cp probes -p modules -m station/station.Main").split(" "))
                        .ok())
                .isEqualTo("32");
    }
}
