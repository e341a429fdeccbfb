package dev.quadrille.quadrature.smolyak;

/** What is kept of a solve. */
record Sample(double misfit, double[] predictions) {}
