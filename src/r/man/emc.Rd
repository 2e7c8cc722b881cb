\name{emc}
\alias{emc}
\alias{exactmc}
\docType{data}
\title{The functions of exactmc}
\description{
  Every function of the exactmc language, by name, as \code{emc$stationary(P)}. Printing one shows
  its help, and \code{names(emc)} lists them. The work is done by the command \command{exactmc},
  which is found on the \env{PATH} or through \env{EXACTMC}.
}
\usage{emc}
\details{
  Fractions are \code{\link[gmp]{bigq}}. A double is its shortest decimal, except in a transition
  matrix, where it goes through the rules for decimals in a file. A vector of length 1 is a number;
  write \code{list(x)} for a list of one. States are numbered from 0 unless they are named. Chains,
  distributions, estimators and irrational numbers are handles, which take R's arithmetic operators,
  \code{as.character} and \code{as.double}. For \code{emc$rhat} and \code{emc$sample_ess}, a matrix
  has a column for each run, as in \pkg{posterior}.

  Besides the language's functions there are:
  \describe{
    \item{\code{emc$evaluate("EXPR", name = value, ...)}}{The value of an expression.}
    \item{\code{emc$digits(D, "EXPR", name = value, ...)}}{The same as text, correctly rounded.}
    \item{\code{emc$model("FILE", name = value, ...)}}{The definitions of a file, or of
      \code{text =}, as \code{m$name} and \code{m$evaluate("EXPR")}.}
    \item{\code{emc$restart(timeout = 10, ...)}}{Ends the engine, and sets the next one's limits.}
  }
  An error has the class \code{exactmc_error}, and at a limit \code{exactmc_limit} too. An interrupt,
  or the limit on time or memory, ends the engine: the next call works, but its handles are lost.
}
\examples{
P <- emc$chain(rbind(c(1 / 2, 1 / 2), c(1 / 3, 2 / 3)), states = c("dry", "wet"))
emc$stationary(P)
emc$evaluate("variance(average(P, f, 10))", P = P, f = c(0, 1))
}
