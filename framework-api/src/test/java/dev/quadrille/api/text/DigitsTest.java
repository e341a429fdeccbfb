package dev.quadrille.api.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DigitsTest {
    @ParameterizedTest
    @CsvSource({
        "5.6600691, 1.4e-3, 5.660",
        "-0.000084, 5e-6, -0.000084",
        "-1e-17, 5e-3, 0.000",
        "1000000000.0004, 5e-4, 1000000000.0004",
        "1.23456e-20, 1e-23, 1.235e-20",
        "123456, 200, 123500",
        "2.5, 0, 2.5",
        "NaN, 1, -"
    })
    void roundsToThePlaceOfTheUnit(double x, double unit, String text) {
        assertThat(Digits.toPlace(x, unit)).isEqualTo(text);
    }

    @Test
    void groupsThousands() {
        assertThat(Digits.count(1_002_030)).isEqualTo("1,002,030");
    }
}
