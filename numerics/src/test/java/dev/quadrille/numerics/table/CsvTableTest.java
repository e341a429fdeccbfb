package dev.quadrille.numerics.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quadrille.api.InputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTableTest {
    private static final List<String> EXPECTED = List.of("t", "value", "quantity");

    @TempDir
    Path folder;

    @Test
    void aRaggedTableMayLeaveOutItsLastTabs() throws IOException {
        Path file = Files.writeString(folder.resolve("data.tsv"), "t\tlabel\tvalue\n1.5\t2,5\n2\tb\t3\n");
        assertThat(contents(CsvTable.readRagged(file, EXPECTED, "label"::equals)))
                .containsExactly(Map.of("t", 1.5), Map.of("t", 2.0, "value", 3.0));
    }

    private CsvTable read(String text) throws IOException {
        return CsvTable.read(Files.writeString(folder.resolve("data.csv"), text), EXPECTED);
    }

    private static List<Map<String, Object>> contents(CsvTable table) {
        return IntStream.range(0, table.size())
                .mapToObj(row -> table.row(row).values().entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, cell -> cell.getValue().content())))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "t,value\n0.5,-2\n1.25,3e-4\n",
                "\ufefft,value\r\n0.5,-2\r\n1.25,3e-4",
                "t,value\r0.5,-2\r1.25,3e-4\r",
                "t;value\n0,5;-2\n1,25;3,0E-4\n",
                "sep=;\nt;value\n0.5;-2\n1.25;3e-4\n",
                "t\tvalue\n0,5\t\u22122\n1,25\t3e-4\n",
                "  t     value\n  .5    -2.\n  1.25  +3e-4\n",
                "\"t\",\"value\"\n\"0,5\",\"-2\"\n\"1,25\",\"3e-4\"\n",
                " T , Value \n 0.5 , \"-2\" \n1.25,3e-4\n",
                "# the value at t\nt,value\n\n0.5,-2\n,\n# a remark, with a comma\n1.25,3e-4\n\n",
                "Measured value of run three\n\nt,value,,\n0.5,-2,,\n1.25,3e-4,,\n",
                "# t value\n5.0e-01 -2.0e+00\n1.25e+00 3.0e-04\n",
                ",t,value\n0,0.5,-2\n1,1.25,3e-4\n",
                "\"t\" \"value\"\n\"7\" 0.5 -2\n\"3\" 1.25 3e-04\n",
                "t\tvalue\n1\t0.5\t-2\n2\t1.25\t3e-04\n",
                "      t   value\n0  0.50 -2.0000\n1  1.25  0.0003",
                ",Unnamed: 0,t,value\n0,0,0.5,-2\n1,1,1.25,3e-4\n",
                "#,t,value\n1,0.5,-2\n2,1.25,3e-4\n",
                "# t value\n0.5,-2\n1.25,3e-4\n# end\n",
                "# t, value\n0.5 -2\n1.25 3e-4\n",
                "% t value\n   5.0000000e-01  -2.0000000e+00\n% again\n   1.2500000e+00   3.0000000D-04\n",
                "t\t\tvalue\n0.5\t\t-2\n  # indented\n1.250000\t 3e-4\n",
                "3 wells in May\nt value\n0.5 -2\n1.25 3e-4\n",
                "value,t\n-2,0.5\n3e-4,1.25\n"
            })
    void readsFilesAsPeopleSaveThem(String text) throws IOException {
        assertThat(contents(read(text)))
                .containsExactly(Map.of("t", 0.5, "value", -2.0), Map.of("t", 1.25, "value", 3e-4));
    }

    @Test
    void readsExcelsUnicodeText() throws IOException {
        Path file =
                Files.writeString(folder.resolve("data.txt"), "\ufefft\tvalue\r\n1\t2\r\n", StandardCharsets.UTF_16LE);
        assertThat(contents(CsvTable.read(file, EXPECTED))).containsExactly(Map.of("t", 1.0, "value", 2.0));
    }

    @Test
    void keepsTextAndLeavesOutEmptyCells() throws IOException {
        CsvTable table = read("quantity,t\n\"max(a, b)\",\n\n1d,2\n");
        assertThat(contents(table))
                .containsExactly(Map.of("quantity", "max(a, b)"), Map.of("quantity", "1d", "t", 2.0));
        assertThat(table.row(1).origin().line()).isEqualTo(4);
    }

    @Test
    void keepsIdsAndListsAsWritten() throws IOException {
        assertThat(contents(read("quantity\tk\tK\tlist\na;b\tNaN\t\t1;2,5\nc\tinf\t2\t\n")))
                .containsExactly(
                        Map.of("quantity", "a;b", "k", "NaN", "list", "1;2,5"),
                        Map.of("quantity", "c", "k", "inf", "K", 2.0));
    }

    @Test
    void findsAHeaderOfUnexpectedNamesBelowATitle() throws IOException {
        for (String text : List.of("Probes\nx,y\n1,2\n", "# made in May\n# x y\n1 2\n", "x y\n1 2\n")) {
            assertThat(contents(read(text))).as(text).containsExactly(Map.of("x", 1.0, "y", 2.0));
        }
        for (String text : List.of("My probes\n\nx\n1\n", "# x\n1\n", "Probes\nx\n1\n")) {
            assertThat(contents(read(text))).as(text).containsExactly(Map.of("x", 1.0));
        }
    }

    @Test
    void aSingleColumnKeepsItsSpacesAndCommas() throws IOException {
        assertThat(contents(read("quantity\nmax(a, b) + 1\n"))).containsExactly(Map.of("quantity", "max(a, b) + 1"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        t,value~0,5,1,5            | data.csv:2: the row has 4 cells
        t,value~1,2~3              | data.csv:3: the row has 1 cells
        t;value~0,5;1~0.5;2        | data.csv:3: 0.5 has another decimal mark
        t,value~1,"1,234"          | data.csv:2: 1,234 is ambiguous
        t;value~1;1.234            | data.csv:2: 1.234 is ambiguous
        t,value~1,2,5~2,3,5        | data.csv:2: the row has 3 cells
        t value~5 2 1~6 3 1        | data.csv:2: the row has 3 cells
        t,note,value~1,"a,2~3,b",4 | data.csv:2: a quotation mark is not closed
        t,t~1,2                    | data.csv:1: two columns are named t
        t,,value~1,2,3             | data.csv:1: column 2 has no name
        1,2~3,4                    | data.csv:1: the table has no header
        ~~~~                       | has no header
        t,note~1,"ok~2,ok~         | data.csv:2: a quotation mark is not closed
        t,value~1,"2"3             | data.csv:2: a quotation mark
        """)
    void refusesWhatIsAmbiguous(String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace('~', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Property(seed = "1", tries = 50)
    void everyNumberReadsBackExactly(@ForAll List<Long> bits, @ForAll boolean decimalComma) throws IOException {
        List<Double> numbers = bits.stream()
                .map(Double::longBitsToDouble)
                .filter(Double::isFinite)
                .toList();
        String text = numbers.stream().map(x -> "0.5," + x + "\n").collect(Collectors.joining("", "t,value\n", ""));
        Path file = Files.createTempFile("table", ".csv");
        try {
            Files.writeString(file, decimalComma ? text.replace(',', ';').replace('.', ',') : text);
            assertThat(contents(CsvTable.read(file, EXPECTED)).stream()
                            .map(row -> row.get("value"))
                            .toList())
                    .isEqualTo(numbers);
        } finally {
            Files.delete(file);
        }
    }
}
