package dev.quadrille.numerics.formula;

import dev.quadrille.api.InputException;
import java.util.Locale;
import java.util.Map;

/** Cuts a formula into tokens. Symbols pasted from a paper or from another language become their plain twins. */
final class Lexer {
    enum Kind {
        NUMBER,
        NAME,
        SYMBOL,
        END
    }

    private static final int QUOTED_EACH_SIDE = 40;
    private static final String SYMBOLS = "+-*/^(),<>";
    private static final String[] SYMBOL_TOKENS = SYMBOLS.split("", SYMBOLS.length());
    private static final Map<String, String> PAIRS =
            Map.of("**", "^", "==", "==", "!=", "!=", "<>", "!=", "~=", "!=", "<=", "<=", ">=", ">=");

    private final String text;
    private Kind kind = Kind.END;
    private String token = "";
    private int start;
    private int end;

    Lexer(String text) {
        this.text = text;
        advance();
    }

    Kind kind() {
        return kind;
    }

    String token() {
        return token;
    }

    int position() {
        return start;
    }

    /** Passes the current token if it is this symbol. */
    boolean accept(String symbol) {
        boolean found = token.equals(symbol);
        if (found) {
            advance();
        }
        return found;
    }

    void advance() {
        start = end;
        while (start < text.length() && isBlank(text.charAt(start))) {
            start++;
        }
        end = endOfName(text, start);
        if (end > start) {
            take(Kind.NAME);
        } else if (start == text.length()) {
            take(Kind.END);
        } else if (isDigit(start) || (at(start) == '.' && isDigit(start + 1))) {
            end = endOfNumber();
            take(Kind.NUMBER);
            token = token.replace('−', '-').replace('–', '-');
        } else {
            kind = Kind.SYMBOL;
            token = symbol();
        }
    }

    /** The error "TEXT has FAULT at character N; CURE". */
    InputException error(int position, String fault, String cure) {
        int from = text.length() <= 2 * QUOTED_EACH_SIDE ? 0 : Math.max(0, position - QUOTED_EACH_SIDE);
        int to = Math.min(text.length(), from + 2 * QUOTED_EACH_SIDE);
        String quoted = (from > 0 ? "..." : "")
                + text.substring(from, to).replaceAll("\\p{Cntrl}", " ")
                + (to < text.length() ? "..." : "");
        String place = position < text.length() ? " at character " + (position + 1) : " at its end";
        return new InputException('"' + quoted + "\" has " + fault + place + "; " + cure);
    }

    static int endOfName(String text, int start) {
        int end = start;
        while (end < text.length()) {
            char c = text.charAt(end);
            if (!(Character.isLetter(c) || c == '_' || (end > start && Character.isDigit(c)))) {
                break;
            }
            end++;
        }
        return end;
    }

    private void take(Kind found) {
        kind = found;
        token = text.substring(start, end);
    }

    private int endOfNumber() {
        int i = endOfDigits(start);
        if (at(i) == '.') {
            i = endOfDigits(i + 1);
        }
        if (at(i) == 'e' || at(i) == 'E') {
            int digits = "+-−–".indexOf(at(i + 1)) >= 0 ? i + 2 : i + 1;
            return isDigit(digits) ? endOfDigits(digits) : i;
        }
        return i;
    }

    private int endOfDigits(int from) {
        int i = from;
        while (isDigit(i)) {
            i++;
        }
        return i;
    }

    private String symbol() {
        char c = at(start);
        String pair = "*=>".indexOf(at(start + 1)) >= 0 ? PAIRS.get(text.substring(start, start + 2)) : null;
        end = start + (pair != null ? 2 : 1);
        if (pair != null) {
            return pair;
        }
        int plain = SYMBOLS.indexOf(c);
        if (plain >= 0) {
            return SYMBOL_TOKENS[plain];
        }
        return switch (c) {
            case '−', '–', '‐', '‑' -> "-";
            case '×', '·', '⋅', '∗' -> "*";
            case '÷', '∕' -> "/";
            case '≤' -> "<=";
            case '≥' -> ">=";
            case '≠' -> "!=";
            default -> throw error(start, "the sign " + shown(text.codePointAt(start)), cure(c));
        };
    }

    private static String shown(int sign) {
        String code = String.format(Locale.ROOT, "U+%04X", sign);
        return Character.isISOControl(sign) ? code : Character.toString(sign) + (sign > 127 ? " (" + code + ")" : "");
    }

    private static String cure(char sign) {
        return switch (sign) {
            case '=' -> "compare with ==, <= or >=, and give only the right-hand side of an equation";
            case '%' -> "write mod(a, b) for a remainder, and 0.05 for 5%";
            case '&' -> "write and(a, b)";
            case '|' -> "write abs(x) or or(a, b)";
            case '!', '~' -> "write not(a), or a != b";
            case '?', ':' -> "write if(condition, a, b)";
            case '[', ']', '{', '}' -> "group with ( ), and write a numbered name as y1";
            case ';' -> "separate arguments with commas";
            case '.' -> "a point belongs only in a number, such as 0.5";
            case '√' -> "write sqrt(x)";
            case '⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹', '⁻' -> "write a power as x^2";
            default -> "use only numbers, names, + - * / ^, comparisons and ( )";
        };
    }

    private char at(int index) {
        return index < text.length() ? text.charAt(index) : ' ';
    }

    private boolean isDigit(int index) {
        return at(index) >= '0' && at(index) <= '9';
    }

    /** No-break and zero-width spaces too. */
    private static boolean isBlank(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT;
    }
}
