library(testthat)
library(exactmc)

test_check("exactmc")
