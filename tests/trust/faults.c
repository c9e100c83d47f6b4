/* Each step of a save, an export and an autosave fails, or kills the process. The linker sends the
 * engine's system calls through the functions here. */
#include "base/file.h"
#include "document/autosave.h"
#include "document/formats.h"
#include "formats/navmesh_file.h"
#include "gen/making.h"
#include "import/import.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
  KILL = -1,
  FINISHED = 0,
  TOLD = 1,
  UNTOLD = 2,
  UNTOUCHED = 3
};

static int steps_left = -1, fault;

static bool strikes(void) {
  if (steps_left < 0 || steps_left-- > 0)
    return false;
  if (fault == KILL)
    raise(SIGKILL);
  errno = fault;
  return true;
}

#define WRAP(type, name, parameters, arguments)                                                    \
  type __real_##name parameters;                                                                   \
  type __wrap_##name parameters;                                                                   \
  type __wrap_##name parameters {                                                                  \
    return strikes() ? -1 : __real_##name arguments;                                               \
  }

WRAP(int, g_unlink, (const char *path), (path))
/* Only a part is written, so that a fault can strike in the middle of a file. */
WRAP(ssize_t, write, (int file, const void *data, size_t size),
     (file, data, size > 2000 ? size - 1000 : size))
WRAP(int, fsync, (int file), (file))
WRAP(int, close, (int file), (file))
WRAP(int, rename, (const char *from, const char *to), (from, to))

/* `write` gives the message for the user, or NULL; `read` sums up what a user would then open. */
typedef struct {
  const char *file;
  char *(*write)(const CwLevel *level, const char *path);
  char *(*read)(const char *path);
} Job;

static char *message_of(GError *error) {
  g_autoptr(GError) owned = error;
  return owned ? g_strdup(owned->message) : NULL;
}

static char *save(const CwLevel *level, const char *path) {
  GError *error = NULL;
  cw_level_save(level, path, &error);
  return message_of(error);
}

static char *export(const CwLevel *level, const char *path) {
  GError *error = NULL;
  cw_exporter_for(path, NULL, NULL)->write(level, path, &(CwExportOptions){.threads = 1}, &error);
  return message_of(error);
}

/* The copy stays, as after a crash. */
static char *autosave(const CwLevel *level, const char *path) {
  static CwAutosave *running;
  static CwDocument *document;
  if (!running) {
    int waiting = steps_left;
    steps_left = -1;
    document = cw_document_new(cw_level_create(level->terrain.grid, NULL), NULL);
    running = cw_autosave_new(document, path, 60);
    g_autoptr(CwValue) first = cw_test_value("{'op':'fill', 'rect':[0,0,3,3]}");
    cw_document_apply(document, NULL, first, NULL);
    cw_autosave_flush(running);
    steps_left = waiting;
  }
  g_autoptr(CwValue) second =
      cw_test_value(level->entities.count > 1 ? "{'op':'fill', 'rect':[0,0,9,9]}" : "[]");
  cw_document_apply(document, NULL, second, NULL);
  cw_autosave_flush(running);
  return g_strdup(cw_autosave_failure(running));
}

static char *sum_up(GBytes *bytes) {
  g_autoptr(GBytes) owned = bytes;
  g_assert_nonnull(owned);
  return g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, owned);
}

static char *read_bytes(const char *path) {
  return sum_up(cw_file_read(path, NULL));
}

static char *read_with(const char *path, const char *other) {
  g_autofree char *folder = g_path_get_dirname(path),
                  *beside = g_build_filename(folder, other, NULL);
  g_autofree char *first = read_bytes(beside), *second = read_bytes(path);
  return g_strconcat(first, second, NULL);
}

/* The library in another folder comes first, as it would for another level that shares it. */
static char *read_level(const char *path) {
  g_autofree char *shared = read_with(path, "shared/kit.cwlib"),
                  *near = read_with(path, "kit.cwlib");
  g_autofree char *folder = g_path_get_dirname(path),
                  *added = g_build_filename(folder, "new.cwlib", NULL);
  return g_strdup_printf("%s %s %d", shared, near, g_file_test(added, G_FILE_TEST_EXISTS));
}

static char *read_obj(const char *path) {
  return read_with(path, "a.mtl");
}

static char *read_navmesh(const char *path) {
  g_autoptr(CwNavmesh) navmesh = cw_navmesh_load(path, NULL);
  g_autofree char *sum = sum_up(cw_navmesh_format(navmesh));
  return g_strdup_printf("%s %g", sum, cw_navmesh_areas(navmesh)->items[0].cost);
}

static char *read_recovery(const char *path) {
  g_autoptr(GPtrArray) found = cw_recoveries_find(path);
  g_assert_cmpuint(found->len, ==, 1);
  g_autoptr(CwDocument) document = cw_recovery_open(found->pdata[0], NULL);
  cw_recovery_discard(found->pdata[0]);
  return sum_up(cw_level_format(cw_document_level(document), "/"));
}

static CwLevel *version(int number, const char *folder) {
  CwLevel *level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  cw_test_edit(level,
               "[{'op':'fill', 'rect':[0,0,%d,6]}, {'op':'define', 'kind':'area', 'name':'ground', "
               "'cost':%d}]",
               6 * number, number);
  cw_test_edit(
      level,
      "[{'op':'define', 'kind':'material', 'name':'paint', 'color':'#00000%d', "
      "'library':'%s/shared/kit.cwlib'}, {'op':'fill', 'rect':[0,0,1,1], 'material':'paint'},"
      "{'op':'define', 'kind':'material', 'name':'stone', 'texture':''}]",
      number, folder);
  if (number > 1)
    cw_test_edit(level, "{'op':'define', 'kind':'area', 'name':'mud', 'library':'%s/new.cwlib'}",
                 folder);
  for (int i = 1; i <= number; i++)
    cw_test_edit(level,
                 "[{'op':'define', 'kind':'model', 'name':'box%d', 'mesh':'builtin:marker_point', "
                 "'library':'%s/kit.cwlib'},"
                 "{'op':'place', 'type':'prop', 'model':'box%d', 'at':[%d,0,1]}]",
                 i, folder, i, i);
  return level;
}

/* Runs the job in a child. Returns how that ended. */
static int attempt(const Job *job, const char *path, int number, int step, int kind) {
  g_autofree char *folder = g_path_get_dirname(path);
  g_autoptr(CwLevel) level = version(number, folder);
  pid_t child = fork();
  if (child == 0) {
    steps_left = step;
    fault = kind;
    const char *message = job->write(level, path);
    bool told = message && strstr(message, folder) && strstr(message, g_strerror(kind));
    _exit(message ? told ? TOLD : UNTOLD : step >= 0 && steps_left >= 0 ? UNTOUCHED : FINISHED);
  }
  int status = 0;
  waitpid(child, &status, 0);
  g_assert_true(WIFEXITED(status) || (kind == KILL && WTERMSIG(status) == SIGKILL));
  return WIFEXITED(status) ? WEXITSTATUS(status) : KILL;
}

static char *fresh_path(const Job *job) {
  static int count;
  g_autofree char *name = g_strdup_printf("%d", ++count), *folder = cw_test_path(name);
  g_autofree char *shared = g_build_filename(folder, "shared", NULL);
  g_mkdir_with_parents(shared, 0700);
  return g_build_filename(folder, job->file, NULL);
}

static void test_faults(const void *data) {
  static const int kinds[] = {KILL, ENOSPC, EROFS}; /* a read-only folder fails at once */
  const Job *job = data;
  g_auto(GStrv) versions = g_new0(char *, 3);
  for (int i = 0; i < 2; i++) {
    g_autofree char *path = fresh_path(job);
    g_assert_cmpint(attempt(job, path, i + 1, -1, 0), ==, FINISHED);
    versions[i] = job->read(path);
  }
  g_assert_cmpstr(versions[0], !=, versions[1]);
  int ending = FINISHED, step = 0, told = 0;
  for (; ending != UNTOUCHED; step++)
    for (size_t i = 0; i < G_N_ELEMENTS(kinds) - (step > 0); i++) {
      g_autofree char *path = fresh_path(job);
      if (job->write != autosave)
        attempt(job, path, 1, -1, 0);
      ending = attempt(job, path, 2, step, kinds[i]);
      g_autofree char *found = job->read(path);
      g_assert_cmpint(ending, !=, UNTOLD);
      g_assert_true(g_str_equal(found, versions[1]) ||
                    (g_str_equal(found, versions[0]) && (ending == KILL || ending == TOLD)));
      /* Only an autosave keeps two files that needn't agree. */
      g_assert_true(ending != TOLD || job->write == autosave || g_str_equal(found, versions[0]));
      told += ending == TOLD;
    }
  g_assert_cmpint(told, >=, 6);
}

int main(int argc, char **argv) {
  static const Job jobs[] = {{"a.cwlevel", save, read_level},
                             {"a.cwmap", export, read_bytes},
                             {"a.navmesh", export, read_navmesh},
                             {"a.obj", export, read_obj},
                             {"autosaves", autosave, read_recovery}};
  cw_test_init(&argc, &argv);
  for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++) {
    g_autofree char *name = g_strconcat("/faults/", jobs[i].file, NULL);
    g_test_add_data_func(name, &jobs[i], test_faults);
  }
  return g_test_run();
}
