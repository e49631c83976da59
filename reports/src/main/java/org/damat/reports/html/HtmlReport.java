package org.damat.reports.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import freemarker.template.TemplateDirectiveModel;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Map;
import org.damat.probes.template.Templates;
import org.damat.reports.review.Review;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.SerializableString;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.io.CharacterEscapes;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ObjectWriter;

/** Fills the page. The user's text reaches it only as JSON, which the script shows only as text. */
public final class HtmlReport {
    private HtmlReport() {}

    public static void write(Review review, OutputStream out) throws IOException {
        ObjectWriter json =
                new ObjectMapper().writer().with(new InAScript()).without(StreamWriteFeature.AUTO_CLOSE_TARGET);
        TemplateDirectiveModel data =
                (place, parameters, variables, body) -> json.writeValue(place.getOut(), PageData.of(review));
        Writer page = new OutputStreamWriter(out, UTF_8);
        new Templates(HtmlReport.class).render("report.ftl", Map.of("data", data), page);
        page.flush();
    }

    /** Inside a script element, "<" is all that can end it or start a comment. */
    private static final class InAScript extends CharacterEscapes {
        @Override
        public int[] getEscapeCodesForAscii() {
            int[] codes = standardAsciiEscapesForJSON();
            codes['<'] = ESCAPE_STANDARD;
            return codes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int character) {
            return null;
        }
    }
}
