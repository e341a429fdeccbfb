package dev.quadrille.numerics.expansion;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Origin;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.numerics.formula.Formula;
import dev.quadrille.numerics.formula.FormulaSetting;
import dev.quadrille.numerics.formula.Jumps;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The field mean + sum of y_j mode_j, or its exponential, as a study writes it. A model declares it with {@link
 * #setting} and samples it once with {@link #at}.
 *
 * <pre>{@code
 * static final Setting<Expansion> COEFFICIENT = Expansion.setting("coefficient", "the diffusivity", "x", "y");
 *
 * Expansion expansion = setup.settings().get(COEFFICIENT);
 * List<Parameter> parameters = Parameter.numbered(expansion.terms());
 * SampledExpansion coefficient = expansion.at(new double[][] {xs, ys}, areas);
 * coefficient.requirePositive(setup.supportOf(parameters));
 * coefficient.evaluate(point, field);
 * }</pre>
 */
public final class Expansion {
    private static final int MOST_TERMS = 100_000;
    private static final long MOST_SAMPLES = 4_000_000_000L;

    static final Setting<Integer> TERMS = Setting.integer(
                    "terms", "how many modes, each with an unknown weight y_j", 0, MOST_TERMS)
            .orElse(0);
    private static final Setting<Boolean> LOG =
            Setting.flag("log", "whether the sum is the logarithm of the field").orElse(false);

    private final Settings table;
    private final List<String> coordinates;
    private final Function<Sites, double[]> mean;
    private final Modes modes;
    private final boolean mayJump;

    private Expansion(
            Settings table, List<String> coordinates, Function<Sites, double[]> mean, Modes modes, boolean mayJump) {
        this.table = table;
        this.coordinates = coordinates;
        this.mean = mean;
        this.modes = modes;
        this.mayJump = mayJump;
    }

    /** Declares the table {@code key}, whose formulas may use the given coordinates. */
    public static Setting<Expansion> setting(String key, String help, String... coordinates) {
        return setting(key, help, CovarianceModes.SETTINGS, coordinates);
    }

    /** As {@link #setting}, for a field whose modes must be formulas. */
    public static Setting<Expansion> withoutCovariance(String key, String help, String... coordinates) {
        return setting(key, help, List.of(), coordinates);
    }

    private static Setting<Expansion> setting(
            String key, String help, List<Setting<?>> ofCovariance, String[] coordinates) {
        Setting<Formula> mean = FormulaSetting.of("mean", "the sum where every y_j is 0", coordinates)
                .orElse(0);
        String[] withIndex =
                Stream.concat(Stream.of(coordinates), Stream.of("j")).toArray(String[]::new);
        Setting<Optional<Formula>> mode = FormulaSetting.of("mode", "what y_j multiplies, for j = 1..terms", withIndex)
                .optional();
        List<Setting<?>> keys = Stream.concat(Stream.of(TERMS, mean, mode, LOG), ofCovariance.stream())
                .toList();
        return Setting.table(key, help, keys).map(table -> {
            Formula meanFormula = table.get(mean);
            return new Expansion(
                    table,
                    List.of(coordinates),
                    sites -> sample(meanFormula, sites, 0, complaint -> table.error(mean, complaint)),
                    modes(table, mode, coordinates.length, ofCovariance.isEmpty() ? "" : " or a covariance"),
                    Stream.concat(Stream.of(meanFormula), table.get(mode).stream())
                            .anyMatch(formula -> Jumps.mayOccur(formula, List.of(coordinates))));
        });
    }

    private static Modes modes(Settings table, Setting<Optional<Formula>> mode, int dimension, String alternative) {
        Optional<Formula> formula = table.get(mode);
        Optional<Modes> ofCovariance = CovarianceModes.read(table, dimension);
        if (formula.isPresent() && ofCovariance.isPresent()) {
            throw table.error(mode, "is given beside covariance, which makes its own modes; keep one of them");
        }
        if (ofCovariance.isPresent()) {
            return ofCovariance.get();
        }
        if (formula.isEmpty() && table.get(TERMS) > 0) {
            throw table.error(
                    mode,
                    "is missing; add it (" + mode.type() + ")" + alternative + ", or set terms = 0 for the mean alone");
        }
        if (formula.isPresent() && !table.has(TERMS)) {
            throw table.error(TERMS, "is missing; add it to say how many modes there are");
        }
        return sites -> new Modes.Sampled(
                j -> sample(formula.orElseThrow(), sites, j, complaint -> table.error(mode, complaint)), List.of());
    }

    /** Samples mode {@code j}, or the mean if that is 0. */
    private static double[] sample(Formula formula, Sites sites, int j, Function<String, InputException> error) {
        double[][] axes = sites.coordinates();
        double[] arguments = new double[axes.length + (j > 0 ? 1 : 0)];
        Arrays.fill(arguments, j);
        double[] values = new double[sites.size()];
        for (int site = 0; site < values.length; site++) {
            for (int axis = 0; axis < axes.length; axis++) {
                arguments[axis] = axes[axis][site];
            }
            values[site] = formula.evaluate(arguments);
            if (!Double.isFinite(values[site])) {
                throw error.apply("is " + values[site] + " at " + (j > 0 ? "j = " + j + ", " : "")
                        + sites.describe(site) + "; it must be finite wherever it is sampled");
            }
        }
        return values;
    }

    /** The number of parameters. */
    public int terms() {
        return table.get(TERMS);
    }

    /** Whether the field is the exponential of the sum. */
    public boolean isLog() {
        return table.get(LOG);
    }

    /** Whether its formulas may be discontinuous in space. */
    public boolean mayJump() {
        return mayJump;
    }

    /** Refuses a field whose parameters would mean something else on another mesh. */
    public void requireSameOnEveryMesh() {
        if (modes instanceof CovarianceModes && terms() > 0) {
            throw origin().error(
                            "has a covariance, whose modes are computed on the mesh and would differ between mesh levels; write the modes as a formula, or choose another estimator");
        }
    }

    /** The table's place in the study, for a model's own complaints. */
    public Origin origin() {
        return table.origin();
    }

    /** As {@link #at(double[][], double[])}, for sites that each stand for an equal part of the domain. */
    public SampledExpansion at(double[]... coordinates) {
        double[] measures = new double[coordinates[0].length];
        Arrays.fill(measures, 1);
        return at(coordinates, measures);
    }

    /**
     * Samples the mean and the modes.
     *
     * @param coordinates for each declared coordinate, its value at every site; kept, so do not change them
     * @param measures the length or area that each site stands for, which the modes of a covariance depend on
     * @throws InputException if a value is not finite, or the modes are too many for this many sites
     */
    public SampledExpansion at(double[][] coordinates, double[] measures) {
        Sites sites = new Sites(this.coordinates, coordinates, measures);
        int terms = terms();
        if ((long) terms * sites.size() > MOST_SAMPLES) {
            throw tooLarge(sites, "is more than the limit of " + MOST_SAMPLES + " values");
        }
        Modes.Sampled found = modes.at(sites);
        long room = Runtime.getRuntime().maxMemory() / 2;
        Mode[] sampled = new Mode[terms];
        for (int j = 0; j < terms; j++) {
            sampled[j] = Mode.of(found.values().apply(j + 1));
            room -= sampled[j].bytes();
            if (room < 0) {
                throw tooLarge(sites, "fills half of Java's memory after " + j + " modes");
            }
        }
        return new SampledExpansion(this, sites, mean.apply(sites), sampled, found.facts());
    }

    private InputException tooLarge(Sites sites, String cause) {
        return table.error(
                TERMS,
                "is " + terms() + ", which at " + sites.size() + " places " + cause
                        + "; use fewer terms or a coarser mesh");
    }
}
