package org.damat.cli.prepare;

import java.util.List;
import java.util.concurrent.Callable;
import org.damat.cli.common.ExitCode;
import org.damat.cli.setup.Requirement;
import org.damat.cli.terminal.Overview;
import org.damat.cli.terminal.Terminal;
import picocli.CommandLine.Command;

@Command(name = "doctor", description = "Say what this machine has, what it lacks, and what each would bring.")
public final class DoctorCommand implements Callable<Integer> {
    @Override
    public Integer call() {
        List<Requirement> requirements = Requirement.all();
        Overview.printRequirements(requirements, Terminal.standard());
        boolean works = requirements.stream().allMatch(each -> each.isMet() || !each.essential());
        return (works ? ExitCode.FINISHED : ExitCode.FELL_SHORT).status();
    }
}
