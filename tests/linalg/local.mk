unit_tests += \
  %D%/bounds \
  %D%/dense_product \
  %D%/elementary \
  %D%/enclose \
  %D%/enclose_bounds \
  %D%/kernel_checks \
  %D%/lanes \
  %D%/matrix \
  %D%/operator \
  %D%/power \
  %D%/proofs \
  %D%/recurrence \
  %D%/recurrence_methods \
  %D%/real_spectrum \
  %D%/roots \
  %D%/solve \
  %D%/solve_kernels \
  %D%/spectrum
