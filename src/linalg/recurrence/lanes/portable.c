/* The kernel in plain doubles, and the choice among the kernels. */
#include "linalg/recurrence/lanes/program.h"

#include <math.h>
#include <string.h>

#if defined(FP_FAST_FMA) && FLINT_BITS == 64
#define KERNEL
#define repeat(x) (x)
#define fused fma

typedef double packed;
enum { WIDTH = 1 };

#include "linalg/recurrence/lanes/loops.h"

static const lane_kernel *const portable =
    &(const lane_kernel){4, load, run_stage, spread, gather, probe};
#else
static const lane_kernel *const portable = NULL;
#endif

const lane_kernel *lane_kernel_choose(void)
{
#ifdef HAVE_X86_KERNELS
    cpu_level level = cpu_level_in_use();
    if (level >= CPU_AVX2 && __builtin_cpu_supports("fma"))
        return level >= CPU_AVX512 ? &lane_kernel_avx512 : &lane_kernel_avx2;
#endif
    return portable;
}
