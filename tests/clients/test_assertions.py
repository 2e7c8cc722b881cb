import random
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest

import exactmc as emc

WEIGHTS = [1, 2, 3, 4]
WEATHER = [[0.5, 0.5], [0.25, 0.75]]


def ring_step(rng, corrected=True):
    def step(x):
        move, forth = (1, 0.75) if rng.random() < 0.75 else (-1, 0.25)
        y = (x + move) % 4
        ratio = WEIGHTS[y] / WEIGHTS[x] * ((1 - forth) / forth if corrected else 1)
        return y if rng.random() < ratio else x
    return step


def run_of(step, length):
    path = [0]
    while len(path) < length:
        path.append(step(path[-1]))
    return path


@pytest.fixture
def ring():
    return emc.metropolis(emc.dist(range(4), WEIGHTS),
                          lambda x: {(x + 1) % 4: 0.75, (x - 1) % 4: 0.25})


def test_close():
    passage = emc.first_passage(WEATHER)
    ours = np.array(passage, dtype=float)
    assert emc.assert_close(ours, passage).startswith("PASS")
    emc.assert_close(ours * (1 + 1e-7), passage, rtol=1e-6)
    emc.assert_close(2**0.5, emc.sqrt(2), ulps=0)
    emc.assert_close(["0.33", "0.67"], emc.stationary(WEATHER), printed=True)
    emc.assert_close([1, float("inf")], emc.evaluate("[1, inf]"))
    with pytest.raises(AssertionError, match="(?s)FAIL.*transposed"):
        emc.assert_close(ours.T, passage)


@pytest.mark.parametrize("ours", [
    [0.333333, 0.666667], [float("nan"), 2 / 3], [None, 2 / 3], [1 / 3], [1 / 3, 2 / 3, 0],
    np.array([1 / 3, 2 / 3], dtype=np.float32), 1 / 3,
])
def test_values_under_test_are_never_adjusted(ours):
    with pytest.raises(AssertionError):
        emc.assert_close(ours, [F(1, 3), F(2, 3)])


@pytest.mark.parametrize("ours", [[], [[1, 2], [3]], [[[1]]], object(), "one",
                                  np.ma.masked_array([1.0], [True])])
def test_what_is_no_table_of_numbers_is_an_error(ours):
    with pytest.raises(emc.Error):
        emc.assert_close(ours, [1])


def test_names_are_matched_to_states():
    P = emc.chain(WEATHER, states=["dry", "wet"])
    law = emc.stationary(P)
    for kind in dict, pd.Series:
        assert "by name" in emc.assert_close(kind({"wet": 2 / 3, "dry": 1 / 3}), law)
        with pytest.raises(AssertionError):
            emc.assert_close(kind({"wet": 1 / 3, "dry": 2 / 3}), law)
    frame = pd.DataFrame(WEATHER, index=["dry", "wet"], columns=["dry", "wet"])
    emc.assert_close(frame.iloc[::-1], emc.matrix(P))
    pairs = emc.probs(emc.dist([(0, 0), (0, 1)], [1, 3]))
    emc.assert_close({(0, 1): 0.75, (0, 0): 0.25}, pairs)
    law[0] = 5
    emc.assert_close([5, 2 / 3], law)


def test_follows(ring, tmp_path):
    rng = random.Random(1)
    good, bad = (run_of(ring_step(rng, corrected), 3000) for corrected in (True, False))
    (tmp_path / "draws").write_text("\n".join(map(str, good)))
    for draws in good, np.array(good), np.array(good, float), pd.Series(good), tmp_path / "draws":
        assert "2999 transitions" in emc.assert_follows(draws, ring)
    emc.assert_follows(good[::2], ring, thin=2)
    assert "2998 transitions" in emc.assert_follows(np.reshape(good, (2, -1)), ring, runs=True)
    with pytest.raises(AssertionError, match="do not follow"):
        emc.assert_follows(bad, ring)
    with pytest.raises(emc.Error, match="not a state"):
        emc.assert_follows([*good, 4], ring)
    with pytest.raises(emc.Error, match="no option --thinning"):
        emc.assert_follows(good, ring, thinning=2)


def test_follows_with_coordinates_and_names():
    G = emc.gibbs(emc.dist(emc.power_grid([0, 1], 3), lambda s: 2 ** sum(s)))
    runs = np.array([emc.simulate(G, 400, seed=seed) for seed in range(2)])
    assert "798 transitions" in emc.assert_follows(runs, G)
    frame = pd.DataFrame(runs.reshape(-1, 3), columns=list("abc"))
    frame = frame.assign(chain=np.repeat([0, 1], 400), energy=0.5)
    assert "798 transitions" in emc.assert_follows(frame, G, columns=["a", "b", "c"])
    with pytest.raises(AssertionError):
        emc.assert_follows(1 - runs, G)
    P = emc.chain(WEATHER, states=['dry, "very"', "wet"])
    emc.assert_follows(emc.simulate(P, 300), P)


def test_invariant():
    target, rng = emc.dist(range(4), WEIGHTS), random.Random(2)
    assert emc.assert_invariant(ring_step(rng), target).startswith("PASS")
    with pytest.raises(AssertionError, match="FAIL"):
        emc.assert_invariant(ring_step(rng, corrected=False), target)
    pairs = emc.dist(emc.power_grid([0, 1], 2), lambda a, b: 1 + a + b)
    emc.assert_invariant(lambda a, b: np.array([b, a]), pairs, count=2000)
    with pytest.raises(AssertionError):
        emc.assert_invariant(lambda a, b: (a, a), pairs, count=2000)
    with pytest.raises(emc.Error, match="must return"):
        emc.assert_invariant(lambda x: None, target)
    with pytest.raises(emc.Error, match="steps"):
        emc.assert_invariant(abs, target, steps=0)


def test_estimate(ring):
    rng, estimator = random.Random(3), emc.average(ring, range(4), 5000, start=0)
    good, bad = ([np.mean(run_of(ring_step(rng, corrected), 5000)) for _ in range(2)]
                 for corrected in (True, False))
    emc.assert_estimate(good, estimator)
    emc.assert_estimate(2, estimator, alpha=0.01)
    with pytest.raises(AssertionError, match="start"):
        emc.assert_estimate([good[0], bad[0]], estimator)
    for short in 2, 2.0:  # neither may pass as a rounding of 2.04
        with pytest.raises(AssertionError):
            emc.assert_estimate(short, emc.average([[1]], [2.04], 10))


def test_invariant_normal_law():
    law, rng = emc.normal([0, 0], [[1, 0], [0, 1]]), np.random.default_rng(4)
    emc.assert_invariant(lambda x: 0.6 * np.array(x) + rng.normal(0, 0.8, 2), law, count=500)
    with pytest.raises(AssertionError):
        emc.assert_invariant(lambda x: 0.6 * np.array(x) + rng.normal(0, 0.4, 2), law, count=500)


def test_named_coordinates():
    d = emc.dist(emc.grid([0, 1], [5, 6]), [1, 2, 3, 4], names=["a", "b"])
    draws = emc.sample(d, 500)
    emc.assert_follows(draws, d)
    emc.assert_follows(pd.DataFrame(draws, columns=["a", "b"])[["b", "a"]], d)


def test_named_values_go_by_name():
    exact = pd.Series({"dry": 0.25, "wet": 0.75})
    emc.assert_close({"wet": 0.75, "dry": 0.25}, exact)
    with pytest.raises(AssertionError):
        emc.assert_close(pd.Series({"wet": 0.25, "dry": 0.75}), exact)
    frame = pd.DataFrame(WEATHER, exact.index, exact.index)
    emc.assert_close(frame.iloc[::-1, ::-1], frame)
    with pytest.raises(AssertionError):
        emc.assert_close(pd.DataFrame(WEATHER, exact.index, exact.index[::-1]), frame)


def test_states_of_several_lengths():
    rng, states = random.Random(5), [(0,), (1, 2), (2, 0, 1)]
    target = dict(zip(states, [1, 2, 5]))
    emc.assert_invariant(lambda x: rng.choices(states, [1, 2, 5])[0], target, count=1000)
    with pytest.raises(AssertionError):
        emc.assert_invariant(lambda x: rng.choice(states), target, count=1000)


def test_a_frame_has_a_column_for_each_run():
    runs = np.random.default_rng(6).integers(100, size=(6, 30))
    assert emc.sample_ess(pd.DataFrame(runs.T)) == emc.sample_ess(runs) != emc.sample_ess(runs.T)
