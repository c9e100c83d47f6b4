#include "formats/tiled/project.h"

#include "base/file.h"
#include "base/text.h"
#include "formats/tiled/document.h"
#include "formats/tiled/properties.h"

/* Classes may hold each other, and a few lines could ask for millions of members. */
#define MOST_DEPTH 16
#define MOST_MEMBERS 10000

static CwValue *load_or_warn(const CwTiledProject *project, const char *path) {
  g_autoptr(GError) error = NULL;
  CwValue *document = cw_tiled_document_load(path, &error);
  if (!document)
    cw_warn(project->warnings, _("the defaults of classes are left out: %s"), error->message);
  return document;
}

static bool lists_folder_of(const CwValue *document, const char *folder, const char *map_folder) {
  const CwValue *folders = cw_value_get(document, "folders");
  for (size_t i = 0; i < cw_value_count(folders); i++) {
    g_autofree char *listed = cw_path_resolve(folder, cw_value_text(cw_value_item(folders, i)));
    g_autofree char *way = cw_path_relative(listed, map_folder);
    if (!g_str_has_prefix(way, "../"))
      return true;
  }
  return false;
}

/* By path, the projects in `folder` that list the map's; failing that, those beside the map. */
static CwValue *projects_in(const CwTiledProject *project, const char *folder,
                            const char *map_folder) {
  g_autoptr(CwValue) listing = cw_value_new_map();
  g_autoptr(CwValue) others = cw_value_new_map();
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
  for (const char *name; entries && (name = g_dir_read_name(entries));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    bool is_project = *name != '.' && cw_path_has_extension(name, ".tiled-project") &&
                      g_file_test(path, G_FILE_TEST_IS_REGULAR);
    CwValue *document = is_project ? load_or_warn(project, path) : NULL;
    cw_value_set(lists_folder_of(document, folder, map_folder) ? listing : others, path, document);
  }
  return cw_value_ref(cw_value_count(listing) == 0 && g_str_equal(folder, map_folder) ? others
                                                                                      : listing);
}

/* `members` are typed properties, but for the spelling of one key. */
static void add_type(CwTiledProject *project, const CwValue *source, const CwValue *members,
                     const char *file) {
  CwValue *type = cw_tiled_copy(source);
  cw_value_set(type, "properties", cw_value_new_list());
  for (size_t i = 0; i < cw_value_count(members); i++) {
    CwValue *member = cw_tiled_copy(cw_value_item(members, i));
    if (cw_value_get(member, "propertyType"))
      cw_value_set_text(member, "propertytype", cw_value_get_text(member, "propertyType"));
    cw_value_append_to(type, "properties", member);
  }
  cw_value_set(type, "members", cw_tiled_own_properties(project, type, file));
  cw_value_set(project->types, cw_value_get_text(source, "name"), type);
}

static void read_types(CwTiledProject *project, const CwValue *document) {
  /* Before Tiled 1.9, the classes of objects had a file of their own, in XML or JSON. */
  const char *named = cw_value_get_text(document, "objectTypesFile");
  g_autofree char *file = cw_path_beside(project->path, named);
  g_autoptr(CwValue) old = *named ? load_or_warn(project, file) : NULL;
  const CwValue *types = cw_value_kind(old) == CW_VALUE_MAP ? cw_value_get(old, "types") : old;
  for (size_t i = 0; i < cw_value_count(types); i++)
    add_type(project, cw_value_item(types, i), cw_value_get(cw_value_item(types, i), "properties"),
             file);
  types = cw_value_get(document, "propertyTypes");
  for (size_t i = 0; i < cw_value_count(types); i++)
    add_type(project, cw_value_item(types, i), cw_value_get(cw_value_item(types, i), "members"),
             project->path);
}

CwTiledProject cw_tiled_project_find(const char *map_path, GPtrArray *warnings) {
  CwTiledProject project = {map_path, warnings, NULL, cw_value_new_map()};
  g_autofree char *given = cw_path_folder(map_path), *map_folder = cw_path_resolve(given, ".");
  g_autofree char *folder = g_strdup(map_folder);
  for (bool is_root = false; !is_root && !project.path;) {
    g_autoptr(CwValue) found = projects_in(&project, folder, map_folder);
    project.path = g_strdup(cw_value_key(found, 0));
    if (cw_value_count(found) > 1)
      cw_warn(warnings, _("the map is in several projects, and takes its classes from %s"),
              project.path);
    if (project.path)
      read_types(&project, cw_value_item(found, 0));
    g_autofree char *inner = folder;
    folder = g_path_get_dirname(inner);
    is_root = g_str_equal(folder, inner);
  }
  return project;
}

void cw_tiled_project_clear(CwTiledProject *project) {
  g_free(project->path);
  cw_value_unref(project->types);
}

CwValue *cw_tiled_class_members(const CwTiledProject *project, const char *name, const char *use) {
  const CwValue *type = *name ? cw_value_get(project->types, name) : NULL;
  const CwValue *uses = cw_value_get(type, "useAs");
  bool applies = !uses || !use;
  for (size_t i = 0; !applies && i < cw_value_count(uses); i++)
    applies = g_str_equal(cw_value_text(cw_value_item(uses, i)), use);
  return cw_tiled_copy(applies ? cw_value_get(type, "members") : NULL);
}

static void set_list(CwValue *element, const CwValue *typed) {
  cw_value_set(element, "properties", cw_value_new_list());
  for (size_t i = 0; i < cw_value_count(typed); i++)
    cw_value_append_to(element, "properties", cw_value_ref(cw_value_item(typed, i)));
}

CwValue *cw_tiled_own_properties(const CwTiledProject *project, const CwValue *element,
                                 const char *file) {
  CwValue *typed = cw_tiled_typed_properties(element);
  for (size_t i = 0; !g_str_equal(file, project->map_path) && i < cw_value_count(typed); i++) {
    CwValue *property = (CwValue *)cw_value_item(typed, i);
    const char *path = cw_value_get_text(property, "value");
    if (cw_value_get(property, "properties")) {
      g_autoptr(CwValue) members = cw_tiled_own_properties(project, property, file);
      set_list(property, members);
    } else if (g_str_equal(cw_value_get_text(property, "type"), "file") && *path &&
               !g_path_is_absolute(path) && !strchr(path, ':')) {
      g_autofree char *folder = cw_path_folder(project->map_path);
      g_autofree char *absolute = cw_path_beside(file, path);
      g_autofree char *relative = cw_path_relative(folder, absolute);
      cw_value_set_text(property, "value", relative);
    }
  }
  return typed;
}

static bool holds_members(const CwValue *property) {
  return g_str_equal(cw_value_get_text(property, "type"), "class");
}

CwValue *cw_tiled_overlay(CwValue *under, CwValue *over) {
  for (size_t i = 0; i < cw_value_count(over); i++) {
    const CwValue *below = cw_value_get(under, cw_value_key(over, i));
    const CwValue *above = cw_value_item(over, i);
    /* In JSON, a member that was set has no type but its class's. */
    g_autoptr(CwValue) type =
        cw_tiled_pick(cw_value_get(above, "type") ? NULL : below, CW_WORDS("type", "propertytype"));
    CwValue *property = cw_value_merge(type, above);
    if (holds_members(property) && holds_members(below) &&
        cw_value_equal(cw_value_get(property, "propertytype"),
                       cw_value_get(below, "propertytype"))) {
      g_autoptr(CwValue) members =
          cw_tiled_overlay(cw_tiled_typed_properties(below), cw_tiled_typed_properties(above));
      set_list(property, members);
    }
    cw_value_set(under, cw_value_key(over, i), property);
  }
  cw_value_unref(over);
  return under;
}

static CwValue *completed(const CwTiledProject *project, const CwValue *given, int depth,
                          int *count);

static void complete_all(const CwTiledProject *project, CwValue *element, CwValue *typed, int depth,
                         int *count) {
  for (size_t i = 0; i < cw_value_count(typed); i++)
    cw_value_set(typed, cw_value_key(typed, i),
                 completed(project, cw_value_item(typed, i), depth, count));
  set_list(element, typed);
  cw_value_unref(typed);
}

static CwValue *completed(const CwTiledProject *project, const CwValue *given, int depth,
                          int *count) {
  CwValue *property = cw_tiled_copy(given);
  const CwValue *value = cw_value_get(given, "value");
  const char *name = cw_value_get_text(given, "propertytype");
  const CwValue *type = *name ? cw_value_get(project->types, name) : NULL;
  bool is_number = cw_value_kind(value) == CW_VALUE_NUMBER;
  if (*name && !type && (holds_members(given) || is_number))
    cw_warn(project->warnings,
            is_number ? _("no Tiled project defines the enum \"%s\", so its values stay numbers")
                      : _("no Tiled project defines the class \"%s\", so it has only the members "
                          "that were set"),
            name);
  if (++*count > MOST_MEMBERS || depth > MOST_DEPTH) {
    cw_warn(project->warnings,
            _("classes that hold each other, or nest more than %d deep or to "
              "more than %d members, lack some of their defaults"),
            MOST_DEPTH, MOST_MEMBERS);
  } else if (holds_members(given)) {
    complete_all(project, property,
                 cw_tiled_overlay(cw_tiled_class_members(project, name, NULL),
                                  cw_tiled_typed_properties(given)),
                 depth + 1, count);
  } else if (cw_value_kind(value) == CW_VALUE_LIST) {
    cw_value_set(property, "value", cw_value_new_list());
    for (size_t i = 0; i < cw_value_count(value); i++)
      cw_value_append_to(property, "value",
                         completed(project, cw_value_item(value, i), depth + 1, count));
  } else if (is_number && type) {
    cw_value_set(property, "values", cw_value_ref(cw_value_get(type, "values")));
    if (cw_value_get_bool(type, "valuesAsFlags"))
      cw_value_set_bool(property, "flags", true);
  }
  return property;
}

void cw_tiled_set_complete(const CwTiledProject *project, CwValue *element, CwValue *typed) {
  int count = 0;
  complete_all(project, element, typed, 0, &count);
}

CwValue *cw_tiled_with_class(const CwTiledProject *project, const CwValue *element, const char *use,
                             const char *file) {
  /* The `type` of anything but a tile is its kind. */
  const char *name =
      g_str_equal(use, "tile") ? cw_tiled_class(element) : cw_value_get_text(element, "class");
  CwValue *copy = cw_tiled_copy(element);
  cw_tiled_set_complete(project, copy,
                        cw_tiled_overlay(cw_tiled_class_members(project, name, use),
                                         cw_tiled_own_properties(project, element, file)));
  return copy;
}
