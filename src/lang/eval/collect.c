/* Gathers the models that other programs define. */
#include "lang/eval/call.h"

#include "base/memory.h"
#include "lang/eval/files.h"
#include "lang/statement.h"

/* A file is read once, so its definitions are evaluated once. */
typedef struct collected_file {
    char *path;
    program *program;
    UT_hash_handle hh;
} collected_file;

void collected_files_clear(machine *m)
{
    collected_file *file = m->collected, *next;
    HASH_CLEAR(hh, m->collected);
    for (; file; file = next) {
        next = file->hh.next;
        emc_program_free(file->program);
        deallocate(file->path);
        deallocate(file);
    }
}

static program *read_program(machine *m, const char *path)
{
    collected_file *file;
    HASH_FIND_STR(m->collected, path, file);
    if (file)
        return file->program;
    OWNED(emc_program_free) program *p = allocate(1, sizeof *p);
    p->scope.m = m;
    if (program_read_file(p, strcmp(path, "-") == 0 ? "./-" : path, EMC_LOAD_DEFINITIONS) != EMC_OK)
        return NULL;
    file = allocate(1, sizeof *file);
    file->path = copy_text(path, strlen(path));
    file->program = TAKE(p);
    HASH_ADD_KEYPTR(hh, m->collected, file->path, strlen(file->path), file);
    return file->program;
}

static bool is_of_kind(const emc_label *v, const char *kind)
{
    const value_type *type = value_get_type(v);
    return type && type->collected_as && strcmp(type->collected_as, kind) == 0 &&
           (!type->is_collected || type->is_collected(value_data(v, type)));
}

/* A definition that is imported, or only renames another, adds nothing. */
static bool add_models(tuple_builder *models, machine *m, const program *p, const char *kind)
{
    for (const definition *d = p->scope.top; d; d = d->hh.next) {
        if (d->name->where.source->is_imported || !d->body || d->body->is_parametric ||
            d->body->kind == NODE_DEFINED)
            continue;
        m->wants_collect = false;
        emc_label *value = evaluate_root(m, d->body);
        if (!value && !m->wants_collect)
            return false;
        if (value && is_of_kind(value, kind))
            tuple_builder_give(models, value);
        else
            release(value);
    }
    return true;
}

emc_status call_collect(call *c, const char *path, const char *kind)
{
    machine *m = c->state->m;
    if (m->collecting) {
        m->wants_collect = true;
        return fail(c->ctx, "collect is already under way");
    }
    SCOPED(tuple_builder_clear) tuple_builder paths = {0}, models = {0};
    find_programs(&paths, path);
    bool ok = paths.length > 0;
    if (!ok)
        arg_fail(c, 0, "there is no .emc file under %s", path);
    m->collecting = true;
    for (long i = 0; ok && i < paths.length; i++) {
        const program *p = read_program(m, emc_label_get_string(paths.item[i]));
        ok = p && add_models(&models, m, p, kind);
    }
    m->collecting = false;
    return call_give(c, ok ? tuple_builder_finish(&models) : NULL);
}
