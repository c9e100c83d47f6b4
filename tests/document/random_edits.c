#include "document/random_edits.h"

/* In these, X is a place across, Y a height, P a point, N a positive amount, B a truth, I the id of
 * an entity and R a region. */
static const char *const templates[] = {
    "{'op': 'fill', R, 'bottom': Y, 'top': N, 'material': 'stone'}",
    "{'op': 'carve', R, 'bottom': Y, 'top': N}",
    "{'op': 'erase', R, 'all': B}",
    "{'op': 'paint', R, 'material': 'sand', 'ground': Y, 'mirror': B}",
    "{'op': 'paint', R, 'material': 'wood', 'faces': 'walls'}",
    "{'op': 'sculpt', R, 'strength': N, 'sloped': B, 'underside': B, 'falloff': 0.6}",
    "{'op': 'sculpt', R, 'mode': 'lower', 'strength': N, 'sloped': B, 'underside': B}",
    "{'op': 'sculpt', R, 'mode': 'flatten', 'height': Y, 'sloped': B}",
    "{'op': 'sculpt', R, 'mode': 'smooth', 'sloped': B}",
    "{'op': 'sculpt', R, 'mode': 'noise', 'sloped': B}",
    "{'op': 'sculpt', R, 'mode': 'terrace', 'step': N, 'sloped': B}",
    "{'op': 'corner', 'at': [P], 'by': Y, 'underside': B}",
    "{'op': 'water', R, 'height': Y}",
    "{'op': 'ramp', 'from': P, 'to': P, 'width': N, 'stairs': B}",
    "{'op': 'bridge', 'from': P, 'to': P, 'arch': N, 'stairs': B}",
    "{'op': 'tunnel', 'from': P, 'to': P, 'width': N}",
    "{'op': 'area', R, 'area': 'rough'}",
    "{'op': 'place', 'type': 'prop', 'model': 'crate', 'at': P, 'yaw': X}",
    "{'op': 'place', 'type': 'link', 'at': P, 'to': P}",
    "{'op': 'place', 'type': 'player_start', 'at': P}",
    "{'op': 'place', 'type': 'room', 'at': P, 'points': [P, P, P, P]}",
    "{'op': 'place', 'type': 'doorway', 'at': P}",
    "{'op': 'place', 'type': 'stairs', 'at': P, 'to': P}",
    "{'op': 'place', 'type': 'roof', 'at': P}",
    "{'op': 'scatter', R, 'spacing': 4, 'entity': {'type': 'prop', 'model': 'boulder'}}",
    "{'op': 'set', 'ids': [I], 'name': '<a & é>', 'properties': {'weight': X}}",
    "{'op': 'transform', 'ids': [I], 'by': P, 'yaw': X, 'mirror': B}",
    "{'op': 'drop', 'ids': [I]}",
    "{'op': 'delete', 'ids': [I]}",
    "{'op': 'copy', R, 'ids': [I], 'to': P, 'turns': 1, 'mirror': B, 'cut': B}",
    "{'op': 'prefab', 'ids': [I], 'name': 'kit'}",
    "{'op': 'unpack', 'ids': [I]}",
    "{'op': 'define', 'kind': 'material', 'name': 'stone', 'texture_size': N}",
    "{'op': 'undefine', 'kind': 'material', 'name': 'stone'}",
    "{'op': 'agent', 'jump_distance': N}",
    "{'op': 'settings', 'properties': {'wind': X}}",
};

static const char *const regions[] = {"'rect': [X, X, X, X]", "'circle': [X, X, N]",
                                      "'line': [P, P, P], 'radius': N", "'flood': P"};

static const char *choose(GRand *random, const char *const *texts, size_t count) {
  return texts[g_rand_int_range(random, 0, (int)count)];
}

static void append_hundredths(GString *text, GRand *random, int low, int high) {
  g_string_append_printf(text, "%de-2", g_rand_int_range(random, low, high));
}

static void expand(GString *text, const char *template, GRand *random, const GPtrArray *entities) {
  for (const char *letter = template; *letter; letter++) {
    if (*letter == 'X')
      append_hundredths(text, random, -1000, 1000);
    else if (*letter == 'Y')
      append_hundredths(text, random, -300, 200);
    else if (*letter == 'N')
      append_hundredths(text, random, 25, 400);
    else if (*letter == 'P')
      expand(text, "[X, Y, X]", random, entities);
    else if (*letter == 'R')
      expand(text, choose(random, regions, G_N_ELEMENTS(regions)), random, entities);
    else if (*letter == 'B')
      g_string_append(text, g_rand_boolean(random) ? "true" : "false");
    else if (*letter != 'I')
      g_string_append_c(text, *letter);
    else if (entities->len > 0)
      g_string_append_printf(
          text, "%u",
          ((const CwEntity *)entities->pdata[g_rand_int_range(random, 0, (int)entities->len)])->id);
  }
}

CwValue *cw_test_random_operation(GRand *random, const CwLevel *level) {
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  g_autoptr(GString) text = g_string_new(NULL);
  expand(text, choose(random, templates, G_N_ELEMENTS(templates)), random, entities);
  return cw_test_value(text->str);
}
