package dev.quadrille.api.field;

import java.util.List;

/**
 * Numbers at each point of a shape. Writers draw from the shape, and know no model.
 *
 * @param byProduct whether the study did not ask for it, so that no tolerance covers it
 */
public record Field(String name, Shape shape, List<Component> components, boolean byProduct) {
    /** A value for each point of the shape; do not change them. */
    public record Component(String name, double[] values) {}

    public Field {
        components = List.copyOf(components);
    }
}
