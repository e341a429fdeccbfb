package dev.quadrille.engine.noise;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.numerics.table.MatrixFile;
import dev.quadrille.numerics.table.WrittenMatrix;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Reads the keys that have an entry for every row of the data as written, and drops the entries of missing values. */
final class DataLists {
    /** A covariance matrix of this size takes 800 MB, and minutes to factorise. */
    private static final int MOST_CORRELATED = 10_000;

    private final Settings table;
    private final BitSet leftOut;
    private final int written;
    private final String item;

    DataLists(Settings table, int kept, BitSet leftOut) {
        this.table = table;
        this.leftOut = leftOut;
        written = kept + leftOut.cardinality();
        item = leftOut.isEmpty() ? "datum" : "row of the data, even where its value is missing";
    }

    double[] means() {
        return kept(WrittenMatrix.vector(table.get(NoiseKeys.MEAN), written, item));
    }

    double[][] covariance(Value value) {
        if (written > MOST_CORRELATED) {
            throw value.origin()
                    .error("is for " + written + " data, and the limit is " + MOST_CORRELATED
                            + "; thin or average the data, or treat their noise as independent");
        }
        double[][] whole = value.content() instanceof String
                ? MatrixFile.read(
                        table.get(Setting.file(NoiseKeys.COVARIANCE.key(), NoiseKeys.COVARIANCE.help())), written, item)
                : WrittenMatrix.square(value, written, item);
        return keptRows().mapToObj(i -> kept(whole[i])).toArray(double[][]::new);
    }

    private double[] kept(double[] numbers) {
        return leftOut.isEmpty()
                ? numbers
                : keptRows().mapToDouble(i -> numbers[i]).toArray();
    }

    private IntStream keptRows() {
        return IntStream.range(0, written).filter(i -> !leftOut.get(i));
    }
}
