/* The lognormal elliptic model on the interval: assembly, then LAPACK's DPTSV.
 *
 * Arguments: the 64 parameters. Prints the processor seconds of a solve, in the fastest of several rounds, and q(0.5).
 * Modes and loads are tabulated before timing, and modes whose parameter is 0 are skipped. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CELLS = 2048, TERMS = 64, ROUNDS = 200, SOLVES = 100 };

void dptsv_(const int *n, const int *sides, double *diagonal, double *off, double *b, const int *ldb, int *info);

static _Alignas(64) double modes[TERMS][CELLS];
static double load[CELLS - 1];

static void tabulate(void) {
    for (int j = 1; j <= TERMS; j++) {
        for (int cell = 0; cell < CELLS; cell++) {
            double angle = j * M_PI * (cell + 0.5) / CELLS;
            modes[j - 1][cell] = 0.1 / (j * j) * (j % 2 == 0 ? cos(angle) : sin(angle));
        }
    }
    for (int node = 1; node < CELLS; node++) load[node - 1] = 100.0 * node / CELLS / CELLS;
}

static double solve(const double *y) {
    const int inner = CELLS - 1, one = 1;
    _Alignas(64) double u[CELLS] = {0}, diagonal[CELLS], off[CELLS], q[CELLS];
    int info;
    for (int j = 0; j < TERMS; j++) {
        if (y[j] == 0) continue;
        for (int cell = 0; cell < CELLS; cell++) u[cell] += y[j] * modes[j][cell];
    }
    for (int cell = 0; cell < CELLS; cell++) u[cell] = exp(u[cell]) * CELLS;
    for (int i = 0; i < inner; i++) {
        diagonal[i] = u[i] + u[i + 1];
        off[i] = -u[i + 1];
    }
    memcpy(q, load, sizeof load);
    dptsv_(&inner, &one, diagonal, off, q, &inner, &info);
    if (info != 0) exit(1);
    return q[CELLS / 2 - 1];
}

int main(int argc, char **argv) {
    if (argc != 1 + TERMS) return 2;
    double y[TERMS], least = INFINITY, value = 0;
    for (int j = 0; j < TERMS; j++) y[j] = atof(argv[1 + j]);
    tabulate();
    for (int round = 0; round < ROUNDS; round++) {
        clock_t start = clock();
        for (int k = 0; k < SOLVES; k++) value = solve(y);
        least = fmin(least, (double) (clock() - start) / CLOCKS_PER_SEC / SOLVES);
    }
    printf("%.17g %.17g\n", least, value);
    return 0;
}
