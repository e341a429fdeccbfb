package dev.quadrille.api.prior;

/** The variables that estimators integrate over. Both are symmetric about 0. */
public enum StandardVariable {
    /** Uniform on [-1, 1], with density 1/2. */
    UNIFORM,
    /** N(0, 1). */
    NORMAL
}
