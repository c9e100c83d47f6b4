/* An open level with its file, history and selection. Main thread only: a worker is given a
 * cw_level_copy(). Undo swaps whole snapshots, so no operation has undo code of its own.
 *
 * Signals, with no arguments:
 *   changed            the level is another one; pointers into the old one are void
 *   selection-changed
 *   state-changed      the history, the path or the modified mark */
#pragma once

#include "document/selection.h"
#include "edit/operation.h"
#include "editor_keys.h"

#include <glib-object.h>

#define CW_TYPE_DOCUMENT cw_document_get_type()
G_DECLARE_FINAL_TYPE(CwDocument, cw_document, CW, DOCUMENT, GObject)

/* Takes the level over. `path` is the file that holds just this, or NULL. */
CwDocument *cw_document_new(CwLevel *level, const char *path);

const CwLevel *cw_document_level(CwDocument *document);
/* NULL until it is saved. */
const char *cw_document_path(CwDocument *document);
/* The file's name, or what an unsaved level is called. */
const char *cw_document_title(CwDocument *document);
bool cw_document_is_modified(CwDocument *document);
/* As it was opened or last saved; NULL if the history no longer has that. */
const CwLevel *cw_document_saved_level(CwDocument *document);
/* Names a level that has no file, such as a copy of a sample. */
void cw_document_set_title(CwDocument *document, const char *title);
/* The file that a copy was read from, such as a mesh or a package. */
void cw_document_set_source(CwDocument *document, const char *path);
/* Its own file, or else that one, or NULL. */
const char *cw_document_source(CwDocument *document);
/* The cw_file_stamp() of its own file when that was last read or saved, or NULL. */
const char *cw_document_stamp(CwDocument *document);
/* For work that is in no file, such as a recovery. `path` may be NULL. */
void cw_document_set_unsaved(CwDocument *document, const char *title, const char *path);

/* Applies an operation or a list of them, all or none. Outside a gesture that is one step, named
 * `label` or else after the operation. */
bool cw_document_apply(CwDocument *document, const char *label, const CwValue *operation,
                       GError **error);
/* The same, but joins the last step if that had the same `key` a moment ago: for spin buttons. */
bool cw_document_adjust(CwDocument *document, const char *label, const char *key,
                        const CwValue *operation, GError **error);
/* Selects the entities that the last operation placed, if there were any. */
void cw_document_select_placed(CwDocument *document);

/* A gesture is one step however many operations it applies. */
void cw_document_begin(CwDocument *document, const char *label);
bool cw_document_in_gesture(CwDocument *document);
/* The level as it was when the gesture began; outside one, the level. */
const CwLevel *cw_document_origin(CwDocument *document);
/* Makes the level what the operation makes of the origin. With `within`, only the cells there are
 * worked out again, which is how a long stroke stays cheap. */
bool cw_document_revise(CwDocument *document, const CwValue *operation, const CwBox *within,
                        GError **error);
void cw_document_commit(CwDocument *document);
void cw_document_cancel(CwDocument *document);

/* Step 0 is the oldest state that is kept; the position is the one that the level is in. */
size_t cw_document_step_count(CwDocument *document);
size_t cw_document_position(CwDocument *document);
const char *cw_document_step_label(CwDocument *document, size_t step);
void cw_document_go_to(CwDocument *document, size_t step);
void cw_document_undo(CwDocument *document);
void cw_document_redo(CwDocument *document);

const CwSelection *cw_document_selection(CwDocument *document);
/* NULL is the empty selection. */
void cw_document_select(CwDocument *document, const CwSelection *selection, CwSelectMode mode);

/* Reports that a snapshot was written with cw_level_save(), which may have run on a worker. */
void cw_document_mark_saved(CwDocument *document, const CwLevel *snapshot, const char *path);

/* Whether something else has written the file since it was read or saved. */
bool cw_document_changed_on_disk(CwDocument *document);
/* Takes the file's new contents as a step that can be undone, or else keeps the level as it is. */
bool cw_document_reload(CwDocument *document, GError **error);
void cw_document_ignore_disk(CwDocument *document);
/* Reads again the assets and libraries whose files have changed. */
void cw_document_refresh_assets(CwDocument *document);
