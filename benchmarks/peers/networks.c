/* CVODE on a reaction network, whose right-hand side and Jacobian are in the generated network.h.
 *
 * usage: networks INPUT dense|klu|klu-amd RELATIVE ABSOLUTE
 * INPUT has the number of integrations, and for each its coefficients, initial state, output times and stops.
 * Prints the least processor time for them all, then each state at each output time; or only -1 if CVODE fails.
 */
#include <cvode/cvode.h>
#include <math.h>
#include <nvector/nvector_serial.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_klu.h>
#include <time.h>

#include "network.h"

typedef struct { int size; double *values; } List;
typedef struct { List coefficients, initial, times, stops; double *states; } Job;

static int dense;

static List read_list(FILE *in) {
    List list;
    if (fscanf(in, "%d", &list.size) != 1) exit(1);
    list.values = calloc(list.size + 1, sizeof(double));
    for (int k = 0; k < list.size; k++)
        if (fscanf(in, "%lf", &list.values[k]) != 1) exit(1);
    return list;
}

static int rhs(double t, N_Vector y, N_Vector f, void *coefficients) {
    derivatives(t, NV_DATA_S(y), coefficients, NV_DATA_S(f));
    return 0;
}

/* I - gamma J in one pass, which is quicker than leaving the sum to CVODE. */
static int system_matrix(double t, N_Vector y, N_Vector f, SUNMatrix matrix, sunbooleantype may_reuse,
                         sunbooleantype *fresh, double gamma, void *coefficients, N_Vector a, N_Vector b, N_Vector c) {
    static double entries[ENTRIES];
    jacobian(t, NV_DATA_S(y), coefficients, entries);
    *fresh = 1;
    if (dense) {
        SUNMatZero(matrix);
    } else {
        memcpy(SM_INDEXPTRS_S(matrix), COLUMNS, sizeof COLUMNS);
        memcpy(SM_INDEXVALS_S(matrix), ROWS, sizeof ROWS);
    }
    for (int j = 0; j < STATES; j++)
        for (int k = COLUMNS[j]; k < COLUMNS[j + 1]; k++)
            *(dense ? &SM_ELEMENT_D(matrix, ROWS[k], j) : &SM_DATA_S(matrix)[k]) = (ROWS[k] == j) - gamma * entries[k];
    return 0;
}

static int integrate(void *cvode, N_Vector y, Job *job) {
    memcpy(NV_DATA_S(y), job->initial.values, STATES * sizeof(double));
    CVodeSetUserData(cvode, job->coefficients.values);
    double t = 0;
    int next = 0;
    for (int s = 0; s < job->stops.size; s++) {
        double stop = job->stops.values[s], start = t;
        /* CVODE cannot start on a span of a few roundings. */
        double resolved = start * (1 + 1e-14);
        CVodeReInit(cvode, start, y);
        CVodeSetStopTime(cvode, stop);
        for (; next < job->times.size && job->times.values[next] <= stop; next++) {
            double time = job->times.values[next];
            if (time > resolved && CVode(cvode, time, y, &t, CV_NORMAL) < 0) return 0;
            memcpy(job->states + next * STATES, NV_DATA_S(y), STATES * sizeof(double));
        }
        if (t < stop && stop > resolved && CVode(cvode, stop, y, &t, CV_NORMAL) < 0) return 0;
        t = nextafter(stop, INFINITY);
    }
    return 1;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}

int main(int argc, char **argv) {
    FILE *in = fopen(argv[1], "r");
    int count;
    if (!in || fscanf(in, "%d", &count) != 1) return 1;
    Job *jobs = calloc(count, sizeof(Job));
    for (Job *job = jobs; job < jobs + count; job++) {
        job->coefficients = read_list(in);
        job->initial = read_list(in);
        job->times = read_list(in);
        job->stops = read_list(in);
        job->states = calloc(job->times.size * STATES, sizeof(double));
    }

    SUNContext context;
    SUNContext_Create(SUN_COMM_NULL, &context);
    SUNContext_ClearErrHandlers(context);
    dense = strcmp(argv[2], "dense") == 0;
    N_Vector y = N_VNew_Serial(STATES, context);
    N_VConst(0, y);
    N_VEnableFusedOps_Serial(y, 1);
    SUNMatrix matrix = dense ? SUNDenseMatrix(STATES, STATES, context)
                             : SUNSparseMatrix(STATES, STATES, ENTRIES, SUN_CSC_MAT, context);
    SUNLinearSolver solver = dense ? SUNLinSol_Dense(y, matrix, context) : SUNLinSol_KLU(y, matrix, context);
    if (strcmp(argv[2], "klu-amd") == 0) SUNLinSol_KLUSetOrdering(solver, 0);
    /* Else KLU would analyse the pattern anew at each restart. */
    solver->ops->initialize = NULL;
    void *cvode = CVodeCreate(CV_BDF, context);
    CVodeInit(cvode, rhs, 0, y);
    CVodeSStolerances(cvode, atof(argv[3]), atof(argv[4]));
    CVodeSetLinearSolver(cvode, solver, matrix);
    CVodeSetLinSysFn(cvode, system_matrix);
    CVodeSetMaxNumSteps(cvode, 20000);
    CVodeSetMaxHnilWarns(cvode, -1);

    double least = INFINITY, end = now() + 0.05;
    do {
        double start = now();
        for (int k = 0; k < count; k++)
            if (!integrate(cvode, y, jobs + k)) return puts("-1") < 0;
        least = fmin(least, now() - start);
    } while (now() < end);
    printf("%.17g\n", least);
    for (Job *job = jobs; job < jobs + count; job++)
        for (int k = 0; k < job->times.size * STATES; k++) printf("%.17g\n", job->states[k]);
}
