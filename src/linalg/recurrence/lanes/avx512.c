#include "linalg/recurrence/lanes/program.h"

#ifdef HAVE_X86_KERNELS
#include <immintrin.h>
#include <string.h>

#define KERNEL __attribute__((target("avx512f")))
#define repeat _mm512_set1_pd
#define fused _mm512_fmadd_pd

typedef __m512d packed;
enum { WIDTH = 8 };

#include "linalg/recurrence/lanes/loops.h"

const lane_kernel lane_kernel_avx512 = {1, load, run_stage, spread, gather, probe};
#endif
