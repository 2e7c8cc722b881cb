/* Chains and numbers from the files that other programs write. Part of <exactmc.h>.
 *
 * The format is told from the content; doc/data-files.md describes each. The path "-" is standard
 * input. Time and memory are linear in the file, and errors name its line. A NULL where none is
 * allowed, or a value that is not of its enum, is EMC_INVALID. */
#ifndef EXACTMC_FORMATS_H
#define EXACTMC_FORMATS_H

typedef enum {
    EMC_DECIMALS_AUTO,   /* roundings of simple fractions are undone from 6 digits on */
    EMC_DECIMALS_EXACT,  /* every decimal is what it says */
    EMC_DECIMALS_NEAREST /* roundings of simple fractions are undone at any length */
} emc_decimals;

/* For a file whose content leaves its format in doubt. */
typedef enum {
    EMC_FILE_AUTO,
    EMC_FILE_TABLE, /* a matrix, with whichever delimiter fits */
    EMC_FILE_CSV,   /* the same, with commas between the fields */
    EMC_FILE_TSV,   /* the same, with tabs between them or in one column; a comma is decimal */
    EMC_FILE_EDGES,
    EMC_FILE_PASTED, /* in brackets */
    EMC_FILE_JSON,
    EMC_FILE_LATEX,
    EMC_FILE_MTX,
    EMC_FILE_TRA,
    EMC_FILE_DRN,
    EMC_FILE_NPY
} emc_file_format;

/* Whether a table's first row names its columns. */
typedef enum { EMC_HEADER_AUTO, EMC_HEADER_PRESENT, EMC_HEADER_ABSENT } emc_header;

/* Zeroed options, or NULL, are the defaults. */
typedef struct {
    bool normalize; /* divide each row by its sum */
    bool columns;   /* the file's columns are the chain's rows */
    emc_decimals decimals;
    emc_file_format format;
    emc_header header;
} emc_load_options;

/* The chain in a file, with the labels and rewards of a model checker's files beside it. The
 * context hears a note when fractions were recovered or rows normalised. */
emc_status emc_load(emc_chain **P, const char *path, const emc_load_options *options,
                    emc_context *ctx);

/* The chain in `length` bytes of a file. The name is for messages; no file is opened. */
emc_status emc_load_text(emc_chain **P, const char *text, size_t length, const char *name,
                         const emc_load_options *options, emc_context *ctx);

/* The joint law of the Bayesian network in a BIF file, with its variables' names. Of the options,
 * `normalize` and `decimals` apply. Cost: the number of combinations of states, times that of
 * variables. */
emc_status emc_load_network(emc_dist **d, const char *path, const emc_load_options *options,
                            emc_context *ctx);

/* The finite numbers in a file, as written: a number is a 1 by 1 matrix, and a list has one row or
 * one column. */
emc_status emc_load_data(emc_mat **A, const char *path, emc_context *ctx);
emc_status emc_load_data_as(emc_mat **A, const char *path, emc_file_format format,
                            emc_header header, emc_context *ctx);

/* The states of a loaded model that carry a label, as a tuple in state order. */
emc_status emc_labelled(emc_label **states, const emc_chain *P, const char *name, emc_context *ctx);

/* A loaded model's expected reward for one step from each state: the state's own, and those of its
 * transitions times their probabilities. The name may be NULL if there is one reward structure. */
emc_status emc_rewards(emc_vec **rewards, const emc_chain *P, const char *name, emc_context *ctx);

#endif
