# The language's functions, made from the command's own table of them.

emc <- structure(list(), class = "exactmc_functions")

function_table <- function() {
  if (is.null(state$table)) {
    text <- processx::run(program(), c("help", "--format", "json"), encoding = "UTF-8")$stdout
    rows <- jsonlite::fromJSON(json_array(strsplit(text, "\n")[[1]]))
    state$table <- split(rows, rows$name)
    state$made <- list2env(list(evaluate = evaluate, digits = digits, model = model,
                                restart = restart))
  }
  state$table
}

# Where an argument stands, given its name and its place among those with none; or NA.
place_of <- function(arguments, name, position) {
  keys <- if (is.null(names(arguments))) character(length(arguments)) else names(arguments)
  c(which(keys == name), which(keys == "")[position])[1]
}

# chain or ctmc, which also take states and a function.
from_matrix <- function(name, arguments) {
  reading <- arguments[intersect(names(arguments), c("normalize", "columns", "decimals"))]
  arguments[names(reading)] <- NULL
  i <- place_of(arguments, if (name == "chain") "matrix" else "Q", 1)
  is_function <- function(x) is.function(x) || (is.environment(x) && x$kind == "a function")
  if (is.na(i) || any(vapply(arguments, is_function, NA))) {
    return(value_of(ask(wire(call = name), c(arguments, reading))))
  }
  P <- as_chain(arguments[[i]], length(arguments) == 1, reading, name)
  is_whole <- inherits(P, "exactmc_wire") && P$call == name && length(arguments) == 1
  value_of(if (is_whole) ask(P) else ask(wire(call = name), c(list(P), arguments[-i])))
}

# A vector that is named by the chain's states, in their order.
in_state_order <- function(x, P) {
  is_chain <- inherits(P, "exactmc_wire") || (is.environment(P) && endsWith(P$kind, " chain"))
  if (!is_chain || !is.atomic(x) || is.null(names(x))) return(x)
  states <- as.character(emc$states(P))
  if (length(x) == length(states) && setequal(names(x), states)) x[states] else x
}

# A list of runs. As in posterior, a matrix has a column for each; draws hold one variable.
as_runs <- function(x) {
  if (inherits(x, c("mcmc", "mcmc.list"))) {
    if (coda::nvar(x) != 1) fail("these draws hold ", coda::nvar(x), " variables; pick one")
    return(lapply(coda::as.mcmc.list(x), as.vector))
  }
  if (inherits(x, "draws")) {
    variable <- posterior::variables(x)
    if (length(variable) != 1) fail("these draws hold ", length(variable), " variables; pick one")
    x <- posterior::as_draws_array(x)
    x <- matrix(as.vector(x), nrow(x))
  }
  if (is.data.frame(x)) x <- as.matrix(x)
  if (length(dim(x)) == 2) t(x) else x
}

# Wherever a transition matrix is meant, its doubles go through the rules for decimals.
new_function <- function(rows) {
  name <- rows$name[1]
  takes_chain <- any(grepl("^[PJ](,|$)", rows$parameters))
  f <- function(...) {
    arguments <- list(...)
    arguments <- arguments[!vapply(arguments, is.null, NA)]
    if (name %in% c("chain", "ctmc")) return(from_matrix(name, arguments))
    i <- if (takes_chain) place_of(arguments, "P", 1) else NA
    if (!is.na(i)) {
      arguments[[i]] <- as_chain(arguments[[i]])
      arguments[-i] <- lapply(arguments[-i], in_state_order, arguments[[i]])
    }
    i <- if (startsWith(rows$parameters[1], "runs,")) place_of(arguments, "runs", 1) else NA
    if (!is.na(i)) arguments[[i]] <- as_runs(arguments[[i]])
    i <- if (name == "metropolis") place_of(arguments, "proposal", 2) else NA
    if (!is.na(i) && is.matrix(arguments[[i]])) {
      arguments[[i]] <- wire(call = "matrix", arguments = list(as_chain(arguments[[i]], FALSE)))
    }
    value_of(ask(wire(call = name), arguments))
  }
  help <- sprintf("%s(%s)\n  %s\n  Example: %s\n  gives    %s", name, rows$parameters, rows$meaning,
                  rows$example, rows$result)
  structure(f, class = "exactmc_function", help = help)
}

`$.exactmc_functions` <- function(x, name) {
  rows <- function_table()[[name]]
  if (is.null(state$made[[name]])) {
    if (is.null(rows) || !nzchar(rows$parameters[1])) return(evaluate(name))
    state$made[[name]] <- new_function(rows)
  }
  state$made[[name]]
}

names.exactmc_functions <- function(x) sort(union(names(function_table()), names(state$made)))

.DollarNames.exactmc_functions <- function(x, pattern = "") grep(pattern, names(x), value = TRUE)

print.exactmc_functions <- function(x, ...) {
  writeLines(strwrap(paste(names(x), collapse = " ")))
  invisible(x)
}

print.exactmc_function <- function(x, ...) {
  writeLines(attr(x, "help"))
  invisible(x)
}
