/* Painting the model or the tileset in hand as tiles. */
#include "edit/tile_index.h"
#include "edit/tile_stroke.h"
#include "schema/schemas.h"
#include "tools/toolbox.h"
#include "workbench/preview.h"

enum {
  MOST_PREVIEWED = 2000
};

typedef enum {
  BRUSH,
  LINE,
  RECTANGLE,
  FLOOD
} Shape;

static const CwChoice shapes[] = {{"brush", N_("Brush")},
                                  {"line", N_("Line")},
                                  {"rectangle", N_("Rectangle")},
                                  {"flood", N_("Flood")},
                                  {NULL}};

static const CwChoice slots[] = {{"automatic", N_("Automatic")},
                                 {"ground", N_("Ground")},
                                 {"object", N_("On the ground")},
                                 {"edge", N_("Edge")},
                                 {NULL}};

static const CwField options[] = {
    {"shape", CW_FIELD_CHOICE, N_("Shape"), N_("How the cells are chosen"), "brush",
     .choices = shapes},
    {"size", CW_FIELD_INTEGER, N_("Size"),
     N_("The rings of cells under the brush; [ and ] change it"), "1", 1, 32},
    {"erase", CW_FIELD_BOOL, N_("Erase"), N_("Takes tiles away; so does holding Shift"), "false"},
    {"slot", CW_FIELD_CHOICE, N_("Lies on"), N_("Where a model goes; by default its shape says"),
     "automatic", .choices = slots},
    {"module", CW_FIELD_NUMBER, N_("Module"),
     N_("From one tile of a model to the next; by default its own size"), NULL, CW_MIN_MODULE,
     CW_MAX_MODULE, "m"},
    {"draw", CW_FIELD_TEXT, N_("Draw"), N_("One of the tileset's labels, such as road"), ""},
    {"turns", CW_FIELD_INTEGER, N_("Turns"), N_("R turns it"), "0", -6, 6},
    {NULL},
};

typedef struct {
  CwValue *brush; /* the operation without its shape; NULL between strokes */
  CwVec3 first, last;
  bool has_moved;
} Painting;

static Shape shape_of(const CwToolCall *call) {
  return (Shape)cw_tool_choice(call, CW_KEY_SHAPE);
}

static CwValue *line_of(CwVec3 from, const CwVec3 *to) {
  CwValue *line = cw_value_new_list();
  cw_value_append(line, cw_value_new_point(from));
  if (to)
    cw_value_append(line, cw_value_new_point(*to));
  return line;
}

static CwTileStroke *dab_at(const CwToolCall *call, const CwValue *brush, CwVec3 point,
                            GError **error) {
  g_autoptr(CwValue) dab = cw_value_copy(brush);
  cw_value_set(dab, CW_KEY_LINE, line_of(point, NULL));
  return cw_tile_stroke_new(call->level, dab, error);
}

/* Tiles go on the floor of the tile that is pointed at. Ground whose top is at its pivot would
 * vanish in the terrain, and so is laid on it. */
static double height_at(const CwToolCall *call, const CwTileStroke *dab) {
  const CwPointer *pointer = call->pointer;
  const CwEntity *entity =
      pointer->over == CW_OVER_ENTITY ? cw_level_entity(call->level, pointer->hit.entity) : NULL;
  if (entity)
    return entity->at.y;
  const char *model = dab->tileset ? cw_tileset_sample(dab->tileset, "") : dab->model;
  CwBox box = cw_model_box(cw_catalog_model(call->level->catalog, model));
  bool is_sunk =
      pointer->over == CW_OVER_TERRAIN && dab->slot == CW_SLOT_GROUND && box.high.y < 0.02;
  return cw_snap_number(cw_pointer_centre(pointer, call->level).y - (is_sunk ? box.low.y : 0), 0);
}

static CwValue *brush_new(const CwToolCall *call, GError **error) {
  const CwValue *thing = call->workbench->thing;
  const char *name = cw_value_get_text(thing, CW_KEY_TILESET);
  if (!*name && !cw_has_type(thing, &cw_prop_type))
    return cw_fail_null(error, CW_ERROR_INVALID, _("Choose a model or a tileset in the library"));
  g_autoptr(CwValue) brush = cw_tool_operation(call, "tile");
  cw_value_set(brush, *name ? CW_KEY_TILESET : CW_KEY_MODEL,
               cw_value_ref(cw_value_get(thing, *name ? CW_KEY_TILESET : CW_KEY_MODEL)));
  cw_value_set_text(brush, CW_KEY_DRAW, cw_tile_tool_label(call->workbench));
  if (cw_tool_choice(call, CW_KEY_SLOT) == 0)
    cw_value_set(brush, CW_KEY_SLOT, NULL);
  if (call->pointer->modifiers & CW_SHIFT)
    cw_value_set_bool(brush, CW_KEY_ERASE, true);
  if (!g_str_equal(call->workbench->layer, CW_BASE_LAYER) &&
      cw_catalog_find(call->level->catalog, "layer", call->workbench->layer))
    cw_value_set_text(brush, CW_KEY_LAYER, call->workbench->layer);
  g_autoptr(CwTileStroke) dab = dab_at(call, brush, call->pointer->hit.point, error);
  if (!dab)
    return NULL;
  cw_value_set_number(brush, CW_KEY_HEIGHT,
                      CLAMP(height_at(call, dab), -CW_MAX_HEIGHT, CW_MAX_HEIGHT));
  g_autoptr(CwTileStroke) on_floor = dab_at(call, brush, call->pointer->hit.point, NULL);
  cw_value_set_number(brush, CW_KEY_MODULE, on_floor->module);
  cw_value_set_text(brush, CW_KEY_SLOT, cw_tile_slots[on_floor->slot].name);
  /* A rectangle of road is a ring road. */
  if (shape_of(call) == RECTANGLE && dab->tileset && dab->label & ~dab->tileset->regions &&
      !cw_value_get_bool(brush, CW_KEY_ERASE))
    cw_value_set_bool(brush, CW_KEY_HOLLOW, true);
  return g_steal_pointer(&brush);
}

const char *cw_tile_tool_label(CwWorkbench *workbench) {
  const CwLevel *level = cw_document_level(workbench->document);
  const char *name = cw_value_get_text(workbench->thing, CW_KEY_TILESET);
  g_autoptr(CwTileset) tileset =
      *name ? cw_tileset_new(level->catalog, name, level->terrain.grid.kind, NULL) : NULL;
  g_autoptr(CwValue) chosen = cw_workbench_options(workbench, &cw_tile_tool);
  const char *label = g_intern_string(cw_value_get_text(chosen, CW_KEY_DRAW));
  if (!tileset)
    return "";
  return g_ptr_array_find(tileset->labels, label, NULL) ? label : cw_tileset_usual_label(tileset);
}

/* `to` is NULL for a single click. */
static CwValue *shaped(const CwToolCall *call, const CwValue *brush, CwVec3 from,
                       const CwVec3 *to) {
  CwValue *operation = cw_value_copy(brush);
  double module = cw_value_get_number(brush, CW_KEY_MODULE),
         rings = cw_value_get_number(call->options, CW_KEY_SIZE);
  CwGrid lattice = cw_tile_lattice(call->grid->kind, module);
  CwVec3 far = to ? *to : from;
  if (shape_of(call) == FLOOD) {
    cw_value_set_point(operation, CW_KEY_FLOOD, from);
  } else if (shape_of(call) == RECTANGLE) {
    cw_value_set(operation, CW_KEY_RECT,
                 cw_rect_to_value(
                     &lattice, cw_grid_centre(&lattice, cw_grid_cell_at(&lattice, from.x, from.z)),
                     cw_grid_centre(&lattice, cw_grid_cell_at(&lattice, far.x, far.z))));
  } else {
    cw_value_set(operation, CW_KEY_LINE, line_of(from, to));
    cw_value_set_number(operation, CW_KEY_RADIUS,
                        MIN(rings > 1 ? (rings - 0.45) * module : 0, 1000));
  }
  return operation;
}

static void stop(void *state) {
  cw_value_unref(((Painting *)state)->brush);
  *(Painting *)state = (Painting){NULL};
}

static void press(const CwToolCall *call) {
  Painting *painting = call->state;
  g_autoptr(GError) error = NULL;
  stop(painting);
  *painting = (Painting){call->pointer->over != CW_OVER_NOTHING ? brush_new(call, &error) : NULL,
                         call->pointer->hit.point, call->pointer->hit.point};
  if (error)
    cw_workbench_tell(call->workbench, "%s", error->message);
  g_autoptr(CwValue) operation =
      painting->brush ? shaped(call, painting->brush, painting->first, NULL) : NULL;
  if (operation && !cw_tool_revise(call, operation, NULL))
    stop(painting);
}

/* A brush takes a place only near its middle, or a road would grow a junction at each corner that
 * the pointer grazed. */
static bool has_arrived(const CwToolCall *call, const Painting *painting, CwVec3 tip) {
  g_autoptr(CwTileStroke) dab = dab_at(call, painting->brush, tip, NULL);
  if (!dab)
    return false;
  if (!dab->tileset && dab->slot == CW_SLOT_EDGE)
    return cw_distance_across(painting->last, tip) >
           (painting->has_moved ? 0.2 : 0.7) * dab->lattice.size;
  CwVec3 middle = g_array_index(dab->places, CwTilePlace, 0).at;
  return shape_of(call) != BRUSH ||
         cw_distance_across(middle, tip) < (dab->label ? 0.42 : 1) * dab->module;
}

static void drag(const CwToolCall *call) {
  Painting *painting = call->state;
  CwPointer pointer = cw_pointer_at_height(call->pointer, call->grid, painting->first.y);
  CwVec3 tip = pointer.hit.point;
  if (!painting->brush || shape_of(call) == FLOOD || pointer.over == CW_OVER_NOTHING ||
      (shape_of(call) != RECTANGLE && !has_arrived(call, painting, tip)))
    return;
  bool adds = shape_of(call) == BRUSH && painting->has_moved;
  g_autoptr(CwValue) operation =
      shaped(call, painting->brush, adds ? painting->last : painting->first, &tip);
  painting->last = tip;
  painting->has_moved = true;
  if (!(adds ? cw_tool_apply(call, operation) : cw_tool_revise(call, operation, NULL)))
    stop(painting);
}

static void release(const CwToolCall *call) {
  stop(call->state);
}

static bool turn(const CwToolCall *call, gunichar key) {
  if (key != 'r' && key != 'R')
    return false;
  int turns = (int)cw_value_get_number(call->options, CW_KEY_TURNS) + (key == 'r' ? 1 : -1);
  cw_workbench_set_option(call->workbench, call->tool, CW_KEY_TURNS,
                          cw_value_new_number(turns % call->grid->corners));
  return true;
}

static void draw_place(CwDebugDraw *drawing, const CwTileStroke *stroke, const CwTilePlace *place,
                       uint32_t tint) {
  CwVec3 corners[CW_MAX_CORNERS];
  CwCell steps[CW_MAX_CORNERS];
  cw_grid_outline(&stroke->lattice, corners, steps);
  for (int i = 0; i < stroke->lattice.corners; i++)
    corners[i] = cw_add(place->at, cw_scale(corners[i], stroke->slot == CW_SLOT_EDGE ? 0.3 : 1));
  cw_draw_polygon(drawing, cw_pen(tint | 0x38, 1, CW_DEPTH_ON_TOP), corners,
                  (size_t)stroke->lattice.corners);
  cw_draw_outline(drawing, cw_pen(tint | 0xe0, 1.5F, CW_DEPTH_ON_TOP), corners,
                  (size_t)stroke->lattice.corners);
}

static void draw_ghost(const CwToolCall *call, CwDebugDraw *drawing, const CwTileStroke *stroke) {
  const CwTilePlace *place = &g_array_index(stroke->places, CwTilePlace, 0);
  g_autoptr(CwValue) tile = cw_tile_stroke_entity(stroke, place);
  cw_preview_entity(drawing, call->level->catalog, tile);
}

static void draw(const CwToolCall *call, CwDebugDraw *drawing) {
  g_autoptr(CwValue) brush =
      !call->held && call->pointer->over != CW_OVER_NOTHING ? brush_new(call, NULL) : NULL;
  if (!brush)
    return;
  bool sweeps = shape_of(call) == BRUSH || shape_of(call) == LINE,
       erases = cw_value_get_bool(brush, CW_KEY_ERASE);
  g_autoptr(CwValue) operation =
      sweeps ? shaped(call, brush, call->pointer->hit.point, NULL) : NULL;
  g_autoptr(CwTileStroke) stroke = sweeps ? cw_tile_stroke_new(call->level, operation, NULL)
                                          : dab_at(call, brush, call->pointer->hit.point, NULL);
  for (guint i = 0; stroke && i < MIN(stroke->places->len, MOST_PREVIEWED); i++)
    draw_place(drawing, stroke, &g_array_index(stroke->places, CwTilePlace, i),
               erases ? CW_TINT_REMOVE : CW_TINT_ADD);
  if (stroke && stroke->places->len == 1 && *stroke->model && !erases)
    draw_ghost(call, drawing, stroke);
}

const CwTool cw_tile_tool = {
    {"tile", N_("Tile"),
     N_("Paint a model as tiles, or draw roads, rivers and walls with a tileset"), options},
    CW_TOOLS_OBJECTS,
    "<Shift>a",
    N_("Drag to paint · Shift erases · R turns a model"),
    CW_RAY_TERRAIN | CW_RAY_SHAPES,
    .uses_thing = true,
    .ignores_cells = true,
    .state_size = sizeof(Painting),
    .press = press,
    .drag = drag,
    .release = release,
    .type = turn,
    .draw = draw,
    .clear = stop,
};
