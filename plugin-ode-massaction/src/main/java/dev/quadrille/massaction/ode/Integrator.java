package dev.quadrille.massaction.ode;

import dev.quadrille.massaction.ode.graph.Program;
import dev.quadrille.numerics.kernel.Tapes;
import dev.quadrille.numerics.kernel.WarmUp;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** A system compiled for integration, which runs many {@link Course}s side by side. Threads may share it. */
final class Integrator {
    /** With fewer courses than this, lanes cost more than they save. */
    private static final int LEAST_FOR_LANES = 3;

    private static final double NANOS_PER_WORD = 0.7;

    final List<String> names;
    final Tolerances tolerances;
    final Balance balance;
    final Switches switches;
    final Step step;
    final Program program;

    private final WarmUp<Tapes> tapes;

    Integrator(Equations equations, Tolerances tolerances, WarmUp<Tapes> tapes) {
        this.tolerances = tolerances;
        this.tapes = tapes;
        names = equations.names;
        balance = new Balance(equations);
        switches = new Switches(equations);
        step = new Step(equations, tolerances.relative());
        program = step.compact();
    }

    /** Runs all courses to their ends. Each gets the bits that it would get alone. */
    void run(List<Course> courses) {
        Deque<Course> waiting = new ArrayDeque<>();
        for (Course course : courses) {
            if (!course.isFinished()) {
                waiting.add(course);
            }
        }
        while (!waiting.isEmpty()) {
            Tapes current = tapes.current();
            if (current.lanes() > 1 && waiting.size() >= LEAST_FOR_LANES) {
                run(current, waiting);
            } else {
                int steps = run(Tapes.PLAIN, new ArrayDeque<>(List.of(waiting.pop())));
                tapes.worked(courses.size() < LEAST_FOR_LANES ? 0 : (long) (NANOS_PER_WORD * steps * program.words()));
            }
        }
    }

    /** Gives each lane the next course as soon as it is free, and returns the number of steps. */
    private int run(Tapes unfitted, Deque<Course> waiting) {
        int width = unfitted.lanes();
        double[] memory = program.newMemory(width);
        Tapes kernel = unfitted.fittedTo(memory);
        program.clear(kernel, memory);
        Course[] running = new Course[Math.min(width, waiting.size())];
        // Lanes that stay idle get a copy, as zeros would send them down the slow paths for infinities.
        for (int lane = running.length; lane < width; lane++) {
            waiting.getFirst().enter(new Lane(memory, width, kernel.offset() + lane));
            waiting.getFirst().propose();
        }
        int active = running.length;
        for (int lane = 0; lane < active; lane++) {
            running[lane] = waiting.pop();
            running[lane].enter(new Lane(memory, width, kernel.offset() + lane));
        }
        int steps = 0;
        for (; active > 0; steps++) {
            boolean interpolating = false;
            for (int k = 0; k < active; k++) {
                interpolating |= running[k].propose();
            }
            program.run(Step.ADVANCE, kernel, memory);
            if (interpolating) {
                program.run(Step.INTERPOLATE, kernel, memory);
            }
            active = conclude(running, active, waiting);
        }
        return steps;
    }

    /** Returns how many courses go on; they stand first. */
    private static int conclude(Course[] running, int before, Deque<Course> waiting) {
        int active = before;
        for (int k = active - 1; k >= 0; k--) {
            Course course = running[k];
            course.conclude();
            if (course.isFinished() && waiting.isEmpty()) {
                running[k] = running[--active];
            } else if (course.isFinished()) {
                running[k] = waiting.pop();
                running[k].enter(course.lane());
            }
        }
        return active;
    }
}
