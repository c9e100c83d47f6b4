#include "world/catalog.h"

#include "base/size_limits.h"
#include "base/text.h"
#include "schema/definitions.h"
#include "schema/schemas.h"

#include <pthread.h>
#include <stdatomic.h>

struct CwCatalog {
  atomic_int references;
  CwValue *resolved;
  GPtrArray *materials; /* indexed by quark, since meshing looks one up for every face */
  CwMaterial missing_material;
  GHashTable *models; /* by name */
  CwModel *missing_model;
  GPtrArray *types, *declared_types;
  GHashTable *types_by_name;
  CwValue *type_defaults;
  GHashTable *bases; /* the names that a definition of any kind has as its `base` */
  bool isolates;
  CwAssets *assets;
  GHashTable *scripts; /* path -> the CwAsset of each that has been asked for */
};

static pthread_mutex_t scripts_lock = PTHREAD_MUTEX_INITIALIZER;

/* A definition with each library's fields laid over the earlier ones'; NULL if none has it. */
static CwValue *stack_layers(const CwValue *libraries, const char *kind, const char *name) {
  CwValue *stacked = NULL;
  for (size_t i = 0; i < cw_value_count(libraries); i++) {
    const CwValue *layer = cw_value_get(cw_value_get(cw_value_item(libraries, i), kind), name);
    g_autoptr(CwValue) under = stacked;
    stacked = layer ? cw_value_merge(under, layer) : cw_value_ref(under);
  }
  return stacked;
}

/* The limit on depth also ends a circle of bases. */
static CwValue *inherit(const CwValue *libraries, const char *kind, const char *name, int depth) {
  g_autoptr(CwValue) values = stack_layers(libraries, kind, name);
  const char *base = cw_value_get_text(values, CW_KEY_BASE);
  g_autoptr(CwValue) inherited =
      *base && depth < CW_MAX_NESTING ? inherit(libraries, kind, base, depth + 1) : NULL;
  return inherited ? cw_value_merge(inherited, values) : g_steal_pointer(&values);
}

/* `old` is kept if it is the same. NULL if no library has the definition. */
static CwValue *resolve(CwCatalog *catalog, const CwValue *libraries, const char *kind,
                        const char *name, const CwValue *defaults, const CwValue *old) {
  g_autoptr(CwValue) inherited = inherit(libraries, kind, name, 0);
  g_autoptr(CwValue) complete = inherited ? cw_value_merge(defaults, inherited) : NULL;
  if (*cw_value_get_text(complete, CW_KEY_BASE))
    g_hash_table_add(catalog->bases, g_strdup(cw_value_get_text(complete, CW_KEY_BASE)));
  return cw_value_ref(cw_value_equal(old, complete) ? old : complete);
}

static CwValue *resolve_kind(CwCatalog *catalog, const CwValue *libraries, const CwSchema *kind,
                             const CwCatalog *previous) {
  g_autoptr(CwValue) defaults = cw_fields_complete(kind->fields, NULL);
  CwValue *resolved = cw_value_new_map();
  for (size_t i = 0; i < cw_value_count(libraries); i++) {
    const CwValue *named = cw_value_get(cw_value_item(libraries, i), kind->name);
    for (size_t j = 0; j < cw_value_count(named); j++) {
      const char *name = cw_value_key(named, j);
      const CwValue *old = previous ? cw_catalog_find(previous, kind->name, name) : NULL;
      cw_value_set(resolved, name, resolve(catalog, libraries, kind->name, name, defaults, old));
    }
  }
  return resolved;
}

static CwMaterial read_material(const char *name, const CwValue *values, CwAssets *assets) {
  const char *texture = cw_value_get_text(values, CW_KEY_TEXTURE);
  const char *area = cw_value_get_text(values, CW_KEY_AREA);
  CwMaterial material = {
      .name = g_quark_from_string(name),
      .values = values,
      .texture = texture[0]
                     ? cw_assets_get_cropped(assets, texture, cw_value_get(values, CW_KEY_CROP),
                                             !cw_value_get_bool(values, CW_KEY_CUTOUT))
                     : NULL,
      .texture_size = cw_value_get_number(values, CW_KEY_TEXTURE_SIZE),
      .per_cell = cw_value_get_bool(values, CW_KEY_PER_CELL),
      .cutout = cw_value_get_bool(values, CW_KEY_CUTOUT),
      .liquid = cw_value_get_bool(values, CW_KEY_LIQUID),
      .area = area[0] ? g_quark_from_string(area) : 0,
  };
  cw_color_parse(cw_value_get_text(values, CW_KEY_COLOR), &material.color);
  material.transparent = material.liquid || material.cutout || material.color.alpha < 1;
  const char *border = cw_value_get_text(values, CW_KEY_BORDER),
             *footstep = cw_value_get_text(values, CW_KEY_FOOTSTEP);
  material.is_soft = g_str_equal(footstep, "soft") || g_str_equal(footstep, "snow");
  material.blends = !material.transparent && !material.per_cell && !g_str_equal(border, "crisp") &&
                    (material.is_soft || g_str_equal(border, "blended"));
  return material;
}

static void free_material(void *data) {
  CwMaterial *material = data;
  if (material)
    cw_asset_unref(material->texture);
  g_free(material);
}

static void put_material(CwCatalog *catalog, const char *name, const CwValue *values,
                         CwAssets *assets) {
  CwMaterial material = read_material(name, values, assets);
  if (material.name >= catalog->materials->len)
    g_ptr_array_set_size(catalog->materials, (int)material.name + 1);
  free_material(catalog->materials->pdata[material.name]);
  catalog->materials->pdata[material.name] = g_memdup2(&material, sizeof material);
}

static void add_materials(CwCatalog *catalog, CwAssets *assets) {
  const CwValue *all = cw_catalog_list(catalog, "material");
  catalog->materials = g_ptr_array_new_with_free_func(free_material);
  for (size_t i = 0; i < cw_value_count(all); i++)
    put_material(catalog, cw_value_key(all, i), cw_value_item(all, i), assets);
  catalog->missing_material =
      (CwMaterial){.color = cw_color(CW_PLACEHOLDER_COLOR), .texture_size = 1};
}

static CwModel *make_model(const char *name, const CwValue *values, CwAssets *assets,
                           const CwModel *old) {
  g_autoptr(CwAsset) asset = cw_assets_get(assets, cw_value_get_text(values, CW_KEY_MESH));
  bool unchanged = old && old->asset == asset && cw_value_equal(old->values, values);
  return unchanged ? cw_model_ref(old) : cw_model_new(name, values, asset);
}

static void put_model(CwCatalog *catalog, const char *name, const CwValue *values, CwAssets *assets,
                      const CwCatalog *previous) {
  const CwModel *old = previous ? g_hash_table_lookup(previous->models, name) : NULL;
  g_hash_table_insert(catalog->models, (char *)g_intern_string(name),
                      make_model(name, values, assets, old));
}

static void add_models(CwCatalog *catalog, CwAssets *assets, const CwCatalog *previous) {
  const CwValue *all = cw_catalog_list(catalog, "model");
  catalog->models =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)cw_model_unref);
  for (size_t i = 0; i < cw_value_count(all); i++)
    put_model(catalog, cw_value_key(all, i), cw_value_item(all, i), assets, previous);
  g_autoptr(CwValue) blank = cw_fields_complete(cw_model_schema.fields, NULL);
  catalog->missing_model = make_model("", blank, assets, previous ? previous->missing_model : NULL);
}

static void add_type(CwCatalog *catalog, const CwEntityType *type, guint index) {
  g_autoptr(CwValue) common = cw_fields_complete(cw_entity_fields, NULL);
  g_ptr_array_insert(catalog->types, (int)index, (void *)type);
  g_hash_table_insert(catalog->types_by_name, (char *)type->schema.name, (void *)type);
  cw_value_set(catalog->type_defaults, type->schema.name,
               cw_fields_complete(type->schema.fields, common));
}

/* Declared types follow the built-in ones, sorted by name. */
static void declare_type(CwCatalog *catalog, const char *name, const CwValue *values) {
  if (cw_value_get(catalog->type_defaults, name))
    return;
  guint high = catalog->types->len, low = high - catalog->declared_types->len;
  while (low < high) {
    guint middle = (low + high) / 2;
    if (strcmp(name, cw_catalog_type_at(catalog, middle)->schema.name) < 0)
      high = middle;
    else
      low = middle + 1;
  }
  CwEntityType *type = cw_declared_type_new(name, values);
  g_ptr_array_add(catalog->declared_types, type);
  add_type(catalog, type, low);
}

static void add_types(CwCatalog *catalog) {
  catalog->types = g_ptr_array_new();
  catalog->types_by_name = g_hash_table_new(g_str_hash, g_str_equal);
  catalog->declared_types = g_ptr_array_new_with_free_func((GDestroyNotify)cw_declared_type_free);
  catalog->type_defaults = cw_value_new_map();
  /* Under no name: the defaults for an entity whose type is unknown. */
  cw_value_set(catalog->type_defaults, "", cw_fields_complete(cw_entity_fields, NULL));
  const CwValue *declared = cw_catalog_list(catalog, "entity_type");
  for (const CwEntityType *const *type = cw_entity_types; *type; type++) {
    const char *name = (*type)->schema.name;
    if (!cw_catalog_type(catalog, name) && ((*type)->since <= 1 || !cw_value_get(declared, name)))
      add_type(catalog, *type, catalog->types->len);
  }
  for (size_t i = 0; i < cw_value_count(declared); i++)
    declare_type(catalog, cw_value_key(declared, i), cw_value_item(declared, i));
}

static bool any_is_isolated(const CwValue *named) {
  for (size_t i = 0; i < cw_value_count(named); i++)
    if (cw_value_get_bool(cw_value_item(named, i), CW_KEY_ISOLATED))
      return true;
  return false;
}

CwCatalog *cw_catalog_new(const CwValue *libraries, CwAssets *assets, const CwCatalog *previous) {
  CwCatalog *catalog = g_new0(CwCatalog, 1);
  catalog->references = 1;
  catalog->assets = cw_assets_ref(assets);
  catalog->scripts =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)cw_asset_unref);
  catalog->resolved = cw_value_new_map();
  catalog->bases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++)
    cw_value_set(catalog->resolved, (*kind)->name,
                 resolve_kind(catalog, libraries, *kind, previous));
  add_materials(catalog, assets);
  add_models(catalog, assets, previous);
  add_types(catalog);
  catalog->isolates = any_is_isolated(cw_catalog_list(catalog, "layer")) ||
                      any_is_isolated(cw_catalog_list(catalog, "group"));
  return catalog;
}

bool cw_catalog_update(CwCatalog **slot, const CwValue *libraries, CwAssets *assets,
                       const char *kind, const char *name) {
  CwCatalog *catalog = *slot;
  const CwValue *old = cw_catalog_find(catalog, kind, name);
  bool is_type = g_str_equal(kind, "entity_type");
  if (catalog->references > 1 || !cw_value_get(catalog->resolved, kind) ||
      g_hash_table_contains(catalog->bases, name) || (is_type && cw_catalog_type(catalog, name)) ||
      cw_value_get_bool(old, CW_KEY_ISOLATED))
    return false;
  g_autoptr(CwValue) defaults = cw_fields_complete(cw_definition_kind(kind, NULL)->fields, NULL);
  g_autoptr(CwValue) values = resolve(catalog, libraries, kind, name, defaults, old);
  if (!values)
    return false;
  cw_value_set(cw_value_unshare_key(catalog->resolved, kind), name, cw_value_ref(values));
  if (g_str_equal(kind, "material"))
    put_material(catalog, name, values, assets);
  else if (g_str_equal(kind, "model"))
    put_model(catalog, name, values, assets, catalog);
  else if (is_type)
    declare_type(catalog, name, values);
  else if (g_str_equal(kind, "layer") || g_str_equal(kind, "group"))
    catalog->isolates |= cw_value_get_bool(values, CW_KEY_ISOLATED);
  /* Whatever is derived from a catalog knows it by its address. */
  *slot = g_memdup2(catalog, sizeof *catalog);
  g_free(catalog);
  return true;
}

CwCatalog *cw_catalog_ref(const CwCatalog *catalog) {
  CwCatalog *shared = (CwCatalog *)catalog;
  shared->references++;
  return shared;
}

void cw_catalog_unref(CwCatalog *catalog) {
  if (!catalog || --catalog->references > 0)
    return;
  g_ptr_array_unref(catalog->materials);
  g_hash_table_unref(catalog->models);
  cw_model_unref(catalog->missing_model);
  g_ptr_array_unref(catalog->types);
  g_hash_table_unref(catalog->types_by_name);
  g_hash_table_unref(catalog->bases);
  g_hash_table_unref(catalog->scripts);
  cw_assets_unref(catalog->assets);
  g_ptr_array_unref(catalog->declared_types);
  cw_value_unref(catalog->type_defaults);
  cw_value_unref(catalog->resolved);
  g_free(catalog);
}

const CwValue *cw_catalog_definitions(const CwCatalog *catalog) {
  return catalog->resolved;
}

const CwValue *cw_catalog_list(const CwCatalog *catalog, const char *kind) {
  return cw_value_get(catalog->resolved, kind);
}

const CwValue *cw_catalog_find(const CwCatalog *catalog, const char *kind, const char *name) {
  return cw_value_get(cw_catalog_list(catalog, kind), name);
}

const CwValue *cw_catalog_require(const CwCatalog *catalog, const char *kind, const char *name,
                                  GError **error) {
  const CwValue *all = cw_catalog_list(catalog, kind);
  const CwValue *found = cw_value_get(all, name);
  if (found)
    return found;
  g_autofree const char **names = g_new(const char *, cw_value_count(all) + 1);
  for (size_t i = 0; i < cw_value_count(all); i++)
    names[i] = cw_value_key(all, i);
  g_autofree char *hint = cw_suggest(name, names, cw_value_count(all));
  return cw_fail_null(error, CW_ERROR_INVALID, _("there is no %s \"%s\".%s"), kind, name, hint);
}

char *cw_catalog_free_name(const CwCatalog *catalog, const char *kind, const char *wanted) {
  int stem = (int)strlen(wanted);
  const char *suffix = strrchr(wanted, '_');
  if (suffix && suffix[1] && suffix[1 + strspn(suffix + 1, "0123456789")] == '\0')
    stem = (int)(suffix - wanted);
  char *name = g_strdup(wanted);
  for (int number = 2; cw_catalog_find(catalog, kind, name); number++) {
    g_free(name);
    name = g_strdup_printf("%.*s_%d", stem, wanted, number);
  }
  return name;
}

bool cw_catalog_check_references(const CwCatalog *catalog, const CwField *fields,
                                 const CwValue *values, GError **error) {
  for (const CwField *field = fields; field && field->name; field++) {
    const CwValue *items = field->items ? cw_value_get(values, field->name) : NULL;
    for (size_t i = 0; i < cw_value_count(items); i++)
      if (!cw_catalog_check_references(catalog, field->items, cw_value_item(items, i), error))
        return false;
    const CwValue *name =
        field->kind == CW_FIELD_REFERENCE ? cw_value_get(values, field->name) : NULL;
    if (cw_value_kind(name) == CW_VALUE_TEXT && (field->required || cw_value_text(name)[0]) &&
        !cw_catalog_require(catalog, field->refers_to, cw_value_text(name), error))
      return false;
  }
  return true;
}

const CwMaterial *cw_catalog_material(const CwCatalog *catalog, GQuark name) {
  const CwMaterial *material =
      name < catalog->materials->len ? catalog->materials->pdata[name] : NULL;
  return material ? material : &catalog->missing_material;
}

const CwModel *cw_catalog_model(const CwCatalog *catalog, const char *name) {
  const CwModel *model = g_hash_table_lookup(catalog->models, name);
  return model ? model : catalog->missing_model;
}

const CwScript *cw_catalog_script(const CwCatalog *catalog, const char *path) {
  if (!*path)
    return NULL;
  pthread_mutex_lock(&scripts_lock);
  CwAsset *asset = g_hash_table_lookup(catalog->scripts, path);
  if (!asset) {
    asset = cw_assets_get(catalog->assets, path);
    g_hash_table_insert(catalog->scripts, g_strdup(path), asset);
  }
  pthread_mutex_unlock(&scripts_lock);
  return cw_asset_script(asset);
}

bool cw_catalog_isolates(const CwCatalog *catalog) {
  return catalog->isolates;
}

size_t cw_catalog_type_count(const CwCatalog *catalog) {
  return catalog->types->len;
}

const CwEntityType *cw_catalog_type_at(const CwCatalog *catalog, size_t index) {
  return catalog->types->pdata[index];
}

const CwEntityType *cw_catalog_type(const CwCatalog *catalog, const char *name) {
  return g_hash_table_lookup(catalog->types_by_name, name);
}

const CwValue *cw_catalog_type_defaults(const CwCatalog *catalog, const char *name) {
  const CwValue *defaults = cw_value_get(catalog->type_defaults, name);
  return defaults ? defaults : cw_value_get(catalog->type_defaults, "");
}
