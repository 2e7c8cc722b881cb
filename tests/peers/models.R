# Writes seeded generators, chains and paths as R saves them, and prints markovchain's results as
# claims. Every matrix is by rows, as several of the package's results by columns are wrong.
suppressMessages(library(markovchain))
set.seed(21)

as_list <- function(x) paste0("[", paste(x, collapse = ", "), "]")
numbers <- function(x) as_list(sprintf("%.17g", x))
rows <- function(m) as_list(apply(m, 1, numbers))

claim <- function(label, ours, theirs) {
  cat(sprintf('claim "%s": near(%s, %s, 1e-9)\n', label, ours, theirs))
}

# A ring, and about half of the other transitions.
draw_weights <- function(n) {
  weights <- matrix(sample(99, n * n, TRUE) * (runif(n * n) < 0.5), n)
  weights[cbind(1:n, 1:n %% n + 1)] <- sample(99, n, TRUE)
  dimnames(weights) <- list(letters[1:n], letters[1:n])
  weights
}

define <- function(name, m) {
  write.csv(m, paste0(name, ".csv"))
  cat(sprintf('%s = load("%s.csv")\n', name, name))
}

cat("laws(C, t) = [marginal(C, x, t) for x in states(C)]\n")
for (k in 1:15) {
  n <- sample(3:8, 1)
  Q <- draw_weights(n) / 32
  diag(Q) <- 0
  diag(Q) <- -rowSums(Q)
  name <- paste0("C", k)
  define(name, Q)
  C <- new("ctmc", states = letters[1:n], byrow = TRUE, generator = Q)
  claim("law", sprintf("stationary(%s)", name), numbers(Re(steadyStates(C))))
  claim("jumps", sprintf("jump_chain(%s)", name), rows(generatorToTransitionMatrix(Q)))
  claim("at a time", sprintf("laws(%s, 0.3)", name), rows(probabilityatT(C, 0.3)))
  claim("time", sprintf('hitting_time(%s, "b", start="a")', name),
    sprintf("%.17g", ExpectedTime(C, 1, 2)))
}

for (k in 1:15) {
  n <- sample(3:8, 1)
  weights <- draw_weights(n)
  name <- paste0("P", k)
  define(name, weights / rowSums(weights))
  P <- new("markovchain", states = letters[1:n], transitionMatrix = weights / rowSums(weights))
  f <- sample(9, n, TRUE)
  claim("passage", sprintf('passage_probs(%s, "b", 9, start="a")[1..9]', name),
    numbers(firstPassage(P, "a", 9)[, "b"]))
  claim("avoid", sprintf('hitting_prob(%s, "a", avoid="c")', name), numbers(committorAB(P, 1, 3)))
  claim("reward", sprintf("total_reward(%s, %s, steps=7)", name, as_list(f)),
    numbers(expectedRewards(P, 6, f)))

  path <- rmarkovchain(400, P)
  file <- sprintf("path%d.txt", k)
  switch(k %% 4 + 1,
    write.csv(path, file),
    write.csv(path, file, row.names = FALSE),
    write.table(path, file),
    cat(path, file = file)
  )
  seen <- unique(path)
  claim("counts", sprintf('transition_counts(load_paths("%s"))', file),
    rows(createSequenceMatrix(path)[seen, seen]))
  claim("fit", sprintf('fit(load_paths("%s"))', file),
    rows(markovchainFit(path)$estimate@transitionMatrix[seen, seen]))

  several <- t(replicate(5, rmarkovchain(60, P)))
  write.csv(several, paste0("several", file))
  seen <- unique(c(t(several)))
  claim("several", sprintf('transition_counts(load_paths("several%s"))', file),
    rows(createSequenceMatrix(asplit(several, 1))[seen, seen]))
}
