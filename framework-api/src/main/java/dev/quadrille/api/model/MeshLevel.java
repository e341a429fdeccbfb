package dev.quadrille.api.model;

/**
 * One discretisation of a {@link MultilevelSimulator}.
 *
 * @param number 0 for the study's own, negative for coarser ones and positive for finer ones
 * @param name as a message shows it, such as "512 cells"
 * @param cost of a solve, in solves of the study's own; a formula, never a timing, since results depend on it
 */
public record MeshLevel(int number, String name, double cost) {}
