#include "lang/syntax/syntax.h"

#include "base/memory.h"

#include <string.h>

void node_pool_add(node_pool *pool, node *n)
{
    pool->node = reserve(pool->node, &pool->capacity, pool->count + 1, sizeof *pool->node);
    pool->node[pool->count++] = n;
}

node *node_new(node_pool *pool, node_kind kind, extent where)
{
    node *n = allocate(1, sizeof *n);
    n->kind = kind;
    n->where = where;
    node_pool_add(pool, n);
    return n;
}

void node_pool_truncate(node_pool *pool, long count)
{
    while (pool->count > count) {
        node *n = pool->node[--pool->count];
        emc_label_release(n->value);
        deallocate(n->name);
        deallocate(n->keyword);
        deallocate(n);
    }
}

void node_pool_clear(node_pool *pool)
{
    node_pool_truncate(pool, 0);
    deallocate(pool->node);
}

bool node_pool_is_in_use(const node_pool *pool, long count)
{
    for (long i = count; i < pool->count; i++)
        if (pool->node[i]->closures > 0)
            return true;
    return false;
}

bool node_append(node_builder *builder, node *child)
{
    if (!child)
        return false;
    *(builder->last ? &builder->last->next : &builder->parent->first) = child;
    builder->last = child;
    builder->parent->count++;
    return true;
}

extent node_joiner_extent(const node *n)
{
    return (extent){n->where.source, n->mark, n->mark + (long)strlen(token_spelling(n->joiner))};
}
