package dev.quadrille.api.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyntaxTest {
    private static final Setting<String> NAME = Setting.text("name", "A name.");
    private static final Setting<Integer> PORT =
            Setting.integer("port", "A port.", 0, 65535).orElse(4242);
    private static final Setting<Double> SHIFT =
            Setting.number("shift", "A shift.").orElse(0);
    private static final Syntax SYNTAX = new Syntax(
            "try", "Tries.", List.of(NAME), List.of(PORT, SHIFT, Command.SET, Command.JSON, StudyCommand.OUT));

    private static Settings read(String line) {
        return SYNTAX.read(List.of(line.split(" ", -1)), Path.of("here"));
    }

    @Test
    void theDeclarationDecidesWhatAWordIs() {
        Settings words = read("--json 007 --set a=1 --shift -1e-3 --set=b=c=2 --out 12 --port=80");
        assertThat(words.get(NAME)).isEqualTo("007");
        assertThat(words.get(Command.JSON)).isTrue();
        assertThat(words.get(Command.SET)).containsExactly("a=1", "b=c=2");
        assertThat(words.get(SHIFT)).isEqualTo(-1e-3);
        assertThat(words.get(StudyCommand.OUT)).contains(Path.of("here", "12"));
        assertThat(words.get(PORT)).isEqualTo(80);
        assertThat(read("-- --json").get(NAME)).isEqualTo("--json");
    }

    @ParameterizedTest
    @CsvSource({
        "a --prot 1, did you mean --port?",
        "a --port, --port has no value",
        "a --out --json, --out has no value",
        "a --port 70000, --port is 70000; it must be a whole number from 0 to 65535",
        "a --shift 1f, it must be a number",
        "a b, one argument too many",
        "--json, NAME is missing"
    })
    void aBadWordIsNamed(String line, String message) {
        assertThatThrownBy(() -> read(line)).isInstanceOf(InputException.class).hasMessageContaining(message);
    }
}
