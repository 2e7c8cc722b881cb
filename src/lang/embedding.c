/* The calls of <exactmc/language.h> on a program. They check their arguments, and see that a
 * program which lives long keeps nothing of the expressions that it has evaluated. */
#include "lang/statement.h"

#include "base/memory.h"
#include "lang/eval/function.h"
#include "lang/syntax/parser.h"

static emc_context *context_of(const program *p)
{
    return p->scope.m->ctx;
}

/* Every call starts here. `complete` says whether its other pointers were all given. */
static emc_status require_ready(const program *p, bool complete)
{
    if (!p)
        return EMC_INVALID;
    if (p->is_busy)
        return fail(context_of(p), "the program is busy: a callback can only cancel it");
    return complete ? EMC_OK : fail(context_of(p), "an argument is NULL");
}

static void start_work(program *p)
{
    p->is_busy = true;
    machine_claim_stack(p->scope.m);
}

/* A request to cancel stands until here, so nothing on the way can lose it. */
static emc_status finish_work(program *p, bool ok)
{
    p->is_busy = false;
    if (atomic_exchange(&p->scope.m->is_cancelled, false))
        ok = machine_refuse_cancelled(p->scope.m);
    return program_status(p, ok);
}

void emc_program_cancel(emc_program *p)
{
    if (p)
        atomic_store(&p->scope.m->is_cancelled, true);
}

static emc_status require_mode(const program *p, emc_load_mode mode)
{
    if (mode != EMC_LOAD_ALL && mode != EMC_LOAD_DEFINITIONS)
        return fail(context_of(p), "%d is not a mode of loading", (int)mode);
    return EMC_OK;
}

emc_status emc_program_load_text(emc_program *p, const char *name, const char *text, long length,
                                 emc_load_mode mode)
{
    TRY(require_ready(p, name && text));
    TRY(require_mode(p, mode));
    if (length < 0)
        return fail(context_of(p), "the length of a text cannot be %ld", length);
    return program_load_source(p, source_new(name, text, length, false), mode);
}

emc_status emc_program_load_file(emc_program *p, const char *path, emc_load_mode mode)
{
    TRY(require_ready(p, path));
    TRY(require_mode(p, mode));
    return program_read_file(p, path, mode);
}

DEFINE_OWNED(source_free)

static emc_status require_name(const program *p, const char *text)
{
    long length = (long)strlen(text);
    OWNED(source_free) source_text *source = source_new("", text, length, false);
    lexer token = source_find_bad_byte(source) < 0 ? lexer_start(source, 0) : (lexer){0};
    if (token.kind != TOKEN_NAME || token.where.end - token.where.start != length)
        return fail(context_of(p), "`%.60s` is not a name", text);
    return EMC_OK;
}

static bool holds_foreign_function(const program *p, const emc_label *v)
{
    if (label_is_plain(v))
        return false;
    if (label_kind(v) != EMC_LABEL_TUPLE)
        return function_machine(v) && function_machine(v) != p->scope.m;
    for (long i = 0; i < tuple_length(v); i++)
        if (holds_foreign_function(p, tuple_item(v, i)))
            return true;
    return false;
}

static emc_status require_usable(const program *p, const emc_label *value)
{
    if (!value)
        return fail(context_of(p), "a value is NULL");
    TRY(require_label_size(context_of(p), value));
    if (holds_foreign_function(p, value))
        return fail(context_of(p), "a function runs only in the program that made it");
    return EMC_OK;
}

emc_status emc_program_bind(emc_program *p, const char *name, emc_label *value)
{
    TRY(require_ready(p, name));
    TRY(require_name(p, name));
    TRY(require_usable(p, value));
    scope *s = &p->scope;
    definition *d = scope_find(s->top, name);
    if (!d)
        d = scope_define(s, &s->top, program_parse_text(p, "<bind>", name, parse_lone_expression));
    scope_bind(s, d, value);
    return EMC_OK;
}

static bool has_parameters(scope *s, const node *root)
{
    SCOPED(parameter_list_clear) parameter_list parameters = {0};
    if (root->is_parametric)
        gather_parameters(&parameters, s, root);
    return has_free_parameter(&parameters);
}

/* Evaluates the text that was parsed last, whose nodes start at `mark`, and then frees it unless a
 * function that it made lives on. `root` is NULL if it did not parse. */
static emc_status evaluate_once(emc_label **value, program *p, node *root, long mark)
{
    start_work(p);
    OWNED(release)
    emc_label *result =
        root && resolve(&p->scope, root) ? evaluate_for_all(&p->scope, root, NULL) : NULL;
    p->had_parameters = result && has_parameters(&p->scope, root);
    scope_forget(&p->scope, mark);
    if (!node_pool_is_in_use(&p->scope.pool, mark)) {
        node_pool_truncate(&p->scope.pool, mark);
        source_text *source = p->sources;
        p->sources = source->older;
        source_free(source);
    }
    TRY(finish_work(p, result));
    *value = TAKE(result);
    return EMC_OK;
}

emc_status emc_program_evaluate(emc_label **value, emc_program *p, const char *name,
                                const char *text)
{
    TRY(require_ready(p, value && name && text));
    long mark = p->scope.pool.count;
    return evaluate_once(value, p, program_parse_text(p, name, text, parse_lone_expression), mark);
}

/* Writes a call as f(0, 0, name=0), whose constants can then be replaced. */
static emc_status write_call(text_buffer *text, const program *p, const char *function,
                             const emc_argument *argument, long count)
{
    if (count < 0)
        return fail(context_of(p), "the number of arguments cannot be %ld", count);
    TRY(require_name(p, function));
    text_printf(text, "%s(", function);
    for (long i = 0; i < count; i++) {
        TRY(require_usable(p, argument[i].value));
        if (argument[i].name) {
            TRY(require_name(p, argument[i].name));
            text_printf(text, "%s=", argument[i].name);
        }
        text_add(text, "0, ");
    }
    text_add_char(text, ')');
    return EMC_OK;
}

emc_status emc_program_call(emc_label **value, emc_program *p, const char *function,
                            const emc_argument *argument, long count)
{
    static const char name[] = "<call>";
    TRY(require_ready(p, value && function && (argument || count == 0)));
    SCOPED(text_clear) text_buffer text = {0};
    TRY(write_call(&text, p, function, argument, count));
    long mark = p->scope.pool.count;
    node *root = program_parse_text(p, name, text_view(&text), parse_lone_expression);
    for (node *n = root ? node_second(root) : NULL; n; n = n->next)
        n->value = label_retain(argument++->value);
    emc_status status = evaluate_once(value, p, root, mark);
    if (status != EMC_OK && strcmp(context_of(p)->error.file, name) == 0)
        context_place(context_of(p), "", 0, 0); /* the caller never saw that text */
    return status;
}

long emc_program_statement_count(const emc_program *p)
{
    return p ? p->statement_count : 0;
}

static emc_status require_statement(const program *p, const void *result, long i)
{
    TRY(require_ready(p, result));
    if (i < 0 || i >= p->statement_count)
        return fail(context_of(p), "there is no statement %ld among %ld", i, p->statement_count);
    return EMC_OK;
}

emc_status emc_program_statement(emc_statement *result, const emc_program *p, long i)
{
    static const char *const kinds[] = {[STATEMENT_CLAIM] = "claim",
                                        [STATEMENT_REFUTE] = "refute",
                                        [STATEMENT_THEOREM] = "theorem",
                                        [STATEMENT_COUNTEREXAMPLE] = "counterexample",
                                        [STATEMENT_DEFINITION] = "definition"};
    TRY(require_statement(p, result, i));
    const statement_info *s = program_statement(p, i);
    *result = (emc_statement){kinds[s->kind], s->line, s->label, s->source, s->text};
    return EMC_OK;
}

emc_status emc_program_run(emc_outcome *result, emc_program *p, long i)
{
    TRY(require_statement(p, result, i));
    outcome *o = &p->last_outcome;
    outcome_clear(o);
    start_work(p);
    program_run(o, p, i);
    TRY(finish_work(p, o->verdict != VERDICT_ERROR));
    const evidence *e = &o->evidence;
    *result = (emc_outcome){o->verdict == VERDICT_PASS,
                            e->text,
                            e->left,
                            e->right,
                            o->tried,
                            o->met,
                            o->instance,
                            o->is_proved,
                            o->region};
    return EMC_OK;
}
