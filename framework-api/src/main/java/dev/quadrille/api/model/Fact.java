package dev.quadrille.api.model;

/**
 * A number that a model or an estimator found, and that a user should know.
 *
 * @param name for programs, such as {@code model.coefficient.variance-kept}
 * @param text a sentence for people, with the number in it; empty to keep it out of the summary
 */
public record Fact(String name, double value, String text) {}
