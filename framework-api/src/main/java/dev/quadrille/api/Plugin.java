package dev.quadrille.api;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A service that a study chooses by its {@code type}. One instance serves many runs at once, so it keeps no state.
 */
@ConsumerType
public interface Plugin {
    /** The name in a study, such as {@code parabolic}. */
    String type();

    /** One sentence for {@code list} and {@code describe}. */
    String summary();

    /** The keys of this plugin's table, besides {@code type}. Any other key is refused. */
    default List<Setting<?>> settings() {
        return List.of();
    }
}
