#include "schema/ports.h"

const CwPort cw_enabling_actions[] = {{"enable", N_("enable %s"), CW_SIGNAL_ENABLE},
                                      {"disable", N_("disable %s"), CW_SIGNAL_DISABLE},
                                      {NULL}};

const CwPort cw_switching_actions[] = {
    {"on", N_("turn %s on"), CW_SIGNAL_ON}, {"off", N_("turn %s off"), CW_SIGNAL_OFF}, {NULL}};

const CwField cw_wire_fields[] = {
    {"on", CW_FIELD_TEXT, N_("When"), N_("The event that fires it"), .required = true},
    {"to", CW_FIELD_TEXT, N_("To"), N_("The name of what it leads to"), .required = true},
    {"do", CW_FIELD_TEXT, N_("Do"), N_("The action that it sets off"), .required = true},
    {"delay", CW_FIELD_NUMBER, N_("Delay"), N_("From the event to the action"), "0", 0, 3600, "s"},
    {"once", CW_FIELD_BOOL, N_("Only once"), N_("Off, it fires every time"), "false"},
    {NULL},
};

const CwPort *cw_port_named(const CwPort *ports, const char *name) {
  for (; ports && ports->name; ports++)
    if (g_str_equal(ports->name, name))
      return ports;
  return NULL;
}

const CwPort *cw_port_of(const CwPort *ports, CwSignal signal) {
  for (; ports && ports->name; ports++)
    if (ports->signal == signal)
      return ports;
  return NULL;
}

char *cw_port_describe(const CwPort *port, const char *title) {
  return port->clause ? g_strdup_printf(_(port->clause), title)
                      : g_strdup_printf("%s: %s", title, port->name);
}

char *cw_ports_list(const CwPort *ports) {
  GString *list = g_string_new(NULL);
  for (; ports && ports->name; ports++)
    g_string_append_printf(list, "%s%s", list->len ? ", " : "", ports->name);
  return g_string_free(list, FALSE);
}
