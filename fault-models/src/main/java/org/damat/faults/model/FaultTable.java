package org.damat.faults.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.MurmurHash3;
import org.damat.faults.layout.Layouts;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Spelling;
import org.damat.faults.rule.Action;
import org.damat.faults.rule.Checksum;
import org.damat.faults.rule.Condition;
import org.damat.faults.rule.Effect;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.FieldPath;
import org.damat.faults.rule.Occurrence;
import org.damat.faults.table.TableFile;
import org.damat.faults.table.TableHeader;
import org.jspecify.annotations.Nullable;

/** A validated table: its fault models, the items that they target and the mutants, each numbered from 0. */
public final class FaultTable {
    /**
     * A field of one model that valid mutants act on, in the messages that meet one condition. A model's items have
     * consecutive numbers.
     *
     * @param selective whether a mutant's acting depends on more than the field's value
     */
    public record Item(int model, Field field, Condition when, boolean selective) {}

    private final TableHeader<Column> header;
    private final BufferLayout layout;
    private final Optional<Layouts> layouts;
    private final List<SharedProbe> sharedProbes;
    private final List<Mutant> mutants;
    private final List<FaultModel> models;
    private final Map<String, Integer> modelNumbers;
    private final List<Item> items;
    private final int[] itemNumbers;
    private final Map<String, Mutant> byKey = new HashMap<>();
    private final Map<String, List<Action>> actions = new HashMap<>();
    private final Set<String> needALength;
    private @Nullable Long hash;
    private @Nullable Set<String> resizing;

    public FaultTable(
            TableHeader<Column> header,
            BufferLayout layout,
            Optional<Layouts> layouts,
            List<FaultModel> models,
            List<SharedProbe> sharedProbes,
            List<Mutant> mutants) {
        this.layouts = layouts;
        this.sharedProbes = sharedProbes;
        this.header = header;
        this.layout = layout;
        this.mutants = List.copyOf(mutants);
        this.models = models;
        this.modelNumbers = numbered(modelNames());
        this.items = mutants.stream()
                .filter(Mutant::isValid)
                .map(this::item)
                .distinct()
                .sorted(Comparator.comparingInt(Item::model))
                .toList();
        Map<Item, Integer> numbers = numbered(items);
        this.itemNumbers = mutants.stream()
                .mapToInt(mutant -> numbers.getOrDefault(item(mutant), -1))
                .toArray();
        this.needALength = needALength(models, items);
        for (Mutant mutant : mutants) {
            if (mutant.effect() instanceof Effect.Rule rule) {
                actions.computeIfAbsent(mutant.model(), model -> new ArrayList<>())
                        .add(rule.action());
            }
        }
    }

    private static <T> Map<T, Integer> numbered(List<T> things) {
        return IntStream.range(0, things.size()).boxed().collect(toMap(things::get, number -> number));
    }

    private Item item(Mutant mutant) {
        Definition row = mutant.definition();
        boolean selective =
                !row.when().equals(Condition.ALWAYS) || !row.occurrence().equals(Occurrence.ALL);
        return new Item(modelOf(mutant), row.field(), row.when(), selective);
    }

    public TableFile file() {
        return header.file();
    }

    public BufferLayout layout() {
        return layout;
    }

    /** The layouts table that it was read with. */
    public Optional<Layouts> layouts() {
        return layouts;
    }

    /** Whether a model has a layout. */
    public boolean usesLayouts() {
        return models.stream().anyMatch(model -> model.layout().isPresent());
    }

    public List<SharedProbe> sharedProbes() {
        return sharedProbes;
    }

    public List<Mutant> mutants() {
        return mutants;
    }

    public List<FaultModel> models() {
        return models;
    }

    public List<String> modelNames() {
        return models.stream().map(FaultModel::name).toList();
    }

    public List<Item> items() {
        return items;
    }

    public synchronized Optional<Mutant> withKey(String key) {
        if (byKey.isEmpty()) {
            mutants.forEach(mutant -> byKey.put(mutant.key(), mutant));
        }
        return Optional.ofNullable(byKey.get(key));
    }

    public int modelOf(Mutant mutant) {
        return requireNonNull(modelNumbers.get(mutant.model()));
    }

    /** The number of the model with that name. {@code refusal} makes the error from what is wrong and its fix. */
    public int modelNamed(String name, BiFunction<String, String, BadInputException> refusal) {
        return findModel(name)
                .orElseThrow(() -> refusal.apply(
                        "there is no fault model " + Problem.quote(name), Spelling.suggest(name, modelNames())));
    }

    public Optional<Integer> findModel(String name) {
        return Optional.ofNullable(modelNumbers.get(name));
    }

    /** The number of a valid mutant's item. */
    public int itemOf(Mutant mutant) {
        return itemNumbers[mutant.id()];
    }

    /** The names of the models in which something counts from the end of the message, or asks for its length. */
    public Set<String> modelsThatNeedALength() {
        return needALength;
    }

    private static Set<String> needALength(List<FaultModel> models, List<Item> items) {
        Stream<String> forItems = items.stream()
                .filter(item -> item.field().needsALength() || item.when().needsALength())
                .map(item -> models.get(item.model()).name());
        Stream<String> forChecksums = models.stream()
                .filter(model ->
                        model.layout().isPresent() || model.checksums().stream().anyMatch(Checksum::needsALength))
                .map(FaultModel::name);
        return Stream.concat(forItems, forChecksums).collect(toSet());
    }

    /** What the valid mutants of a model do. */
    public List<Action> actionsOf(String model) {
        return actions.getOrDefault(model, List.of());
    }

    /** Whether the mutant may give a message another size by changing one of its fields. */
    public boolean mayResize(Mutant mutant) {
        FieldPath target = mutant.definition().field().place().path();
        return mutant.isValid()
                && target != null
                && models.get(modelOf(mutant)).layout().orElseThrow().mayResize(target);
    }

    /** The names of the models that have such a mutant. */
    public synchronized Set<String> modelsThatMayResize() {
        if (resizing == null) {
            resizing =
                    mutants.stream().filter(this::mayResize).map(Mutant::model).collect(toSet());
        }
        return resizing;
    }

    /** Whether some of the model's mutants act only if its probe's caller sends what the probe returns. */
    public boolean needsDelivery(String model) {
        return actionsOf(model).stream().anyMatch(Action::isOfWholeMessage)
                || modelsThatMayResize().contains(model);
    }

    /** The numbers of the models behind the probe of that name, which is a model's own or a shared one. */
    public List<Integer> modelsOfProbe(String name, BiFunction<String, String, BadInputException> refusal) {
        return sharedProbes.stream()
                .filter(probe -> probe.name().equals(name))
                .map(SharedProbe::models)
                .findFirst()
                .orElseGet(() -> List.of(modelNamed(name, refusal)));
    }

    /** The optional columns that some row fills. */
    public List<Column> optionalColumns() {
        return Column.OPTIONAL.stream()
                .filter(column -> mutants.stream()
                        .anyMatch(mutant -> mutant.definition().word(column).isPresent()))
                .toList();
    }

    public NewRows laidOut(List<Map<Column, String>> rows) {
        return NewRows.of(header, rows);
    }

    /** All that decides what the mutant does to a message. */
    public String meaningOf(Mutant mutant) {
        return mutant.key()
                + mutant.isValid()
                + layout.padding()
                + models.get(modelOf(mutant)).meaning();
    }

    /** Equal for two tables exactly when their probes do the same. */
    public synchronized long hash() {
        if (hash == null) {
            String meanings = Stream.concat(
                            mutants.stream().map(this::meaningOf),
                            sharedProbes.stream().map(SharedProbe::toString))
                    .collect(joining("\n"));
            hash = MurmurHash3.hash128x64(meanings.getBytes(UTF_8))[0];
        }
        return hash;
    }

    /** Why each invalid mutant is so, and which models may be one that was typed in two ways. */
    public List<Problem> warnings() {
        List<Problem> warnings = new ArrayList<>();
        Map<String, String> spellings = new HashMap<>();
        Set<String> seen = new HashSet<>();
        for (Mutant mutant : mutants) {
            String where = file().place(mutant.definition().line());
            String other = seen.add(mutant.model())
                    ? spellings.putIfAbsent(mutant.model().toLowerCase(Locale.ROOT), mutant.model())
                    : null;
            if (other != null) {
                String what = mutant.model() + " and " + other
                        + " differ in letter case, so they are two models with two probes";
                warnings.add(new Problem(where, what, "Spell them alike if they are one"));
            }
            if (mutant.effect() instanceof Effect.Invalid invalid) {
                warnings.add(new Problem(
                        where, "mutant " + mutant.id() + " is INVALID: " + invalid.reason(), invalid.fix()));
            }
        }
        return warnings;
    }
}
