package org.damat.cli.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.engine.journal.Concluded;
import org.damat.engine.journal.Started;
import org.damat.engine.journal.Status;
import org.damat.engine.result.RunSummary;
import org.damat.faults.model.BufferLayout;
import org.damat.faults.model.Choice;
import org.damat.faults.model.FaultTable;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.read.FaultTableReader;
import org.damat.faults.table.TableFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatusChoiceTest {
    private static final FaultTable TABLE =
            FaultTableReader.read(new TableFile("t.csv", """
                    FaultModel,DataItem,Span,Type,FaultClass,Delta
                    M,0,1,INT,SS,1
                    M,1,1,INT,SS,1
                    M,2,1,INT,SS,1
                    Error,0,1,INT,SS,1
                    """), BufferLayout.of("int", 0, ""));

    /** Runs from the newest on, each as the statuses of the first mutants. */
    private static String chosen(String choice, String runs) {
        Stream<RunSummary> history = Stream.of(StringUtils.split(runs, '/')).map(run -> {
            Map<String, Status> statuses = new LinkedHashMap<>();
            for (String status : StringUtils.split(run)) {
                statuses.put(TABLE.mutants().get(statuses.size()).key(), Status.valueOf(status));
            }
            return RunSummary.of(
                    7, new Concluded(0, 0, new Started.Scope("", "", 1, 1), 2, 2, statuses, Map.of(), 0, Map.of()));
        });
        return Choice.mutantIds(new StatusChoice(TABLE, history).resolve(choice), TABLE)
                .toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            live             | LIVE LIVE KILLED LIVE                          | {0, 1, 3}
            LIVE,!M          | LIVE LIVE KILLED LIVE                          | {3}
            !killed,!waived  | KILLED LIVE KILLED NOT_COVERED                 | {1, 3}
            not-applied,live | KILLED NOT_APPLIED KILLED KILLED               | {1}
            !live            | KILLED KILLED KILLED KILLED                    | {0, 1, 2, 3}
            error            | ERROR LIVE LIVE LIVE                           | {3}
            status:error     | ERROR LIVE LIVE LIVE                           | {0}
            live             | KILLED LIVE PENDING PENDING / LIVE LIVE LIVE   | {1, 2}
            pending          | KILLED PENDING LIVE / LIVE LIVE LIVE           | {1, 3}
            """)
    void aStatusChoosesFromTheLastRunThatJudgedEachMutant(String choice, String runs, String ids) {
        assertThat(chosen(choice, runs)).isEqualTo(ids);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            live    | ''            | there is none
            live,!1 | KILLED KILLED | matches nothing; run 7 has 2 killed
            live,!M | LIVE KILLED   | leaves nothing to run
            """)
    void aStatusThatChoosesNothingNeverMeansAll(String choice, String runs, String message) {
        assertThatThrownBy(() -> chosen(choice, runs))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
