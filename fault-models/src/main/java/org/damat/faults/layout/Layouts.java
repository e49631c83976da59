package org.damat.faults.layout;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.damat.faults.table.TableFile;

/** A validated layouts table. */
public final class Layouts {
    private final TableFile file;
    private final List<String> messages;
    private final Map<String, Supplier<Layout>> all;

    /** A layout that is nested in another is made only if it is asked for, since it may name that one's fields. */
    public Layouts(TableFile file, List<String> messages, Map<String, Supplier<Layout>> all) {
        this.file = file;
        this.messages = messages;
        this.all = all;
    }

    public TableFile file() {
        return file;
    }

    /** The layouts that are nested in no other, in the table's order. */
    public List<Layout> messages() {
        return messages.stream().map(name -> find(name).orElseThrow()).toList();
    }

    public List<String> names() {
        return List.copyOf(all.keySet());
    }

    /** Refuses a nested layout that cannot stand alone. */
    public Optional<Layout> find(String name) {
        return Optional.ofNullable(all.get(name)).map(Supplier::get);
    }
}
