package dev.quadrille.api.field;

import dev.quadrille.api.Value;
import java.util.List;

/** The points at which a {@link Field} has values. */
public sealed interface Shape permits Grid, Mesh {
    int size();

    List<String> coordinateNames();

    /** The coordinates of a point, each a number or text. */
    List<Value> coordinates(int point);
}
