package dev.quadrille.engine.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quadrille.api.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalFileTest {
    private static final double SLOW = 1e9;
    private static final Path SAMPLE = Path.of("src/test/resources/journal-1");

    @TempDir
    Path folder;

    private Journal open(String revision) {
        return Journal.in(folder, true, new Journal.Identity(() -> Map.of("the prior", "0123"), () -> revision));
    }

    private static Series series(Journal journal) {
        return journal.series(new double[] {1, 2}, 2, 2, 1);
    }

    private static Key key(Series series, int i) {
        return series.key(new double[] {i, -0.5});
    }

    private static double[] outputs(int i) {
        return new double[] {1.0 / i, -Math.sqrt(i)};
    }

    private void fill(int count, double nanos) {
        try (Journal journal = open("a")) {
            Series series = series(journal);
            for (int i = 0; i < count; i++) {
                series.add(key(series, i), outputs(i), nanos);
            }
            journal.commit();
        }
    }

    private long found(String revision, IntStream wanted, double nanos) {
        try (Journal journal = open(revision)) {
            Series series = series(journal);
            return wanted.filter(i -> Arrays.equals(series.find(key(series, i), nanos), outputs(i)))
                    .count();
        }
    }

    private void copySample() throws IOException {
        Files.copy(SAMPLE.resolve(Journal.NAME), folder.resolve(Journal.NAME), StandardCopyOption.REPLACE_EXISTING);
        Files.copy(SAMPLE.resolve("record.txt"), folder.resolve(RunRecord.NAME), StandardCopyOption.REPLACE_EXISTING);
    }

    @Test
    void aJournalOfFormatOneOpensWhole() throws IOException {
        copySample();
        assertThat(found("a", IntStream.range(0, 30), SLOW)).isEqualTo(20);
    }

    @Test
    void anotherRevisionOrFormatIsRefusedByName() throws IOException {
        copySample();
        assertThatThrownBy(() -> open("b")).hasMessageContaining("a change in the model's revision;");
        Path record = folder.resolve(RunRecord.NAME);
        Files.writeString(record, Files.readString(record).replace("format: 1", "format: 2"));
        assertThatThrownBy(() -> open("a")).hasMessageContaining("has format 2");
    }

    @Test
    void aJournalCopiedToAnotherRunGivesNothing() throws IOException {
        copySample();
        Path record = folder.resolve(RunRecord.NAME);
        Files.writeString(record, Files.readString(record).replace("revision: a", "revision: b"));
        assertThat(found("b", IntStream.range(0, 20), SLOW)).isZero();
    }

    @Test
    void damageNeverGivesAWrongSolve() throws IOException {
        byte[] whole = Files.readAllBytes(SAMPLE.resolve(Journal.NAME));
        for (int at = 0; at < whole.length; at++) {
            if (whole[at] != 0 && at % 7 == 0) {
                copySample();
                byte[] damaged = whole.clone();
                damaged[at] ^= 0x10;
                Files.write(folder.resolve(Journal.NAME), damaged);
                try (Journal journal = open("a")) {
                    Series series = series(journal);
                    for (int i = 0; i < 20; i++) {
                        double[] stored = series.find(key(series, i), SLOW);
                        assertThat(stored == null ? outputs(i) : stored).isEqualTo(outputs(i));
                    }
                } catch (InputException e) {
                    assertThat(e).hasMessageContainingAll(Journal.NAME, "--overwrite");
                }
            }
        }
    }

    @Test
    void quickSolvesAreAllFoundInOrderAndSlowOnesInAnyOrder() throws IOException {
        int many = 500_000; // more than memory holds at once
        fill(many, 2e4);
        assertThat(found("a", IntStream.range(0, many), Double.POSITIVE_INFINITY))
                .isEqualTo(many);
        Files.delete(folder.resolve(Journal.NAME));
        fill(3000, SLOW);
        assertThat(found("a", IntStream.range(0, 3000).map(i -> (i + 1) * 1237 % 3000), SLOW))
                .isEqualTo(3000);
    }

    @Test
    void aRunThatRetracesItsCourseFindsEveryQuickSolve() {
        try (Journal journal = open("a")) {
            Series series = series(journal);
            for (int i = 0; i < 300; i++) {
                double[] reused = outputs(i);
                series.add(key(series, i), reused, 1);
                Arrays.fill(reused, 0);
                if (i % 100 == 0) {
                    journal.commit();
                }
            }
            journal.rewind();
            for (int i = 0; i < 300; i++) {
                assertThat(series.find(key(series, i), 1)).isEqualTo(outputs(i));
            }
        }
    }

    @Test
    void quickSolvesAreStoredOnlyOnceTheOpeningIsPaidFor() {
        assertThat(Allowance.shareAt(0)).isPositive().isLessThan(Allowance.shareAt(11_000_000_000L));
        try (Journal journal = open("a")) {
            assertThat(series(journal).keeps(1e6)).isTrue();
            assertThat(series(journal).keeps(1e4)).isFalse();
            assertThat(journal.series(new double[0], 2, 1_000_000, 1).keeps(1e8))
                    .isFalse();
        }
        assertThat(series(Journal.none()).keeps(Double.POSITIVE_INFINITY)).isFalse();
    }

    /** Sparse grids differ in signs, places and last bits alone. */
    @Test
    void eachHalfOfAKeyTellsStructuredPointsApart() {
        double[] nodes = {0, -0.0, 1, -1, Math.nextUp(1.0), 0.5, -0.5};
        Set<Long> highs = new HashSet<>();
        Set<Long> lows = new HashSet<>();
        int count = 0;
        for (int code = 0; code < 7 * 7 * 7 * 7 * 7; code++) {
            for (int length = 5; length < 7; length++) {
                double[] point = new double[length];
                for (int j = 0, rest = code; j < length; j++, rest /= 7) {
                    point[j] = nodes[rest % 7];
                }
                for (int kind = 0; kind < 2; kind++, count++) {
                    Key key = Key.ZERO.then(new double[] {kind}).then(point);
                    highs.add(key.high());
                    lows.add(key.low());
                }
            }
        }
        assertThat(highs.size()).isEqualTo(count).isEqualTo(lows.size());
    }
}
