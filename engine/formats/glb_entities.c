/* A level's entities as glTF nodes, with their models, clips, lights and wires. */
#include "formats/glb_scene.h"

#include "base/file.h"
#include "formats/gltf_clips.h"
#include "formats/godot.h"
#include "schema/definitions.h"
#include "world/wiring.h"

/* Each instance that moves needs a skeleton of its own. */
#define MOST_BONES 50000
#define DOOR_KEYS 8

typedef struct {
  CwGlbScene scene;
  const char *folder;
  GHashTable *meshes[CW_GLTF_SKINNED + 1]; /* CwMesh -> its index */
  CwWiring *wiring;
  CwGltfNode *wired; /* for each of its parts */
  size_t bones;
} Writer;

static int mesh_index(const Writer *writer, const CwMesh *mesh, const char *name,
                      CwGltfMeshKind kind) {
  void *index = NULL;
  if (!g_hash_table_lookup_extended(writer->meshes[kind], mesh, NULL, &index)) {
    index = GINT_TO_POINTER(cw_gltf_add_mesh(writer->scene.gltf, name, mesh, kind));
    g_hash_table_insert(writer->meshes[kind], (void *)mesh, index);
  }
  return GPOINTER_TO_INT(index);
}

static CwGltfNode add_mesh(const Writer *writer, CwGltfNode parent, const CwModel *model,
                           const CwTransform *pose, CwGltfMeshKind kind) {
  bool is_shape = kind == CW_GLTF_BARE;
  g_autofree char *name =
      g_strconcat(g_quark_to_string(model->name), is_shape ? "_body" : "_mesh", NULL);
  const CwMesh *mesh = is_shape ? cw_model_collision_mesh(model) : cw_model_mesh(model);
  CwGltfNode node = cw_gltf_add_node(writer->scene.gltf, &parent, name, pose,
                                     mesh_index(writer, mesh, name, kind));
  if (is_shape)
    cw_glb_command(node, "-colonly");
  return node;
}

static void add_clip(const Writer *writer, CwGltfNode owner, const char *clip, bool loops,
                     const GArray *tracks, const int *nodes) {
  g_autofree char *name = g_strdup_printf("%s %s", cw_value_get_text(owner.values, "name"), clip);
  g_autofree char *for_godot = writer->scene.for_godot ? cw_godot_clip_name(name, loops) : NULL;
  cw_gltf_add_clip(writer->scene.gltf, for_godot ? for_godot : name, tracks, nodes);
}

/* Each instance gets the clip that it plays, and the first of a model all the others too. */
static bool add_animated(Writer *writer, CwGltfNode node, const CwPart *part,
                         const CwTransform *pose) {
  const CwMesh *mesh = cw_model_mesh(part->model);
  const CwSkeleton *skeleton = &mesh->skeleton;
  int playing = cw_part_clip(part);
  bool is_first = !g_hash_table_contains(writer->meshes[CW_GLTF_SKINNED], mesh);
  if (!cw_skeleton_is_animated(skeleton) || mesh->triangles->len == 0 || (playing < 0 && !is_first))
    return false;
  if ((writer->bones += skeleton->nodes->len) > MOST_BONES) {
    cw_warn(writer->scene.warnings,
            _("some of model \"%s\" stand at rest, since the scene has its limit of 50,000 bones"),
            g_quark_to_string(part->model->name));
    return false;
  }
  CwGltfNode root = cw_gltf_add_node(writer->scene.gltf, &node, "skeleton", pose, -1);
  g_autofree int *nodes =
      cw_gltf_add_skeleton(writer->scene.gltf, skeleton, root,
                           add_mesh(writer, root, part->model, NULL, CW_GLTF_SKINNED));
  for (int i = 0; i < (int)skeleton->animations->len; i++)
    if (is_first || i == playing)
      add_clip(writer, node, cw_skeleton_clip(skeleton, i)->name, i == playing,
               cw_skeleton_clip(skeleton, i)->tracks, nodes);
  return true;
}

/* Where a door's leaf is in the door's own space. Every motion is a shift and a turn about Y. */
static CwPose leaf_pose(const CwPart *door, const CwModel *model, double opening) {
  CwPart upright = *door;
  upright.transform = cw_transform_identity();
  CwTransform shut = cw_door_pose(&upright, model, 0), back = cw_transform_invert(&shut),
              moved = cw_door_pose(&upright, model, opening);
  moved = cw_transform_compose(&moved, &back);
  double half_turn = atan2(-moved.x.z, moved.x.x) / 2;
  return (CwPose){moved.origin, {0, sin(half_turn), 0, cos(half_turn)}, {1, 1, 1}};
}

static void add_opening(const Writer *writer, CwGltfNode node, CwGltfNode leaf, const CwPart *door,
                        const CwModel *model) {
  g_autoptr(GArray) times = g_array_new(false, false, sizeof(float)),
                    shifts = g_array_new(false, false, sizeof(float)),
                    turns = g_array_new(false, false, sizeof(float)),
                    tracks = g_array_new(false, false, sizeof(CwAnimationTrack));
  for (int key = 0; key <= DOOR_KEYS; key++) {
    float time = (float)key / DOOR_KEYS;
    CwPose pose = leaf_pose(door, model, time);
    CwVec3 at = pose.translation;
    g_array_append_val(times, time);
    g_array_append_vals(shifts, (float[]){(float)at.x, (float)at.y, (float)at.z}, 3);
    g_array_append_vals(turns, (float[]){0, (float)pose.rotation[1], 0, (float)pose.rotation[3]},
                        4);
  }
  g_array_append_vals(tracks,
                      (CwAnimationTrack[]){{0, CW_TRACK_TRANSLATION, .times = times, shifts},
                                           {0, CW_TRACK_ROTATION, .times = times, turns}},
                      2);
  add_clip(writer, node, "open", false, tracks, &leaf.index);
}

/* One with no model of its own is the plain leaf that play shows. Bodies meet its box. */
static void add_door(const Writer *writer, CwGltfNode node, const CwPart *door) {
  CwGltf *gltf = writer->scene.gltf;
  const CwModel *model = *cw_part_text(door, CW_KEY_MODEL)
                             ? door->model
                             : cw_catalog_model(writer->scene.level->catalog, "marker_door");
  CwGltfNode leaf = cw_gltf_add_node(gltf, &node, "leaf", NULL, -1);
  CwPose pose =
      leaf_pose(door, model, cw_part_bool(door, CW_KEY_OPEN) && !cw_part_bool(door, CW_KEY_LOCKED));
  cw_gltf_set_pose(leaf, &pose);
  CwPart upright = *door;
  upright.transform = cw_transform_identity();
  CwTransform shut = cw_door_pose(&upright, model, 0);
  add_mesh(writer, leaf, model, &shut, CW_GLTF_LOOKS);
  add_opening(writer, node, leaf, door, model);
  if (!writer->scene.for_godot)
    return;
  g_autoptr(CwMesh) box = cw_mesh_new();
  cw_mesh_begin_surface(box, "", "");
  cw_mesh_add_box(box, cw_part_box(door), cw_color(0xffffffff));
  cw_glb_command(cw_gltf_add_node(gltf, &leaf, "door_body", NULL,
                                  cw_gltf_add_mesh(gltf, "door_body", box, CW_GLTF_BARE)),
                 "-colonly");
}

static void add_light(const Writer *writer, CwGltfNode node, const CwPart *part) {
  g_autoptr(CwValue) light =
      cw_glb_light(&writer->scene, "point", cw_part_text(part, CW_KEY_COLOR),
                   cw_part_number(part, CW_KEY_INTENSITY) * cw_part_bool(part, CW_KEY_ON));
  cw_value_set_number(light, "range", cw_part_number(part, CW_KEY_RANGE));
  cw_gltf_set_light(writer->scene.gltf, node, light);
}

/* `inward` leads from the world to the node's space. */
static void add_contents(Writer *writer, CwGltfNode node, const CwPart *part,
                         const CwTransform *inward) {
  bool has_own_model = !part->is_marker || (part->type->traits & CW_TRAIT_ANIMATED &&
                                            *cw_part_text(part, CW_KEY_MODEL));
  if (part->model && has_own_model)
    cw_glb_warn_of(&writer->scene, part->model->asset);
  if (part->type == &cw_door_type) {
    add_door(writer, node, part);
  } else if (part->model && has_own_model) {
    CwTransform pose = cw_transform_compose(inward, &part->mesh_transform);
    if (!add_animated(writer, node, part, &pose))
      add_mesh(writer, node, part->model, &pose, CW_GLTF_LOOKS);
    if (writer->scene.for_godot && !part->is_marker && cw_model_collision_mesh(part->model))
      add_mesh(writer, node, part->model, &pose, CW_GLTF_BARE);
  }
  if (part->type == &cw_light_type)
    add_light(writer, node, part);
  if (part->type->link) {
    CwTransform end = cw_transform_identity();
    end.origin = cw_transform_point(inward, cw_value_point(cw_part_get(part, CW_KEY_TO)));
    cw_gltf_add_node(writer->scene.gltf, &node, "to", &end, -1);
  }
}

/* Paths are made relative, since where the files lie on this machine is no one else's concern. */
static CwGltfNode add_described(const Writer *writer, CwGltfNode parent, const char *name,
                                const CwTransform *pose, CwId id, const CwValue *own) {
  static const char *const in_node[] = {"at", "yaw", "pitch", "roll", "scale", "tiled"};
  const CwCatalog *catalog = writer->scene.level->catalog;
  const char *type_name = cw_value_get_text(own, CW_KEY_TYPE);
  const CwEntityType *type = cw_catalog_type(catalog, type_name);
  g_autoptr(CwValue) values = cw_value_merge(cw_catalog_type_defaults(catalog, type_name), own);
  CwValue *extras = cw_fields_map_paths(type ? type->schema.fields : NULL, values, cw_path_relative,
                                        writer->folder);
  for (size_t i = 0; i < G_N_ELEMENTS(in_node); i++)
    cw_value_set(extras, in_node[i], NULL);
  cw_value_set_number(extras, "id", id);
  CwGltfNode node = cw_gltf_add_node(writer->scene.gltf, &parent, name, pose, -1);
  cw_value_set(node.values, "extras", extras);
  return node;
}

/* A prefab's member gets a node of its own, unless it is only scenery. */
static void add_part(Writer *writer, CwGltfNode node, CwPartRef ref, CwTransform inward) {
  const CwPart *part = ref.part;
  if (part->instances && !(part->type->traits & CW_TRAIT_SCENERY)) {
    const char *name = cw_part_text(part, CW_KEY_NAME);
    CwTransform pose = cw_transform_compose(&inward, &part->transform);
    node = add_described(writer, node, *name ? name : part->type_name, &pose, ref.entity->id,
                         part->values);
    cw_value_set_number(cw_value_unshare_key(node.values, "extras"), "member",
                        (double)(part - ref.entity->parts));
    inward = cw_transform_invert(&part->transform);
  }
  int wired = cw_wiring_find(writer->wiring, cw_part_key(ref));
  if (wired >= 0)
    writer->wired[wired] = node;
  add_contents(writer, node, part, &inward);
}

static void add_entity(Writer *writer, CwGltfNode group, const CwEntity *entity) {
  g_autofree char *name = *cw_value_get_text(entity->values, CW_KEY_NAME)
                              ? g_strdup(cw_entity_title(entity))
                              : g_strdup_printf("%s_%u", cw_entity_title(entity), entity->id);
  CwTransform pose = cw_entity_pose(entity->values);
  CwGltfNode node = add_described(writer, group, name, &pose, entity->id, entity->values);
  for (size_t i = 0; i < entity->part_count; i++)
    add_part(writer, node, (CwPartRef){entity, &entity->parts[i]}, cw_transform_invert(&pose));
}

static void add_wires(const Writer *writer) {
  for (guint i = 0; i < writer->wiring->wires->len; i++) {
    const CwWire *wire = cw_wiring_wire(writer->wiring, i);
    CwValue *item = cw_value_new_map();
    cw_value_set_text(item, CW_KEY_ON, wire->event->name);
    cw_value_set_text(item, CW_KEY_DO, wire->action->name);
    cw_value_set_number(item, "node", writer->wired[wire->to].index);
    cw_value_set_number(item, "id", cw_wiring_part(writer->wiring, wire->to).entity->id);
    cw_value_set_number(item, CW_KEY_DELAY, wire->delay);
    cw_value_set_bool(item, CW_KEY_ONCE, wire->once);
    cw_value_append_to(cw_value_unshare_key(writer->wired[wire->from].values, "extras"), "wired_to",
                       item);
  }
}

void cw_glb_add_entities(const CwGlbScene *scene, const char *folder) {
  g_autoptr(GHashTable) looks = g_hash_table_new(NULL, NULL), shapes = g_hash_table_new(NULL, NULL),
                        skins = g_hash_table_new(NULL, NULL);
  g_autoptr(CwWiring) wiring = cw_wiring_new(scene->level);
  g_autofree CwGltfNode *wired = g_new0(CwGltfNode, wiring->parts->len + 1);
  Writer writer = {*scene, folder, {looks, shapes, skins}, wiring, wired};
  CwGltfNode group = cw_gltf_add_node(scene->gltf, NULL, "entities", NULL, -1);
  g_autoptr(GPtrArray) entities = cw_level_entities(scene->level);
  for (guint i = 0; i < entities->len; i++)
    add_entity(&writer, group, entities->pdata[i]);
  add_wires(&writer);
}
