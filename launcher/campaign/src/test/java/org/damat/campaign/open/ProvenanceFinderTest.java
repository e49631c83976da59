package org.damat.campaign.open;

import static org.assertj.core.api.Assertions.assertThat;

import org.damat.engine.journal.Provenance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProvenanceFinderTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gcc -c a.c && g++ a.o b.cc            | ''         | [gcc, g++]                   | COMPILE_SCRIPT
            /opt/bin/arm-none-eabi-gcc a.c        | clang      | [/opt/bin/arm-none-eabi-gcc] | COMPILE_SCRIPT
            make CC=clang-17 # not gcc            | ''         | [clang-17]                   | COMPILE_SCRIPT
            ${CC:-gcc} a.c                        | ''         | [gcc]                        | COMPILE_SCRIPT
            ${CC:-gcc} a.c                        | ccache cc  | [cc]                         | CC_VARIABLE
            make                                  | iccarm -e  | [iccarm]                     | CC_VARIABLE
            make -C build/gcc access.cc --with-cc | ''         | [cc]                         | DEFAULT
            """)
    void theCompilerIsTheOneThatTheScriptOrCcNames(
            String script, String cc, String programs, Provenance.Source source) {
        ProvenanceFinder.Compilers found = ProvenanceFinder.compilers(script, cc, false);

        assertThat(found.programs()).hasToString(programs);
        assertThat(found.source()).isEqualTo(source);
    }
}
