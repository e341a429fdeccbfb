package dev.quadrille.shell;

import org.apache.felix.service.command.Converter;
import org.jspecify.annotations.Nullable;

/** Has Gogo print a run as one line, where it would list every getter. */
final class JobConverter implements Converter {
    @Override
    public @Nullable Object convert(Class<?> wanted, Object value) {
        return null;
    }

    @Override
    public @Nullable CharSequence format(Object value, int level, Converter parts) {
        return value instanceof Job ? value.toString() : null;
    }
}
