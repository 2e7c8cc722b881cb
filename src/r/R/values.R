# R's values to and from the engine's, and requests made of them.

# An object of the protocol, as opposed to a user's list.
wire <- function(...) structure(list(...), class = "exactmc_wire")

json_array <- function(items) paste0("[", paste(items, collapse = ","), "]")

json_strings <- function(x) {
  x <- enc2utf8(x)
  if (!all(validUTF8(x))) fail("a string is not Unicode text")
  is_plain <- !grepl('["\\\\[:cntrl:]]', x, useBytes = TRUE)
  x[is_plain] <- paste0('"', x[is_plain], '"')
  x[!is_plain] <- vapply(x[!is_plain], jsonlite::toJSON, "", auto_unbox = TRUE)
  x
}

# The fewest digits that read back as x. jsonlite reads correctly rounded, as as.double may not.
shortest_decimals <- function(x) {
  text <- sprintf("%.15g", x)
  unsure <- which(is.finite(x) & (x != trunc(x) | abs(x) >= 1e15))
  for (format in c("%.16g", "%.17g")) {
    if (!length(unsure)) break
    unsure <- unsure[unlist(jsonlite::parse_json(json_array(text[unsure]))) != x[unsure]]
    text[unsure] <- sprintf(format, x[unsure])
  }
  text
}

is_fraction <- function(x) inherits(x, c("bigq", "bigz"))

entries <- function(x) {
  if (any(is.na(x))) fail("exactmc has no value for NA or NaN")
  if (is_fraction(x)) return(paste0('{"hex":"', as.character(as.bigq(x), b = 16), '"}'))
  if (is.character(x) || is.factor(x)) return(json_strings(as.character(x)))
  if (is.logical(x)) return(c("false", "true")[x + 1])
  if (!is.numeric(x)) fail("exactmc has no value for this ", class(x)[1])
  if (any(x == -Inf)) fail("exactmc has no number -Inf")
  replace(shortest_decimals(as.double(x)), x == Inf, '{"hex":"inf"}')
}

# `text` holds the entries of x, down its columns.
shaped <- function(text, x) {
  shape <- dim(x)
  if (length(shape) > 2) fail("an array must have one or two dimensions")
  if (length(shape) == 2) return(json_array(apply(matrix(text, shape[1]), 1, json_array)))
  if (length(x) == 1 && !inherits(x, "AsIs")) text else json_array(text[seq_along(x)])
}

# `request` gathers the functions, and the handles, of which none may be freed before it is read.
# It also takes bytes, which leave a mark in their place: each paste would copy and hash them.
encoded <- function(x, request) {
  if (inherits(x, c("exactmc_handle", "exactmc_model"))) {
    if (!is_running(.subset2(x, "engine"))) {
      fail("this handle, to ", .subset2(x, "kind"), ", is lost: its engine has ended, or belongs ",
           "to the process that forked this one. Make the value again.")
    }
    request$held[[length(request$held) + 1]] <- x
    number <- .subset2(x, "number")
    return(if (inherits(x, "exactmc_model")) number else paste0('{"handle":', number, "}"))
  }
  if (inherits(x, "exactmc_wire")) {
    members <- paste0('"', names(x), '":', vapply(x, encoded, "", request), collapse = ",")
    return(paste0("{", members, "}"))
  }
  if (inherits(x, "exactmc_bytes")) {
    request$bulk[[length(request$bulk) + 1]] <- processx::base64_encode(x$bytes)
    return('"\001"')
  }
  if (is.function(x)) {
    number <- as.character(state$functions <- max(state$functions, 0L) + 1L)
    request$functions[[number]] <- on_states(x)
    return(paste0('{"function":', number, "}"))
  }
  if (is_markovchain(x)) return(encoded(as_chain(x), request))
  if (is.data.frame(x)) return(encoded(as.matrix(x), request))
  if (is.list(x)) return(shaped(vapply(x, encoded, "", request), I(x)))
  if (is.null(x) || !is.atomic(x)) fail("exactmc has no value for this ", class(x)[1])
  shaped(entries(x), x)
}

# A function of several parameters unpacks a state, as in the language.
on_states <- function(f) {
  defaults <- formals(f)
  required <- sum(vapply(defaults[names(defaults) != "..."], identical, NA, quote(expr = )))
  if (required < 2) f else function(state) do.call(f, as.list(state))
}

new_handle <- function(engine, number, kind, class = "exactmc_handle") {
  handle <- list2env(list(engine = engine, number = as.character(number), kind = kind))
  reg.finalizer(handle, free_handle)
  structure(handle, class = class)
}

free_handle <- function(handle) {
  assign(.subset2(handle, "number"), TRUE, envir = .subset2(handle, "engine")$freed)
}

fractions <- function(hex) as.bigq(gsub("([0-9a-f]+)", "0x\\1", hex, perl = TRUE))

# The text of items that are all finite numbers; else NULL.
number_text <- function(items) {
  if (!is.list(items) || !is.null(names(items))) return(NULL)
  keys <- unique(lapply(items, names))
  if (!identical(keys, list("hex")) && !identical(keys, list("decimal"))) return(NULL)
  text <- unlist(items)
  if (keys == "hex" && any(text == "inf")) NULL else text
}

# Items of one kind make a vector, and rows of numbers of one length a matrix.
decoded_list <- function(items, engine) {
  flat <- unlist(items, recursive = FALSE)
  if (is.atomic(flat) && length(flat) && identical(as.vector(flat, "list"), items)) return(flat)
  kinds <- unique(vapply(items, mode, ""))
  if (length(kinds) == 1 && kinds != "list") return(unlist(items))
  text <- number_text(items)
  rows <- if (is.null(text)) lapply(items, number_text)
  is_matrix <- length(unique(lengths(rows))) == 1 && length(rows[[1]]) > 0
  if (is.null(text) && !is_matrix) return(lapply(items, decoded, engine))
  is_exact <- names(if (is_matrix) rows[[1]] else text)[1] == "hex"
  text <- unname(if (is_matrix) do.call(rbind, rows) else text)
  if (!is_exact) return(text)
  if (is_matrix) gmp::matrix(fractions(c(text)), nrow(text), ncol(text)) else fractions(text)
}

decoded <- function(x, engine) {
  if (!is.list(x)) return(x)
  if (is.null(names(x))) return(decoded_list(x, engine))
  switch(names(x)[1],
    hex = if (x$hex == "inf") Inf else fractions(x$hex),
    decimal = x$decimal,
    handle = new_handle(engine, x$handle, x$kind),
    tuple = if (length(x$tuple) == 1) list(decoded(x$tuple[[1]], engine)) else
      decoded_list(x$tuple, engine)
  )
}

answer <- function(reply, request, engine) {
  f <- request$functions[[as.character(reply$apply)]]
  if (is.null(f)) fail("an R function lasts only for the call that it was passed to")
  values <- lapply(reply$to, function(x) f(decoded(x, engine)))
  if (all(vapply(values, function(y) is.numeric(y) && length(y) == 1 && !is.object(y), NA))) {
    values <- I(as.double(values))
  }
  encoded(wire(answer = values), request)
}

# The reply to a request. An error in one of its functions is raised as it is.
ask <- function(message, arguments = list()) {
  if (length(arguments)) {
    is_named <- nzchar(if (is.null(names(arguments))) character(length(arguments)) else
      names(arguments))
    message$arguments <- c(arguments[!is_named], arguments[is_named])
    if (any(is_named)) message$names <- I(names(arguments)[is_named])
  }
  request <- new.env()
  request$held <- request$functions <- request$bulk <- list()
  line <- encoded(message, request)
  engine <- current_engine()
  follow_folder(engine)
  reply <- exchange(engine, line, request$bulk)
  on.exit(if (!is.null(reply[["apply"]])) end_engine(engine))
  failure <- NULL
  while (!is.null(reply[["apply"]])) {
    request$bulk <- list()
    line <- tryCatch(answer(reply, request, engine), error = function(raised) {
      if (!is_running(engine)) stop(raised)
      failure <<- raised
      request$bulk <- list()
      '{"raise":"the function raised an error"}'
    })
    reply <- exchange(engine, line, request$bulk)
  }
  if (!is.null(failure)) stop(failure)
  c(outcome(reply), engine = engine)
}

# The last list over states is remembered with its origin, for expect_exact.
value_of <- function(reply) {
  value <- decoded(reply$value, reply$engine)
  if (!is.null(reply[["origin"]])) {
    state$by_state <- list(value = value, origin = decoded(reply$origin, reply$engine))
  }
  value
}

evaluate <- function(.expression, ...) value_of(ask(wire(evaluate = .expression), list(...)))

digits <- function(.count, .expression, ...) {
  value_of(ask(wire(evaluate = .expression, digits = .count), list(...)))
}

model <- function(.path, ..., text = NULL) {
  message <- if (is.null(text)) wire(load = path.expand(.path)) else
    wire(define = paste(text, collapse = "\n"))
  reply <- ask(message, list(...))
  new_handle(reply$engine, reply$model, "a model", "exactmc_model")
}

`$.exactmc_model` <- function(x, name) {
  in_model <- function(expression) value_of(ask(wire(evaluate = expression, model = x)))
  if (name == "evaluate") in_model else in_model(name)
}

shown <- function(x, form) ask(wire(show = x, as = form))$value

as.character.exactmc_handle <- function(x, ...) shown(x, "text")

as.double.exactmc_handle <- function(x, ...) as.double(shown(x, "double"))

format.exactmc_handle <- function(x, ...) {
  kind <- .subset2(x, "kind")
  if (!is_running(.subset2(x, "engine"))) return(paste0("<exactmc: ", kind, ", lost>"))
  if (kind == "a number") shown(x, "text") else paste0("<exactmc: ", kind, ">")
}

print.exactmc_handle <- print.exactmc_model <- function(x, ...) {
  writeLines(format.exactmc_handle(x))
  invisible(x)
}

Ops.exactmc_handle <- function(e1, e2) {
  if (missing(e2)) evaluate(paste(.Generic, "a"), a = e1) else
    evaluate(paste("a", .Generic, "b"), a = e1, b = e2)
}
