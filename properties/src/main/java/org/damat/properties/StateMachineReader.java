package org.damat.properties;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Problems;
import org.damat.faults.problem.Spelling;
import org.damat.faults.table.TableFile;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;

/** Reads a file of state machines, or refuses it with all of its problems. */
public final class StateMachineReader {
    private static final String RELATIONS = "GlobalTransitions";
    private static final int MOST_MEGABYTES = 8;
    private static final int MOST_SUGGESTED = 50;
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final Problems problems = new Problems();
    private final List<StateMachine> machines = new ArrayList<>();

    private StateMachineReader() {}

    /** {@code setting} is what names the file. */
    public static StateMachines read(Path file, String setting) {
        return read(Problem.shownPath(file), TableFile.bytes(file, setting, MOST_MEGABYTES));
    }

    static StateMachines read(String name, byte[] bytes) {
        try {
            return new StateMachineReader().read(new JsonPlace(name, "", JSON.readTree(bytes)).at("GlobalFSM"));
        } catch (JacksonException malformed) {
            String line = malformed.getLocation() == null
                    ? ""
                    : ":" + malformed.getLocation().getLineNr();
            String why =
                    String.valueOf(malformed.getMessage()).lines().findFirst().orElse("");
            throw new Problem(
                            name + line,
                            "is not JSON: "
                                    + StringUtils.abbreviate(StringUtils.substringBefore(why, " (start marker"), 200),
                            "Correct it")
                    .refusal();
        }
    }

    private StateMachines read(JsonPlace all) {
        for (String key : all.keys()) {
            if (!key.equals(RELATIONS)) {
                problems.check(() -> machines.add(machine(key, all.at(key))));
            }
        }
        problems.refuseIfAny();
        if (machines.isEmpty()) {
            throw all.refusal("has no machine", "Add one, such as FSM1");
        }
        List<Relation> relations = new ArrayList<>();
        JsonPlace pairs = all.at(RELATIONS);
        for (String state : pairs.isPresent() ? pairs.keys() : List.<String>of()) {
            problems.check(() -> relations.add(relation(state, pairs.at(state))));
        }
        problems.refuseIfAny();
        return new StateMachines(machines, relations);
    }

    private StateMachine machine(String key, JsonPlace place) {
        if (!key.matches("[A-Za-z_]\\w*")) {
            throw place.refusal(
                    "cannot stand for a machine in a property",
                    "Use letters, digits and _, and put the full name in Name");
        }
        List<String> known = List.of("Name", "States", "Initial", "Transitions", "Output");
        for (String part : place.keys()) {
            if (!known.contains(part) && Spelling.suggest(part, known).startsWith("Did you mean")) {
                throw place.at(part).refusal("is unknown", Spelling.suggest(part, known));
            }
        }
        Set<String> states = new LinkedHashSet<>(place.at("States").names());
        String name = place.at("Name").isPresent() ? place.at("Name").name() : key;
        if (states.isEmpty()) {
            throw place.at("States").refusal("is empty", "List the machine's states");
        }
        if (machines.stream().anyMatch(other -> other.name().equals(name))) {
            throw place.at("Name").refusal("another machine is called " + Problem.quote(name) + " too", "Rename one");
        }
        problems.check(() -> state(place.at("Initial").name(), states, place.at("Initial")));
        Map<String, Map<String, String>> transitions = new LinkedHashMap<>();
        JsonPlace table = place.at("Transitions");
        for (String from : table.keys()) {
            Map<String, String> own = new LinkedHashMap<>();
            problems.check(() -> transitions.put(state(from, states, table.at(from)), own));
            for (String input : problems.attempt(table.at(from)::keys).orElse(List.of())) {
                JsonPlace target = table.at(from).at(input);
                problems.check(() -> own.put(input, state(target.name(), states, target)));
            }
        }
        Map<String, String> outputs = new LinkedHashMap<>();
        JsonPlace shown = place.at("Output");
        for (String state : shown.isPresent() ? shown.keys() : List.<String>of()) {
            problems.check(() -> outputs.put(
                    state(state, states, shown.at(state)), shown.at(state).name()));
        }
        return new StateMachine(key, name, states, transitions, outputs);
    }

    private static String state(String name, Set<String> states, JsonPlace place) {
        if (!states.contains(name)) {
            throw place.refusal(
                    "there is no state " + Problem.quote(name),
                    Spelling.suggest(name, states.stream().limit(MOST_SUGGESTED).toList()));
        }
        return name;
    }

    /** From a state of the first machine to one of the second; with more machines, a side may be Machine.State. */
    private Relation relation(String left, JsonPlace place) {
        if (machines.size() < 2) {
            throw place.refusal("relates two machines, and there is only one", "Add the other, or remove " + RELATIONS);
        }
        String right = place.name();
        StateMachine one = ownerOf(left, machines.getFirst());
        StateMachine other = ownerOf(right, machines.get(1));
        String state = state(stateIn(one, left), one.states(), place);
        String otherState = state(stateIn(other, right), other.states(), place);
        String output = outputOf(one, state, place);
        String otherOutput = outputOf(other, otherState, place);
        if (!output.equals(otherOutput)) {
            String what = "related states have different outputs: %s gives %s in %s, and %s gives %s in %s"
                    .formatted(
                            one.key(),
                            Problem.quote(output),
                            state,
                            other.key(),
                            Problem.quote(otherOutput),
                            otherState);
            throw place.refusal(what, "Correct an output, or the relation");
        }
        return new Relation(one.key(), state, other.key(), otherState, output);
    }

    private StateMachine ownerOf(String side, StateMachine usual) {
        return usual.states().contains(side)
                ? usual
                : machines.stream()
                        .filter(machine -> side.startsWith(machine.key() + "."))
                        .findFirst()
                        .orElse(usual);
    }

    private static String stateIn(StateMachine machine, String side) {
        return !machine.states().contains(side) && side.startsWith(machine.key() + ".")
                ? StringUtils.substringAfter(side, ".")
                : side;
    }

    private static String outputOf(StateMachine machine, String state, JsonPlace place) {
        return Optional.ofNullable(machine.outputs().get(state))
                .orElseThrow(() -> place.refusal(
                        machine.key() + " has no output for " + Problem.quote(state), "Add it to Output"));
    }
}
