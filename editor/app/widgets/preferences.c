#include "app/widgets/preferences.h"

#include "base/file.h"
#include "base/json.h"

enum {
  MOST_RECENT = 8
};

static const CwChoice styles[] = {
    {"system", N_("Follow the system")}, {"light", N_("Light")}, {"dark", N_("Dark")}, {NULL}};
/* In the order of CwQuality. */
static const CwChoice qualities[] = {
    {"automatic", N_("Automatic")}, {"low", N_("Low")}, {"high", N_("High")}, {NULL}};

static const CwChoice smoothings[] = {
    {"off", N_("Off")}, {"two", N_("Two samples")}, {"three", N_("Three samples")}, {NULL}};

const CwField cw_shown_preferences[] = {
    {"style", CW_FIELD_CHOICE, N_("Style"), N_("Whether the window is light or dark"), "system",
     .choices = styles},
    {"quality", CW_FIELD_CHOICE, N_("Picture quality"),
     N_("Automatic steps down while things move, if there is no GPU"), "automatic",
     .choices = qualities},
    {"autosave", CW_FIELD_NUMBER, N_("Autosave after"), N_("The most work that a crash can lose"),
     "3", 0.1, 600, "s"},
    {"zoom_speed", CW_FIELD_NUMBER, N_("Zoom speed"), N_("How far one notch of the wheel zooms"),
     "1", 0.1, 4},
    {"invert_zoom", CW_FIELD_BOOL, N_("Invert zoom"), N_("Rolling the wheel forward zooms out"),
     "false"},
    {"mouse_speed", CW_FIELD_NUMBER, N_("Mouse speed"), N_("How fast the view turns in play"), "1",
     0.05, 10},
    {"mouse_smoothing", CW_FIELD_CHOICE, N_("Mouse smoothing"),
     N_("In play, the view turns by the mean of the last frames"), "off", .choices = smoothings},
    {"invert_mouse", CW_FIELD_BOOL, N_("Invert mouse"),
     N_("In play, pushing the mouse forward looks down"), "false"},
    {"volume", CW_FIELD_NUMBER, N_("Volume"), N_("Of all sound; at 0 no sound device is opened"),
     "1", 0, 1},
    {"hrtf", CW_FIELD_BOOL, N_("Headphones (HRTF)"),
     N_("Sounds are heard from above, below and behind too"), "false"},
    {NULL},
};

const CwField cw_remembered_preferences[] = {
    {"show_grid", CW_FIELD_BOOL, .initial = "false"},
    {"show_markers", CW_FIELD_BOOL, .initial = "true"},
    {"animate_emitters", CW_FIELD_BOOL, .initial = "false"},
    {"show_debug", CW_FIELD_BOOL, .initial = "false"},
    {"show_minimap", CW_FIELD_BOOL, .initial = "true"},
    {"map_facing", CW_FIELD_BOOL, .initial = "false"},
    {"show_problems", CW_FIELD_BOOL, .initial = "false"},
    {"run_trials", CW_FIELD_BOOL, .initial = "true"},
    {"show_left", CW_FIELD_BOOL, .initial = "true"},
    {"show_right", CW_FIELD_BOOL, .initial = "true"},
    {"layout", CW_FIELD_MAP}, /* sizes and pages */
    {"keys", CW_FIELD_MAP},   /* action -> the shortcut that the user gave it */
    {"recent", CW_FIELD_LIST},
    {"favourites", CW_FIELD_LIST}, /* these two are of the library */
    {"recent_items", CW_FIELD_LIST},
    {"trusted_commands", CW_FIELD_LIST}, /* a checksum of each, with its project's folder */
    {NULL},
};

G_DECLARE_FINAL_TYPE(CwPreferences, cw_preferences, CW, PREFERENCES, GObject)

struct _CwPreferences {
  GObject parent;
  char *path;
  CwValue *own, *all;
  unsigned saving;
};

G_DEFINE_FINAL_TYPE(CwPreferences, cw_preferences, G_TYPE_OBJECT)

static void cw_preferences_class_init(CwPreferencesClass *class) {
  g_signal_new("changed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 0);
}

static void cw_preferences_init(CwPreferences *self) {
}

static CwPreferences *shared(void) {
  static CwPreferences *instance;
  if (!instance)
    instance = g_object_new(cw_preferences_get_type(), NULL);
  return instance;
}

GObject *cw_preferences(void) {
  return G_OBJECT(shared());
}

static const CwField *find(const char *name) {
  const CwField *field = cw_fields_find(cw_shown_preferences, name);
  return field ? field : cw_fields_find(cw_remembered_preferences, name);
}

static void take(CwValue *own) {
  CwPreferences *self = shared();
  g_autoptr(CwValue) shown = cw_fields_complete(cw_shown_preferences, own);
  cw_value_unref(self->own);
  cw_value_unref(self->all);
  self->own = own;
  self->all = cw_fields_complete(cw_remembered_preferences, shown);
  g_signal_emit_by_name(self, "changed");
}

void cw_preferences_load(void) {
  g_free(shared()->path);
  shared()->path = g_build_filename(g_get_user_config_dir(), "causeway", "preferences.json", NULL);
  g_autoptr(CwValue) stored = cw_json_load(shared()->path, NULL);
  /* One bad value costs only itself, and those of a later release are kept. */
  CwValue *own = cw_value_new_map();
  for (size_t i = 0; cw_value_key(stored, i); i++) {
    const CwField *field = find(cw_value_key(stored, i));
    const CwValue *value = cw_value_item(stored, i);
    cw_value_set(own, cw_value_key(stored, i),
                 field ? cw_field_check(field, value, NULL) : cw_value_ref(value));
  }
  take(own);
}

void cw_preferences_flush(void) {
  CwPreferences *self = shared();
  if (!self->saving)
    return;
  g_clear_handle_id(&self->saving, g_source_remove);
  g_autofree char *folder = g_path_get_dirname(self->path);
  g_autofree char *json = cw_json_format(self->own, 2);
  g_autoptr(GError) error = NULL;
  g_mkdir_with_parents(folder, 0700);
  if (!cw_file_write(self->path, json, strlen(json), &error))
    g_message("%s", error->message);
}

static gboolean save_now(void *unused) {
  cw_preferences_flush();
  return G_SOURCE_REMOVE;
}

const CwValue *cw_preference(const char *name) {
  return cw_value_get(shared()->all, name);
}

bool cw_preference_on(const char *name) {
  return cw_value_bool(cw_preference(name));
}

int cw_preference_choice(const char *name) {
  return cw_choice_index(find(name)->choices, cw_value_text(cw_preference(name)));
}

void cw_preference_set(const char *name, CwValue *value) {
  g_autoptr(CwValue) given = value;
  if (cw_value_equal(given, cw_value_get(shared()->own, name)))
    return;
  CwValue *own = cw_value_copy(shared()->own);
  cw_value_set(own, name, given ? cw_field_check(find(name), given, NULL) : NULL);
  if (!shared()->saving)
    shared()->saving = g_timeout_add_seconds(1, save_now, NULL);
  take(own);
}

void cw_preference_set_key(const char *name, const char *key, CwValue *value) {
  CwValue *map = cw_value_copy(cw_preference(name));
  cw_value_set(map, key, value);
  cw_preference_set(name, map);
}

bool cw_preference_lists(const char *name, const char *item) {
  for (size_t i = 0; i < cw_value_count(cw_preference(name)); i++)
    if (g_str_equal(cw_value_text(cw_value_item(cw_preference(name), i)), item))
      return true;
  return false;
}

void cw_preference_put_first(const char *name, const char *item, bool is_listed, size_t most) {
  const CwValue *old = cw_preference(name);
  CwValue *list = cw_value_new_list();
  if (is_listed)
    cw_value_append(list, cw_value_new_text(item));
  for (size_t i = 0; i < cw_value_count(old) && cw_value_count(list) < most; i++)
    if (g_strcmp0(cw_value_text(cw_value_item(old, i)), item) != 0)
      cw_value_append(list, cw_value_ref(cw_value_item(old, i)));
  cw_preference_set(name, list);
}

/* They are kept as URIs, since a path needn't be text. */
void cw_recent_add(const char *path) {
  g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
  cw_preference_put_first("recent", uri, true, MOST_RECENT);
}

GPtrArray *cw_recent_paths(void) {
  const CwValue *recent = cw_preference("recent");
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  for (size_t i = 0; i < cw_value_count(recent); i++) {
    g_autofree char *path =
        g_filename_from_uri(cw_value_text(cw_value_item(recent, i)), NULL, NULL);
    if (path && g_file_test(path, G_FILE_TEST_EXISTS))
      g_ptr_array_add(paths, g_steal_pointer(&path));
  }
  return paths;
}
