/* A window holds one level's session, or none. shell/shell.h fills it and gives it its commands.
 *
 * Signals:
 *   opened   it has a new document
 *   saved    its level has been written */
#pragma once

#include "app/widgets/thumbnails.h"
#include "document/autosave.h"
#include "document/formats.h"
#include "formats/project.h"
#include "tools/toolbox.h"

#define CW_TYPE_WINDOW cw_window_get_type()
G_DECLARE_FINAL_TYPE(CwWindow, cw_window, CW, WINDOW, AdwApplicationWindow)

typedef struct {
  const CwExporter *exporter;
  char *path, *agent;
} CwExport;

void cw_export_clear(CwExport *export);

/* Actions read the members freely. */
struct _CwWindow {
  AdwApplicationWindow parent;
  CwSession *session;     /* NULL on the welcome page */
  CwWorkbench *workbench; /* these two are the session's */
  CwDocument *document;
  CwAutosave *autosave;
  struct CwExportCache *export_cache; /* NULL before the first export */
  CwThumbnails *thumbnails;
  GtkWidget *editor, *viewport;
  CwValue *listed;                     /* the preferences as its menus show them */
  CwExport chosen_export, last_export; /* as the dialog was left, and as Ctrl+E repeats it */
  bool exports_on_save, saving, close_when_saved, discarding, asking_about_disk;
  unsigned watch;

  AdwWindowTitle *title;
  AdwSplitButton *open_button;
  GtkMenuButton *menu_button;
  GtkWidget *header, *editing_start, *project_button, *editing_end, *undo_button, *redo_button;
  AdwToastOverlay *toasts;
  AdwToast *toast;
  GtkOverlay *overlay;
  GtkEventController *shortcuts;
};

CwWindow *cw_window_new(GtkApplication *application);

/* Shows a document in this window if it is free, and otherwise in a new one, which it returns. */
CwWindow *cw_window_show_document(CwWindow *window, CwDocument *document);
void cw_window_drop_document(CwWindow *self);
/* Plain text, for a few seconds. */
void cw_window_tell(CwWindow *window, const char *message);
/* The window that shows a workbench, or NULL once it has closed. */
CwWindow *cw_window_of(CwWorkbench *workbench);
/* Where file choosers start: beside the level, or else the latest one. May be NULL. */
char *cw_window_folder(CwWindow *window);
/* That of the window which a widget or its dialog is in, or NULL. */
CwWorkbench *cw_workbench_of(GtkWidget *widget);
/* The project that its level is in, as its file is now; or NULL. */
CwProject *cw_window_project(CwWindow *window);
