package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.damat.testkit.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Verdicts of intercepted programs, through the whole command. */
class InterceptionIT {
    @TempDir
    Path directory;

    private Project createProject(String library, String main) {
        return Project.in(directory)
                .configure("layouts=layouts.csv\nintercept=intercept.csv")
                .write("library.c", library)
                .write("subject.c", main)
                .compile("gcc -shared -fPIC library.c -o library.so && gcc subject.c ./library.so -o subject")
                .script("./subject");
    }

    @Test
    void canModelIsKilledOnlyByTheCheckOfItsOwnFrame() {
        String signature = "int can_send(unsigned id, const unsigned char *data, unsigned n)";
        String row = "can_send;Door Speed;" + signature + ";data;n;before";
        Project project = createProject(
                        signature + " { return id == 0x200 && data[n - 1] != 50; }",
                        signature
                                + "; int main(void) { unsigned char data = 50;"
                                + " return can_send(0x100, &data, 1) | can_send(0x200, &data, 1); }")
                .write(
                        "layouts.csv",
                        "Layout,Field,Type,Bits,Match\nDoor,id,ID,,0x100\nDoor,x,UINT,8\nSpeed,id,ID,,0x200\nSpeed,x,UINT,8")
                .write("fault_model.csv", "FaultModel,DataItem,FaultClass,Delta\nDoor,x,SS,1\nSpeed,x,SS,1")
                .write("intercept.csv", "Function;FaultModels;Signature;Buffer;Length;When;Identifier\n" + row);

        assertThat(project.command("check").withStatus(2)).contains("column Identifier", "such as id");

        project.write("intercept.csv", project.read("intercept.csv").strip() + ";id");
        assertThat(project.judged()).containsExactly("LIVE", "KILLED");
    }

    @Test
    void dropAfterDecoderIsNeitherSuggestedNorKilled() {
        String signature = "int decode(const unsigned char *in, unsigned char *out, int n)";
        Project project = createProject(
                        signature + " { return out[0] = in[n - 1], 0; }",
                        signature + "; int main(void) { unsigned char in = 1, out; return decode(&in, &out, 1); }")
                .write("layouts.csv", "Layout,Field,Type,Bits\nM,x,UINT,8")
                .write("fault_model.csv", "FaultModel,DataItem,FaultClass,Delta\nM,x,SS,1")
                .write(
                        "intercept.csv",
                        "Function;FaultModels;Signature;Buffer;Length;When\ndecode;M;" + signature + ";out;n;after");

        project.command("suggest").ok();
        assertThat(project.read("suggested.csv")).contains("DELAY").doesNotContain("DROP", "DUPLICATE");

        project.write("fault_model.csv", "FaultModel,DataItem,FaultClass\nM,,DROP");
        assertThat(project.run().ok()).contains("does not seem to receive a new message");
        assertThat(project.column("Status")).containsExactly("NOT_APPLIED");
    }

    @Test
    void brokerThatReadsByteByByteGivesTheVerdictsOfItsClient() {
        Needs.that("Mosquitto is installed", "PATH=$PATH:/usr/sbin; type mosquitto mosquitto_pub mosquitto_sub");
        Project.needSandbox();
        Project client = Project.copyOf("examples/mqtt", directory.resolve("client"));
        Project broker = Project.copyOf("examples/mqtt", directory.resolve("broker"))
                .write(
                        "intercept.csv",
                        "Function,FaultModels,LocalPort,Program\nread,Publish,18830,mosquitto\nrecv,Publish,18830,mosquitto");

        assertThat(broker.judged()).contains("KILLED", "LIVE").isEqualTo(client.judged());
    }
}
