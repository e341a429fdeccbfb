package dev.quadrille.api.estimator;

import dev.quadrille.api.field.Field;
import dev.quadrille.api.model.Fact;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An estimator's answer, and how it ended. Immutable. Numbers that were not estimated are NaN. */
public final class Estimate {
    /** Why an estimator stopped. */
    public enum Stop {
        /** The tolerance is met, and a check bears that out. Only this is reported as {@code converged}. */
        TOLERANCE_MET,
        /** {@code max-solves} allows no more. */
        BUDGET_SPENT,
        /** The method can go no further: its last level, its rank limit, the memory. */
        LIMIT_REACHED,
        /** The method does not suit the problem, and another may. */
        UNSUITED,
        /** The run was told to stop, or {@code max-time} has passed. The engine says so, never an estimator. */
        STOPPED
    }

    /**
     * A sensor that is worth adding.
     *
     * @param predictions the indices of its readings among the predictions
     * @param gain the information that it is expected to add to the data and the sensors before it, in nats
     */
    public record Sensor(List<Integer> predictions, double gain) {}

    private final Stop stop;
    private final String explanation;
    private final double errorEstimate;
    private final double logZ;
    private final List<Moments> parameters;
    private final List<Moments> predictions;
    private final List<Moments> extras;
    private final List<Sample> samples;
    private final List<double[]> centres;
    private final @Nullable Draw bestFit;
    private final @Nullable Fitted fitted;
    private final List<Table> tables;
    private final List<Double> spectrum;
    private final List<Field> fields;
    private final List<Fact> facts;
    private final List<Sensor> sensors;
    private final List<double[]> extraSamples;
    private final List<SobolIndices> sobol;
    private final List<Attachment> attachments;

    private Estimate(Builder builder) {
        stop = builder.stop;
        explanation = builder.explanation;
        errorEstimate = builder.errorEstimate;
        logZ = builder.logZ;
        parameters = builder.parameters;
        predictions = builder.predictions;
        extras = builder.extras;
        samples = builder.samples;
        centres = builder.centres;
        bestFit = builder.bestFit;
        fitted = builder.fitted;
        tables = List.copyOf(builder.tables);
        spectrum = builder.spectrum;
        fields = List.copyOf(builder.fields);
        facts = List.copyOf(builder.facts);
        sensors = List.copyOf(builder.sensors);
        extraSamples = builder.extraSamples;
        sobol = builder.sobol;
        attachments = List.copyOf(builder.attachments);
    }

    /**
     * Begins an estimate.
     *
     * @param explanation a sentence for the user: what bears the result out, or what fell short and what to do
     * @param errorEstimate in the units of the tolerance
     */
    public static Builder builder(Stop stop, String explanation, double errorEstimate) {
        return new Builder(stop, explanation, errorEstimate);
    }

    /** Begins an estimate with all of this one's numbers, and another account of how it ended. */
    public Builder retold(Stop otherStop, String otherExplanation) {
        Builder builder = new Builder(otherStop, otherExplanation, errorEstimate)
                .logZ(logZ)
                .parameters(parameters)
                .predictions(predictions)
                .extras(extras)
                .samples(samples)
                .extraSamples(extraSamples)
                .sobol(sobol)
                .centres(centres);
        builder.attachments.addAll(attachments);
        builder.bestFit = bestFit;
        builder.fitted = fitted;
        builder.spectrum = spectrum;
        builder.fields.addAll(fields);
        builder.facts.addAll(facts);
        builder.sensors.addAll(sensors);
        builder.tables.addAll(tables);
        return builder;
    }

    public Stop stop() {
        return stop;
    }

    public boolean converged() {
        return stop == Stop.TOLERANCE_MET;
    }

    public String explanation() {
        return explanation;
    }

    public double errorEstimate() {
        return errorEstimate;
    }

    /** The logarithm of the prior mean of exp(-Phi). */
    public double logZ() {
        return logZ;
    }

    public List<Moments> parameters() {
        return parameters;
    }

    public List<Moments> predictions() {
        return predictions;
    }

    public List<Moments> extras() {
        return extras;
    }

    public List<Sample> samples() {
        return samples;
    }

    public List<double[]> centres() {
        return centres;
    }

    public Optional<Draw> bestFit() {
        return Optional.ofNullable(bestFit);
    }

    public Optional<Fitted> fitted() {
        return Optional.ofNullable(fitted);
    }

    public List<Table> tables() {
        return tables;
    }

    public List<Double> spectrum() {
        return spectrum;
    }

    public List<Field> fields() {
        return fields;
    }

    public List<Fact> facts() {
        return facts;
    }

    public List<Sensor> sensors() {
        return sensors;
    }

    public List<double[]> extraSamples() {
        return extraSamples;
    }

    public List<SobolIndices> sobol() {
        return sobol;
    }

    public List<Attachment> attachments() {
        return attachments;
    }

    /** Collects the parts that an estimator has. */
    public static final class Builder {
        private final Stop stop;
        private final String explanation;
        private final double errorEstimate;
        private double logZ = Double.NaN;
        private List<Moments> parameters = List.of();
        private List<Moments> predictions = List.of();
        private List<Moments> extras = List.of();
        private List<Sample> samples = List.of();
        private List<double[]> centres = List.of();
        private @Nullable Draw bestFit;
        private @Nullable Fitted fitted;
        private final List<Table> tables = new ArrayList<>();
        private List<Double> spectrum = List.of();
        private final List<Field> fields = new ArrayList<>();
        private final List<Fact> facts = new ArrayList<>();
        private final List<Sensor> sensors = new ArrayList<>();
        private List<double[]> extraSamples = List.of();
        private List<SobolIndices> sobol = List.of();
        private final List<Attachment> attachments = new ArrayList<>();

        private Builder(Stop stop, String explanation, double errorEstimate) {
            this.stop = stop;
            this.explanation = explanation;
            this.errorEstimate = errorEstimate;
        }

        public Builder logZ(double value) {
            logZ = value;
            return this;
        }

        /** One for each parameter, on the linear scale. */
        public Builder parameters(List<Moments> moments) {
            parameters = List.copyOf(moments);
            return this;
        }

        /** One for each prediction of the problem. */
        public Builder predictions(List<Moments> moments) {
            predictions = List.copyOf(moments);
            return this;
        }

        /** One for each extra of the problem, or none if the estimator cannot afford them. */
        public Builder extras(List<Moments> moments) {
            extras = List.copyOf(moments);
            return this;
        }

        /** Posterior samples, from which the result takes quantiles, correlations, densities and probabilities. */
        public Builder samples(List<Sample> weighted) {
            samples = List.copyOf(weighted);
            return this;
        }

        /** As {@link Approximation#centres}: where another estimator may start. */
        public Builder centres(List<double[]> points) {
            centres = List.copyOf(points);
            return this;
        }

        /** The posterior's highest point, with a true solve there. */
        public Builder bestFit(Draw point) {
            bestFit = point;
            return this;
        }

        /** Gives the data their credible bands. */
        public Builder fitted(Fitted bands) {
            fitted = bands;
            return this;
        }

        /** The {@link #samples} and the {@link #fitted} bands of weighted draws from the posterior. */
        public Builder draws(Problem problem, List<Draw> weighted) {
            return samples(Sample.of(problem, weighted)).fitted(Fitted.of(weighted));
        }

        public Builder table(Table table) {
            tables.add(table);
            return this;
        }

        /** Eigenvalues of the prior-preconditioned misfit Hessian, largest first. */
        public Builder spectrum(List<Double> eigenvalues) {
            spectrum = List.copyOf(eigenvalues);
            return this;
        }

        /** A field of the estimator's own, such as the posterior of a {@link FieldProblem}'s unknown. */
        public Builder field(Field field) {
            fields.add(field);
            return this;
        }

        public Builder fact(Fact fact) {
            facts.add(fact);
            return this;
        }

        public Builder sensor(Sensor sensor) {
            sensors.add(sensor);
            return this;
        }

        /**
         * The extras at equally weighted points of the posterior, which give small by-products their credible bands.
         *
         * @param values for each point, a value for each extra; a thousand points of a thousand extras cost little
         */
        public Builder extraSamples(List<double[]> values) {
            extraSamples = List.copyOf(values);
            return this;
        }

        /** One for each prediction of the problem, in order; the list may end early. */
        public Builder sobol(List<SobolIndices> indices) {
            sobol = List.copyOf(indices);
            return this;
        }

        public Builder attachment(String fileName, Attachment.Content content) {
            attachments.add(new Attachment(fileName, content));
            return this;
        }

        public Estimate build() {
            return new Estimate(this);
        }
    }
}
