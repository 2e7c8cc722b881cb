import copy
import inspect
import math
import pickle
import pydoc
from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
import sympy

import exactmc as emc
from exactmc import _builtins, _sympy

HALVES = [[0.5, 0.5], [0.25, 0.75]]


def test_the_rao_blackwell_identity():
    P = emc.chain([[3 / 4, 1 / 4], [1 / 4, 3 / 4]])
    J = emc.augment(P, lambda x: emc.bernoulli(F(1 + 2 * x, 4)))
    raw = emc.average(J, lambda x, z: z, 4)
    assert emc.variance(raw) == F(81, 1024)
    assert emc.variance(emc.termwise(raw, lambda x, z: x)) == F(33, 1024)
    assert emc.residual_variance(raw, lambda s: s[0]) == F(3, 64)


def test_every_function_is_there_with_its_help():
    assert not set(emc.__all__) & set(_builtins.table())
    for name, rows in _builtins.table().items():
        assert name in dir(emc)
        if rows[0]["parameters"]:
            assert all(row["meaning"] in inspect.getdoc(getattr(emc, name)) for row in rows)
    assert "stationary(P)" in pydoc.render_doc(emc.stationary)
    assert float(emc.pi) == math.pi
    assert not hasattr(emc, "stationry")


@pytest.mark.parametrize("value", [
    0, -7, 2**63, -2**64 - 1, F(-2, 3), math.inf, True, "", 'a"\\\n雨😀', [], [[1], ["x", [False]]],
])
def test_values_come_back(value):
    assert emc.evaluate("x", x=value) == value


def test_numbers_are_fractions_and_states_are_as_written():
    assert type(emc.choose(4, 2)) is F and emc.evaluate("1 < 2") is True
    states = emc.support(emc.uniform([(0, "a"), (1, (2, F(1, 2)))]))
    assert states == [(0, "a"), (1, (2, F(1, 2)))] and type(states[0][0]) is int


def test_long_fractions():
    x = F(3**60000, 2**90001)
    assert emc.evaluate("x + 1", x=x) == x + 1
    assert emc.evaluate("[-n]", n=[10**5000]) == [[-10**5000]]
    emc.assert_close(x, x, rtol=0)


def test_a_float_is_its_shortest_decimal():
    given = [0.1, 1e-300, 1 / 3, np.float32(0.1), np.float64(0.7), np.int8(3), Decimal("1.10")]
    assert emc.evaluate("x", x=given) == [
        F(1, 10), F(1, 10**300), F("0.3333333333333333"), F(1, 10), F(7, 10), 3, F(11, 10)]


def test_text_stays_data():
    text = '") + factorial(10^9) + ("'
    assert emc.states(emc.chain([[1]], states=[text])) == [text]
    with pytest.raises(emc.Error, match="is not a name"):
        emc.evaluate("1", **{"x) + (1": 2})
    with pytest.raises(emc.Error, match="weights"):
        emc.evaluate("x", x={"handle": "1"})


@pytest.mark.parametrize("value", [math.nan, -math.inf, None, 1j, {1, 2}, b"x", "\0", "\ud800"])
def test_what_has_no_value_is_refused(value):
    with pytest.raises(emc.Error):
        emc.evaluate("x", x=[value])


THIRDS = [[1 / 3, 2 / 3], [1 / 7, 6 / 7]]


@pytest.mark.parametrize("matrix", [
    THIRDS, tuple(map(tuple, THIRDS)), np.array(THIRDS), np.array(THIRDS, dtype=np.float32),
    np.asfortranarray(THIRDS), np.array(THIRDS, dtype=">f8"), list(np.array(THIRDS)),
    [[F(1, 3), 2 / 3], THIRDS[1]], pd.DataFrame(THIRDS), [[F(1, 3), F(2, 3)], [F(1, 7), F(6, 7)]],
    scipy.sparse.csr_matrix(THIRDS), scipy.sparse.coo_matrix(THIRDS, dtype=np.float32),
])
def test_a_transition_matrix_follows_the_rules_for_decimals(matrix):
    exact = [[F(1, 3), F(2, 3)], [F(1, 7), F(6, 7)]]
    assert emc.matrix(emc.chain(matrix)) == exact
    assert emc.states(emc.chain(matrix=matrix, states=["a", "b"])) == ["a", "b"]
    assert emc.stationary(matrix) == emc.stationary(P=matrix) == [F(3, 17), F(14, 17)]
    target = emc.dist([0, 1], [3, 14])
    assert emc.matrix(emc.metropolis(target, matrix)) == exact


def test_an_array_gives_the_chain_of_its_file(tmp_path, monkeypatch, caplog):
    array = np.random.default_rng(1).dirichlet(np.ones(30), 30)
    P = emc.chain(array)
    assert "<matrix>" in caplog.text and "normalised" in caplog.text
    monkeypatch.chdir(tmp_path)
    pd.DataFrame(array).to_csv("P.csv", header=False, index=False)
    assert P == emc.load("P.csv") == emc.load(tmp_path / "P.csv") != emc.lazy(P)


def test_a_generator_follows_them_too():
    Q = np.array([[-1 / 3, 1 / 3], [1 / 7, -1 / 7]])
    assert emc.stationary(emc.ctmc(Q, states=["a", "b"])) == [F(3, 10), F(7, 10)]
    assert emc.ctmc([[-1, 1], [2, -2]]) == emc.ctmc([0, 1], lambda x: [[1 - x, 1 + x]])
    for make, matrix in (emc.chain, Q), (emc.ctmc, HALVES):
        with pytest.raises(emc.Error):
            make(matrix)


def test_a_frame_names_its_states():
    frame = pd.DataFrame([[0.5, 0.5], [0.75, 0.25]], index=["a", "b"], columns=["b", "a"])
    assert emc.chain(frame) == emc.chain(HALVES, states=["a", "b"])
    f = pd.Series({"b": 1, "a": 0})
    assert emc.mean(frame, f) == emc.mean(emc.chain(frame), f=f) == F(2, 3)
    with pytest.raises(emc.Error, match="same states"):
        emc.chain(frame.reset_index(drop=True))


def test_errors_are_the_engines_own():
    with pytest.raises(emc.Error, match=r"<matrix>.*state 0 sums to 0\.9"):
        emc.chain([[0.5, 0.4], [0.5, 0.5]])
    assert emc.chain([[2, 2], [1, 3]], normalize=True) == emc.chain(HALVES)
    with pytest.raises(emc.Error, match="9/10"):
        emc.chain([[F(1, 2), F(2, 5)], [0, 1]])
    with pytest.raises(emc.Error, match=r"(?s)<expression>:1:1.*did you mean `stationary`"):
        emc.evaluate("stationry(P)", P=emc.chain(HALVES))
    with pytest.raises(emc.Error, match="unknown name `P`"):
        emc.evaluate("P")
    with pytest.raises(emc.LimitError, match="limit"):
        emc.evaluate("2^2^40")


def test_functions():
    weights = [1, 5]
    assert emc.probs(emc.dist(range(2), lambda x: weights[x])) == [F(1, 6), F(5, 6)]
    walk = emc.explore(0, lambda x: {min(x + 1, 2): 1, 0: 1})
    assert walk == emc.chain([0, 1, 2], lambda x: emc.uniform([min(x + 1, 2), 0]))
    assert emc.evaluate("f(2, 3) + f([1, 1])", f=lambda a, b: a * b) == 7
    power = emc.evaluate("x -> x^n", n=3)
    assert power(2) == 8 and emc.mean(emc.uniform([1, 2]), power) == F(9, 2)
    with pytest.raises(emc.Error, match="lasts only for the call"):
        emc.evaluate("x -> f(x)", f=abs)(1)


def test_an_exception_in_a_function_is_raised_as_it_is():
    P = emc.chain(HALVES)
    with pytest.raises(ZeroDivisionError):
        emc.mean(P, lambda x: emc.mean(P, lambda y: 1 // (x * y)))
    with pytest.raises(emc.Error, match="NoneType"):
        emc.mean(P, lambda x: None)
    with pytest.raises(emc.Error, match="fraction|number|weights"):
        emc.chain([0], lambda x: {0: "one"})

    def endless(x):
        return emc.mean(P, endless)

    with pytest.raises(emc.Error, match="nested"):
        endless(0)
    assert emc.period(P) == 1


def test_operators():
    P = emc.chain(HALVES)
    assert P**2 == P @ P and np.array([1, 0]) @ P == [F(1, 2), F(1, 2)]
    assert P != 1 and P != "P" and copy.deepcopy(P) is P
    assert str(P) == "chain([[1/2, 1/2], [1/4, 3/4]])"
    assert pickle.loads(pickle.dumps(emc.stationary(P))) == [F(1, 3), F(2, 3)]
    with pytest.raises(emc.Error, match="pickled"):
        pickle.dumps(P)


def test_reals():
    root = emc.sqrt(2)
    assert isinstance(root, emc.Real) and float(root) == math.sqrt(2) and repr(root) == "sqrt(2)"
    assert root**2 == 2 and type(root * root) is F and 1.41 < root < F(3, 2)
    assert root != math.sqrt(2) and root._repr_latex_() == r"$\sqrt{2}$"
    assert (1 - emc.exp(-1) / 3).sympy() == 1 - sympy.exp(-1) / 3
    long = sum(emc.log(k) / k for k in range(2, 30))
    assert long.sympy() == sum(sympy.log(k) / k for k in range(2, 30))
    for x in emc.root([-1, -1, 0, 0, 0, 1], 0), emc.normal_quantile(F(1, 3)), emc.normal_cdf(1):
        assert float(x.sympy()) == pytest.approx(float(x), rel=1e-14)
    assert emc.digits(20, "[x, 1/3]", x=root) == [
        Decimal("1.4142135623730950488"), Decimal("0.33333333333333333333")]


def test_expressions_read_as_the_language_does():
    for text in "-2^2", "2^-1^2", "2^3^2", "1 - 2 - 3", "8/2/2", "2 * -3 + 1", "-(1 - 3)^3":
        assert _sympy.parse(text) == emc.evaluate(text)
    cases = _sympy.parse("1 if 0 < p <= q and not q == 1 else 2 if p > 1 or q > 5 else 3")
    points = [(0.5, 2), (0.5, 1), (2, 1), (0, 2)]
    assert [cases.subs({"p": p, "q": q}) for p, q in points] == [1, 3, 2, 3]


def test_models(tmp_path):
    (tmp_path / "m.emc").write_text("p = 1/4\nf(x) = p * x\nd = bernoulli(p)\nclaim false\n")
    assert emc.Model(tmp_path / "m.emc").evaluate("mean(d, f)") == F(1, 16)
    f = emc.Model(tmp_path / "m.emc", p=0.5).f
    assert emc.Model(text="a = 2 * b", b=4).a == 8
    assert f(3) == F(3, 2)
    with pytest.raises(emc.Error, match="cannot read"):
        emc.Model(tmp_path / "none.emc")


def test_formulas():
    text = ("real p, lambda where 0 < p < 1 and lambda > 0\ninteger N where N >= 1\n"
            "P = chain([[1 - p, p], [p, 1 - p]])\nd = point(2)")
    m, (p, rate, N) = emc.Model(text=text), sympy.symbols("p lambda N")
    x = m.evaluate("autocov(P, [0, 1], N) / lambda")
    assert sympy.simplify(x.sympy() - (1 - 2 * p)**N / 4 / rate) == 0
    assert x._repr_latex_().startswith("$") and "lambda" in repr(x)
    least = m.evaluate("min(p, 1/2)").sympy()
    assert [least.subs(p, F(k, 4)) for k in (1, 3)] == [F(1, 4), F(1, 2)]
    for misuse in lambda: x / x, lambda: emc.stationary(m.P), lambda: float(x):
        with pytest.raises(emc.Error):
            misuse()
    assert emc.mean(m.d) == 2
    assert emc.stationary(emc.Model(text=text, p=0.25, **{"lambda": 1}).P) == [0.5, 0.5]
    with pytest.raises(emc.Error, match="admissible"):
        emc.Model(text=text, p=2).P
