package org.damat.importers.xml;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.problem.Problem;
import org.damat.importers.model.SourceFile;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads XML with the JDK's parser, which is told to open no other file and no address. */
public final class XmlFile extends DefaultHandler {
    private static final int DEEPEST = 100;

    private final String name;
    private final Deque<Open> open = new ArrayDeque<>();
    private final List<XmlElement> top = new ArrayList<>();
    private @Nullable Locator locator;

    /** An element whose end has not been read. */
    private record Open(Map<String, String> attributes, StringBuilder text, List<XmlElement> children, int line) {}

    private XmlFile(String name) {
        this.name = name;
    }

    public static XmlElement read(Path file) {
        XmlFile reader = new XmlFile(Problem.shownPath(file));
        byte[] bytes = SourceFile.bytes(file);
        try {
            parser().parse(new ByteArrayInputStream(bytes), reader);
            return reader.top.getFirst();
        } catch (SAXException | IOException malformed) {
            int line =
                    malformed instanceof SAXParseException placed ? Math.max(1, placed.getLineNumber()) : reader.line();
            String said =
                    StringUtils.stripEnd(StringUtils.abbreviate(String.valueOf(malformed.getMessage()), 300), ".");
            throw new Problem(reader.name + ":" + line, "is not XML that damat can read: " + said, "Correct the file")
                    .refusal();
        }
    }

    private static SAXParser parser() throws SAXException {
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
            factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
            factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
            SAXParser parser = factory.newSAXParser();
            parser.setProperty("jdk.xml.maxElementDepth", Integer.toString(DEEPEST));
            // These two also count each "&amp;", of which a large file has many.
            parser.setProperty("jdk.xml.totalEntitySizeLimit", "20000000");
            parser.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "20000000");
            return parser;
        } catch (ParserConfigurationException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private int line() {
        return locator == null ? 1 : Math.max(1, locator.getLineNumber());
    }

    @Override
    public void setDocumentLocator(Locator given) {
        locator = given;
    }

    @Override
    public void skippedEntity(String entity) throws SAXException {
        throw new SAXException("the entity " + entity + " comes from another file, and those are never opened");
    }

    @Override
    public void startElement(String namespace, String localName, String fullName, Attributes attributes) {
        Map<String, String> values = new HashMap<>();
        for (int at = 0; at < attributes.getLength(); at++) {
            values.put(attributes.getLocalName(at), attributes.getValue(at));
        }
        open.push(new Open(Map.copyOf(values), new StringBuilder(), new ArrayList<>(), line()));
    }

    @Override
    public void characters(char[] text, int start, int length) {
        open.getFirst().text().append(text, start, length);
    }

    @Override
    public void endElement(String namespace, String localName, String fullName) {
        Open ended = open.pop();
        (open.isEmpty() ? top : open.getFirst().children())
                .add(new XmlElement(
                        localName,
                        ended.attributes(),
                        ended.text().toString().strip(),
                        List.copyOf(ended.children()),
                        name + ":" + ended.line()));
    }
}
