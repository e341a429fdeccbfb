"""Writes the Mie series of unit circles, in 60 digits, for the tests.

python3 plugin-helmholtz/tools/mie.py > plugin-helmholtz/src/test/resources/mie.csv
"""

from mpmath import besselj, cos, expj, fsum, hankel1, mp, mpc, mpf, pi, sqrt

mp.dps = 60
ANGLE = mpf("0.9")
RADII = ["0.4", "0.999999", "1.000001", "1.05", "3"]
CASES = [
    *[("soft", k, 0, 0) for k in (0.01, 2.404825557695773, 3.8317059702075125, 1.8411837813406593, 50)],
    *[(kind, k, 1.5, 0) for kind in ("tm", "te") for k in (0.01, 2, 50)],
    *[(kind, k, 0.2, 3) for kind in ("tm", "te") for k in (0.01, 2, 5, 20)],
    ("te", 0.3, 0.05, 1.02),
    ("te", 1, 1, 12),
    ("tm", 6, 4, 0.01),
    ("te", 10, 0.67, 0),
    ("tm", 3, 1.001, 0),
    # A cavity in this metal resonates here, and so does the textbook form of Mueller's equations.
    ("tm", 2.0828215467888147, 0, 3),
]


def mie(kind, k, index):
    """The cross-sections, then the far field and the total field at each radius, all at ANGLE."""
    inner = k * index
    scattered, far, near = [], [], [[] for _ in RADII]
    for m in range(int(k + 10 * k ** (1 / 3) + 12)):
        j, h = besselj(m, k), hankel1(m, k)
        if kind == "soft":
            a, b = -j / h, 0
        else:
            admittance = inner / (index**2 if kind == "te" else 1) * besselj(m, inner, 1) / besselj(m, inner)
            dh = (hankel1(m - 1, k) - hankel1(m + 1, k)) / 2
            a = -(k * besselj(m, k, 1) - admittance * j) / (k * dh - admittance * h)
            b = (j + a * h) / besselj(m, inner)
        twice = 2 if m else 1
        scattered.append((twice, a))
        wave = twice * cos(m * ANGLE)
        far.append(wave * a * sqrt(2 / (pi * k)) * expj(-pi / 4))
        for terms, r in zip(near, map(mpf, RADII)):
            terms.append(wave * 1j**m * (b * besselj(m, inner * r) if r < 1 else a * hankel1(m, k * r)))
    fields = [fsum(far)]
    fields += [fsum(t) + (expj(k * r * cos(ANGLE)) if r > 1 else 0) for t, r in zip(near, map(mpf, RADII))]
    sections = [4 / k * fsum(n * abs(a) ** 2 for n, a in scattered), -4 / k * fsum(n * a.real for n, a in scattered)]
    return sections + [part for field in fields for part in (mpc(field).real, mpc(field).imag)]


for kind, k, n, kappa in CASES:
    values = mie(kind, mpf(k), mpc(n, kappa))
    print(f'{kind},{k},{n},{kappa},{" ".join(repr(float(value)) for value in values)}')
