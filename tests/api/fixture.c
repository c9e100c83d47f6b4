#include "api/fixture.h"

#include <glib/gstdio.h>

void yard_edit(const char *operations) {
  cw_test_write_json("operations", operations);
  cw_value_unref(cw_test_cli(0, "edit yard.cwlevel operations"));
  cw_value_unref(cw_test_cli(0, "export yard.cwlevel -o yard.cwmap"));
}

CausewayMap *yard_open(const char *more) {
  g_autofree char *level = cw_test_path("yard.cwlevel"), *package = cw_test_path("yard.cwmap");
  g_unlink(level);
  cw_value_unref(cw_test_cli(0, "new yard.cwlevel --grid square --cell 1"));
  g_autofree char *operations = g_strconcat(
      "{'op': 'fill', 'rect': [0, 0, 30, 20], 'bottom': -1, 'top': 0}\n"
      "{'op': 'fill', 'rect': [32, 0, 40, 20], 'bottom': -1, 'top': 0}\n"
      "{'op': 'fill', 'rect': [20, 0, 21, 4], 'bottom': 0, 'top': 3}\n"
      "{'op': 'fill', 'rect': [20, 6, 21, 17], 'bottom': 0, 'top': 3}\n"
      "{'op': 'place', 'type': 'player_start', 'at': [5, 0, 5], 'yaw': -90}\n"
      "{'op': 'place', 'type': 'door', 'at': [20.5, 0, 5], 'size': [1, 3, 2], 'open': false}\n"
      "{'op': 'place', 'type': 'link', 'at': [29, 0, 10], 'to': [33, 0, 10]}\n"
      "{'op': 'place', 'type': 'dummy', 'at': [25, 0, 5]}\n",
      more, NULL);
  yard_edit(operations);
  CausewayMap *map = causeway_open(package);
  g_assert_nonnull(map);
  return map;
}

CausewayWorld *yard_world_new(const char *more) {
  g_autoptr(CausewayMap) map = yard_open(more);
  return causeway_world_new(map);
}

void edit_world(CausewayWorld *world, const char *operations) {
  g_autofree char *lines = g_strdelimit(g_strdup(operations), "'", '"');
  if (!causeway_world_edit(world, lines))
    g_error("%s", causeway_error());
  causeway_world_wait(world);
}
