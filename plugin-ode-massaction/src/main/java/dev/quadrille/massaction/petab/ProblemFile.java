package dev.quadrille.massaction.petab;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** The files that a problem's YAML file names. A table may be split over several. */
public record ProblemFile(
        Path sbml, List<Path> parameters, List<Path> conditions, List<Path> observables, List<Path> measurements) {
    private static final Setting<String> VERSION = Setting.text("format_version", "the version of PEtab, 1");
    private static final Setting<List<Path>> PARAMETERS = files("parameter_file");
    private static final Setting<List<Value>> PROBLEMS =
            Setting.of("problems", "the model and its tables", "list", Value::list);
    private static final Setting<List<Path>> SBML = files("sbml_files");
    private static final Setting<List<Path>> CONDITIONS = files("condition_files");
    private static final Setting<List<Path>> OBSERVABLES = files("observable_files");
    private static final Setting<List<Path>> MEASUREMENTS = files("measurement_files");
    private static final Setting<?> PLOTS = Setting.text("visualization_files", "not read");
    private static final Setting<?> EXTENSIONS = Setting.text("extensions", "not supported");

    /** Aliases could repeat a list without end. */
    private static final int MOST_VALUES = 10_000;

    private static final int MOST_NESTING = 10;

    /** Reads the YAML, and refuses by line whatever is malformed or unsupported. */
    public static ProblemFile read(Path file) {
        Settings top = new Settings(yaml(file));
        if (!top.get(VERSION).matches("1(\\.0){0,2}")) {
            throw top.error(
                    VERSION,
                    "is " + top.get(VERSION) + ", and PEtab version "
                            + top.get(VERSION).replaceFirst("(\\.0)+$", "")
                            + " is not supported; use the problem in version 1");
        }
        if (top.has(EXTENSIONS)) {
            throw top.error(EXTENSIONS, "could change the problem, and none is supported; remove them");
        }
        if (top.get(PROBLEMS).size() != 1) {
            throw top.error(PROBLEMS, "must hold one problem: several models at once are not supported");
        }
        Settings problem = new Settings(top.get(PROBLEMS).getFirst())
                .only(List.of(SBML, CONDITIONS, OBSERVABLES, MEASUREMENTS, PLOTS));
        if (problem.get(SBML).size() != 1) {
            throw problem.error(SBML, "must name one file: several models at once are not supported");
        }
        return new ProblemFile(
                problem.get(SBML).getFirst(),
                top.get(PARAMETERS),
                problem.get(CONDITIONS),
                problem.get(OBSERVABLES),
                problem.get(MEASUREMENTS));
    }

    public List<Path> all() {
        return Stream.of(List.of(sbml), parameters, conditions, observables, measurements)
                .flatMap(List::stream)
                .toList();
    }

    private static Setting<List<Path>> files(String key) {
        Setting<Path> one = Setting.file(key, "");
        return Setting.of(key, "the files, relative to this one", "list of file names", value -> {
            List<Path> files = new ArrayList<>();
            for (Value name : value.content() instanceof List ? value.list() : List.of(value)) {
                if (name.text().matches("(?s)[a-zA-Z][\\w+.-]+://.*")) {
                    throw name.mustBe("a file on this machine; download it, since no URL is opened");
                }
                Path file = Settings.of(Map.of(key, name)).get(one);
                if (files.contains(file)) {
                    throw name.origin().error("names " + name + " twice; remove one");
                }
                files.add(file);
            }
            if (files.isEmpty()) {
                throw value.origin().error("is empty; name a file");
            }
            return files;
        });
    }

    /** Composes nodes, and constructs no object that a tag may name. */
    private static Value yaml(Path file) {
        Origin origin = new Origin(file.toString(), 0, "", file.resolveSibling(""));
        LoaderOptions options = new LoaderOptions();
        try (Reader reader = new UnicodeReader(Files.newInputStream(file))) {
            Node root = new Composer(new ParserImpl(new StreamReader(reader), options), new Resolver(), options)
                    .getSingleNode();
            if (!(root instanceof MappingNode)) {
                throw origin.error(
                        "this is no PEtab problem: it must have format_version, parameter_file and problems");
            }
            return value(root, origin, 0, new int[1]);
        } catch (MarkedYAMLException e) {
            throw new Origin(origin.source(), e.getProblemMark().getLine() + 1, "", origin.folder())
                    .error("the YAML is malformed: " + e.getProblem() + "; mend it, and indent with spaces");
        } catch (YAMLException | IOException e) {
            throw origin.error("cannot be read as YAML in UTF-8: " + e.getMessage());
        }
    }

    private static Value value(Node node, Origin parent, int nesting, int[] count) {
        Origin origin = new Origin(parent.source(), node.getStartMark().getLine() + 1, parent.key(), parent.folder());
        if (nesting > MOST_NESTING || ++count[0] > MOST_VALUES) {
            throw origin.error(
                    "passes the limits of " + MOST_VALUES + " values and " + MOST_NESTING + " levels; remove some");
        }
        if (node instanceof SequenceNode list) {
            return new Value(
                    list.getValue().stream()
                            .map(entry -> value(entry, origin, nesting + 1, count))
                            .toList(),
                    origin);
        }
        if (node instanceof MappingNode table) {
            Map<String, Value> entries = new LinkedHashMap<>();
            for (NodeTuple entry : table.getValue()) {
                String key =
                        value(entry.getKeyNode(), origin, nesting + 1, count).text();
                Value value = value(entry.getValueNode(), origin.child(key), nesting + 1, count);
                if (entries.put(key, value) != null) {
                    throw value.origin().error("is written twice; keep one");
                }
            }
            return new Value(entries, origin);
        }
        return new Value(((ScalarNode) node).getValue(), origin);
    }
}
