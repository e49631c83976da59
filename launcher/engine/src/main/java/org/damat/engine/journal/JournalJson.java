package org.damat.engine.journal;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.lang.reflect.Constructor;
import java.util.Base64;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** How entries are spelled in JSON: the components of each record, and a set of bits as Base64. */
public final class JournalJson {
    private JournalJson() {}

    /** It takes a record only with all its components, and null only where that is declared. */
    public static JsonMapper mapper() {
        SimpleModule bitSets = new SimpleModule()
                .addSerializer(BitSet.class, new ValueSerializer<>() {
                    @Override
                    public void serialize(BitSet bits, JsonGenerator out, SerializationContext unused) {
                        out.writeBinary(bits.toByteArray());
                    }
                })
                .addDeserializer(BitSet.class, new ValueDeserializer<>() {
                    @Override
                    public BitSet deserialize(JsonParser in, DeserializationContext unused) {
                        return BitSet.valueOf(Base64.getDecoder().decode(in.getString()));
                    }
                });
        return JsonMapper.builder()
                .addModule(bitSets)
                .changeDefaultVisibility(members -> members.withIsGetterVisibility(JsonAutoDetect.Visibility.NONE))
                .annotationIntrospector(new NullsAsDeclared())
                .enable(
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                        DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
                        DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                .build();
    }

    private static final class NullsAsDeclared extends JacksonAnnotationIntrospector {
        @Override
        public JsonSetter.Value findSetterInfo(MapperConfig<?> unused, Annotated member) {
            boolean nullable = member instanceof AnnotatedParameter parameter
                    && parameter.getOwner().getAnnotated() instanceof Constructor<?> constructor
                    && constructor.getAnnotatedParameterTypes()[parameter.getIndex()].isAnnotationPresent(
                            Nullable.class);
            return JsonSetter.Value.construct(nullable ? Nulls.SET : Nulls.FAIL, Nulls.FAIL);
        }
    }
}
