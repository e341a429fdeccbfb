package dev.quadrille.api.model;

import java.util.List;
import java.util.stream.IntStream;

/**
 * An unknown input of a model.
 *
 * @param nominal its value in a solve that names no point
 */
public record Parameter(String name, double nominal) {
    /** The parameters {@code y1}, {@code y2}, ..., each nominally 0. */
    public static List<Parameter> numbered(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(j -> new Parameter("y" + j, 0))
                .toList();
    }
}
