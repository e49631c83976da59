package org.damat.faults.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.damat.faults.read.FaultTableReader;
import org.damat.faults.table.TableFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequirementsTest {
    private static Mutant mutant(String title, String cell) {
        String text = "FaultModel,DataItem,Span,Type,FaultClass,Delta," + title + "\nM,0,1,INT,SS,1,\"" + cell + "\"";
        return FaultTableReader.read(new TableFile("t.csv", text), BufferLayout.of("int", 0, ""))
                .mutants()
                .getFirst();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '/', textBlock = """
            Requirement  / SRS-1               / [SRS-1]
            Requirements / SRS-1, SRS-2;SRS-1  / [SRS-1, SRS-2]
            requirement  / SRS-1 SRS-2|3.1.4   / [SRS-1, SRS-2, 3.1.4]
            Requirement  / REQ 12; REQ  13     / [REQ 12, REQ 13]
            Requirement  / -                   / []
            Requirement  / NA                  / []
            """)
    void aCellHoldsIdsAndChangesNoMutant(String title, String cell, String ids) {
        assertThat(mutant(title, cell).definition().requirements()).hasToString(ids);
        assertThat(mutant(title, cell).key()).isEqualTo(mutant("Notes", cell).key());
    }
}
