package dev.quadrille.numerics.formula;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Spelling;
import dev.quadrille.numerics.formula.Expression.Constant;
import dev.quadrille.numerics.formula.Expression.Link;
import dev.quadrille.numerics.formula.Expression.Variable;
import dev.quadrille.numerics.formula.Lexer.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads one formula by recursive descent.
 *
 * <pre>
 * comparison = sum [("==" | "!=" | "&lt;" | "&lt;=" | "&gt;" | "&gt;=") sum]
 * sum        = product {("+" | "-") product}
 * product    = signed {("*" | "/") signed}
 * signed     = ("+" | "-") signed | atom ["^" signed]
 * atom       = number | name | name "(" comparison {"," comparison} ")" | "(" comparison ")"
 * </pre>
 */
final class Parser {
    static final int MOST_CHARACTERS = 10_000_000;
    static final int MOST_NESTING = 256;

    private static final Map<String, Operation> SUMS = Map.of("+", Operation.ADD, "-", Operation.SUBTRACT);
    private static final Map<String, Operation> PRODUCTS = Map.of("*", Operation.MULTIPLY, "/", Operation.DIVIDE);
    private static final Map<String, Operation> COMPARISONS = Map.of(
            "==", Operation.EQUAL,
            "!=", Operation.UNEQUAL,
            "<", Operation.LESS,
            "<=", Operation.AT_MOST,
            ">", Operation.GREATER,
            ">=", Operation.AT_LEAST);
    private static final Map<String, Operation> FUNCTIONS = functions();

    private final String text;
    private final Map<String, Variable> variables;
    private final Map<String, Scope.Macro> macros;
    private final Lexer lexer;
    private final Set<String> used = new HashSet<>();
    private int nesting;

    Parser(String text, Map<String, Variable> variables, Map<String, Scope.Macro> macros) {
        this.macros = macros;
        this.text = text;
        this.variables = variables;
        this.lexer = new Lexer(text);
    }

    private static Map<String, Operation> functions() {
        Map<String, Operation> byName = new LinkedHashMap<>();
        for (Operation operation : Operation.values()) {
            for (String name : operation.names) {
                byName.put(name, operation);
            }
        }
        return Collections.unmodifiableMap(byName);
    }

    Formula formula(KernelClasses classes) {
        if (text.length() > MOST_CHARACTERS) {
            throw lexer.error(MOST_CHARACTERS, "passed the limit of length", "shorten it");
        }
        Expression expression = comparison();
        if (lexer.kind() != Kind.END) {
            throw unexpected();
        }
        return new Formula(text, expression, used, classes);
    }

    private Expression comparison() {
        Expression left = chain(SUMS);
        Operation operation = COMPARISONS.get(lexer.token());
        if (operation == null) {
            return left;
        }
        lexer.advance();
        Expression right = chain(SUMS);
        if (COMPARISONS.containsKey(lexer.token())) {
            throw error("a second comparison in a row", "write between(x, a, b), or and(a < x, x < b)");
        }
        return Expression.call(operation, List.of(left, right));
    }

    /** A sum or a product, by the operators given. */
    private Expression chain(Map<String, Operation> operators) {
        boolean sum = operators.containsKey("+");
        Expression first = sum ? chain(PRODUCTS) : signed();
        List<Link> links = new ArrayList<>();
        for (Operation next = operators.get(lexer.token()); next != null; next = operators.get(lexer.token())) {
            lexer.advance();
            links.add(new Link(next, sum ? chain(PRODUCTS) : signed()));
        }
        return Expression.chain(first, links);
    }

    private Expression signed() {
        if (nesting++ > MOST_NESTING) {
            throw error("more than " + MOST_NESTING + " levels of nesting", "write it as a flat sum or product");
        }
        Expression result;
        if (lexer.accept("-")) {
            result = Expression.call(Operation.NEGATE, List.of(signed()));
        } else if (lexer.accept("+")) {
            result = signed();
        } else {
            Expression base = atom();
            result = lexer.accept("^") ? Expression.call(Operation.POWER, List.of(base, signed())) : base;
        }
        nesting--;
        return result;
    }

    private Expression atom() {
        String token = lexer.token();
        int position = lexer.position();
        if (lexer.kind() == Kind.NUMBER) {
            double value = Double.parseDouble(token);
            if (Double.isInfinite(value)) {
                throw error("too large a number", "numbers end at 1.79e308");
            }
            lexer.advance();
            return new Constant(value);
        }
        if (lexer.kind() == Kind.NAME) {
            lexer.advance();
            return lexer.token().equals("(") ? call(token, position) : named(token, position);
        }
        if (!lexer.accept("(")) {
            throw lexer.kind() == Kind.END
                    ? error("a value missing", "add a number or a name")
                    : error("a value missing before " + token, "add a number or a name, or remove the " + token);
        }
        Expression inner = comparison();
        close(position);
        return inner;
    }

    private Expression named(String name, int position) {
        Variable variable = variables.get(name);
        if (variable != null) {
            used.add(variable.name());
            return variable;
        }
        if (isPi(name)) {
            return new Constant(Math.PI);
        }
        if (FUNCTIONS.containsKey(name) || macros.containsKey(name)) {
            throw lexer.error(position, "the function " + name + " without arguments", "write " + name + "(...)");
        }
        throw lexer.error(position, "the unknown name " + name, cureOfName(name));
    }

    private String cureOfName(String name) {
        if (name.equals("e")) {
            return "write exp(x) for e^x";
        }
        for (int cut = 1; cut < Math.min(name.length(), 32); cut++) {
            if (isValue(name.substring(0, cut)) && isValue(name.substring(cut))) {
                return "did you mean " + name.substring(0, cut) + "*" + name.substring(cut) + "?";
            }
        }
        List<String> known = new ArrayList<>(variables.keySet());
        known.add("pi");
        return Spelling.cure(name, known);
    }

    private Expression call(String name, int position) {
        Scope.Macro macro = macros.get(name);
        if (macro != null) {
            List<Expression> arguments = arguments();
            try {
                return macro.expand(arguments);
            } catch (IllegalArgumentException e) {
                throw lexer.error(position, "arguments that do not fit " + name, String.valueOf(e.getMessage()));
            }
        }
        Operation operation = FUNCTIONS.get(name);
        if (operation == null) {
            Set<String> known = new LinkedHashSet<>(FUNCTIONS.keySet());
            known.addAll(macros.keySet().stream().sorted().toList());
            throw isValue(name)
                    ? error("a ( after " + name + ", which is no function,", "write " + name + "*(...) for a product")
                    : lexer.error(position, "the unknown function " + name, Spelling.cure(name, known));
        }
        List<Expression> arguments = arguments();
        if (operation.folds() && arguments.size() > 2) {
            return Expression.chain(
                    arguments.getFirst(),
                    arguments.stream()
                            .skip(1)
                            .map(next -> new Link(operation, next))
                            .toList());
        }
        if (arguments.size() != operation.arity()) {
            throw lexer.error(
                    position,
                    name + " with " + arguments.size() + (arguments.size() == 1 ? " argument" : " arguments"),
                    "it takes " + operation.arity() + (operation.folds() ? " or more" : "")
                            + (arguments.size() > operation.arity() ? ", and decimals take a point, as in 0.5" : ""));
        }
        return Expression.call(operation, arguments);
    }

    private List<Expression> arguments() {
        int opening = lexer.position();
        List<Expression> arguments = new ArrayList<>();
        do {
            lexer.advance();
            arguments.add(comparison());
        } while (lexer.token().equals(","));
        close(opening);
        return arguments;
    }

    private void close(int opening) {
        if (lexer.kind() == Kind.END) {
            throw lexer.error(opening, "an unclosed (", "add its )");
        }
        if (!lexer.accept(")")) {
            throw unexpected();
        }
    }

    /** The error for a token that follows a complete value. */
    private InputException unexpected() {
        String token = lexer.token();
        return switch (token) {
            case ")" -> error("a ) that closes nothing", "remove it, or add its (");
            case "," -> error("a comma outside a function's arguments", "decimals take a point, as in 0.5");
            case "and", "or", "mod" -> error(token + " between two values", "write " + token + "(a, b)");
            case "if" -> error("if after a value", "write if(condition, a, b)");
            default -> error("an operator missing before " + token, "write a product with *, as in 2*x");
        };
    }

    private boolean isValue(String name) {
        return variables.containsKey(name) || isPi(name);
    }

    private static boolean isPi(String name) {
        return name.equals("pi") || name.equals("π");
    }

    private InputException error(String fault, String cure) {
        return lexer.error(lexer.position(), fault, cure);
    }
}
