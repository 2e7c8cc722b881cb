# JAGS on a small network, from exact starts: jags.R STARTS WET_GIVEN_RAIN_ALONE SEED. Each start gets
# a copy of the network, so one run of three iterations gives an independent draw for each.
suppressMessages(library(rjags))
arguments <- commandArgs(TRUE)
starts <- read.csv(arguments[1], header = FALSE, col.names = c("cloudy", "sprinkler", "rain"))

network <- "model { for (i in 1:n) {
  cloudy[i] ~ dbern(0.5)
  sprinkler[i] ~ dbern(sprinkles[cloudy[i] + 1])
  rain[i] ~ dbern(rains[cloudy[i] + 1])
  wet[i] ~ dbern(wets[sprinkler[i] + 1, rain[i] + 1])
} }"
tables <- list(sprinkles = c(0.5, 0.1), rains = c(0.2, 0.8),
               wets = matrix(c(0.05, 0.9, as.numeric(arguments[2]), 0.99), 2))
set.seed(as.integer(arguments[3]))

# JAGS is slow to compile many copies at once. The columns are out of order, and their names place them.
advance <- function(part) {
  inits <- c(as.list(part), .RNG.name = "base::Mersenne-Twister", .RNG.seed = sample.int(1e9, 1))
  data <- c(tables, list(n = nrow(part), wet = rep(1, nrow(part))))
  model <- jags.model(textConnection(network), data, inits, n.adapt = 0, quiet = TRUE)
  update(model, 3, progress.bar = "none")
  as.data.frame(model$state()[[1]][c("rain", "cloudy", "sprinkler")])
}
ends <- lapply(split(starts, seq_len(nrow(starts)) %/% 100), advance)
write.csv(do.call(rbind, ends), row.names = FALSE)
