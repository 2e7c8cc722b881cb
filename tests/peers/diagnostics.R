# Seeded runs, and what posterior, coda and mcmc say of them, as claims. The draws are multiples of
# 1/1024, so R folds and ranks them with no rounding. Each set of runs also goes to a file.
set.seed(20)
suppressMessages(library(posterior))

ar1 <- function(n, a) round(1024 * as.numeric(stats::filter(rnorm(n), a, "recursive"))) / 1024
kinds <- list(
  independent = function(n) ar1(n, 0),
  sticky = function(n) ar1(n, 0.95),
  antithetic = function(n) ar1(n, -0.9),
  ties = function(n) round(ar1(n, 0.6)),
  binary = function(n) as.numeric(ar1(n, 0.5) > 0.3),
  shifted = function(n) ar1(n, 0.5) + sample(0:3, 1),
  heavy = function(n) round(1024 * rt(n, 1)) / 1024,
  stuck = function(n) if (runif(1) < 0.5) rep(sample(0:2, 1), n) else ar1(n, 0.3),
  constant = function(n) rep(2.5, n),
  line = function(n) 1:n / 4
)

# Where a package gives NA, exactmc must refuse.
undefined <- file("undefined.txt", "w")
state <- function(call, value) {
  if (is.na(value)) writeLines(call, undefined)
  else if (is.infinite(value)) cat(sprintf("claim %s == inf\n", call))
  else cat(sprintf("claim near(%s, %.17g, %.3g)\n", call, value, 1e-8 * abs(value) + 1e-11))
}

for (kind in names(kinds)) for (shape in list(c(7, 2), c(13, 3), c(50, 1), c(101, 4), c(1200, 2))) {
  n <- shape[1]
  x <- sapply(1:shape[2], function(j) kinds[[kind]](n))
  runs <- sprintf("%s_%d", kind, n)
  write.table(format(t(x), digits = 17), paste0(runs, ".txt"), quote = FALSE, row.names = FALSE, col.names = FALSE)
  loaded <- sprintf('load_data("%s.txt")', runs)
  cat(sprintf(if (shape[2] > 1) "%s = %s\n" else "%s = [%s]\n", runs, loaded))
  on_runs <- function(pattern, value) state(sprintf(pattern, runs), suppressWarnings(value))
  on_runs("rhat(%s)", rhat(x))
  on_runs("rhat(%s, rank=false)", rhat_basic(x))
  on_runs("rhat(%s, split=false, rank=false)", rhat_basic(x, split = FALSE))
  on_runs("sample_ess(%s)", ess_basic(x))
  on_runs('sample_ess(%s, kind="bulk")', ess_bulk(x))
  on_runs('sample_ess(%s, kind="tail")', ess_tail(x))

  xs <- x[, 1]
  geyer <- mcmc::initseq(xs)
  on_runs("initial_sequence(%s[0])", geyer$var.pos)
  on_runs('initial_sequence(%s[0], kind="monotone")', geyer$var.dec)
  on_runs('initial_sequence(%s[0], kind="convex")', geyer$var.con)
  on_runs("ar_ess(%s[0])", coda::effectiveSize(xs))

  # coda gives a standard error, and olbm the variance of the mean with the divisor N (N - b + 1).
  b <- floor(sqrt(n))
  on_runs(paste0("batch_means(%s[0], ", b, ")"), n * coda::batchSE(coda::mcmc(cbind(xs, xs)), b)[1]^2)
  on_runs(paste0("overlapping_batch_means(%s[0], ", b, ")"), mcmc::olbm(xs, b)[1] * n^2 / (n - b))
  gamma <- acf(xs, lag.max = b, type = "covariance", plot = FALSE)$acf
  on_runs(paste0("lag_window(%s[0], ", b, ")"), 2 * sum((1 - 0:b / b) * gamma) - gamma[1])
}
close(undefined)
