package dev.quadrille.api.model;

import dev.quadrille.api.field.Shape;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** A simulator that can give whole fields, such as its coefficient or its solution, beside the probes' values. */
@ConsumerType
public interface FieldSimulator extends Simulator {
    /** A field, named as {@code [predict] fields} lists it and as its file is called. */
    record Offer(String name, Shape shape) {}

    List<Offer> fields();

    /**
     * A simulator whose outputs are the probes', with the same bits, followed by each named field's values in the order
     * of its shape. It states the {@link #accuracy} of them all. It may share this simulator's resources, since it is
     * never closed, nor used after this one is.
     *
     * @param names some of the {@link #fields}, each once
     */
    Simulator withFields(List<String> names);
}
