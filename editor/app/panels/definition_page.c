#include "app/panels/definition_page.h"

#include "app/dialogs/naming.h"
#include "app/panels/applied_emitter.h"
#include "app/panels/declared_fields.h"
#include "app/panels/definition_menu.h"
#include "app/panels/emitter_page.h"
#include "app/panels/model_page.h"
#include "app/panels/sound_page.h"
#include "app/panels/tileset_page.h"
#include "app/panels/weapon_page.h"
#include "app/widgets/form.h"
#include "app/widgets/portrait.h"
#include "app/widgets/properties.h"
#include "app/widgets/widgets.h"
#include "formats/library.h"
#include "schema/schemas.h"
#include "tools/commands.h"

typedef GtkWidget *(*MakePart)(CwWorkbench *workbench, const char *kind, const char *name);

static GtkWidget *prefab_note(CwWorkbench *workbench, const char *kind, const char *name) {
  return cw_note(_("To change it, unpack an instance, edit its members, and save them as "
                   "a prefab of the same name. Every instance follows."));
}

static GtkWidget *declared_fields(CwWorkbench *workbench, const char *kind, const char *name) {
  return cw_declared_fields_new(workbench, name);
}

/* What a kind adds to its page: a preview over its fields, and more under them. Either may be NULL.
 * They are given interned strings, and follow the document themselves. */
static const struct {
  const char *kind;
  MakePart preview, more;
  MakePart pinned;            /* stays in sight while the fields scroll */
  const char *const *skipped; /* the fields that its parts look after */
} additions[] = {
    {"material", cw_turntable_new, cw_applied_emitter_new},
    {"emitter", cw_emitter_ramps_new, .pinned = cw_emitter_preview_new},
    {"sound", cw_sound_preview_new},
    {"model", cw_model_preview_new, .skipped = cw_model_preview_fields},
    {"tileset", cw_tileset_pieces_new},
    {"prefab", cw_collision_turntable_new, prefab_note},
    {"pattern", cw_turntable_new},
    {"npc", cw_turntable_new},
    {"weapon", cw_weapon_preview_new},
    {"entity_type", cw_turntable_new, declared_fields},
};

typedef struct {
  CwWorkbench *workbench;
  const CwSchema *kind;
  const char *name; /* interned */
  GtkWidget *origin, *body, *form, *properties, *remove, *move;
} Page;

static const CwLevel *level_of(const Page *page) {
  return cw_document_level(page->workbench->document);
}

static void on_edited(const CwField *field, const CwValue *value, int axis, void *data) {
  const Page *page = data;
  g_autoptr(CwValue) operation = cw_definition_change(level_of(page), page->kind->name, page->name,
                                                      field->name, cw_value_ref(value));
  cw_workbench_adjust(page->workbench, field, operation);
}

static void on_property(const char *name, const CwValue *value, void *page) {
  g_autoptr(CwValue) change = cw_property_change(name, value);
  on_edited(cw_fields_find(cw_definition_fields, "properties"), change, CW_WHOLE_VALUE, page);
}

static void refresh(GtkWidget *widget) {
  const Page *page = cw_state(widget);
  const CwLevel *level = level_of(page);
  const char *kind = page->kind->name;
  const char *library = cw_level_library_of(level, kind, page->name);
  const CwValue *own = cw_level_own_definition(level, kind, page->name);
  const CwValue *values = cw_catalog_find(level->catalog, kind, page->name);
  bool is_builtin = cw_value_get(cw_value_get(level->builtin, kind), page->name) != NULL;
  g_autofree char *file = library ? g_filename_display_basename(library) : NULL;
  const char *where = !values       ? _("no longer defined")
                      : library     ? file
                      : !is_builtin ? _("in this level")
                      : own         ? _("built in, changed in this level")
                                    : _("built in");
  g_autofree char *origin = g_strdup_printf("%s · %s", _(page->kind->label), where);
  gtk_label_set_text(GTK_LABEL(page->origin), origin);
  gtk_widget_set_sensitive(page->body, values != NULL);
  gtk_widget_set_sensitive(page->remove, own != NULL);
  gtk_widget_set_sensitive(page->move, own && !library);
  cw_describe(page->remove, is_builtin ? _("Take back all changes") : _("Remove this definition"),
              NULL);
  cw_form_show(page->form, &(CwFormValues){values, own, NULL, level->catalog,
                                           .shape = page->kind == &cw_pattern_schema
                                                        ? cw_value_get_text(values, CW_KEY_SHAPE)
                                                        : NULL});
  cw_properties_show(page->properties, cw_value_get(values, CW_KEY_PROPERTIES), NULL);
}

static void remove_definition(const Page *page) {
  g_autoptr(CwValue) operation = cw_definition_change(level_of(page), page->kind->name, page->name,
                                                      "op", cw_value_new_text("undefine"));
  cw_workbench_apply(page->workbench, NULL, operation);
}

static void duplicate(const Page *page) {
  cw_ask_new_definition(page->workbench, page->kind->name, page->name);
}

static void on_library_chosen(GtkWidget *widget, const char *path, void *unused) {
  const Page *page = cw_state(widget);
  g_autoptr(CwValue) operation = cw_definition_change(level_of(page), page->kind->name, page->name,
                                                      "library", cw_value_new_text(path));
  if (cw_workbench_apply(page->workbench, _("Move to library"), operation))
    cw_workbench_tell(page->workbench, _("The library is written when the level is saved"));
}

static void move(GtkWidget *widget) {
  cw_ask_library(widget, ((const Page *)cw_state(widget))->workbench, on_library_chosen);
}

static void fill_menu(GtkMenuButton *button, void *data) {
  const Page *page = data;
  g_autoptr(GMenuModel) menu =
      cw_definition_menu_new(GTK_WIDGET(button), page->workbench, page->kind->name, page->name);
  /* Its first item leads to this page. */
  if (g_menu_model_get_n_items(menu) > 1)
    g_menu_remove(G_MENU(menu), 0);
  gtk_menu_button_set_menu_model(button, menu);
}

static GtkWidget *menu_button_new(Page *page) {
  GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic",
                                   "has-frame", false, NULL);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill_menu, page, NULL);
  cw_describe(button, _("Rename, replace or find"), NULL);
  return button;
}

static void close_page(const Page *page) {
  cw_workbench_inspect(page->workbench, NULL, NULL);
}

static GtkWidget *add_button(GtkWidget *box, const char *icon, const char *name, GCallback callback,
                             void *data) {
  GtkWidget *button = cw_icon_button(icon, name);
  g_signal_connect_swapped(button, "clicked", callback, data);
  gtk_box_append(GTK_BOX(box), button);
  return button;
}

static GtkWidget *heading_new(GtkWidget *widget, Page *page) {
  GtkWidget *box =
      g_object_new(GTK_TYPE_BOX, "css-classes", (const char *[]){"compact", NULL}, NULL);
  GtkWidget *title = cw_label(page->name, "title-4");
  bool holds_entities =
      g_str_equal(page->kind->name, "layer") || g_str_equal(page->kind->name, "group");
  gtk_widget_set_hexpand(title, true);
  gtk_box_append(GTK_BOX(box), title);
  if (!holds_entities)
    add_button(box, "edit-copy-symbolic", _("Make a variant"), G_CALLBACK(duplicate), page);
  page->move =
      add_button(box, "document-send-symbolic", _("Move to a library"), G_CALLBACK(move), widget);
  page->remove = add_button(box, "user-trash-symbolic", "", G_CALLBACK(remove_definition), page);
  gtk_box_append(GTK_BOX(box), menu_button_new(page));
  add_button(box, "window-close-symbolic", _("Back to the selection"), G_CALLBACK(close_page),
             page);
  gtk_widget_set_visible(page->move, !holds_entities);
  return box;
}

GtkWidget *cw_definition_page_new(CwWorkbench *workbench, const char *kind, const char *name) {
  GtkBox *column = NULL;
  GtkBox *top = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                             "css-classes", (const char *[]){"panel-page", "pinned", NULL}, NULL);
  GtkWidget *widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append(GTK_BOX(widget), GTK_WIDGET(top));
  gtk_box_append(GTK_BOX(widget), cw_page_new(&column));
  Page *page = cw_state_new(widget, sizeof(Page), NULL);
  *page = (Page){
      workbench,
      cw_definition_kind(kind, NULL),
      g_intern_string(name),
      cw_label("", "dim-label"),
      gtk_box_new(GTK_ORIENTATION_VERTICAL, 6),
      cw_form_new(CW_FORM_ROWS, on_edited, page),
      cw_properties_new(on_property, page),
  };
  const char *const *skipped = NULL;
  gtk_box_append(top, heading_new(widget, page));
  gtk_box_append(top, page->origin);
  gtk_box_append(column, page->body);
  gtk_box_append(GTK_BOX(page->body), page->form);
  for (size_t i = 0; i < G_N_ELEMENTS(additions); i++) {
    if (!g_str_equal(additions[i].kind, kind))
      continue;
    skipped = additions[i].skipped;
    if (additions[i].pinned)
      gtk_box_append(top, additions[i].pinned(workbench, additions[i].kind, page->name));
    if (additions[i].preview)
      gtk_box_prepend(GTK_BOX(page->body),
                      additions[i].preview(workbench, additions[i].kind, page->name));
    if (additions[i].more)
      gtk_box_append(GTK_BOX(page->body),
                     additions[i].more(workbench, additions[i].kind, page->name));
  }
  cw_form_add(page->form, page->kind->fields, skipped);
  cw_form_add(page->form, cw_definition_fields, (const char *[]){CW_KEY_BASE, NULL});
  gtk_box_append(GTK_BOX(page->body), page->properties);
  cw_sync(widget, workbench->document, "state-changed", refresh);
  return widget;
}
