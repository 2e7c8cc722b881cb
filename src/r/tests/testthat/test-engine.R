endless <- "sum([sum([i * j % 7 for i in 1..10^6]) for j in 1..10^6])"
engine_of <- function(handle) .subset2(handle, "engine")

expect_recovers <- function(handle) {
  expect_true(emc$choose(4, 2) == 6)
  expect_error(emc$mean(handle), "a distribution, is lost", class = "exactmc_error")
}

signal_soon <- function(signal, pid) {
  processx::process$new("sh", c("-c", sprintf("sleep 0.3; kill -%s %d", signal, pid)))
}

test_that("an interrupt ends the computation", {
  d <- emc$point(1)
  sender <- signal_soon("INT", Sys.getpid())
  expect_s3_class(tryCatch(emc$evaluate(endless), interrupt = identity), "interrupt")
  expect_false(engine_of(d)$process$is_alive())
  expect_recovers(d)
})

test_that("the next call works after a limit", {
  on.exit(emc$restart())
  expect_error(emc$restart(time_out = 1), "no option --time-out")
  emc$restart(timeout = 0.3)
  d <- emc$point(1)
  expect_error(emc$evaluate("2^2^40"), "--max-bits", class = "exactmc_limit")
  expect_error(emc$mean(d, function(x) emc$evaluate(endless)), "time", class = "exactmc_limit")
  expect_recovers(d)
})

test_that("the next call works after the engine is killed", {
  d <- emc$point(1)
  sender <- signal_soon("KILL", engine_of(d)$process$get_pid())
  expect_error(emc$evaluate(endless), "the engine ended", class = "exactmc_error")
  expect_recovers(d)
})

test_that("handles are freed", {
  d <- emc$point(1)
  engine <- engine_of(d)
  line <- sprintf('{"show": {"handle": %s}}', .subset2(d, "number"))
  expect_null(exchange(engine, line)$error)
  rm(d)
  gc()
  expect_match(exchange(engine, line)$error, "no value has the handle")
})

test_that("a forked worker has its own engine", {
  d <- emc$point(1)
  results <- parallel::mclapply(1:2, mc.cores = 2, function(k) {
    mean <- as.double(emc$mean(emc$point(k)))
    gc()
    list(mean, tryCatch(emc$mean(d), exactmc_error = conditionMessage))
  })
  expect_identical(vapply(results, `[[`, 0, 1), c(1, 2))
  expect_match(vapply(results, `[[`, "", 2), "is lost")
  expect_true(emc$mean(d) == 1)
})

test_that("a missing engine says how to install it", {
  before <- Sys.getenv("EXACTMC")
  on.exit(Sys.setenv(EXACTMC = before))
  Sys.setenv(EXACTMC = file.path(tempdir(), "nothing"))
  expect_error(program(), "not found.*bootstrap", class = "exactmc_error")
})

test_that("a long request to a dead engine is an error of the package", {
  d <- emc$point(1)
  engine <- engine_of(d)
  expect_error(emc$mean(d, function(x) {
    engine$process$kill(close_connections = FALSE)
    seq_len(2e5)
  }), "the engine ended", class = "exactmc_error")
  expect_recovers(d)
})
