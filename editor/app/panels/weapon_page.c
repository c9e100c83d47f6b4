#include "app/panels/weapon_page.h"

#include "app/widgets/dialogs.h"
#include "app/widgets/form.h"
#include "app/widgets/script_editor.h"
#include "app/widgets/widgets.h"
#include "charts/spread_sheet.h"
#include "document/level_files.h"
#include "formats/library.h"
#include "schema/schemas.h"
#include "tools/commands.h"
#include "tools/names.h"

/* A click this near a drawn pellet, in half-angles, takes it away. */
#define PICK_DISTANCE 0.08

static const CwField weapon_field = {
    "weapon",  CW_FIELD_REFERENCE,    N_("Weapon"),    N_("The one whose fields are shown"),
    "shotgun", .refers_to = "weapon", .required = true};

static const CwField view_fields[] = {
    {"target", CW_FIELD_REFERENCE, N_("Target"), N_("The NPC type whose size and health it has"),
     "", .refers_to = "npc", .unset = N_("Player")},
    {"distance", CW_FIELD_NUMBER, N_("Distance"), N_("From the muzzle to the target's centre"),
     "10", 0.5, 10000, "m"},
    {"pitch", CW_FIELD_NUMBER, N_("Pitch"), N_("How far up the shooter aims"), "0", -89, 89, "°"},
    {"index", CW_FIELD_INTEGER, N_("Pattern"), N_("The table index before the shot"), "0", 0, 255},
    {"heat", CW_FIELD_BOOL, N_("All 256"), N_("Shows every pattern at once, as a heat map"),
     "false"},
    {"alt_fire", CW_FIELD_BOOL, N_("Second trigger"), N_("The pellets of the script's on_alt_fire"),
     "false"},
    {"compare", CW_FIELD_REFERENCE, N_("Beside"), N_("A second weapon to compare it with"), "",
     .refers_to = "weapon"},
    {NULL},
};

typedef struct {
  CwWorkbench *workbench;
  CwValue *view; /* the weapon, and view_fields */
  CwSheet sheet;
  CwCatalog *loaded; /* what the sheet was made from; NULL once the view needs another */
  GtkWidget *widget, *chart, *chooser, *form, *view_form, *drawing_hint;
  GtkWidget *failure, *script, *new_script;
} Page;

static void clear_page(void *data) {
  Page *page = data;
  g_object_unref(page->workbench->session);
  cw_value_unref(page->view);
  cw_sheet_clear(&page->sheet);
  cw_catalog_unref(page->loaded);
}

static const CwLevel *level_of(const Page *page) {
  return cw_document_level(page->workbench->document);
}

static const char *name_of(const Page *page) {
  return cw_value_get_text(page->view, CW_KEY_WEAPON);
}

static bool is_drawn(const Page *page) {
  const CwSpread *spread = page->sheet.spreads[0];
  return spread && spread->weapon.spread == CW_SPREAD_FIXED && !spread->weapon.melee;
}

static const char *script_of(const Page *page) {
  return cw_value_get_text(cw_catalog_find(level_of(page)->catalog, "weapon", name_of(page)),
                           CW_KEY_SCRIPT);
}

static bool has_second_trigger(const Page *page) {
  const CwScript *script = cw_catalog_script(level_of(page)->catalog, script_of(page));
  return script && cw_script_defines(script, "on_alt_fire");
}

static void load_sheet(Page *page) {
  const CwCatalog *catalog = level_of(page)->catalog;
  g_autoptr(GError) error = NULL;
  cw_catalog_unref(page->loaded);
  page->loaded = cw_catalog_ref(catalog);
  page->sheet.npc = g_intern_string(cw_value_get_text(page->view, CW_KEY_TARGET));
  page->sheet.is_alt = cw_value_get_bool(page->view, CW_KEY_ALT_FIRE) && has_second_trigger(page);
  if (!cw_sheet_load(&page->sheet, catalog, name_of(page),
                     cw_value_get_text(page->view, CW_KEY_COMPARE),
                     cw_value_get_number(page->view, CW_KEY_PITCH), &error))
    cw_sheet_clear(&page->sheet);
  gtk_label_set_text(GTK_LABEL(page->failure), error ? error->message : "");
  gtk_widget_set_visible(page->failure, error != NULL);
}

static void show_script(const Page *page) {
  const char *path = script_of(page);
  cw_script_editor_show(page->script, path);
  gtk_widget_set_visible(page->script, *path);
  gtk_widget_set_visible(page->new_script, !g_path_is_absolute(path));
  gtk_button_set_label(GTK_BUTTON(page->new_script), *path ? _("Edit a Copy…") : _("New Script…"));
}

static void refresh(GtkWidget *widget) {
  Page *page = cw_state(widget);
  const CwLevel *level = level_of(page);
  if (page->loaded != level->catalog)
    load_sheet(page);
  page->sheet.distance = cw_value_get_number(page->view, CW_KEY_DISTANCE);
  page->sheet.index = (int)cw_value_get_number(page->view, CW_KEY_INDEX);
  page->sheet.heat = cw_value_get_bool(page->view, CW_KEY_HEAT);
  gtk_widget_queue_draw(page->chart);
  if (!page->form)
    return;
  const CwValue *values = cw_catalog_find(level->catalog, "weapon", name_of(page));
  gtk_widget_set_sensitive(page->form, values != NULL);
  gtk_widget_set_visible(page->drawing_hint, is_drawn(page));
  cw_form_show(page->form,
               &(CwFormValues){values, cw_level_own_definition(level, "weapon", name_of(page)),
                               NULL, level->catalog});
  cw_form_show(page->view_form,
               &(CwFormValues){page->view, .catalog = level->catalog,
                               .unused = has_second_trigger(page) ? NULL : CW_KEY_ALT_FIRE});
  show_script(page);
  cw_form_show(page->chooser, &(CwFormValues){page->view, .catalog = level->catalog});
}

static void on_view_edited(const CwField *field, const CwValue *value, int axis, void *data) {
  Page *page = data;
  cw_value_set(page->view, field->name,
               value ? cw_value_ref(value) : cw_field_parse(field, field->initial, NULL));
  if (field->kind == CW_FIELD_REFERENCE || g_str_equal(field->name, "pitch") ||
      g_str_equal(field->name, CW_KEY_ALT_FIRE))
    g_clear_pointer(&page->loaded, cw_catalog_unref);
  cw_refresh_soon(page->widget);
}

static void choose(Page *page, const char *name) {
  g_autoptr(CwValue) value = cw_value_new_text(name);
  on_view_edited(&weapon_field, value, CW_WHOLE_VALUE, page);
}

static void on_edited(const CwField *field, const CwValue *value, int axis, void *data) {
  const Page *page = data;
  g_autoptr(CwValue) operation = cw_definition_change(level_of(page), "weapon", name_of(page),
                                                      field->name, cw_value_ref(value));
  cw_workbench_adjust(page->workbench, field, operation);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data) {
  const Page *page = data;
  CwInk ink = {cairo, adw_style_manager_get_dark(adw_style_manager_get_default())};
  if (page->form)
    cw_sheet_draw(&page->sheet, ink, width, height);
  else if (page->sheet.spreads[0])
    cw_sheet_draw_target(&page->sheet, ink, 0, (CwRect){0, 0, width, height});
}

static void draw_pellet(GtkGesture *click, int clicks, double x, double y, Page *page) {
  CwPellet pellet;
  if (!is_drawn(page) || !cw_sheet_angles_at(&page->sheet, gtk_widget_get_width(page->chart),
                                             gtk_widget_get_height(page->chart), x, y, &pellet))
    return;
  const CwWeapon *weapon = &page->sheet.spreads[0]->weapon;
  double point[] = {pellet.yaw / MAX(weapon->spread_yaw, 1e-9),
                    pellet.pitch / MAX(weapon->spread_pitch, 1e-9)};
  for (int i = 0; i < 2; i++)
    point[i] = round(1000 * CLAMP(point[i], -1, 1)) / 1000;
  const CwValue *before = cw_value_get(
      cw_catalog_find(level_of(page)->catalog, "weapon", name_of(page)), CW_KEY_PATTERN);
  g_autoptr(CwValue) pattern = cw_value_new_list();
  for (size_t i = 0; i < cw_value_count(before); i++) {
    CwVec3 other = {cw_value_number(cw_value_item(cw_value_item(before, i), 0)),
                    cw_value_number(cw_value_item(cw_value_item(before, i), 1))};
    if (hypot(other.x - point[0], other.y - point[1]) > PICK_DISTANCE)
      cw_value_append(pattern, cw_value_ref(cw_value_item(before, i)));
  }
  if (cw_value_count(pattern) == cw_value_count(before))
    cw_value_append(pattern, cw_value_new_numbers(point, 2));
  on_edited(cw_fields_find(cw_weapon_schema.fields, "pattern"), pattern, CW_WHOLE_VALUE, page);
}

static void next_shot(Page *page) {
  if (page->sheet.spreads[0])
    cw_value_set_number(page->view, "index",
                        page->sheet.spreads[0]->patterns[page->sheet.index].next);
  cw_value_set_bool(page->view, "heat", false);
  cw_refresh_soon(page->widget);
}

static void on_named(GtkWidget *widget, const char *name, void *unused) {
  Page *page = cw_state(widget);
  g_autofree char *free_name = cw_catalog_free_name(level_of(page)->catalog, "weapon", name);
  g_autoptr(CwValue) operation = cw_definition_change(level_of(page), "weapon", free_name, "base",
                                                      cw_value_new_text(name_of(page)));
  if (cw_workbench_apply(page->workbench, NULL, operation))
    choose(page, free_name);
}

static void make_variant(Page *page) {
  g_autofree char *name = cw_catalog_free_name(level_of(page)->catalog, "weapon", name_of(page));
  cw_ask_name(page->widget, _("New Weapon"), name, NULL, on_named, NULL);
}

static void on_script_named(GtkWidget *widget, const char *answer, void *unused) {
  Page *page = cw_state(widget);
  g_autofree char *path =
      cw_copy_script(widget, *script_of(page) ? script_of(page) : CW_FIRST_WEAPON_SCRIPT, answer);
  g_autoptr(CwValue) value = path ? cw_value_new_text(path) : NULL;
  if (value)
    on_edited(cw_fields_find(cw_weapon_schema.fields, CW_KEY_SCRIPT), value, CW_WHOLE_VALUE, page);
}

static void make_script(Page *page) {
  cw_ask_script_file(page->widget, name_of(page), on_script_named);
}

/* This window covers the level, and the message that says how it went. */
static void give_to_player(Page *page) {
  cw_give_weapon(page->workbench, name_of(page));
  gtk_window_close(GTK_WINDOW(gtk_widget_get_root(page->widget)));
}

static void on_file_chosen(GtkWidget *widget, const char *path, void *curves) {
  g_autoptr(GError) error = NULL;
  const Page *page = cw_state(widget);
  CwDocument *document = page->workbench->document;
  g_autoptr(CwTransaction) transaction = cw_transaction_begin();
  if (!cw_sheet_save(&page->sheet, path, curves != NULL, &error) ||
      !cw_level_commit(cw_document_level(document), cw_document_source(document), transaction,
                       &error))
    cw_show_error(widget, _("Nothing Was Exported"), error->message);
}

static void export_file(Page *page, const char *suffix, bool curves) {
  const char *extension = strrchr(suffix, '.');
  CwWindow *window = cw_window_of(page->workbench);
  g_autofree char *name = g_strdelimit(g_strconcat(name_of(page), suffix, NULL), "/", '-');
  g_autofree char *folder = window ? cw_window_folder(window) : NULL;
  g_autoptr(GPtrArray) filters =
      cw_filters_add(NULL, g_str_equal(extension, ".png") ? _("PNG images") : _("CSV tables"),
                     (const char *[]){extension, NULL});
  cw_choose_file(page->widget, &(CwFileRequest){_("Export Spread"), name, folder, filters},
                 on_file_chosen, curves ? page : NULL);
}

static void export_picture(Page *page) {
  export_file(page, ".png", false);
}

static void export_pellets(Page *page) {
  export_file(page, "-pellets.csv", false);
}

static void export_curves(Page *page) {
  export_file(page, "-curves.csv", true);
}

static GtkWidget *button_new(const char *label, const char *help, void (*clicked)(Page *),
                             Page *page) {
  GtkWidget *button = cw_text_button(label, help);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(clicked), page);
  return button;
}

/* What the page and the inspector's preview have in common. */
static Page *page_new(CwWorkbench *workbench, GtkOrientation orientation, const char *name) {
  GtkWidget *widget = gtk_box_new(orientation, 0);
  Page *page = cw_state_new(widget, sizeof(Page), clear_page);
  page->workbench = workbench;
  g_object_ref(workbench->session);
  page->view = cw_fields_complete(view_fields, NULL);
  page->widget = widget;
  page->failure = cw_note("");
  gtk_widget_set_css_classes(page->failure, (const char *[]){"error", NULL});
  page->chart =
      g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
  cw_value_set_text(page->view, "weapon", name);
  gtk_accessible_update_property(GTK_ACCESSIBLE(page->chart), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Spread"), -1);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(page->chart), draw, page, NULL);
  cw_sync(widget, workbench->document, "state-changed", refresh);
  cw_sync(widget, adw_style_manager_get_default(), "notify::dark", refresh);
  return page;
}

static GtkWidget *fields_new(Page *page) {
  GtkBox *column = NULL;
  GtkWidget *side = cw_page_new(&column);
  page->form = cw_form_new(CW_FORM_ROWS, on_edited, page);
  cw_form_add(page->form, cw_weapon_schema.fields, NULL);
  gtk_box_append(column, page->form);
  gtk_widget_set_size_request(side, 290, -1);
  return side;
}

static GtkWidget *script_new(Page *page) {
  GtkBox *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "width-request",
                             520, NULL);
  page->script = cw_script_editor_new(page->workbench);
  page->new_script =
      button_new(_("New Script…"), _("Give the weapon a Lua file of your own"), make_script, page);
  g_object_set(page->new_script, "margin-start", 10, "margin-end", 10, "margin-top", 6,
               "margin-bottom", 10, NULL);
  gtk_box_append(box, page->script);
  gtk_box_append(box, page->new_script);
  return GTK_WIDGET(box);
}

/* The script takes the place of the fields, so that its pellets stay in sight. */
static GtkWidget *side_new(Page *page) {
  GtkBox *side =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", false, NULL);
  GtkStack *stack = g_object_new(GTK_TYPE_STACK, "hhomogeneous", false, "vexpand", true, NULL);
  gtk_stack_add_titled(stack, fields_new(page), "fields", _("Fields"));
  gtk_stack_add_titled(stack, script_new(page), "script", _("Script"));
  page->chooser = cw_form_new(CW_FORM_ROWS, on_view_edited, page);
  cw_form_add_field(page->chooser, &weapon_field);
  g_object_set(page->chooser, "margin-start", 10, "margin-end", 10, "margin-top", 10, NULL);
  gtk_box_append(side, page->chooser);
  gtk_box_append(side, g_object_new(GTK_TYPE_STACK_SWITCHER, "stack", stack, "margin-start", 10,
                                    "margin-end", 10, "margin-top", 6, "margin-bottom", 6, NULL));
  gtk_box_append(side, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
  gtk_box_append(side, GTK_WIDGET(stack));
  return GTK_WIDGET(side);
}

static GtkWidget *results_new(Page *page) {
  GtkBox *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", true,
                             "css-classes", (const char *[]){"view", NULL}, NULL);
  GtkGesture *click = gtk_gesture_click_new();
  page->view_form = cw_form_new(CW_FORM_INLINE, on_view_edited, page);
  page->drawing_hint = cw_note(_("Click the target to add a pellet, or a pellet to take it away."));
  cw_form_add(page->view_form, view_fields, NULL);
  gtk_box_append(GTK_BOX(page->view_form),
                 button_new(_("Next Shot"), _("The pattern that follows this one in repeated fire"),
                            next_shot, page));
  g_object_set(page->view_form, "margin-start", 16, "margin-end", 16, "margin-top", 10,
               "margin-bottom", 2, NULL);
  g_object_set(page->drawing_hint, "margin-start", 16, NULL);
  g_object_set(page->chart, "vexpand", true, "content-width", 480, "content-height", 400, NULL);
  g_signal_connect(click, "pressed", G_CALLBACK(draw_pellet), page);
  gtk_widget_add_controller(page->chart, GTK_EVENT_CONTROLLER(click));
  gtk_box_append(box, page->view_form);
  gtk_box_append(box, page->drawing_hint);
  g_object_set(page->failure, "margin-start", 16, "margin-end", 16, "margin-top", 16, NULL);
  gtk_box_append(box, page->failure);
  gtk_box_append(box, page->chart);
  return GTK_WIDGET(box);
}

static GtkWidget *header_new(Page *page) {
  AdwHeaderBar *header = ADW_HEADER_BAR(adw_header_bar_new());
  adw_header_bar_pack_start(header, button_new(_("New Variant…"),
                                               _("A weapon of your own, based on this one"),
                                               make_variant, page));
  adw_header_bar_pack_start(header,
                            button_new(_("Give to Player"),
                                       _("Put it first in the loadout of every player start"),
                                       give_to_player, page));
  adw_header_bar_pack_end(
      header, button_new(_("Curves…"), _("Export the curves as CSV"), export_curves, page));
  adw_header_bar_pack_end(header, button_new(_("Pellets…"),
                                             _("Export every pellet of every pattern as CSV"),
                                             export_pellets, page));
  adw_header_bar_pack_end(
      header, button_new(_("Picture…"), _("Export what is shown as PNG"), export_picture, page));
  return GTK_WIDGET(header);
}

static GtkWindow *window_new(CwWindow *parent) {
  static const char *const shortcuts[][2] = {{"<Control>z", "win.undo"},
                                             {"<Control><Shift>z", "win.redo"},
                                             {"<Control>s", "win.save"},
                                             {"Escape|<Control>w", "window.close"}};
  const char *in_hand = cw_first_weapon(cw_document_level(parent->document));
  Page *page = page_new(parent->workbench, GTK_ORIENTATION_HORIZONTAL,
                        in_hand ? in_hand : weapon_field.initial);
  gtk_box_append(GTK_BOX(page->widget), side_new(page));
  gtk_box_append(GTK_BOX(page->widget), gtk_separator_new(GTK_ORIENTATION_VERTICAL));
  gtk_box_append(GTK_BOX(page->widget), results_new(page));
  GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  gtk_box_append(content, header_new(page));
  gtk_box_append(content, page->widget);
  GtkWidget *window =
      g_object_new(ADW_TYPE_WINDOW, "title", _("Weapons"), "content", content, "transient-for",
                   parent, "default-width", 1120, "default-height", 680, NULL);
  g_object_set_data(G_OBJECT(window), "page", page);
  gtk_widget_insert_action_group(window, "win", G_ACTION_GROUP(parent));
  GtkEventController *keys = gtk_shortcut_controller_new();
  for (size_t i = 0; i < G_N_ELEMENTS(shortcuts); i++)
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(shortcuts[i][0]),
                         gtk_named_action_new(shortcuts[i][1])));
  gtk_widget_add_controller(window, keys);
  /* It goes with the level that it shows. */
  g_signal_connect_object(parent->editor, "unmap", G_CALLBACK(gtk_window_destroy), window,
                          G_CONNECT_SWAPPED);
  return GTK_WINDOW(window);
}

void cw_show_weapons(CwWindow *window, const char *name) {
  GtkWindow *shown = NULL;
  g_autoptr(GList) all = gtk_window_list_toplevels();
  for (const GList *each = all; each; each = each->next)
    if (gtk_window_get_transient_for(each->data) == GTK_WINDOW(window) &&
        g_object_get_data(each->data, "page"))
      shown = each->data;
  shown = shown ? shown : window_new(window);
  if (name)
    choose(g_object_get_data(G_OBJECT(shown), "page"), name);
  gtk_window_present(shown);
}

static void open_page(Page *page) {
  cw_show_weapons(cw_window_of(page->workbench), name_of(page));
}

GtkWidget *cw_weapon_preview_new(CwWorkbench *workbench, const char *kind, const char *name) {
  Page *page = page_new(workbench, GTK_ORIENTATION_VERTICAL, name);
  gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(page->chart), 240);
  gtk_box_append(GTK_BOX(page->widget), page->failure);
  gtk_box_append(GTK_BOX(page->widget), page->chart);
  gtk_box_append(
      GTK_BOX(page->widget),
      button_new(_("Weapon Page"), _("Patterns, curves and comparisons"), open_page, page));
  return page->widget;
}
