#!/usr/bin/env python3
"""Writes ExtensionTables.java: the Gauss-Patterson and Genz-Keister rules, correctly rounded.

Each level keeps the nodes of the one before, the roots of P, and adds the m roots of the monic E for which P E is
orthogonal to all polynomials of degree below m. By symmetry all polynomials are in t = x^2, lowest power first,
and P leaves out the factor x of the centre. Monomials lose hundreds of digits, so there are 800.
"""
import math
from decimal import Decimal, getcontext
from pathlib import Path

getcontext().prec = 800
TARGET = Path(__file__).parent / "../src/main/java/dev/quadrille/quadrature/rule/ExtensionTables.java"


def value(polynomial, t):
    total = 0
    for coefficient in reversed(polynomial):
        total = total * t + coefficient
    return total


def product(p, q):
    result = [Decimal(0)] * (len(p) + len(q) - 1)
    for i, a in enumerate(p):
        for j, b in enumerate(q):
            result[i + j] += a * b
    return result


def deflated(polynomial, root):
    quotient = [polynomial[-1]]
    for coefficient in polynomial[-2:0:-1]:
        quotient.append(quotient[-1] * root + coefficient)
    return quotient[::-1]


def mean(polynomial, moments):
    return sum(c * m for c, m in zip(polynomial, moments))


def extension(p, pairs, moments):
    means = [mean(p, moments[k + 1:]) for k in range(2 * pairs)]
    rows = [means[k:k + pairs + 1] for k in range(pairs)]
    for i in range(pairs):
        rows[i:] = sorted(rows[i:], key=lambda row: -abs(row[i]))
        for row in rows[i + 1:]:
            factor = row[i] / rows[i][i]
            row[i:] = [a - factor * b for a, b in zip(row[i:], rows[i][i:])]
    e = [Decimal(1)]
    for i in reversed(range(pairs)):
        e.insert(0, -mean(e, rows[i][i + 1:]) / rows[i][i])
    return e


def roots(polynomial, reach):
    """Brackets the roots on a grid that crowds towards x = reach, then runs Newton's method."""
    slope = [k * c for k, c in enumerate(polynomial)][1:]
    cells = 40 * len(slope)
    grid = [Decimal(f"{(reach * math.sin(math.pi / 2 * i / cells)) ** 2:.12f}") for i in range(cells + 1)]
    signs = [value(polynomial, t) > 0 for t in grid]
    found = [(grid[i] + grid[i + 1]) / 2 for i in range(cells) if signs[i] != signs[i + 1]]
    assert len(found) == len(slope), "the extension has roots that are complex or out of reach"
    for _ in range(12):
        found = [t - value(polynomial, t) / value(slope, t) for t in found]
    return found


def levels(moments, reach, added_pairs):
    p, squares = [Decimal(1)], [Decimal(0)]
    yield [(0.0, 1.0)]
    for pairs in added_pairs:
        e = extension(p, pairs, moments)
        p = product(p, e)
        squares += roots(e, reach)
        lagrange = [deflated([0] + p, t) for t in squares]
        yield [(float(t.sqrt()), float(mean(q, moments) / value(q, t) / (2 if t else 1)))
               for t, q in zip(squares, lagrange)]


def java(name, table):
    blocks = []
    for level in table:
        pairs = [f"{node!r} {weight!r}" for node, weight in level]
        lines = ["   ".join(pairs[i:i + 2]) for i in range(0, len(pairs), 2)]
        blocks.append(("\n" + " " * 12).join(['"""', *lines, '"""']))
    return f"    static final List<String> {name} = List.of({', '.join(blocks)});\n"


uniform = [Decimal(1) / (2 * k + 1) for k in range(400)]
normal = [Decimal(math.prod(range(1, 2 * k, 2))) for k in range(40)]
TARGET.write_text(f"""package dev.quadrille.quadrature.rule;

import java.util.List;

/**
 * Written by {{@code tools/extension_tables.py}}. Each level lists its non-negative nodes, each followed by its weight.
 */
final class ExtensionTables {{
{java("PATTERSON", levels(uniform, 1, [2 ** k for k in range(8)]))}
{java("GENZ_KEISTER", levels(normal, 10, [1, 3, 5, 8]))}
    private ExtensionTables() {{}}
}}
""")
