package org.damat.engine.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

class KillMatrixTest {
    @Property(seed = "1", tries = 300)
    void theSmallSetKillsAsMuchAndHasNoTestToSpare(@ForAll @Size(max = 12) List<Short> masks) {
        List<BitSet> kills = masks.stream()
                .map(mask -> BitSet.valueOf(new long[] {mask & 0xFFFF}))
                .toList();
        ToIntFunction<Stream<Integer>> killedBy =
                tests -> tests.mapToInt(test -> masks.get(test) & 0xFFFF).reduce(0, (one, other) -> one | other);

        Set<Integer> chosen = KillMatrix.smallCover(kills);

        int all = killedBy.applyAsInt(IntStream.range(0, masks.size()).boxed());
        assertThat(killedBy.applyAsInt(chosen.stream())).isEqualTo(all);
        assertThat(chosen)
                .allMatch(spared -> killedBy.applyAsInt(chosen.stream().filter(test -> !test.equals(spared))) != all);
    }
}
