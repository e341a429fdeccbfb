package dev.quadrille.api.text;

import dev.quadrille.api.study.BestFit;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Sampling;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The part of a run's summary below its moments: events, the fit, and how far the samples can be trusted. */
final class PosteriorNotes {
    private static final double STRONG_CORRELATION = 0.7;

    /** With fewer, each tail of a 95% band rests on a handful of samples. */
    private static final int FEW_SAMPLES = 200;

    private final Sheet out;

    PosteriorNotes(Sheet out) {
        this.out = out;
    }

    void print(RunResult result) {
        events(result.events());
        List<String> notes = new ArrayList<>();
        result.bestFit().ifPresent(best -> notes.add(fit(best)));
        result.sampling()
                .flatMap(sampling -> strongestCorrelation(result, sampling))
                .ifPresent(notes::add);
        source(result).ifPresent(notes::add);
        if (!notes.isEmpty()) {
            out.gap();
            notes.forEach(note -> out.paragraph(note));
        }
    }

    private void events(List<RunResult.Event> events) {
        if (events.isEmpty()) {
            return;
        }
        List<List<String>> rows = new ArrayList<>(List.of(List.of("Event", "probability", "standard error")));
        for (RunResult.Event event : events.subList(0, Math.min(events.size(), out.mostRows()))) {
            double error = event.standardError();
            rows.add(List.of(
                    event.condition().replaceAll("\\p{Cntrl}", " "),
                    error > 0 ? Digits.toPlace(event.probability(), error) : Digits.significant(event.probability(), 3),
                    Digits.significant(error, 1)));
        }
        out.gap();
        out.table(rows);
        if (events.size() > out.mostRows()) {
            out.line("... and " + Digits.count(events.size() - out.mostRows()) + " more");
        }
    }

    private static String fit(BestFit best) {
        String chi2 = "chi2 = " + Digits.significant(best.chi2(), best.chi2() < 100 ? 3 : 4) + " for "
                + Digits.toPlace(best.degreesOfFreedom(), 0.1) + " degrees of freedom";
        return switch (best.verdict()) {
            case CONSISTENT ->
                "The model fits the data: " + chi2 + ", p = " + Digits.significant(best.pValue(), 2) + ".";
            case POOR_FIT ->
                "WARNING: the model cannot fit the data. At best " + chi2 + ", p "
                        + (best.pValue() < 1e-12 ? "< 1e-12" : "= " + Digits.significant(best.pValue(), 1))
                        + ". The figures mislead until that is mended: look for outliers in fit.csv,"
                        + " too small a noise, too narrow a prior, or something that the model lacks.";
            case NOISE_TOO_LARGE ->
                "WARNING: the noise looks too large. The best fit has only " + chi2
                        + ", so the posterior may be wider than it need be.";
            case TOO_FEW_DATA -> "There are too few data to test the fit: " + chi2 + ".";
            case NOISE_FITTED ->
                "The noise level is fitted, so chi2 does not test the model; see the residuals in fit.csv.";
        };
    }

    /** Among the parameters, where it shows what the data cannot tell apart. */
    private static Optional<String> strongestCorrelation(RunResult result, Sampling sampling) {
        Set<String> parameters =
                result.parameters().stream().map(RunResult.Unknown::name).collect(Collectors.toSet());
        List<String> names = sampling.names();
        String note = null;
        double strongest = STRONG_CORRELATION;
        for (int q = 0; q < names.size() && parameters.contains(names.get(q)); q++) {
            double[] row = sampling.correlations().get(q);
            for (int p = 0; p < q; p++) {
                if (Math.abs(row[p]) > strongest) {
                    strongest = Math.abs(row[p]);
                    note = "The most correlated parameters are " + names.get(p) + " and " + names.get(q) + ": "
                            + Digits.toPlace(row[p], strongest > 0.99 ? 1e-4 : 1e-2) + ".";
                }
            }
        }
        return Optional.ofNullable(note);
    }

    private static Optional<String> source(RunResult result) {
        if (result.sampling().isPresent()) {
            long size = Math.round(result.sampling().get().effectiveSize());
            return Optional.of("Medians, bands and probabilities rest on " + (size < FEW_SAMPLES ? "ONLY " : "")
                    + Digits.count(size) + " effective samples, outside the tolerance.");
        }
        boolean closedForm = !result.predictions().isEmpty()
                && !result.predictions().getFirst().quantiles().isEmpty();
        if (closedForm) {
            return Optional.of("Without samples, only an event that reads a single row has a probability.")
                    .filter(_ -> result.events().stream().anyMatch(event -> Double.isNaN(event.probability())));
        }
        if (result.estimator().equals("auto") || result.parameters().isEmpty()) {
            return Optional.of("This run gave no samples, so there are no bands or probabilities.")
                    .filter(_ -> !result.events().isEmpty());
        }
        return Optional.of(
                "For bands, probabilities and a check of the fit, leave out the estimator's type and its own keys.");
    }
}
