package org.damat.faults.condition;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Map;
import java.util.Optional;
import org.damat.faults.rule.Field;

/**
 * What a name in a condition stands for.
 *
 * @param hasAKnownType false for a struct's member, whose type only the compiler knows
 * @param names the names of some of its values
 */
public record Operand(Field field, boolean hasAKnownType, Map<BigInteger, String> names) {
    public static Operand of(Field field) {
        return new Operand(field, true, Map.of());
    }

    public Optional<BigDecimal> valueNamed(String name) {
        return names.entrySet().stream()
                .filter(entry -> entry.getValue().equals(name))
                .map(entry -> new BigDecimal(entry.getKey()))
                .findFirst();
    }
}
