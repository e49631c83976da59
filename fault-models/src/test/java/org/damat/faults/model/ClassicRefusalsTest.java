package org.damat.faults.model;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.damat.faults.read.FaultTableReader;
import org.damat.faults.table.TableFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The list of refusals in docs/classic.md. */
class ClassicRefusalsTest {
    private static final String OTHER_TITLES = ",DataItem,Span,Type,FaultClass,Min,Max,Threshold,Delta,State,Value\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            FaultModel  | long    | M,12,2,DOUBLE,VAT,NA,NA,3.5,0.5,NA,NA | column Span: Span 2 of long makes 128 bits
            FaultModel  | uint8_t | M,12,2,DOUBLE,VAT,NA,NA,3.5,0.5,NA,NA | 16 bits, and DOUBLE needs 64
            FaultModel  | double  | M,0,1,FLOAT,SS,NA,NA,NA,1,NA,NA       | Use Type DOUBLE
            DFaultModel | int     | M,0,1,INT,SS,NA,NA,NA,1,NA,NA         | no FaultModel column. If 'DFaultModel' is meant
            Message     | int     | M,0,1,INT,SS,NA,NA,NA,1,NA,NA         | which has 'Message,DataItem
            FaultModel  | int     | M,0,1,INT,SS,NA,NA,NA,1,NA,NA,7       | the row has 12 cells
            FaultModel  | int     | M,0,1,SHORT,SS,NA,NA,NA,1,NA,NA       | 'SHORT'
            FaultModel  | int     | M,0,0,INT,SS,NA,NA,NA,1,NA,NA         | column Span
            FaultModel  | int     | M,0,1,INT,VAT,NA,NA,NA,1,NA,NA        | column Threshold
            FaultModel  | int     | M,0,1,INT,SS,NA,NA,NA,0.5,NA,NA       | 0.5 is fractional
            FaultModel  | int     | M,0,1,INT,VOR,9,3,NA,1,NA,NA          | 9 is above Max
            FaultModel  | int     | M,0,1,BIN,BF,0,0,NA,NA,2,1            | 2 is not a state
            FaultModel  | int     | M-1,0,1,INT,SS,NA,NA,NA,1,NA,NA       | 'M-1'
            """)
    void theErrorSaysWhatItFound(String firstTitle, String bufferType, String row, String message) {
        TableFile file = new TableFile("t.csv", firstTitle + OTHER_TITLES + row);

        assertThatThrownBy(() -> FaultTableReader.read(file, BufferLayout.of(bufferType, 0, "")))
                .hasMessageContaining(message);
    }
}
