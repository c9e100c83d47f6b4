/* Tiled's objects: their shapes, their typed properties and their project's classes. */
#include "formats/tiled_fixture.h"

#include "base/file.h"
#include "formats/tiled/layout.h"

/* Ten pixels to the metre. */
#define SQUARES "orientation='orthogonal' width='2' height='1' tilewidth='10' tileheight='10'"
#define GROUND "<layer name='a' width='2' height='1'><data encoding='csv'>1,2</data></layer>"

static CwLevel *load_objects(const char *attributes, const char *objects, GPtrArray *warnings) {
  g_autofree char *body = g_strconcat("<objectgroup name='o'>", objects, "</objectgroup>", NULL);
  g_autofree char *path = cw_test_write_map(attributes, body);
  return cw_test_load_map(path, warnings);
}

static CwLevel *through_export(const CwLevel *level, const char *name) {
  g_autofree char *path = cw_test_export_map(level, name);
  return cw_test_load_map(path, NULL);
}

static void assert_fields(const CwLevel *level, CwId id, const char *json) {
  g_autoptr(CwValue) values = cw_value_copy(cw_level_entity(level, id)->values);
  cw_value_set(values, "tiled", NULL);
  cw_value_set(values, "layer", NULL);
  cw_test_assert_json(values, json);
}

static void write_json(const char *name, const char *text) {
  g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
  g_free(cw_test_write(name, json));
}

static void assert_exports_as(const CwLevel *level, const char *const *parts) {
  g_autofree char *path = cw_test_export_map(level, "out.tmx");
  g_autofree char *text = g_strdelimit(cw_file_read_text(path, NULL, NULL), "\"", '\'');
  for (; *parts; parts++)
    if (!strstr(text, *parts))
      g_error("<%s> is not in %s", *parts, text);
}

static void test_shapes(void) {
  static const struct {
    const char *object, *entity, *warning;
  } cases[] = {
      {"type='patrol' x='10' y='10'><polyline points='0,0 30,0 30,40'/>",
       "{'type': 'patrol', 'at': [1,0,1], 'points': [[1,0,1], [4,0,1], [4,0,5]], 'loop': false}"},
      {"type='patrol'><polyline points='0,0 30,0 30,40 0,0'/>",
       "{'type': 'patrol', 'at': [0,0,0], 'points': [[0,0,0], [3,0,0], [3,0,4]]}"},
      {"type='volume' x='10' width='40' height='20'>",
       "{'type': 'volume', 'at': [3,0,1], 'points': [[1,0,0], [5,0,0], [5,0,2], [1,0,2]]}"},
      {"type='blocker'><polygon points='0,0 0,20 60,20 60,0'/>",
       "{'type': 'blocker', 'at': [3,0,1], 'size': [6,2,2]}"},
      {"type='blocker'><polygon points='0,0 40,30 34,38 -6,8'/>",
       "{'type': 'blocker', 'at': [1.7,0,1.9], 'size': [5,2,1], 'yaw': -36.8699}"},
      {"type='blocker' width='40' height='20' rotation='90'>",
       "{'type': 'blocker', 'at': [-1,0,2], 'size': [4,2,2], 'yaw': -90}"},
      {"type='door'><polyline points='0,0 0,30'/>",
       "{'type': 'door', 'at': [0,0,1.5], 'size': [3,2.5,0.2], 'yaw': -90}"},
      {"type='trigger' width='40' height='20'><ellipse/>",
       "{'type': 'trigger', 'at': [2,0,1], 'size': [4,3,2]}",
       "the box round their shape (ellipse)"},
      {"type='sound_zone'><polygon points='0,0 40,0 40,10 10,10 10,30 0,30'/>",
       "{'type': 'sound_zone', 'at': [2,0,1.5], 'size': [4,4,3]}", "the box round"},
      {"type='link' x='10'><polyline points='10,0 50,20'/>",
       "{'type': 'link', 'at': [2,0,0], 'to': [6,0,2]}"},
      {"type='promise'><polyline points='0,0 10,10 20,0'/>",
       "{'type': 'promise', 'at': [0,0,0], 'to': [2,0,0]}", "only the two ends"},
      {"type='spawner' width='60' height='60'><ellipse/>",
       "{'type': 'spawner', 'at': [3,0,3], 'radius': 3}"},
      {"type='light' width='60' height='40'>", "{'type': 'light', 'at': [3,0,2], 'range': 2}",
       "a circle as narrow"},
      {"type='light' width='10' height='10'>", "{'type': 'light', 'at': [0.5,0,0.5]}"},
      {"type='goal' width='60' height='40'>", "{'type': 'goal', 'at': [3,0,2]}", "only a position"},
      {"type='volume'><point/>", "{'type': 'point', 'at': [0,0,0]}", "become points"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *object = g_strconcat("<object id='1' ", cases[i].object, "</object>", NULL);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(CwLevel) level = load_objects(SQUARES, object, warnings);
    assert_fields(level, 1, cases[i].entity);
    g_assert_cmpuint(warnings->len, ==, cases[i].warning != NULL);
    if (cases[i].warning)
      cw_test_assert_warned(warnings, cases[i].warning);
    g_autoptr(CwLevel) again = through_export(level, "out.tmx");
    cw_test_assert_same_entities(level, again);
  }
}

static void test_round_volume(void) {
  g_autoptr(CwLevel) level = load_objects(
      SQUARES, "<object id='1' type='volume' width='80' height='40'><ellipse/></object>", NULL);
  const CwValue *points = cw_value_get(cw_level_entity(level, 1)->values, "points");
  g_assert_cmpuint(cw_value_count(points), ==, 16);
  for (size_t i = 0; i < 16; i++) {
    CwVec3 point = cw_value_point(cw_value_item(points, i));
    g_assert_cmpfloat_with_epsilon(hypot((point.x - 4) / 4, (point.z - 2) / 2), 1, 1e-5);
  }
}

static void test_footprints_come_back(const void *attributes) {
  g_autoptr(CwLevel) level = load_objects(attributes, "", NULL);
  cw_test_add_slab(level, 1.5, 0, 4, 2, 3, 3.5, "wood");
  cw_test_place_footprints(level);
  g_autoptr(CwLevel) again = through_export(level, "out.tmx");
  cw_test_assert_same_entities(level, again);

  /* What is then changed in Causeway wins over the shape that was kept. */
  g_autoptr(CwValue) change = cw_test_value("{'size': [9, 1, 2], 'yaw': 15}");
  g_autoptr(CwValue) wider = cw_value_merge(cw_level_entity(again, 1)->values, change);
  cw_level_set_entity(again, 1, wider);
  g_autoptr(CwLevel) third = through_export(again, "out.tmj");
  cw_test_assert_same_entities(again, third);
}

static void test_edited_export(void) {
  g_autoptr(CwLevel) level = load_objects(SQUARES, "", NULL);
  cw_test_place(level, "{'type': 'blocker', 'at': [2, 0, 1], 'size': [4, 5, 2]}");
  cw_test_place(level, "{'type': 'volume', 'at': [7,0,0], 'points': [[7,0,0], [9,1,0], [9,0,2]]}");
  g_autofree char *path = cw_test_export_map(level, "out.tmx");
  g_autofree char *text = cw_file_read_text(path, NULL, NULL);
  g_autoptr(GString) edited = g_string_new(text);
  g_string_replace(edited, "width=\"40\"", "width=\"80\"", 1);
  g_string_replace(edited, "x=\"70\"", "x=\"100\"", 1);
  g_free(cw_test_write("out.tmx", edited->str));
  g_autoptr(CwLevel) again = cw_test_load_map(path, NULL);
  assert_fields(again, 1, "{'type': 'blocker', 'name': '', 'at': [4,0,1], 'size': [8,5,2]}");
  cw_test_assert_json(cw_value_get(cw_level_entity(again, 2)->values, "points"),
                      "[[10,0,0], [12,1,0], [12,0,2]]");
}

/* The first release wrote both. `cell_size` tells that a map is an export. */
static void test_shape_against_property(void) {
  for (int is_export = 0; is_export < 2; is_export++) {
    g_autofree char *body = g_strconcat(
        is_export ? "<properties><property name='cell_size' value='1'/></properties>" : "",
        "<objectgroup><object id='1' type='blocker' width='80' height='10'><properties>"
        "<property name='size' value='4,3,1'/></properties></object></objectgroup>",
        NULL);
    g_autofree char *path = cw_test_write_map(SQUARES, body);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(CwLevel) level = cw_test_load_map(path, warnings);
    cw_test_assert_json(cw_value_get(cw_level_entity(level, 1)->values, "size"),
                        is_export ? "[8,3,1]" : "[4,3,1]");
    cw_test_assert_warned(warnings, "disagrees");
  }
}

static void test_property_types(void) {
  g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(CwLevel) level =
      load_objects(SQUARES,
                   "<object id='1' type='light' opacity='0.5' glow='1'><properties>"
                   "<property name='color' type='color' value='#ff2040c0'/>"
                   "<property name='code' value='#123456'/>"
                   "<property name='seed' type='int' value='9007199254740993'/>"
                   "<property name='loot' type='class' propertytype='Loot'><properties>"
                   "<property name='owner' type='object' value='1'/>"
                   "<property name='tint' type='color' value='#8000ff00'/>"
                   "<property name='weight' type='float' value='2'/>"
                   "<property name='kind' propertytype='Kind' value='Gold'/>"
                   "</properties></property></properties></object>",
                   warnings);
  assert_fields(level, 1,
                "{'type': 'light', 'at': [0,0,0], 'color': '#2040c0', 'properties': {'code': "
                "'#123456', 'seed': 9007199254740993, 'loot': {'owner': 1, 'tint': '#00ff0080', "
                "'weight': 2, 'kind': 'Gold'}}}");
  cw_test_assert_warned(warnings, "\"glow\" is left out");
  cw_test_assert_warned(warnings, "opacity");
  cw_test_assert_warned(warnings, "the class \"Loot\"");
  assert_exports_as(
      level, CW_WORDS("'color' type='color' value='#ff2040c0'", "opacity='0.5'",
                      "'code' type='string' value='#123456'", "type='int' value='9007199254740993'",
                      "'owner' type='object' value='1'", "'tint' type='color' value='#8000ff00'",
                      "'weight' type='float' value='2'", "propertytype='Kind'"));
}

static void test_references(void) {
  g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(CwLevel) level = load_objects(
      SQUARES,
      "<object id='1' type='spawner' name='guards'><properties>"
      "<property name='patrol' type='object' value='4'/></properties></object>"
      "<object id='2' type='trigger'><properties><property name='targets' type='list'>"
      "<item type='object' value='1'/><item type='object' value='9'/>"
      "<item type='object' value='5'/></property></properties></object>"
      "<object id='3' type='link'><properties>"
      "<property name='to' type='object' value='5'/></properties></object>"
      "<object id='4' type='patrol'><polygon points='0,0 9,0 9,9'/></object>"
      "<object id='5' type='door' name='gate' x='30' y='40'/><object id='6' name='gate'/>",
      warnings);
  g_assert_cmpstr(cw_value_get_text(cw_level_entity(level, 1)->values, "patrol"), ==, "patrol_4");
  g_assert_cmpstr(cw_value_get_text(cw_level_entity(level, 4)->values, "name"), ==, "patrol_4");
  g_assert_cmpstr(cw_value_get_text(cw_level_entity(level, 2)->values, "targets"), ==,
                  "guards, gate_5");
  assert_fields(level, 3, "{'type': 'link', 'at': [0,0,0], 'to': [3,0,4]}");
  cw_test_assert_warned(warnings, "object 9, which the map lacks");
  cw_test_assert_warned(warnings, "renamed \"gate_5\"");
  assert_exports_as(level,
                    CW_WORDS("'patrol' type='object' value='4'", "'to' type='object' value='5'",
                             "<item type='object' value='1'"));
}

static const char project[] =
    "{'folders': ['maps'], 'objectTypesFile': 'old.xml', 'propertyTypes': ["
    "{'name': 'Wall', 'type': 'class', 'useAs': ['tile'], 'members': ["
    "  {'name': 'elevation', 'type': 'float', 'value': 3}]},"
    "{'name': 'spawner', 'type': 'class', 'useAs': ['object'], 'members': ["
    "  {'name': 'count', 'type': 'int', 'value': 7}, {'name': 'npc', 'type': 'string', 'value': "
    "''},"
    "  {'name': 'script', 'type': 'file', 'value': 'lua/a.lua'},"
    "  {'name': 'loot', 'type': 'class', 'propertyType': 'Loot', 'value': {'weight': 5}}]},"
    "{'name': 'Loot', 'type': 'class', 'members': ["
    "  {'name': 'weight', 'type': 'float', 'value': 1},"
    "  {'name': 'tint', 'type': 'color', 'value': '#ff000000'},"
    "  {'name': 'metals', 'type': 'int', 'propertyType': 'Metals', 'value': 1}]},"
    "{'name': 'Metals', 'type': 'enum', 'storageType': 'int', 'valuesAsFlags': true,"
    "  'values': ['Tin', 'Iron', 'Gold']},"
    "{'name': 'Gift', 'type': 'enum', 'storageType': 'int', 'values': ['Health', 'Weapon']},"
    "{'name': 'Self', 'type': 'class', 'members': ["
    "  {'name': 'a', 'type': 'class', 'propertyType': 'Self', 'value': {}},"
    "  {'name': 'b', 'type': 'class', 'propertyType': 'Self', 'value': {}}]}]}";

static void test_project(void) {
  write_json("game.tiled-project", project);
  g_free(cw_test_write("old.xml", "<objecttypes><objecttype name='dummy'><property name='health' "
                                  "type='int' default='40'/></objecttype></objecttypes>"));
  write_json(
      "maps/one/a.tmj",
      "{'orientation': 'orthogonal', 'tilewidth': 10, 'tileheight': 10, 'tilesets': ["
      "{'firstgid': 1, 'name': 't', 'tiles': [{'id': 1, 'type': 'Wall'}]}], 'layers': ["
      "{'type': 'tilelayer', 'width': 2, 'height': 1, 'data': [1, 2]},"
      "{'type': 'objectgroup', 'objects': [{'id': 1, 'type': 'spawner', 'properties': ["
      "  {'name': 'loot', 'type': 'class', 'propertytype': 'Loot',"
      "   'value': {'tint': '#40ff0000', 'metals': 6}}]},"
      "{'id': 2, 'type': 'pickup', 'properties': ["
      "  {'name': 'gives', 'type': 'int', 'propertytype': 'Gift', 'value': 1}]},"
      "{'id': 3, 'type': 'dummy'}, {'id': 4, 'type': 'Wall'}, {'id': 5, 'type': 'Self'}]}]}");
  g_autofree char *path = cw_test_path("maps/one/a.tmj");
  g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(CwLevel) level = cw_test_load_map(path, warnings);
  g_assert_cmpfloat(cw_terrain_bounds(&level->terrain).high.y, ==, 3);
  assert_fields(level, 1,
                "{'type': 'spawner', 'at': [0,0,0], 'count': 7, 'properties': {'script': "
                "'../../lua/a.lua', 'loot': {'weight': 5, 'tint': '#ff000040', 'metals': "
                "'Iron,Gold'}}}");
  assert_fields(level, 2, "{'type': 'pickup', 'at': [0,0,0], 'gives': 'weapon'}");
  assert_fields(level, 3, "{'type': 'dummy', 'at': [0,0,0], 'health': 40}");
  assert_fields(level, 4, "{'type': 'Wall', 'at': [0,0,0]}");
  cw_test_assert_warned(warnings, "classes that hold each other");
  cw_level_set_entity(level, 5, NULL);
  assert_exports_as(level, CW_WORDS("type='int' propertytype='Metals' value='6'",
                                    "type='int' propertytype='Gift' value='1'"));
  g_autoptr(CwLevel) again = through_export(level, "maps/one/b.tmj");
  cw_test_assert_same_entities(level, again);
}

static void test_broken_project(void) {
  g_free(cw_test_write("game.tiled-project", "{"));
  g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *path = cw_test_write_map(SQUARES, GROUND);
  cw_level_free(cw_test_load_map(path, warnings));
  cw_test_assert_warned(warnings, "game.tiled-project:1:");
}

static void test_json_from_a_script(void) {
  write_json("a.tmj",
             "{'orientation': 'orthogonal', 'tilewidth': 10, 'tileheight': 10, 'layers': ["
             "{'type': 'objectgroup', 'name': 'o', 'visible': 1, 'offsetx': '10', 'objects': "
             "[{'id': 1, 'x': '25', 'properties': {'elevation': '1,5'}}]}]}");
  g_autofree char *path = cw_test_path("a.tmj");
  g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(CwLevel) level = cw_test_load_map(path, warnings);
  g_assert_cmpfloat(cw_level_entity(level, 1)->at.x, ==, 3.5);
  g_assert_false(cw_level_is_hidden(level, cw_level_entity(level, 1)));
  cw_test_assert_warned(warnings, "not \"1,5\"");

  write_json("a.tmj", "{'layers': [{'objects': [{}, {'x': 'n/a'}]}]}");
  GError *error = NULL;
  g_assert_null(cw_tiled_document_load(path, &error));
  cw_test_assert_error_says(&error, "a.tmj: layers[0]: objects[1]: \"x\" must be a number");
}

static void test_doctype(void) {
  /* A DTD that was loaded would add a layer's offset. */
  g_free(cw_test_write("map.dtd", "<!ATTLIST objectgroup offsetx CDATA '50'>"));
  g_autofree char *dtd = cw_test_path("map.dtd");
  g_autofree char *text = g_strdup_printf(
      "<?xml version='1.0' encoding='ISO-8859-1'?><!DOCTYPE map SYSTEM '%s'><map " SQUARES
      "><objectgroup><object id='1' name='Ch\xe2teau'/></objectgroup></map>",
      dtd);
  g_autofree char *path = cw_test_write("a.tmx", text);
  g_autoptr(CwLevel) level = cw_test_load_map(path, NULL);
  assert_fields(level, 1, "{'type': 'point', 'name': 'Château', 'at': [0,0,0]}");
}

int main(int argc, char **argv) {
  static const char *const layouts[][2] = {
      {"squares", SQUARES},
      {"oblongs", "orientation='orthogonal' tilewidth='16' tileheight='8'"},
      {"isometric", "orientation='isometric' tilewidth='64' tileheight='32'"},
      {"staggered", "orientation='staggered' tilewidth='64' tileheight='32'"},
      {"hexes", "orientation='hexagonal' tilewidth='14' tileheight='12' hexsidelength='6'"},
  };
  cw_test_init(&argc, &argv);
  g_test_add_func("/tiled-objects/shapes", test_shapes);
  g_test_add_func("/tiled-objects/round-volume", test_round_volume);
  for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
    g_autofree char *name = g_strconcat("/tiled-objects/footprints/", layouts[i][0], NULL);
    g_test_add_data_func(name, layouts[i][1], test_footprints_come_back);
  }
  g_test_add_func("/tiled-objects/edited-export", test_edited_export);
  g_test_add_func("/tiled-objects/shape-against-property", test_shape_against_property);
  g_test_add_func("/tiled-objects/property-types", test_property_types);
  g_test_add_func("/tiled-objects/references", test_references);
  g_test_add_func("/tiled-objects/project", test_project);
  g_test_add_func("/tiled-objects/broken-project", test_broken_project);
  g_test_add_func("/tiled-objects/json-from-a-script", test_json_from_a_script);
  g_test_add_func("/tiled-objects/doctype", test_doctype);
  return g_test_run();
}
