q <- gmp::as.bigq
expect_fractions <- function(x, text) expect_identical(as.character(x), text)
thirds <- rbind(c(1, 2) / 3, c(1, 6) / 7)

test_that("the Rao-Blackwell identity holds", {
  P <- emc$chain(rbind(c(3, 1), c(1, 3)) / 4)
  J <- emc$augment(P, function(x) emc$bernoulli((1 + 2 * x) / 4))
  raw <- emc$average(J, function(x, z) z, 4)
  expect_fractions(emc$variance(raw), "81/1024")
  expect_fractions(emc$variance(emc$termwise(raw, function(s) s[1])), "33/1024")
  expect_fractions(emc$residual_variance(raw, function(x, z) x), "3/64")
})

test_that("functions come with their help", {
  expect_true(all(c("stationary", "evaluate") %in% names(emc)))
  expect_output(print(emc$stationary), "stationary(P)", fixed = TRUE)
  expect_identical(as.double(emc$pi), pi)
  expect_error(emc$stationry, "did you mean `stationary`", class = "exactmc_error")
})

test_that("values come back", {
  back <- function(x) emc$evaluate("x", x = x)
  for (x in list(TRUE, c(TRUE, FALSE), "", c('a"\\\n', "\u96e8"), Inf, list(), list("a", TRUE))) {
    expect_identical(back(x), x)
  }
  expect_fractions(back(c(0.1, -255, 1e15, 1 / 3)),
                   c("1/10", "-255", "1000000000000000", "3333333333333333/10000000000000000"))
  long <- -q(3)^60000 / q(2)^90001
  expect_true(back(long) == long && back(gmp::as.bigz(2)^70) == q(2)^70)
  expect_fractions(back(back(matrix(1:6, 2))), matrix(as.character(1:6), 2))
  expect_fractions(emc$evaluate("x[1][0]", x = back(matrix(1:6, 2))), "2")
  expect_fractions(emc$len(list(5)), "1")
  expect_identical(back(c(1, Inf))[[2]], Inf)
  expect_identical(emc$support(emc$uniform(list(0:1, list(2, "a")))), list(0:1, list(2L, "a")))
  for (x in list(NA, NaN, -Inf, 1i, globalenv(), list(NULL), array(0, c(1, 1, 1)))) {
    expect_error(back(x), class = "exactmc_error")
  }
})

test_that("a transition matrix follows the rules for decimals", {
  expect_message(P <- emc$chain(thirds), "read as fractions")
  expect_fractions(emc$stationary(P), c("3/17", "14/17"))
  suppressMessages({
    expect_true(emc$chain(emc$matrix(P)) == P)
    expect_fractions(emc$stationary(thirds), c("3/17", "14/17"))
    expect_true(emc$metropolis(emc$dist(0:1, c(3, 14)), thirds) == P)
    named <- emc$chain(states = c("a", "b"), thirds)
    swapped <- structure(thirds[, 2:1], dimnames = list(c("a", "b"), c("b", "a")))
    expect_true(emc$chain(swapped) == named && named != emc$lazy(named))
    expect_true(emc$chain(rbind(1:2, c(1, 6)), normalize = TRUE) == P)
    loadNamespace("markovchain")
    by_column <- methods::new("markovchain", states = c("a", "b"), transitionMatrix = t(thirds),
                              byrow = FALSE)
    expect_true(emc$chain(by_column) == named)
    expect_fractions(emc$mean(named, c(b = 1, a = 0)), "14/17")
    expect_fractions(emc$mean(swapped, f = c(b = 1, a = 0)), "14/17")
    expect_fractions(emc$hitting_time(by_column, list("a")), c("0", "7"))
  })
  Q <- rbind(c(-1, 1) / 3, c(1, -1) / 7)
  suppressMessages({
    expect_fractions(emc$stationary(emc$ctmc(Q, states = 1:2)), c("3/10", "7/10"))
    expect_error(emc$chain(Q), class = "exactmc_error")
  })
  expect_error(emc$chain(diag(2) * 0.9), "<matrix>.*0.9", class = "exactmc_error")
})

test_that("an error in a function is raised as it is", {
  d <- emc$uniform(1:2)
  expect_error(emc$mean(d, function(x) emc$mean(d, function(y) stop("mine"))), "mine")
  expect_error(emc$mean(d, function(x) NULL), class = "exactmc_error")
  expect_fractions(emc$mean(d, function(x) q(1, x)), "3/4")
})

test_that("reals are exact", {
  root <- emc$sqrt(2)
  expect_identical(as.double(root), sqrt(2))
  expect_true(root^2 == 2 && root != sqrt(2) && -root < 0)
  expect_output(print(root), "sqrt(2)", fixed = TRUE)
  expect_identical(emc$digits(5, "[x, 1/3]", x = root), c("1.4142", "0.33333"))
})

test_that("a model's definitions are found from the working folder", {
  emc$point(0)
  before <- setwd(tempdir())
  on.exit(setwd(before))
  writeLines(c("p = 1/4", "f(x) = p * x", "d = bernoulli(p)"), "m.emc")
  m <- emc$model("m.emc", p = 0.5)
  expect_fractions(emc$mean(m$d, m$f), "1/4")
  expect_fractions(emc$model(text = "a = 3")$evaluate("a + 1"), "4")
})

test_that("runs are taken as posterior takes them", {
  set.seed(1)
  x <- matrix(rnorm(124), 31)
  draws <- posterior::draws_df(x = c(x), .nchains = 4)
  runs <- lapply(1:4, function(j) x[, j])
  chains <- coda::mcmc.list(lapply(runs, coda::mcmc))
  for (given in list(x, data.frame(x), runs, chains, draws, posterior::as_draws_matrix(draws))) {
    expect_equal(as.double(emc$rhat(given, rank = FALSE)), posterior::rhat_basic(x))
    expect_equal(as.double(emc$sample_ess(runs = given)), posterior::ess_basic(x))
  }
  expect_identical(emc$sample_ess(emc$transpose(runs)), emc$sample_ess(x))
  for (several in list(coda::mcmc(x), posterior::as_draws_df(x))) {
    expect_error(emc$rhat(several), "4 variables", class = "exactmc_error")
  }
})
