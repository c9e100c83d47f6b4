/* Every reader of text against every way in which people save a file, and every writer against a
 * comma-decimal locale and a name full of markup. */
#include "support/program.h"

#include "base/file.h"
#include "base/json.h"
#include "document/formats.h"
#include "formats/image_file.h"
#include "formats/library.h"
#include "formats/mesh_file.h"
#include "import/import.h"
#include "net/recording.h"

#include <glib/gstdio.h>
#include <locale.h>

#define ODD_NAME "=<b>&amp; \"é\" 'x' \\ ../%s #1,\n]]>"
#define BOM "\xef\xbb\xbf"

static char *text_of(GBytes *taken) {
  g_autoptr(GBytes) bytes = taken;
  return g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
}

/* These give a text that differs if what was read does, or NULL with an error. */

static char *read_level(const char *path, GError **error) {
  g_autoptr(CwLevel) level = cw_level_open(path, NULL, error);
  g_autofree char *folder = g_path_get_dirname(path);
  if (level)
    g_clear_pointer(&level->comments, cw_value_unref);
  return level ? text_of(cw_level_format(level, folder)) : NULL;
}

static char *read_library(const char *path, GError **error) {
  g_autoptr(CwValue) library = cw_library_load(path, error);
  return library ? cw_json_format(library, 0) : NULL;
}

static char *read_operations(const char *path, GError **error) {
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  g_autofree char *text = cw_file_read_text(path, NULL, error), *folder = g_path_get_dirname(path);
  size_t applied = 0;
  return text && cw_edit_apply_lines(&(CwEdit){level, folder}, text, path, &applied, error)
             ? text_of(cw_level_format(level, folder))
             : NULL;
}

static char *read_inputs(const char *path, GError **error) {
  g_autoptr(CwRecording) recording = cw_recording_load(path, error);
  return recording ? cw_recording_format(recording) : NULL;
}

static char *read_queries(const char *path, GError **error) {
  g_autofree char *navmesh = cw_test_source_path("tests/released/navmesh-1.navmesh");
  g_autofree char *arguments = g_strdup_printf("path \"%s\" --queries \"%s\"", navmesh, path);
  g_autoptr(CwValue) result = cw_test_cli(0, arguments);
  return cw_json_format(cw_value_get(result, "paths"), 0);
}

static char *read_mesh(const char *path, GError **error) {
  g_autoptr(CwMesh) mesh = cw_import_loader.load_mesh(path, error);
  if (!mesh)
    return NULL;
  g_assert_cmpstr(mesh->warnings->len ? mesh->warnings->pdata[0] : "", ==, "");
  g_assert_cmpfloat(cw_distance(mesh->bounds.high, cw_vec3(1.5, 0.5, 0)), <, 1e-6);
  g_autoptr(GHashTable) textures = g_hash_table_new(NULL, NULL);
  CwImage *texture = g_array_index(mesh->surfaces, CwSurface, 0).look.texture;
  if (texture)
    g_hash_table_insert(textures, texture, "texture");
  return text_of(cw_mesh_format(mesh, textures, NULL));
}

static char *read_materials(const char *path, GError **error) {
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *text =
      g_strdup_printf("mtllib %s\nusemtl m\nv 0 0 0\nv 1.5 0 0\nv 0 0.5 0\nf 1 2 3\n", name);
  g_autofree char *mesh = cw_test_write("dressed.obj", text);
  return read_mesh(mesh, error);
}

typedef enum {
  XML = 1,
  JSON = 2,
  JSON_LINES = 4,
  WORDS = 8, /* with numbers that have fractions */
  GRID = 16,
  FBX = 32,
  ANY = 63,
} Syntax;

/* In the text, ' stands for ". `typo` replaces `word`, which the error must then suggest. */
typedef struct {
  const char *name;
  Syntax syntax;
  char *(*read)(const char *path, GError **error);
  const char *text, *word, *typo;
} Sample;

static const Sample samples[] = {
    {"a.cwlevel", XML, read_level,
     "<level version='1' grid='square' cell='0.5'>\n"
     "<define kind='material' name='é' texture='art é/paint.png'/>\n"
     "<entity id='1' type='spawner' at='0.5,0,1.5' radius='2.5'/>\n"
     "<row x='0' z='0'>2*-64:0@stone -64:32</row>\n</level>\n",
     "entity", "entiy"},
    {"a.tmx", XML, read_level,
     "<map orientation='orthogonal' width='2' height='1' tilewidth='2' tileheight='2'>\n"
     "<tileset firstgid='1' name='é' tilewidth='2' tileheight='2'>\n"
     "<image source='art é/paint.png'/>\n</tileset>\n"
     "<layer name='a' width='2' height='1'>\n<data encoding='csv'>1,1</data>\n</layer>\n"
     "<objectgroup name='b'>\n<object id='1' x='0.5' y='1.5'/>\n</objectgroup>\n</map>\n",
     "orthogonal", "ortogonal"},
    {"a.cwlib", JSON, read_library,
     "{'format': 'causeway-library', 'version': 1,\n"
     "'definitions': {'material': {'é': {'texture': 'art é/paint.png', 'texture_size': 0.5}}}}\n",
     "material", "materail"},
    {"operations.jsonl", JSON_LINES, read_operations,
     "{'op': 'define', 'kind': 'material', 'name': 'é #1', 'texture': 'art é/paint.png'}\n"
     "{'op': 'fill', 'rect': [0, 0, 2, 2], 'bottom': -0.5, 'top': 1.5, 'material': 'é #1'}\n",
     "bottom", "botom"},
    {"inputs.jsonl", JSON_LINES, read_inputs,
     "{'time': 0, 'right': 0.5}\n{'time': 1.5, 'forward': 1}\n", "forward", "foward"},
    {"queries.txt", WORDS, read_queries, "0.5 0 1.5 10 0 6\n1 0 1 2.5 0 0.5\n"},
    {"a.obj", WORDS, read_mesh,
     "mtllib art é/a.mtl\nusemtl m\nv 0 0 0\nv 1.5 0 0\nv 0 0.5 0\nf 1 2 3\n"},
    {"a.mtl", WORDS, read_materials, "newmtl m\nKd 0.5 1 0\nmap_Kd art é/paint.png\n"},
    {"a.gltf", JSON, read_mesh,
     "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}],\n"
     "'nodes': [{'name': 'é', 'mesh': 0, 'scale': [1.5, 0.5, 1]}],\n"
     "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1},\n"
     "'material': 0}]}],\n"
     "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}],\n"
     "'textures': [{'source': 0}], 'images': [{'uri': 'art é/paint.png'}],\n"
     "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},\n"
     "{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC2'}],\n"
     "'bufferViews': [{'buffer': 0, 'byteLength': 36}],\n"
     "'buffers': [{'uri': 'art%20%C3%A9/points.bin', 'byteLength': 36}]}\n"},
    {"a.stl", WORDS, read_mesh,
     "solid é\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1.5 0 0\nvertex 0 0.5 0\n"
     "endloop\nendfacet\nendsolid é\n"},
    {"a.ply", WORDS, read_mesh,
     "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
     "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
     "0 0 0\n1.5 0 0\n0 0.5 0\n3 0 1 2\n"},
    /* In decimetres, with Z up. */
    {"a.fbx", FBX, read_mesh,
     "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nProperties70: {\n"
     "P: 'UpAxis', 'int', 'Integer', '', 2\nP: 'UnitScaleFactor', 'double', 'Number', '', "
     "10\n}\n}\n"
     "Objects: {\nGeometry: 1, 'Geometry::a', 'Mesh' {\nVertices: *9 {\na: "
     "0,0,0,15.0,0,0,0,0,5\n}\n"
     "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\nModel: 2, 'Model::é', 'Mesh' {\nVersion: "
     "232\n}\n}\n"
     "Connections: {\nC: 'OO', 2, 0\nC: 'OO', 1, 2\n}\n"},
    {"a.map", GRID, read_level, "type octile\nheight 2\nwidth 3\nmap\n.@W\nTGS\n"},
    {"a.pgm", GRID, read_level, "P2\n2 2\n255\n0 10\n20 255\n"},
};

/* A pattern and its replacement, an encoding, or another name or locale. */
static const struct {
  const char *name;
  Syntax syntaxes;
  const char *pattern, *replacement, *encoding;
  bool renamed, in_german;
} habits[] = {
    {"CRLF", ANY, "\n", "\r\n"},
    {"CR", ANY & ~FBX, "\n", "\r"},
    {"no last line end", ANY, "\n\\z", ""},
    {"a byte-order mark", ANY, "\\A.", BOM "\\0"},
    {"UTF-16 from Notepad", ANY, "\n", "\r\n", "UTF-16"},
    {"big-endian UTF-16", ANY, "\\A.", BOM "\\0", "UTF-16BE"},
    {"UTF-16 with no mark", ANY, .encoding = "UTF-16LE"},
    {"a Windows code page", WORDS, .encoding = "WINDOWS-1252"},
    {"blank lines", ANY, "(?m)^", "\n \n"},
    {"indentation", ANY, "(?m)^(.+)$", "\t  \\1 \t"},
    {"tabs", ANY, " (?!é|#)", "\t"},
    {"an attribute a line", XML, " (\\w+=)", "\n    \\1"},
    {"a key a line", JSON | JSON_LINES, "([{,]) ?\"", "\\1\n  \""},
    {"re-ordered attributes", XML, "(\\w+=\"[^\"]*\") (\\w+=\"[^\"]*\")", "\\2 \\1"},
    {"re-ordered keys", JSON | JSON_LINES, "{(\"\\w+\": [^,{}[]+), (\"\\w+\": [^,{}[]+)(?=[,}])",
     "{\\2, \\1"},
    {"trailing commas", JSON | JSON_LINES, "}", ", }"},
    {"one list", JSON_LINES, "(.+)\n(.+)", "[\\1,\n\\2]"},
    {"XML comments", XML, "(?m)^<", "<!-- a <note> --><"},
    {"line comments", JSON | JSON_LINES, "(?m)^(.+)$", "// a \"note {\n\\1 // another"},
    {"block comments", JSON | JSON_LINES, "(?m)^(?=.)", "/* a\n note */ "},
    {"comments with #", JSON_LINES | WORDS | GRID, "(?m)^(?=.)", "# a \"note\n"},
    {"backslashes", XML | WORDS, "é/", "é\\\\"},
    {"backslashes in JSON", JSON | JSON_LINES, "(é|%A9)/", "\\1\\\\\\\\"},
    {"no zero before the point", WORDS, "\\b0\\.5", ".5"},
    {"exponents", WORDS | JSON | JSON_LINES | XML, "\\b1\\.5", "15E-1"},
    {"decimal commas", WORDS, "\\.5", ",5"},
    {"capitals", WORDS, "solid|facet|vertex(?= [01])|loop|newmtl|usemtl", "\\U\\0"},
    {"a name in capitals, with spaces and accents", ANY, .renamed = true},
    {"a German locale", ANY, .in_german = true},
};

static void use_german_numbers(bool wanted) {
  g_assert_nonnull(setlocale(LC_NUMERIC, wanted ? "de_DE" : "C"));
  g_setenv("LC_ALL", wanted ? "de_DE" : "C.UTF-8", TRUE);
  g_autofree char *half = g_strdup_printf("%.1f", 0.5);
  g_assert_cmpstr(half, ==, wanted ? "0,5" : "0.5");
}

static void write_art(void) {
  static const float points[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
  g_autofree char *png = cw_test_path("art é/paint.png"), *bin = cw_test_path("art é/points.bin");
  g_autoptr(CwImage) paint = cw_image_new(2, 2);
  memset(paint->pixels, 255, 16);
  g_assert_true(cw_image_save(paint, png, NULL) && cw_file_write(bin, points, sizeof points, NULL));
  g_free(cw_test_write("art é/a.mtl", "newmtl m\nmap_Kd paint.png\n"));
}

static char *replaced(const char *text, const char *pattern, const char *replacement) {
  g_autoptr(GRegex) regex = pattern ? g_regex_new(pattern, 0, 0, NULL) : NULL;
  return pattern ? g_regex_replace(regex, text, -1, 0, replacement, 0, NULL) : g_strdup(text);
}

static char *read_as_saved(const Sample *sample, const char *name, const char *text,
                           const char *encoding, GError **error) {
  size_t size = 0;
  g_autofree char *bytes = g_convert(text, -1, encoding, "UTF-8", NULL, &size, NULL);
  g_autofree char *path = cw_test_path(name);
  g_remove(path); /* replacing a file waits for the disk */
  g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
  return sample->read(path, error);
}

static void test_reader(const void *data) {
  const Sample *sample = data;
  GError *error = NULL;
  write_art();
  g_autofree char *clean = g_strdelimit(g_strdup(sample->text), "'", '"');
  g_autofree char *expected = read_as_saved(sample, sample->name, clean, "UTF-8", &error);
  g_assert_no_error(error);
  for (size_t i = 0; i < G_N_ELEMENTS(habits); i++) {
    if (!(habits[i].syntaxes & sample->syntax))
      continue;
    g_autofree char *text = replaced(clean, habits[i].pattern, habits[i].replacement);
    g_autofree char *name = replaced(sample->name, habits[i].renamed ? ".+" : NULL, "Bär 1 \\U\\0");
    use_german_numbers(habits[i].in_german);
    g_autofree char *found = read_as_saved(
        sample, name, text, habits[i].encoding ? habits[i].encoding : "UTF-8", &error);
    use_german_numbers(false);
    if (g_strcmp0(found, expected) != 0) {
      g_test_message("%s: %s", habits[i].name, error ? error->message : "another result");
      g_test_fail();
    }
    g_clear_error(&error);
  }
  if (!sample->typo)
    return;
  g_autofree char *misspelt = replaced(clean, sample->word, sample->typo);
  g_autofree char *hint = g_strdup_printf("Did you mean \"%s\"?", sample->word);
  g_assert_null(read_as_saved(sample, sample->name, misspelt, "UTF-8", &error));
  cw_test_assert_error_says(&error, hint);
}

static CwLevel *oddly_named_level(void) {
  CwLevel *level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1.5), &cw_import_loader);
  cw_test_define(level, "material", ODD_NAME, "{'color': '#336699'}");
  cw_test_define(level, "model", ODD_NAME, "{'base': 'crate'}");
  cw_test_add_slab(level, 0, 0, 6, 6, -0.5, 0.25, ODD_NAME);
  g_autoptr(CwValue) prop = cw_test_value("{'type': 'prop', 'at': [1.5, 0.25, 2.5], 'yaw': 7.5}");
  cw_value_set_text(prop, "name", ODD_NAME);
  cw_value_set_text(prop, "model", ODD_NAME);
  g_assert_true(cw_level_add_entity(level, prop, NULL));
  return level;
}

static char *written(const CwExporter *exporter, const CwLevel *level, const char *path) {
  g_assert_true(exporter->write(level, path, &(CwExportOptions){.is_checked = true}, NULL));
  return text_of(cw_file_read(path, NULL));
}

static void assert_reads_back(const char *path) {
  g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GError) error = NULL;
  g_autoptr(CwLevel) level = cw_level_open(path, &(CwImportOptions){.warnings = warnings}, &error);
  g_assert_no_error(error);
  if (cw_import_is_mesh_file(path))
    g_assert_cmpstr(warnings->len ? warnings->pdata[0] : "", ==, "");
  else
    g_assert_cmpstr(cw_value_get_text(cw_level_entity(level, 1)->values, "name"), ==, ODD_NAME);
}

static void test_writers(void) {
  g_autoptr(CwLevel) level = oddly_named_level();
  for (const CwExporter *const *exporter = cw_exporters; *exporter; exporter++) {
    g_autofree char *name = g_strconcat("Bär & 1", (*exporter)->extension, NULL);
    g_autofree char *path = cw_test_path(name), *expected = written(*exporter, level, path);
    g_test_message("%s", (*exporter)->label);
    use_german_numbers(true);
    g_autofree char *found = written(*exporter, level, path);
    if (cw_importer_for(path))
      assert_reads_back(path);
    use_german_numbers(false);
    g_assert_cmpstr(found, ==, expected);
  }
}

static void build_locale(void) {
  g_autofree char *locale = g_build_filename(g_get_home_dir(), "de_DE", NULL);
  char *command[] = {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", locale, NULL};
  int status = 0;
  g_assert_true(g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                             &status, NULL));
  g_assert_cmpint(status, ==, 0);
  g_setenv("LOCPATH", g_get_home_dir(), TRUE);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  build_locale();
  for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
    g_autofree char *path = g_strconcat("/as-saved/", samples[i].name, NULL);
    g_test_add_data_func(path, &samples[i], test_reader);
  }
  g_test_add_func("/as-saved/writers", test_writers);
  return g_test_run();
}
