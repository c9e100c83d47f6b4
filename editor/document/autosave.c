#include "document/autosave.h"

#include "base/file.h"
#include "base/json.h"
#include "formats/level_file.h"
#include "formats/library.h"
#include "import/import.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define LEVEL_SUFFIX ".autosave.cwlevel"
#define NOTE_SUFFIX ".autosave.json"
#define LOCK_SUFFIX ".autosave.lock"

typedef struct {
  CwTaskGroup task;
  const char *stem;
  CwLevel *level;
  CwValue *note;
  GError *error;
  int finished;
} Writing;

struct CwAutosave {
  CwDocument *document;
  char *stem, *failure;
  int lock; /* -1 until there is something to keep */
  unsigned timer, delay;
  bool stale; /* the level changed after the last copy began */
  Writing *writing;
};

char *cw_autosave_folder(void) {
  return g_build_filename(g_get_user_state_dir(), "causeway", "autosave", NULL);
}

static int take_lock(const char *stem) {
  g_autofree char *path = g_strconcat(stem, LOCK_SUFFIX, NULL);
  int lock = g_open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0) {
    close(lock);
    return -1;
  }
  return lock;
}

static void remove_files(const char *stem) {
  static const char *const suffixes[] = {LEVEL_SUFFIX, NOTE_SUFFIX, LOCK_SUFFIX};
  for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
    g_autofree char *path = g_strconcat(stem, suffixes[i], NULL);
    g_unlink(path);
  }
}

static void write_copy(void *data) {
  Writing *writing = data;
  g_autofree char *level_path = g_strconcat(writing->stem, LEVEL_SUFFIX, NULL);
  g_autofree char *note_path = g_strconcat(writing->stem, NOTE_SUFFIX, NULL);
  g_autofree char *note = cw_json_format(writing->note, 1);
  /* A copy writes no library, so what is waiting for one is kept in the level. */
  cw_level_adopt_pending(writing->level);
  if (cw_file_write(note_path, note, strlen(note), &writing->error))
    cw_level_save(writing->level, level_path, &writing->error);
  g_atomic_int_set(&writing->finished, 1);
}

static void finish_writing(CwAutosave *autosave) {
  g_autofree Writing *writing = g_steal_pointer(&autosave->writing);
  if (!writing)
    return;
  cw_task_wait(&writing->task);
  g_free(autosave->failure);
  autosave->failure = writing->error ? g_strdup(writing->error->message) : NULL;
  g_clear_error(&writing->error);
  cw_level_free(writing->level);
  cw_value_unref(writing->note);
}

static void start_writing(CwAutosave *autosave) {
  g_autofree char *folder = g_path_get_dirname(autosave->stem);
  g_mkdir_with_parents(folder, 0700);
  if (autosave->lock < 0)
    autosave->lock = take_lock(autosave->stem);
  Writing *writing = g_new(Writing, 1);
  *writing = (Writing){.stem = autosave->stem,
                       .level = cw_level_copy(cw_document_level(autosave->document)),
                       .note = cw_value_new_map()};
  cw_value_set_text(writing->note, "title", cw_document_title(autosave->document));
  if (cw_document_path(autosave->document)) {
    g_autofree char *uri = g_filename_to_uri(cw_document_path(autosave->document), NULL, NULL);
    cw_value_set_text(writing->note, "file", uri);
  }
  cw_task_start(&writing->task, write_copy, writing);
  autosave->writing = writing;
}

static void remove_copy(CwAutosave *autosave) {
  if (autosave->lock < 0)
    return;
  remove_files(autosave->stem);
  close(autosave->lock);
  autosave->lock = -1;
}

static void catch_up(CwAutosave *autosave) {
  finish_writing(autosave);
  if (!cw_document_is_modified(autosave->document))
    remove_copy(autosave);
  else if (autosave->stale)
    start_writing(autosave);
  autosave->stale = false;
}

static gboolean on_timer(void *data) {
  CwAutosave *autosave = data;
  if (!autosave->writing || g_atomic_int_get(&autosave->writing->finished))
    catch_up(autosave);
  if (!autosave->writing)
    autosave->timer = 0;
  return autosave->writing != NULL;
}

static void on_change(CwAutosave *autosave) {
  autosave->stale = true;
  if (!autosave->writing && !cw_document_is_modified(autosave->document))
    remove_copy(autosave);
  if (!autosave->timer)
    autosave->timer = g_timeout_add(autosave->delay, on_timer, autosave);
}

CwAutosave *cw_autosave_new(CwDocument *document, const char *folder, double seconds) {
  g_autofree char *id = g_uuid_string_random();
  CwAutosave *autosave = g_new(CwAutosave, 1);
  *autosave = (CwAutosave){
      .document = g_object_ref(document), .stem = g_build_filename(folder, id, NULL), .lock = -1};
  cw_autosave_set_delay(autosave, seconds);
  g_signal_connect_swapped(document, "changed", G_CALLBACK(on_change), autosave);
  g_signal_connect_swapped(document, "state-changed", G_CALLBACK(on_change), autosave);
  on_change(autosave);
  return autosave;
}

void cw_autosave_set_delay(CwAutosave *autosave, double seconds) {
  autosave->delay = (unsigned)(seconds * 1000);
}

const char *cw_autosave_failure(const CwAutosave *autosave) {
  return autosave->failure;
}

void cw_autosave_flush(CwAutosave *autosave) {
  catch_up(autosave);
  finish_writing(autosave);
}

void cw_autosave_free(CwAutosave *autosave) {
  if (!autosave)
    return;
  g_clear_handle_id(&autosave->timer, g_source_remove);
  g_signal_handlers_disconnect_by_data(autosave->document, autosave);
  finish_writing(autosave);
  remove_copy(autosave);
  g_object_unref(autosave->document);
  g_free(autosave->stem);
  g_free(autosave->failure);
  g_free(autosave);
}

static void free_recovery(void *data) {
  CwRecovery *recovery = data;
  close(recovery->lock);
  g_free(recovery->title);
  g_free(recovery->path);
  g_free(recovery->stem);
  g_free(recovery);
}

/* NULL unless the name is one of ours and its editor is gone. */
static CwRecovery *claim(const char *folder, const char *name) {
  if (!g_str_has_suffix(name, LEVEL_SUFFIX))
    return NULL;
  g_autofree char *id = g_strndup(name, strlen(name) - strlen(LEVEL_SUFFIX));
  g_autofree char *stem = g_build_filename(folder, id, NULL);
  g_autofree char *level_path = g_build_filename(folder, name, NULL);
  GStatBuf status;
  if (!g_uuid_string_is_valid(id) || g_stat(level_path, &status) != 0 || !S_ISREG(status.st_mode))
    return NULL;
  int lock = take_lock(stem);
  if (lock < 0)
    return NULL;
  g_autofree char *note_path = g_strconcat(stem, NOTE_SUFFIX, NULL);
  g_autoptr(CwValue) note = cw_json_load(note_path, NULL);
  const char *title = cw_value_get_text(note, CW_KEY_TITLE);
  CwRecovery *recovery = g_new(CwRecovery, 1);
  *recovery = (CwRecovery){g_strdup(title[0] ? title : _("Untitled")),
                           g_filename_from_uri(cw_value_get_text(note, CW_KEY_FILE), NULL, NULL),
                           status.st_mtime, g_steal_pointer(&stem), lock};
  return recovery;
}

static int newest_first(const void *a, const void *b) {
  int64_t first = (*(const CwRecovery *const *)a)->saved_at;
  int64_t second = (*(const CwRecovery *const *)b)->saved_at;
  return (first < second) - (first > second);
}

GPtrArray *cw_recoveries_find(const char *folder) {
  GPtrArray *recoveries = g_ptr_array_new_with_free_func(free_recovery);
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));) {
    CwRecovery *recovery = claim(folder, name);
    if (recovery)
      g_ptr_array_add(recoveries, recovery);
  }
  g_ptr_array_sort(recoveries, newest_first);
  return recoveries;
}

CwDocument *cw_recovery_open(const CwRecovery *recovery, GError **error) {
  g_autofree char *path = g_strconcat(recovery->stem, LEVEL_SUFFIX, NULL);
  CwLevel *level = cw_level_load(path, &cw_import_loader, error);
  if (!level)
    return NULL;
  CwDocument *document = cw_document_new(level, NULL);
  cw_document_set_unsaved(document, recovery->title, recovery->path);
  return document;
}

void cw_recovery_discard(const CwRecovery *recovery) {
  remove_files(recovery->stem);
}
