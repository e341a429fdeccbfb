"""Writes z, J0, J1, H0 and H1 + 2i / (pi z), computed in 120 digits, for the tests.

python3 numerics/tools/cylinder_values.py > numerics/src/test/resources/cylinder.csv
"""

from mpmath import besselj, expjpi, hankel1, mp, mpc, pi

mp.dps = 120
for modulus in (1e-9, 9e-4, 0.002, 0.3, 1.99, 2.01, 5.52, 17, 90, 800):
    for turn in (0, 0.01, 0.25, 0.48, 0.5):
        z = mpc(complex(modulus * expjpi(turn)))
        if z.imag < 100:
            values = z, besselj(0, z), besselj(1, z), hankel1(0, z), hankel1(1, z) + 2j / (pi * z)
            print(" ".join(repr(float(part)) for value in values for part in (value.real, value.imag)))
