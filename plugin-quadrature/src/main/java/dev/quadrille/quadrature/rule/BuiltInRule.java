package dev.quadrille.quadrature.rule;

import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.rule.Quadrature;
import dev.quadrille.api.rule.QuadratureRule;
import java.util.Map;

/** What the built-in rules share: their names, their range, and level 0. */
abstract class BuiltInRule implements QuadratureRule {
    private final String type;
    private final String summary;
    private final Map<StandardVariable, Offer> offers;

    /** What a rule offers for one variable. */
    record Offer(int rank, int lastLevel) {}

    BuiltInRule(String type, String summary, Map<StandardVariable, Offer> offers) {
        this.type = type;
        this.summary = summary;
        this.offers = offers;
    }

    /** A level from 1 to the last, for a supported variable. */
    abstract Quadrature build(StandardVariable variable, int level);

    @Override
    public String type() {
        return type;
    }

    @Override
    public String summary() {
        return summary;
    }

    @Override
    public boolean supports(StandardVariable variable) {
        return offers.containsKey(variable);
    }

    @Override
    public int rank(StandardVariable variable) {
        return supports(variable) ? offer(variable).rank() : 0;
    }

    @Override
    public int lastLevel(StandardVariable variable) {
        return offer(variable).lastLevel();
    }

    @Override
    public Quadrature level(StandardVariable variable, int level) {
        if (level < 0 || level > lastLevel(variable)) {
            throw new IllegalArgumentException(type + " has levels 0 to " + lastLevel(variable) + ", not " + level);
        }
        return level == 0 ? new Quadrature(new double[] {0}, new double[] {1}, 1) : build(variable, level);
    }

    private Offer offer(StandardVariable variable) {
        Offer offer = offers.get(variable);
        if (offer == null) {
            throw new IllegalArgumentException(type + " is no rule for the " + variable + " variable");
        }
        return offer;
    }
}
