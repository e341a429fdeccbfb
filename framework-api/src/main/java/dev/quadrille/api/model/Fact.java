package dev.quadrille.api.model;

/**
 * A number that a model found as it was prepared, and that a user should know.
 *
 * @param name for programs, such as {@code model.coefficient.variance-kept}
 * @param text a sentence for people, with the number in it
 */
public record Fact(String name, double value, String text) {}
