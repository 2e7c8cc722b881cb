/* A program from the inside. */
#ifndef LANG_STATEMENT_H
#define LANG_STATEMENT_H

#include "lang/eval/eval.h"
#include "lang/parameters/parameters.h"
#include "lang/syntax/parser.h"

typedef struct {
    statement_info info;
    node *node;
    char *text;
    diagnostic *problem; /* an unknown name, which makes it an error */
} statement;

typedef struct {
    node *definition;
    bool used;
} override;

struct emc_program {
    scope scope;
    machine *own_machine; /* NULL in a program that another collects from */
    source_text *sources;
    statement *statement;
    long statement_count, statement_capacity;
    override *override;
    long override_count;
    expression *expressions;
    outcome last_outcome; /* of emc_program_run */
    bool is_busy;
    bool had_parameters; /* free ones, in the last expression that was evaluated */
};

/* EMC_OK, or else the status of the context's error. */
emc_status program_status(const program *p, bool ok);

/* Parses a text, which becomes the program's newest source. */
node *program_parse_text(program *p, const char *name, const char *text, node *(*parse)(parser *p));

/* Loading, without the public checks. The first takes over the source. */
emc_status program_load_source(program *p, source_text *source, emc_load_mode mode);
emc_status program_read_file(program *p, const char *path, emc_load_mode mode);

/* Brings in the definitions of the file that an `import` names. */
bool program_import(program *p, const node *line);

/* Resolves the statements of a parsed file, and lists those that can be run. A failure adds none of
 * its names or statements. */
bool program_adopt(program *p, node *file, emc_load_mode mode);

/* Keeps only the first `count` statements. */
void program_truncate(program *p, long count);

/* Makes a parsed loop the innermost one of a table. */
loop *program_adopt_loop(program *p, node *clause);

/* Gives a loop's names their values for one turn. */
bool loop_turn(machine *m, loop *l, emc_label *item);

/* The outcome is zeroed. After an error this returns false, with the counts and instance set. */
bool run_block(outcome *o, machine *m, const node *block);

/* The same for any statement that has parameters. */
bool prove_statement(outcome *o, scope *s, const node *root, const parameter_list *parameters);

/* Adds the values and the definitions of a block before the line `stop`, as lines to paste. */
void text_add_instance(text_buffer *text, machine *m, const node *block, const node *stop);

void collected_files_clear(machine *m);

#endif
