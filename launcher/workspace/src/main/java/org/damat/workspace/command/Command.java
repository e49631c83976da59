package org.damat.workspace.command;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A program with its arguments, which no shell reads, and the folder and whole environment that it runs in. */
public record Command(List<String> words, Path folder, Map<String, String> environment) {
    /** This command, started through another: {@code wrapper... words...}. */
    public Command behind(List<String> wrapper) {
        return new Command(Stream.concat(wrapper.stream(), words.stream()).toList(), folder, environment);
    }

    public Command with(Map<String, String> variables) {
        Map<String, String> all = new HashMap<>(environment);
        all.putAll(variables);
        return new Command(words, folder, all);
    }

    /** Our own environment as the user had it: the damat script changes the locale, for Java alone. */
    public static Map<String, String> callerEnvironment() {
        Map<String, String> environment = new HashMap<>(System.getenv());
        String locale = System.getProperty("damat.callerLocale");
        if (locale != null) {
            environment.compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale);
        }
        return environment;
    }
}
