package dev.quadrille.engine.study;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.Value;
import dev.quadrille.api.field.Field;
import dev.quadrille.api.field.Shape;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.model.FieldSimulator;
import dev.quadrille.api.model.LinearEvolution;
import dev.quadrille.api.model.NodalField;
import dev.quadrille.api.model.NodalSimulator;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.engine.noise.NoisyData;
import dev.quadrille.engine.rows.ComposedSimulator;
import dev.quadrille.engine.rows.Formulas;
import dev.quadrille.engine.rows.Layout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A study's simulator, and what each of its outputs is, in the order of the {@link Layout}. The model's fields are either
 * predictions or, where the study does not mention them, extras.
 */
public final class PreparedModel implements AutoCloseable {
    /** The outputs from {@code first} on, one for each point of the shape. */
    public record Block(String name, Shape shape, int first, boolean byProduct, boolean isGrid) {
        int end() {
            return Math.addExact(first, shape.size());
        }

        /** Gathers a number for each output. */
        public Field.Component component(String component, IntToDoubleFunction ofOutput) {
            return new Field.Component(
                    component,
                    IntStream.range(first, end()).mapToDouble(ofOutput).toArray());
        }
    }

    private final Experiment experiment;
    private final Simulator plain;
    private final Simulator withFields;
    private final boolean fieldsArePredicted;
    private final List<Parameter> parameters;
    private final Layout layout;
    private final int[] rowOfOutput;
    private final List<Block> blocks = new ArrayList<>();
    private final int fieldValues;

    private PreparedModel(Simulator plain, Experiment experiment, boolean byProducts) {
        this.plain = plain;
        this.experiment = experiment;
        Optional<List<Value>> listed = experiment.predict().get(StudyTables.FIELDS);
        fieldsArePredicted = listed.isPresent();
        List<FieldSimulator.Offer> chosen = listed.map(this::named).orElseGet(() -> byProducts ? offers() : List.of());
        fieldValues = chosen.stream().mapToInt(offer -> offer.shape().size()).reduce(0, Math::addExact);
        List<Value> ofNoise = experiment.noise().unknowns(unknownField().isPresent() ? List.of() : plain.parameters());
        parameters = ofNoise.isEmpty() ? plain.parameters() : withNoise(ofNoise);
        int onGrid = experiment.onGrid().size();
        layout = new Layout(
                experiment.rows(),
                new Formulas(experiment.rows(), experiment.predict().get(StudyTables.EVENTS), listedParameters()),
                Math.addExact(onGrid, fieldsArePredicted ? fieldValues : 0));
        rowOfOutput = layout.rowsOfOutputs();
        for (int k = 0; k < ofNoise.size(); k++) {
            layout.formulas().refuseInData(parameters.size() - ofNoise.size() + k, ofNoise.get(k));
        }
        experiment
                .grid()
                .ifPresent(shape ->
                        blocks.add(new Block(StudyTables.GRID.key(), shape, layout.firstSpread(), false, true)));
        int end = fieldsArePredicted ? layout.firstSpread() + onGrid : layout.outputs();
        for (FieldSimulator.Offer offer : chosen) {
            Block block = new Block(offer.name(), offer.shape(), end, !fieldsArePredicted, false);
            blocks.add(block);
            end = block.end();
        }
        withFields = chosen.isEmpty() ? plain : ((FieldSimulator) plain).withFields(names(chosen));
    }

    /** Takes over the closing of the simulator, even if it fails. */
    static PreparedModel of(Simulator simulator, Experiment experiment, boolean byProducts) {
        try {
            return new PreparedModel(simulator, experiment, byProducts);
        } catch (RuntimeException e) {
            close(simulator);
            throw e;
        }
    }

    private List<Parameter> withNoise(List<Value> names) {
        if (plain instanceof NodalSimulator nodal) {
            throw names.getFirst()
                    .mustBe("a number here: an unknown noise level needs a model with a list of parameters,"
                            + " and this one's unknown is the field "
                            + nodal.unknown().name());
        }
        experiment.requireOwnNameForNoise(plain.parameters());
        return Views.concat(
                plain.parameters(),
                names.stream()
                        .map(name -> new Parameter(name.text(), Double.NaN))
                        .toList());
    }

    /** The given values as the study's data, with its noise. */
    public NoisyData data(double[] values) {
        return experiment.noise().about(values, listedParameters());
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

    /** The map from all {@link #parameters} to all outputs. */
    public Simulator simulator(boolean withExtras) {
        return ComposedSimulator.of(
                own(withExtras), layout, parameters, experiment.probes().size());
    }

    /** The model's own simulator, which knows no formula rows and no noise. */
    public Simulator own(boolean withExtras) {
        return withExtras || fieldsArePredicted ? withFields : plain;
    }

    /** The simulator as the model prepared it, without any field. */
    public Simulator plain() {
        return plain;
    }

    public Layout layout() {
        return layout;
    }

    /** The model's own, and then those of the noise, whose nominal values are NaN. */
    public List<Parameter> parameters() {
        return parameters;
    }

    public List<Parameter> ownParameters() {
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
        Settings first = probe(indices.getFirst());
        Map<String, Value> shared = new LinkedHashMap<>(first.values());
        for (int index : indices) {
            Map<String, Value> other = probe(index).values();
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
        return List.copyOf(Views.concat(experiment.facts(), plain.facts()));
    }

    /** The number of outputs up to the last that is a row's or the grid's. */
    public int probes() {
        return outputs() > 0 && rowOfOutput[outputs() - 1] >= 0
                ? outputs()
                : outputs() - (fieldsArePredicted ? fieldValues : 0);
    }

    /** The number of observations and predictions. */
    public int outputs() {
        return layout.outputs();
    }

    public boolean predictsFields() {
        return fieldsArePredicted && fieldValues > 0;
    }

    public int extras() {
        return fieldsArePredicted ? 0 : fieldValues;
    }

    public int outputOfPrediction(int row) {
        return layout.outputOf(experiment.observations() + row);
    }

    public IntStream gridOutputs() {
        return IntStream.range(
                layout.firstSpread(), layout.firstSpread() + experiment.onGrid().size());
    }

    /** The row or the point of the grid that an output belongs to. */
    public Settings probe(int output) {
        return rowOfOutput[output] >= 0
                ? experiment.rows().get(rowOfOutput[output])
                : experiment.onGrid().get(output - layout.firstSpread());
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
        Optional<Block> field = blocks.stream()
                .filter(one -> !one.isGrid && one.first <= output && output < one.end())
                .findFirst();
        if (field.isEmpty()) {
            Settings probe = probe(output);
            Origin origin = probe.origin();
            return "the probe "
                    + probe.values().entrySet().stream()
                            .map(column -> column.getKey() + " = " + column.getValue())
                            .collect(Collectors.joining(", ", "{ ", " }"))
                    + (origin.line() > 0 ? " (" + origin.source() + ":" + origin.line() + ")" : "");
        }
        Block block = field.get();
        return "the field " + block.name + " at " + block.shape.coordinates(output - block.first);
    }

    /** The grid and the model's fields. */
    public List<Field> fields(boolean withExtras, Function<Block, List<Field.Component>> components) {
        return blocks.stream()
                .filter(block -> withExtras || !block.byProduct)
                .map(block -> new Field(block.name, block.shape, components.apply(block), block.byProduct))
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
