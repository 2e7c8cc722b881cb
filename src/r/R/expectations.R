# The commands compare and audit, as expectations for testthat.

judge <- function(object, command, value, file, options) {
  options <- Filter(function(x) !is.null(x) && !isFALSE(x), options)
  options <- lapply(options, function(x) if (isTRUE(x)) x else paste(x, collapse = ","))
  names(options) <- chartr("_", "-", as.character(names(options)))
  reply <- ask(wire(command = command), c(list(value, file), options))
  testthat::expect(reply$passed, trimws(reply$report), trace_env = parent.frame(2))
  invisible(object)
}

# `expected` in the order of `object`, along each axis where their names agree.
in_order_of <- function(object, expected) {
  order <- function(wanted, names) {
    if (length(names) && !anyDuplicated(names) && setequal(wanted, names)) wanted else TRUE
  }
  if (is_fraction(expected)) return(expected)
  if (length(dim(expected)) == 2) {
    return(expected[order(rownames(object), rownames(expected)),
                    order(colnames(object), colnames(expected)), drop = FALSE])
  }
  if (is.atomic(expected)) expected[order(names(object), names(expected))] else expected
}

expect_exact <- function(object, expected, rtol = NULL, atol = NULL, ulps = NULL, printed = FALSE) {
  file <- numbers_file(object)
  force(expected)
  last <- state$by_state
  is_last <- !is.null(last) && identical(expected, last$value) && is_running(last$origin$engine)
  expected <- if (is_last) last$origin else in_order_of(object, expected)
  judge(object, "compare", expected, file,
        list(rtol = rtol, atol = atol, ulps = ulps, printed = printed))
}

expect_estimate <- function(object, estimator, alpha = NULL) {
  judge(object, "compare", estimator, numbers_file(object, rounded = FALSE), list(alpha = alpha))
}

expect_follows <- function(object, model, runs = FALSE, alpha = NULL, ...) {
  judge(object, "audit", as_chain(model), draws_file(object, runs), list(alpha = alpha, ...))
}

expect_invariant <- function(object, target, count = 20000, steps = 3, seed = 0, alpha = NULL, ...) {
  if (steps < 1) fail("steps must be at least 1, not ", steps)
  step <- on_states(object)
  reply <- ask(wire(call = "sample", digits = 17), list(target, count, seed = seed))
  # A normal law's draws come rounded. States come exact, and stay so.
  is_rounded <- identical(names(unlist(reply$value[[1]]))[1], "decimal")
  states <- if (is_rounded) lapply(reply$value, function(x) as.double(unlist(x))) else
    value_of(reply)
  for (i in seq_len(steps)) states <- lapply(states, step)
  judge(object, "audit", target, draws_file(states), list(alpha = alpha, ...))
}
