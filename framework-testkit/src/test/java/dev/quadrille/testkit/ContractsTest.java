package dev.quadrille.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Setting;
import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.BatchSimulator;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Each contract passes a sound model, and fails one that breaks it. */
@SuppressWarnings("JUnitMethodInvoked") // the contracts' tests are what is tested
class ContractsTest {
    private static final List<Parameter> TWO = Parameter.numbered(2);

    /** Two probes of a model with two parameters in [0.1, 3]. */
    private static ForwardModelContract contractOf(Supplier<Simulator> simulators) {
        return new ForwardModelContract() {
            @Override
            public ForwardModel plugin() {
                return new ForwardModel() {
                    @Override
                    public String type() {
                        return "trial";
                    }

                    @Override
                    public String summary() {
                        return "A trial.";
                    }

                    @Override
                    public List<Setting<?>> probeColumns() {
                        return List.of();
                    }

                    @Override
                    public Simulator prepare(ModelSetup setup) {
                        return simulators.get();
                    }
                };
            }

            @Override
            protected ModelSetup setup() {
                return Setups.model(Map.of(), List.of(Map.of(), Map.of()), new Interval(0.1, 3));
            }
        };
    }

    private static double[] sound(double[] x) {
        return new double[] {x[0] * Math.exp(-x[1]), x[0] + x[1]};
    }

    /** Its batches and its derivative by y2 are off by these shares. */
    private record Able(double batchError, double slopeError) implements BatchSimulator, AdjointSimulator {
        @Override
        public List<Parameter> parameters() {
            return TWO;
        }

        @Override
        public int lanes() {
            return 4;
        }

        @Override
        public double[][] solveAll(double[][] points) {
            double[][] outputs = Arrays.stream(points).map(ContractsTest::sound).toArray(double[][]::new);
            if (points.length > lanes()) {
                outputs[lanes()][0] *= 1 + batchError;
            }
            return outputs;
        }

        @Override
        public Linearisation linearise(double[] x) {
            return new Linearisation() {
                @Override
                public double[] outputs() {
                    return sound(x);
                }

                @Override
                public double[] adjoint(double[] w) {
                    double decay = w[0] * Math.exp(-x[1]);
                    return new double[] {decay + w[1], -x[0] * decay * (1 + slopeError) + w[1]};
                }
            };
        }
    }

    @Test
    void aSoundModelPasses() throws Exception {
        ForwardModelContract contract = contractOf(() -> new Able(0, 0));
        contract.outputsDependOnThePointAlone();
        contract.threadsShareASimulator();
        contract.batchesGiveTheBitsOfSinglePoints();
        contract.derivativesMatchDifferences();
    }

    @Test
    void memoryOfEarlierSolvesFails() {
        List<Supplier<UnaryOperator<double[]>>> maps = List.of(
                () -> {
                    AtomicInteger solves = new AtomicInteger();
                    return x -> sound(new double[] {x[0] + 1e-14 * solves.incrementAndGet(), x[1]});
                },
                () -> {
                    double[] reused = new double[2];
                    return x -> {
                        System.arraycopy(sound(x), 0, reused, 0, 2);
                        return reused;
                    };
                },
                () -> x -> {
                    x[0] = Math.abs(x[0] - 1);
                    return sound(x);
                });
        for (Supplier<UnaryOperator<double[]>> map : maps) {
            assertThatThrownBy(contractOf(() -> Simulator.of(TWO, map.get()))::outputsDependOnThePointAlone)
                    .isInstanceOf(AssertionError.class);
        }
    }

    @Test
    void aSharedWorkArrayFails() {
        double[] work = new double[200];
        ForwardModelContract contract = contractOf(() -> Simulator.of(TWO, x -> {
            Arrays.setAll(work, i -> Math.sin(i * x[0]));
            return new double[] {Arrays.stream(work).sum(), x[1]};
        }));
        contract.outputsDependOnThePointAlone();
        assertThatThrownBy(contract::threadsShareASimulator).hasMessageContaining("when threads solve at once");
    }

    @Test
    void aBatchThatIsOffInItsLastBitsFails() {
        assertThatThrownBy(contractOf(() -> new Able(1e-15, 0))::batchesGiveTheBitsOfSinglePoints)
                .hasMessageContaining("a batch of 5");
    }

    @Test
    void aSlightlyWrongDerivativeFails() {
        assertThatThrownBy(contractOf(() -> new Able(0, 1e-4))::derivativesMatchDifferences)
                .hasMessageContaining("the derivative of output 0 by y2");
    }
}
