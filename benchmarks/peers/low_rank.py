"""hIPPYlib's method for heat-64-neumann on SciPy's SuperLU: a randomised double pass over plain time stepping.

Usage: low_rank.py DATA.csv SQUARES STEPS PRIOR_STD RANK [PRODUCTS]
Prints the processor seconds, set-up included, the number of sparse solves, and the eigenvalues. With PRODUCTS it times only that
many Hessian products, scales their time, and prints no eigenvalues.
"""

import sys
import time

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

END_TIME, NOISE, EXTRA_VECTORS = 0.06, 0.001, 20

times, xs, ys, _ = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1).T
n, steps, std, rank = int(sys.argv[2]), int(sys.argv[3]), float(sys.argv[4]), int(sys.argv[5])
start = time.process_time()

row = n + 1
lower_left = (np.arange(n) + row * np.arange(n)[:, None]).ravel()
# The right angle comes first in each triangle.
cells = np.vstack([lower_left[:, None] + [1, row + 1, 0], lower_left[:, None] + [row, 0, row + 1]])
free = np.flatnonzero((np.arange(row * row) % row > 0) & (np.arange(row * row) >= row))


def assemble(element: np.ndarray) -> sparse.csr_matrix:
    places = (np.repeat(cells, 3, axis=1).ravel(), np.tile(cells, 3).ravel())
    return sparse.coo_matrix((np.tile(element.ravel(), len(cells)), places)).tocsr()[free][:, free]


mass = assemble((1 + np.eye(3)) / (24 * n * n))
stiffness = assemble(np.array([[2, -1, -1], [-1, 1, 0], [-1, 0, 1]]) / 2)
matrix = (mass + END_TIME / steps * stiffness).tocsc()
solve = splu(matrix, permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True}).solve

(a, i), (b, j) = np.modf(xs * n), np.modf(ys * n)
corner = (i + row * j).astype(int)
nodes = np.column_stack([corner, np.where(a > b, corner + 1, corner + row), corner + row + 1])
weights = np.column_stack([1 - np.maximum(a, b), abs(a - b), np.minimum(a, b)])
observe = sparse.csr_matrix((weights.ravel(), nodes.ravel(), 3 * np.arange(len(xs) + 1)), (len(xs), row * row))[:, free]
shares = {step: np.maximum(0, 1 - abs(times / END_TIME * steps - step)) for step in range(1, steps + 1)}
readings = {step: (sparse.diags(share) @ observe).tocsr() for step, share in shares.items() if share.max() > 1e-9}
loads = {step: reading.T.tocsr() for step, reading in readings.items()}


def hessian(z: np.ndarray) -> np.ndarray:
    state, outputs = std * z, np.zeros(len(xs))
    for step in range(1, steps + 1):
        state = solve(mass @ state)
        if step in readings:
            outputs += readings[step] @ state
    costate = np.zeros(len(free))
    for step in range(steps, 0, -1):
        costate = mass @ solve(costate + loads[step] @ outputs if step in loads else costate)
    return std / NOISE**2 * costate


vectors = rank + EXTRA_VECTORS
probes = np.random.default_rng(1).standard_normal((vectors, len(free)))
if len(sys.argv) > 6:
    ready, products = time.process_time(), int(sys.argv[6])
    for probe in probes[:products]:
        hessian(probe)
    print(ready - start + (time.process_time() - ready) * 2 * vectors / products, 4 * vectors * steps)
else:
    basis = np.linalg.qr(np.array([hessian(probe) for probe in probes]).T)[0]
    eigenvalues, small = np.linalg.eigh(np.array([hessian(column) for column in basis.T]) @ basis)
    eigenvectors = basis @ small
    print(time.process_time() - start, 4 * vectors * steps, *eigenvalues[::-1][:rank])
