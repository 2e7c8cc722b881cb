#include "lang/eval/files.h"

#include "base/memory.h"

#include <fts.h>
#include <string.h>

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool is_listed(const FTSENT *entry)
{
    if (entry->fts_info == FTS_D || entry->fts_info == FTS_DP || entry->fts_info == FTS_DC)
        return false;
    if (entry->fts_level == FTS_ROOTLEVEL || entry->fts_info == FTS_DNR)
        return true;
    const char *extension = strrchr(entry->fts_name, '.');
    return extension && strcmp(extension, ".emc") == 0;
}

void find_programs(tuple_builder *paths, const char *path)
{
    char *roots[] = {copy_text(path, strlen(path)), NULL};
    FTS *walk = strcmp(path, "-") == 0 ? NULL : fts_open(roots, FTS_LOGICAL, by_name);
    if (!walk)
        tuple_builder_give(paths, emc_label_string(path));
    for (FTSENT *entry; walk && (entry = fts_read(walk));) {
        if (entry->fts_level != FTS_ROOTLEVEL && entry->fts_name[0] == '.')
            fts_set(walk, entry, FTS_SKIP);
        else if (is_listed(entry))
            tuple_builder_give(paths, emc_label_string(entry->fts_path));
    }
    if (walk)
        fts_close(walk);
    deallocate(roots[0]);
}
