/* Each calling thread has a team of its own, which it starts with its first shared loop. */
#define _GNU_SOURCE /* NOLINT: for sched_getaffinity */
#include "base/parallel.h"

#include <flint/flint.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

/* GMP and FLINT keep temporaries on the stack, and musl and macOS give a thread little. */
enum { MAX_THREADS = 1024, STACK_BYTES = 8 << 20 };

typedef struct {
    loop_body *body;
    void *data;
    long passes;
    atomic_long next;
} loop;

typedef struct {
    pid_t process;
    int size;
    pthread_t helper[MAX_THREADS];

    pthread_mutex_t lock; /* over all that follows */
    pthread_cond_t has_work, is_idle;
    loop *current;
    int wanted, working; /* helpers that may still join the loop, and that are in it */
    bool is_dismissed;
} team;

static _Thread_local team *own_team;
static _Thread_local enum { AT_REST, LEADING, HELPING } role;

static void run_passes(loop *l)
{
    for (long pass; (pass = atomic_fetch_add(&l->next, 1)) < l->passes;)
        l->body(l->data, pass);
}

static void *help(void *data)
{
    team *t = data;
    role = HELPING;
    pthread_mutex_lock(&t->lock);
    while (!t->is_dismissed) {
        if (t->wanted == 0) {
            pthread_cond_wait(&t->has_work, &t->lock);
            continue;
        }
        t->wanted--;
        t->working++;
        loop *l = t->current;
        pthread_mutex_unlock(&t->lock);
        run_passes(l);
        pthread_mutex_lock(&t->lock);
        if (--t->working == 0)
            pthread_cond_signal(&t->is_idle);
    }
    pthread_mutex_unlock(&t->lock);
    flint_cleanup();
    return NULL;
}

/* A forked process inherits a team without its threads, and perhaps with its lock held. */
static team *living_team(void)
{
    if (own_team && own_team->process != getpid()) {
        flint_free(own_team);
        own_team = NULL;
    }
    return own_team;
}

static team *muster(int helpers)
{
    if (!living_team()) {
        own_team = flint_calloc(1, sizeof *own_team);
        own_team->process = getpid();
        pthread_mutex_init(&own_team->lock, NULL);
        pthread_cond_init(&own_team->has_work, NULL);
        pthread_cond_init(&own_team->is_idle, NULL);
    }
    team *t = own_team;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    while (t->size < helpers && pthread_create(t->helper + t->size, &attributes, help, t) == 0)
        t->size++;
    pthread_attr_destroy(&attributes);
    return t;
}

void parallel_for(long passes, int threads, loop_body *body, void *data)
{
    int helpers = (int)FLINT_MIN(passes, FLINT_MIN(threads, MAX_THREADS)) - 1;
    if (helpers <= 0 || role != AT_REST) {
        for (long pass = 0; pass < passes; pass++)
            body(data, pass);
        return;
    }
    loop l = {body, data, passes, 0};
    team *t = muster(helpers);
    pthread_mutex_lock(&t->lock);
    t->current = &l;
    t->wanted = helpers;
    pthread_mutex_unlock(&t->lock);
    for (int k = 0; k < helpers; k++)
        pthread_cond_signal(&t->has_work);
    role = LEADING;
    run_passes(&l);
    role = AT_REST;
    pthread_mutex_lock(&t->lock);
    for (t->wanted = 0; t->working > 0;)
        pthread_cond_wait(&t->is_idle, &t->lock);
    t->current = NULL;
    pthread_mutex_unlock(&t->lock);
}

bool parallel_is_helper(void)
{
    return role == HELPING;
}

void parallel_dismiss(void)
{
    team *t = living_team();
    if (!t)
        return;
    pthread_mutex_lock(&t->lock);
    t->is_dismissed = true;
    pthread_mutex_unlock(&t->lock);
    pthread_cond_broadcast(&t->has_work);
    for (int k = 0; k < t->size; k++)
        pthread_join(t->helper[k], NULL);
    pthread_cond_destroy(&t->has_work);
    pthread_cond_destroy(&t->is_idle);
    pthread_mutex_destroy(&t->lock);
    flint_free(t);
    own_team = NULL;
}

static long count_cores(void)
{
    const char *setting = getenv("OMP_NUM_THREADS");
    long asked = setting ? strtol(setting, NULL, 10) : 0;
    if (asked > 0)
        return asked;
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

int parallel_cores(void)
{
    static _Thread_local long cores;
    if (cores <= 0)
        cores = count_cores();
    return (int)FLINT_MAX(1, FLINT_MIN(cores, MAX_THREADS));
}
