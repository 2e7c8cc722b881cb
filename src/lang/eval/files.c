#include "lang/eval/files.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The folders on the way to a path, to which a link may lead back. */
typedef struct ancestor {
    struct stat facts;
    const struct ancestor *parent;
} ancestor;

static bool is_among(const struct stat *facts, const ancestor *a)
{
    while (a && (a->facts.st_dev != facts->st_dev || a->facts.st_ino != facts->st_ino))
        a = a->parent;
    return a != NULL;
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void visit(tuple_builder *paths, const char *path, const ancestor *parent)
{
    ancestor here = {.parent = parent};
    if (strcmp(path, "-") == 0 || stat(path, &here.facts) != 0 || !S_ISDIR(here.facts.st_mode)) {
        const char *extension = strrchr(path, '.');
        if (!parent || (extension && strcmp(extension, ".emc") == 0))
            tuple_builder_give(paths, emc_label_string(path));
        return;
    }
    if (is_among(&here.facts, parent))
        return;
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_visible, by_name);
    if (count < 0)
        tuple_builder_give(paths, emc_label_string(path));
    for (int i = 0; i < count; i++) {
        SCOPED(text_clear) text_buffer within = {0};
        text_printf(&within, "%s%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/",
                    entries[i]->d_name);
        visit(paths, text_view(&within), &here);
        free(entries[i]);
    }
    free(entries);
}

void find_programs(tuple_builder *paths, const char *path)
{
    visit(paths, path, NULL);
}
