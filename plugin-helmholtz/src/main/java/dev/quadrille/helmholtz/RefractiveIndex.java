package dev.quadrille.helmholtz;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.numerics.complex.Complex;
import dev.quadrille.numerics.table.CsvTable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A refractive index, constant or linear in the wavelength between the rows of a table. */
final class RefractiveIndex {
    private static final Setting<Double> WAVELENGTH = Setting.positive("wavelength", "in the unit of the radius");
    private static final Setting<Double> N = Setting.number("n", "the index's real part");
    private static final Setting<Double> K = Setting.number("k", "the index's imaginary part");
    private static final List<Setting<?>> COLUMNS = List.of(WAVELENGTH, N, K);
    private static final Setting<Path> FILE = Setting.file("file", "a table with the columns wavelength, n and k");
    private static final Setting<List<Settings>> ROWS =
            Setting.table("rows", "such a table's rows", COLUMNS).list();

    private final TreeMap<Double, Complex> byWavelength = new TreeMap<>();

    private RefractiveIndex() {}

    static RefractiveIndex read(Value value) {
        RefractiveIndex index = new RefractiveIndex();
        if (value.content() instanceof Map) {
            rows(new Settings(value).only(List.of(FILE, ROWS))).forEach(index::add);
            if (index.byWavelength.isEmpty()) {
                throw value.origin().error("has no rows; add some, each with wavelength, n and k");
            }
            return index;
        }
        List<Value> parts = value.content() instanceof Number
                ? List.of(value, Value.of(0, value.origin()))
                : value.content() instanceof List ? value.list() : List.of();
        if (parts.size() != 2) {
            throw value.mustBe("[real, imaginary], such as [1.5, 0], or a table such as { file = \"gold.csv\" }");
        }
        Complex constant = checked(parts.get(0).number(), parts.get(1).number(), value.origin());
        index.byWavelength.put(0.0, constant);
        index.byWavelength.put(Double.POSITIVE_INFINITY, constant);
        return index;
    }

    private static List<Settings> rows(Settings table) {
        if (table.has(FILE) == table.has(ROWS)) {
            throw table.origin().error("must have either file or rows, with the columns wavelength, n and k");
        }
        if (table.has(ROWS)) {
            return table.get(ROWS);
        }
        CsvTable file = CsvTable.read(
                table.get(FILE), COLUMNS.stream().map(Setting::key).toList());
        return IntStream.range(0, file.size()).mapToObj(file::row).toList();
    }

    private void add(Settings row) {
        double wavelength = row.get(WAVELENGTH);
        Complex index = checked(row.get(N), row.get(K), row.origin());
        Complex earlier = byWavelength.put(wavelength, index);
        if (earlier != null && !earlier.equals(index)) {
            throw row.error(WAVELENGTH, "is " + wavelength + ", which an earlier row gives another index; keep one");
        }
    }

    private static Complex checked(double re, double im, Origin origin) {
        Complex index = new Complex(re + 0.0, im + 0.0);
        if (re < 0 || im < 0 || index.abs() < 1e-3) {
            throw origin.error("gives the index [" + re + ", " + im + "]; neither part may be negative, and its modulus"
                    + " must be at least 0.001 (the time factor is exp(-i omega t), so an absorber has imaginary > 0)");
        }
        return index;
    }

    /** @param origin where the wavelength was asked for */
    Complex at(double wavelength, Origin origin) {
        double first = byWavelength.firstKey();
        double last = byWavelength.lastKey();
        double within = Math.max(first, Math.min(last, wavelength));
        // The way from a wavelength to its wavenumber and back may step off the table's end.
        if (Math.abs(within / wavelength - 1) > 1e-12) {
            throw origin.error(
                    "asks for the wavelength " + Numbers.brief(wavelength) + ", but the index's table covers "
                            + Numbers.brief(first) + " to " + Numbers.brief(last)
                            + "; extend the table, and give its wavelengths in the unit of the radius");
        }
        Map.Entry<Double, Complex> below = Objects.requireNonNull(byWavelength.floorEntry(within));
        Map.Entry<Double, Complex> above = Objects.requireNonNull(byWavelength.ceilingEntry(within));
        double share = below.equals(above) ? 0 : (within - below.getKey()) / (above.getKey() - below.getKey());
        return below.getValue().plus(above.getValue().minus(below.getValue()).times(share));
    }
}
