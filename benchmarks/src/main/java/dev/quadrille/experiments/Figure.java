package dev.quadrille.experiments;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Curves in a table of panels, which benchmarks/plot.py draws. Rows and columns come in the order of first use. */
final class Figure {
    enum Scale {
        LINEAR,
        LOG
    }

    enum Line {
        SOLID,
        DASHED
    }

    /** The panels of a row share a y axis, and those of a column an x axis. */
    record Axis(String label, Scale scale) {}

    record Panel(Axis row, Axis column, String title) {}

    /** Curves of one series have one colour, and those of one kind one line. The legend names both. */
    record Style(String series, String kind, Line line) {}

    record Point(double x, double y) {}

    private final String name;
    private final List<List<Object>> records = new ArrayList<>();

    Figure(String name) {
        this.name = name;
    }

    String name() {
        return name;
    }

    void add(Panel panel, Style style, List<Point> points) {
        points.forEach(point -> records.add(List.of(
                panel.title,
                panel.column.label,
                panel.column.scale,
                panel.row.label,
                panel.row.scale,
                style.series,
                style.kind,
                style.line,
                point.x,
                point.y)));
    }

    void write(Path file) throws IOException {
        try (CsvWriter csv = CsvWriter.builder().build(file)) {
            csv.writeRecord("title", "xlabel", "xscale", "ylabel", "yscale", "series", "kind", "line", "x", "y");
            records.forEach(record ->
                    csv.writeRecord(record.stream().map(Object::toString).toList()));
        }
    }
}
