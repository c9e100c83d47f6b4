/* What holds for any merge, on seeded edits. Each version goes through its file, so none shares
 * anything with another. */
#include "base/json.h"
#include "document/random_edits.h"
#include "edit/operation.h"
#include "merge/conflicts.h"
#include "merge/diff.h"
#include "merge/merge.h"
#include "schema/definitions.h"

#define PROPS 12

static CwLevel *reread(const CwLevel *level) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) bytes = cw_level_format(level, "/");
  CwLevel *read = cw_level_parse(bytes, "version", "/", NULL, &error);
  g_assert_no_error(error);
  return read;
}

static CwLevel *merge(const CwLevel *base, const CwLevel *ours, const CwLevel *theirs) {
  g_autoptr(GError) error = NULL;
  g_autoptr(CwLevel) old = reread(base), our = reread(ours), their = reread(theirs);
  g_autoptr(CwLevel) merged = cw_level_merge(old, our, their, NULL, &error);
  g_assert_no_error(error);
  return reread(merged);
}

static guint count_conflicts(const CwLevel *level) {
  g_autoptr(GArray) conflicts = cw_level_conflicts(level);
  return conflicts->len;
}

static CwLevel *yard(CwGrid grid) {
  CwLevel *level = cw_level_create(grid, NULL);
  cw_test_apply(level, "{'op': 'fill', 'rect': [-12, -12, 12, 12], 'bottom': -1, 'top': 0}\n"
                       "{'op': 'define', 'kind': 'material', 'name': 'shared', 'base': 'stone'}");
  for (int i = 0; i < PROPS; i++) {
    g_autofree char *prop =
        g_strdup_printf("{'type': 'prop', 'model': 'crate', 'at': [%d, 0, 1]}", i);
    cw_test_place(level, prop);
  }
  return level;
}

/* A side has its half of the ground, every other prop from 3 on, and fields of its own in the first
 * two props, in a material and in the settings. */
static void append_own_edit(GString *lines, GRand *random, int side, bool gone[PROPS + 1]) {
  int x = g_rand_int_range(random, 4, 9) * (side ? -1 : 1), z = g_rand_int_range(random, -9, 9);
  int amount = g_rand_int_range(random, 1, 9), id = 3 + side + 2 * g_rand_int_range(random, 0, 5);
  switch (g_rand_int_range(random, 0, gone[id] ? 9 : 11)) {
  case 0:
    g_string_append_printf(lines, "{'op': 'fill', 'circle': [%d, %d, 2], 'bottom': 0, 'top': %d}",
                           x, z, amount);
    break;
  case 1:
    g_string_append_printf(lines, "{'op': 'erase', 'circle': [%d, %d, 1.5], 'all': true}", x, z);
    break;
  case 2:
    g_string_append_printf(lines, "{'op': 'paint', 'circle': [%d, %d, 2], 'material': 'shared'}", x,
                           z);
    break;
  case 3:
    g_string_append_printf(
        lines, "{'op': 'place', 'type': 'prop', 'model': 'barrel', 'at': [%d, 0, %d]}", x, z);
    break;
  case 4:
    g_string_append_printf(lines, "{'op': 'place', 'type': 'light', 'at': [%d, %d, %d]}", x, amount,
                           z);
    break;
  case 5:
    g_string_append_printf(lines,
                           "{'op': 'set', 'ids': [%d], '%s': %d, 'properties': {'of_%d': %d}}",
                           1 + amount % 2, side ? "yaw" : "scale", amount, side, z);
    break;
  case 6:
    g_string_append_printf(lines, "{'op': 'define', 'kind': 'material', 'name': '%s', '%s': %s}",
                           amount % 2 ? "shared" : "sand", side ? "texture_size" : "color",
                           side ? "3" : "'#102030'");
    break;
  case 7:
    g_string_append_printf(lines, "{'op': 'define', 'kind': 'layer', 'name': 'layer %d'}", x);
    break;
  case 8:
    g_string_append_printf(lines, "{'op': 'settings', '%s': %d}", side ? "sun_yaw" : "fog", amount);
    break;
  case 9:
    g_string_append_printf(lines, "{'op': 'transform', 'ids': [%d], 'by': [%d, 0, %d]}", id, x, z);
    break;
  default:
    g_string_append_printf(lines, "{'op': 'delete', 'ids': [%d]}", id);
    gone[id] = true;
  }
  g_string_append_c(lines, '\n');
}

static char *own_edits(GRand *random, int side) {
  GString *lines = g_string_new(NULL);
  bool gone[PROPS + 1] = {false};
  for (int count = g_rand_int_range(random, 1, 12); count > 0; count--)
    append_own_edit(lines, random, side, gone);
  return g_string_free(lines, false);
}

static int by_text(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The lines of its file in order, without the ids of new entities. */
static char *ids_aside(const CwLevel *level) {
  g_autoptr(GBytes) bytes = cw_level_format(level, "/");
  g_autoptr(GRegex) ids =
      g_regex_new(" id=.(1[3-9]|[2-9]\\d). | last_entity_id=.\\d+.", 0, 0, NULL);
  g_autofree char *text =
      g_regex_replace_literal(ids, g_bytes_get_data(bytes, NULL), -1, 0, "", 0, NULL);
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  qsort(lines, g_strv_length(lines), sizeof *lines, by_text);
  return g_strjoinv("\n", lines);
}

static void different_things(const void *grid) {
  g_autoptr(CwLevel) base = yard(*(const CwGrid *)grid);
  for (guint32 seed = 0; seed < (g_test_slow() ? 2000 : 24); seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree char *our_edits = own_edits(random, 0), *their_edits = own_edits(random, 1);
    g_autoptr(CwLevel) ours = cw_level_copy(base), theirs = cw_level_copy(base);
    cw_test_apply(ours, our_edits);
    cw_test_apply(theirs, their_edits);
    g_autoptr(CwLevel) both = cw_level_copy(ours);
    cw_test_apply(both, their_edits);
    g_autoptr(CwLevel) one_way = merge(base, ours, theirs), other_way = merge(base, theirs, ours);
    g_autofree char *expected = ids_aside(both), *one = ids_aside(one_way),
                    *other = ids_aside(other_way);
    g_assert_cmpstr(one, ==, expected);
    g_assert_cmpstr(other, ==, expected);
  }
}

static CwLevel *edited_at_random(const CwLevel *base, GRand *random, int count) {
  CwLevel *level = cw_level_copy(base);
  for (; count > 0; count--) {
    g_autoptr(CwValue) operation = cw_test_random_operation(random, level);
    g_autoptr(CwLevel) trial = cw_level_copy(level);
    if (cw_edit_apply(&(CwEdit){trial}, operation, NULL)) {
      cw_level_free(level);
      level = g_steal_pointer(&trial);
    }
  }
  return level;
}

/* Whatever the side changed in the base is so in the result, at any depth. */
static void assert_value_kept(const CwValue *base, const CwValue *side, const CwValue *result) {
  if (cw_value_equal(base, side) || cw_value_equal(side, result))
    return;
  g_assert_cmpint(cw_value_kind(result), ==, CW_VALUE_MAP);
  g_assert_true(!side || cw_value_kind(side) == CW_VALUE_MAP);
  g_autoptr(CwValue) keys = cw_value_merge(base, side);
  for (size_t i = 0; i < cw_value_count(keys); i++) {
    const char *key = cw_value_key(keys, i);
    assert_value_kept(cw_value_get(base, key), cw_value_get(side, key), cw_value_get(result, key));
  }
}

static void assert_cell_kept(CwColumn base, CwColumn side, CwColumn result) {
  if (cw_column_equal(base, side) || cw_column_equal(side, result))
    return;
  g_assert_true(base.count == side.count && side.count == result.count);
  for (int i = 0; i < side.count; i++) {
    const CwSpan *old = &base.spans[i], *own = &side.spans[i], *kept = &result.spans[i];
    g_assert_true(cw_heights_equal(own->top, old->top) || cw_heights_equal(own->top, kept->top));
    g_assert_true(cw_heights_equal(own->bottom, old->bottom) ||
                  cw_heights_equal(own->bottom, kept->bottom));
    g_assert_true(own->top_material == old->top_material ||
                  own->top_material == kept->top_material);
    g_assert_true(own->side_material == old->side_material ||
                  own->side_material == kept->side_material);
    g_assert_true(own->area == old->area || own->area == kept->area);
    g_assert_true(own->orientation == old->orientation || own->orientation == kept->orientation);
  }
}

static guint count_alike(const CwLevel *level, const CwLevel *base, const CwValue *values) {
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  guint count = 0;
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    count += !cw_level_entity(base, entity->id) && cw_value_equal(entity->values, values);
  }
  return count;
}

static void assert_edits_kept(const CwLevel *base, const CwLevel *side, const CwLevel *result) {
  assert_value_kept(base->settings, side->settings, result->settings);
  assert_value_kept(base->definitions, side->definitions, result->definitions);
  for (CwId id = 1; id < side->next_id; id++) {
    const CwValue *old = cw_entity_values(base, id), *own = cw_entity_values(side, id);
    if (old && !own)
      g_assert_null(cw_level_entity(result, id));
    else if (old)
      assert_value_kept(old, own, cw_entity_values(result, id));
    else if (own)
      g_assert_cmpuint(count_alike(result, base, own), >=, count_alike(side, base, own));
  }
  CW_EACH_CELL (cell, ((CwCellRange){{-48, -48}, {48, 48}}))
    assert_cell_kept(cw_terrain_ground(&base->terrain, cell),
                     cw_terrain_ground(&side->terrain, cell),
                     cw_terrain_ground(&result->terrain, cell));
}

/* Our edits are in the file as it is, and theirs once each conflict is decided for them. Where
 * there is no conflict that changes nothing, so both are there. */
static void nothing_is_lost(const void *grid) {
  guint clean = 0, clashing = 0;
  g_autoptr(CwLevel) start = yard(*(const CwGrid *)grid);
  for (guint32 seed = 0; seed < (g_test_slow() ? 2000 : 24); seed++) {
    g_test_message("seed %u", seed);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(CwLevel) base = edited_at_random(start, random, 4);
    g_autoptr(CwLevel) ours = edited_at_random(base, random, 2 + (int)seed % 20),
                       theirs = edited_at_random(base, random, 2 + (int)seed % 20);
    g_autoptr(CwLevel) merged = merge(base, ours, theirs);
    clean += count_conflicts(merged) == 0;
    clashing += count_conflicts(merged) > 0;
    g_autoptr(CwLevel) mine = cw_level_copy(merged);
    cw_test_apply(mine, "{'op': 'resolve', 'keep': 'mine'}");
    cw_test_apply(merged, "{'op': 'resolve', 'keep': 'theirs'}");
    g_assert_cmpuint(count_conflicts(mine) + count_conflicts(merged), ==, 0);
    assert_edits_kept(base, ours, mine);
    assert_edits_kept(base, theirs, merged);
  }
  g_assert_true(clean > 0 && clashing > 0);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  cw_test_add_grids("/different-things", different_things);
  cw_test_add_grids("/nothing-is-lost", nothing_is_lost);
  return g_test_run();
}
