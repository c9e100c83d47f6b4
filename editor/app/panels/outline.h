/* The outliner's rows as a list model: layers, their groups and their entities. It keeps a few
 * bytes for each row and makes objects only for those in sight. Its selection is the document's. */
#pragma once

#include "app/widgets/window.h"

typedef struct {
  CwId id; /* 0 for a layer or a group */
  GQuark layer;
  GQuark group;   /* 0 for a layer, and for an entity in no group */
  unsigned count; /* of the entities under a layer or group */
  bool open;
} CwOutlineRow;

#define CW_TYPE_OUTLINE cw_outline_get_type()
G_DECLARE_FINAL_TYPE(CwOutline, cw_outline, CW, OUTLINE, GObject)

CwOutline *cw_outline_new(CwWorkbench *workbench);

/* Catches up with the level and the selection. Entities that only moved cost nothing. */
void cw_outline_update(CwOutline *outline);
/* Leaves only the entities whose name, model or type holds the text. */
void cw_outline_search(CwOutline *outline, const char *text);
void cw_outline_fold(CwOutline *outline, const CwOutlineRow *row);

/* The row that an item of the model stands for. */
const CwOutlineRow *cw_outline_row(GObject *item);
