package org.damat.cluster.shard;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.damat.engine.journal.Share;
import org.damat.faults.problem.Problem;
import org.damat.workspace.files.Workspace;

/** Which shard of how many, as the user writes it: 3/8. */
public record ShardName(int number, int count) {
    private static final Pattern FORM = Pattern.compile("(\\d{1,9})/(\\d{1,9})");

    public static ShardName parse(String text) {
        Matcher form = FORM.matcher(text.strip());
        ShardName name = form.matches()
                ? new ShardName(Integer.parseInt(form.group(1)), Integer.parseInt(form.group(2)))
                : new ShardName(0, 0);
        if (name.number < 1 || name.number > name.count || name.count > Share.MOST) {
            throw new Problem(
                            "--shard",
                            Problem.quote(text) + " is not allowed",
                            "Write K/N, with K from 1 to N and N at most " + Share.MOST)
                    .refusal();
        }
        return name;
    }

    /** Each has a folder of its own, so that the results of all can be unpacked in one place. */
    public Workspace in(Workspace workspace) {
        return workspace.withRuns(workspace.area(Workspace.Area.SHARDS).resolve(number + "-of-" + count));
    }
}
