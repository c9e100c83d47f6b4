#include "formats/tiled/document.h"

#include "base/text.h"
#include "formats/tiled/properties.h"
#include "formats/xml.h"

/* The keys that aren't attributes, though their values are plain. */
static const char *const elements[] = {"capsule",     "ellipse",          "image",
                                       "imageheight", "imagewidth",       "point",
                                       "text",        "transparentcolor", NULL};

static void append_plain(GString *xml, const char *name, const CwValue *value, bool as_word) {
  g_autoptr(GString) text = g_string_new(cw_value_text(value));
  if (cw_value_kind(value) == CW_VALUE_NUMBER)
    cw_value_print_number(text, value);
  if (cw_value_kind(value) == CW_VALUE_BOOL)
    g_string_append(text,
                    cw_value_bool(value) ? (as_word ? "true" : "1") : (as_word ? "false" : "0"));
  if (value && cw_value_kind(value) < CW_VALUE_LIST)
    cw_xml_append_attribute(xml, name, text->str);
}

static void begin(GString *xml, int depth, const char *tag) {
  g_string_append_printf(xml, "%*s<%s", depth, "", tag);
}

static void end(GString *xml, int depth, const char *tag) {
  g_string_append_printf(xml, "%*s</%s>\n", depth, "", tag);
}

static void append_properties(GString *xml, int depth, const CwValue *element);

static void append_property(GString *xml, int depth, const char *tag, const CwValue *property) {
  const CwValue *value = cw_value_get(property, "value");
  begin(xml, depth, tag);
  static const char *const keys[] = {"name", "type", "propertytype", "value"};
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    append_plain(xml, keys[i], cw_value_get(property, keys[i]), true);
  if (cw_value_count(value) == 0) {
    g_string_append(xml, "/>\n");
    return;
  }
  g_string_append(xml, ">\n");
  g_autoptr(CwValue) members = cw_value_new_map();
  /* The first release kept no types of members. */
  if (!cw_value_get(property, "properties"))
    cw_tiled_set_properties(members, value, NULL);
  append_properties(xml, depth + 1, cw_value_get(property, "properties") ? property : members);
  for (size_t i = 0; cw_value_kind(value) == CW_VALUE_LIST && i < cw_value_count(value); i++)
    append_property(xml, depth + 1, "item", cw_value_item(value, i));
  end(xml, depth, tag);
}

static void append_properties(GString *xml, int depth, const CwValue *element) {
  const CwValue *properties = cw_value_get(element, "properties");
  if (cw_value_count(properties) == 0)
    return;
  g_string_append_printf(xml, "%*s<properties>\n", depth, "");
  for (size_t i = 0; i < cw_value_count(properties); i++)
    append_property(xml, depth + 1, "property", cw_value_item(properties, i));
  end(xml, depth, "properties");
}

static void append_tag(GString *xml, int depth, const char *tag, const CwValue *element) {
  bool type_is_tag = !g_str_equal(tag, "object") && !g_str_equal(tag, "tile");
  begin(xml, depth, tag);
  for (size_t i = 0; i < cw_value_count(element); i++) {
    const char *key = cw_value_key(element, i);
    /* A level's file may hold any key among what it keeps for Tiled. */
    bool is_name = *key && !key[strspn(key, "abcdefghijklmnopqrstuvwxyz")];
    if (is_name && !g_strv_contains(elements, key) && !(type_is_tag && g_str_equal(key, "type")))
      append_plain(xml, key, cw_value_item(element, i), false);
  }
  g_string_append_c(xml, '>');
}

static void append_rows(GString *xml, const CwValue *block) {
  const CwValue *gids = cw_value_get(block, "data");
  size_t width = (size_t)cw_tiled_integer(block, "width", 1);
  for (size_t i = 0; i < cw_value_count(gids); i++)
    g_string_append_printf(xml, "%s%s%u", i > 0 ? "," : "", i % width == 0 ? "\n" : "",
                           (uint32_t)cw_value_number(cw_value_item(gids, i)));
  g_string_append_c(xml, '\n');
}

static void append_cells(GString *xml, int depth, const CwValue *layer) {
  const CwValue *chunks = cw_value_get(layer, "chunks");
  g_string_append_printf(xml, "%*s<data encoding=\"csv\">", depth, "");
  append_rows(xml, layer);
  for (size_t i = 0; i < cw_value_count(chunks); i++) {
    append_tag(xml, depth + 1, "chunk", cw_value_item(chunks, i));
    append_rows(xml, cw_value_item(chunks, i));
    end(xml, depth + 1, "chunk");
  }
  end(xml, depth, "data");
}

static void append_shape(GString *xml, int depth, const CwValue *object) {
  static const char *const shapes[] = {"ellipse", "point", "capsule", "polygon", "polyline"};
  for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
    const CwValue *shape = cw_value_get(object, shapes[i]);
    if (!cw_value_bool(shape) && cw_value_count(shape) == 0)
      continue;
    begin(xml, depth, shapes[i]);
    for (size_t j = 0; j < cw_value_count(shape); j++) {
      g_string_append(xml, j == 0 ? " points=\"" : " ");
      cw_append_number(xml, cw_value_get_number(cw_value_item(shape, j), "x"));
      cw_append_number(g_string_append_c(xml, ','),
                       cw_value_get_number(cw_value_item(shape, j), "y"));
    }
    g_string_append(xml, cw_value_count(shape) > 0 ? "\"/>\n" : "/>\n");
  }
  const CwValue *text = cw_value_get(object, "text");
  if (cw_value_kind(text) == CW_VALUE_MAP) {
    g_autofree char *escaped = g_markup_escape_text(cw_value_get_text(text, "text"), -1);
    append_tag(xml, depth, "text", text);
    g_string_append_printf(xml, "%s</text>\n", escaped);
  }
}

static void append_image(GString *xml, int depth, const CwValue *element) {
  begin(xml, depth, "image");
  append_plain(xml, "source", cw_value_get(element, "image"), false);
  if (*cw_value_get_text(element, "transparentcolor"))
    cw_xml_append_attribute(xml, "trans", cw_value_get_text(element, "transparentcolor") + 1);
  append_plain(xml, "width", cw_value_get(element, "imagewidth"), false);
  append_plain(xml, "height", cw_value_get(element, "imageheight"), false);
  g_string_append(xml, "/>\n");
}

static void append_element(GString *xml, int depth, const char *tag, const CwValue *element) {
  if (cw_value_kind(element) != CW_VALUE_MAP)
    return;
  if (g_str_equal(tag, "layer") && !g_str_equal(cw_value_get_text(element, "type"), "tilelayer"))
    tag = "objectgroup";
  append_tag(xml, depth, tag, element);
  size_t bare = g_string_append_c(xml, '\n')->len;
  append_element(xml, depth + 1, "tileoffset", cw_value_get(element, "tileoffset"));
  append_element(xml, depth + 1, "grid", cw_value_get(element, "grid"));
  append_element(xml, depth + 1, "transformations", cw_value_get(element, "transformations"));
  append_properties(xml, depth + 1, element);
  if (cw_value_get(element, "image"))
    append_image(xml, depth + 1, element);
  if (g_str_equal(tag, "layer"))
    append_cells(xml, depth + 1, element);
  append_shape(xml, depth + 1, element);
  static const char *const lists[][2] = {
      {"tilesets", "tileset"}, {"tiles", "tile"}, {"layers", "layer"}, {"objects", "object"}};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
    const CwValue *list = cw_value_get(element, lists[i][0]);
    for (size_t j = 0; j < cw_value_count(list); j++)
      append_element(xml, depth + 1, lists[i][1], cw_value_item(list, j));
  }
  if (xml->len == bare)
    g_string_append(g_string_truncate(xml, bare - 2), "/>\n");
  else
    end(xml, depth, tag);
}

GString *cw_tmx_format(const CwValue *map) {
  GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  append_element(xml, 0, "map", map);
  return xml;
}
