/* A warden with a skin and seven clips, and a windmill. Both face +Z, as glTF has it. Each joint
 * turns about one axis, so a clip is a function from its time to angles. */
#include "kit.h"

#include "base/json.h"

enum {
  KEYS = 16,
  MOST_JOINTS = 8,
  BYTE = 5121, /* OpenGL's numbers, which glTF uses */
  FLOAT = 5126
};

typedef struct {
  const char *name;
  int parent;
  CwVec3 at, axis;
  void (*build)(CwShaper *shaper);
} Joint;

typedef struct {
  const char *name;
  double seconds;
  void (*pose)(double fraction, double *degrees);
} Clip;

typedef struct {
  CwValue *root;
  GByteArray *binary;
} Document;

static CwValue *add_item(CwValue *map, const char *key, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Appends what is written in JSON, with ' for ". */
static CwValue *add_item(CwValue *map, const char *key, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdelimit(g_strdup_vprintf(format, arguments), "'", '"');
  va_end(arguments);
  CwValue *item = cw_json_parse(text, key, 1, NULL);
  cw_value_append_to(map, key, item);
  return item;
}

static int add_accessor(const Document *document, const void *data, size_t size, size_t count,
                        int component, const char *rest) {
  int index = (int)cw_value_count(cw_value_get(document->root, "accessors"));
  add_item(document->root, "bufferViews", "{'buffer':0,'byteOffset':%u,'byteLength':%zu}",
           document->binary->len, size);
  add_item(document->root, "accessors", "{'bufferView':%d,'count':%zu,'componentType':%d,%s}",
           index, count, component, rest);
  g_byte_array_append(document->binary, data, (guint)size);
  return index;
}

/* With no normals, its faces are flat. */
static void add_mesh(const Document *document, const CwMesh *mesh, const guint *joint_ends) {
  size_t count = (size_t)3 * mesh->triangles->len;
  g_autofree float *positions = g_new(float, 3 * count), *weights = g_new0(float, 4 * count);
  g_autofree uint8_t *colors = g_new(uint8_t, 4 * count), *joints = g_new0(uint8_t, 4 * count);
  for (size_t i = 0, joint = 0; i < count; i++) {
    const CwVertex *vertex =
        &g_array_index(mesh->vertices, CwVertex,
                       g_array_index(mesh->triangles, CwTriangle, i / 3).vertices[i % 3]);
    while (i / 3 >= joint_ends[joint])
      joint++;
    memcpy(positions + 3 * i, vertex->position, sizeof vertex->position);
    for (int channel = 0; channel < 4; channel++)
      colors[4 * i + channel] = (uint8_t)lround(255 * pow(vertex->color[channel] / 255.0, 2.2));
    joints[4 * i] = (uint8_t)joint;
    weights[4 * i] = 1;
  }
  CwBox box = mesh->bounds;
  g_autofree char *bounds =
      g_strdup_printf("'type':'VEC3','min':[%.9g,%.9g,%.9g],'max':[%.9g,%.9g,%.9g]", box.low.x,
                      box.low.y, box.low.z, box.high.x, box.high.y, box.high.z);
  int first = add_accessor(document, positions, 12 * count, count, FLOAT, bounds);
  add_accessor(document, colors, 4 * count, count, BYTE, "'type':'VEC4','normalized':true");
  add_accessor(document, joints, 4 * count, count, BYTE, "'type':'VEC4'");
  add_accessor(document, weights, 16 * count, count, FLOAT, "'type':'VEC4'");
  add_item(document->root, "materials", "{'pbrMetallicRoughness':{'metallicFactor':0}}");
  add_item(document->root, "meshes",
           "{'primitives':[{'material':0,'attributes':{'POSITION':%d,'COLOR_0':%d,'JOINTS_0':%d,'"
           "WEIGHTS_0':%d}}]}",
           first, first + 1, first + 2, first + 3);
}

static void add_skin(const Document *document, const char *name, const Joint *joints, int count) {
  float inverse_binds[MOST_JOINTS][16] = {{0}};
  CwValue *nodes[MOST_JOINTS], *skin = add_item(document->root, "skins", "{}");
  for (int i = 0; i < count; i++) {
    CwVec3 offset = i > 0 ? cw_subtract(joints[i].at, joints[joints[i].parent].at) : joints[i].at;
    nodes[i] = add_item(document->root, "nodes", "{'name':'%s','translation':[%g,%g,%g]}",
                        joints[i].name, offset.x, offset.y, offset.z);
    if (i > 0)
      add_item(nodes[joints[i].parent], "children", "%d", i);
    add_item(skin, "joints", "%d", i);
    inverse_binds[i][0] = inverse_binds[i][5] = inverse_binds[i][10] = inverse_binds[i][15] = 1;
    cw_vec3_store(cw_scale(joints[i].at, -1), &inverse_binds[i][12]);
  }
  cw_value_set_number(skin, "inverseBindMatrices",
                      add_accessor(document, inverse_binds, (size_t)count * sizeof inverse_binds[0],
                                   (size_t)count, FLOAT, "'type':'MAT4'"));
  add_item(document->root, "nodes", "{'name':'%s','mesh':0,'skin':0}", name);
  add_item(document->root, "scenes", "{'nodes':[0,%d]}", count);
}

static void add_clip(const Document *document, const Clip *clip, const Joint *joints, int count) {
  float times[KEYS + 1], turns[MOST_JOINTS][KEYS + 1][4];
  for (int key = 0; key <= KEYS; key++) {
    double degrees[MOST_JOINTS] = {0};
    times[key] = (float)(clip->seconds * key / KEYS);
    clip->pose((double)key / KEYS, degrees);
    for (int i = 0; i < count; i++) {
      cw_vec3_store(cw_scale(joints[i].axis, sin(degrees[i] * G_PI / 360)), turns[i][key]);
      turns[i][key][3] = (float)cos(degrees[i] * G_PI / 360);
    }
  }
  g_autofree char *range = g_strdup_printf("'type':'SCALAR','min':[0],'max':[%.9g]", times[KEYS]);
  int input = add_accessor(document, times, sizeof times, KEYS + 1, FLOAT, range);
  CwValue *animation = add_item(document->root, "animations", "{'name':'%s'}", clip->name);
  for (int i = 0; i < count; i++) {
    add_item(animation, "samplers", "{'input':%d,'output':%d}", input,
             add_accessor(document, turns[i], sizeof turns[i], KEYS + 1, FLOAT, "'type':'VEC4'"));
    add_item(animation, "channels", "{'sampler':%d,'target':{'node':%d,'path':'rotation'}}", i, i);
  }
}

/* Both lists end with a NULL name. */
static void write_figure(const char *folder, const char *name, const Joint *joints,
                         const Clip *clips) {
  g_autoptr(CwValue) root =
      cw_json_parse("{\"asset\":{\"version\":\"2.0\"},\"scene\":0}", name, 1, NULL);
  g_autoptr(GByteArray) binary = g_byte_array_new();
  Document document = {root, binary};
  CwShaper shaper = shaper_new();
  g_autoptr(CwMesh) mesh = shaper.mesh;
  guint ends[MOST_JOINTS] = {0};
  int count = 0;
  for (; joints[count].name; count++) {
    cw_shape_place(&shaper, joints[count].at, 0, 0, 0);
    joints[count].build(&shaper);
    ends[count] = mesh->triangles->len;
  }
  add_mesh(&document, mesh, ends);
  add_skin(&document, name, joints, count);
  for (; clips->name; clips++)
    add_clip(&document, clips, joints, count);
  g_autofree char *encoded = g_base64_encode(binary->data, binary->len);
  add_item(root, "buffers", "{'byteLength':%u,'uri':'data:application/octet-stream;base64,%s'}",
           binary->len, encoded);
  g_autofree char *text = cw_json_format(root, 2);
  write_file(folder, name, ".gltf", text, strlen(text));
}

#define TUNIC 0xb0402f
#define IRON 0x70757f
#define WOOD 0x6e4526
enum {
  BODY,
  HEAD,
  LEFT_LEG,
  RIGHT_LEG,
  LEFT_ARM,
  RIGHT_ARM
};

static void body(CwShaper *shaper) {
  CW_LATHE(shaper, 8, {0, 0.66, TUNIC}, {0.3, 0.66, TUNIC}, {0.24, 0.92, WOOD}, {0.24, 1, TUNIC},
           {0.3, 1.32, IRON}, {0.12, 1.44, IRON}, {0, 1.44});
}

static void head(CwShaper *shaper) {
  CW_LATHE(shaper, 8, {0, 0, 0xe8b890}, {0.15, 0.03, 0xe8b890}, {0.17, 0.2, IRON}, {0.3, 0.2, IRON},
           {0.17, 0.26, IRON}, {0.1, 0.37, IRON}, {0, 0.4});
  for (int side = -1; side <= 1; side += 2)
    cw_shape_block(shaper, cw_vec3(0.06 * side, 0.14, 0.155), cw_vec3(0.035, 0.04, 0.03), 0x24262c);
}

static void leg(CwShaper *shaper) {
  cw_shape_pole(shaper, 6, cw_vec3(0, -0.66, 0), cw_vec3(0, 0, 0), 0.075, 0.1, 0x3c4048);
  cw_shape_block(shaper, cw_vec3(0, -0.71, 0.04), cw_vec3(0.16, 0.14, 0.26), WOOD);
}

static void arm(CwShaper *shaper) {
  cw_shape_pole(shaper, 6, cw_vec3(0, -0.5, 0), cw_vec3(0, 0.04, 0), 0.06, 0.09, TUNIC);
  cw_shape_lump(shaper, cw_vec3(0, -0.54, 0), cw_vec3(0.07, 0.07, 0.07), 0, 0xd0a078, 0xe8b890);
}

static void arm_with_club(CwShaper *shaper) {
  arm(shaper);
  cw_shape_pole(shaper, 6, cw_vec3(0, -0.56, -0.1), cw_vec3(0, -0.46, 0.6), 0.025, 0.075, WOOD);
}

static void stride(double *degrees, double swing) {
  degrees[LEFT_LEG] = degrees[RIGHT_ARM] = swing;
  degrees[RIGHT_LEG] = degrees[LEFT_ARM] = -swing;
}

static void idle(double fraction, double *degrees) {
  degrees[HEAD] = 25 * sin(2 * G_PI * fraction);
  degrees[LEFT_ARM] = degrees[RIGHT_ARM] = 4 * cos(2 * G_PI * fraction);
}

static void walk(double fraction, double *degrees) {
  stride(degrees, 26 * sin(2 * G_PI * fraction));
}

static void run(double fraction, double *degrees) {
  stride(degrees, 48 * sin(2 * G_PI * fraction));
  degrees[BODY] = 7;
}

static void attack(double fraction, double *degrees) {
  degrees[RIGHT_ARM] = -150 * sin(G_PI * fraction * fraction);
  degrees[BODY] = -8 * sin(2 * G_PI * fraction);
}

static void hit(double fraction, double *degrees) {
  degrees[BODY] = -14 * sin(G_PI * fraction);
}

static void jump(double fraction, double *degrees) {
  stride(degrees, 40 * sin(G_PI * fraction));
}

static void die(double fraction, double *degrees) {
  degrees[BODY] = -84 * fraction * fraction;
  degrees[LEFT_ARM] = degrees[RIGHT_ARM] = -160 * fraction;
}

static void tower(CwShaper *shaper) {
  CW_LATHE(shaper, 8, {0, 0, 0x8d929c}, {1.3, 0, 0x8d929c}, {1.24, 0.6, 0xf0e6d2}, {0.9, 3.6, WOOD},
           {1.12, 3.6, 0xb0402f}, {0.7, 4.5, 0xb0402f}, {0, 5});
  cw_shape_block(shaper, cw_vec3(0, 0.75, 1.12), cw_vec3(0.7, 1.5, 0.3), WOOD);
}

static void sails(CwShaper *shaper) {
  CwVec3 hub = shaper->place.origin;
  cw_shape_pole(shaper, 6, cw_vec3(0, 0, -0.7), cw_vec3(0, 0, 0.15), 0.14, 0.14, WOOD);
  for (int i = 0; i < 4; i++) {
    cw_shape_place(shaper, hub, 0, 0, 45 + 90 * i);
    cw_shape_block(shaper, cw_vec3(0, 1.1, 0), cw_vec3(0.09, 2.2, 0.09), WOOD);
    cw_shape_block(shaper, cw_vec3(0.3, 1.35, 0), cw_vec3(0.52, 1.6, 0.03), 0xf6f5f0);
  }
}

static void turn(double fraction, double *degrees) {
  degrees[1] = -360 * fraction;
}

void write_figures(const char *folder) {
  const CwVec3 x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1};
  write_figure(folder, "warden",
               (Joint[]){{"body", -1, {0, 0, 0}, x, body},
                         {"head", BODY, {0, 1.42, 0}, y, head},
                         {"leg_left", BODY, {0.13, 0.78, 0}, x, leg},
                         {"leg_right", BODY, {-0.13, 0.78, 0}, x, leg},
                         {"arm_left", BODY, {0.36, 1.3, 0}, x, arm},
                         {"arm_right", BODY, {-0.36, 1.3, 0}, x, arm_with_club},
                         {NULL}},
               (Clip[]){{"Idle", 4, idle},
                        {"Walk", 1, walk},
                        {"Run", 0.625, run},
                        {"Attack", 0.75, attack},
                        {"Hit", 0.375, hit},
                        {"Jump", 0.75, jump},
                        {"Death", 0.75, die},
                        {NULL}});
  write_figure(
      folder, "windmill",
      (Joint[]){{"tower", -1, {0, 0, 0}, y, tower}, {"sails", 0, {0, 3.8, 1.4}, z, sails}, {NULL}},
      (Clip[]){{"Turn", 8, turn}, {NULL}});
}
