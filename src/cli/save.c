#include "cli/save.h"

#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_DESCRIPTORS = 256 };
DEFINE_OWNED(free)

static emc_status require_no_error(emc_context *ctx, const char *path, int error_number)
{
    return error_number ? fail(ctx, "cannot write %s: %s", path, strerror(error_number)) : EMC_OK;
}

emc_status require_writable(emc_context *ctx, const char *path)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && S_ISDIR(old.st_mode))
        return require_no_error(ctx, path, EISDIR);
    SCOPED(text_clear) text_buffer copy = {0};
    text_add(&copy, path);
    bool is_allowed = access(exists || !*path ? path : dirname(copy.bytes), W_OK) == 0;
    return require_no_error(ctx, path, is_allowed ? 0 : errno);
}

/* The open descriptor that a link such as /dev/stdout or /dev/fd/3 stands for, or -1. Its file is
 * the shell's, which may be appending to it, and so is never replaced. */
static int descriptor_behind(const char *path, const struct stat *file)
{
    struct stat about;
    if (lstat(path, &about) != 0 || !S_ISLNK(about.st_mode))
        return -1;
    for (int i = 0; i < MOST_DESCRIPTORS; i++)
        if (fstat(i, &about) == 0 && about.st_dev == file->st_dev && about.st_ino == file->st_ino &&
            (fcntl(i, F_GETFL) & O_ACCMODE) != O_RDONLY)
            return i;
    return -1;
}

/* These return 0 or an error number. */
static int fill_and_close(int file, const text_buffer *text)
{
    if (file < 0)
        return errno;
    bool is_stored = write_fully(file, text->bytes, text->length);
    int error_number = is_stored && (fsync(file) == 0 || errno == EINVAL) ? 0 : errno;
    return close(file) == 0 || error_number != 0 ? error_number : errno;
}

/* Writes to a device, a pipe or a descriptor; an ordinary file only gets its `target`. */
static int write_if_stream(saved_file *f)
{
    struct stat old;
    bool exists = stat(f->path, &old) == 0;
    int descriptor = exists ? descriptor_behind(f->path, &old) : -1;
    if (descriptor >= 0 || (exists && !S_ISREG(old.st_mode)))
        return fill_and_close(descriptor >= 0 ? dup(descriptor) : open(f->path, O_WRONLY), f->text);
    OWNED(free) char *resolved = realpath(f->path, NULL); /* a link keeps pointing to it */
    text_add(&f->target, resolved ? resolved : f->path);
    return 0;
}

static int write_draft(saved_file *f)
{
    text_printf(&f->draft, "%s.%ld.part", text_view(&f->target), (long)getpid());
    int file = open(text_view(&f->draft), O_WRONLY | O_CREAT | O_EXCL, 0666);
    struct stat old;
    if (file < 0)
        f->draft.length = 0;
    else if (stat(text_view(&f->target), &old) == 0)
        fchmod(file, old.st_mode & 0777);
    return fill_and_close(file, f->text);
}

/* What cannot be taken back comes first, and may be interrupted. It leaves signals blocked. */
static emc_status write_all(saved_file *files, int count, emc_context *ctx)
{
    for (saved_file *f = files; f < files + count; f++)
        TRY(require_no_error(ctx, f->path, f->path ? write_if_stream(f) : 0));
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    for (saved_file *f = files; f < files + count; f++)
        TRY(require_no_error(ctx, f->path, f->target.length > 0 ? write_draft(f) : 0));
    for (saved_file *f = files; f < files + count; f++)
        if (f->draft.length > 0 && rename(text_view(&f->draft), text_view(&f->target)) != 0)
            return require_no_error(ctx, f->path, errno);
    return EMC_OK;
}

emc_status save_files(saved_file *files, int count, emc_context *ctx)
{
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, NULL, &before);
    emc_status status = write_all(files, count, ctx);
    for (saved_file *f = files; f < files + count; f++) {
        if (status != EMC_OK && f->draft.length > 0)
            unlink(text_view(&f->draft));
        text_clear(&f->draft);
        text_clear(&f->target);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return status;
}
