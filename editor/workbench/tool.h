/* A tool turns the pointer into operations, and draws what a click would do. It carries its own
 * name, options and key, and its icon is cw-NAME-symbolic. A new one is a file and a line in
 * meson.build. */
#pragma once

#include "base/debug_draw.h"
#include "document/document.h"
#include "workbench/pointer.h"

typedef struct _CwSession CwSession;
typedef struct _CwWorkbench CwWorkbench;
typedef struct CwTool CwTool;

/* What a tool is given, for the length of one call. */
typedef struct {
  const CwTool *tool;
  CwSession *session;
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
  CW_TYPED_ENTER = '\n',
  CW_TYPED_BACKSPACE = '\b'
};

typedef enum {
  CW_TOOLS_GENERAL,
  CW_TOOLS_TERRAIN,
  CW_TOOLS_BUILDINGS,
  CW_TOOLS_OBJECTS,
  CW_TOOLS_NAVIGATION,
  CW_TOOLS_GAMEPLAY,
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
  void (*draw)(const CwToolCall *call, CwDebugDraw *drawing);
  /* Frees what the state holds. */
  void (*clear)(void *state);
  const void *data; /* for tools that share their functions */
};
