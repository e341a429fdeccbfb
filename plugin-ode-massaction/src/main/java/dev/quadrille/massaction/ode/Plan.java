package dev.quadrille.massaction.ode;

import java.util.ArrayList;
import java.util.List;

/**
 * All that is compiled for a study.
 *
 * @param protocols the pre-equilibrations, and then one for each readout
 * @param outputs how many there are in all
 */
record Plan(Integrator integrator, List<Protocol> protocols, List<Readout> readouts, int outputs) {
    int equilibrations() {
        return protocols.size() - readouts.size();
    }

    int states() {
        return integrator.names.size();
    }

    /** Integrates all experiments at one point, with a trace for each protocol. */
    Solve trace(double[] point, List<Trace> traces) {
        Solve solve = new Solve(this, point, traces);
        integrate(List.of(solve));
        return solve;
    }

    /** Integrates all experiments at all these points, side by side. */
    void integrate(List<Solve> solves) {
        integrate(solves, 0, equilibrations());
        integrate(solves, equilibrations(), protocols.size());
    }

    private void integrate(List<Solve> solves, int from, int to) {
        List<Course> courses = new ArrayList<>();
        for (Solve solve : solves) {
            for (int k = from; k < to; k++) {
                courses.add(solve.beginNext());
            }
        }
        integrator.run(courses);
    }
}
