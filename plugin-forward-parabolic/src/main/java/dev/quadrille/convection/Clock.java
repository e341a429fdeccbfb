package dev.quadrille.convection;

import dev.quadrille.api.Value;

/** Equal steps from time 0. */
record Clock(double endTime, int steps) {
    double stepLength() {
        return endTime / steps;
    }

    /** A time over the step length. A time that misses a step only by rounding is that step. */
    double stepAt(Value time) {
        double step = time.number() / endTime * steps;
        if (Math.abs(step - Math.rint(step)) <= 8 * Math.ulp(step)) {
            step = Math.rint(step);
        }
        if (step < 0 || step > steps) {
            throw time.mustBe("from 0 to end-time, which is " + endTime);
        }
        return step;
    }
}
