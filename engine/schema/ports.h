/* The events that entities emit and the actions that they take, which wires join. */
#pragma once

#include "schema/fields.h"

G_BEGIN_DECLS

typedef enum {
  CW_SIGNAL_NONE, /* also those of declared types, whose meaning only a game knows */
  CW_SIGNAL_ON,   /* these two are events of a switch, and actions of a light */
  CW_SIGNAL_OFF,

  CW_SIGNAL_ENTER,
  CW_SIGNAL_LEAVE,
  CW_SIGNAL_OPENED,
  CW_SIGNAL_CLOSED,
  CW_SIGNAL_ALL_DEAD,
  CW_SIGNAL_WAVE_DONE,
  CW_SIGNAL_ALERTED,
  CW_SIGNAL_TAKEN,
  CW_SIGNAL_BROKEN,
  CW_SIGNAL_REACHED,
  CW_SIGNAL_FIRED,
  CW_SIGNAL_ARRIVED,

  CW_SIGNAL_ENABLE,
  CW_SIGNAL_DISABLE,
  CW_SIGNAL_OPEN,
  CW_SIGNAL_CLOSE,
  CW_SIGNAL_TOGGLE,
  CW_SIGNAL_LOCK,
  CW_SIGNAL_UNLOCK,
  CW_SIGNAL_START,
  CW_SIGNAL_STOP,
  CW_SIGNAL_ROUSE,
  CW_SIGNAL_SHOW,
  CW_SIGNAL_HIDE,
  CW_SIGNAL_ADD,
  CW_SIGNAL_RESET,
  CW_SIGNAL_GO,
  CW_SIGNAL_WIN,
  CW_SIGNAL_LOSE,
} CwSignal;

/* An event or an action. A table of these ends with a NULL name, and begins with the usual one. */
typedef struct {
  const char *name;
  const char *clause; /* a format that takes the entity's title; NULL for a declared type's */
  CwSignal signal;
  const char *sound; /* a profile; may be NULL */
} CwPort;

/* Tables that several types have. */
extern const CwPort cw_enabling_actions[], cw_switching_actions[];

#define CW_ENABLED_FIELD                                                                           \
  {                                                                                                \
    "enabled", CW_FIELD_BOOL, N_("Enabled"), N_("Off, it does nothing until a wire enables it"),   \
        "true", .since = 2                                                                         \
  }
#define CW_ON_FIELD                                                                                \
  {                                                                                                \
    "on", CW_FIELD_BOOL, N_("On"), N_("Off, it waits for a wire to turn it on"), "true",           \
        .since = 2                                                                                 \
  }

/* One item of an entity's `logic_wires`. */
extern const CwField cw_wire_fields[];

/* `ports` may be NULL. These give NULL if there is none. */
const CwPort *cw_port_named(const CwPort *ports, const char *name);
const CwPort *cw_port_of(const CwPort *ports, CwSignal signal);
/* Such as "Gate opens" or "open Gate". */
char *cw_port_describe(const CwPort *port, const char *title);
/* The names, separated by commas. */
char *cw_ports_list(const CwPort *ports);

G_END_DECLS
