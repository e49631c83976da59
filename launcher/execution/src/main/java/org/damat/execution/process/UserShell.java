package org.damat.execution.process;

import java.io.IOException;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.damat.workspace.command.Command;
import org.damat.workspace.command.RebootGuard;

/** The user's own shell, on our terminal, with a command's folder and environment. */
public final class UserShell {
    private UserShell() {}

    public static void open(Command like) throws IOException, InterruptedException {
        String program = StringUtils.defaultIfEmpty(like.environment().get("SHELL"), "bash");
        Command shell = new Command(List.of(program), like.folder(), like.environment()).behind(RebootGuard.wrapper());
        Supervisor.builder(shell).inheritIO().start().waitFor();
    }
}
