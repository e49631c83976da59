package org.damat.workspace.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.problem.Problem;
import org.damat.probes.template.Templates;
import org.damat.workspace.command.Command;
import org.damat.workspace.command.Programs;
import org.damat.workspace.files.Workspace;

/**
 * What DAMAt_configure.sh leaves behind when bash sources it: the settings that it sets and all that it exports.
 *
 * @param variables the names of all variables, those of the caller and of bash included
 */
record Configuration(Map<Setting, String> values, List<String> variables, Map<String, String> environment) {
    private static final String SCRIPT = Templates.resource(Configuration.class, "source-settings.sh");
    private static final Duration LIMIT = Duration.ofMinutes(5);
    private static final List<String> SHELL_STATE = List.of("_", "SHLVL", "PWD", "OLDPWD");

    static Configuration source(Workspace workspace) throws IOException {
        if (!Files.exists(workspace.configureScript())) {
            return new Configuration(Map.of(), List.of(), Command.callerEnvironment());
        }
        workspace.requireScript(workspace.configureScript());
        Path answer = Files.createTempFile("damat-settings", "");
        try {
            List<String> words = new ArrayList<>(List.of("bash", "-c", SCRIPT, "./" + Workspace.CONFIGURE));
            words.add(answer.toString());
            Stream.of(Setting.values()).map(Setting::variable).forEach(words::add);
            Programs.Output output =
                    Programs.run(new Command(words, workspace.root(), Command.callerEnvironment()), LIMIT);
            String text = new String(Files.readAllBytes(answer), UTF_8);
            if (text.isEmpty()) {
                String said = StringUtils.right(output.text(), 500);
                throw new Problem(Workspace.CONFIGURE, "bash cannot source it: " + said, "Correct the script")
                        .refusal();
            }
            return parse(List.of(text.split("\0", -1)));
        } finally {
            Files.deleteIfExists(answer);
        }
    }

    /** First a value for each setting, then the names of all variables, then NAME=value for each exported variable. */
    private static Configuration parse(List<String> fields) {
        Iterator<String> next = fields.iterator();
        Map<Setting, String> values = new EnumMap<>(Setting.class);
        for (Setting setting : Setting.values()) {
            values.put(setting, next.next().strip());
        }
        values.entrySet()
                .removeIf(entry -> entry.getValue().isEmpty() || entry.getKey().isOnlyAFlag());
        List<String> variables = next.next().lines().toList();
        Map<String, String> environment = new HashMap<>();
        next.forEachRemaining(entry ->
                environment.put(StringUtils.substringBefore(entry, "="), StringUtils.substringAfter(entry, "=")));
        environment.remove("");
        SHELL_STATE.forEach(environment::remove);
        return new Configuration(values, variables, environment);
    }
}
