/* A tool turns the pointer into operations, and sketches what a click would do. It carries its own
 * name, options and key, and its icon is cw-NAME-symbolic. A new one is a file and a line in
 * meson.build. */
#pragma once

#include "base/sketch.h"
#include "document/document.h"
#include "tools/pointer.h"

typedef struct _CwWorkbench CwWorkbench;
typedef struct CwTool CwTool;

/* What a tool is given, for the length of one call. */
typedef struct {
  const CwTool *tool;
  CwWorkbench *workbench;
  CwDocument *document;
  /* As it was when the gesture began, so that a brush doesn't climb what it has just built. */
  const CwLevel *level;
  const CwGrid *grid;
  const CwValue *options;
  const CwPointer *pointer;
  const CwPointer *pressed; /* where the button last went down */
  bool held;                /* the button is down */
  bool dragged;             /* and has moved further than a click does */
  void *state;              /* `state_size` bytes, zeroed when the tool is taken up or cancelled */
} CwToolCall;

/* Keys that aren't characters. */
enum {
  CW_KEY_ENTER = '\n',
  CW_KEY_BACKSPACE = '\b'
};

typedef enum {
  CW_TOOLS_GENERAL,
  CW_TOOLS_TERRAIN,
  CW_TOOLS_OBJECTS,
  CW_TOOLS_NAVIGATION,
  CW_TOOLS_SWARM,
  CW_TOOLS_WORLD,    /* on the world page, not the rail */
  CW_TOOLS_UNLISTED, /* reached by a command, not from the rail */
} CwToolGroup;

/* Every function may be NULL. A gesture that is still open on release is committed; Esc cancels it.
 */
struct CwTool {
  CwSchema schema; /* its fields are the options */
  CwToolGroup group;
  const char *key;  /* its default shortcut */
  const char *hint; /* what the mouse buttons do */
  unsigned mask;    /* what the pointer meets, as CwRayMask */
  bool uses_material,
      uses_thing;     /* the workbench's, which the window then shows beside the options */
  bool ignores_cells; /* so the face under the pointer isn't outlined */
  size_t state_size;

  void (*press)(const CwToolCall *call);
  void (*drag)(const CwToolCall *call);
  void (*release)(const CwToolCall *call);
  /* True if it took the key. */
  bool (*type)(const CwToolCall *call, gunichar key);
  void (*sketch)(const CwToolCall *call, CwSketch *sketch);
  /* Frees what the state holds. */
  void (*clear)(void *state);
  const void *data; /* for tools that share their functions */
};

/* In the order of the rail. Ends with NULL. */
extern const CwTool *const cw_tools[];
/* NULL if there is none. */
const CwTool *cw_tool_find(const char *name);

/* The index of the choice that an option has. */
int cw_tool_choice(const CwToolCall *call, const char *option);
/* An operation with those of the tool's options that are fields of it too. */
CwValue *cw_tool_operation(const CwToolCall *call, const char *name);
/* These tell the user of a failure. The second begins a gesture if none is open; see
 * cw_document_revise(). */
bool cw_tool_apply(const CwToolCall *call, const CwValue *operation);
bool cw_tool_revise(const CwToolCall *call, const CwValue *operation, const CwBox *within);

/* Those that other code names. */
extern const CwTool cw_select_tool, cw_eyedropper_tool, cw_measure_tool, cw_paste_tool,
    cw_paint_tool, cw_sculpt_tool, cw_build_tool, cw_place_tool, cw_shooter_tool, cw_test_shot_tool,
    cw_path_tool, cw_why_tool, cw_probe_tool, cw_link_tool, cw_door_tool, cw_area_tool,
    cw_volume_tool, cw_field_tool, cw_patrol_tool;
