#include "tools/commands.h"

#include "edit/carrying.h"
#include "edit/clip.h"
#include "formats/library.h"
#include "gen/building.h"
#include "gen/generator.h"

static const CwLevel *level_of(CwWorkbench *workbench) {
  return cw_document_level(workbench->document);
}

static const CwSelection *selection_of(CwWorkbench *workbench) {
  return cw_document_selection(workbench->document);
}

CwMotion cw_motion_of(const CwSelection *selection, const CwLevel *level) {
  g_autoptr(GPtrArray) entities = cw_selection_entities(selection, level);
  CwMotion motion = {.about = cw_entities_middle(entities), .scale = {1, 1, 1}};
  /* Turning about a cell's centre keeps a room's walls on cells. */
  for (guint i = entities->len; i-- > 0;)
    if (((const CwEntity *)entities->pdata[i])->type == &cw_room_type)
      motion.about = cw_snap_point(&level->terrain.grid, CW_SNAP_CELLS, motion.about);
  CwBox bounds = selection->cells->len > 0 ? cw_selection_bounds(selection, level) : cw_box_empty();
  if (!cw_box_is_empty(bounds)) {
    const CwGrid *grid = &level->terrain.grid;
    CwVec3 middle = cw_box_centre(bounds);
    motion.about = cw_add(cw_grid_centre(grid, cw_grid_cell_at(grid, middle.x, middle.z)),
                          cw_vec3(0, middle.y, 0));
    cw_aim_height(&(CwSpanChoice){CW_FACE_TOP, INFINITY, INFINITY, true}, level, motion.about,
                  &motion.about.y);
  }
  return motion;
}

static CwPlacement placement_of(const CwMotion *motion, const CwGrid *grid) {
  return (CwPlacement){motion->about, cw_add(motion->about, motion->by),
                       (int)lround(motion->yaw * grid->corners / 360) % grid->corners,
                       motion->mirror};
}

void cw_operation_take_cells(CwValue *operation, const CwSelection *selection,
                             const CwWorkbench *workbench) {
  if (selection->cells->len == 0)
    return;
  cw_value_set(operation, CW_KEY_CELLS,
               cw_cells_to_value((const CwCell *)selection->cells->data, selection->cells->len));
  if (workbench->planes.cut_height < CW_MAX_HEIGHT)
    cw_value_set_number(operation, CW_KEY_BELOW,
                        fmax(workbench->planes.cut_height, -CW_MAX_HEIGHT));
}

CwValue *cw_motion_operation(const CwMotion *motion, const CwSelection *selection,
                             const CwWorkbench *workbench) {
  const CwLevel *level = cw_document_level(workbench->document);
  bool has_cells = selection->cells->len > 0;
  CwValue *operation = cw_selection_operation(selection, has_cells ? "copy" : "transform");
  cw_value_set_bool(operation, "mirror", motion->mirror);
  if (has_cells) {
    CwPlacement placement = placement_of(motion, &level->terrain.grid);
    cw_operation_take_cells(operation, selection, workbench);
    cw_value_set_point(operation, "from", placement.from);
    cw_value_set_point(operation, "to", placement.to);
    cw_value_set_number(operation, "turns", placement.turns);
    cw_value_set_bool(operation, "cut", true);
    return operation;
  }
  cw_value_set_point(operation, "about", motion->about);
  cw_value_set_point(operation, "by", motion->by);
  cw_value_set_point(operation, "scale", motion->scale);
  cw_value_set_number(operation, "yaw", motion->yaw);
  cw_value_set_number(operation, "pitch", motion->pitch);
  cw_value_set_number(operation, "roll", motion->roll);
  return operation;
}

void cw_motion_reselect(const CwMotion *motion, const CwSelection *selection, const CwLevel *before,
                        CwDocument *document) {
  if (selection->cells->len == 0)
    return;
  const CwGrid *grid = &before->terrain.grid;
  CwPlacement placement = placement_of(motion, grid);
  CwTransform transform = cw_clip_transform(before, grid, &placement);
  g_autoptr(CwSelection) moved = cw_selection_copy(selection);
  for (size_t i = 0; i < moved->cells->len; i++) {
    CwCell *cell = &g_array_index(moved->cells, CwCell, i);
    CwVec3 centre = cw_transform_point(&transform, cw_grid_centre(grid, *cell));
    *cell = cw_grid_cell_at(grid, centre.x, centre.z);
  }
  cw_document_select(document, moved, CW_SELECT_REPLACE);
}

static void move_selection(CwWorkbench *workbench, const char *label, const CwMotion *motion) {
  g_autoptr(CwSelection) selection = cw_selection_copy(selection_of(workbench));
  g_autoptr(CwLevel) before = cw_level_copy(level_of(workbench));
  g_autoptr(CwValue) operation = cw_motion_operation(motion, selection, workbench);
  if (cw_workbench_apply(workbench, label, operation))
    cw_motion_reselect(motion, selection, before, workbench->document);
}

/* The step to the neighbouring cell that lies most nearly that way on the screen. */
static CwVec3 step_towards(CwWorkbench *workbench, int right, int away) {
  const CwGrid *grid = &level_of(workbench)->terrain.grid;
  /* Seen isometrically two steps are equally near; the bias makes the four keys take four different
   * ones. */
  double yaw = workbench->camera.yaw - 10;
  CwVec3 wanted =
      cw_add(cw_scale(cw_direction(yaw, 0), away), cw_scale(cw_direction(yaw - 90, 0), right));
  CwVec3 best = {0, 0, 0};
  for (int side = 0; side < grid->corners; side++) {
    CwVec3 step = cw_subtract(cw_grid_centre(grid, cw_grid_neighbour(grid, (CwCell){0, 0}, side)),
                              cw_grid_centre(grid, (CwCell){0, 0}));
    if (cw_dot(step, wanted) > cw_dot(best, wanted))
      best = step;
  }
  return best;
}

void cw_command_nudge(CwWorkbench *workbench, int right, int away, int up, bool fine) {
  CwMotion motion = cw_motion_of(selection_of(workbench), level_of(workbench));
  bool can_be_fine = fine && selection_of(workbench)->cells->len == 0;
  motion.by = cw_scale(cw_add(step_towards(workbench, right, away), cw_vec3(0, up * 0.25, 0)),
                       can_be_fine ? 0.125 : 1);
  move_selection(workbench, _("Nudge"), &motion);
}

void cw_command_turn(CwWorkbench *workbench) {
  CwMotion motion = cw_motion_of(selection_of(workbench), level_of(workbench));
  motion.yaw = 360.0 / level_of(workbench)->terrain.grid.corners;
  move_selection(workbench, _("Turn"), &motion);
}

void cw_command_mirror(CwWorkbench *workbench) {
  CwMotion motion = cw_motion_of(selection_of(workbench), level_of(workbench));
  motion.mirror = true;
  move_selection(workbench, _("Mirror"), &motion);
}

static char *kind_of(const CwEntity *entity) {
  return g_strjoin("\n", entity->type_name, cw_value_get_text(entity->values, CW_KEY_MODEL),
                   cw_value_get_text(entity->values, CW_KEY_PREFAB), NULL);
}

/* `kinds` may be NULL for all. */
static void select_kinds(CwWorkbench *workbench, GHashTable *kinds) {
  const CwLevel *level = level_of(workbench);
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  g_autoptr(CwSelection) selection = cw_selection_new();
  for (size_t i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    g_autofree char *kind = kinds ? kind_of(entity) : NULL;
    if ((!kinds || g_hash_table_contains(kinds, kind)) && !cw_level_is_hidden(level, entity) &&
        entity->bounds.low.y <= workbench->planes.cut_height && !cw_level_is_locked(level, entity))
      g_array_append_val(selection->ids, entity->id);
  }
  cw_document_select(workbench->document, selection, CW_SELECT_REPLACE);
}

void cw_command_select_all(CwWorkbench *workbench) {
  select_kinds(workbench, NULL);
}

void cw_command_select_contents(CwWorkbench *workbench) {
  g_autoptr(CwSelection) more = cw_selection_new();
  CW_EACH_STRUCTURE (structure, cw_level_structures(level_of(workbench))) {
    if (structure->in_prefab || !cw_selection_has(selection_of(workbench), structure->id))
      continue;
    g_autoptr(GPtrArray) contents = cw_structure_contents(level_of(workbench), structure);
    for (guint i = 0; i < contents->len; i++)
      g_array_append_vals(more->ids, &((const CwEntity *)contents->pdata[i])->id, 1);
  }
  if (more->ids->len > 0)
    cw_document_select(workbench->document, more, CW_SELECT_ADD);
}

void cw_command_select_pointed(CwWorkbench *workbench) {
  CwPointer pointer = workbench->pointer;
  cw_pointer_pick(&pointer, level_of(workbench), &workbench->planes, CW_RAY_TERRAIN | CW_RAY_PICK);
  const CwEntity *entity = cw_level_entity(level_of(workbench), pointer.owner);
  if (cw_selection_has(selection_of(workbench), pointer.owner) ||
      cw_selection_has_cell(selection_of(workbench), pointer.hit.face.cell))
    return;
  g_autoptr(CwSelection) pointed = cw_selection_new();
  if (entity && !cw_level_is_locked(level_of(workbench), entity))
    g_array_append_val(pointed->ids, pointer.owner);
  cw_selection_add_groups(pointed, level_of(workbench));
  cw_document_select(workbench->document, pointed, CW_SELECT_REPLACE);
}

void cw_command_select_none(CwWorkbench *workbench) {
  cw_document_select(workbench->document, NULL, CW_SELECT_REPLACE);
}

void cw_command_select_alike(CwWorkbench *workbench) {
  g_autoptr(GPtrArray) chosen = cw_selection_entities(selection_of(workbench), level_of(workbench));
  g_autoptr(GHashTable) kinds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (size_t i = 0; i < chosen->len; i++)
    g_hash_table_add(kinds, kind_of(chosen->pdata[i]));
  select_kinds(workbench, kinds);
}

CwLevel *cw_command_copy(CwWorkbench *workbench) {
  cw_command_select_contents(workbench);
  const CwSelection *selection = selection_of(workbench);
  g_autoptr(GPtrArray) entities = cw_selection_entities(selection, level_of(workbench));
  return cw_selection_is_empty(selection) ? NULL
                                          : cw_clip_new(level_of(workbench), selection->cells,
                                                        workbench->planes.cut_height, entities);
}

void cw_command_duplicate(CwWorkbench *workbench) {
  if (!cw_selection_is_empty(selection_of(workbench)))
    cw_choose_paste(workbench, cw_command_copy(workbench));
}

void cw_command_delete(CwWorkbench *workbench) {
  const CwSelection *selection = selection_of(workbench);
  g_autoptr(CwValue) operations = cw_value_new_list();
  CwValue *erase = cw_operation_new("erase");
  cw_value_set(erase, CW_KEY_CELLS, cw_value_new_list());
  cw_operation_take_cells(erase, selection, workbench);
  cw_value_set_bool(erase, "all", true);
  cw_value_append(operations, cw_selection_operation(selection, "delete"));
  cw_value_append(operations, erase);
  if (cw_workbench_apply(workbench, NULL, operations))
    cw_command_select_none(workbench);
}

void cw_command_drop(CwWorkbench *workbench) {
  g_autoptr(CwValue) operation = cw_selection_operation(selection_of(workbench), "drop");
  cw_workbench_apply(workbench, NULL, operation);
}

void cw_command_unpack(CwWorkbench *workbench) {
  g_autoptr(CwValue) operation = cw_selection_operation(selection_of(workbench), "unpack");
  if (cw_workbench_apply(workbench, NULL, operation))
    cw_document_select_placed(workbench->document);
}

void cw_command_group(CwWorkbench *workbench) {
  g_autofree char *name = cw_catalog_free_name(level_of(workbench)->catalog, "group", "group");
  g_autoptr(CwValue) operations = cw_value_new_list();
  CwValue *join = cw_selection_operation(selection_of(workbench), "set");
  cw_value_set_text(join, "group", name);
  cw_value_append(operations,
                  cw_definition_change(level_of(workbench), "group", name, "hidden", NULL));
  cw_value_append(operations, join);
  cw_workbench_apply(workbench, _("Group"), operations);
}

void cw_command_ungroup(CwWorkbench *workbench) {
  const CwLevel *level = level_of(workbench);
  g_autoptr(CwSelection) members = cw_selection_copy(selection_of(workbench));
  cw_selection_add_groups(members, level);
  g_autoptr(CwValue) operations = cw_value_new_list();
  CwValue *leave = cw_selection_operation(members, "set");
  cw_value_set(leave, "group", cw_value_new_null());
  cw_value_append(operations, leave);
  g_autoptr(GPtrArray) entities = cw_selection_entities(members, level);
  g_autoptr(CwValue) remaining = cw_value_copy(cw_value_get(level->definitions, CW_KEY_GROUP));
  for (size_t i = 0; i < entities->len; i++) {
    const char *group = g_quark_to_string(((const CwEntity *)entities->pdata[i])->group);
    if (!cw_value_get(remaining, group))
      continue;
    cw_value_set(remaining, group, NULL);
    CwValue *forget = cw_operation_new("undefine");
    cw_value_set_text(forget, "kind", "group");
    cw_value_set_text(forget, "name", group);
    cw_value_append(operations, forget);
  }
  cw_workbench_apply(workbench, _("Ungroup"), operations);
}

CwValue *cw_definition_change(const CwLevel *level, const char *kind, const char *name,
                              const char *field, CwValue *value) {
  CwValue *operation = cw_operation_new("define");
  const char *library = cw_level_library_of(level, kind, name);
  cw_value_set_text(operation, "kind", kind);
  cw_value_set_text(operation, "name", name);
  if (library)
    cw_value_set_text(operation, "library", library);
  cw_value_set(operation, field, value ? value : cw_value_new_null());
  return operation;
}

void cw_command_isolate(CwWorkbench *workbench, const char *kind, const char *name) {
  static const char *const kinds[] = {"layer", "group"};
  const CwLevel *level = level_of(workbench);
  g_autoptr(CwValue) operations = cw_value_new_list();
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    const CwValue *named = cw_catalog_list(level->catalog, kinds[i]);
    for (size_t j = 0; j < cw_value_count(named); j++)
      if (cw_value_get_bool(cw_value_item(named, j), CW_KEY_ISOLATED))
        cw_value_append(operations, cw_definition_change(level, kinds[i], cw_value_key(named, j),
                                                         "isolated", NULL));
  }
  if (!cw_value_get_bool(cw_catalog_find(level->catalog, kind, name), CW_KEY_ISOLATED))
    cw_value_append(operations,
                    cw_definition_change(level, kind, name, "isolated", cw_value_new_bool(true)));
  cw_workbench_apply(workbench, _("Isolate"), operations);
}

bool cw_command_rename(CwWorkbench *workbench, const char *kind, const char *name,
                       const char *new_name) {
  g_autoptr(CwValue) rename = cw_operation_new("rename");
  cw_value_set_text(rename, CW_KEY_KIND, kind);
  cw_value_set_text(rename, CW_KEY_NAME, name);
  cw_value_set_text(rename, CW_KEY_TO, new_name);
  if (!cw_workbench_apply(workbench, NULL, rename))
    return false;
  /* What is in hand follows too. */
  g_autoptr(CwValue) old = cw_definition_thing(kind, name),
                     thing = cw_definition_thing(kind, new_name);
  if (old && cw_value_equal(old, workbench->thing))
    cw_workbench_set_thing(workbench, thing);
  if (g_str_equal(kind, "material") && g_str_equal(workbench->material, name))
    cw_workbench_set_material(workbench, new_name);
  if (g_str_equal(kind, "layer") && g_str_equal(workbench->layer, name))
    cw_workbench_set_layer(workbench, new_name);
  return true;
}

void cw_command_make_npc(CwWorkbench *workbench, const char *model) {
  const CwLevel *level = level_of(workbench);
  bool is_made = g_str_equal(
      cw_value_get_text(cw_catalog_find(level->catalog, "npc", model), CW_KEY_MODEL), model);
  g_autofree char *name =
      is_made ? g_strdup(model) : cw_catalog_free_name(level->catalog, "npc", model);
  g_autoptr(CwValue) define =
      cw_definition_change(level, "model", model, CW_KEY_MODEL, cw_value_new_text(model));
  cw_value_set_text(define, CW_KEY_KIND, "npc");
  cw_value_set_text(define, CW_KEY_NAME, name);
  if (!is_made && !cw_workbench_apply(workbench, _("Use as an NPC"), define))
    return;
  g_autoptr(CwValue) spawner = cw_definition_thing("npc", name);
  cw_choose_thing(workbench, spawner);
  cw_workbench_inspect(workbench, "npc", name);
  cw_workbench_tell(workbench, _("Click to place a spawner of “%s”"), name);
}

void cw_command_frame(CwWorkbench *workbench) {
  const double least_margin = 2;
  CwBox bounds =
      cw_box_grow(cw_selection_bounds(selection_of(workbench), level_of(workbench)), least_margin);
  CwCamera camera = workbench->camera;
  if (cw_box_is_empty(bounds))
    bounds = cw_level_bounds(level_of(workbench));
  /* A level of one small thing is not to fill the view. */
  if (!cw_box_is_empty(bounds) && cw_distance(bounds.low, bounds.high) < 2 * least_margin)
    bounds = cw_box_grow(bounds, least_margin);
  cw_camera_frame(&camera, bounds);
  cw_workbench_set_camera(workbench, camera);
}

void cw_command_frame_first(CwWorkbench *workbench) {
  const double half_width = 45;
  const CwLevel *level = level_of(workbench);
  cw_command_frame(workbench);
  if (!level->terrain.source)
    return;
  CwCamera camera = workbench->camera;
  camera.target.y = cw_world_height(level, camera.target);
  CwVec3 reach = {half_width, 1, half_width};
  cw_camera_frame(&camera,
                  (CwBox){cw_subtract(camera.target, reach), cw_add(camera.target, reach)});
  cw_workbench_set_camera(workbench, camera);
}
