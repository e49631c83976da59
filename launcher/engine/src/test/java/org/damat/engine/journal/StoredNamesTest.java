package org.damat.engine.journal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.damat.probes.record.Notice;
import org.junit.jupiter.api.Test;

/** A rename in Java must not change a stored format. */
class StoredNamesTest {
    private static void collectTypes(Type type, Set<Class<?>> found) {
        if (type instanceof ParameterizedType generic) {
            Stream.of(generic.getActualTypeArguments()).forEach(argument -> collectTypes(argument, found));
        } else if (type instanceof Class<?> plain && plain.getName().startsWith("org.damat") && found.add(plain)) {
            Stream.ofNullable(plain.getPermittedSubclasses())
                    .flatMap(Stream::of)
                    .forEach(subtype -> collectTypes(subtype, found));
            Stream.ofNullable(plain.getRecordComponents())
                    .flatMap(Stream::of)
                    .forEach(component -> collectTypes(component.getGenericType(), found));
        }
    }

    @Test
    void namesEveryStoredKeyAndEnumValueExplicitly() {
        Set<Class<?>> types = new HashSet<>();
        collectTypes(Entry.class, types);

        assertThat(types).contains(Execution.Usage.class, Notice.class, MutantTestResult.State.class);
        assertThat(types.stream()
                        .flatMap(type -> Stream.of(type.getDeclaredFields()))
                        .filter(field -> field.isEnumConstant()
                                || (field.getDeclaringClass().isRecord() && !Modifier.isStatic(field.getModifiers()))))
                .allMatch(field -> field.isAnnotationPresent(JsonProperty.class));
    }
}
