package dev.quadrille.command;

import dev.quadrille.api.model.SolveException;
import dev.quadrille.numerics.opaque.ExternalModel;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringTokenizer;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** Reads the numbers that a program wrote. Any other word is refused, since a number beside it may be no output. */
final class Numbers {
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eEdD][-+]?\\d++)?");
    private static final Pattern INFINITE = Pattern.compile("(?i)[-+]?inf(inity)?");
    private static final Pattern UNDEFINED = Pattern.compile("(?i)[-+]?(nan|na)");

    /** A comma that may be a decimal mark, or commas that may mark thousands. */
    private static final Pattern AMBIGUOUS =
            Pattern.compile("[^.,]*\\d,\\d[^.,]*|[-+]?\\d{1,3}(,\\d{3}){1,5}(\\.\\d*)?");

    private static final int MOST_QUOTED = 60;

    private Numbers() {}

    /** @param source the file as messages name it */
    static double[] read(Path file, String source) throws IOException {
        DoubleStream.Builder numbers = DoubleStream.builder();
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8))) {
            int count = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                count++;
                int comment = line.indexOf('#');
                StringTokenizer words =
                        new StringTokenizer(comment < 0 ? line : line.substring(0, comment), " \t;[]\"\uFEFF");
                while (words.hasMoreTokens()) {
                    add(words.nextToken(), "on line " + count + " of " + source, numbers);
                }
            }
        }
        return numbers.build().toArray();
    }

    private static void add(String word, String place, DoubleStream.Builder numbers) {
        if (word.contains(",") && AMBIGUOUS.matcher(word).matches()) {
            throw refusal(
                    word,
                    place,
                    "which may be one number or two; write plain numbers with decimal points, and a space after a comma");
        }
        for (StringTokenizer parts = new StringTokenizer(word, ","); parts.hasMoreTokens(); ) {
            String part = parts.nextToken();
            if (DECIMAL.matcher(part).matches()) {
                numbers.add(Double.parseDouble(part.replace('d', 'e').replace('D', 'e')));
            } else if (INFINITE.matcher(part).matches()) {
                numbers.add(part.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
            } else if (UNDEFINED.matcher(part).matches()) {
                numbers.add(Double.NaN);
            } else {
                throw refusal(part, place, "which is no number; send other text to standard error, or start it with #");
            }
        }
    }

    private static SolveException refusal(String word, String place, String why) {
        String quoted = ExternalModel.printable(word.substring(0, Math.min(word.length(), MOST_QUOTED)));
        return new SolveException("wrote \"" + quoted + "\" " + place + ", " + why);
    }
}
