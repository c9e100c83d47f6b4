#include "app/dialogs/welcome.h"

#include "app/widgets/preferences.h"

static const struct {
  const char *name, *title, *description;
} samples[] = {
    {"keep", "Keep", N_("A walled courtyard, on squares")},
    {"causeway", "Causeway", N_("Basalt cliffs and an arch, on hexes")},
    {"crypt", "Crypt", N_("Keys, an ambush and a way out")},
    {"vale", "Vale", N_("Roads and rivers drawn with a kit")},
    {"range", "Range", N_("A shooting range: press F5")},
    {"isles", "Isles", N_("A generated world, 10 km across")},
};

/* A build that isn't installed finds the samples among its sources. */
static char *sample_path(const char *name, const char *extension) {
  const char *folder =
      g_file_test(CW_SOURCE_SAMPLES, G_FILE_TEST_IS_DIR) ? CW_SOURCE_SAMPLES : CW_INSTALLED_SAMPLES;
  return g_strconcat(folder, "/", name, extension, NULL);
}

bool cw_is_sample(const char *path) {
  for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
    g_autofree char *sample = sample_path(samples[i].name, ".cwlevel");
    if (g_str_equal(path, sample))
      return true;
  }
  return false;
}

GMenuModel *cw_samples_menu_new(void) {
  GMenu *menu = g_menu_new();
  for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
    g_autofree char *path = sample_path(samples[i].name, ".cwlevel");
    g_autoptr(GMenuItem) item = g_menu_item_new(_(samples[i].title), NULL);
    g_menu_item_set_action_and_target(item, "win.open-path", "^ay", path);
    g_menu_append_item(menu, item);
  }
  return G_MENU_MODEL(menu);
}

static void set_opens(GtkWidget *widget, const char *path) {
  gtk_actionable_set_action_target(GTK_ACTIONABLE(widget), "^ay", path);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(widget), "win.open-path");
}

static GtkWidget *sample_card(size_t index) {
  g_autofree char *level = sample_path(samples[index].name, ".cwlevel");
  g_autofree char *image = sample_path(samples[index].name, ".png");
  GtkWidget *picture = gtk_picture_new_for_filename(image);
  GtkWidget *description = gtk_label_new(_(samples[index].description));
  GtkWidget *title = gtk_label_new(samples[index].title);
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4,
                                "margin-bottom", 10, NULL);
  g_object_set(picture, "content-fit", GTK_CONTENT_FIT_COVER, "height-request", 180,
               "margin-bottom", 4, NULL);
  g_object_set(description, "wrap", true, "max-width-chars", 22, "halign", GTK_ALIGN_CENTER,
               "justify", GTK_JUSTIFY_CENTER, "margin-start", 10, "margin-end", 10, NULL);
  gtk_widget_add_css_class(title, "heading");
  gtk_widget_add_css_class(description, "caption");
  gtk_box_append(GTK_BOX(box), picture);
  gtk_box_append(GTK_BOX(box), title);
  gtk_box_append(GTK_BOX(box), description);
  GtkWidget *card = g_object_new(GTK_TYPE_BUTTON, "child", box, "overflow", GTK_OVERFLOW_HIDDEN,
                                 "css-classes", (const char *[]){"card", "sample", NULL}, NULL);
  cw_describe(card, samples[index].title, _("Open a copy of this sample"));
  set_opens(card, level);
  return card;
}

static GtkWidget *recent_row(const char *path) {
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *shown = g_filename_display_name(folder);
  g_autofree char *title = g_markup_escape_text(name, -1);
  g_autofree char *subtitle = g_markup_escape_text(shown, -1);
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle,
                                "subtitle-lines", 1, "activatable", true, NULL);
  cw_describe(row, name, _("Open this level"));
  set_opens(row, path);
  return row;
}

typedef struct {
  CwPanel panel;
  GtkBox *samples;
  AdwPreferencesGroup *recent;
} Self;

static void attach(Self *self) {
  for (size_t i = 0; i < G_N_ELEMENTS(samples); i++)
    gtk_box_append(self->samples, sample_card(i));
  g_autoptr(GPtrArray) paths = cw_recent_paths();
  for (size_t i = 0; i < paths->len; i++)
    adw_preferences_group_add(self->recent, recent_row(paths->pdata[i]));
  gtk_widget_set_visible(GTK_WIDGET(self->recent), paths->len > 0);
}

static const CwTemplateBinding bindings[] = {CW_CHILD(samples), CW_CHILD(recent), {NULL}};

const CwPanelInfo cw_welcome = {"CwWelcome", "welcome.ui", sizeof(Self), bindings,
                                G_CALLBACK(attach)};
