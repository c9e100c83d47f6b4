#include "document/document.h"

#include "base/file.h"
#include "formats/library.h"
#include "formats/project.h"
#include "formats/renames.h"
#include "import/import.h"

enum {
  MOST_STEPS = 1000,
  JOINING_MICROSECONDS = 1500000
};

typedef struct {
  CwLevel *level;
  CwSelection *selection; /* as it was when this state was last left or reached */
  char *label, *key;
  int64_t made_at;
  unsigned asset_generation;
  CwValue *missed; /* renamings that were saved since, which it follows when it is next shown */
} Step;

struct _CwDocument {
  GObject parent;
  CwLevel *level; /* differs from the step's only within a gesture */
  GPtrArray *steps;
  size_t position;
  const Step *saved; /* NULL if no step is what the file holds */
  char *gesture;     /* its label */
  CwSelection *selection;
  GArray *placed;
  char *path, *title, *stamp;
  char *source; /* what it was read from, until it has a file of its own */
  unsigned asset_generation;
};

G_DEFINE_FINAL_TYPE(CwDocument, cw_document, G_TYPE_OBJECT)

enum {
  CHANGED,
  SELECTION_CHANGED,
  STATE_CHANGED,
  SIGNAL_COUNT
};
static unsigned signals[SIGNAL_COUNT];

static void free_step(void *data) {
  Step *step = data;
  cw_level_free(step->level);
  cw_selection_free(step->selection);
  g_free(step->label);
  g_free(step->key);
  cw_value_unref(step->missed);
  g_free(step);
}

static void finalize(GObject *object) {
  CwDocument *self = CW_DOCUMENT(object);
  cw_level_free(self->level);
  g_ptr_array_unref(self->steps);
  cw_selection_free(self->selection);
  g_array_unref(self->placed);
  g_free(self->gesture);
  g_free(self->path);
  g_free(self->title);
  g_free(self->stamp);
  g_free(self->source);
  G_OBJECT_CLASS(cw_document_parent_class)->finalize(object);
}

static void cw_document_class_init(CwDocumentClass *class) {
  static const char *const names[SIGNAL_COUNT] = {"changed", "selection-changed", "state-changed"};
  G_OBJECT_CLASS(class)->finalize = finalize;
  for (int i = 0; i < SIGNAL_COUNT; i++)
    signals[i] = g_signal_new(names[i], CW_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);
}

static void cw_document_init(CwDocument *self) {
  self->steps = g_ptr_array_new_with_free_func(free_step);
  self->selection = cw_selection_new();
  self->placed = g_array_new(false, false, sizeof(CwId));
}

static void replace_text(char **slot, char *text) {
  g_free(*slot);
  *slot = text;
}

static Step *current(CwDocument *self) {
  return self->steps->pdata[self->position];
}

static void note_selection(CwDocument *self) {
  cw_selection_free(current(self)->selection);
  current(self)->selection = cw_selection_copy(self->selection);
}

static void drop_steps(CwDocument *self, size_t first, size_t count) {
  for (size_t i = first; i < first + count; i++)
    if (self->saved == self->steps->pdata[i])
      self->saved = NULL;
  g_ptr_array_remove_range(self->steps, (unsigned)first, (unsigned)count);
}

static void add_step(CwDocument *self, const char *label, const char *key) {
  Step *step = g_new(Step, 1);
  *step = (Step){cw_level_copy(self->level),
                 cw_selection_copy(self->selection),
                 g_strdup(label),
                 g_strdup(key),
                 g_get_monotonic_time(),
                 self->asset_generation,
                 cw_value_new_list()};
  if (self->steps->len > 0)
    drop_steps(self, self->position + 1, self->steps->len - self->position - 1);
  if (self->steps->len == MOST_STEPS)
    drop_steps(self, 0, 1);
  g_ptr_array_add(self->steps, step);
  self->position = self->steps->len - 1;
  g_signal_emit(self, signals[STATE_CHANGED], 0);
}

/* Takes the level over. */
static void show(CwDocument *self, CwLevel *level) {
  g_autoptr(CwLevel) old = self->level;
  self->level = level;
  /* Ids aren't given out twice, even after an undo. */
  level->next_id = MAX(level->next_id, old->next_id);
  if (cw_level_same(old, level))
    return;
  unsigned selected = self->selection->ids->len;
  if (old->entities.root != level->entities.root)
    cw_selection_prune(self->selection, level);
  g_signal_emit(self, signals[CHANGED], 0);
  if (selected != self->selection->ids->len)
    g_signal_emit(self, signals[SELECTION_CHANGED], 0);
}

static void set_path(CwDocument *self, const char *path) {
  replace_text(&self->path, path ? g_canonicalize_filename(path, NULL) : NULL);
  replace_text(&self->title,
               self->path ? g_filename_display_basename(self->path) : g_strdup(_("Untitled")));
  replace_text(&self->stamp, self->path ? cw_file_stamp(self->path) : NULL);
}

CwDocument *cw_document_new(CwLevel *level, const char *path) {
  CwDocument *self = g_object_new(CW_TYPE_DOCUMENT, NULL);
  self->level = level;
  set_path(self, path);
  add_step(self, path ? _("Open") : _("New level"), NULL);
  self->saved = current(self);
  return self;
}

const CwLevel *cw_document_level(CwDocument *document) {
  return document->level;
}

const char *cw_document_path(CwDocument *document) {
  return document->path;
}

const char *cw_document_title(CwDocument *document) {
  return document->title;
}

const CwLevel *cw_document_saved_level(CwDocument *document) {
  return document->saved ? document->saved->level : NULL;
}

bool cw_document_is_modified(CwDocument *document) {
  return document->saved != current(document) ||
         !cw_level_same(document->level, current(document)->level);
}

void cw_document_set_title(CwDocument *document, const char *title) {
  replace_text(&document->title, g_strdup(title));
  g_signal_emit(document, signals[STATE_CHANGED], 0);
}

void cw_document_set_source(CwDocument *document, const char *path) {
  replace_text(&document->source, g_strdup(path));
}

const char *cw_document_source(CwDocument *document) {
  return document->path ? document->path : document->source;
}

const char *cw_document_stamp(CwDocument *document) {
  return document->stamp;
}

void cw_document_set_unsaved(CwDocument *document, const char *title, const char *path) {
  set_path(document, path);
  if (!path)
    replace_text(&document->title, g_strdup(title));
  document->saved = NULL;
  g_signal_emit(document, signals[STATE_CHANGED], 0);
}

/* The level that an operation makes of `start`, or NULL. */
static CwLevel *run(CwDocument *self, const CwLevel *start, const CwValue *operation,
                    const CwBox *within, GError **error) {
  g_autoptr(CwLevel) level = cw_level_copy(start);
  g_autofree char *folder = self->path ? cw_path_folder(self->path) : NULL;
  CwEdit edit = {level, folder, g_array_set_size(self->placed, 0),
                 within ? current(self)->level : NULL, within};
  return cw_edit_apply(&edit, operation, error) ? g_steal_pointer(&level) : NULL;
}

static const char *label_of(const CwValue *operation) {
  if (cw_value_kind(operation) == CW_VALUE_LIST)
    return label_of(cw_value_item(operation, 0));
  const CwOperation *kind = cw_operation_find(cw_value_get_text(operation, "op"), NULL);
  return kind ? _(kind->schema.label) : "";
}

static bool can_join(CwDocument *self, const char *key) {
  const Step *step = current(self);
  return key && g_strcmp0(key, step->key) == 0 && step != self->saved && self->position > 0 &&
         g_get_monotonic_time() - step->made_at < JOINING_MICROSECONDS;
}

bool cw_document_adjust(CwDocument *document, const char *label, const char *key,
                        const CwValue *operation, GError **error) {
  CwLevel *level = run(document, document->level, operation, NULL, error);
  if (!level)
    return false;
  bool is_step = !document->gesture && !cw_level_same(level, document->level);
  if (is_step && can_join(document, key))
    document->position--;
  else if (is_step)
    note_selection(document);
  show(document, level);
  if (is_step)
    add_step(document, label ? label : label_of(operation), key);
  return true;
}

bool cw_document_apply(CwDocument *document, const char *label, const CwValue *operation,
                       GError **error) {
  return cw_document_adjust(document, label, NULL, operation, error);
}

void cw_document_select_placed(CwDocument *document) {
  g_autoptr(CwSelection) placed = cw_selection_new();
  g_array_append_vals(placed->ids, document->placed->data, document->placed->len);
  if (placed->ids->len > 0)
    cw_document_select(document, placed, CW_SELECT_REPLACE);
}

void cw_document_begin(CwDocument *document, const char *label) {
  cw_document_commit(document);
  note_selection(document);
  document->gesture = g_strdup(label);
}

bool cw_document_in_gesture(CwDocument *document) {
  return document->gesture != NULL;
}

const CwLevel *cw_document_origin(CwDocument *document) {
  return document->gesture ? current(document)->level : document->level;
}

bool cw_document_revise(CwDocument *document, const CwValue *operation, const CwBox *within,
                        GError **error) {
  g_return_val_if_fail(document->gesture, false);
  CwLevel *level =
      run(document, within ? document->level : current(document)->level, operation, within, error);
  if (level)
    show(document, level);
  return level != NULL;
}

void cw_document_commit(CwDocument *document) {
  g_autofree char *label = g_steal_pointer(&document->gesture);
  if (label && !cw_level_same(document->level, current(document)->level))
    add_step(document, label, NULL);
}

static void return_to_step(CwDocument *self) {
  Step *step = current(self);
  if (step->asset_generation != self->asset_generation) {
    cw_level_reload_changed(step->level);
    cw_level_refresh(step->level);
    step->asset_generation = self->asset_generation;
  }
  g_autoptr(CwValue) missed = step->missed;
  step->missed = cw_value_new_list();
  for (size_t i = 0; i < cw_value_count(missed); i++)
    cw_level_follow_rename(step->level, cw_value_item(missed, i));
  step->level->next_id = MAX(step->level->next_id, self->level->next_id);
  show(self, cw_level_copy(step->level));
  cw_document_select(self, step->selection, CW_SELECT_REPLACE);
  g_signal_emit(self, signals[STATE_CHANGED], 0);
}

void cw_document_cancel(CwDocument *document) {
  g_autofree char *label = g_steal_pointer(&document->gesture);
  if (label)
    return_to_step(document);
}

size_t cw_document_step_count(CwDocument *document) {
  return document->steps->len;
}

size_t cw_document_position(CwDocument *document) {
  return document->position;
}

const char *cw_document_step_label(CwDocument *document, size_t step) {
  return ((const Step *)document->steps->pdata[step])->label;
}

void cw_document_go_to(CwDocument *document, size_t step) {
  if (document->gesture || step >= document->steps->len || step == document->position)
    return;
  if (document->position + 1 == document->steps->len)
    note_selection(document);
  document->position = step;
  replace_text(&current(document)->key, NULL);
  return_to_step(document);
}

void cw_document_undo(CwDocument *document) {
  if (document->position > 0)
    cw_document_go_to(document, document->position - 1);
}

void cw_document_redo(CwDocument *document) {
  cw_document_go_to(document, document->position + 1);
}

const CwSelection *cw_document_selection(CwDocument *document) {
  return document->selection;
}

void cw_document_select(CwDocument *document, const CwSelection *selection, CwSelectMode mode) {
  g_autoptr(CwSelection) before = cw_selection_copy(document->selection);
  g_autoptr(CwSelection) given = selection ? cw_selection_copy(selection) : cw_selection_new();
  cw_selection_combine(document->selection, given, mode);
  cw_selection_prune(document->selection, document->level);
  if (!cw_selection_equal(before, document->selection))
    g_signal_emit(document, signals[SELECTION_CHANGED], 0);
}

void cw_document_mark_saved(CwDocument *document, const CwLevel *snapshot, const char *path) {
  set_path(document, path);
  document->saved = NULL;
  for (size_t i = 0; i < document->steps->len; i++)
    if (document->saved != current(document) &&
        cw_level_same(snapshot, ((const Step *)document->steps->pdata[i])->level))
      document->saved = document->steps->pdata[i];
  g_autoptr(CwValue) renames = cw_value_ref(snapshot->renames);
  for (size_t i = 0; i < document->steps->len; i++) {
    Step *step = document->steps->pdata[i];
    cw_level_settle_renames(step->level, renames, step->missed);
    /* An undo must not free the ids that others may have seen. */
    cw_level_retire_ids(step->level, cw_level_last_id(snapshot));
  }
  cw_level_settle_renames(document->level, renames, NULL);
  cw_level_retire_ids(document->level, cw_level_last_id(snapshot));
  g_signal_emit(document, signals[STATE_CHANGED], 0);
  cw_document_refresh_assets(document);
}

bool cw_document_changed_on_disk(CwDocument *document) {
  g_autofree char *stamp = document->path ? cw_file_stamp(document->path) : NULL;
  return g_strcmp0(stamp, document->stamp) != 0;
}

bool cw_document_reload(CwDocument *document, GError **error) {
  g_autofree char *stamp = cw_file_stamp(document->path);
  CwLevel *level = cw_level_load_in_project(document->path, &cw_import_loader, NULL, error);
  if (!level)
    return false;
  cw_document_commit(document);
  show(document, level);
  add_step(document, _("Reload"), NULL);
  replace_text(&document->stamp, g_steal_pointer(&stamp));
  document->saved = current(document);
  g_signal_emit(document, signals[STATE_CHANGED], 0);
  return true;
}

void cw_document_ignore_disk(CwDocument *document) {
  cw_document_set_unsaved(document, NULL, document->path);
}

void cw_document_refresh_assets(CwDocument *document) {
  if (document->gesture || !cw_level_reload_changed(current(document)->level))
    return;
  current(document)->asset_generation = ++document->asset_generation;
  show(document, cw_level_copy(current(document)->level));
  g_signal_emit(document, signals[STATE_CHANGED], 0);
}
