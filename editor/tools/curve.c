/* Drawing the curve of a road, river, wall or cave, and the nodes of a village. */
#include "gen/feature.h"
#include "gen/generator.h"
#include "schema/schemas.h"
#include "session/world_overlay.h"
#include "tools/toolbox.h"
#include "workbench/preview.h"

#define GRAB_PIXELS 12

static const CwField options[] = {
    {"pattern", CW_FIELD_REFERENCE, N_("Pattern"), N_("What a new curve is"), "road",
     .refers_to = "pattern", .required = true},
    {NULL},
};

typedef struct {
  bool begun; /* a new curve waits for its second point */
  CwVec3 first;
} State;

/* The one selected feature, if it has points. */
static const CwEntity *subject_of(const CwToolCall *call, const CwLevel *level) {
  const GArray *ids = cw_document_selection(call->document)->ids;
  const CwEntity *entity = ids->len == 1 ? cw_tree_get(cw_level_index(level, &cw_feature_type),
                                                       g_array_index(ids, CwId, 0))
                                         : NULL;
  const char *shape = entity ? cw_entity_shape(level->catalog, entity->values) : NULL;
  return shape && cw_shape_uses(shape, "points") ? entity : NULL;
}

static GArray *points_of(const CwLevel *level, const CwEntity *feature) {
  g_autoptr(CwValue) complete = cw_feature_complete(level->catalog, feature->values);
  GArray *points = cw_feature_points(complete);
  for (guint i = 0; i < points->len; i++)
    g_array_index(points, CwVec3, i).y = cw_world_height(level, g_array_index(points, CwVec3, i));
  return points;
}

/* The index of the point under a pointer, or -1. */
static int point_under(const CwToolCall *call, const GArray *points, const CwPointer *pointer) {
  for (guint i = 0; i < points->len; i++) {
    double x = 0, y = 0;
    if (cw_camera_project(&call->workbench->camera, g_array_index(points, CwVec3, i), &x, &y) &&
        hypot(x - pointer->x, y - pointer->y) < GRAB_PIXELS)
      return (int)i;
  }
  return -1;
}

/* Between two points if it lies beside the way from one to the other; otherwise at the nearer end.
 */
static guint place_for(const GArray *points, CwVec3 point) {
  const CwVec3 *at = (const CwVec3 *)points->data;
  double to_first = cw_distance_across(point, at[0]),
         to_last = cw_distance_across(point, at[points->len - 1]);
  guint best = to_first < to_last ? 0 : points->len;
  double least = fmin(to_first, to_last) / 2;
  for (guint i = 1; i < points->len; i++) {
    double detour = cw_distance_across(at[i - 1], point) + cw_distance_across(point, at[i]) -
                    cw_distance_across(at[i - 1], at[i]);
    if (detour < least) {
      least = detour;
      best = i;
    }
  }
  return best;
}

static CwVec3 point_of(const CwPointer *pointer) {
  return cw_vec3(cw_snap_number(pointer->hit.point.x, 0.25), 0,
                 cw_snap_number(pointer->hit.point.z, 0.25));
}

static void set_points(CwValue *values, const CwVec3 *points, guint count) {
  CwValue *rest = cw_value_new_list();
  for (guint i = 1; i < count; i++)
    cw_value_append(rest, cw_value_new_point(points[i]));
  cw_value_set_point(values, "at", points[0]);
  cw_value_set(values, "points", rest);
}

static CwValue *new_curve(const CwToolCall *call) {
  CwValue *feature =
      cw_definition_thing("pattern", cw_value_get_text(call->options, CW_KEY_PATTERN));
  set_points(feature, (CwVec3[]){((const State *)call->state)->first, point_of(call->pointer)}, 2);
  return feature;
}

static void edit_points(const CwToolCall *call) {
  const CwEntity *feature = subject_of(call, call->level);
  if (!feature || call->pressed->over == CW_OVER_NOTHING || call->pointer->over == CW_OVER_NOTHING)
    return;
  g_autoptr(GArray) points = points_of(call->level, feature);
  int held = point_under(call, points, call->pressed);
  CwVec3 point = point_of(call->pointer);
  if (call->pressed->modifiers & CW_CONTROL) {
    if (held < 0 || points->len <= 2)
      return;
    g_array_remove_index(points, (guint)held);
  } else if (held < 0) {
    g_array_insert_val(points, place_for(points, point_of(call->pressed)), point);
  } else if (call->dragged) {
    g_array_index(points, CwVec3, held) = point;
  } else {
    return;
  }
  g_autoptr(CwValue) operation =
      cw_selection_operation(cw_document_selection(call->document), "set");
  set_points(operation, (const CwVec3 *)points->data, points->len);
  cw_tool_revise(call, operation, NULL);
}

static void release(const CwToolCall *call) {
  State *state = call->state;
  if (subject_of(call, call->level) || call->pointer->over == CW_OVER_NOTHING)
    return;
  if (!state->begun) {
    *state = (State){true, point_of(call->pressed)};
    if (!call->dragged)
      return;
  }
  g_autoptr(CwValue) operation = new_curve(call);
  cw_value_set_text(operation, "op", "place");
  memset(state, 0, sizeof *state);
  if (cw_tool_apply(call, operation))
    cw_document_select_placed(call->document);
}

static bool finish(const CwToolCall *call, gunichar key) {
  if (key == CW_TYPED_ENTER)
    cw_document_select(call->document, NULL, CW_SELECT_REPLACE);
  return key == CW_TYPED_ENTER;
}

static void draw_points(const CwToolCall *call, CwDebugDraw *drawing) {
  const CwLevel *level = cw_document_level(call->document);
  const CwEntity *feature = subject_of(call, level);
  g_autoptr(CwValue) begun =
      ((const State *)call->state)->begun && call->pointer->over != CW_OVER_NOTHING
          ? new_curve(call)
          : NULL;
  if (begun && !feature)
    cw_draw_feature(drawing, level, begun, CW_TINT_ADD);
  g_autoptr(GArray) points = feature ? points_of(level, feature) : NULL;
  if (!points)
    return;
  int lit = point_under(call, points, call->pointer);
  for (guint i = 0; i < points->len; i++)
    cw_preview_dot(drawing, &call->workbench->camera, g_array_index(points, CwVec3, i),
                   (int)i == lit ? 8 : 5.5,
                   ((int)i == lit ? CW_TINT_NEUTRAL : CW_TINT_SELECTED) | 0xff);
  if (lit >= 0 || call->held || call->pointer->over == CW_OVER_NOTHING)
    return;
  guint place = place_for(points, call->pointer->hit.point);
  for (guint i = place > 0 ? place - 1 : 0; i <= place && i < points->len; i++)
    cw_draw_line(drawing, cw_pen(CW_TINT_ADD | 0xff, 2, CW_DEPTH_ON_TOP),
                 g_array_index(points, CwVec3, i), call->pointer->hit.point);
}

const CwTool cw_curve_tool = {
    {"curve", N_("Curve"), N_("Draw a road, river or wall, or edit the points of the selected one"),
     options},
    CW_TOOLS_WORLD,
    "<Shift>k",
    N_("Click to add a point · drag one to move it · Ctrl+click removes it · Enter begins a new "
       "curve"),
    CW_RAY_TERRAIN,
    .state_size = sizeof(State),
    .press = edit_points,
    .drag = edit_points,
    .release = release,
    .type = finish,
    .draw = draw_points,
};
