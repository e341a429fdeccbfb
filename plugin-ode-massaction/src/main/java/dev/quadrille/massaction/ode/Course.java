package dev.quadrille.massaction.ode;

import dev.quadrille.api.model.SolveException;
import org.jspecify.annotations.Nullable;

/**
 * One integration in progress. It writes each trial step into its lane, and reads the outcome from there. A step ends
 * on the last output time within its reach; any earlier ones are interpolated.
 */
final class Course {
    /** A step is stretched this far rather than leave a sliver. */
    private static final double STRETCH = 1.1;

    /** A second attempt that takes this many times the steps of the first is chasing rounding errors. */
    private static final int MOST_EFFORT = 100;
    /** A step that moves no state by this many tolerances is reason to look for a steady state. */
    private static final double QUIET = 1000;

    /** The first attempt may find that the absolute tolerances were too coarse. If finer ones fail, it is repeated. */
    private enum Attempt {
        FIRST,
        FINER,
        REPEATED
    }

    final Schedule schedule;
    final double[] coefficients;
    final double[] state;
    final double[] readings;

    private final Integrator integrator;
    private final double[] initial;

    private final @Nullable Trace trace;
    private final StepSizes control = new StepSizes();
    private final Floors floors;
    private Lane lane = Lane.NONE;

    /** Time is counted from the last switch, so that a transient after a late one has all its digits. */
    private double origin;

    private double elapsed;
    private double time;
    /** The last time before the next switch. */
    private double stop;
    /** The first of the schedule's times that is not yet read. */
    private int next;

    private double size;
    private double end;
    private boolean landing;
    private int steps;
    private int mostSteps;
    private Attempt attempt = Attempt.FIRST;

    /** The sizes are those of {@link Floors}. */
    Course(
            Integrator integrator,
            Schedule schedule,
            double[] coefficients,
            double[] initial,
            double[] sizes,
            @Nullable Trace trace) {
        this.integrator = integrator;
        this.schedule = schedule;
        this.coefficients = coefficients;
        this.initial = initial;
        floors = new Floors(integrator.tolerances, sizes);
        this.trace = trace;
        state = initial.clone();
        readings = new double[schedule.readings()];
        begin(Double.POSITIVE_INFINITY);
    }

    private void begin(double mostBorrowed) {
        System.arraycopy(initial, 0, state, 0, state.length);
        Balance.View view = integrator.balance.at(0, state, new double[state.length], coefficients);
        floors.begin(view, mostBorrowed);
        int allowed = integrator.tolerances.mostSteps();
        mostSteps = attempt == Attempt.FINER ? (int) Math.min(allowed, (long) MOST_EFFORT * steps) : allowed;
        steps = 0;
        next = 0;
        time = 0;
        if (trace != null) {
            trace.entries.clear();
        }
        passTo(0);
        if (state.length == 0) {
            next = schedule.times().length;
        }
        resume(view);
    }

    /** Moves over a switch, which leaves the state as it is. */
    private void passTo(double later) {
        record(later, 0);
        origin = time;
        time = later;
        elapsed = 0;
        readUpTo(later);
        stop = integrator.switches.smoothUntil(later, schedule.horizon(), coefficients);
    }

    /** Passes any switches at the present time. The view is that of the present, if it is known. */
    private void resume(Balance.@Nullable View known) {
        Balance.View view = known;
        while (!isFinished() && time >= stop) {
            if (stop >= schedule.horizon()) {
                throw failure(Failure.UNSETTLED);
            }
            countStep();
            passTo(Switches.after(stop));
            view = null;
        }
        if (!isFinished() && elapsed == 0) {
            double span = schedule.isSteady(next) ? Math.max(1, time) : schedule.times()[next] - time;
            control.restart(Math.max(span, 1e-6 * time), state, floors.values, view != null ? view : view());
        }
    }

    private Balance.View view() {
        return integrator.balance.at(time, state, floors.values, coefficients);
    }

    boolean isFinished() {
        return next == schedule.times().length;
    }

    Floors floors() {
        return floors;
    }

    Lane lane() {
        return lane;
    }

    void enter(Lane free) {
        lane = free;
        lane.set(Step.STATES, state);
        lane.set(Step.STATES + state.length, floors.values);
        lane.set(Step.STATES + 2 * state.length, coefficients);
    }

    /** Sets up the next trial step, and tells whether it needs the interpolant. */
    boolean propose() {
        double[] times = schedule.times();
        double most = trace == null ? Double.POSITIVE_INFINITY : trace.longestStepFrom(time);
        double wanted = Math.min(control.wanted(), most);
        double careful = Math.min(control.careful(), most);
        double reach = elapsed + STRETCH * careful;
        double target = times[next] < stop && stop - origin > reach ? times[next] : stop;
        for (int k = next + 1; k < times.length && target < stop && times[k] - origin <= reach; k++) {
            target = times[k];
        }
        double remaining = (target - origin) - elapsed;
        landing = target - origin <= reach;
        // Room is left for a careful step, in which stiff states forget the errors of this one.
        size = landing ? remaining : remaining < 2 * careful ? remaining / 2 : Math.min(wanted, remaining - careful);
        end = landing ? target : Math.max(time, origin + (elapsed + size));
        lane.set(Step.START, time);
        lane.set(Step.END, end);
        lane.set(Step.SIZE, size);
        return isInterpolating();
    }

    private boolean isInterpolating() {
        return schedule.times()[next] < end;
    }

    /** Accepts or rejects the trial step, which has been run. */
    void conclude() {
        try {
            judge();
        } catch (SolveException e) {
            if (attempt != Attempt.FINER) {
                throw e;
            }
            retry(Attempt.REPEATED, Double.POSITIVE_INFINITY);
        }
        if (isFinished() && attempt == Attempt.FIRST) {
            floors.betterSize(schedule.groups()).ifPresent(better -> retry(Attempt.FINER, better));
        }
    }

    private void retry(Attempt another, double mostBorrowed) {
        attempt = another;
        begin(mostBorrowed);
        enter(lane);
    }

    private void judge() {
        countStep();
        int[] slots = integrator.program.slots(Step.ADVANCE);
        double error = lane.get(slots[state.length + Step.ERROR]);
        double lasting = lane.get(slots[state.length + Step.LASTING_ERROR]);
        if (isInterpolating()) {
            error = Math.max(error, lane.get(integrator.program.slots(Step.INTERPOLATE)[3 * state.length]));
        }
        if (lasting <= 1 && (error <= 1 || !landing)) {
            control.accept(size, error, lasting);
            accept(slots);
        } else if (Double.isFinite(error) && lane.get(slots[state.length + Step.JUMPED]) != 0 && hasLocatedJump()) {
            accept(slots);
        } else {
            control.reject(size, error, lasting);
            if (control.wanted() < Math.max(Math.ulp(elapsed), Switches.after(0))) {
                throw failure(Double.isFinite(error) ? Failure.SINGULAR : Failure.UNDEFINED);
            }
        }
    }

    /** A state that a jump sets moving from 0 is never within a relative tolerance; but the jump's time can be. */
    private boolean hasLocatedJump() {
        return size <= Math.max(1e-3 * integrator.tolerances.relative() * time, 64 * Math.ulp(time));
    }

    private void accept(int[] slots) {
        record(end, size);
        while (isInterpolating()) {
            interpolate(slots);
        }
        boolean quiet = schedule.isSteady(next) && isQuiet(slots);
        for (int i = 0; i < state.length; i++) {
            state[i] = lane.get(slots[i]);
        }
        for (int i = 0; i < state.length; i++) {
            lane.set(Step.STATES + i, state[i]);
            lane.set(Step.STATES + state.length + i, floors.update(i, state[i]));
        }
        elapsed = landing ? end - origin : elapsed + size;
        time = end;
        if (landing) {
            readUpTo(time);
            resume(null);
        } else if (quiet && hasSettled()) {
            readUpTo(Output.STEADY_STATE);
        }
    }

    private void interpolate(int[] slots) {
        int[] extra = integrator.program.slots(Step.INTERPOLATE);
        double[] weights = Rodas5P.weights((schedule.times()[next] - time) / (end - time));
        int at = schedule.offsets()[next];
        for (int i : schedule.states()[next]) {
            // By differences, so that a state that does not move keeps its bits.
            double change = weights[1] * (lane.get(slots[i]) - state[i]);
            for (int q = 0; q < 3; q++) {
                change += weights[2 + q] * lane.get(extra[q * state.length + i]);
            }
            readings[at++] = state[i] + change;
        }
        next++;
    }

    private void readUpTo(double latest) {
        for (; !isFinished() && schedule.times()[next] <= latest; next++) {
            int at = schedule.offsets()[next];
            for (int i : schedule.states()[next]) {
                readings[at++] = state[i];
            }
        }
    }

    private boolean isQuiet(int[] slots) {
        for (int i = 0; i < state.length; i++) {
            double allowed = floors.values[i] + integrator.tolerances.relative() * Math.abs(state[i]);
            if (Math.abs(lane.get(slots[i]) - state[i]) > QUIET * allowed) {
                return false;
            }
        }
        return true;
    }

    private boolean hasSettled() {
        return stop >= schedule.horizon()
                && (trace == null || trace.maySettleAt(time))
                && integrator.balance.isSteady(time, stop, state, floors.values, coefficients);
    }

    private void record(double until, double length) {
        if (trace != null) {
            trace.entries.add(new Trace.Entry(time, until, length, state.clone(), next));
        }
    }

    private void countStep() {
        if (++steps > mostSteps) {
            throw failure(schedule.isSteady(next) ? Failure.UNSETTLED : Failure.TOO_MANY_STEPS);
        }
    }

    private SolveException failure(Failure failure) {
        return failure.at(time, schedule.name(), integrator, initial, state, view().derivatives());
    }
}
