/* The one way to fail. A function that can fail returns a status and keeps its temporaries in
 * scoped variables, so that it can return at any line:
 *
 *     SCOPED(text_clear) text_buffer text = {0};
 *     TRY(read_file(&text, path, ctx));
 *     if (text.length == 0)
 *         return fail(ctx, "the file is empty");
 */
#ifndef BASE_STATUS_H
#define BASE_STATUS_H

#include "exactmc.h"

/* Returns from the calling function unless the call succeeds. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        emc_status tried_ = (call);                                                                \
        if (tried_ != EMC_OK)                                                                      \
            return tried_;                                                                         \
    } while (0)

/* Declares a variable whose address goes to `clear` when its block is left, by whatever route. It
 * must be fit to clear from its declaration on. */
#define SCOPED(clear) __attribute__((cleanup(clear)))

/* The same for a pointer that owns what it points to, or is NULL:
 *
 *     OWNED(emc_chain_release) emc_chain *P = NULL;
 *
 * Each function that is named here has been passed to DEFINE_OWNED. TAKE moves the pointer out. */
#define OWNED(release) SCOPED(release##_owned)
#define DEFINE_OWNED(release)                                                                      \
    static inline void release##_owned(const void *variable)                                       \
    {                                                                                              \
        void *pointer;                                                                             \
        __builtin_memcpy(&pointer, variable, sizeof pointer);                                      \
        if (pointer)                                                                               \
            release(pointer);                                                                      \
    }
#define TAKE(variable) ((__typeof__(variable))take_pointer(&(variable)))

static inline void *take_pointer(void *variable)
{
    void *pointer, *none = NULL;
    __builtin_memcpy(&pointer, variable, sizeof pointer);
    __builtin_memcpy(variable, &none, sizeof none);
    return pointer;
}

DEFINE_OWNED(emc_vec_release)
DEFINE_OWNED(emc_mat_release)
DEFINE_OWNED(emc_label_release)
DEFINE_OWNED(emc_space_release)
DEFINE_OWNED(emc_partition_release)
DEFINE_OWNED(emc_dist_release)
DEFINE_OWNED(emc_chain_release)
DEFINE_OWNED(emc_observable_release)
DEFINE_OWNED(emc_estimator_release)
DEFINE_OWNED(emc_normal_release)
DEFINE_OWNED(emc_gaussian_release)
DEFINE_OWNED(emc_program_free)

#endif
