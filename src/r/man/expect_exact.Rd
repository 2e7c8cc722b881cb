\name{expect_exact}
\alias{expect_exact}
\alias{expect_estimate}
\alias{expect_follows}
\alias{expect_invariant}
\title{Test MCMC code against exact results}
\description{
  Expectations for \pkg{testthat}. \code{expect_exact} holds numbers against exact ones, and
  \code{expect_estimate} holds Monte Carlo estimates against their estimator's exact law.
  \code{expect_follows} tests draws against a chain or a distribution. \code{expect_invariant} takes
  a few steps from exact draws of a target, and tests that the ends still follow it.
}
\usage{
expect_exact(object, expected, rtol = NULL, atol = NULL, ulps = NULL, printed = FALSE)
expect_estimate(object, estimator, alpha = NULL)
expect_follows(object, model, runs = FALSE, alpha = NULL, ...)
expect_invariant(object, target, count = 20000, steps = 3, seed = 0, alpha = NULL, ...)
}
\arguments{
  \item{object}{Numbers; or draws, as a vector, a matrix, a data frame, a list of states, an
    \code{mcmc.list}, a \code{draws_df} or a path; or a function from a state to the next.}
  \item{expected}{The exact value. The names of \code{object} are matched to its names, or to its
    states if it is the latest list over states that \code{emc} returned.}
  \item{rtol, atol, ulps, printed}{As in \command{exactmc compare}. By default \code{rtol} is 1e-9.}
  \item{estimator}{Such as \code{emc$average(P, f, N, start = x)}.}
  \item{model}{A chain, a matrix, a \code{markovchain} or a distribution.}
  \item{runs}{Whether \code{object} is a list of runs.}
  \item{target}{A distribution.}
  \item{count, steps, seed}{The number of exact draws, of steps from each, and the draws' seed.}
  \item{alpha}{The bound on the chance that correct code fails; by default 1e-6.}
  \item{...}{Options of \command{exactmc audit}, such as \code{thin = 10}.}
}
\value{\code{object}, invisibly.}
\examples{
P <- rbind(c(0.5, 0.5), c(0.25, 0.75))
expect_exact(c(1, 2) / 3, emc$stationary(P))
}
