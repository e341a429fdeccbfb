package dev.quadrille.helmholtz.boundary;

/** What the curve contributes to a kernel between the target i and the source j, with d = x_i - x_j. */
enum Factor {
    ONE,
    /** d . n_i */
    TARGET_NORMAL,
    /** d . n_j */
    SOURCE_NORMAL,
    /** n_i . n_j */
    NORMALS,
    /** (d . n_i) (d . n_j) / |d|^2 */
    PROJECTIONS;

    /** This factor's row, among one for each. */
    @SuppressWarnings("EnumOrdinal") // the rows live no longer than a solve
    double[] in(double[][] rows) {
        return rows[ordinal()];
    }

    /** With i and j exchanged, this factor is {@link #mirrorSign} times that one. */
    Factor mirror() {
        return this == TARGET_NORMAL ? SOURCE_NORMAL : this == SOURCE_NORMAL ? TARGET_NORMAL : this;
    }

    double mirrorSign() {
        return mirror() == this ? 1 : -1;
    }
}
