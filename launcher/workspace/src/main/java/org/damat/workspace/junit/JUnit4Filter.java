package org.damat.workspace.junit;

import java.util.List;
import org.junit.runner.Description;
import org.junit.runner.manipulation.Filter;

/** Selects JUnit 4 cases by their full names. */
final class JUnit4Filter extends Filter {
    private final List<String> names;

    JUnit4Filter(List<String> names) {
        this.names = names;
    }

    @Override
    public boolean shouldRun(Description test) {
        return names.contains(test.getDisplayName())
                || test.getChildren().stream().anyMatch(this::shouldRun);
    }

    @Override
    public String describe() {
        return String.join(", ", names);
    }
}
