"""Theta of the 64-parameter parabolic and lognormal problems, for Dakota's direct Python interface.

The time spent here is appended to the file "model-seconds", so that the benchmark can leave it out of Dakota's time.
"""

import time

import numpy as np

CELLS, STEPS, RANK = 2048, 2048, 12
H, TAU = 1 / CELLS, 1 / STEPS
DATA, NODES = np.array([2.1, 1.9, 2.6]), [CELLS // 4, CELLS // 2, 3 * CELLS // 4]
SIZES = 0.9 / np.arange(1, 65) ** 2
LOAD = 100 * H * np.linspace(0, 1, CELLS + 1)
LOG = open("model-seconds", "w", buffering=1)


def mass(q):
    return np.convolve(q, [H / 6, 4 * H / 6, H / 6], "same")


def parabolic(request):
    start = time.perf_counter()
    resistance = np.repeat(H / (1 + SIZES * request["cv"]), CELLS // 64)

    def solve(load):
        flux = np.concatenate([[0], np.cumsum(load[1:-1])])
        q = np.concatenate([[0], np.cumsum((flux @ resistance / resistance.sum() - flux) * resistance)])
        q[-1] = 0
        return q

    # Lanczos on K^-1 M from K^-1 f; in its eigenvectors, backward Euler for the load t f has a closed form.
    steady = solve(LOAD)
    basis, weighted, images = np.zeros((3, RANK, CELLS + 1))
    q = steady
    for k in range(RANK):
        for _ in range(2):
            q = q - (weighted[:k] @ q) @ basis[:k]
        basis[k] = q / np.sqrt(q @ mass(q))
        weighted[k] = mass(basis[k])
        images[k] = q = solve(weighted[k])
    times, vectors = np.linalg.eigh(weighted @ images.T)
    response = 0.5 - times * (1 - (times / (times + TAU)) ** (STEPS // 2))
    outputs = vectors @ (response * (vectors.T @ (weighted @ steady))) @ basis[:, NODES]
    value = np.exp(-np.sum((outputs - DATA) ** 2) / 2)
    print(time.perf_counter() - start, file=LOG)
    return {"fns": np.array([value])}


X = (np.arange(CELLS) + 0.5) * H
MODES = np.array([0.1 / j**2 * (np.sin if j % 2 else np.cos)(j * np.pi * X) for j in range(1, 65)])
FLUX = np.concatenate([[0], np.cumsum(LOAD[1:-1])])


def lognormal(request):
    start = time.perf_counter()
    resistance = H * np.exp(-(request["cv"] @ MODES))
    q = np.cumsum((FLUX @ resistance / resistance.sum() - FLUX) * resistance)
    value = np.exp(-np.sum((q[np.array(NODES) - 1] - [4.2, 5.9, 5.8]) ** 2) / 2)
    print(time.perf_counter() - start, file=LOG)
    return {"fns": np.array([value])}
