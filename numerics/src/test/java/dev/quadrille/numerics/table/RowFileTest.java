package dev.quadrille.numerics.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Setting;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RowFileTest {
    private enum Kind {
        STATE,
        SOURCE
    }

    private static final List<Setting<?>> COORDINATES = List.of(
            Setting.number("x", ""), Setting.choice("quantity", "", Kind.class).orElse("state"));
    private static final List<Setting<?>> FURTHER = List.of(Setting.number("value", ""), Setting.positive("sigma", ""));

    @TempDir
    Path folder;

    /** In Latin-1, as Excel on Windows saves a plain CSV file. */
    private RowFile read(String lines) throws IOException {
        Path file =
                Files.writeString(folder.resolve("data.csv"), lines.replace('~', '\n'), StandardCharsets.ISO_8859_1);
        return new RowFile(file, COORDINATES, FURTHER, false);
    }

    private static List<String> rows(RowFile file) {
        return IntStream.range(0, file.size())
                .mapToObj(row -> new TreeMap<>(file.row(row).values()).toString())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x,value~0.5,2~1.5,",
                "\"\",\"X\",\"x\",\"value\"~\"1\",1,0.5,2~\"2\",2,1.5,NA",
                ",index,x,value~0,4,0.5,2.0~1,9,1.5,nan",
                "Row,x,value~first,0.5,2~second,1.5,NaN",
                "value;x~2;0,5~#N/A;1,5",
                "x,value,sigma,quantity~0.5,2,NA,NA~1.5,NA,NA,NA",
                "x,value,Notes~0.5,2,\"two~lines, with 1 comma\"~1.5,,\"1,234\"",
                "x,value,notes~0.5,2~1.5,,lost",
                "who,x,value~%CV,0.5,2~% a comment~Ada,1.5,",
                "x    value~___  _____~0.5  2~1.5  NaN",
                "x    value  comment~0.5  2      the 1st of two~1.5  NA",
                "Länge in µm~x,value,notes~0.5,2,café~1.5,,",
                "Sample,date,x,value,who,unused~1,2027-01-02,0.5,2,René,~2,2027-01-03,1.5,-,Ada,",
                "x,value,note temperature~0.5,2,21.5~1.5,,22"
            })
    void skipsWhatIsForPeopleAndLeavesOutWhatIsMissing(String lines) throws IOException {
        assertThat(rows(read(lines))).containsExactly("{value=2.0, x=0.5}", "{x=1.5}");
    }

    @Test
    void tellsWhichColumnsItDropped() throws IOException {
        assertThat(read("id,x,who,notes~7,1,Ada,ok").dropped()).containsExactly("id", "who");
    }

    @Test
    void aSpreadsheetsErrorIsNoComment() throws IOException {
        assertThat(rows(read("value,x~#DIV/0!,1"))).containsExactly("{value=\"#DIV/0!\", x=1.0}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        x,value,error~1,2,0.1        | data.csv:1: "error" is not a known column
        x,value,err~5,2,1~6,2,2      | data.csv:1: "err" is not a known column
        x,value,kind~1,2,source      | data.csv:1: "kind" is not a known column
        x,value,sigmas~1,2,5%        | did you mean sigma?
        x,quantity~1,state~2,état    | data.csv:3: this is not UTF-8 text
        x,value,µ~1,2,3              | data.csv:1: this is not UTF-8 text
        note,x,value~a,1,2~#2,3,4    | data.csv:3: this is either a comment
        id,x,value~a,1,2~b,2,3~Total,3,5 | data.csv:4: this row is the total
        x,value~                     | data.csv:1: the table has no rows
        """)
    void refusesWhatMayHaveAMeaning(String lines, String message) {
        assertThatThrownBy(() -> read(lines)).isInstanceOf(InputException.class).hasMessageContaining(message);
    }

    @Test
    void refusesAWorkbook() {
        assertThatThrownBy(() -> read("PK\3\4\24\0\6\0")).hasMessageContaining("data.csv:1: this is not UTF-8 text");
    }
}
