#include "document/sweep.h"

#include "edit/operation.h"
#include "schema/schemas.h"

#define MOST_HALVINGS 7
#define NEAR_ENOUGH 0.02

const CwField *cw_dial_fields(const char *kind, GError **error) {
  static const char *const kinds[] = {"weapon", "npc", "player", "skill", NULL};
  if (g_str_equal(kind, "spawner"))
    return cw_spawner_type.schema.fields;
  return g_strv_contains(kinds, kind)
             ? cw_definition_kind(kind, NULL)->fields
             : cw_fail_null(error, CW_ERROR_INVALID,
                            _("\"%s\" is not weapon, npc, spawner, player or skill"), kind);
}

/* Those of that name or id. */
static GPtrArray *spawners_of(CwDial dial, const CwLevel *level) {
  g_autoptr(GArray) parts = cw_level_parts(level, &cw_spawner_type);
  GPtrArray *found = g_ptr_array_new();
  CW_EACH_PART (ref, parts) {
    g_autofree char *id = g_strdup_printf("%u", ref->entity->id);
    if (ref->entity->type == &cw_spawner_type &&
        (g_str_equal(id, dial.name) ||
         g_str_equal(cw_value_get_text(ref->entity->values, CW_KEY_NAME), dial.name)))
      g_ptr_array_add(found, (void *)ref->entity);
  }
  return found;
}

static const CwField *find_number(const CwField *fields, const char *name, GError **error) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (const CwField *field = fields; field->name; field++) {
    if (cw_field_is_number(field) && g_str_equal(field->name, name))
      return field;
    if (cw_field_is_number(field))
      g_ptr_array_add(names, (void *)field->name);
  }
  g_autofree char *hint = cw_suggest(name, (const char *const *)names->pdata, names->len);
  return cw_fail_null(error, CW_ERROR_INVALID, _("it has no number \"%s\".%s"), name, hint);
}

bool cw_dial_parse(CwDial *dial, const CwLevel *level, const char *text, GError **error) {
  const char *first = strchr(text, '.'), *last = strrchr(text, '.');
  if (first == last)
    return cw_fail(error, CW_ERROR_INVALID,
                   _("\"%s\" should be KIND.NAME.FIELD, as in npc.knight.damage"), text);
  g_autofree char *kind = g_strndup(text, (size_t)(first - text)),
                  *name = g_strndup(first + 1, (size_t)(last - first - 1));
  const CwField *fields = cw_dial_fields(kind, error);
  *dial = (CwDial){g_intern_string(kind), g_intern_string(name),
                   fields ? find_number(fields, last + 1, error) : NULL};
  g_autoptr(GPtrArray) spawners = spawners_of(*dial, level);
  bool is_there =
      dial->field &&
      (g_str_equal(kind, "spawner")
           ? spawners->len > 0 ||
                 cw_fail(
                     error, CW_ERROR_INVALID,
                     _("outside its prefabs, the level has no spawner with the name or id \"%s\""),
                     name)
           : cw_catalog_require(level->catalog, kind, name, error) != NULL);
  if (!is_there)
    g_prefix_error(error, "%s: ", text);
  return is_there;
}

char *cw_dial_format(CwDial dial) {
  return g_strjoin(".", dial.kind, dial.name, dial.field->name, NULL);
}

double cw_dial_value(CwDial dial, const CwLevel *level) {
  if (!g_str_equal(dial.kind, "spawner"))
    return cw_value_get_number(cw_catalog_find(level->catalog, dial.kind, dial.name),
                               dial.field->name);
  g_autoptr(GPtrArray) spawners = spawners_of(dial, level);
  return spawners->len
             ? cw_part_number(((const CwEntity *)spawners->pdata[0])->parts, dial.field->name)
             : 0;
}

CwValue *cw_dial_operation(CwDial dial, const CwLevel *level, double value) {
  bool is_entity = g_str_equal(dial.kind, "spawner");
  CwValue *operation = cw_operation_new(is_entity ? "set" : "define");
  g_autoptr(GPtrArray) spawners = spawners_of(dial, level);
  for (guint i = 0; is_entity && i < spawners->len; i++)
    cw_value_append_to(operation, CW_KEY_IDS,
                       cw_value_new_number(((const CwEntity *)spawners->pdata[i])->id));
  if (!is_entity) {
    cw_value_set_text(operation, CW_KEY_KIND, dial.kind);
    cw_value_set_text(operation, CW_KEY_NAME, dial.name);
  }
  cw_value_set_number(operation, dial.field->name, value);
  return operation;
}

static void clear_point(void *point) {
  g_array_unref(((CwSweepPoint *)point)->trial);
}

CwSweep *cw_sweep_new(const CwLevel *level, CwDial dial, const CwTrialOptions *options,
                      const GPtrArray *bakes) {
  CwSweep *sweep = g_new(CwSweep, 1);
  *sweep = (CwSweep){cw_level_copy(level), dial, *options,
                     bakes ? g_ptr_array_ref((GPtrArray *)bakes) : g_ptr_array_new(),
                     g_array_new(FALSE, FALSE, sizeof(CwSweepPoint))};
  g_array_set_clear_func(sweep->points, clear_point);
  return sweep;
}

void cw_sweep_free(CwSweep *sweep) {
  if (!sweep)
    return;
  cw_level_free(sweep->level);
  g_ptr_array_unref(sweep->bakes);
  g_array_unref(sweep->points);
  g_free(sweep);
}

static CwLevel *level_with(const CwSweep *sweep, double value, GError **error) {
  g_autoptr(CwLevel) level = cw_level_copy(sweep->level);
  g_autoptr(CwValue) operation = cw_dial_operation(sweep->dial, level, value);
  return cw_edit_apply(&(CwEdit){level}, operation, error) ? g_steal_pointer(&level) : NULL;
}

static bool try_one(CwSweep *sweep, double value, GError **error) {
  CwTrialOptions options = sweep->options;
  CwCourseOptions how = {{sweep->bakes, options.threads, options.progress}};
  g_autoptr(CwLevel) level = level_with(sweep, value, error);
  g_autoptr(CwCourse) course = level ? cw_course_new(level, &how, error) : NULL;
  g_autoptr(GArray) trial = cw_trial_new();
  if (!course || !cw_course_check(course, error) ||
      !cw_skill_find(&options.skill, level->catalog, options.skill.name, error) ||
      !cw_trial_run(trial, course, &options, error))
    return false;
  g_ptr_array_unref(sweep->bakes);
  sweep->bakes = g_ptr_array_ref(course->bakes);
  g_array_append_vals(sweep->points, &(CwSweepPoint){value, g_steal_pointer(&trial)}, 1);
  return true;
}

bool cw_sweep_try(CwSweep *sweep, const double *values, size_t count, GError **error) {
  for (size_t i = 0; i < count; i++) {
    g_autoptr(CwLevel) level = level_with(sweep, values[i], error);
    if (!level)
      return false;
  }
  for (size_t i = 0; i < count; i++)
    if (!try_one(sweep, values[i], error))
      return false;
  return true;
}

static double miss_of(const CwSweep *sweep, guint index, double share) {
  return cw_trial_summarise(g_array_index(sweep->points, CwSweepPoint, index).trial).wins.value -
         share;
}

/* With as few digits as a designer would type. */
static double middle_of(const CwField *field, double low, double high) {
  double scale = pow(10, ceil(-log10(fabs(high - low) / 4)));
  scale = field->kind == CW_FIELD_INTEGER ? fmin(scale, 1) : scale;
  return scale < 1 ? round((low + high) / 2 * scale) * round(1 / scale)
                   : round((low + high) / 2 * scale) / scale;
}

const CwSweepPoint *cw_sweep_seek(CwSweep *sweep, double low, double high, double share,
                                  GError **error) {
  guint first = sweep->points->len, best = first;
  if (!cw_sweep_try(sweep, (double[]){low, high}, 2, error))
    return NULL;
  double at_low = miss_of(sweep, first, share), at_high = miss_of(sweep, first + 1, share);
  if (!(at_low * at_high <= 0))
    return cw_fail_null(error, CW_ERROR_INVALID,
                        _("the win rate doesn't pass %g%% between %g and %g; try a wider range"),
                        100 * share, low, high);
  best += fabs(at_high) < fabs(at_low);
  for (int i = 0;
       i < MOST_HALVINGS && low != high && fabs(miss_of(sweep, best, share)) > NEAR_ENOUGH; i++) {
    double middle = middle_of(sweep->dial.field, low, high);
    if (middle == low || middle == high)
      break;
    if (!try_one(sweep, middle, error))
      return NULL;
    double miss = miss_of(sweep, sweep->points->len - 1, share);
    best = fabs(miss) < fabs(miss_of(sweep, best, share)) ? sweep->points->len - 1 : best;
    *(miss * at_low > 0 ? &low : &high) = middle;
  }
  return &g_array_index(sweep->points, CwSweepPoint, best);
}
