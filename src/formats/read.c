/* Which reader a file is for, and what to tell of one that no reader is for. */
#include "formats/read.h"

#include "formats/text/fields.h"

#define FROM_WORKBOOK "save the sheet as \"CSV UTF-8\""
#define FROM_MATLAB "in MATLAB, save it with writematrix(P, \"P.csv\"); in Octave, with csvwrite"
#define FROM_R "in R, save it with write.csv(as.matrix(P), \"P.csv\")"

typedef struct {
    const char *start; /* the file's first bytes */
    const char *part;  /* bytes that it holds further on */
    const char *kind, *way_out;
} signature;

static const signature binary_files[] = {
    {"PK\3\4", "xl/", "an Excel workbook", FROM_WORKBOOK},
    {"PK\3\4", "opendocument.spreadsheet", "an OpenDocument workbook", FROM_WORKBOOK},
    {"PK\3\4", ".npy", "an archive of NumPy arrays", "save one dense array, with numpy.save"},
    {"PK\3\4", "", "a zip archive", "unzip it first"},
    {"\xd0\xcf\x11\xe0", "", "an Excel workbook or another Office file", FROM_WORKBOOK},
    {"\x1f\x8b", "", "compressed with gzip", "gunzip it first; if it is an .rds file, " FROM_R},
    {"BZh", "1AY&SY", "compressed with bzip2", "bunzip2 it first"},
    {"\xfd\x37zXZ", "", "compressed with xz", "unxz it first"},
    {"\x28\xb5\x2f\xfd", "", "compressed with zstd", "unzstd it first"},
    {"MATLAB ", "MAT-file", "a MAT-file", FROM_MATLAB},
    {"\x89HDF", "", "in HDF5", "save the matrix as CSV, or with numpy.save"},
    {"PAR1", "", "in Parquet", "save the table as CSV"},
    {"\x80", "", "a Python pickle", "save the matrix as CSV, or with numpy.save"},
    {"%PDF-", "", "a PDF document", "copy the table into a text file"},
    {0},
};

static const signature programs[] = {
    {"", "endmodule", "a PRISM program",
     "export its chain, with prism FILE -exportmodel NAME.all, and load NAME.tra"},
    {"", "\"jani-version\"", "a JANI program",
     "export its chain, with storm --jani FILE --exportbuild NAME.drn, and load that"},
    {0},
};

/* Prints at a console that often cannot be read. The reader's own message gives the place. */
static const signature prints[] = {
    {"", "structure(", NULL, "R's dput lists a matrix down its columns; " FROM_R},
    {"", "matrix(c(", NULL, "R's matrix() may be filled down its columns; " FROM_R},
    {"", "sparse Matrix of class", NULL, FROM_R},
    {"", " *\n", NULL, FROM_MATLAB},
    {"", " *\r", NULL, FROM_MATLAB},
    {"", "Columns 1 through", NULL, FROM_MATLAB},
    {"{'", "", NULL, "in Python, write a dictionary with json.dump"},
    {0},
};

static const signature *find_signature(const signature *list, span bytes)
{
    for (; list->start; list++)
        if (span_starts(bytes, list->start) && span_find(bytes, list->part))
            return list;
    return NULL;
}

/* Gives a better cause or way out for the bad input just recorded, if the list has one. */
static emc_status explain(emc_status status, const signature *list, const source *in)
{
    const signature *found = status == EMC_INVALID ? find_signature(list, in->text) : NULL;
    if (found && found->kind)
        status = fail_on(in, 0, "the file is %s, which exactmc does not read", found->kind);
    if (found)
        context_hint(in->ctx, "%s", found->way_out);
    return status;
}

/* In the order in which they are asked. */
static const struct {
    emc_file_format format;
    bool (*recognises)(const source *in);
    emc_status (*read)(grid *g, source *in);
} readers[] = {
    {EMC_FILE_MTX, is_matrix_market, read_matrix_market},
    {EMC_FILE_DRN, is_drn, read_drn},
    {EMC_FILE_TRA, is_transition_file, read_transition_file},
    {EMC_FILE_JSON, is_json, read_json},
    {EMC_FILE_LATEX, is_latex, read_latex},
    {EMC_FILE_AUTO, is_r_vector, read_r_vector},
    {EMC_FILE_PASTED, is_bracketed, read_bracketed},
};

static emc_status read_text(grid *g, source *in)
{
    bool is_auto = g->format == EMC_FILE_AUTO;
    for (size_t k = 0; k < sizeof readers / sizeof *readers; k++)
        if (is_auto ? readers[k].recognises(in) : g->format == readers[k].format)
            return readers[k].read(g, in);
    detect_marked_names(in);
    if (is_auto ? g->for_chain && is_edge_list(in) : g->format == EMC_FILE_EDGES)
        return read_edge_list(g, in);
    detect_row_numbers(in);
    return read_table(g, in);
}

emc_status grid_read(grid *g, source *in, span bytes, const char *name, emc_context *ctx)
{
    *in = (source){.name = name, .text = bytes, .rest = bytes, .ctx = ctx};
    if ((unsigned)g->format > EMC_FILE_NPY)
        return fail(ctx, "%d is not an emc_file_format", (int)g->format);
    if ((unsigned)g->header > EMC_HEADER_ABSENT)
        return fail(ctx, "%d is not an emc_header", (int)g->header);
    TRY(grid_reserve(g, 1, in));
    if (g->format == EMC_FILE_NPY || span_starts(bytes, NPY_MAGIC))
        return read_npy(g, in);
    TRY(explain(source_init(in, bytes, name, ctx), binary_files, in));
    return explain(explain(read_text(g, in), prints, in), programs, in);
}
