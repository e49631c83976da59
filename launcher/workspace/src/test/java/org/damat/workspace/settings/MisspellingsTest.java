package org.damat.workspace.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.damat.workspace.files.Workspace;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MisspellingsTest {
    @TempDir
    Path folder;

    private Settings load(String lines) throws IOException {
        Files.writeString(folder.resolve(Workspace.CONFIGURE), "seed=5\n" + lines + "\n");
        Files.writeString(folder.resolve(Workspace.COMPILE), "make -C \"$PROJECT_ROOT\" # not min_scor\n");
        Files.writeString(folder.resolve("Makefile"), "all: $(header_dirs)\n");
        return Settings.load(Workspace.at(folder), Map.of());
    }

    @ParameterizedTest
    @CsvSource({
        "min_scor=90, min_score",
        "MIN_SCORE=90, min_score",
        "export MIN_SCORE=90, min_score",
        "minScore=90; export minScore, min_score",
        "export paddding=2, padding",
        "test_list=mine.csv; exit, tests_list",
        "program_input=(a b), program_inputs",
        "jbos=2, jobs",
        "seeed=2, seed"
    })
    void aSlipIsRefusedWithTheSettingThatWasMeant(String line, String meant) {
        assertThatThrownBy(() -> load(line)).hasMessageContaining("Did you mean " + meant + "?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tests=a mutants=b mutant=c mutator=d mutants_table=e TESTS_FOLDER=f DAMAt_FOLDER=g",
                "JOBS=2 TARGET=arm BUILD=debug SEED=1 build_dir=b job=1 sed=gsed speed=9 model=m shared=1 targets=t",
                "export TIME_LIMIT=5 HEADER_DIR=include",
                "PROJECT_ROOT=..",
                "export header_dirs=include",
                "MIN_SCORE=90; min_score=$MIN_SCORE",
                ": ${MIN_SCORE=90}",
                "PADDING=1; padding=$((PADDING + 1))"
            })
    void ordinaryVariablesAndThoseThatAScriptReadsAreLeftAlone(String line) throws IOException {
        assertThat(load(line).text(Setting.SEED)).isEqualTo("5");
    }
}
