# The engine process, `exactmc serve`, and the pipe to it.

state <- new.env()

fail <- function(..., class = NULL) {
  stop(errorCondition(paste0(...), class = c(class, "exactmc_error")))
}

program <- function() {
  name <- Sys.getenv("EXACTMC")
  name <- if (nzchar(name)) name else "exactmc"
  found <- Sys.which(name)
  if (!nzchar(found)) {
    fail("the command ", name, " was not found. To install it, run `./bootstrap run && ",
         "make -C build install` in exactmc's source folder; or set EXACTMC to the path of one ",
         "that is built.")
  }
  unname(found)
}

# It ends by itself when R does. processx must not end it, as it would from a forked worker.
new_engine <- function() {
  engine <- new.env()
  engine$process <- processx::process$new(program(), c("serve", state$options), stdin = "|",
                                          stdout = "|", stderr = "", cleanup = FALSE,
                                          encoding = "UTF-8", poll_connection = FALSE)
  engine$requests <- engine$process$get_input_connection()
  engine$replies <- engine$process$get_output_connection()
  engine$parent <- Sys.getpid()
  engine$folder <- getwd()
  engine$freed <- new.env()
  engine
}

is_running <- function(engine) {
  identical(engine, state$engine) && engine$parent == Sys.getpid() && engine$process$is_alive()
}

end_engine <- function(engine = state$engine) {
  if (!is.null(engine) && is_running(engine)) engine$process$kill()
  if (identical(engine, state$engine)) state$engine <- NULL
}

current_engine <- function() {
  if (is.null(state$engine) || !is_running(state$engine)) state$engine <- new_engine()
  state$engine
}

write_text <- function(engine, text) {
  bytes <- charToRaw(text)
  while (length(left <- processx::conn_write(engine$requests, bytes))) {
    if (length(left) == length(bytes)) Sys.sleep(1e-4)
    bytes <- left
  }
}

# Each \001 in the line marks the place of an item of `bulk`.
write_line <- function(engine, line, bulk) {
  parts <- strsplit(paste0(line, "\n"), "\001", fixed = TRUE, useBytes = TRUE)[[1]]
  for (text in c(rbind(parts, c(unlist(bulk), "")))) if (nzchar(text)) write_text(engine, text)
}

read_line <- function(engine) {
  parts <- list()
  repeat {
    processx::poll(list(engine$replies), -1L)
    part <- parts[[length(parts) + 1]] <- processx::conn_read_chars(engine$replies)
    if (endsWith(part, "\n")) return(paste(parts, collapse = ""))
    if (!nzchar(part) && !processx::conn_is_incomplete(engine$replies)) {
      engine$process$wait()
      fail("the engine ended, with status ", engine$process$get_exit_status())
    }
  }
}

# Sends a line and reads one. If that is interrupted, the engine is ended.
exchange <- function(engine, line, bulk = list()) {
  force(line)
  goes_on <- FALSE
  on.exit(if (!goes_on) end_engine(engine))
  if (length(freed <- names(engine$freed))) {
    rm(list = freed, envir = engine$freed)
    line <- paste0('{"free":', json_array(freed), "}\n", line)
  }
  # If the pipe is broken, the engine's last words may still be there to read.
  tryCatch(write_line(engine, line, bulk), c_error = identity)
  reply <- jsonlite::parse_json(read_line(engine))
  goes_on <- is.null(reply[["ended"]])
  reply
}

# Raises the reply's error, or gives its notes.
outcome <- function(reply) {
  if (!is.null(reply[["error"]])) {
    fail(trimws(sub("^exactmc: error: ", "", reply$report), "right"),
         class = if (reply$status == 3) "exactmc_limit")
  }
  for (note in reply[["notes"]]) message("note: ", note)
  reply
}

follow_folder <- function(engine) {
  folder <- getwd()
  if (!is.null(folder) && !identical(folder, engine$folder)) {
    outcome(exchange(engine, paste0('{"folder":', json_strings(folder), "}")))
    engine$folder <- folder
  }
}

restart <- function(...) {
  options <- list(...)
  given <- sprintf("--%s=%s", chartr("_", "-", names(options)), as.character(options))
  trial <- processx::run(program(), c("serve", given), error_on_status = FALSE)
  if (trial$status != 0) fail(trimws(trial$stderr))
  end_engine()
  state$options <- given
  invisible()
}

.onUnload <- function(path) end_engine()
