#include "formats/tiled/document.h"

#include "base/file.h"
#include "base/json.h"
#include "base/size_limits.h"
#include "base/text.h"
#include "formats/xml.h"

static const char *const numbers[] = {"columns",
                                      "firstgid",
                                      "gid",
                                      "height",
                                      "hexsidelength",
                                      "id",
                                      "margin",
                                      "nextlayerid",
                                      "nextobjectid",
                                      "offsetx",
                                      "offsety",
                                      "opacity",
                                      "parallaxx",
                                      "parallaxy",
                                      "pixelsize",
                                      "parallaxoriginx",
                                      "parallaxoriginy",
                                      "probability",
                                      "rotation",
                                      "spacing",
                                      "tilecount",
                                      "tileheight",
                                      "tilewidth",
                                      "width",
                                      "x",
                                      "y",
                                      NULL};
static const char *const switches[] = {
    "bold",    "infinite", "italic", "kerning", "locked", "strikeout",           "underline",
    "visible", "wrap",     "hflip",  "vflip",   "rotate", "preferuntransformed", NULL};

/* The elements that are open, from the root. */
typedef struct {
  char *names[CW_MAX_NESTING];
  CwValue *values[CW_MAX_NESTING];
} Reader;

/* Gives `element` those of its `attributes` that are numbers and switches as such. */
static bool convert_attributes(const CwValue *attributes, CwValue *element, GError **error) {
  for (size_t i = 0; i < cw_value_count(attributes); i++) {
    const char *key = cw_value_key(attributes, i);
    const CwValue *given = cw_value_item(attributes, i);
    const char *text = cw_value_text(given);
    bool is_text = cw_value_kind(given) == CW_VALUE_TEXT;
    double number = cw_value_number(given);
    if ((is_text || cw_value_kind(given) == CW_VALUE_NUMBER) && g_strv_contains(switches, key))
      cw_value_set_bool(element, key,
                        is_text ? !g_str_equal(text, "0") && g_ascii_strcasecmp(text, "false") != 0
                                : number != 0);
    else if (!is_text || !g_strv_contains(numbers, key))
      continue;
    else if (cw_parse_number(text, &number))
      cw_value_set_number(element, key, number);
    else
      return cw_fail(error, CW_ERROR_INVALID, _("\"%s\" must be a number such as 2.5, not \"%s\""),
                     key, text);
  }
  return true;
}

static bool open_element(const CwXmlElement *element, void *data, GError **error) {
  Reader *reader = data;
  CwValue *value = reader->values[element->depth] = cw_tiled_copy(element->attributes);
  reader->names[element->depth] = g_strdup(element->name);
  bool converted = convert_attributes(element->attributes, value, error);
  cw_value_set_number(value, "line", element->line);
  return converted;
}

static bool finish_property(CwValue *property, const char *text, GError **error) {
  if (!cw_value_get(property, "type"))
    cw_value_set_text(property, "type", "string");
  const char *type = cw_value_get_text(property, "type");
  /* A file of object types says `default`. */
  const CwValue *given = cw_value_get(property, "value"),
                *usual = cw_value_get(property, "default");
  text = given || usual ? cw_value_text(given ? given : usual) : text;
  CwValue *value = NULL;
  if (g_str_equal(type, "class")) {
    value = cw_value_new_map();
  } else if (g_str_equal(type, "list")) {
    const CwValue *items = cw_value_get(property, "items");
    value = items ? cw_value_ref(items) : cw_value_new_list();
  } else if (g_str_equal(type, "bool")) {
    value = cw_value_new_bool(g_ascii_strcasecmp(text, "true") == 0 || g_str_equal(text, "1"));
  } else if (!g_strv_contains(CW_WORDS("int", "float", "object"), type)) {
    value = cw_value_new_text(text);
  } else if (!(value = cw_value_parse_number(*text ? text : "0"))) {
    return cw_fail(error, CW_ERROR_INVALID, _("\"%s\" must be a number such as 2.5, not \"%s\""),
                   cw_value_get_text(property, "name"), text);
  }
  cw_value_set(property, "value", value);
  return true;
}

static CwValue *parse_points(const char *text, GError **error) {
  g_autoptr(GArray) all = cw_parse_numbers(text);
  if (!all || all->len % 2 != 0)
    return cw_fail_null(error, CW_ERROR_INVALID, _("\"points\" must be pairs of numbers"));
  CwValue *points = cw_value_new_list();
  for (guint i = 0; i < all->len; i += 2) {
    CwValue *point = cw_value_new_map();
    cw_value_set_number(point, "x", g_array_index(all, double, i));
    cw_value_set_number(point, "y", g_array_index(all, double, i + 1));
    cw_value_append(points, point);
  }
  return points;
}

/* For the elements whose contents JSON keeps in their parent. `keys` has pairs: from and to. */
static void hand_up(CwValue *parent, const CwValue *value, const char *const *keys) {
  for (; *keys; keys += 2)
    if (cw_value_get(value, keys[0]))
      cw_value_set(parent, keys[1], cw_value_ref(cw_value_get(value, keys[0])));
}

/* The list of its parent that an element joins, or NULL. */
static const char *list_for(const char *name, const char *within) {
  bool in_map = g_strv_contains(CW_WORDS("map", "group"), within);
  if (in_map && g_strv_contains(CW_WORDS("layer", "objectgroup", "imagelayer", "group"), name))
    return "layers";
  static const char *const lists[][3] = {{"tileset", "map", "tilesets"},
                                         {"tile", "tileset", "tiles"},
                                         {"object", "objectgroup", "objects"},
                                         {"chunk", "data", "chunks"},
                                         {"property", "properties", "properties"},
                                         {"objecttype", "objecttypes", "types"},
                                         {"property", "objecttype", "properties"},
                                         {"item", "property", "items"},
                                         {"item", "item", "items"}};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    if (g_str_equal(name, lists[i][0]) && g_str_equal(within, lists[i][1]))
      return lists[i][2];
  return NULL;
}

static bool attach(CwValue *parent, const char *within, CwValue *value, const char *name,
                   const char *text, GError **error) {
  const char *list = list_for(name, within);
  if (g_strv_contains(CW_WORDS("property", "item"), name) && !finish_property(value, text, error))
    return false;
  if (g_strv_contains(CW_WORDS("data", "chunk"), name) && !cw_value_get(value, "data"))
    cw_value_set_text(value, "data", text);
  if (g_str_equal(name, "text"))
    cw_value_set_text(value, "text", text);
  if (g_strcmp0(list, "layers") == 0)
    cw_value_set_text(value, "type", g_str_equal(name, "layer") ? "tilelayer" : name);

  if (list) {
    cw_value_append_to(parent, list, cw_value_ref(value));
  } else if (g_str_equal(name, "tile")) {
    cw_value_append_to(parent, "data", cw_value_new_number(cw_value_get_number(value, "gid")));
  } else if (g_strv_contains(CW_WORDS("data", "properties"), name)) {
    hand_up(parent, value,
            CW_WORDS("data", "data", "chunks", "chunks", "encoding", "encoding", "compression",
                     "compression", "properties", "properties"));
  } else if (g_str_equal(name, "image")) {
    hand_up(parent, value,
            CW_WORDS("source", "image", "width", "imagewidth", "height", "imageheight", "trans",
                     "transparentcolor"));
  } else if (g_strv_contains(CW_WORDS("ellipse", "point", "capsule"), name)) {
    cw_value_set_bool(parent, name, true);
  } else if (g_strv_contains(CW_WORDS("polygon", "polyline"), name)) {
    cw_value_set(parent, name, parse_points(cw_value_get_text(value, "points"), error));
    return cw_value_get(parent, name) != NULL;
  } else {
    cw_value_set(value, "line", NULL);
    cw_value_set(parent, name, cw_value_ref(value));
  }
  return true;
}

static bool close_element(int depth, const char *text, void *data, GError **error) {
  Reader *reader = data;
  if (depth == 0)
    return true;
  g_autoptr(CwValue) value = g_steal_pointer(&reader->values[depth]);
  g_autofree char *name = g_steal_pointer(&reader->names[depth]);
  return attach(reader->values[depth - 1], reader->names[depth - 1], value, name, text, error);
}

/* A script that writes JSON may put a number in quotes, or 1 for true. */
static bool convert_json(const CwValue *value, GError **error) {
  const char *const *elements = CW_WORDS("layers", "chunks", "objects", "object", "polygon",
                                         "polyline", "tilesets", "tileset", "tileoffset", "tiles");
  if (cw_value_kind(value) == CW_VALUE_MAP && !convert_attributes(value, (CwValue *)value, error))
    return false;
  for (size_t i = 0; i < cw_value_count(value); i++) {
    const char *key = cw_value_key(value, i);
    if ((!key || g_strv_contains(elements, key)) && !convert_json(cw_value_item(value, i), error)) {
      if (key)
        g_prefix_error(
            error, cw_value_kind(cw_value_item(value, i)) == CW_VALUE_LIST ? "%s" : "%s: ", key);
      else
        g_prefix_error(error, "[%zu]: ", i);
      return false;
    }
  }
  return true;
}

static CwValue *parse_json(GBytes *bytes, const char *path, GError **error) {
  g_autofree char *text = cw_text_decode(bytes, path, NULL, error);
  g_autoptr(CwValue) root = text ? cw_json_parse(text, path, 1, error) : NULL;
  if (!root || convert_json(root, error))
    return g_steal_pointer(&root);
  g_prefix_error(error, "%s: ", path);
  return NULL;
}

/* By the first mark of either, as in Tiled, where a file's extension settles nothing. */
static bool is_json(GBytes *bytes) {
  size_t size = 0;
  const char *data = g_bytes_get_data(bytes, &size);
  for (size_t i = 0; i < size && data[i] != '<'; i++)
    if (data[i] == '{' || data[i] == '[' || data[i] == '/')
      return true;
  return false;
}

CwValue *cw_tiled_document_load(const char *path, GError **error) {
  g_autoptr(GBytes) bytes = cw_file_read(path, error);
  if (!bytes)
    return NULL;
  if (is_json(bytes))
    return parse_json(bytes, path, error);
  Reader reader = {0};
  bool read =
      cw_xml_read(bytes, path, &(CwXmlHandler){open_element, close_element}, &reader, error);
  CwValue *root = read ? g_steal_pointer(&reader.values[0]) : NULL;
  for (int i = 0; i < CW_MAX_NESTING; i++) {
    g_free(reader.names[i]);
    cw_value_unref(reader.values[i]);
  }
  return root;
}
