package dev.quadrille.api.study;

import java.util.List;

/**
 * What it takes to repeat a run.
 *
 * @param study with any overrides applied
 * @param bundles for each installed plugin, the name and version of its bundle
 */
public record Provenance(Study study, List<String> bundles) {}
