package org.damat.cluster.slurm;

import java.util.List;
import java.util.OptionalInt;
import org.damat.engine.journal.Share;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;

/** The settings of a run on Slurm, validated. {@code shards} is empty for auto. */
public record ClusterOptions(boolean onSlurm, OptionalInt shards, List<String> sbatchOptions) {
    static final int MOST_AUTOMATIC_SHARDS = 100;

    public static ClusterOptions of(Settings settings) {
        return new ClusterOptions(
                settings.isChangedTo(Setting.ON, "slurm"),
                settings.wholeOrAuto(Setting.SHARDS, 1, Share.MOST),
                settings.words(Setting.SBATCH_OPTIONS));
    }

    int mostAtATime() {
        return shards.orElse(MOST_AUTOMATIC_SHARDS);
    }
}
