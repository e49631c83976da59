package org.damat.probes.template;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import freemarker.template.Configuration;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Map;

/** The templates among the resources beside one class. */
public final class Templates {
    private final Configuration configuration = new Configuration(Configuration.VERSION_2_3_34);

    public Templates(Class<?> owner) {
        configuration.setClassForTemplateLoading(owner, "");
        configuration.setDefaultEncoding(UTF_8.name());
        configuration.setLocalizedLookup(false);
        configuration.setNumberFormat("c");
        configuration.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
    }

    public void render(String name, Map<String, ?> values, Writer out) throws IOException {
        try {
            configuration.getTemplate(name).process(values, out);
        } catch (TemplateException broken) {
            throw new IllegalStateException("cannot render " + name, broken);
        }
    }

    public String render(String name, Map<String, ?> values) {
        StringWriter out = new StringWriter();
        try {
            render(name, values, out);
        } catch (IOException missing) {
            throw new UncheckedIOException(missing);
        }
        return out.toString();
    }

    /** The text of a resource beside a class. */
    public static String resource(Class<?> owner, String name) {
        try (InputStream in = requireNonNull(owner.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
