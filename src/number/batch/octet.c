#include "number/batch/octet.h"

#include "base/memory.h"

#ifdef HAVE_X86_KERNELS

void octets_set_lane(octet *number, long digits, int lane, const mpz_t x)
{
    const mp_limb_t *limb = mpz_limbs_read(x);
    ulong limbs = mpz_size(x);
    for (long k = 0; k < digits; k++) {
        ulong at = (ulong)k * OCTET_BITS / 64, shift = (ulong)k * OCTET_BITS % 64;
        uint64_t low = at < limbs ? limb[at] : 0, high = at + 1 < limbs ? limb[at + 1] : 0;
        number[k][lane] = (long long)((low >> shift | high << 1 << (63 - shift)) & OCTET_MASK);
    }
}

void octets_get_lane(fmpz_t x, const octet *number, long digits, int lane)
{
    long limbs = digits * OCTET_BITS / 64 + 2;
    ulong *limb = allocate(limbs, sizeof *limb);
    for (long k = 0; k < digits; k++) {
        ulong at = (ulong)k * OCTET_BITS / 64, shift = (ulong)k * OCTET_BITS % 64;
        uint64_t digit = (uint64_t)number[k][lane];
        limb[at] |= digit << shift;
        limb[at + 1] |= digit >> 1 >> (63 - shift);
    }
    fmpz_set_ui_array(x, limb, limbs);
    deallocate(limb);
}

#endif
