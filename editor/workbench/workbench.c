#include "workbench/workbench.h"

#include "nav/query/navmesh.h"
#include "workbench/preview.h"

/* A hand that clicks moves about this many pixels. */
#define CLICK_SLOP 4

G_DEFINE_FINAL_TYPE(CwWorkbench, cw_workbench, G_TYPE_OBJECT)

enum {
  REDRAW,
  TOOL_CHANGED,
  JOBS_CHANGED,
  TOLD,
  INSPECT,
  BROWSE,
  SIGNAL_COUNT
};
static unsigned signals[SIGNAL_COUNT];

static void drop_state(CwWorkbench *self) {
  if (self->state && self->tool->clear)
    self->tool->clear(self->state);
  g_clear_pointer(&self->state, g_free);
  self->held = self->dragged = false;
}

static void finalize(GObject *object) {
  CwWorkbench *self = CW_WORKBENCH(object);
  drop_state(self);
  g_object_unref(self->document);
  cw_value_unref(self->thing);
  cw_value_unref(self->options);
  cw_level_free(self->clip);
  cw_debug_draw_unref(self->drawing);
  g_tree_unref(self->overlays);
  G_OBJECT_CLASS(cw_workbench_parent_class)->finalize(object);
}

static void cw_workbench_class_init(CwWorkbenchClass *class) {
  static const char *const names[SIGNAL_COUNT] = {"redraw", "tool-changed", "jobs-changed",
                                                  "told",   "inspect",      "browse"};
  static const unsigned strings[SIGNAL_COUNT] = {[TOLD] = 1, [INSPECT] = 2, [BROWSE] = 1};
  G_OBJECT_CLASS(class)->finalize = finalize;
  for (int i = 0; i < SIGNAL_COUNT; i++)
    signals[i] = g_signal_new(names[i], CW_TYPE_WORKBENCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, strings[i], G_TYPE_STRING, G_TYPE_STRING);
}

static int compare_names(const void *a, const void *b, void *unused) {
  return strcmp(a, b);
}

static void cw_workbench_init(CwWorkbench *self) {
  self->camera = cw_camera_default(800, 600);
  self->planes.cut_height = INFINITY;
  self->material = g_intern_static_string("grass");
  self->layer = g_intern_static_string(CW_BASE_LAYER);
  self->thing = cw_value_new_map();
  cw_set_type(self->thing, &cw_prop_type);
  cw_value_set_text(self->thing, "model", "tree");
  self->options = cw_value_new_map();
  self->overlays = g_tree_new_full(compare_names, NULL, g_free, (GDestroyNotify)g_ptr_array_unref);
}

void cw_workbench_redraw(CwWorkbench *workbench) {
  g_clear_pointer(&workbench->drawing, cw_debug_draw_unref);
  g_signal_emit(workbench, signals[REDRAW], 0);
}

/* The pointer may be over something else now, though it hasn't moved. */
static void pick_again(CwWorkbench *self) {
  self->pointer.ray = cw_camera_ray(&self->camera, self->pointer.x, self->pointer.y);
  self->pointer.over = CW_OVER_NOTHING;
  self->pointer.owner = 0;
  if (self->inside || self->held)
    cw_pointer_pick(&self->pointer, cw_document_origin(self->document), &self->planes,
                    self->tool->mask);
  cw_workbench_redraw(self);
}

void cw_workbench_announce(CwWorkbench *workbench) {
  pick_again(workbench);
  g_signal_emit(workbench, signals[TOOL_CHANGED], 0);
}

static void outline_selection(CwWorkbench *self) {
  CwDebugDraw *drawing = cw_debug_draw_new();
  cw_preview_selected_cells(drawing, cw_document_level(self->document),
                            cw_document_selection(self->document), self->planes.cut_height);
  cw_workbench_show(self, "selection", drawing);
}

static void on_document_changed(CwWorkbench *self) {
  outline_selection(self);
  pick_again(self);
}

CwWorkbench *cw_workbench_new(CwDocument *document, CwSession *session, const CwTool *tool) {
  CwWorkbench *self = g_object_new(CW_TYPE_WORKBENCH, NULL);
  self->session = session;
  self->document = g_object_ref(document);
  self->map_layers.entities = true;
  self->tool = tool;
  g_signal_connect_object(document, "changed", G_CALLBACK(on_document_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "selection-changed", G_CALLBACK(on_document_changed), self,
                          G_CONNECT_SWAPPED);
  return self;
}

/* A call holds its own copies, since a tool's edits replace what the workbench has. */
typedef struct {
  CwToolCall call;
  CwPointer pointer;
} Call;

static const CwToolCall *begin_call(CwWorkbench *self, Call *call) {
  if (!self->state)
    self->state = g_malloc0(self->tool->state_size + 1);
  const CwLevel *level = cw_level_copy(cw_document_origin(self->document));
  call->pointer = self->pointer;
  call->call = (CwToolCall){self->tool,
                            self->session,
                            self,
                            self->document,
                            level,
                            &level->terrain.grid,
                            cw_workbench_options(self, self->tool),
                            &call->pointer,
                            &self->pressed,
                            self->held,
                            self->dragged,
                            self->state};
  return &call->call;
}

static void end_call(Call *call) {
  cw_level_free((CwLevel *)call->call.level);
  cw_value_unref((CwValue *)call->call.options);
}

static void call_tool(CwWorkbench *self, void (*function)(const CwToolCall *)) {
  if (!function)
    return;
  Call call;
  function(begin_call(self, &call));
  end_call(&call);
}

bool cw_workbench_cancel(CwWorkbench *workbench) {
  bool was_busy = workbench->held;
  for (size_t i = 0; workbench->state && i < workbench->tool->state_size; i++)
    was_busy = was_busy || ((const char *)workbench->state)[i] != 0;
  if (workbench->held)
    cw_document_cancel(workbench->document);
  drop_state(workbench);
  pick_again(workbench);
  return was_busy;
}

void cw_workbench_set_tool(CwWorkbench *workbench, const CwTool *tool) {
  if (tool == workbench->tool)
    return;
  cw_workbench_cancel(workbench);
  drop_state(workbench);
  workbench->tool = tool;
  cw_workbench_announce(workbench);
}

CwValue *cw_workbench_options(CwWorkbench *workbench, const CwTool *tool) {
  return cw_fields_complete(tool->schema.fields,
                            cw_value_get(workbench->options, tool->schema.name));
}

void cw_workbench_set_option(CwWorkbench *workbench, const CwTool *tool, const char *name,
                             CwValue *value) {
  g_autoptr(CwValue) given = value;
  const CwField *field = cw_fields_find(tool->schema.fields, name);
  g_autoptr(CwValue) checked = field && given ? cw_field_check(field, given, NULL) : NULL;
  if (!field || (given && !checked))
    return;
  CwValue *options = cw_value_copy(cw_value_get(workbench->options, tool->schema.name));
  cw_value_set(options, name, g_steal_pointer(&checked));
  cw_value_set(workbench->options, tool->schema.name, options);
  cw_workbench_announce(workbench);
}

void cw_workbench_set_camera(CwWorkbench *workbench, CwCamera camera) {
  if (cw_camera_equal(&camera, &workbench->camera))
    return;
  workbench->camera = camera;
  pick_again(workbench);
}

void cw_workbench_set_planes(CwWorkbench *workbench, CwPlanes planes) {
  planes.working_height = CLAMP(planes.working_height, -CW_MAX_HEIGHT + 1, CW_MAX_HEIGHT - 1);
  workbench->planes = planes;
  outline_selection(workbench);
  cw_workbench_announce(workbench);
}

void cw_workbench_set_layer(CwWorkbench *workbench, const char *layer) {
  workbench->layer = g_intern_string(layer);
  cw_workbench_announce(workbench);
}

void cw_workbench_set_material(CwWorkbench *workbench, const char *material) {
  workbench->material = g_intern_string(material);
  cw_workbench_announce(workbench);
}

void cw_workbench_set_thing(CwWorkbench *workbench, const CwValue *thing) {
  g_autoptr(CwValue) old = workbench->thing;
  workbench->thing = cw_value_ref(thing);
  cw_workbench_announce(workbench);
}

const char *cw_workbench_thing_name(const CwWorkbench *workbench) {
  static const char *const keys[] = {"model", "prefab", "effect", "pattern",
                                     "sound", "npc",    "tileset"};
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    if (cw_value_get_text(workbench->thing, keys[i])[0])
      return cw_value_get_text(workbench->thing, keys[i]);
  const char *type = cw_value_get_text(workbench->thing, CW_KEY_TYPE);
  return cw_builtin_entity_type(type) ? _(cw_builtin_entity_type(type)->schema.label) : type;
}

void cw_workbench_move(CwWorkbench *workbench, double x, double y, unsigned modifiers) {
  CwPointer *pointer = &workbench->pointer;
  if (workbench->inside && x == pointer->x && y == pointer->y && modifiers == pointer->modifiers)
    return;
  *pointer = (CwPointer){x, y, modifiers};
  workbench->inside = true;
  pick_again(workbench);
  if (workbench->held && hypot(x - workbench->pressed.x, y - workbench->pressed.y) > CLICK_SLOP)
    workbench->dragged = true;
  if (workbench->dragged)
    call_tool(workbench, workbench->tool->drag);
}

void cw_workbench_press(CwWorkbench *workbench, int clicks) {
  cw_workbench_release(workbench);
  workbench->pointer.clicks = clicks;
  workbench->pressed = workbench->pointer;
  workbench->held = true;
  call_tool(workbench, workbench->tool->press);
  cw_workbench_redraw(workbench);
}

void cw_workbench_release(CwWorkbench *workbench) {
  if (!workbench->held)
    return;
  workbench->held = false;
  call_tool(workbench, workbench->tool->release);
  cw_document_commit(workbench->document);
  workbench->dragged = false;
  pick_again(workbench);
}

void cw_workbench_leave(CwWorkbench *workbench) {
  workbench->inside = false;
  pick_again(workbench);
}

bool cw_workbench_type(CwWorkbench *workbench, gunichar key) {
  if (!workbench->tool->type)
    return false;
  Call call;
  bool taken = workbench->tool->type(begin_call(workbench, &call), key);
  end_call(&call);
  if (taken)
    cw_workbench_redraw(workbench);
  return taken;
}

void cw_workbench_set_overlay(CwWorkbench *workbench, const char *name, GPtrArray *drawings) {
  if (drawings)
    g_tree_replace(workbench->overlays, g_strdup(name), g_ptr_array_ref(drawings));
  else
    g_tree_remove(workbench->overlays, name);
  cw_workbench_redraw(workbench);
}

void cw_workbench_show(CwWorkbench *workbench, const char *name, CwDebugDraw *drawing) {
  g_autoptr(GPtrArray) drawings =
      g_ptr_array_new_with_free_func((GDestroyNotify)cw_debug_draw_unref);
  bool is_empty =
      !drawing || drawing->lines->len + drawing->triangles->len + drawing->labels->len == 0;
  if (drawing)
    g_ptr_array_add(drawings, drawing);
  if (!is_empty || g_tree_lookup(workbench->overlays, name))
    cw_workbench_set_overlay(workbench, name, is_empty ? NULL : drawings);
}

static gboolean add_overlay(void *name, void *drawings, void *all) {
  g_ptr_array_extend(all, drawings, NULL, NULL);
  return false;
}

void cw_workbench_set_sole_overlay(CwWorkbench *workbench, const char *name) {
  workbench->sole_overlay = name;
  cw_workbench_redraw(workbench);
}

GPtrArray *cw_workbench_drawings(CwWorkbench *workbench) {
  GPtrArray *sole =
      workbench->sole_overlay ? g_tree_lookup(workbench->overlays, workbench->sole_overlay) : NULL;
  if (workbench->sole_overlay)
    return sole ? g_ptr_array_ref(sole) : g_ptr_array_new();
  if (!workbench->drawing) {
    g_autoptr(CwDebugDraw) drawing = cw_debug_draw_new();
    Call call;
    begin_call(workbench, &call);
    if (!workbench->held && !workbench->tool->ignores_cells)
      cw_preview_face(drawing, call.call.level, &call.pointer);
    if (workbench->tool->draw)
      workbench->tool->draw(&call.call, drawing);
    end_call(&call);
    workbench->drawing = g_steal_pointer(&drawing);
  }
  GPtrArray *all = g_ptr_array_new();
  g_tree_foreach(workbench->overlays, add_overlay, all);
  g_ptr_array_add(all, workbench->drawing);
  return all;
}

bool cw_workbench_apply(CwWorkbench *workbench, const char *label, const CwValue *operation) {
  g_autoptr(GError) error = NULL;
  g_autofree char *named = g_str_equal(cw_value_get_text(operation, "op"), "define")
                               ? g_strdup_printf("%s · %s", label ? label : _("Define"),
                                                 cw_value_get_text(operation, CW_KEY_NAME))
                               : NULL;
  if (!cw_document_apply(workbench->document, named ? named : label, operation, &error))
    cw_workbench_tell(workbench, "%s", error->message);
  return error == NULL;
}

/* The field, and the entities or the definition that it is of. */
static char *subject_of(const CwField *field, const CwValue *operation) {
  bool is_list = cw_value_kind(operation) == CW_VALUE_LIST;
  uint64_t hash = 0;
  for (size_t i = 0; i < (is_list ? cw_value_count(operation) : 1); i++) {
    const CwValue *one = is_list ? cw_value_item(operation, i) : operation;
    const char *const keys[] = {"op", CW_KEY_IDS, CW_KEY_KIND, CW_KEY_NAME};
    for (size_t j = 0; j < G_N_ELEMENTS(keys); j++)
      hash = cw_value_hash(cw_value_get(one, keys[j]), hash);
  }
  return g_strdup_printf("%s %" G_GUINT64_FORMAT, field->name, hash);
}

bool cw_workbench_adjust(CwWorkbench *workbench, const CwField *field, const CwValue *operation) {
  g_autofree char *label = g_strdup_printf(_("Change: %s"), _(field->label));
  bool is_stepped = field->kind == CW_FIELD_NUMBER || field->kind == CW_FIELD_INTEGER ||
                    field->kind == CW_FIELD_POINT || field->kind == CW_FIELD_VECTOR;
  g_autofree char *key = is_stepped ? subject_of(field, operation) : NULL;
  g_autoptr(GError) error = NULL;
  if (cw_document_adjust(workbench->document, label, key, operation, &error))
    return true;
  cw_workbench_tell(workbench, "%s", error->message);
  /* The control that asked goes back to the value that holds. */
  g_signal_emit_by_name(workbench->document, "state-changed");
  return false;
}

void cw_workbench_tell(CwWorkbench *workbench, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_signal_emit(workbench, signals[TOLD], 0, message);
}

void cw_workbench_inspect(CwWorkbench *workbench, const char *kind, const char *name) {
  g_signal_emit(workbench, signals[INSPECT], 0, kind, name);
}

void cw_workbench_browse(CwWorkbench *workbench, const char *folder) {
  g_signal_emit(workbench, signals[BROWSE], 0, folder);
}

bool cw_workbench_pointed_place(CwWorkbench *workbench, CwVec3 *at, double *yaw) {
  const CwCamera *camera = &workbench->camera;
  /* From a menu, the pointer is elsewhere. */
  CwPointer pointer = {
      .ray = workbench->inside ? workbench->pointer.ray
                               : cw_camera_ray(camera, camera->width / 2.0, camera->height / 2.0)};
  cw_pointer_pick(&pointer, cw_document_level(workbench->document), &workbench->planes,
                  CW_RAY_SOLID | CW_RAY_SHAPES);
  if (pointer.over == CW_OVER_NOTHING || pointer.over == CW_OVER_PLANE) {
    cw_workbench_tell(workbench, _("Point at something to stand on"));
    return false;
  }
  *at = cw_round_to_millimetres(cw_add(pointer.hit.point, cw_scale(pointer.hit.normal, 0.01)));
  *yaw = fmod(round(camera->yaw), 360);
  return true;
}
