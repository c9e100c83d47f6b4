#include "formats/package.h"

#include "base/file.h"
#include "base/json.h"
#include "formats/archive.h"
#include "formats/cover_file.h"
#include "formats/export_meshes.h"
#include "formats/image_file.h"
#include "formats/level_file.h"
#include "formats/mesh_file.h"
#include "formats/navmesh_file.h"
#include "formats/skeleton_file.h"
#include "formats/wave_file.h"
#include "nav/bake/agent_size.h"
#include "schema/schemas.h"
#include "world/usage.h"

/* Paths in memory are absolute, so the packed level is taken to lie in this folder. */
#define ROOT "/"
#define NAME_DIGITS 20

typedef struct {
  const CwLevel *level;
  CwPackageOptions options;
  GTree *entries;       /* name -> GBytes */
  GHashTable *textures; /* CwImage -> the name of its entry */
  CwValue *manifest, *scene;
  CwValue *images, *meshes, *clips; /* a path in the packed level -> the name of its entry */
  GPtrArray *bakes;
} Writer;

static const char *digest_of(const Writer *writer, GBytes *bytes) {
  return cw_packed_file_digest(cw_packed_files_get(writer->options.cache->files, bytes));
}

/* These return the name, which the writer keeps. */
static const char *add_bytes(Writer *writer, char *name, GBytes *bytes) {
  g_tree_insert(writer->entries, name, bytes);
  return name;
}

/* A name made from the contents holds no user's text, and stores like things once. */
static const char *add_asset(Writer *writer, GBytes *bytes, const char *extension) {
  g_autofree char *name =
      g_strdup_printf("assets/%.*s%s", NAME_DIGITS, digest_of(writer, bytes), extension);
  GTreeNode *same = g_tree_lookup_node(writer->entries, name);
  if (!same)
    return add_bytes(writer, g_steal_pointer(&name), bytes);
  g_bytes_unref(bytes);
  return g_tree_node_key(same);
}

static const char *add_json(Writer *writer, char *name, const CwValue *value, int open_depth) {
  g_autofree char *json = cw_json_format(value, open_depth);
  return add_bytes(writer, name,
                   g_string_free_to_bytes(g_string_append_c(g_string_new(json), '\n')));
}

static GBytes *encode_image(CwPackageCache *cache, const CwImage *image, GError **error) {
  GBytes *bytes = g_hash_table_lookup(cache->images, image);
  if (bytes)
    return g_bytes_ref(bytes);
  bytes = cw_image_encode(image, error);
  if (bytes)
    g_hash_table_insert(cache->images, cw_image_ref(image), g_bytes_ref(bytes));
  return bytes;
}

static const char *add_image(Writer *writer, const CwImage *image, GError **error) {
  const char *name = g_hash_table_lookup(writer->textures, image);
  GBytes *bytes = name ? NULL : encode_image(writer->options.cache, image, error);
  if (bytes) {
    name = add_asset(writer, bytes, ".png");
    g_hash_table_insert(writer->textures, (void *)image, (char *)name);
  }
  return name;
}

static const char *add_mesh(Writer *writer, const CwMesh *mesh, GError **error) {
  for (guint i = 0; i < mesh->surfaces->len; i++) {
    const CwImage *texture = g_array_index(mesh->surfaces, CwSurface, i).look.texture;
    if (texture && !add_image(writer, texture, error))
      return NULL;
  }
  const char *skeleton = mesh->skeleton.bindings->len > 0
                             ? add_asset(writer, cw_skeleton_format(&mesh->skeleton), ".cwskel")
                             : NULL;
  return add_asset(writer, cw_mesh_format(mesh, writer->textures, skeleton), ".cwmesh");
}

static void warn(Writer *writer, const char *cause) {
  if (cause && writer->options.warnings)
    g_ptr_array_add(writer->options.warnings,
                    g_strdup_printf(_("%s; the package lacks it"), cause));
}

/* Points a definition's file field at an entry. Built-in art keeps its name, to stay editable. */
static void redirect(CwValue *values, const char *field, CwValue *table, const char *entry) {
  const char *path = cw_value_get_text(values, field);
  bool builtin = g_str_has_prefix(path, CW_BUILTIN_PREFIX);
  cw_value_set_text(table, builtin ? path : entry, entry);
  g_autofree char *packed = g_strconcat(ROOT, entry, NULL);
  if (!builtin)
    cw_value_set_text(values, field, packed);
}

/* These change `values` into the packed definition, and give its description in the scene. */
typedef CwValue *(*Pack)(Writer *writer, const char *name, CwValue *values, GError **error);

static CwValue *pack_material(Writer *writer, const char *name, CwValue *values, GError **error) {
  CwAsset *texture =
      cw_catalog_material(writer->level->catalog, g_quark_from_string(name))->texture;
  const char *entry = texture ? add_image(writer, cw_asset_image(texture), error) : "";
  if (!entry)
    return NULL;
  if (texture) {
    warn(writer, cw_asset_failure(texture));
    /* The entry is what was cut out, which no name of built-in art stands for. */
    if (cw_value_get(values, CW_KEY_CROP))
      cw_value_set_text(values, "texture", "");
    cw_value_set(values, "crop", NULL);
    redirect(values, "texture", writer->images, entry);
  }
  CwValue *description = cw_value_copy(values);
  cw_value_set_text(description, "texture", entry);
  return description;
}

/* A game gets what the editor worked out, and needn't match names. */
static void describe_rig(CwValue *description, const CwModel *model) {
  const CwRig *rig = cw_model_rig(model);
  if (rig->turn != 0)
    cw_value_set_text(description, CW_KEY_FRONT, "+z");
  for (CwRole role = 0; role < CW_ROLES; role++)
    cw_value_set(description, cw_role_fields[role],
                 rig->clips[role] < 0
                     ? NULL
                     : cw_value_new_text(cw_skeleton_clip(rig->skeleton, rig->clips[role])->name));
  for (CwRole gait = CW_ROLE_WALK; gait <= CW_ROLE_RUN; gait++)
    if (rig->gaits[gait].speed > 0)
      cw_value_set_number(description, gait == CW_ROLE_WALK ? "walk_speed" : "run_speed",
                          round(rig->gaits[gait].speed * 1000) / 1000);
}

static CwValue *pack_model(Writer *writer, const char *name, CwValue *values, GError **error) {
  const CwModel *model = cw_catalog_model(writer->level->catalog, name);
  const char *entry = add_mesh(writer, cw_model_mesh(model), error);
  if (!entry)
    return NULL;
  warn(writer, cw_asset_failure(model->asset));
  /* The entry is what is shown, which no name of built-in art stands for. */
  if (cw_model_mesh(model) != cw_asset_mesh(model->asset))
    cw_value_set_text(values, "mesh", "");
  cw_value_set(values, CW_KEY_HIDE_NODES, NULL);
  cw_value_set(values, CW_KEY_ONLY_NODES, NULL);
  redirect(values, "mesh", writer->meshes, entry);
  CwValue *description = cw_value_copy(values);
  cw_value_set_text(description, "mesh", entry);
  describe_rig(description, model);
  if (cw_model_collision_mesh(model)) {
    g_autoptr(CwMesh) shape = cw_mesh_welded(cw_model_collision_mesh(model));
    cw_value_set_text(description, "collision_mesh",
                      add_asset(writer, cw_mesh_format(shape, NULL, NULL), ".cwmesh"));
  }
  return description;
}

static CwValue *pack_emitter(Writer *writer, const char *name, CwValue *values, GError **error) {
  static const char *const fields[] = {"texture", "mark"};
  g_autoptr(CwValue) description = cw_value_copy(values);
  for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
    const char *path = cw_value_get_text(values, fields[i]);
    if (!*path)
      continue;
    g_autoptr(CwAsset) asset = cw_assets_get(writer->level->assets, path);
    const char *entry = add_image(writer, cw_asset_image(asset), error);
    if (!entry)
      return NULL;
    warn(writer, cw_asset_failure(asset));
    redirect(values, fields[i], writer->images, entry);
    cw_value_set_text(description, fields[i], entry);
  }
  return g_steal_pointer(&description);
}

/* A sound file goes in as it is, since Ogg and FLAC are far smaller than their samples. */
static const char *add_clip(Writer *writer, const char *path) {
  g_autoptr(CwAsset) asset = cw_assets_get(writer->level->assets, path);
  const CwWave *wave = cw_asset_wave(asset);
  warn(writer, cw_asset_failure(asset));
  GBytes *file = NULL;
  if (!cw_asset_failure(asset) && !g_str_has_prefix(path, CW_BUILTIN_PREFIX))
    file = cw_asset_bytes(asset) ? g_bytes_ref(cw_asset_bytes(asset)) : cw_file_read(path, NULL);
  file = file ? file : cw_wave_format(wave);
  const char *start = g_bytes_get_size(file) > 0 ? g_bytes_get_data(file, NULL) : "";
  return add_asset(writer, file, *start == 'O' ? ".ogg" : *start == 'f' ? ".flac" : ".wav");
}

static CwValue *pack_sound(Writer *writer, const char *name, CwValue *values, GError **error) {
  const CwValue *clips = cw_value_get(values, CW_KEY_CLIPS);
  CwValue *entries = cw_value_new_list(), *paths = cw_value_new_list();
  for (size_t i = 0; i < cw_value_count(clips); i++) {
    g_autoptr(CwValue) clip = cw_value_new_map();
    cw_value_set(clip, "path", cw_value_ref(cw_value_item(clips, i)));
    const char *entry = add_clip(writer, cw_value_get_text(clip, CW_KEY_PATH));
    redirect(clip, "path", writer->clips, entry);
    cw_value_append(paths, cw_value_ref(cw_value_get(clip, CW_KEY_PATH)));
    cw_value_append(entries, cw_value_new_text(entry));
  }
  cw_value_set(values, "clips", paths);
  CwValue *description = cw_value_copy(values);
  cw_value_set(description, "clips", entries);
  return description;
}

static bool pack_kind(Writer *writer, CwValue *library, const char *kind, Pack pack,
                      const char *scene_key, GError **error) {
  const CwValue *named = cw_value_get(library, kind);
  g_autoptr(CwValue) packed = cw_value_new_map();
  g_autoptr(CwValue) descriptions = cw_value_new_map();
  for (size_t i = 0; i < cw_value_count(named); i++) {
    g_autoptr(CwValue) values = cw_value_copy(cw_value_item(named, i));
    CwValue *description = pack(writer, cw_value_key(named, i), values, error);
    if (!description)
      return false;
    cw_value_set(descriptions, cw_value_key(named, i), description);
    cw_value_set(packed, cw_value_key(named, i), g_steal_pointer(&values));
  }
  cw_value_set(library, kind, g_steal_pointer(&packed));
  cw_value_set(writer->scene, scene_key, g_steal_pointer(&descriptions));
  return true;
}

/* A file that a field of the user's own names goes in as it is. Gives its entry, or "". */
static const char *pack_file(Writer *writer, const char *path) {
  g_autoptr(GError) error = NULL;
  GBytes *bytes = cw_file_read(path, &error);
  warn(writer, error ? error->message : NULL);
  const char *dot = strrchr(path, '.');
  bool plain = dot && g_regex_match_simple("^\\.[A-Za-z0-9]{1,8}\\z", dot, 0, 0);
  return bytes ? add_asset(writer, bytes, plain ? dot : "") : "";
}

/* Points the `script` in `values` at an entry, which it returns. The new path keeps the file's
 * name, for errors. One that can't be read stays named, so that it fails in play as it did. */
static const char *pack_script(Writer *writer, CwValue *values) {
  const char *path = cw_value_get_text(values, CW_KEY_SCRIPT);
  if (!g_path_is_absolute(path))
    return g_intern_string(path);
  const CwScript *script = cw_catalog_script(writer->level->catalog, path);
  const char *text = cw_script_text(script);
  GBytes *bytes = text ? g_bytes_new(text, strlen(text)) : NULL;
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *packed = g_strdup_printf(ROOT "scripts/%.*s/%s", NAME_DIGITS,
                                            bytes ? digest_of(writer, bytes) : "missing", name);
  cw_value_set_text(values, CW_KEY_SCRIPT, packed);
  if (!bytes) {
    warn(writer, cw_script_failure(script));
    return "";
  }
  const char *entry = add_asset(writer, bytes, CW_SCRIPT_EXTENSION);
  cw_value_set_text(cw_value_unshare_key(writer->manifest, "scripts"), packed + strlen(ROOT),
                    entry);
  return entry;
}

static void pack_defined_scripts(Writer *writer, CwValue *library) {
  for (size_t i = 0; i < cw_value_count(cw_value_get(library, "weapon")); i++)
    pack_script(writer, cw_value_unshare_item(cw_value_unshare_key(library, "weapon"), i));
  if (cw_catalog_type(writer->level->catalog, cw_script_type.schema.name) != &cw_script_type)
    return;
  for (size_t i = 0; i < cw_value_count(cw_value_get(library, "prefab")); i++) {
    CwValue *prefab = cw_value_unshare_item(cw_value_unshare_key(library, "prefab"), i);
    for (size_t j = 0; j < cw_value_count(cw_value_get(prefab, CW_KEY_ENTITIES)); j++)
      if (cw_has_type(cw_value_item(cw_value_get(prefab, CW_KEY_ENTITIES), j), &cw_script_type))
        pack_script(writer,
                    cw_value_unshare_item(cw_value_unshare_key(prefab, CW_KEY_ENTITIES), j));
  }
}

/* Gives the entity's description in the scene. */
static CwValue *pack_entity(Writer *writer, CwLevel *packed, const CwEntity *entity) {
  const CwCatalog *catalog = writer->level->catalog;
  const CwEntityType *type = cw_catalog_type(catalog, entity->type_name);
  CwValue *description =
      cw_value_merge(cw_catalog_type_defaults(catalog, entity->type_name), entity->values);
  cw_value_set_number(description, "id", entity->id);
  for (const CwField *field = type ? type->schema.fields : NULL; field && field->name; field++) {
    const char *path =
        field->kind == CW_FIELD_FILE ? cw_value_get_text(entity->values, field->name) : "";
    if (!g_path_is_absolute(path))
      continue;
    g_autoptr(CwValue) values = cw_value_copy(cw_level_entity(packed, entity->id)->values);
    const char *entry = field->is_script ? pack_script(writer, values) : pack_file(writer, path);
    g_autofree char *within = g_strconcat(*entry ? ROOT : "", entry, NULL);
    if (!field->is_script)
      cw_value_set_text(values, field->name, within);
    cw_level_set_entity(packed, entity->id, values);
    cw_value_set_text(description, field->name, entry);
  }
  return description;
}

static void describe_props(CwValue *props, const CwEntity *entity) {
  for (size_t i = 0; i < entity->part_count; i++) {
    const CwPart *part = &entity->parts[i];
    if (!part->model || part->is_marker)
      continue;
    CwValue *prop = cw_value_new_map();
    cw_value_set_number(prop, "entity", entity->id);
    cw_value_set_text(prop, "model", g_quark_to_string(part->model->name));
    cw_value_set_point(prop, "x", part->mesh_transform.x);
    cw_value_set_point(prop, "y", part->mesh_transform.y);
    cw_value_set_point(prop, "z", part->mesh_transform.z);
    cw_value_set_point(prop, "origin", part->mesh_transform.origin);
    cw_value_append(props, prop);
  }
}

static bool pack_level(Writer *writer, GError **error) {
  g_autoptr(CwValue) library = cw_level_used_definitions(writer->level);
  if (!pack_kind(writer, library, "material", pack_material, "materials", error) ||
      !pack_kind(writer, library, "model", pack_model, "models", error) ||
      !pack_kind(writer, library, "emitter", pack_emitter, "emitters", error) ||
      !pack_kind(writer, library, "sound", pack_sound, "sounds", error))
    return false;

  pack_defined_scripts(writer, library);

  /* This copy is only written, so its catalog, which would look for the packed files, stays. */
  g_autoptr(CwLevel) packed = cw_level_copy(writer->level);
  cw_value_unref(packed->libraries);
  cw_value_unref(packed->definitions);
  g_clear_pointer(&packed->comments, cw_value_unref);
  packed->libraries = cw_value_new_list();
  packed->definitions = g_steal_pointer(&library);

  CwValue *descriptions = cw_value_new_list(), *props = cw_value_new_list();
  g_autoptr(GPtrArray) entities = cw_level_entities(writer->level);
  for (guint i = 0; i < entities->len; i++) {
    cw_value_append(descriptions, pack_entity(writer, packed, entities->pdata[i]));
    describe_props(props, entities->pdata[i]);
  }
  cw_value_set(writer->scene, "entities", descriptions);
  cw_value_set(writer->scene, "props", props);
  cw_value_set_text(writer->manifest, "level",
                    add_bytes(writer, g_strdup("level.cwlevel"), cw_level_format(packed, ROOT)));
  return true;
}

typedef struct {
  const Writer *writer;
  GArray *chunks;
  CwPackedChunk *packed;
} TerrainJob;

static void pack_chunk(size_t index, void *data) {
  const TerrainJob *job = data;
  const Writer *writer = job->writer;
  if (!cw_progress_check(writer->options.progress, NULL))
    return;
  g_autoptr(CwChunkMesh) mesh =
      cw_chunk_mesh_new(writer->level, g_array_index(job->chunks, CwCell, index));
  g_autoptr(CwMesh) render = cw_chunk_render_mesh(mesh, writer->level->catalog);
  g_autoptr(CwMesh) collision = cw_chunk_collision_mesh(mesh, writer->level->catalog);
  job->packed[index] = (CwPackedChunk){mesh->origin, cw_mesh_format(render, writer->textures, NULL),
                                       cw_mesh_format(collision, NULL, NULL)};
  cw_progress_step(writer->options.progress);
}

static void mesh_missing_chunks(const Writer *writer, const GArray *chunks) {
  CwTree *known = &writer->options.cache->chunks;
  g_autoptr(GArray) missing = g_array_new(FALSE, FALSE, sizeof(CwCell));
  for (guint i = 0; i < chunks->len; i++)
    if (!cw_tree_get(known, cw_cell_key(g_array_index(chunks, CwCell, i))))
      g_array_append_val(missing, g_array_index(chunks, CwCell, i));
  g_autofree CwPackedChunk *packed = g_new0(CwPackedChunk, missing->len);
  cw_progress_add_work(writer->options.progress, (int)missing->len);
  cw_parallel_for(missing->len, writer->options.threads, pack_chunk,
                  &(TerrainJob){writer, missing, packed});
  for (guint i = 0; i < missing->len; i++)
    if (packed[i].render)
      cw_tree_set(known, cw_cell_key(g_array_index(missing, CwCell, i)),
                  g_memdup2(&packed[i], sizeof *packed));
}

static bool pack_terrain(Writer *writer, GError **error) {
  g_autoptr(GArray) chunks = cw_terrain_chunks(&writer->level->terrain);
  mesh_missing_chunks(writer, chunks);
  if (!cw_progress_check(writer->options.progress, error))
    return false;
  CwValue *terrain = cw_value_new_list();
  for (guint i = 0; i < chunks->len; i++) {
    CwCell at = g_array_index(chunks, CwCell, i);
    const CwPackedChunk *packed = cw_tree_get(&writer->options.cache->chunks, cw_cell_key(at));
    CwValue *chunk = cw_value_new_map();
    cw_value_set_point(chunk, "origin", packed->origin);
    cw_value_set_text(chunk, "mesh",
                      add_bytes(writer, g_strdup_printf("render/%d_%d.cwmesh", at.x, at.z),
                                g_bytes_ref(packed->render)));
    cw_value_set_text(chunk, "collision_mesh",
                      add_bytes(writer, g_strdup_printf("collision/%d_%d.cwmesh", at.x, at.z),
                                g_bytes_ref(packed->collision)));
    cw_value_append(terrain, chunk);
  }
  cw_value_set(writer->scene, "terrain", terrain);
  return true;
}

/* The bake in the cache that is for the same body, or NULL. */
static const CwBake *earlier_bake(const Writer *writer, const CwLevel *level, const char *name) {
  const GPtrArray *bakes = writer->options.cache->bakes;
  CwAgent agent;
  for (guint i = 0; cw_agent_resolve(level, name, 0, &agent, NULL) && i < bakes->len; i++) {
    const CwBake *bake = bakes->pdata[i];
    if (bake->agent.name == agent.name && bake->agent.radius == agent.radius &&
        bake->agent.height == agent.height)
      return bake;
  }
  return NULL;
}

static const char *pack_cover(Writer *writer, const CwNavmesh *navmesh, guint number) {
  GPtrArray *covers = writer->options.cache->covers;
  g_ptr_array_set_size(covers, (int)MAX(covers->len, number + 1));
  g_autoptr(CwCover) earlier = covers->pdata[number];
  covers->pdata[number] =
      cw_cover_new(navmesh, cw_navmesh_source(navmesh)->level, earlier, writer->options.threads);
  g_autoptr(GArray) points = cw_cover_all(covers->pdata[number], navmesh);
  return add_bytes(writer, g_strdup_printf("navmesh/%u.cover.json", number),
                   cw_cover_format(points));
}

/* Adds its description to `list`, and lends it. NULL if it can't be baked. */
static CwValue *pack_navmesh(Writer *writer, const CwLevel *level, const char *agent, guint number,
                             CwValue *list, GError **error) {
  CwBakeOptions options = {earlier_bake(writer, level, agent), .threads = writer->options.threads,
                           .progress = writer->options.progress};
  g_autoptr(CwNavmesh) navmesh = cw_navmesh_bake(level, agent, &options, error);
  if (!navmesh)
    return NULL;
  g_ptr_array_add(writer->bakes, cw_bake_ref(cw_navmesh_source(navmesh)));
  g_autoptr(CwValue) sidecar = cw_navmesh_sidecar(navmesh);
  const char *file =
      add_bytes(writer, g_strdup_printf("navmesh/%u.navmesh", number), cw_navmesh_format(navmesh));
  CwValue *description = cw_value_new_map();
  cw_value_set_text(description, "agent", agent);
  cw_value_set_text(description, "file", file);
  cw_value_set_text(description, "sidecar",
                    add_json(writer, g_strconcat(file, ".json", NULL), sidecar, 2));
  cw_value_set_text(description, "cover", pack_cover(writer, navmesh, number));
  cw_value_append(list, description);
  return description;
}

static bool pack_navmeshes(Writer *writer, GError **error) {
  g_autoptr(GPtrArray) agents = cw_agent_names(writer->level);
  g_autoptr(GArray) sizes = cw_resized_agents(writer->level);
  g_autoptr(GPtrArray) bakes = writer->bakes =
      g_ptr_array_new_with_free_func((GDestroyNotify)cw_bake_unref);
  g_autoptr(CwValue) of_agents = cw_value_new_list();
  g_autoptr(CwValue) of_npcs = cw_value_new_list();
  for (guint i = 0; i < agents->len; i++)
    if (!pack_navmesh(writer, writer->level, agents->pdata[i], i, of_agents, error))
      return false;
  for (guint i = 0; i < sizes->len; i++) {
    CwAgentSize size = g_array_index(sizes, CwAgentSize, i);
    g_autoptr(CwLevel) sized = cw_agent_size_level(writer->level, size);
    CwValue *description = pack_navmesh(writer, sized, size.agent, agents->len + i, of_npcs, error);
    if (!description)
      return false;
    cw_value_set_number(description, "radius", size.radius);
    cw_value_set_number(description, "height", size.height);
  }
  g_ptr_array_unref(writer->options.cache->bakes);
  writer->options.cache->bakes = g_steal_pointer(&bakes);
  cw_value_set(writer->manifest, "navmeshes", g_steal_pointer(&of_agents));
  cw_value_set(writer->manifest, "npc_navmeshes", g_steal_pointer(&of_npcs));
  return true;
}

static void describe_entry(const Writer *writer, GTreeNode *entry, CwValue *files) {
  CwValue *file = cw_value_new_map();
  cw_value_set_number(file, "size", (double)g_bytes_get_size(g_tree_node_value(entry)));
  cw_value_set_text(file, "sha256", digest_of(writer, g_tree_node_value(entry)));
  cw_value_set(files, g_tree_node_key(entry), file);
}

static void share_assets(Writer *writer) {
  CwValue *files = cw_value_new_map();
  for (GTreeNode *node = g_tree_node_first(writer->entries); node; node = g_tree_node_next(node)) {
    char *name = g_tree_node_key(node);
    if (!g_str_has_prefix(name, "assets/"))
      continue;
    describe_entry(writer, node, files);
    g_tree_insert(writer->options.shared, g_strdup(name), g_bytes_ref(g_tree_node_value(node)));
  }
  for (size_t i = 0; i < cw_value_count(files); i++)
    g_tree_remove(writer->entries, cw_value_key(files, i));
  cw_value_set_text(writer->manifest, "shared", CW_SHARED_ARCHIVE);
  cw_value_set(writer->manifest, "shared_files", files);
}

static void add_manifest(Writer *writer) {
  CwValue *manifest = writer->manifest, *files = cw_value_new_map();
  cw_value_set_text(manifest, "format", CW_PACKAGE_FORMAT);
  cw_value_set_number(manifest, "version", writer->options.shared ? CW_PACKAGE_VERSION : 1);
  if (writer->options.shared)
    share_assets(writer);
  cw_value_set_text(manifest, "title", cw_value_get_text(writer->level->settings, CW_KEY_TITLE));
  cw_value_set_text(manifest, "scene", add_json(writer, g_strdup("scene.json"), writer->scene, 2));
  cw_value_set(manifest, "images", cw_value_ref(writer->images));
  cw_value_set(manifest, "meshes", cw_value_ref(writer->meshes));
  cw_value_set(manifest, "clips", cw_value_ref(writer->clips));
  for (GTreeNode *node = g_tree_node_first(writer->entries); node; node = g_tree_node_next(node))
    describe_entry(writer, node, files);
  cw_value_set(manifest, "files", files);
  add_json(writer, g_strdup(CW_PACKAGE_MANIFEST), manifest, 2);
}

static gboolean add_size(void *name, void *bytes, void *total) {
  *(uint64_t *)total += g_bytes_get_size(bytes);
  return FALSE;
}

static void list_contents(GTree *entries, CwValue *contents) {
  static const struct {
    const char *kind, *label, *pattern;
  } kinds[] = {
      {"level", N_("Level and entities"), "^[^/]*$"},
      {"navmeshes", N_("Navmeshes"), "^navmesh/"},
      {"render", N_("Terrain to draw"), "^render/"},
      {"collision", N_("Terrain to collide with"), "^collision/"},
      {"models", N_("Models"), "\\.cw(mesh|skel)$"},
      {"textures", N_("Textures"), "\\.png$"},
      {"clips", N_("Sounds"), "\\.(wav|ogg|flac)$"},
      {"scripts", N_("Scripts"), "\\.lua$"},
      {"other", N_("Other files"), ""},
  };
  double files[G_N_ELEMENTS(kinds)] = {0}, bytes[G_N_ELEMENTS(kinds)] = {0};
  for (GTreeNode *node = g_tree_node_first(entries); node; node = g_tree_node_next(node)) {
    size_t kind = 0;
    while (!g_regex_match_simple(kinds[kind].pattern, g_tree_node_key(node), 0, 0))
      kind++;
    files[kind]++;
    bytes[kind] += (double)g_bytes_get_size(g_tree_node_value(node));
  }
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    if (files[i] == 0)
      continue;
    CwValue *item = cw_value_new_map();
    cw_value_set_text(item, "kind", kinds[i].kind);
    cw_value_set_text(item, "label", _(kinds[i].label));
    cw_value_set_number(item, "files", files[i]);
    cw_value_set_number(item, "bytes", bytes[i]);
    cw_value_append(contents, item);
  }
}

GBytes *cw_package_format(const CwLevel *level, const CwPackageOptions *options, GError **error) {
  g_autoptr(GTree) entries = cw_archive_entries_new();
  g_autoptr(GHashTable) textures = g_hash_table_new(NULL, NULL);
  g_autoptr(CwValue) manifest = cw_value_new_map();
  g_autoptr(CwValue) scene = cw_value_new_map();
  g_autoptr(CwValue) images = cw_value_new_map();
  g_autoptr(CwValue) meshes = cw_value_new_map();
  g_autoptr(CwValue) clips = cw_value_new_map();
  Writer writer = {level,    options ? *options : (CwPackageOptions){0},
                   entries,  textures,
                   manifest, scene,
                   images,   meshes,
                   clips};
  g_autoptr(CwPackageCache) own_cache = cw_package_cache_new();
  if (!writer.options.cache)
    writer.options.cache = own_cache;
  CwPackageCache *cache = writer.options.cache;
  cw_package_cache_sync(cache, level);
  cw_value_set(scene, "settings", cw_fields_complete(cw_level_fields, level->settings));
  if (!pack_navmeshes(&writer, error) || !pack_level(&writer, error) ||
      !pack_terrain(&writer, error))
    return NULL;
  add_manifest(&writer);
  if (writer.options.contents)
    list_contents(entries, writer.options.contents);
  uint64_t total = 0;
  g_tree_foreach(entries, add_size, &total);
  if (total > CW_MAX_FILE_BYTES)
    return cw_fail_null(error, CW_ERROR_LIMIT,
                        _("the package would unpack to more than the limit of 4 GiB"));
  GBytes *bytes = cw_archive_format(
      entries, (CwArchiveOptions){writer.options.threads, writer.options.progress, cache->files},
      error);
  cw_packed_files_sweep(cache->files);
  return bytes;
}

bool cw_package_save(const CwLevel *level, const char *path, const CwPackageOptions *options,
                     GError **error) {
  g_autoptr(GBytes) bytes = cw_package_format(level, options, error);
  return bytes &&
         cw_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}
