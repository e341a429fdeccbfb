package dev.quadrille.parabolic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.model.Simulator;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RandomProblemsTest {
    static final String[] SOURCES = {
        "0",
        "100*t*x",
        "1",
        "sin(40*t) * (x < 0.3)",
        "between(t, 0.2, 0.45) * exp(-900*(x-0.6)^2)",
        "if(t < 0.5, x, -t*cos(30*x)) - t^2/(1+x)",
        "if(t > 0.5, sqrt(t-0.5)*x, 0)",
        "(mod(floor(16*t), 2) - 0.5) * sin(20*pi*x)",
        "exp(40*t - x)",
        "50*sin(6*t*x) + 10*exp(-40*(x-t)^2)",
        "between(x, t/2, t/2 + 0.1)",
        "1e-9*sin(t+x) + (abs(t - 0.5) + abs(x - 0.5) < 0.005)"
    };
    static final String[] INITIALS = {"0", "0", "sin(2*pi*x)", "1", "x < 0.37", "sin(1e5*x^2)", "abs(x-0.5) < 0.005"};

    static Study study(SplittableRandom random, int size) {
        double endTime = Math.pow(10, random.nextBoolean() ? random.nextInt(-2, 2) : random.nextInt(-12, 13));
        String source = SOURCES[random.nextInt(SOURCES.length)].replaceAll("\\bt\\b", "(t/" + endTime + ")");
        String mode = random.nextBoolean() ? "sin(j*pi*x)/j" : "between(x, (j-1)/8, j/8)";
        double contrast = new double[] {0.3, 2, 12}[random.nextInt(3)];
        return new Study(
                random.nextInt(10) == 0 ? random.nextInt(2, 9) : random.nextInt(size / 2, size),
                random.nextInt(10) == 0 ? random.nextInt(1, 9) : random.nextInt(size, 2 * size),
                endTime,
                source,
                INITIALS[random.nextInt(INITIALS.length)],
                Map.of("terms", 8, "mode", contrast + "*" + mode, "log", true));
    }

    static double[][] probes(SplittableRandom random, Study study) {
        double[] shares = switch (random.nextInt(3)) {
            case 0 -> new double[] {0.3, 0.5, 1};
            case 1 -> new double[] {0, 0.5 / study.steps(), 1.0 / study.steps(), 0.4501, 0.9};
            default -> random.doubles(30).toArray();
        };
        return study.probes(
                shares, random.doubles(random.nextBoolean() ? 3 : 40).toArray());
    }

    @Property(tries = 150, seed = "2")
    void agreeWithExtendedPrecisionToTheStatedAccuracy(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Study study = study(random, 300);
        double[][] probes = probes(random, study);
        double[] point = random.doubles(8, -1, 1).toArray();
        Simulator simulator = study.prepare(probes);
        double[] values = simulator.solve(point);
        double[][] states = ExactStepping.states(study, point);
        for (int p = 0; p < probes.length; p++) {
            double exact = ExactStepping.at(study, states, probes[p]);
            assertThat(values[p])
                    .as("%s at %s", study, Arrays.toString(probes[p]))
                    .isCloseTo(exact, within(simulator.accuracy(p).at(exact)));
        }
    }
}
