package dev.quadrille.experiments;

import java.util.List;

/** A published experiment. To add one, implement this, list it in {@link Experiments}, and give it a section in the page. */
interface Experiment {
    /** On the command line, and in the page's markers {@code <!-- NAME -->} and {@code <!-- /NAME -->}. */
    String name();

    Findings run();

    /** The figures go to docs/experiments/, and the Markdown between the markers. */
    record Findings(List<Figure> figures, String markdown) {}
}
