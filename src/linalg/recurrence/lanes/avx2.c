#include "linalg/recurrence/lanes/program.h"

#ifdef HAVE_X86_KERNELS
#include <immintrin.h>
#include <string.h>

#define KERNEL __attribute__((target("avx2,fma")))
#define repeat _mm256_set1_pd
#define fused _mm256_fmadd_pd

typedef __m256d packed;
enum { WIDTH = 4 };

#include "linalg/recurrence/lanes/loops.h"

const lane_kernel lane_kernel_avx2 = {2, load, run_stage, spread, gather, probe};
#endif
