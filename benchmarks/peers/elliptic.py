"""The lognormal elliptic model on a mesh, with q = 0 on the boundary, by each of SciPy's direct solvers.

Arguments: the square's size or a Gmsh file, then the 12 parameters. Prints the mean of q, then the processor seconds of
the fastest solve by: banded Cholesky; SuperLU with COLAMD; in symmetric mode; in symmetric mode, ordered beforehand.
Modes, load, orderings and the map from the coefficient to the matrix's entries are all made before timing.
"""

import contextlib
import sys
import time

import meshio
import numpy as np
from scipy.linalg import solveh_banded
from scipy.sparse import csc_matrix, csr_matrix
from scipy.sparse.csgraph import reverse_cuthill_mckee
from scipy.sparse.linalg import splu

SYMMETRIC = {"diag_pivot_thresh": 0, "options": {"SymmetricMode": True}}


def read_mesh(name):
    if not name.isdigit():
        with contextlib.redirect_stdout(sys.stderr):
            mesh = meshio.read(name, "gmsh")
        return mesh.points[:, :2], mesh.cells_dict["triangle"].astype(np.int64)
    row = int(name) + 1
    ticks = np.linspace(0, 1, row)
    first = np.arange(row * row).reshape(row, row)[:-1, :-1].reshape(-1, 1)
    points = np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)
    return points, (first + [0, 1, row + 1, 0, row + 1, row]).reshape(-1, 3)


class Problem:
    def __init__(self, points, cells, parameters):
        corners = points[cells]
        sides = np.roll(corners, 1, axis=1) - np.roll(corners, -1, axis=1)
        areas = abs(sides[:, 0, 0] * sides[:, 1, 1] - sides[:, 0, 1] * sides[:, 1, 0]) / 2
        x, y = corners.mean(axis=1).T
        k = np.arange(len(parameters))[:, None]
        self.modes = 0.3 / (k + 1) ** 2 * np.cos((k % 4 + 1) * np.pi * x) * np.cos(k // 4 * np.pi * y)
        self.parameters = parameters

        ends = np.sort(np.stack([cells, np.roll(cells, 1, axis=1)], axis=-1).reshape(-1, 2))
        edges, counts = np.unique(ends, axis=0, return_counts=True)
        free = np.setdiff1d(cells, edges[counts == 1])
        self.size = len(free)
        number = np.full(len(points), -1)
        number[free] = np.arange(self.size)
        self.load = np.bincount(cells.ravel(), np.repeat((10 + 20 * x * y) * areas / 3, 3))[free]
        self.mean = np.bincount(cells.ravel(), np.repeat(areas / 3, 3))[free] / areas.sum()

        values = (sides @ sides.transpose(0, 2, 1) / (4 * areas[:, None, None])).ravel()
        rows, columns = np.repeat(number[cells], 3), np.tile(number[cells], 3).ravel()
        kept = (rows >= 0) & (columns >= 0) & (values != 0)
        self.values, self.rows, self.columns = values[kept], rows[kept], columns[kept]
        self.cells = np.repeat(np.arange(len(cells)), 9)[kept]
        self.matrix = csc_matrix((self.values, (self.rows, self.columns)))

    def assembler(self, keys, kept=slice(None)):
        """The distinct keys, and a function that gives their entries."""
        distinct, places = np.unique(keys[kept], return_inverse=True)
        scatter = csr_matrix((self.values[kept], (places, self.cells[kept])), (len(distinct), self.modes.shape[1]))
        return distinct, lambda: scatter @ np.exp(self.parameters @ self.modes)

    def banded(self):
        candidates = np.arange(self.size), np.argsort(reverse_cuthill_mckee(self.matrix, True))
        place = min(candidates, key=lambda p: (p[self.rows] - p[self.columns]).max())
        below = place[self.rows] - place[self.columns]
        height = below.max() + 1
        slots, entries = self.assembler(place[self.columns] * height + below, below >= 0)
        order = np.argsort(place)
        load, mean, band = self.load[order], self.mean[order], np.empty(self.size * height)

        def solve():
            band.fill(0)
            band[slots] = entries()
            matrix = band.reshape(self.size, height).T
            return mean @ solveh_banded(matrix, load, overwrite_ab=True, lower=True, check_finite=False)

        return solve

    def superlu(self, place, ordering, **options):
        keys, entries = self.assembler(place[self.columns] * self.size + place[self.rows])
        matrix = csc_matrix((entries(), (keys % self.size, keys // self.size)))
        order = np.argsort(place)
        load, mean = self.load[order], self.mean[order]

        def solve():
            matrix.data = entries()
            return mean @ splu(matrix, permc_spec=ordering, **options).solve(load)

        return solve


def fastest(solve):
    times = []
    while sum(times) < 1 or len(times) < 2:
        start = time.process_time()
        solve()
        times.append(time.process_time() - start)
    return min(times)


def main():
    problem = Problem(*read_mesh(sys.argv[1]), np.array(sys.argv[2:], dtype=float))
    natural = np.arange(problem.size)
    minimum_degree = splu(problem.matrix, permc_spec="MMD_AT_PLUS_A", **SYMMETRIC).perm_c.astype(np.int64)
    solvers = [
        problem.banded(),
        problem.superlu(natural, "COLAMD"),
        problem.superlu(natural, "MMD_AT_PLUS_A", **SYMMETRIC),
        problem.superlu(minimum_degree, "NATURAL", panel_size=4, relax=4, **SYMMETRIC),
    ]
    means = [solve() for solve in solvers]
    np.testing.assert_allclose(means, means[0], rtol=1e-9)
    print(means[0], *map(fastest, solvers))


main()
