package dev.quadrille.massaction.ode;

import dev.quadrille.massaction.ode.graph.Program;
import dev.quadrille.numerics.kernel.Tapes;
import java.util.Arrays;
import java.util.List;

/** The derivatives of a traced solve, by running its steps backwards. They are exact for those steps. */
final class Adjoint {
    private final Plan plan;
    private final Program step;
    private final Jumps jumps;

    Adjoint(Plan plan, Equations equations) {
        this.plan = plan;
        step = plan.integrator().step.reversible();
        jumps = new Jumps(equations);
    }

    /** The gradient of the weighted sum of the outputs. */
    double[] gradient(Solve solve, double[] weights) {
        int parameters = solve.point.length;
        int inputs = parameters + plan.states();
        double[] gradient = new double[parameters];
        double[][] bySteadyStates = new double[plan.equilibrations()][plan.states()];
        for (int k = plan.protocols().size() - 1; k >= 0; k--) {
            Protocol protocol = plan.protocols().get(k);
            Course course = solve.courses.get(k);
            double[] carried = solve.carried(protocol);
            double[] byInputs = new double[inputs];
            double[] byReadings;
            if (k < plan.equilibrations()) {
                byReadings = bySteadyStates[k];
            } else {
                Readout readout = plan.readouts().get(k - plan.equilibrations());
                double[] own = Arrays.stream(readout.places)
                        .mapToDouble(place -> weights[place])
                        .toArray();
                double[] all = readout.program.gradient(new double[][] {own}, solve.point, carried, course.readings);
                addTo(byInputs, all, 0);
                byReadings = Arrays.copyOfRange(all, inputs, inputs + course.readings.length);
            }
            Sweep sweep = new Sweep(course, byReadings);
            sweep.run(solve.traces.get(k).entries);
            double[][] byStart = {sweep.byCoefficients, sweep.byState};
            addTo(byInputs, protocol.start().gradient(byStart, solve.point, carried), 0);
            addTo(gradient, byInputs, 0);
            if (protocol.equilibration() >= 0) {
                addTo(bySteadyStates[protocol.equilibration()], byInputs, parameters);
            }
        }
        return gradient;
    }

    static void addTo(double[] sum, double[] values, int from) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += values[from + i];
        }
    }

    /** The way back through one integration. */
    private final class Sweep {
        final double[] byState = new double[plan.states()];
        final double[] byCoefficients;

        private final Course course;
        private final Schedule schedule;
        private final double[] byReadings;
        private final double[] memory = step.newMemory(1);
        private final double[] adjoints = new double[memory.length];
        private int unread;

        Sweep(Course course, double[] byReadings) {
            this.course = course;
            this.byReadings = byReadings;
            schedule = course.schedule;
            unread = schedule.times().length;
            byCoefficients = new double[course.coefficients.length];
            step.clear(Tapes.PLAIN, memory);
            System.arraycopy(course.coefficients, 0, memory, Step.STATES + 2 * byState.length, byCoefficients.length);
        }

        void run(List<Trace.Entry> entries) {
            int lastWeighted = byReadings.length - 1;
            while (lastWeighted >= 0 && byReadings[lastWeighted] == 0) {
                lastWeighted--;
            }
            double[] after = course.state;
            for (int k = entries.size() - 1; k >= 0; k--) {
                Trace.Entry entry = entries.get(k);
                if (schedule.offsets()[entry.read()] <= lastWeighted) {
                    undo(entry, after);
                }
                unread = entry.read();
                after = entry.before();
            }
        }

        private void undo(Trace.Entry entry, double[] after) {
            for (; unread > entry.read() && schedule.times()[unread - 1] >= entry.end(); unread--) {
                int at = schedule.offsets()[unread - 1];
                for (int i : schedule.states()[unread - 1]) {
                    byState[i] += byReadings[at++];
                }
            }
            jumps.addShift(entry, after, course.coefficients, byState, byCoefficients);
            if (entry.size() == 0) {
                return;
            }
            int size = byState.length;
            int sections = unread > entry.read() ? 2 : 1;
            memory[Step.START] = entry.start();
            memory[Step.END] = entry.end();
            memory[Step.SIZE] = entry.size();
            System.arraycopy(entry.before(), 0, memory, Step.STATES, size);
            for (int section = 0; section < sections; section++) {
                step.run(section, Tapes.PLAIN, memory);
            }
            Arrays.fill(adjoints, 0);
            step.seed(Step.ADVANCE, byState, adjoints);
            for (int read = entry.read(); read < unread; read++) {
                seedInterpolant(read, (schedule.times()[read] - entry.start()) / (entry.end() - entry.start()));
            }
            step.reverse(sections, memory, adjoints);
            System.arraycopy(adjoints, Step.STATES, byState, 0, size);
            addTo(byCoefficients, adjoints, Step.STATES + 2 * size);
        }

        private void seedInterpolant(int read, double fraction) {
            double[] weights = Rodas5P.weights(fraction);
            int at = schedule.offsets()[read];
            for (int i : schedule.states()[read]) {
                double weight = byReadings[at++];
                adjoints[Step.STATES + i] += weights[0] * weight;
                adjoints[step.slots(Step.ADVANCE)[i]] += weights[1] * weight;
                for (int q = 0; q < 3; q++) {
                    adjoints[step.slots(Step.INTERPOLATE)[q * byState.length + i]] += weights[2 + q] * weight;
                }
            }
        }
    }
}
