"""The stationary law by SciPy, with no bound on its error: `scipy_law.py WEIGHTS.tra superlu|bicgstab LAW.txt`.

It writes the law, and prints the seconds of the solve alone, by the clock and on the processor.
"""
import inspect
import sys
import time

import numpy
import scipy.sparse
import scipy.sparse.linalg
from numpy.typing import NDArray

Vector = NDArray[numpy.float64]


def by_superlu(A: scipy.sparse.csr_matrix, b: Vector) -> Vector:
    """The matrix needs no pivoting, and this ordering is SuperLU's fastest for it."""
    return scipy.sparse.linalg.splu(A.tocsc(), permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0).solve(b)


def by_bicgstab(A: scipy.sparse.csr_matrix, b: Vector) -> Vector:
    bicgstab = scipy.sparse.linalg.bicgstab
    diagonal = A.diagonal()
    jacobi = scipy.sparse.linalg.LinearOperator(A.shape, lambda residual: residual / diagonal)
    name = "rtol" if "rtol" in inspect.signature(bicgstab).parameters else "tol"
    return bicgstab(A, b, x0=abs(b).mean() / diagonal, M=jacobi, atol=0, maxiter=1000, **{name: 1e-13})[0]


def stationary(weights: scipy.sparse.csr_matrix, method: str) -> Vector:
    """The unknowns are the probabilities over the rows' totals, with the first fixed at 1."""
    totals = numpy.asarray(weights.sum(axis=1)).ravel()
    balance = (scipy.sparse.diags(totals) - weights).T.tocsr()
    solve = {"superlu": by_superlu, "bicgstab": by_bicgstab}[method]
    law = totals * numpy.append(1, solve(balance[1:, 1:], -balance[1:, 0].toarray().ravel()))
    return law / law.sum()


def main(source: str, method: str, destination: str) -> None:
    rows, columns, values = numpy.loadtxt(source, skiprows=1, dtype=numpy.int64, unpack=True)
    weights = scipy.sparse.csr_matrix((values.astype(float), (rows, columns)))
    clock, processor = time.perf_counter(), time.process_time()
    law = stationary(weights, method)
    print(time.perf_counter() - clock, time.process_time() - processor)
    law.tofile(destination, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
