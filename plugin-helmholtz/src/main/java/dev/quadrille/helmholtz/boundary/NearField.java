package dev.quadrille.helmholtz.boundary;

import static dev.quadrille.helmholtz.boundary.Panels.POINTS;

import dev.quadrille.numerics.complex.Complex;
import dev.quadrille.numerics.kernel.Loops;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The total field from Green's formula: the incident wave plus K0 u - S0 s outside, and -K1 u + contrast S1 s inside.
 *
 * <p>Panels near the point are halved until Gauss's rule is exact to rounding. The double layer's pole acts on u less
 * its value nearby, whose integral is known, so no digits are lost right up to the boundary.
 */
final class NearField {
    private static final int X = 0, Y = 1, NX = 2, NY = 3, VALUE = 4, FLUX = 6, CHANNELS = 8;

    /** A panel is halved if the point is nearer than this part of its length. */
    private static final double CLEARANCE = 0.8;

    /** A point nearer to the boundary than this part of the radius is moved outside, where the field has a slope. */
    private static final double TOUCHING = 1e-13;

    private static final int MOST_HALVINGS = 52;

    /** Stands for Re(weight times the field at the point). */
    record Reading(double x, double y, Complex weight) {}

    private final Equation equation;
    private final Curve curve;
    private final PlaneWave incident;
    private final Panels panels;

    /** The curve and the trace at every panel's points. */
    private final double[][] channels;

    private final double[] rho = new double[POINTS];
    private final double[][] green = new double[2 * Green.ROWS][POINTS];

    NearField(Equation equation, Curve curve, PlaneWave incident, Trace trace) {
        this.equation = equation;
        this.curve = curve;
        this.incident = incident;
        panels = curve.nodes.panels();
        channels = channels(curve.x, curve.y, curve.nx, curve.ny, trace);
        Arrays.setAll(channels, c -> Rows.combine(panels.fromNodes, channels[c]));
    }

    private static double[][] channels(double[] x, double[] y, double[] nx, double[] ny, Trace trace) {
        return new double[][] {x, y, nx, ny, trace.value().re, trace.value().im, trace.flux().re, trace.flux().im};
    }

    Complex at(double x, double y) {
        return new Integral(new Reading(x, y, Complex.ONE)).total(null);
    }

    /** Adds the derivatives of the readings' sum. */
    void differentiate(List<Reading> readings, Trace byTrace, Curve.Sensitivity by) {
        double[][] byChannels = new double[CHANNELS][channels[0].length];
        readings.forEach(reading -> new Integral(reading).total(byChannels));
        double[][] atNodes = channels(by.x, by.y, by.nx, by.ny, byTrace);
        for (int c = 0; c < CHANNELS; c++) {
            Loops.addMultiple(atNodes[c], Rows.times(panels.fromNodes, byChannels[c]), 1, 0, curve.nodes.count);
        }
    }

    /** One point's integral. Each method that is given an array of derivatives also adds to it. */
    private final class Integral {
        private final Reading reading;
        private final boolean inside;
        private final Medium medium;
        private final Complex contrast;

        /** The field on the boundary in the point's direction, its panel, and the weights of that panel's points. */
        private final Complex nearby;

        private final int footPanel;
        private final double[] footWeights;

        /** The pole's integral as Gauss's rule has it; summed only beside the derivatives. */
        private double poleIntegral;

        /** What is subtracted from each channel: the point, and the field nearby. */
        private final double[] origin = new double[CHANNELS];

        Integral(Reading reading) {
            this.reading = reading;
            double place = StrictMath.atan2(reading.y, reading.x) / panels.width - Panels.OFFSET;
            footPanel = Math.floorMod((int) Math.floor(place), panels.count);
            footWeights = Panels.lagrange(place - Math.floor(place));
            double[] foot = Rows.times(cut(footPanel), footWeights);
            double height = ((reading.x - foot[X]) * foot[NX] + (reading.y - foot[Y]) * foot[NY])
                    / (foot[NX] * foot[NX] + foot[NY] * foot[NY]);
            double lift = Math.abs(height) < TOUCHING ? TOUCHING - height : 0;
            inside = height + lift < 0;
            medium = inside ? equation.inside.orElse(equation.outside) : equation.outside;
            contrast = inside ? equation.contrast : Complex.ONE;
            nearby = new Complex(foot[VALUE], foot[VALUE + 1]);
            origin[X] = reading.x + lift * foot[NX];
            origin[Y] = reading.y + lift * foot[NY];
            origin[VALUE] = nearby.re();
            origin[VALUE + 1] = nearby.im();
        }

        Complex total(double @Nullable [][] byChannels) {
            if (inside && equation.inside.isEmpty()) {
                return Complex.ZERO;
            }
            Complex sum = inside ? nearby : incident.at(reading.x, reading.y);
            for (int panel = 0; panel < panels.count; panel++) {
                double[][] byPanel = byChannels == null ? null : new double[CHANNELS][POINTS];
                sum = sum.plus(over(cut(panel), 0, byPanel));
                for (int c = 0; byChannels != null && byPanel != null && c < CHANNELS; c++) {
                    for (int i = 0; i < POINTS; i++) {
                        byChannels[c][panel * POINTS + i] += byPanel[c][i];
                    }
                }
            }
            for (int i = 0; byChannels != null && i < POINTS; i++) {
                Complex byValue = reading.weight.times(((inside ? 1 : 0) - poleIntegral) * footWeights[i]);
                byChannels[VALUE][footPanel * POINTS + i] += byValue.re();
                byChannels[VALUE + 1][footPanel * POINTS + i] += byValue.im();
            }
            return sum;
        }

        /** A panel's channels, less the origin so that its halves keep their digits. */
        private double[][] cut(int panel) {
            double[][] cut = new double[CHANNELS][POINTS];
            for (int c = 0; c < CHANNELS; c++) {
                for (int i = 0; i < POINTS; i++) {
                    cut[c][i] = channels[c][panel * POINTS + i] - origin[c];
                }
            }
            return cut;
        }

        private Complex over(double[][] panel, int halvings, double @Nullable [][] byPanel) {
            double width = Math.scalb(panels.width, -halvings);
            if (isClear(panel, width)) {
                return gauss(panel, inside ? -width : width, byPanel);
            }
            Complex sum = Complex.ZERO;

            for (int side = 0; side < 2 && halvings < MOST_HALVINGS; side++) {
                double[][] toHalf = panels.toHalves[side];
                double[][] half = new double[CHANNELS][];
                Arrays.setAll(half, c -> Rows.combine(toHalf, panel[c]));
                double[][] byHalf = byPanel == null ? null : new double[CHANNELS][POINTS];
                sum = sum.plus(over(half, halvings + 1, byHalf));
                for (int c = 0; byPanel != null && byHalf != null && c < CHANNELS; c++) {
                    Loops.addMultiple(byPanel[c], Rows.times(toHalf, byHalf[c]), 1, 0, POINTS);
                }
            }
            return sum;
        }

        /** Also fills {@link #rho}. */
        private boolean isClear(double[][] panel, double width) {
            double nearest = Double.POSITIVE_INFINITY;
            double fastest = 0;
            for (int i = 0; i < POINTS; i++) {
                rho[i] = Math.sqrt(panel[X][i] * panel[X][i] + panel[Y][i] * panel[Y][i]);
                nearest = Math.min(nearest, rho[i]);
                fastest = Math.max(fastest, panel[NX][i] * panel[NX][i] + panel[NY][i] * panel[NY][i]);
            }
            return !(nearest < CLEARANCE * width * Math.sqrt(fastest));
        }

        private Complex gauss(double[][] panel, double signedWidth, double @Nullable [][] byPanel) {
            medium.green().evaluate(false, medium.k().abs(), rho, POINTS, green, 0);
            if (byPanel != null) {
                medium.green().evaluate(true, medium.k().abs(), rho, POINTS, green, Green.ROWS);
                for (int i = 0; i < POINTS; i++) {
                    differentiate(panel, i, reading.weight.times(signedWidth * Panels.weight(i)), byPanel);
                    poleIntegral += signedWidth * Panels.weight(i) * pole(i) * across(panel, i);
                }
            }
            double re = 0;
            double im = 0;
            for (int i = 0; i < POINTS; i++) {
                Complex part =
                        dipole(panel, i, 0, pole(i)).times(across(panel, i)).minus(charge(panel, i, 0));
                re += Panels.weight(i) * part.re();
                im += Panels.weight(i) * part.im();
            }
            return new Complex(signedWidth * re, signedWidth * im);
        }

        private void differentiate(double[][] panel, int i, Complex weight, double[][] by) {
            double across = across(panel, i);
            double byAcross = weight.times(dipole(panel, i, 0, pole(i))).re();
            Complex slope = dipole(panel, i, Green.ROWS, -2 * pole(i) / rho[i])
                    .times(across)
                    .minus(charge(panel, i, Green.ROWS));
            double radial = weight.times(slope).re() / rho[i];
            by[X][i] += radial * panel[X][i] - byAcross * panel[NX][i];
            by[Y][i] += radial * panel[Y][i] - byAcross * panel[NY][i];
            by[NX][i] -= byAcross * panel[X][i];
            by[NY][i] -= byAcross * panel[Y][i];
            Complex byValue =
                    weight.times(pair(green, 2, i).times(medium.squared()).plus(pole(i)));
            Complex byFlux = weight.times(pair(green, 0, i)).times(contrast);
            by[VALUE][i] += across * byValue.re();
            by[VALUE + 1][i] += across * byValue.im();
            by[FLUX][i] -= byFlux.re();
            by[FLUX + 1][i] -= byFlux.im();
        }

        /** The double layer over {@link #across}, from the functions or their slopes as {@code first} says. */
        private Complex dipole(double[][] panel, int i, int first, double pole) {
            Complex change = pair(panel, VALUE, i);
            return pair(green, first + 2, i)
                    .times(medium.squared())
                    .times(change.plus(nearby))
                    .plus(change.times(pole));
        }

        private Complex charge(double[][] panel, int i, int first) {
            return pair(green, first, i).times(contrast).times(pair(panel, FLUX, i));
        }

        private double pole(int i) {
            return 1 / (2 * Math.PI * rho[i] * rho[i]);
        }
    }

    /** (point - x) . n */
    private static double across(double[][] panel, int i) {
        return -(panel[X][i] * panel[NX][i] + panel[Y][i] * panel[NY][i]);
    }

    private static Complex pair(double[][] rows, int first, int i) {
        return new Complex(rows[first][i], rows[first + 1][i]);
    }
}
