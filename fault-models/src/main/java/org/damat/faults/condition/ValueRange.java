package org.damat.faults.condition;

import java.math.BigDecimal;
import java.util.Optional;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.Guard;

/** The values between two numbers, both included. An absent end is open. */
public record ValueRange(Optional<BigDecimal> least, Optional<BigDecimal> greatest) {
    public static ValueRange of(BigDecimal least, BigDecimal greatest) {
        return new ValueRange(Optional.of(least), Optional.of(greatest));
    }

    public boolean isOneValue() {
        return least.isPresent() && greatest.isPresent() && least.get().compareTo(greatest.get()) == 0;
    }

    public boolean holds(BigDecimal value) {
        return least.stream().allMatch(end -> end.compareTo(value) <= 0)
                && greatest.stream().allMatch(end -> end.compareTo(value) >= 0);
    }

    public Guard guard(Field field) {
        if (least.isPresent() && greatest.isPresent()) {
            return Guard.between(field, least.get(), greatest.get());
        }
        return least.map(end -> Guard.atLeast(field, end)).orElseGet(() -> Guard.atMost(field, greatest.orElseThrow()));
    }
}
