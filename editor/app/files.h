/* Getting levels into and out of a window, with the questions that keep work from being lost. */
#pragma once

#include "app/window.h"

/* exporting.c */
void cw_export(CwWindow *window);
void cw_export_again(CwWindow *window);
void cw_export_clear(CwExport *export);

/* import_options.c */
/* `values` are of cw_import_fields, or NULL. */
typedef void (*CwOptionsChosen)(CwWindow *window, const char *path, const CwValue *values);
/* Calls back at once for a kind of file that has no options. */
void cw_ask_import_options(CwWindow *window, const char *path, CwOptionsChosen chosen);

/* new_level.c */
void cw_new_level(CwWindow *window);

/* opening.c */
void cw_open(CwWindow *window);
/* Reads a level, package or mesh on a worker, and shows it. */
void cw_open_path(CwWindow *window, const char *path);
/* Brings a model, an image or a library into the level, or holds another level ready to paste. */
void cw_import(CwWindow *window);
void cw_accept_drops(CwWindow *window);

/* recovery.c */
/* Offers back what a crash left unsaved. */
void cw_offer_recovery(CwWindow *window);
/* A timeout's function: reloads changed assets, and asks if the level's own file has changed. */
gboolean cw_watch_files(void *window);

/* saving.c */
void cw_save(CwWindow *window);
void cw_save_as(CwWindow *window);
/* The level's name with another extension. */
char *cw_suggested_name(CwWindow *window, const char *extension);
/* False if the user has to be asked first; the window then closes by itself if they say so. */
bool cw_may_close(CwWindow *window);
