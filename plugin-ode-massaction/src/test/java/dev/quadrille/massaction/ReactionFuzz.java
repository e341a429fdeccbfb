package dev.quadrille.massaction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Origin;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.massaction.network.ReactionList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Reads reactions with seeded edits, of which some repeat a piece up to and beyond the longest reaction. */
final class ReactionFuzz {
    private static final String[] PIECES =
            "A|B|2|0|1.5|99999999999| | |+|->|<->|⇌|:|a|b|,|(|)|*|-|<|\n|\ud83d|e3|amount(|+ 100 A|*a|+a|^a|root(a,|-("
                    .split("\\|");

    private ReactionFuzz() {}

    public static void main(String[] arguments) {
        Map<String, Value> rates = Settings.of(Map.of("a", 2.0, "b", 0.5)).values();
        SplittableRandom random = new SplittableRandom(1);
        int read = 0;
        for (int trial = 0; trial < 3000; trial++) {
            StringBuilder text = new StringBuilder(trial % 2 == 0 ? "2 A + B -> C : a" : "A <-> B : a, b");
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int from = random.nextInt(4) == 0 ? text.length() : random.nextInt(text.length() + 1);
                int times = random.nextInt(8) == 0 ? 1 << random.nextInt(18) : 1;
                text.replace(from, from + random.nextInt(3), PIECES[random.nextInt(PIECES.length)].repeat(times));
            }
            try {
                ReactionList.read(Value.of(List.of(text.toString()), Origin.inCode("r")), rates, Map.of());
                read++;
            } catch (InputException e) {
                assertThat(e).hasMessageContaining(";");
            }
        }
        assertThat(read).isBetween(40, 1500);
    }
}
