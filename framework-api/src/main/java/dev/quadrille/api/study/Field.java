package dev.quadrille.api.study;

import java.util.List;

/** Numbers at each point of a shape. Writers draw from the shape, and know no model. */
public record Field(String name, Shape shape, List<Component> components) {
    /** A value for each point of the shape; do not change them. */
    public record Component(String name, double[] values) {}

    public Field {
        components = List.copyOf(components);
    }
}
