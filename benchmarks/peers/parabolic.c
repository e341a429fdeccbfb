/* The parabolic model with LAPACK's DPTSV at each step.
 *
 * Arguments: the source ("product" for 100 t x, "kink" for 100 |x - t|), then the 64 parameters.
 * Prints the processor seconds of the fastest of several solves, and q(1, 0.5). Loads are tabulated before timing. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CELLS = 2048, STEPS = 2048, TERMS = 64, SOLVES = 15 };

void dptsv_(const int *n, const int *sides, double *diagonal, double *off, double *b, const int *ldb, int *info);

static const double h = 1.0 / CELLS, tau = 1.0 / STEPS;
static double loads[STEPS][CELLS + 1];

static void tabulate(int kink) {
    for (int step = 0; step < STEPS; step++) {
        for (int cell = 0; cell < CELLS; cell++) {
            for (int sign = -1; sign <= 1; sign += 2) {
                double place = 0.5 + sign * 0.5 / sqrt(3), t = (step + 1) * tau, x = (cell + place) * h;
                double share = 100 * (kink ? fabs(x - t) : t * x) * tau * h / 2;
                loads[step][cell] += (1 - place) * share;
                loads[step][cell + 1] += place * share;
            }
        }
    }
}

static double solve(const double *y) {
    const int inner = CELLS - 1, one = 1;
    double u[CELLS], diagonal[CELLS], off[CELLS], d[CELLS], e[CELLS], b[CELLS], q[CELLS + 1] = {0};
    for (int cell = 0; cell < CELLS; cell++) {
        int j = cell / (CELLS / TERMS) + 1;
        u[cell] = 1 + y[j - 1] * 0.9 / (j * j);
    }
    for (int i = 0; i < inner; i++) {
        diagonal[i] = 4 * h / 6 + tau * (u[i] + u[i + 1]) / h;
        off[i] = h / 6 - tau * u[i + 1] / h;
    }
    for (int step = 0; step < STEPS; step++) {
        int info;
        for (int i = 0; i < inner; i++) {
            b[i] = h / 6 * (q[i] + 4 * q[i + 1] + q[i + 2]) + loads[step][i + 1];
        }
        memcpy(d, diagonal, inner * sizeof *d);
        memcpy(e, off, inner * sizeof *e);
        dptsv_(&inner, &one, d, e, b, &inner, &info);
        if (info != 0) exit(1);
        memcpy(q + 1, b, inner * sizeof *b);
    }
    return q[CELLS / 2];
}

int main(int argc, char **argv) {
    if (argc != 2 + TERMS) return 2;
    double y[TERMS], least = INFINITY, value = 0;
    for (int j = 0; j < TERMS; j++) y[j] = atof(argv[2 + j]);
    tabulate(strcmp(argv[1], "kink") == 0);
    for (int k = 0; k < SOLVES; k++) {
        clock_t start = clock();
        value = solve(y);
        least = fmin(least, (double) (clock() - start) / CLOCKS_PER_SEC);
    }
    printf("%.17g %.17g\n", least, value);
    return 0;
}
