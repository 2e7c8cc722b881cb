# Matrices, numbers under test and draws, as data files for the engine's own readers.

is_markovchain <- function(x) isS4(x) && inherits(x, "markovchain")

data_file <- function(name, bytes) {
  wire(file = name, base64 = structure(list(bytes = bytes), class = "exactmc_bytes"))
}

matrix_file <- function(x) {
  header <- sprintf("{'descr': '<f8', 'fortran_order': True, 'shape': (%d, %d)}\n",
                    nrow(x), ncol(x))
  bytes <- c(as.raw(0x93), charToRaw("NUMPY"), as.raw(c(1, 0, nchar(header), 0)),
             charToRaw(header), writeBin(as.double(x), raw(), endian = "little"))
  data_file("<matrix>", bytes)
}

# The chain of a matrix, on the states that it names; anything else is left as it is.
# `reading` holds options of load, and `maker` may be ctmc.
as_chain <- function(x, is_named = TRUE, reading = list(), maker = "chain") {
  if (is_markovchain(x)) x <- if (x@byrow) x@transitionMatrix else t(x@transitionMatrix)
  if (is.data.frame(x) || inherits(x, "Matrix")) x <- as.matrix(x)
  call_of <- function(name, first) {
    wire(call = name, arguments = c(list(first), reading), names = as.list(names(reading)))
  }
  if (length(dim(x)) != 2 && !length(reading)) return(x)
  if (!is.matrix(x) || !is.numeric(x) || is_fraction(x)) return(call_of(maker, x))
  states <- if (is.null(rownames(x))) colnames(x) else rownames(x)
  if (!is.null(colnames(x)) && !identical(colnames(x), states)) {
    if (setequal(colnames(x), states)) {
      x <- x[, states, drop = FALSE]
    } else if (is_named) {
      fail("the matrix's rows and columns are not named by the same states")
    }
  }
  chain <- call_of("load", matrix_file(x))
  if (is.null(states) || !is_named) chain else
    wire(call = maker, arguments = list(chain, I(states)))
}

# Unless they are `rounded`, the numbers leave no room for it: 1.5 could stand for 1.54.
numbers_file <- function(x, rounded = TRUE) {
  if (is.data.frame(x)) x <- as.matrix(x)
  if (is_fraction(x)) {
    text <- c(as.character(x))
    if (!rounded) text <- sub("^(-?[0-9]+)$", "\\1/1", text)
  } else if (is.numeric(x) || is.logical(x)) {
    text <- if (rounded) shortest_decimals(as.double(x)) else sprintf("%#.17g", as.double(x))
  } else if (is.character(x)) {
    text <- replace(c(x), is.na(x), "NA")
  } else {
    fail("this ", class(x)[1], " is not a number, a vector or a matrix to compare")
  }
  names <- if (length(dim(x)) == 2) dimnames(x) else list(names(x))
  names <- Filter(Negate(is.null), list(index = names[[1]], columns = names[2][[1]]))
  members <- c(vapply(names, function(each) json_array(json_strings(each)), ""),
               data = if (length(x) == 1) json_array(json_strings(text)) else
                 shaped(json_strings(text), x))
  text <- paste0("{", paste0('"', names(members), '":', members, collapse = ","), "}")
  data_file("<ours>", charToRaw(text))
}

state_name <- function(x) {
  if (!is.list(x) && length(x) == 1 && !inherits(x, "AsIs")) return(as.character(x))
  parts <- if (is.list(x)) vapply(x, state_name, "") else as.character(x)
  paste0("[", paste(parts, collapse = ", "), "]")
}

# A row for each state, and a column for each coordinate; or just one, if their numbers differ.
run_table <- function(run) {
  spelt <- function(x) if (is_fraction(x)) as.character(x) else x
  if (!is.list(run) || is.data.frame(run)) return(as.data.frame(spelt(run)))
  rows <- lapply(run, function(x) if (is.list(x)) rapply(x, spelt) else c(spelt(x)))
  if (any(lengths(rows) == 0)) fail("a draw is NULL; a step must return the next state")
  if (length(unique(lengths(rows))) > 1) return(data.frame(x = vapply(run, state_name, "")))
  as.data.frame(matrix(unlist(rows), length(rows), byrow = TRUE))
}

draws_table <- function(draws, are_runs) {
  if (inherits(draws, c("mcmc", "mcmc.list"))) {
    return(as.matrix(coda::as.mcmc.list(draws), iters = TRUE, chains = TRUE))
  }
  if (inherits(draws, "draws")) return(as.data.frame(posterior::as_draws_df(draws)))
  if (is.data.frame(draws) && !are_runs) return(draws)
  tables <- lapply(if (are_runs) draws else list(draws), run_table)
  cbind(.chain = rep(seq_along(tables), vapply(tables, nrow, 0L)), do.call(rbind, tables))
}

draws_file <- function(draws, are_runs = FALSE) {
  if (!length(draws)) fail("there are no draws")
  if (is.character(draws) && length(draws) == 1) return(normalizePath(draws, mustWork = FALSE))
  text <- rawConnection(raw(), "w")
  on.exit(close(text))
  utils::write.csv(draws_table(draws, are_runs), text, row.names = FALSE)
  data_file("<draws>", rawConnectionValue(text))
}
