package org.damat.reports.ci;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.apache.commons.codec.digest.MurmurHash3;
import org.damat.engine.journal.Status;
import org.damat.faults.model.Mutant;
import org.damat.faults.wording.Text;
import org.damat.reports.review.Finding;
import org.damat.reports.review.Review;
import org.damat.reports.review.RunFacts;
import org.damat.reports.wording.Wording;

/** A suite for each fault model and a case for each mutant: killed passes, live fails, and the rest is skipped. */
public final class JunitXml {
    private final XMLStreamWriter xml;

    private JunitXml(XMLStreamWriter xml) {
        this.xml = xml;
    }

    public static void write(Review review, OutputStream out) throws IOException {
        try {
            Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
            new JunitXml(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).document(review);
            text.flush();
        } catch (XMLStreamException failed) {
            throw new IOException(failed.getMessage(), failed);
        }
    }

    private void document(Review review) throws XMLStreamException {
        xml.writeStartDocument(UTF_8.name(), "1.0");
        group("testsuites", "damat: " + Wording.title(review.summary()), review.findings());
        Map<String, List<Finding>> models = review.findings().stream()
                .collect(groupingBy(finding -> finding.mutant().model(), LinkedHashMap::new, Collectors.toList()));
        for (Map.Entry<String, List<Finding>> model : models.entrySet()) {
            group("testsuite", model.getKey(), model.getValue());
            xml.writeAttribute("skipped", Long.toString(count(model.getValue(), "skipped")));
            // The schema has no place for them above the suites.
            if (model.getKey().equals(review.findings().getFirst().mutant().model())) {
                properties(review.about().all());
            }
            for (Finding finding : model.getValue()) {
                testCase(finding);
            }
            xml.writeEndElement();
        }
        xml.writeEndDocument();
        xml.flush();
    }

    private void group(String element, String name, List<Finding> findings) throws XMLStreamException {
        start(element);
        xml.writeAttribute("name", name);
        xml.writeAttribute("tests", Integer.toString(findings.size()));
        xml.writeAttribute("failures", Long.toString(count(findings, "failure")));
        xml.writeAttribute("errors", Long.toString(count(findings, "error")));
    }

    private static long count(List<Finding> findings, String outcome) {
        return findings.stream()
                .filter(finding -> outcome(finding).equals(outcome))
                .count();
    }

    private void properties(List<RunFacts.Fact> facts) throws XMLStreamException {
        start("properties");
        for (RunFacts.Fact fact : facts) {
            start("property");
            xml.writeAttribute("name", Text.printable(fact.name()));
            xml.writeAttribute("value", Text.printable(fact.value()));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    /**
     * A case is named by what it does, not by its id, so that CI follows it when rows are inserted. Different rows can
     * read alike, so a digest of the row's meaning follows.
     */
    private static String name(Mutant mutant) {
        return Text.printable(mutant.title()) + " ["
                + HexFormat.of().toHexDigits(MurmurHash3.hash32x86(mutant.key().getBytes(UTF_8))) + "]";
    }

    private static String outcome(Finding finding) {
        return switch (finding.status()) {
            case KILLED -> "system-out";
            case LIVE -> "failure";
            case ERROR -> "error";
            default -> "skipped";
        };
    }

    private void testCase(Finding finding) throws XMLStreamException {
        Mutant mutant = finding.mutant();
        start("testcase");
        xml.writeAttribute("classname", mutant.model());
        xml.writeAttribute("name", name(mutant));
        xml.writeStartElement(outcome(finding));
        if (finding.status() != Status.KILLED) {
            xml.writeAttribute("message", Text.printable(finding.status() + ": " + finding.evidence()));
        }
        String text = String.join(
                "\n", "Mutant " + mutant.id() + ": " + finding.evidence(), finding.advice(), finding.logEnd());
        xml.writeCharacters(Text.printable(text.strip()));
        xml.writeEndElement();
        xml.writeEndElement();
    }

    private void start(String element) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
    }
}
