package org.damat.execution.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SandboxRefusalTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            damat: exec: bwrap: not found | none | none | apt-get install bubblewrap
            bwrap: loopback: Failed RTM_NEWADDR | none | none | apparmor_parser -r /etc/apparmor.d/damat-bwrap
            bwrap: setting up uid map | apparmor_restrict_unprivileged_userns | GITHUB_ACTIONS | sysctl -w kernel.apparmor_
            bwrap: No permissions | /.dockerenv | none | --security-opt seccomp=unconfined
            bwrap: No permissions | unprivileged_userns_clone | none | sysctl -w kernel.unprivileged_userns_clone=1
            bwrap: No space left | max_user_namespaces | none | sysctl -w user.max_user_namespaces=
            bwrap: something new | none | none | (bwrap: something new)
            """)
    void eachCauseGetsItsOwnCommandInOneLine(String said, String file, String variable, String advice) {
        Function<String, Optional<String>> files =
                name -> Optional.of(file.contains("apparmor") ? "1" : "0").filter(_ -> name.endsWith(file));

        assertThat(SandboxRefusal.explain(said, Map.of(variable, "true"), files))
                .contains(advice)
                .hasLineCount(1);
    }
}
