#include "base/journal.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/file.h>
#include <unistd.h>

#define JOURNAL_NAME ".causeway-journal"
/* The commit's id; its folders, from this one, ending with that of its last file; and for each file
 * here its number, name, new checksum and whether it existed. The last file has the number 0. */
#define JOURNAL_TYPE "(saaya(uaysb))"

/* A function here that returns an int gives 0, or the errno of the step that failed. */

static int write_all(int file, const char *data, size_t size) {
  while (size > 0) {
    ssize_t written = write(file, data, size);
    if (written < 0 && errno == EINTR)
      continue;
    if (written < 0)
      return errno;
    data += written;
    size -= (size_t)written;
  }
  return fsync(file) == 0 ? 0 : errno;
}

/* The file gets the permissions of `model`, if that is not NULL and is there. */
static int create(const char *path, GBytes *contents, const char *model) {
  int file = g_open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file < 0)
    return errno;
  GStatBuf status;
  if (model && g_stat(model, &status) == 0)
    fchmod(file, status.st_mode & 0777);
  int failure = write_all(file, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));
  return close(file) != 0 && failure == 0 ? errno : failure;
}

static int check_replaceable(const char *path) {
  GStatBuf status;
  if (g_stat(path, &status) != 0)
    return errno == ENOENT ? 0 : errno;
  if (!S_ISREG(status.st_mode))
    return S_ISDIR(status.st_mode) ? EISDIR : EPERM;
  return g_access(path, W_OK) == 0 ? 0 : errno;
}

static bool succeeded(int failure, const char *name, GError **error) {
  return failure == 0 ||
         cw_fail(error, CW_ERROR_IO, _("%s: can't be written: %s"), name, g_strerror(failure));
}

static GBytes *contents_of(const char *path) {
  char *data = NULL;
  size_t size = 0;
  return g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_file_get_contents(path, &data, &size, NULL)
             ? g_bytes_new_take(data, size)
             : NULL;
}

static char *temporary_path(const char *folder, const char *id, unsigned number, const char *kind) {
  return g_strdup_printf("%s/.causeway-%s-%u.%s", folder, id, number, kind);
}

/* A folder is its own lock, so no lock file is ever left behind. */
typedef struct {
  char *path, *identity;
  int handle;
} Folder;

/* Where a folder can't be locked, the stamps still catch all but the closest races. */
static void lock_folder(Folder *folder) {
  folder->handle = g_open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
  while (folder->handle >= 0 && flock(folder->handle, LOCK_EX) != 0 && errno == EINTR)
    continue;
}

/* Makes renames survive a power cut. Not every file system can, and the data is safe anyway. */
static void flush_folder(const Folder *folder) {
  if (folder->handle >= 0)
    fsync(folder->handle);
}

static void clear_folder(Folder *folder) {
  if (folder->handle >= 0) {
    flock(folder->handle, LOCK_UN);
    close(folder->handle);
  }
  g_free(folder->path);
  g_free(folder->identity);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Folder, clear_folder)

typedef struct {
  char *path, *id;
  GStrv folders;
  GVariant *files; /* NULL if the journal is missing, or was cut off before anything else began */
} Journal;

static Journal read_journal(const char *folder) {
  Journal journal = {g_build_filename(folder, JOURNAL_NAME, NULL)};
  g_autoptr(GBytes) bytes = contents_of(journal.path);
  g_autoptr(GVariant) parsed =
      bytes ? g_variant_parse(G_VARIANT_TYPE(JOURNAL_TYPE), g_bytes_get_data(bytes, NULL), NULL,
                              NULL, NULL)
            : NULL;
  if (parsed)
    g_variant_get(parsed, "(s^aay@a(uaysb))", &journal.id, &journal.folders, &journal.files);
  if (parsed && (!g_uuid_string_is_valid(journal.id) || !journal.folders[0]))
    g_clear_pointer(&journal.files, g_variant_unref);
  return journal;
}

static void clear_journal(Journal *journal) {
  g_free(journal->path);
  g_free(journal->id);
  g_strfreev(journal->folders);
  g_clear_pointer(&journal->files, g_variant_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Journal, clear_journal)

static bool is_committed(const char *folder, const Journal *journal) {
  g_autofree char *last_folder =
      g_canonicalize_filename(journal->folders[g_strv_length(journal->folders) - 1], folder);
  g_autofree char *last = temporary_path(last_folder, journal->id, 0, "new");
  return !g_file_test(last, G_FILE_TEST_EXISTS);
}

/* A file that someone has changed since stays. A journal may have come with a download, so it can
 * touch only its own folder. */
static int roll_back(const char *folder, const Journal *journal) {
  for (size_t i = 0; i < g_variant_n_children(journal->files); i++) {
    unsigned number = 0;
    const char *name = NULL, *checksum = NULL;
    gboolean existed = false;
    g_variant_get_child(journal->files, i, "(u^&ay&sb)", &number, &name, &checksum, &existed);
    g_autofree char *path = g_build_filename(folder, name, NULL),
                    *old = temporary_path(folder, journal->id, number, "old");
    g_autoptr(GBytes) now = number == 0 || strchr(name, '/') ? NULL : contents_of(path);
    g_autofree char *found = now ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, now) : NULL;
    if (g_strcmp0(found, checksum) == 0 && (existed ? g_rename(old, path) : g_unlink(path)) != 0 &&
        errno != ENOENT)
      return errno;
  }
  return 0;
}

static void remove_temporaries(const char *folder, const char *id, unsigned number) {
  g_autofree char *fresh = temporary_path(folder, id, number, "new"),
                  *old = temporary_path(folder, id, number, "old");
  g_unlink(old);
  g_unlink(fresh);
}

/* Ends one locked folder's part in a commit. The last file's folder must come last, since its
 * temporary file tells the others to roll back. */
static int settle(const Folder *folder, const Journal *journal) {
  int failure =
      journal->files && !is_committed(folder->path, journal) ? roll_back(folder->path, journal) : 0;
  if (failure != 0)
    return failure;
  flush_folder(folder);
  for (size_t i = 0; journal->files && i < g_variant_n_children(journal->files); i++) {
    unsigned number = 0;
    g_variant_get_child(journal->files, i, "(u^&ay&sb)", &number, NULL, NULL, NULL);
    remove_temporaries(folder->path, journal->id, number);
  }
  g_unlink(journal->path);
  return 0;
}

/* Holds one lock at a time, so it can't deadlock with a commit. */
static int recover_folder(const char *path) {
  g_auto(Folder) own = {g_strdup(path)};
  lock_folder(&own);
  g_auto(Journal) first = read_journal(path);
  if (!first.files)
    return settle(&own, &first);
  flock(own.handle, LOCK_UN);
  int failure = 0;
  for (size_t i = 0; failure == 0 && first.folders[i]; i++) {
    g_auto(Folder) folder = {g_canonicalize_filename(first.folders[i], path)};
    lock_folder(&folder);
    g_auto(Journal) journal = read_journal(folder.path);
    if (g_strcmp0(journal.id, first.id) == 0)
      failure = settle(&folder, &journal);
  }
  return failure;
}

static bool has_journal(const char *folder) {
  g_autofree char *journal = g_build_filename(folder, JOURNAL_NAME, NULL);
  return g_file_test(journal, G_FILE_TEST_EXISTS);
}

bool cw_journal_recover(const char *path, GError **error) {
  g_autofree char *real = cw_path_real(path), *folder = g_path_get_dirname(real);
  int failure = has_journal(folder) ? recover_folder(folder) : 0;
  return failure == 0 ||
         cw_fail(error, CW_ERROR_IO,
                 _("%s: a save in this folder was cut off, and can't be rolled back: %s"), path,
                 g_strerror(failure));
}

typedef struct {
  const CwFileChange *changes;
  size_t count;
  char *id;
  GArray *folders; /* Folder; that of the last file is the last */
  guint *folder_of;
} Commit;

static Folder *folder_at(const Commit *commit, guint index) {
  return &g_array_index(commit->folders, Folder, index);
}

static unsigned number_of(const Commit *commit, size_t change) {
  return (unsigned)(commit->count - 1 - change);
}

static char *temporary_of(const Commit *commit, size_t change, const char *kind) {
  return temporary_path(folder_at(commit, commit->folder_of[change])->path, commit->id,
                        number_of(commit, change), kind);
}

static guint find_folder(const Commit *commit, const char *file) {
  g_autofree char *path = g_path_get_dirname(file), *identity = cw_file_identity(path);
  for (guint i = 0; i < commit->folders->len; i++)
    if (g_str_equal(folder_at(commit, i)->identity, identity))
      return i;
  Folder folder = {g_steal_pointer(&path), g_steal_pointer(&identity), -1};
  g_array_prepend_val(commit->folders, folder);
  return 0;
}

static int by_identity(const void *a, const void *b) {
  return strcmp((*(Folder *const *)a)->identity, (*(Folder *const *)b)->identity);
}

/* Everyone takes the locks in the same order. */
static void lock_folders(const Commit *commit) {
  for (size_t i = commit->count; i-- > 0;)
    find_folder(commit, commit->changes[i].path);
  for (size_t i = 0; i < commit->count; i++)
    commit->folder_of[i] = find_folder(commit, commit->changes[i].path);
  g_autoptr(GPtrArray) sorted = g_ptr_array_new();
  for (guint i = 0; i < commit->folders->len; i++)
    g_ptr_array_add(sorted, folder_at(commit, i));
  g_ptr_array_sort(sorted, by_identity);
  for (guint i = 0; i < sorted->len; i++)
    lock_folder(sorted->pdata[i]);
}

static bool check_targets(const Commit *commit, GError **error) {
  for (size_t i = 0; i < commit->count; i++) {
    const CwFileChange *change = &commit->changes[i];
    const char *folder = folder_at(commit, commit->folder_of[i])->path;
    g_autofree char *stamp = cw_file_stamp(change->path);
    if (!succeeded(check_replaceable(change->path), change->name, error) ||
        !succeeded(g_access(folder, W_OK) == 0 ? 0 : errno, change->name, error))
      return false;
    if ((change->stamp && !g_str_equal(stamp, change->stamp)) || has_journal(folder))
      return cw_fail(error, CW_ERROR_CONFLICT,
                     _("%s: another program changed it meanwhile, so nothing is written"),
                     change->name);
  }
  return true;
}

static bool write_journal(const Commit *commit, guint index, GError **error) {
  const Folder *folder = folder_at(commit, index);
  g_autoptr(GPtrArray) folders = g_ptr_array_new_null_terminated(0, g_free, true);
  for (guint i = 0; i < commit->folders->len; i++)
    g_ptr_array_add(folders, cw_path_relative(folder->path, folder_at(commit, i)->path));
  GVariantBuilder files;
  g_variant_builder_init(&files, G_VARIANT_TYPE("a(uaysb)"));
  const char *first = NULL;
  for (size_t i = 0; i < commit->count; i++) {
    const CwFileChange *change = &commit->changes[i];
    if (commit->folder_of[i] != index)
      continue;
    first = first ? first : change->name;
    g_autofree char *name = g_path_get_basename(change->path);
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, change->contents);
    g_variant_builder_add(&files, "(u^aysb)", number_of(commit, i), name, checksum,
                          g_file_test(change->path, G_FILE_TEST_EXISTS));
  }
  g_autoptr(GVariant) journal =
      g_variant_ref_sink(g_variant_new("(s^aaya(uaysb))", commit->id, folders->pdata, &files));
  g_autoptr(GBytes) text = g_string_free_to_bytes(g_variant_print_string(journal, NULL, false));
  g_autofree char *path = g_build_filename(folder->path, JOURNAL_NAME, NULL);
  return succeeded(create(path, text, NULL), first, error);
}

static int write_temporaries(const Commit *commit, size_t index) {
  const CwFileChange *change = &commit->changes[index];
  g_autofree char *fresh = temporary_of(commit, index, "new"),
                  *old = temporary_of(commit, index, "old");
  int failure = create(fresh, change->contents, change->path);
  if (failure != 0 || number_of(commit, index) == 0 ||
      !g_file_test(change->path, G_FILE_TEST_EXISTS))
    return failure;
  g_autoptr(GBytes) before = contents_of(change->path);
  return before ? create(old, before, change->path) : EACCES;
}

static void flush_folders(const Commit *commit) {
  for (guint i = 0; i < commit->folders->len; i++)
    flush_folder(folder_at(commit, i));
}

static bool replace_files(const Commit *commit, GError **error) {
  bool is_journaled = commit->count > 1;
  for (guint i = 0; is_journaled && i < commit->folders->len; i++)
    if (!write_journal(commit, i, error))
      return false;
  for (size_t i = 0; i < commit->count; i++)
    if (!succeeded(write_temporaries(commit, i), commit->changes[i].name, error))
      return false;
  for (size_t i = 0; i < commit->count; i++) {
    /* The journal must be on the disk before the first rename, and all else before the last. */
    if (is_journaled && (i == 0 || number_of(commit, i) == 0))
      flush_folders(commit);
    g_autofree char *fresh = temporary_of(commit, i, "new");
    const CwFileChange *change = &commit->changes[i];
    if (!succeeded(g_rename(fresh, change->path) == 0 ? 0 : errno, change->name, error))
      return false;
  }
  flush_folder(folder_at(commit, commit->folders->len - 1));
  return true;
}

/* What can't be rolled back now keeps its journal, for the next reader. */
static void finish(const Commit *commit) {
  if (commit->count == 1) {
    remove_temporaries(folder_at(commit, 0)->path, commit->id, 0);
    return;
  }
  for (guint i = 0; i < commit->folders->len; i++) {
    g_auto(Journal) journal = read_journal(folder_at(commit, i)->path);
    if (settle(folder_at(commit, i), &journal) != 0)
      return;
  }
}

bool cw_journal_commit(const CwFileChange *changes, size_t count, GError **error) {
  for (size_t i = 0; i < count; i++)
    if (!cw_journal_recover(changes[i].path, error))
      return false;
  g_autofree char *id = g_uuid_string_random();
  g_autofree guint *folder_of = g_new(guint, count);
  g_autoptr(GArray) folders = g_array_new(false, false, sizeof(Folder));
  g_array_set_clear_func(folders, (GDestroyNotify)clear_folder);
  Commit commit = {changes, count, id, folders, folder_of};
  lock_folders(&commit);
  if (!check_targets(&commit, error))
    return false;
  /* Ctrl+C waits, so that it leaves no temporary file behind. */
  sigset_t interrupts;
  sigset_t before;
  sigemptyset(&interrupts);
  sigaddset(&interrupts, SIGINT);
  sigaddset(&interrupts, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &interrupts, &before);
  bool replaced = replace_files(&commit, error);
  finish(&commit);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return replaced;
}
