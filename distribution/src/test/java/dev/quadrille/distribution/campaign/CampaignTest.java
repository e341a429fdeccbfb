package dev.quadrille.distribution.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quadrille.api.study.RunResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The default estimator on random problems with known answers. The profile "campaign" runs 500, at both tolerances. */
class CampaignTest {
    @Test
    void convergedMeansRight() {
        int problems = Integer.getInteger("campaign.problems", 0);
        List<RandomStudy> studies = IntStream.range(0, problems > 0 ? problems : 22)
                .mapToObj(RandomStudy::new)
                .filter(study -> problems > 0 || study.tolerance > 1e-3)
                .toList();
        List<Double> errors = new ArrayList<>();
        List<Long> solves = new ArrayList<>();
        for (RandomStudy study : studies) {
            RunResult result = Plain.run(study.study);
            double error = study.error(result) / study.tolerance;
            if (!result.converged() || error > 1) {
                System.out.printf("%s: %s, off by %.2f tolerances%n", study.description, result.stop(), error);
            }
            if (result.converged()) {
                errors.add(error);
                solves.add(result.forwardSolves());
            }
        }
        Collections.sort(errors);
        Collections.sort(solves);
        long within = errors.stream().filter(error -> error <= 1).count();
        System.out.printf(
                "%d of %d converged, %d of those within the tolerance; error in tolerances: median %.2f, worst %.2f; solves: median %d, 90th percentile %d%n",
                errors.size(),
                studies.size(),
                within,
                errors.get(errors.size() / 2),
                errors.getLast(),
                solves.get(solves.size() / 2),
                solves.get(solves.size() * 9 / 10));
        assertThat(errors)
                .hasSizeGreaterThanOrEqualTo(studies.size() * 95 / 100)
                .allMatch(error -> error < 10);
        assertThat(within).isGreaterThanOrEqualTo(errors.size() * 95L / 100);
    }
}
