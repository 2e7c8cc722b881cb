/* The one source of the lane kernels: exact modular arithmetic in doubles, for odd primes of 24 to
 * 48 bits. The file that includes it first defines:
 *   KERNEL             the attributes that select its instruction set;
 *   packed             WIDTH doubles, with the arithmetic operators;
 *   repeat(x)          x in every lane;
 *   fused(a, b, c)     a b + c, rounded once. */

#define HELPER KERNEL static inline __attribute__((always_inline))

enum { PARTS = LANES / WIDTH };

/* Residues in registers. */
typedef struct {
    packed part[PARTS];
} held;

typedef struct {
    held p, inverse;
} moduli;

HELPER held fetch(const residues *x)
{
    held h;
    UNROLLED
    for (int v = 0; v < PARTS; v++)
        memcpy(h.part + v, x->lane + v * WIDTH, sizeof(packed));
    return h;
}

HELPER void store(residues *x, held h)
{
    UNROLLED
    for (int v = 0; v < PARTS; v++)
        memcpy(x->lane + v * WIDTH, h.part + v, sizeof(packed));
}

HELPER held constant(double c)
{
    held h;
    UNROLLED
    for (int v = 0; v < PARTS; v++)
        h.part[v] = repeat(c);
    return h;
}

HELPER held add(held a, held b)
{
    UNROLLED
    for (int v = 0; v < PARTS; v++)
        a.part[v] += b.part[v];
    return a;
}

HELPER held add_multiple(held sum, double weight, held x)
{
    UNROLLED
    for (int v = 0; v < PARTS; v++)
        sum.part[v] = fused(repeat(weight), x.part[v], sum.part[v]);
    return sum;
}

/* For |x / p| < 2^51, the first step rounds x / p to an integer, with a further error of at most
 * |x / p| 2^-53. So the result is an integer of size at most p / 2 + |x| 2^-53, and exact. */
HELPER held reduce(held x, const moduli *m)
{
    const packed shifter = repeat(0x1.8p52);
    UNROLLED
    for (int v = 0; v < PARTS; v++) {
        packed minus_quotient = shifter - fused(x.part[v], m->inverse.part[v], shifter);
        x.part[v] = fused(minus_quotient, m->p.part[v], x.part[v]);
    }
    return x;
}

/* For |a| <= 2^51 and |b| <= p / 2. The product is exactly high + low, with |low| <= p / 8, and
 * `high` reduces to at most p / 2 + p / 8. So the result is below p in size. */
HELPER held multiply(held a, held b, const moduli *m)
{
    held high, low;
    UNROLLED
    for (int v = 0; v < PARTS; v++) {
        high.part[v] = a.part[v] * b.part[v];
        low.part[v] = fused(a.part[v], b.part[v], -high.part[v]);
    }
    return add(reduce(high, m), low);
}

/* Horner's rule in base 2^32, which leaves less than p + 2^32. */
HELPER held magnitude(mpz_srcptr n, held radix, const moduli *m)
{
    const mp_limb_t *limb = mpz_limbs_read(n);
    held r = constant(0);
    for (long k = (long)mpz_size(n) - 1; k >= 0; k--) {
        r = add(multiply(r, radix, m), constant((uint32_t)(limb[k] >> 32)));
        r = add(multiply(r, radix, m), constant((uint32_t)limb[k]));
    }
    return r;
}

KERNEL static void load(residues *x, const fmpz *integers, long count, const lane_slab *slab)
{
    const moduli m = {fetch(&slab->p), fetch(&slab->inverse)};
    const held radix = fetch(&slab->radix);
    for (long i = 0; i < count; i++) {
        fmpz n = integers[i];
        held r;
        if (COEFF_IS_MPZ(n))
            r = add_multiple(constant(0), fmpz_sgn(&n), magnitude(COEFF_TO_PTR(n), radix, &m));
        else
            r = add(multiply(constant((double)(n >> 32)), radix, &m), constant((uint32_t)n));
        store(x + i, reduce(r, &m));
    }
}

/* At most 2^51 in size, by the choice of primes, so no sum is ever rounded. Long rows keep four
 * sums going, which hides the latency of the additions. */
HELPER held row_sum(const double *weight, const int32_t *column, long length,
                    const residues *source)
{
    held sum = constant(0);
    long k = 0;
    if (length >= 16) {
        held b = sum, c = sum, d = sum;
        for (; k + 4 <= length; k += 4) {
            sum = add_multiple(sum, weight[k], fetch(source + column[k]));
            b = add_multiple(b, weight[k + 1], fetch(source + column[k + 1]));
            c = add_multiple(c, weight[k + 2], fetch(source + column[k + 2]));
            d = add_multiple(d, weight[k + 3], fetch(source + column[k + 3]));
        }
        sum = add(add(sum, b), add(c, d));
    }
    for (; k < length; k++)
        sum = add_multiple(sum, weight[k], fetch(source + column[k]));
    return sum;
}

HELPER void finish_row(residues *target, long i, held sum, const lane_stage *stage,
                       const residues *scale, const moduli *m)
{
    if (stage->scale_of)
        sum = multiply(sum, fetch(scale + stage->scale_of[i]), m);
    if (stage->adds)
        sum = add(sum, fetch(target + i));
    store(target + i, stage->adds || !stage->scale_of ? reduce(sum, m) : sum);
}

/* Each source row is fetched once for as many target rows as the registers hold. */
KERNEL static void run_dense(residues *target, const lane_stage *stage, const residues *source,
                             const lane_slab *slab)
{
    enum { HEIGHT = PARTS <= 2 ? DENSE_ROWS : 2 };
    const moduli m = {fetch(&slab->p), fetch(&slab->inverse)};
    long columns = stage->columns;
    for (long i = 0; i < stage->rows; i += HEIGHT) {
        const double *weight = stage->weight + i * columns;
        held sum[HEIGHT];
        UNROLLED
        for (int r = 0; r < HEIGHT; r++)
            sum[r] = constant(0);
        for (long j = 0; j < columns; j++) {
            held x = fetch(source + j);
            UNROLLED
            for (int r = 0; r < HEIGHT; r++)
                sum[r] = add_multiple(sum[r], weight[r * columns + j], x);
        }
        UNROLLED
        for (int r = 0; r < HEIGHT; r++)
            if (i + r < stage->rows)
                finish_row(target, i + r, sum[r], stage, slab->scale, &m);
    }
}

KERNEL static void run_stage(residues *target, const lane_stage *shared, const residues *source,
                             const lane_slab *slab)
{
    if (!shared->column) {
        run_dense(target, shared, source, slab);
        return;
    }
    const moduli m = {fetch(&slab->p), fetch(&slab->inverse)};
    const lane_stage stage = *shared;
    const residues *scale = slab->scale;
    for (long i = 0; i < stage.rows; i++) {
        long k = stage.start[i];
        held sum = row_sum(stage.weight + k, stage.column + k, stage.start[i + 1] - k, source);
        finish_row(target, i, sum, &stage, scale, &m);
    }
}

KERNEL static void spread(double *digit, long stride, const residues *x, const residues *c,
                          long count, const lane_slab *slab)
{
    const moduli m = {fetch(&slab->p), fetch(&slab->inverse)};
    for (long i = 0; i < count; i++) {
        held product = multiply(fetch(x + i), fetch(c), &m);
        memcpy(digit + i * stride, &product, sizeof product);
    }
}

/* A residue and this many more stay below 2^53. */
enum { RUN = 31 };

KERNEL static void gather(residues *x, long count, const double *digit, const residues *basis,
                          long terms, const lane_slab *slab)
{
    const moduli m = {fetch(&slab->p), fetch(&slab->inverse)};
    for (long i = 0; i < count; i++, digit += terms) {
        held sum = constant(0);
        for (long first = 0; first < terms; first += RUN) {
            for (long j = first; j < FLINT_MIN(first + RUN, terms); j++)
                sum = add(sum, multiply(constant(digit[j]), fetch(basis + j), &m));
            sum = reduce(sum, &m);
        }
        store(x + i, sum);
    }
}

KERNEL static void probe(residues sums[3], const residues *x, const residues *u, long count,
                         const lane_slab *slab)
{
    const moduli m = {fetch(&slab->p), fetch(&slab->inverse)};
    held sum = constant(0);
    for (long first = 0; first < count; first += RUN) {
        for (long i = first; i < FLINT_MIN(first + RUN, count); i++)
            sum = add(sum, multiply(fetch(x + i), fetch(u + i), &m));
        sum = reduce(sum, &m);
    }
    store(sums, sum);
    for (int order = 1; order < 3; order++) {
        sum = reduce(add(sum, multiply(fetch(sums + order), fetch(slab->scale), &m)), &m);
        store(sums + order, sum);
    }
}
