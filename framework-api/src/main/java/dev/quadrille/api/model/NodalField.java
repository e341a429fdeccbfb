package dev.quadrille.api.model;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;

/**
 * An unknown that is a field: its values at a domain's free nodes, one slice after another.
 *
 * @param name what results call it, such as {@code initial-state}
 * @param slices 1, or the number of time steps for a field that changes in time
 */
public record NodalField(String name, Domain domain, int slices) {
    public int size() {
        return Math.multiplyExact(domain.size(), slices);
    }

    /** A view that makes each parameter only when asked for it. There may be millions, so never copy it. */
    public List<Parameter> parameters() {
        return new AbstractList<>() {
            @Override
            public Parameter get(int index) {
                return new Parameter(name + "[" + (Objects.checkIndex(index, size()) + 1) + "]", 0);
            }

            @Override
            public int size() {
                return NodalField.this.size();
            }
        };
    }
}
