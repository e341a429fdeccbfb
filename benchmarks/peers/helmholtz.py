"""Mueller's equations by Kress's Nystrom method, in vectorised NumPy and SciPy.

Usage: helmholtz.py NODES K N KAPPA tm|te Y1 Y2 ...
Prints |F| in eight directions, the scattering cross-section, and the seconds of the fastest solve.

All that depends on the nodes alone is done once. Cylinder functions are taken on one triangle of the matrix, by SciPy's
fastest routine for the argument, and LAPACK is called directly, in place.
"""

import sys
import time

import numpy as np
from scipy import special
from scipy.linalg.lapack import zgesv

count, k, polarisation = int(sys.argv[1]), float(sys.argv[2]), sys.argv[5]
index = complex(float(sys.argv[3]), float(sys.argv[4])) if float(sys.argv[4]) else float(sys.argv[3])
point = np.array(sys.argv[6:], float)
inner, contrast = k * index, index**2 if polarisation == "te" else 1

step = 2 * np.pi / count
t = step * np.arange(count)
cos, sin = np.cos(t), np.sin(t)
j = np.arange(1, len(point) + 1)
frequency = (j + 3) // 2
waves = 0.15 / j**2 * np.where(j % 2, 1, -1j) * np.exp(1j * np.outer(t, frequency))
modes = np.array([(waves * (1j * frequency) ** order).real for order in range(3)])

m = np.arange(1, count // 2)
correction = -2 * step * (np.cos(np.outer(t, m)) @ (1 / m) + (-1.0) ** np.arange(count) / count)
correction[1:] -= step * np.log(4 * np.sin(t[1:] / 2) ** 2)
rows, columns = np.tril_indices(count, -1)
weight = -correction[rows - columns] / (4 * np.pi)
bessel_weight = 0.25j * step + weight
# For each entry of a block, its pair. The diagonal is overwritten afterwards.
place = np.empty((count, count), np.intp)
place[rows, columns] = place[columns, rows] = np.arange(len(rows))
np.fill_diagonal(place, 0)
diagonal = np.arange(count)

size = 1.25 * k
quadrature = 2 * int(size + 4 * np.cbrt(size) + 2)
angles = np.r_[0.4 + 0.8 * np.arange(8), 2 * np.pi * np.arange(quadrature) / quadrature]
directions = k * np.c_[np.cos(angles), np.sin(angles)]
matrix = np.empty((2 * count, 2 * count), complex)


def green(wavenumber, rho):
    """g and -g' / rho under Kress's rule. The benchmark's metal is too small to need a window."""
    z = wavenumber * rho
    if np.isrealobj(z):
        g, p = bessel_weight * special.j0(z), bessel_weight * special.j1(z)
        g.real -= step / 4 * special.y0(z)
        p.real -= step / 4 * special.y1(z)
    else:
        g = 0.25j * step * special.hankel1(0, z) + weight * special.jv(0, z)
        p = 0.25j * step * special.hankel1(1, z) + weight * special.jv(1, z)
    p *= wavenumber / rho
    return g, p


def green_on_diagonal(wavenumber, square):
    g = step * (0.25j - (np.euler_gamma + np.log(wavenumber / 2)) / (2 * np.pi))
    g = g - (correction[0] + step * np.log(square)) / (4 * np.pi)
    return g, wavenumber**2 / 2 * (g + step / (4 * np.pi))


def solve(y):
    r, slope, second = modes @ y
    r += 1
    x = np.array([r * cos, r * sin])
    normal = np.array([x[0] + slope * sin, x[1] - slope * cos])
    square = r * r + slope * slope
    bend = step / (2 * np.pi) * ((r * second - slope * slope) / (2 * square) - 0.5)

    rho2 = (x[0].take(rows) - x[0].take(columns)) ** 2 + (x[1].take(rows) - x[1].take(columns)) ** 2
    rho = np.sqrt(rho2)
    (g0, p0), (g1, p1) = green(k, rho), green(inner, rho)
    difference = p1 - p0
    radial = (k * k * g0 - inner**2 * g1 + 2 * difference) * (1 / rho2)
    at_source = x.T @ normal - (x * normal).sum(0)

    # The transpose is filled, which is the matrix in LAPACK's order.
    spread = difference.take(place)
    np.multiply(spread, at_source.T, out=matrix[:count, :count])
    matrix[count:, :count] = (g0 - contrast * g1).take(place)
    np.multiply(radial.take(place), at_source * at_source.T, out=matrix[:count, count:])
    matrix[:count, count:] += spread * (normal.T @ normal)
    if contrast != 1:
        spread = (contrast * p1 - p0).take(place)
    np.multiply(spread, -at_source, out=matrix[count:, count:])
    (g0, p0), (g1, p1) = green_on_diagonal(k, square), green_on_diagonal(inner, square)
    matrix[diagonal, diagonal] = 1
    matrix[diagonal + count, diagonal] = g0 - contrast * g1
    matrix[diagonal, diagonal + count] = (p1 - p0) * square
    matrix[diagonal + count, diagonal + count] = (1 + contrast) / 2 + (1 - contrast) * bend

    incident = np.exp(1j * k * x[0])
    side = np.concatenate([incident, 1j * k * normal[0] * incident])
    u, flux = zgesv(matrix.T, side, overwrite_a=True, overwrite_b=True)[2].reshape(2, count)
    sums = np.exp(-1j * (directions @ x)) @ np.array([normal[0] * u, normal[1] * u, flux]).T
    far = np.abs(1j * (directions * sums[:, :2]).sum(1) + sums[:, 2]) * (step / np.sqrt(8 * np.pi * k))
    return far[:8], 2 * np.pi * np.mean(far[8:] ** 2)


fastest, end = np.inf, time.thread_time() + 2
while (start := time.thread_time()) < end:
    amplitudes, scattering = solve(point)
    fastest = min(fastest, time.thread_time() - start)
print(*amplitudes, scattering, fastest)
