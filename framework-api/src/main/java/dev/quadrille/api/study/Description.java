package dev.quadrille.api.study;

import dev.quadrille.api.Setting;
import java.util.List;

/**
 * What a user may write for a plugin, or in one of the study's own tables.
 *
 * @param kind "model", "prior", "rule", "estimator" or "table"
 * @param probeColumns a model's; empty for other kinds
 * @param acceptsOtherColumns whether probes may have columns of the study's own naming
 */
public record Description(
        String kind,
        String type,
        String summary,
        List<Setting<?>> settings,
        List<Setting<?>> probeColumns,
        boolean acceptsOtherColumns) {
    public Description(String kind, String type, String summary, List<Setting<?>> settings) {
        this(kind, type, summary, settings, List.of(), false);
    }
}
