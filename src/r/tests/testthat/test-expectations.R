weather <- matrix(c(0.5, 0.25, 0.5, 0.75), 2, dimnames = rep(list(c("dry", "wet")), 2))
target <- emc$dist(0:3, 1:4)
ring <- emc$metropolis(target, function(x) emc$dist(c(x + 1, x - 1) %% 4, c(3, 1)))

ring_step <- function(is_corrected) {
  function(x) {
    forth <- if (runif(1) < 0.75) 0.75 else 0.25
    y <- (x + if (forth == 0.75) 1 else -1) %% 4
    if (runif(1) < (y + 1) / (x + 1) * (if (is_corrected) (1 - forth) / forth else 1)) y else x
  }
}

run_of <- function(step, length) Reduce(function(x, i) step(x), 2:length, 0, accumulate = TRUE)

test_that("expect_exact compares", {
  expect_success(expect_exact(c(1, 2) / 3, emc$stationary(weather)))
  expect_success(expect_exact(weather[2:1, ], emc$matrix(weather)))
  expect_success(expect_exact(sqrt(2), emc$sqrt(2), ulps = 0))
  expect_success(expect_exact(gmp::as.bigq(1:2, 3), emc$stationary(weather), rtol = 0))
  expect_success(expect_exact(c("0.33", "0.67"), emc$stationary(weather), printed = TRUE))
  expect_success(expect_exact(c(wet = 2, dry = 1) / 3, emc$stationary(weather)))
  expect_failure(expect_exact(c(wet = 1, dry = 2) / 3, emc$stationary(weather)), "by name")
  expect_failure(expect_exact(unname(t(weather)), emc$matrix(weather)), "transposed")
  for (ours in list(c(0.333333, 0.666667), c(NA, 2 / 3), c(NaN, 2 / 3), 1 / 3)) {
    expect_failure(expect_exact(ours, emc$stationary(weather)))
  }
  expect_error(expect_exact(numeric(), 1), class = "exactmc_error")
})

test_that("expect_follows audits draws as they are", {
  set.seed(1)
  runs <- replicate(2, run_of(ring_step(TRUE), 2000), simplify = FALSE)
  expect_success(expect_follows(runs[[1]], ring))
  expect_success(expect_follows(runs, ring, runs = TRUE))
  thinned <- lapply(runs, function(x) coda::mcmc(x[c(TRUE, FALSE)], thin = 2))
  expect_success(expect_follows(coda::mcmc.list(thinned), ring))
  frame <- posterior::draws_df(x = unlist(runs), .nchains = 2)
  expect_success(expect_follows(frame, ring))
  expect_failure(expect_follows(frame, ring, thin = 2))
  expect_failure(expect_follows(run_of(ring_step(FALSE), 2000), ring), "do not follow")
  expect_success(expect_follows(emc$simulate(weather, 300), weather))
  G <- emc$gibbs(emc$dist(emc$power_grid(0:1, 3), function(s) 2^sum(s)))
  path <- emc$simulate(G, 500)
  expect_success(expect_follows(path, G))
  expect_failure(expect_follows(1 - do.call(rbind, path), G))
  expect_error(expect_follows(c(runs[[1]], 4), ring), "not a state", class = "exactmc_error")
})

test_that("expect_invariant catches a missing Hastings factor", {
  set.seed(2)
  expect_success(expect_invariant(ring_step(TRUE), target))
  expect_failure(expect_invariant(ring_step(FALSE), target))
  pairs <- emc$dist(emc$power_grid(0:1, 2), function(a, b) 1 + a + b)
  expect_success(expect_invariant(rev, pairs, count = 2000))
  expect_failure(expect_invariant(function(a, b) c(a, a), pairs, count = 2000))
})

test_that("expect_estimate leaves no room for rounding", {
  set.seed(3)
  estimator <- emc$average(ring, 0:3, 5000, start = 0)
  expect_success(expect_estimate(replicate(2, mean(run_of(ring_step(TRUE), 5000))), estimator))
  expect_failure(expect_estimate(mean(run_of(ring_step(FALSE), 5000)), estimator), "start")
  for (short in list(2, gmp::as.bigq(2))) {
    expect_failure(expect_estimate(short, emc$average(matrix(1), list(2.04), 10)))
  }
})

test_that("a normal target gives its step doubles", {
  set.seed(4)
  law <- emc$normal(c(0, 0), diag(2))
  expect_success(expect_invariant(function(x) 0.6 * x + rnorm(2, 0, 0.8), law, count = 500))
  expect_failure(expect_invariant(function(x) 0.6 * x + rnorm(2, 0, 0.4), law, count = 500))
})

test_that("named values go by name", {
  stored <- emc$stationary(weather)
  expect_success(expect_exact(c(wet = 2, dry = 1) / 3, stored))
  expect_failure(expect_exact(c(wet = 1, dry = 2) / 3, stored), "by name")
  expect_success(expect_exact(c(b = 2, a = 1), c(a = 1, b = 2)))
  expect_failure(expect_exact(c(b = 1, a = 2), c(a = 1, b = 2)))
  expect_success(expect_exact(weather[2:1, 2:1], weather))
  expect_failure(expect_exact(`colnames<-`(weather, c("wet", "dry")), weather))
})

test_that("states may differ in length", {
  set.seed(5)
  jumps <- emc$evaluate("dist([[0], [1, 2], [2, 0, 1]], [1, 2, 5])")
  states <- list(list(0), c(1, 2), c(2, 0, 1))
  expect_success(expect_invariant(identity, jumps, count = 1000))
  expect_success(expect_follows(sample(states, 1000, TRUE, c(1, 2, 5)), jumps))
  expect_failure(expect_follows(sample(states, 1000, TRUE), jumps))
})
