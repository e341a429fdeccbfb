package dev.quadrille.massaction.sbml;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLEventFactory;
import javax.xml.stream.events.Attribute;
import javax.xml.stream.events.XMLEvent;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.ext.DefaultHandler2;

/**
 * Stands between the XML parser and JSBML, which knows no lines and passes over what it does not understand. It refuses
 * what is malformed or unsupported, drops what changes no trajectory, and writes each element's line into its id.
 */
final class Screen extends DefaultHandler2 {
    static final int MOST_NESTING = 1000;

    private static final String SYMBOLS = "http://www.sbml.org/sbml/symbols/";
    private static final Pattern PACKAGE = Pattern.compile(Pattern.quote(Grammar.CORE) + "3/version\\d/(\\w+)/.*");

    private record Open(String name, boolean math, String type, List<String> children) {}

    private final SbmlFile file;
    private final XMLEventFactory factory = XMLEventFactory.newFactory();
    private final List<XMLEvent> events = new ArrayList<>();
    private final Deque<Open> open = new ArrayDeque<>();
    private final StringBuilder text = new StringBuilder();
    private final Set<String> globalIds = new HashSet<>();
    private final Set<String> localIds = new HashSet<>();
    private @Nullable Locator locator;
    private String core = "";
    private int dropped;

    Screen(SbmlFile file) {
        this.file = file;
    }

    List<XMLEvent> events() {
        return events;
    }

    @Override
    public void setDocumentLocator(Locator locator) {
        this.locator = locator;
    }

    @Override
    public void startDTD(String name, String publicId, String systemId) {
        throw error("the file has a DOCTYPE, which SBML does not use and which could name other files; remove it");
    }

    @Override
    public void startElement(String uri, String name, String written, Attributes attributes) {
        Open parent = open.peek();
        if (open.size() + dropped >= MOST_NESTING) {
            throw error("elements nest more than " + MOST_NESTING + " deep; write sums and products flat");
        }
        if (parent == null) {
            checkRoot(uri, name, attributes);
        } else if (dropped > 0 || isIdle(uri, name)) {
            dropped++;
            return;
        } else {
            refuseUnsupported(name, attributes);
            checkPlace(uri, name, parent);
            parent.children.add(name);
        }
        boolean math = uri.equals(Grammar.MATHML);
        open.push(new Open(
                name,
                math,
                Objects.requireNonNullElse(attributes.getValue("type"), "real").strip(),
                new ArrayList<>()));
        if (name.equals("sep")) {
            text.append(" / ");
        } else {
            text.setLength(0);
        }
        if (isPassedOn(name)) {
            List<Attribute> kept = math ? mathAttributes(name, attributes) : coreAttributes(name, attributes);
            if (!Grammar.onlyGroups(name)) {
                kept.add(factory.createAttribute(math ? "id" : "metaid", SbmlFile.idOf(line(), events.size())));
            }
            events.add(factory.createStartElement("", uri, name, kept.iterator(), null));
        }
    }

    private static boolean isPassedOn(String name) {
        return !name.equals("sep") && !name.equals("semantics");
    }

    /** A package that is not required changes no mathematics, and the root has refused the others. */
    private boolean isIdle(String uri, String name) {
        return PACKAGE.matcher(uri).matches() || Grammar.IDLE_ELEMENTS.contains(name);
    }

    private void checkRoot(String uri, String name, Attributes attributes) {
        String level = attributes.getValue("level");
        if (!name.equals("sbml") || !uri.startsWith(Grammar.CORE)) {
            throw error("this is no SBML file: it must begin with <sbml>, in the namespace of its level and version");
        }
        String stated = level + "/version" + attributes.getValue("version");
        if (!stated.matches("2/version[1-5]|3/version[12]")) {
            throw error("SBML Level " + level + " Version " + attributes.getValue("version")
                    + " is not supported; convert the model to Level 2 or 3");
        }
        core = Grammar.CORE + (stated.equals("2/version1") ? "2" : stated) + (stated.startsWith("3") ? "/core" : "");
        if (!uri.equals(core)) {
            throw error("the namespace does not match the level and version; it must be " + core);
        }
        for (int i = 0; i < attributes.getLength(); i++) {
            if (attributes.getLocalName(i).equals("required") && isTrue(attributes.getValue(i))) {
                Matcher known = PACKAGE.matcher(attributes.getURI(i));
                throw error("the model has the required package "
                        + (known.matches() ? known.group(1) : attributes.getURI(i))
                        + ", and only SBML core is supported; export a flat core model, or remove "
                        + attributes.getQName(i) + " if nothing uses the package");
            }
        }
    }

    private void refuseUnsupported(String name, Attributes attributes) {
        String id = attributes.getValue("id") == null ? "" : " " + attributes.getValue("id");
        String symbol = String.valueOf(attributes.getValue("definitionURL")).strip();
        if (name.equals("event")) {
            throw error("the model has an event" + id + ", and events are not supported; write an input that"
                    + " changes in time as an assignment rule with piecewise");
        }
        if (name.equals("algebraicRule")) {
            throw error("the model has an algebraic rule (algebraicRule), and those are not supported; solve it for"
                    + " one symbol and write an assignment rule");
        }
        if (name.equals("reaction") && isTrue(attributes.getValue("fast"))) {
            throw error("the model has a fast reaction" + id + ", and those are not supported; give it a large rate"
                    + " and fast=\"false\"");
        }
        if (name.equals("csymbol") && symbol.equals(SYMBOLS + "delay")) {
            throw error("the model has a delay, and delays are not supported; replace it by a chain of reactions");
        }
        if (name.equals("csymbol") && !symbol.matches(Pattern.quote(SYMBOLS) + "(time|avogadro|rateOf)")) {
            throw error("the csymbol " + symbol + " is not supported; SBML core has time, avogadro and rateOf");
        }
    }

    private void checkPlace(String uri, String name, Open parent) {
        String namespace = parent.math || name.equals("math") ? Grammar.MATHML : core;
        if (!uri.equals(namespace)) {
            throw error("<" + name + "> is in the namespace \"" + uri + "\"; here it must be in " + namespace);
        }
        if (parent.math) {
            if (!Grammar.fitsInMath(name, parent.name, parent.children)) {
                throw error("<" + name + "> cannot stand here in <" + parent.name + ">; use the MathML of SBML core");
            }
        } else if (!Grammar.childrenOf(parent.name).contains(name)) {
            throw error("<" + name + "> cannot stand in <" + parent.name + ">; "
                    + Spelling.cure(name, Grammar.childrenOf(parent.name)));
        } else if (!parent.name.startsWith("listOf") && parent.children.contains(name)) {
            throw error("<" + parent.name + "> has a second <" + name + ">; keep one");
        }
    }

    private List<Attribute> mathAttributes(String element, Attributes attributes) {
        List<Attribute> kept = new ArrayList<>();
        if (element.equals("csymbol")) {
            kept.add(factory.createAttribute(
                    "definitionURL", attributes.getValue("definitionURL").strip()));
        }
        if (element.equals("cn")
                && !Objects.requireNonNullElse(attributes.getValue("base"), "10")
                        .equals("10")) {
            throw error("<cn> has a base; write the number in decimal");
        }
        return kept;
    }

    private List<Attribute> coreAttributes(String element, Attributes attributes) {
        List<Attribute> kept = new ArrayList<>();
        for (int i = 0; i < attributes.getLength(); i++) {
            String name = attributes.getLocalName(i);
            String value = attributes.getValue(i).strip();
            if (!attributes.getURI(i).isEmpty()) {
                continue;
            }
            if (Grammar.NUMBERS.contains(name)) {
                value = Double.toString(number(value, name));
            } else if (Grammar.FLAGS.contains(name) && !value.matches("true|false|0|1")) {
                throw error(name + " is \"" + value + "\"; it must be true or false");
            } else if (name.equals("id")) {
                checkId(element, value);
            }
            // Only the ids of symbols matter, and the model's may repeat one.
            if (!Grammar.IDLE_ATTRIBUTES.matcher(name).matches() && !(name.equals("id") && element.equals("model"))) {
                kept.add(factory.createAttribute(name, value));
            }
        }
        return kept;
    }

    private void checkId(String element, String id) {
        if (!id.matches("[A-Za-z_]\\w*")) {
            throw error("\"" + id + "\" is no id; use letters, digits and _, and begin with a letter or _");
        }
        boolean local = element.matches("parameter|localParameter")
                && open.stream().anyMatch(outer -> outer.name.equals("kineticLaw"));
        if (!element.equals("model") && !(local ? localIds : globalIds).add(id)) {
            throw error("the id " + id + " is declared a second time; rename one");
        }
    }

    @Override
    public void characters(char[] characters, int start, int length) {
        if (dropped == 0) {
            text.append(characters, start, length);
        }
    }

    @Override
    public void endElement(String uri, String name, String written) {
        if (dropped > 0) {
            dropped--;
            return;
        }
        Open closed = open.pop();
        if (closed.math && !Grammar.isComplete(name, closed.children)) {
            throw error("<" + name + "> is incomplete; add what it lacks");
        }
        switch (name) {
            case "cn" -> events.add(factory.createCharacters(Double.toString(numberIn(closed))));
            case "ci" -> events.add(factory.createCharacters(text.toString().strip()));
            case "kineticLaw" -> localIds.clear();
            default -> {}
        }
        // Some tools put an <apply> around another, as brackets. JSBML would take its end for that of its parent.
        if (isPassedOn(name)
                && !(name.equals("apply") && closed.children.getFirst().equals("apply"))) {
            events.add(factory.createEndElement("", uri, name));
        }
    }

    /** JSBML would read an integer beyond 32 bits as 0. */
    private double numberIn(Open cn) {
        String[] parts = text.toString().split(" / ", -1);
        String first = parts[0].strip();
        String last = parts[parts.length - 1].strip();
        return switch (cn.type + " " + parts.length + " " + cn.children.size()) {
            case "real 1 0", "integer 1 0" -> number(first, "<cn>");
            case "rational 2 1" -> number(first, "<cn>") / number(last, "<cn>");
            case "e-notation 2 1" ->
                first.matches(".*[eE].*")
                        ? number(first, "<cn>") * number("1e" + last, "<cn>")
                        : number(first + "e" + last, "<cn>");
            default ->
                throw error("<cn> is malformed; give it one real or integer, or two parts with <sep/> between them"
                        + " and the type rational or e-notation");
        };
    }

    private double number(String written, String holder) {
        return Grammar.number(written)
                .orElseThrow(() -> file.at(line(), holder)
                        .error("is " + Value.of(written, file.at(0, "")) + "; it must be a number such as 1.5e-3"));
    }

    private static boolean isTrue(@Nullable String flag) {
        return flag != null && flag.strip().matches("(?i)true|1");
    }

    private int line() {
        return locator == null ? 0 : locator.getLineNumber();
    }

    private InputException error(String complaint) {
        return file.at(line(), "").error(complaint);
    }
}
