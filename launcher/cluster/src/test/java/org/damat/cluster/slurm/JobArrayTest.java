package org.damat.cluster.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobArrayTest {
    @ParameterizedTest
    @CsvSource({
        "--time=1 --clusters=a, --clusters=a",
        "--clusters b, --clusters=b",
        "-M c -p long, --clusters=c",
        "-Md, --clusters=d",
        "--cluster-constraint=x, ''"
    })
    void theClustersOfSbatchAreThoseOfSqueueAndScancel(String options, String passedOn) {
        assertThat(String.join(" ", JobArray.clusterOptions(List.of(options.split(" ")))))
                .isEqualTo(passedOn);
    }

    @Test
    void onlyANetworkFileSystemMayHideAJournalForAWhile() {
        assertThat(NetworkFolder.cacheTime("nfs4")).isGreaterThan(Duration.ofMinutes(1));
        assertThat(NetworkFolder.cacheTime("ext4")).isZero();
    }
}
