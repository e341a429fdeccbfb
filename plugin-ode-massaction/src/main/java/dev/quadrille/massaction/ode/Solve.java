package dev.quadrille.massaction.ode;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The integrations at one point, in the order of a plan's protocols. */
final class Solve {
    final double[] point;
    final List<Course> courses = new ArrayList<>();
    /** One for each protocol, or none. */
    final List<Trace> traces;

    private final Plan plan;

    Solve(Plan plan, double[] point, List<Trace> traces) {
        this.plan = plan;
        this.point = point;
        this.traces = traces;
    }

    /** Begins the next protocol, whose pre-equilibration must have finished. */
    Course beginNext() {
        Protocol protocol = plan.protocols().get(courses.size());
        double[] carried = carried(protocol);
        double[] memory = protocol.start().evaluate(point, carried);
        double[] initial = protocol.start().outputs(Protocol.INITIAL, memory);
        double[] sizes = new double[initial.length];
        for (int i = 0; i < sizes.length; i++) {
            boolean kept = protocol.equilibration() >= 0 && initial[i] == carried[i];
            sizes[i] = kept ? courses.get(protocol.equilibration()).floors().sizeReached(i) : Math.abs(initial[i]);
        }
        Course course = new Course(
                plan.integrator(),
                protocol.schedule(),
                protocol.start().outputs(Protocol.COEFFICIENTS, memory),
                initial,
                sizes,
                traces.isEmpty() ? null : traces.get(courses.size()));
        courses.add(course);
        return course;
    }

    /** The state that a protocol's pre-equilibration left; zeros if it has none. */
    double[] carried(Protocol protocol) {
        return protocol.equilibration() < 0
                ? new double[plan.states()]
                : courses.get(protocol.equilibration()).readings;
    }

    /** See {@link Trace#guiding}. */
    List<Trace> guides(int parts) {
        return traces.stream().map(trace -> trace.guiding(parts)).toList();
    }

    double[] outputs() {
        return outputs(course -> course.readings);
    }

    /** The outputs, had the experiments given other readings. */
    double[] outputs(Function<Course, double[]> readings) {
        double[] outputs = new double[plan.outputs()];
        int k = plan.equilibrations();
        for (Readout readout : plan.readouts()) {
            readout.read(point, carried(plan.protocols().get(k)), readings.apply(courses.get(k)), outputs);
            k++;
        }
        return outputs;
    }
}
