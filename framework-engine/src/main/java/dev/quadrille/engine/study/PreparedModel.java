package dev.quadrille.engine.study;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.Value;
import dev.quadrille.api.field.Field;
import dev.quadrille.api.field.Grid;
import dev.quadrille.api.field.Shape;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.model.FieldSimulator;
import dev.quadrille.api.model.LinearEvolution;
import dev.quadrille.api.model.NodalField;
import dev.quadrille.api.model.NodalSimulator;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A study's simulator, and what each of its outputs is: the probes come first, with the grid's last among them, and then
 * the model's fields. Those are either predictions or, where the study does not mention them, extras.
 */
public final class PreparedModel implements AutoCloseable {
    /** The outputs from {@code first} on, one for each point of the shape. */
    private record Block(String name, Shape shape, int first, boolean byProduct) {
        int end() {
            return Math.addExact(first, shape.size());
        }
    }

    private final Simulator plain;
    private final Simulator withFields;
    private final boolean fieldsArePredicted;
    private final List<Settings> probes;
    private final List<Block> blocks = new ArrayList<>();
    private final int outputs;
    private final int extras;

    private PreparedModel(
            Simulator plain,
            List<Settings> probes,
            Optional<Grid> grid,
            Optional<List<Value>> listed,
            boolean byProducts) {
        this.plain = plain;
        this.probes = probes;
        fieldsArePredicted = listed.isPresent();
        grid.ifPresent(
                shape -> blocks.add(new Block(StudyTables.GRID.key(), shape, probes.size() - shape.size(), false)));
        List<FieldSimulator.Offer> chosen = listed.map(this::named).orElseGet(() -> byProducts ? offers() : List.of());
        int end = probes.size();
        for (FieldSimulator.Offer offer : chosen) {
            Block block = new Block(offer.name(), offer.shape(), end, !fieldsArePredicted);
            blocks.add(block);
            end = block.end();
        }
        outputs = fieldsArePredicted ? end : probes.size();
        extras = end - outputs;
        withFields = chosen.isEmpty() ? plain : ((FieldSimulator) plain).withFields(names(chosen));
    }

    /** Takes over the closing of the simulator, even if it fails. */
    static PreparedModel of(
            Simulator simulator,
            List<Settings> probes,
            Optional<Grid> grid,
            Optional<List<Value>> listed,
            boolean byProducts) {
        try {
            return new PreparedModel(simulator, probes, grid, listed, byProducts);
        } catch (RuntimeException e) {
            close(simulator);
            throw e;
        }
    }

    private List<FieldSimulator.Offer> offers() {
        return plain instanceof FieldSimulator offering ? offering.fields() : List.of();
    }

    private List<FieldSimulator.Offer> named(List<Value> listed) {
        List<FieldSimulator.Offer> offers = listed.isEmpty() ? List.of() : offers();
        List<String> names = names(offers);
        for (Value name : listed) {
            if (!names.contains(name.text())) {
                throw name.origin()
                        .error("names " + name + ", but this model has "
                                + (names.isEmpty()
                                        ? "no fields; use predict.grid for a curve or a picture"
                                        : "no such field; " + Spelling.cure(name.text(), names)));
            }
        }
        return listed.stream()
                .map(Value::text)
                .distinct()
                .map(name -> offers.get(names.indexOf(name)))
                .toList();
    }

    private static List<String> names(List<FieldSimulator.Offer> offers) {
        return offers.stream().map(FieldSimulator.Offer::name).toList();
    }

    public Simulator simulator(boolean withExtras) {
        return withExtras || fieldsArePredicted ? withFields : plain;
    }

    public List<Parameter> parameters() {
        return plain.parameters();
    }

    /** The parameters that results list: none of a nodal field's. */
    public List<Parameter> listedParameters() {
        return unknownField().isPresent() ? List.of() : parameters();
    }

    public Optional<NodalField> unknownField() {
        return plain instanceof NodalSimulator nodal ? Optional.of(nodal.unknown()) : Optional.empty();
    }

    public Optional<LinearEvolution> evolution() {
        return plain instanceof LinearEvolution evolution ? Optional.of(evolution) : Optional.empty();
    }

    /** The columns in which some outputs' probes all agree. */
    public Settings sharedCoordinates(List<Integer> indices) {
        Settings first = probes.get(indices.get(0));
        Map<String, Value> shared = new LinkedHashMap<>(first.values());
        for (int index : indices) {
            Map<String, Value> other = probes.get(index).values();
            shared.entrySet().removeIf(column -> !same(column.getValue(), other.get(column.getKey())));
        }
        return StudyTables.with(first, shared);
    }

    private static boolean same(Value one, @Nullable Value other) {
        return other != null
                && ((one.content() instanceof Number && other.content() instanceof Number)
                        ? one.number() == other.number()
                        : one.content().equals(other.content()));
    }

    public List<Fact> facts() {
        return List.copyOf(plain.facts());
    }

    public int probes() {
        return probes.size();
    }

    /** The number of observations and predictions. */
    public int outputs() {
        return outputs;
    }

    public int extras() {
        return extras;
    }

    /** The names of the fields that the extras make up. */
    public List<String> byProducts() {
        return blocks.stream().filter(Block::byProduct).map(Block::name).toList();
    }

    /** The names of the grid and the fields that are predictions. */
    List<String> predictedFields() {
        return blocks.stream()
                .filter(block -> !block.byProduct)
                .map(Block::name)
                .toList();
    }

    /** An output as a message names it. */
    public String describe(int output) {
        if (output < probes.size()) {
            Settings probe = probes.get(output);
            Origin origin = probe.origin();
            return "the probe "
                    + probe.values().entrySet().stream()
                            .map(column -> column.getKey() + " = " + column.getValue())
                            .collect(Collectors.joining(", ", "{ ", " }"))
                    + (origin.line() > 0 ? " (" + origin.source() + ":" + origin.line() + ")" : "");
        }
        Block block =
                blocks.stream().filter(one -> output < one.end()).findFirst().orElseThrow();
        return "the field " + block.name + " at " + block.shape.coordinates(output - block.first);
    }

    /**
     * Gathers numbers that belong to the outputs into fields.
     *
     * @param components by name, each from an output's index to its number
     */
    public List<Field> fields(boolean withExtras, List<Map.Entry<String, IntToDoubleFunction>> components) {
        return blocks.stream()
                .filter(block -> withExtras || !block.byProduct)
                .map(block -> new Field(
                        block.name,
                        block.shape,
                        components.stream()
                                .map(component -> new Field.Component(
                                        component.getKey(),
                                        IntStream.range(block.first, block.end())
                                                .mapToDouble(component.getValue())
                                                .toArray()))
                                .toList(),
                        block.byProduct))
                .toList();
    }

    @Override
    public void close() {
        close(plain);
    }

    private static void close(Simulator simulator) {
        if (simulator instanceof AutoCloseable closeable) {
            try {
                closeable.close();
            } catch (Exception e) {
                // The solves stand, so the result is worth more than this failure.
                LoggerFactory.getLogger(PreparedModel.class).warn("The model did not close: {}", e.toString());
            }
        }
    }
}
