/* All that editing one document takes besides the document: the camera, the tool in hand and what
 * it works with. The window feeds it the pointer and draws what it holds. Main thread only.
 *
 * Signals:
 *   redraw          the camera, the pointer, a plane or a drawing changed
 *   tool-changed    the tool, its options, the material, the thing, the layer or the planes
 *   jobs-changed    a job began or ended; see job.h
 *   told(message)   something for the user to read
 *   inspect(kind, name)   a definition should be shown for editing; NULL for the selection
 *   browse(folder)  the library should show that folder */
#pragma once

#include "workbench/tool.h"

#define CW_TYPE_WORKBENCH cw_workbench_get_type()
G_DECLARE_FINAL_TYPE(CwWorkbench, cw_workbench, CW, WORKBENCH, GObject)

/* What both maps show. Call cw_workbench_redraw() after a change. */
typedef struct {
  const char *field; /* interned; NULL shows the materials */
  bool navmesh, entities;
} CwMapLayers;

/* Names a wire from one state of a level to the next. The strings are interned. */
typedef struct {
  CwId from;
  const char *event, *to, *action;
} CwWireKey;

/* Read the members freely, and change them through the functions. */
struct _CwWorkbench {
  GObject parent;
  CwSession *session; /* which owns it; only tools and the window look inside */
  CwDocument *document;
  CwCamera camera;
  CwPlanes planes;
  const char *material; /* interned */
  CwValue *thing;       /* the fields of what is placed, such as {type: prop, model: tree} */
  const char *layer;    /* that new entities go on; interned */
  CwLevel *clip;        /* what the paste tool holds; may be NULL */
  bool shows_footprints, shows_map;
  CwMapLayers map_layers;
  CwWireKey wire; /* for the window to take and show; its `from` is 0 if there is none */

  const CwTool *tool;
  CwPointer pointer, pressed;
  bool inside, held, dragged;
  void *state;
  CwValue *options;         /* tool -> the options that were changed */
  CwDebugDraw *drawing;     /* the tool's; NULL until it is asked for */
  GList *jobs;              /* CwJob, oldest first */
  GTree *overlays;          /* name -> GPtrArray of CwDebugDraw */
  const char *sole_overlay; /* if not NULL, the others and the tool's drawing are hidden */
};

/* With no session it runs no jobs, and only the tools that need no service. */
CwWorkbench *cw_workbench_new(CwDocument *document, CwSession *session, const CwTool *tool);

void cw_workbench_set_tool(CwWorkbench *workbench, const CwTool *tool);
/* A new map with all of a tool's options. */
CwValue *cw_workbench_options(CwWorkbench *workbench, const CwTool *tool);
/* Takes the value over. One that is out of range is ignored. */
void cw_workbench_set_option(CwWorkbench *workbench, const CwTool *tool, const char *name,
                             CwValue *value);

void cw_workbench_set_camera(CwWorkbench *workbench, CwCamera camera);
/* Where a player would begin from the pointer. False, with a word to the user, if it is on nothing.
 */
bool cw_workbench_pointed_place(CwWorkbench *workbench, CwVec3 *at, double *yaw);
void cw_workbench_set_planes(CwWorkbench *workbench, CwPlanes planes);
void cw_workbench_set_layer(CwWorkbench *workbench, const char *layer);
void cw_workbench_set_material(CwWorkbench *workbench, const char *material);
void cw_workbench_set_thing(CwWorkbench *workbench, const CwValue *thing);
/* What the library calls it. */
const char *cw_workbench_thing_name(const CwWorkbench *workbench);

/* The primary button. Positions are pixels in the viewport; `modifiers` are CwModifiers. */
void cw_workbench_move(CwWorkbench *workbench, double x, double y, unsigned modifiers);
void cw_workbench_press(CwWorkbench *workbench, int clicks);
void cw_workbench_release(CwWorkbench *workbench);
void cw_workbench_leave(CwWorkbench *workbench);
/* True if the tool took the key. */
bool cw_workbench_type(CwWorkbench *workbench, gunichar key);
/* Undoes the gesture under way and forgets a first click. False if there was neither. */
bool cw_workbench_cancel(CwWorkbench *workbench);

/* Shows drawings over the level, in the order of their names; NULL takes them away. Adds a
 * reference. */
void cw_workbench_set_overlay(CwWorkbench *workbench, const char *name, GPtrArray *drawings);
/* The same for one drawing, which it takes over. */
void cw_workbench_show(CwWorkbench *workbench, const char *name, CwDebugDraw *drawing);
/* The overlays' CwDebugDraw and then the tool's, borrowed until the next change. */
GPtrArray *cw_workbench_drawings(CwWorkbench *workbench);
/* `name` is static; NULL shows all again. */
void cw_workbench_set_sole_overlay(CwWorkbench *workbench, const char *name);
/* For whatever a tool's drawing depends on that the workbench doesn't know of. */
void cw_workbench_redraw(CwWorkbench *workbench);
/* The same for what the options bar shows. */
void cw_workbench_announce(CwWorkbench *workbench);

/* cw_document_apply(), telling the user of a failure. */
bool cw_workbench_apply(CwWorkbench *workbench, const char *label, const CwValue *operation);
/* The same for a change to one field, which joins a change to it, of the same things, a moment ago.
 */
bool cw_workbench_adjust(CwWorkbench *workbench, const CwField *field, const CwValue *operation);
void cw_workbench_tell(CwWorkbench *workbench, const char *format, ...) G_GNUC_PRINTF(2, 3);
void cw_workbench_inspect(CwWorkbench *workbench, const char *kind, const char *name);
void cw_workbench_browse(CwWorkbench *workbench, const char *folder);
