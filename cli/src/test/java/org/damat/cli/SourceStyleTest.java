package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.damat.testkit.Needs;
import org.damat.testkit.Program;
import org.junit.jupiter.api.Test;

/** The formatter and linter for what is not Java. */
class SourceStyleTest {
    private static Program.Ended onAll(String names, String command) {
        String leftOut =
                "\\( -name target -o -name results -o -name .damat -o -name .git -o -name 'FAQAS_*' \\) -prune";
        return Program.shell(
                Project.HOME, "find . " + leftOut + " -o -type f \\( " + names + " \\) -exec " + command + " {} +");
    }

    @Test
    void allCIsFormatted() {
        Needs.program("clang-format");

        assertThat(onAll("-name '*.[ch]' -o -name '*.cpp'", "clang-format --dry-run --Werror")
                        .ok())
                .isEmpty();
    }

    @Test
    void allPythonIsFormattedAndPassesTheLinter() {
        Needs.program("ruff");
        String options = " --no-cache --quiet --config config/ruff.toml";

        assertThat(onAll("-name '*.py'", "ruff format --diff" + options).ok()).isEmpty();
        assertThat(onAll("-name '*.py'", "ruff check" + options).ok()).isEmpty();
    }

    @Test
    void allShellScriptsPassTheLinter() {
        Needs.program("shellcheck");

        assertThat(onAll("-name '*.sh' -o -name damat -o -name run -o -name java", "shellcheck --external-sources")
                        .ok())
                .isEmpty();
    }
}
