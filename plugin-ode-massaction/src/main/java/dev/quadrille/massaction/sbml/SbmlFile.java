package dev.quadrille.massaction.sbml;

import dev.quadrille.api.Origin;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import javax.swing.tree.TreeNode;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.events.XMLEvent;
import javax.xml.stream.util.EventReaderDelegate;
import org.jspecify.annotations.Nullable;
import org.sbml.jsbml.ASTNode;
import org.sbml.jsbml.JSBML;
import org.sbml.jsbml.Model;
import org.sbml.jsbml.SBMLDocument;
import org.sbml.jsbml.SBase;
import org.sbml.jsbml.xml.XMLNode;
import org.sbml.jsbml.xml.stax.SBMLReader;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;

/** An SBML file, and the places of its elements. Reading it opens nothing else. */
record SbmlFile(Path path) {
    static final int MOST_MEGABYTES = 200;

    Model read() {
        SBMLDocument document = documentOf(screened());
        refuseUnread(document);
        if (!document.isSetModel()) {
            throw at(document, "").error("the file has no <model>; add one");
        }
        return document.getModel();
    }

    private List<XMLEvent> screened() {
        Screen screen = new Screen(this);
        try (InputStream stream = Files.newInputStream(path)) {
            if (Files.size(path) > MOST_MEGABYTES * 1_000_000L) {
                throw at(0, "")
                        .error("the file has more than " + MOST_MEGABYTES + " MB; strip its notes and annotations");
            }
            // The JDK's own, by name, because Karaf puts in a factory that has no newDefaultInstance.
            SAXParserFactory factory =
                    SAXParserFactory.newInstance("com.sun.org.apache.xerces.internal.jaxp.SAXParserFactoryImpl", null);
            factory.setNamespaceAware(true);
            SAXParser parser = factory.newSAXParser();
            parser.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
            // Screen limits the nesting itself. It also refuses a DOCTYPE, so the only entities are those like &lt;.
            for (String limit : List.of("maxElementDepth", "totalEntitySizeLimit", "maxGeneralEntitySizeLimit")) {
                parser.setProperty("jdk.xml." + limit, 0);
            }
            parser.setProperty("http://xml.org/sax/properties/lexical-handler", screen);
            parser.parse(stream, screen);
            return screen.events();
        } catch (SAXParseException e) {
            throw at(e.getLineNumber(), "")
                    .error("the XML is malformed; mend it, or export the model again: " + e.getMessage());
        } catch (IOException | SAXException | ParserConfigurationException e) {
            throw at(0, "").error("cannot be read: " + e.getMessage());
        }
    }

    private SBMLDocument documentOf(List<XMLEvent> events) {
        Iterator<XMLEvent> rest = events.iterator();
        // JSBML's parsers keep their state in static fields.
        synchronized (SbmlFile.class) {
            try {
                return new SBMLReader().readSBML(new EventReaderDelegate() {
                    @Override
                    public boolean hasNext() {
                        return rest.hasNext();
                    }

                    @Override
                    public XMLEvent nextEvent() {
                        return rest.next();
                    }
                });
            } catch (XMLStreamException | RuntimeException e) {
                throw at(0, "").error("this is not valid SBML; check it with a validator: " + e.getMessage());
            }
        }
    }

    /** JSBML sets aside what the file's level and version do not have. */
    private void refuseUnread(TreeNode node) {
        if (node instanceof SBase element) {
            for (String key : List.of(JSBML.UNKNOWN_XML, JSBML.INVALID_XML)) {
                if (element.getUserObject(key) instanceof XMLNode unread) {
                    String what = unread.getAttributesLength() > 0
                            ? "the attribute " + unread.getAttrName(0)
                            : "<" + unread.getChildAt(0).getName() + ">";
                    throw at(element, "<" + element.getElementName() + ">")
                            .error("has " + what + ", which SBML Level " + element.getLevel() + " Version "
                                    + element.getVersion() + " does not allow like this; mend or remove it");
                }
            }
            for (int i = 0; i < node.getChildCount(); i++) {
                refuseUnread(node.getChildAt(i));
            }
        }
    }

    /** An id that is unique and tells a line. */
    static String idOf(int line, int serial) {
        return "e" + serial + "_" + line;
    }

    Origin at(SBase element, String key) {
        return at(element.getMetaId(), key);
    }

    Origin at(ASTNode node, String key) {
        return at(node.getId(), key);
    }

    private Origin at(@Nullable String id, String key) {
        return at(id == null || id.isEmpty() ? 0 : Integer.parseInt(id.substring(id.indexOf('_') + 1)), key);
    }

    Origin at(int line, String key) {
        return new Origin(path.toString(), line, key, path.resolveSibling(""));
    }
}
