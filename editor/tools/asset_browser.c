#include "tools/asset_browser.h"

#include "edit/region.h"
#include "schema/schemas.h"
#include "tools/commands.h"
#include "tools/names.h"
#include "tools/toolbox.h"

/* The models that stand for entity types in the viewport. */
#define MARKER_PREFIX "marker_"
#define LOGIC_PREFIX "logic_"
#define KEY_MODEL LOGIC_PREFIX "key"

static bool is_kind(const CwBrowserItem *item, const char *kind) {
  return g_str_equal(item->kind, kind);
}

typedef struct {
  const CwBrowserFilter *filter;
  GStrv words;
  GArray *items;
} Listing;

static char *fold(const char *text) {
  g_autofree char *plain = g_utf8_normalize(text, -1, G_NORMALIZE_ALL);
  return g_strdelimit(g_utf8_casefold(plain ? plain : "", -1), "_", ' ');
}

static bool is_in_folder(const char *own, const char *folder) {
  return g_str_has_prefix(own, folder) && (own[strlen(folder)] == '/' || !own[strlen(folder)]);
}

/* `values` may be NULL. */
static void offer(const Listing *listing, const CwSchema *kind, const char *name, const char *label,
                  const CwValue *values) {
  const char *folder = cw_value_get_text(values, CW_KEY_FOLDER);
  if (listing->filter->folder && !is_in_folder(folder, listing->filter->folder))
    return;
  g_autofree char *all = listing->words[0] ? g_strjoin(" ", name, label, _(kind->label), folder,
                                                       cw_value_get_text(values, CW_KEY_TAGS), NULL)
                                           : NULL;
  g_autofree char *text = all ? fold(all) : NULL;
  for (size_t i = 0; text && listing->words[i]; i++)
    if (!strstr(text, listing->words[i]))
      return;
  CwBrowserItem item = {g_intern_string(kind->name), g_intern_string(name), g_intern_string(label)};
  g_array_append_val(listing->items, item);
}

char *cw_browser_key(const CwBrowserItem *item) {
  return g_strconcat(item->kind, " ", item->name, NULL);
}

static GArray *keep_picked(const GArray *items, const CwValue *picked) {
  g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < items->len; i++)
    g_hash_table_insert(by_key, cw_browser_key(&g_array_index(items, CwBrowserItem, i)),
                        &g_array_index(items, CwBrowserItem, i));
  GArray *kept = g_array_new(false, false, sizeof(CwBrowserItem));
  for (size_t i = 0; i < cw_value_count(picked); i++) {
    const CwBrowserItem *item =
        g_hash_table_lookup(by_key, cw_value_text(cw_value_item(picked, i)));
    if (item)
      g_array_append_vals(kept, item, 1);
  }
  return kept;
}

/* Enter takes the first, so "tree" must not give "autumn_tree". */
static void put_exact_matches_first(GArray *items, const char *search) {
  for (guint i = 0, first = 0; *search && i < items->len; i++) {
    CwBrowserItem item = g_array_index(items, CwBrowserItem, i);
    g_autofree char *label = fold(item.label);
    if (g_str_equal(label, search))
      g_array_insert_vals(g_array_remove_index(items, i), first++, &item, 1);
  }
}

/* A type that needs more than a place has a tool of its own. */
static bool takes_one_click(const CwEntityType *type) {
  if (type->traits & (CW_TRAIT_TILE | CW_TRAIT_STRUCTURE))
    return false;
  for (const CwField *field = type->schema.fields; field->name; field++)
    if (field->required)
      return false;
  return true;
}

static bool only_stands_for_a_type(const char *name) {
  return g_str_has_prefix(name, MARKER_PREFIX) ||
         (g_str_has_prefix(name, LOGIC_PREFIX) && !g_str_has_prefix(name, KEY_MODEL));
}

static void offer_types(const Listing *listing, const CwCatalog *catalog, const CwSchema *kind) {
  for (size_t i = 0; i < cw_catalog_type_count(catalog); i++) {
    const CwEntityType *type = cw_catalog_type_at(catalog, i);
    const char *name = type->schema.name;
    if (takes_one_click(type) || type->link > CW_LINK_JUMP)
      offer(listing, kind, name, type->declared ? name : _(type->schema.label),
            cw_catalog_find(catalog, kind->name, name));
  }
}

static void offer_kind(const Listing *listing, const CwCatalog *catalog, const CwSchema *kind) {
  const CwValue *named = cw_catalog_list(catalog, kind->name);
  for (size_t i = 0; i < cw_value_count(named); i++)
    if (listing->filter->kind || !only_stands_for_a_type(cw_value_key(named, i)))
      offer(listing, kind, cw_value_key(named, i), cw_value_key(named, i), cw_value_item(named, i));
}

GArray *cw_browser_items(const CwCatalog *catalog, const CwBrowserFilter *filter) {
  g_autofree char *search = g_strstrip(fold(filter->search ? filter->search : ""));
  g_auto(GStrv) words = g_strsplit(search, " ", -1);
  g_autoptr(GArray) items = g_array_new(false, false, sizeof(CwBrowserItem));
  Listing listing = {filter, words, items};
  /* A kit's tilesets are the way into it, and would be lost after its hundreds of models. */
  bool tilesets_lead = filter->folder && !filter->kind;
  if (tilesets_lead)
    offer_kind(&listing, catalog, &cw_tileset_schema);
  for (const CwSchema *const *each = cw_definition_kinds; *each; each++)
    if (filter->kind ? g_str_equal(filter->kind, (*each)->name)
                     : !tilesets_lead || *each != &cw_tileset_schema)
      (g_str_equal((*each)->name, "entity_type") ? offer_types : offer_kind)(&listing, catalog,
                                                                             *each);
  put_exact_matches_first(items, search);
  return filter->picked ? keep_picked(items, filter->picked) : g_steal_pointer(&items);
}

CwValue *cw_browser_folders(const CwCatalog *catalog) {
  CwValue *folders = cw_value_new_map();
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++) {
    const CwValue *named = cw_catalog_list(catalog, (*kind)->name);
    for (size_t i = 0; i < cw_value_count(named); i++) {
      g_autofree char *folder = g_strdup(cw_value_get_text(cw_value_item(named, i), CW_KEY_FOLDER));
      while (*folder && !cw_value_get(folders, folder)) {
        cw_value_set_bool(folders, folder, true);
        char *slash = strrchr(folder, '/');
        *(slash ? slash : folder) = '\0';
      }
    }
  }
  return folders;
}

/* These take two clicks, with the link tool. */
static bool is_carrier(const CwWorkbench *workbench, const CwBrowserItem *item) {
  const CwEntityType *type =
      is_kind(item, "entity_type")
          ? cw_catalog_type(cw_document_level(workbench->document)->catalog, item->name)
          : NULL;
  return type && type->link != CW_LINK_NONE;
}

static CwValue *key_pickup(const char *model) {
  const char *color = model + strlen(KEY_MODEL);
  CwValue *thing = cw_value_new_map();
  cw_set_type(thing, &cw_pickup_type);
  cw_value_set_text(thing, CW_KEY_GIVES, "key");
  cw_value_set_text(thing, CW_KEY_KEY, *color ? color + 1 : "gold");
  return thing;
}

/* What placing it makes, or NULL. Emitters and sounds are placed if they go on by themselves. */
static CwValue *thing_of(const CwWorkbench *workbench, const CwBrowserItem *item) {
  if (is_carrier(workbench, item))
    return NULL;
  if (is_kind(item, "model") && g_str_has_prefix(item->name, KEY_MODEL))
    return key_pickup(item->name);
  const CwValue *values =
      cw_catalog_find(cw_document_level(workbench->document)->catalog, item->kind, item->name);
  bool is_emitter = is_kind(item, "emitter") && cw_value_get_bool(values, CW_KEY_STANDING),
       is_source = is_kind(item, "sound") && (cw_value_get_bool(values, CW_KEY_LOOP) ||
                                              cw_value_get_number(values, CW_KEY_PAUSE) > 0);
  if (!is_emitter && !is_source)
    return cw_definition_thing(item->kind, item->name);
  CwValue *thing = cw_value_new_map();
  cw_value_set_text(thing, "type", item->kind);
  cw_value_set_text(thing, is_emitter ? "effect" : "sound", item->name);
  if (is_source) {
    cw_value_set(thing, "near", cw_value_ref(cw_value_get(values, CW_KEY_NEAR)));
    cw_value_set(thing, "far", cw_value_ref(cw_value_get(values, CW_KEY_FAR)));
  }
  return thing;
}

bool cw_browser_choose(CwWorkbench *workbench, const CwBrowserItem *item) {
  g_autoptr(CwValue) thing = thing_of(workbench, item);
  if (thing) {
    cw_choose_thing(workbench, thing);
  } else if (is_carrier(workbench, item)) {
    cw_workbench_set_option(workbench, &cw_link_tool, CW_KEY_KIND, cw_value_new_text(item->name));
    cw_workbench_set_tool(workbench, &cw_link_tool);
  } else if (is_kind(item, "material")) {
    cw_choose_material(workbench, item->name);
  } else if (is_kind(item, "area")) {
    const CwTool *tool =
        cw_fields_find(workbench->tool->schema.fields, "area") ? workbench->tool : &cw_area_tool;
    cw_workbench_set_option(workbench, tool, "area", cw_value_new_text(item->name));
    cw_workbench_set_tool(workbench, tool);
  } else if (is_kind(item, "agent")) {
    cw_navigator_set_agent(workbench->session->navigator, item->name);
  } else if (is_kind(item, "layer")) {
    cw_workbench_set_layer(workbench, item->name);
  } else {
    return false;
  }
  return true;
}

bool cw_browser_is_in_hand(const CwWorkbench *workbench, const CwBrowserItem *item) {
  /* There may be thousands. */
  if (is_kind(item, "model") && !g_str_has_prefix(item->name, KEY_MODEL))
    return workbench->tool->uses_thing && cw_has_type(workbench->thing, &cw_prop_type) &&
           g_str_equal(cw_value_get_text(workbench->thing, CW_KEY_MODEL), item->name);
  g_autoptr(CwValue) thing = thing_of(workbench, item);
  if (thing)
    return workbench->tool->uses_thing && cw_value_equal(thing, workbench->thing);
  return workbench->tool->uses_material && is_kind(item, "material") &&
         item->name == workbench->material;
}

/* The tool that one click of puts it in the level; NULL if it can only be set on an object. */
static const CwTool *tool_for(const CwWorkbench *workbench, const CwBrowserItem *item) {
  g_autoptr(CwValue) thing = thing_of(workbench, item);
  if (thing)
    return cw_has_type(thing, &cw_tile_type) ? &cw_tile_tool : &cw_place_tool;
  if (is_carrier(workbench, item))
    return &cw_link_tool;
  return is_kind(item, "material") ? &cw_paint_tool : is_kind(item, "area") ? &cw_area_tool : NULL;
}

void cw_browser_hover(CwWorkbench *workbench, const CwBrowserItem *item, double x, double y) {
  const CwTool *tool = tool_for(workbench, item);
  cw_workbench_set_tool(workbench, tool ? tool : &cw_select_tool);
  if (tool && !cw_browser_is_in_hand(workbench, item))
    cw_browser_choose(workbench, item);
  cw_workbench_move(workbench, x, y, 0);
}

static const CwField *field_for(const CwField *fields, const char *kind) {
  for (const CwField *field = fields; field && field->name; field++)
    if (g_strcmp0(field->refers_to, kind) == 0)
      return field;
  return NULL;
}

/* NULL unless the object under the pointer has a field that names this kind of thing. */
static CwValue *assignment(CwWorkbench *workbench, const CwBrowserItem *item) {
  const CwLevel *level = cw_document_level(workbench->document);
  CwPointer pointer = workbench->pointer;
  cw_pointer_pick(&pointer, level, &workbench->planes, CW_RAY_SOLID | CW_RAY_PICK);
  const CwEntity *entity =
      pointer.over == CW_OVER_ENTITY ? cw_level_entity(level, pointer.hit.entity) : NULL;
  const CwEntityType *type = entity ? cw_catalog_type(level->catalog, entity->type_name) : NULL;
  const CwField *field = type ? field_for(type->schema.fields, item->kind) : NULL;
  if (entity && !field)
    field = field_for(cw_entity_fields, item->kind);
  if (!field)
    return NULL;
  CwValue *operation = cw_operation_new("set");
  cw_value_set(operation, "ids", cw_value_new_numbers((double[]){entity->id}, 1));
  g_autofree char *text =
      field->kind == CW_FIELD_REFERENCES
          ? cw_names_led_by(
                cw_value_text(cw_entity_get(level->catalog, entity->values, field->name)),
                item->name)
          : g_strdup(item->name);
  cw_value_set_text(operation, field->name, text);
  return operation;
}

/* NULL unless the pointer is over a selected cell. */
static CwValue *painting(CwWorkbench *workbench, const CwBrowserItem *item) {
  const CwSelection *selection = cw_document_selection(workbench->document);
  const CwPointer *pointer = &workbench->pointer;
  if (pointer->over != CW_OVER_TERRAIN || !cw_selection_has_cell(selection, pointer->hit.face.cell))
    return NULL;
  CwValue *operation = cw_operation_new(workbench->tool->schema.name);
  cw_value_set(operation, "cells",
               cw_cells_to_value((const CwCell *)selection->cells->data, selection->cells->len));
  cw_value_set_number(operation, "near", pointer->hit.point.y);
  cw_value_set_text(operation, item->kind, item->name);
  return operation;
}

/* On terrain an emitter goes to the material there, and anywhere else to the level. */
static void assign_emitter(CwWorkbench *workbench, const CwBrowserItem *item) {
  const CwLevel *level = cw_document_level(workbench->document);
  CwPointer pointer = workbench->pointer;
  cw_pointer_pick(&pointer, level, &workbench->planes, CW_RAY_TERRAIN);
  const char *material =
      pointer.over == CW_OVER_TERRAIN ? g_quark_to_string(pointer.hit.material) : NULL;
  g_autoptr(CwValue) operation =
      material ? cw_definition_change(level, "material", material, "emitter", NULL)
               : cw_operation_new("settings");
  cw_value_set_text(operation, "emitter", item->name);
  if (!cw_workbench_apply(workbench, _("Assign emitter"), operation))
    return;
  if (material)
    cw_workbench_tell(workbench, _("A hit on “%s” now gives “%s”"), material, item->name);
  else
    cw_workbench_tell(workbench, _("The level's default emitter is now “%s”"), item->name);
}

void cw_browser_drop(CwWorkbench *workbench, const CwBrowserItem *item, double x, double y) {
  const CwTool *tool = tool_for(workbench, item);
  cw_browser_hover(workbench, item, x, y);
  bool places = tool == &cw_place_tool || tool == &cw_link_tool || tool == &cw_tile_tool;
  g_autoptr(CwValue) operation = places ? NULL : assignment(workbench, item);
  if (!operation && tool && !places)
    operation = painting(workbench, item);
  if (operation) {
    cw_workbench_apply(workbench, NULL, operation);
  } else if (tool) {
    cw_workbench_press(workbench, 1);
    cw_workbench_release(workbench);
  } else if (is_kind(item, "emitter") && workbench->pointer.over != CW_OVER_ENTITY) {
    assign_emitter(workbench, item);
  } else {
    cw_workbench_tell(workbench, _("Drop “%s” on an object that can use it"), item->label);
  }
}
