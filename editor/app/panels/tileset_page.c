#include "app/panels/tileset_page.h"

#include "app/widgets/dialogs.h"
#include "app/widgets/field_editor.h"
#include "app/widgets/library_item.h"
#include "app/widgets/portrait.h"
#include "app/widgets/swatch.h"
#include "app/widgets/widgets.h"
#include "schema/schemas.h"
#include "tools/commands.h"
#include "world/tileset.h"

enum {
  SIDE = 116
};
/* In modules: what a picture shows of a piece. */
#define PLAN_WIDTH 1.32

static const uint32_t label_colors[] = {0xd8d8d8ff, 0x1c71d8ff, 0x26d0e0ff, 0xff7800ff,
                                        0xe01b24ff, 0xc061cbff, 0xf6d32dff, 0x2ec27eff};

typedef struct {
  CwWorkbench *workbench;
  const char *name;
  GtkWidget *palette, *cards;
  GPtrArray *labels; /* interned: the tileset's, and any that is chosen but on no edge yet */
  const char *chosen;
} Page;

typedef struct {
  Page *page;
  size_t index;
  GtkWidget *portrait, *marks, *title, *weight;
} Card;

static void clear_page(void *page) {
  g_ptr_array_unref(((Page *)page)->labels);
}

static const CwValue *tileset_of(const Page *page) {
  return cw_catalog_find(cw_document_level(page->workbench->document)->catalog, "tileset",
                         page->name);
}

static const CwValue *piece_of(const Card *card) {
  return cw_value_item(cw_value_get(tileset_of(card->page), CW_KEY_PIECES), card->index);
}

/* NULL removes it. */
static void put_piece(const Card *card, const CwValue *piece) {
  const Page *page = card->page;
  const CwValue *old = cw_value_get(tileset_of(page), CW_KEY_PIECES);
  CwValue *pieces = cw_value_new_list();
  for (size_t i = 0; i < cw_value_count(old); i++)
    if (i != card->index || piece)
      cw_value_append(pieces, cw_value_ref(i == card->index ? piece : cw_value_item(old, i)));
  g_autoptr(CwValue) operation = cw_definition_change(cw_document_level(page->workbench->document),
                                                      "tileset", page->name, CW_KEY_PIECES, pieces);
  cw_workbench_apply(page->workbench, _("Change piece"), operation);
}

/* The labels of a piece's edges or corners, with the blank one for any that it lacks. */
static GStrv labels_of(const Card *card, const char *key, int sides) {
  g_auto(GStrv) given = cw_names_split(cw_value_get_text(piece_of(card), key));
  GStrv labels = g_new0(char *, (size_t)sides + 1);
  for (int i = 0; i < sides; i++)
    labels[i] = g_strdup((guint)i < g_strv_length(given)
                             ? given[i]
                             : cw_value_get_text(tileset_of(card->page), CW_KEY_BLANK));
  return labels;
}

/* In pixels, as x and z. Returns how many there are. */
static int find_corners(const Card *card, CwVec3 *corners) {
  CwGrid lattice = cw_tile_lattice(cw_tileset_shape(tileset_of(card->page)), SIDE / PLAN_WIDTH);
  CwCell steps[CW_MAX_CORNERS];
  cw_grid_outline(&lattice, corners, steps);
  for (int i = 0; i < lattice.corners; i++)
    corners[i] = cw_add(corners[i], cw_vec3(SIDE / 2.0, 0, SIDE / 2.0));
  return lattice.corners;
}

static bool has_regions(const Card *card) {
  return *cw_value_get_text(tileset_of(card->page), CW_KEY_REGIONS) != '\0';
}

static CwColor color_of(const Page *page, const char *label) {
  guint index = 0;
  g_ptr_array_find(page->labels, g_intern_string(label), &index);
  return cw_color(
      label_colors[index == 0 ? 0 : 1 + (index - 1) % (G_N_ELEMENTS(label_colors) - 1)]);
}

static void draw_mark(cairo_t *cairo, CwVec3 from, CwVec3 to, CwColor color) {
  for (int inner = 0; inner < 2; inner++) {
    cairo_set_source_rgb(cairo, inner ? color.red : 0.1, inner ? color.green : 0.1,
                         inner ? color.blue : 0.1);
    cairo_set_line_width(cairo, inner ? 6 : 8);
    cairo_move_to(cairo, from.x, from.z);
    cairo_line_to(cairo, to.x, to.z);
    cairo_stroke(cairo);
  }
}

static void draw_marks(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data) {
  const Card *card = data;
  CwVec3 corners[CW_MAX_CORNERS];
  int sides = find_corners(card, corners);
  g_auto(GStrv) at_edges = labels_of(card, CW_KEY_EDGES, sides),
                at_corners = labels_of(card, CW_KEY_CORNERS, sides);
  cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
  for (int i = 0; i < sides; i++) {
    CwVec3 next = corners[(i + 1) % sides];
    draw_mark(cairo, cw_mix(corners[i], next, 0.3), cw_mix(corners[i], next, 0.7),
              color_of(card->page, at_edges[i]));
    if (has_regions(card))
      draw_mark(cairo, corners[i], corners[i], color_of(card->page, at_corners[i]));
  }
}

/* A second click makes it blank again. */
static void on_click(GtkGesture *click, int count, double x, double y, const Card *card) {
  CwVec3 corners[CW_MAX_CORNERS];
  int sides = find_corners(card, corners), best = -1;
  double least = SIDE / 5.0;
  for (int i = 0; i < (has_regions(card) ? 2 : 1) * sides; i++) {
    CwVec3 mark =
        i < sides ? cw_mix(corners[i], corners[(i + 1) % sides], 0.5) : corners[i - sides];
    double distance = cw_distance(mark, cw_vec3(x, 0, y)) * (i < sides ? 1 : 2);
    best = distance < least ? i : best;
    least = MIN(least, distance);
  }
  if (best < 0)
    return;
  const char *key = best < sides ? CW_KEY_EDGES : CW_KEY_CORNERS;
  g_auto(GStrv) labels = labels_of(card, key, sides);
  g_autofree char *old = labels[best % sides];
  labels[best % sides] = g_strdup(
      g_strcmp0(old, card->page->chosen) == 0 ? card->page->labels->pdata[0] : card->page->chosen);
  g_autofree char *text = g_strjoinv(", ", labels);
  g_autoptr(CwValue) piece = cw_value_copy(piece_of(card));
  cw_value_set_text(piece, key, text);
  put_piece(card, piece);
}

static void on_weight(const CwField *field, const CwValue *value, int axis, void *card) {
  g_autoptr(CwValue) piece = cw_value_copy(piece_of(card));
  cw_value_set(piece, field->name, cw_value_ref(value));
  put_piece(card, piece);
}

static void remove_piece(const Card *card) {
  put_piece(card, NULL);
}

static GtkWidget *card_new(Page *page, size_t index) {
  const CwField *weight =
      cw_fields_find(cw_fields_find(cw_tileset_schema.fields, CW_KEY_PIECES)->items, CW_KEY_WEIGHT);
  GtkWidget *widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  Card *card = cw_state_new(widget, sizeof(Card), NULL);
  *card = (Card){page,
                 index,
                 cw_portrait_new(page->workbench, SIDE),
                 gtk_drawing_area_new(),
                 cw_label("", "caption"),
                 cw_field_editor_new(weight, on_weight, card)};
  GtkWidget *picture =
      g_object_new(GTK_TYPE_OVERLAY, "child", card->portrait, "halign", GTK_ALIGN_START, NULL);
  GtkWidget *remove =
      cw_icon_button("list-remove-symbolic", _("Take this piece out of the tileset"));
  GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
  GtkGesture *click = gtk_gesture_click_new();
  gtk_overlay_add_overlay(GTK_OVERLAY(picture), card->marks);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(card->marks), draw_marks, card, NULL);
  gtk_widget_set_cursor_from_name(card->marks, "pointer");
  gtk_widget_add_controller(card->marks, GTK_EVENT_CONTROLLER(click));
  g_signal_connect(click, "released", G_CALLBACK(on_click), card);
  g_signal_connect_swapped(remove, "clicked", G_CALLBACK(remove_piece), card);
  g_object_set(card->title, "max-width-chars", 1, "xalign", 0.5, NULL);
  gtk_box_append(row, gtk_label_new("×"));
  gtk_box_append(row, card->weight);
  gtk_box_append(row, remove);
  gtk_box_append(GTK_BOX(widget), picture);
  gtk_box_append(GTK_BOX(widget), card->title);
  gtk_box_append(GTK_BOX(widget), GTK_WIDGET(row));
  return widget;
}

static void show_card(const Card *card) {
  const char *model = cw_value_get_text(piece_of(card), CW_KEY_MODEL);
  g_autoptr(CwValue) one = cw_value_new_number(1);
  const CwValue *weight = cw_value_get(piece_of(card), CW_KEY_WEIGHT);
  cw_portrait_show_plan(card->portrait, model,
                        PLAN_WIDTH * cw_value_get_number(tileset_of(card->page), CW_KEY_MODULE));
  gtk_label_set_text(GTK_LABEL(card->title), model);
  g_autofree char *name = g_strdup_printf(_("Edges of %s"), model);
  cw_describe(card->marks, name, NULL);
  cw_field_editor_show(card->weight, weight ? weight : one, 0, NULL);
  gtk_widget_queue_draw(card->marks);
}

static void on_label(GtkToggleButton *button, Page *page) {
  if (gtk_toggle_button_get_active(button))
    page->chosen = g_intern_string(gtk_widget_get_name(GTK_WIDGET(button)));
}

static void note_labels(Page *page, const char *list) {
  g_auto(GStrv) names = cw_names_split(list);
  for (size_t i = 0; names[i]; i++)
    if (!g_ptr_array_find(page->labels, g_intern_string(names[i]), NULL))
      g_ptr_array_add(page->labels, (char *)g_intern_string(names[i]));
}

static void show_palette(Page *page) {
  const CwValue *pieces = cw_value_get(tileset_of(page), CW_KEY_PIECES);
  g_ptr_array_set_size(page->labels, 0);
  g_ptr_array_add(page->labels,
                  (char *)g_intern_string(cw_value_get_text(tileset_of(page), CW_KEY_BLANK)));
  for (size_t i = 0; i < cw_value_count(pieces); i++)
    note_labels(page, cw_value_get_text(cw_value_item(pieces, i), CW_KEY_EDGES));
  page->chosen = page->chosen ? page->chosen : page->labels->pdata[page->labels->len - 1];
  note_labels(page, page->chosen);
  cw_box_clear(GTK_BOX(page->palette));
  for (guint i = 0; i < page->labels->len; i++) {
    const char *label = page->labels->pdata[i];
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child",
                                     cw_swatch_row_new(color_of(page, label), label), "name", label,
                                     "group", gtk_widget_get_first_child(page->palette), "active",
                                     label == page->chosen, NULL);
    cw_describe(button, label, _("The label that a click gives an edge"));
    g_signal_connect(button, "toggled", G_CALLBACK(on_label), page);
    gtk_box_append(GTK_BOX(page->palette), button);
  }
}

static void refresh(GtkWidget *widget) {
  Page *page = cw_state(widget);
  show_palette(page);
  size_t count = cw_value_count(cw_value_get(tileset_of(page), CW_KEY_PIECES));
  GtkWidget *card = gtk_widget_get_first_child(page->cards);
  for (size_t i = 0; i < count; i++, card = gtk_widget_get_next_sibling(card)) {
    if (!card)
      gtk_box_append(GTK_BOX(page->cards), card = card_new(page, i));
    show_card(cw_state(card));
  }
  for (GtkWidget *next; card; card = next) {
    next = gtk_widget_get_next_sibling(card);
    gtk_box_remove(GTK_BOX(page->cards), card);
  }
}

static void on_label_named(GtkWidget *widget, const char *name, void *unused) {
  g_autofree char *label = g_strdelimit(g_strdup(name), ",", '_');
  ((Page *)cw_state(widget))->chosen = g_intern_string(label);
  cw_refresh_soon(widget);
}

static void add_label(GtkWidget *widget) {
  cw_ask_name(widget, _("New Label"), "", NULL, on_label_named, NULL);
}

static void on_pieces_named(GtkWidget *widget, const char *models, void *unused) {
  const Page *page = cw_state(widget);
  g_autoptr(CwValue) operation = cw_operation_new("tileset");
  cw_value_set_text(operation, CW_KEY_NAME, page->name);
  cw_value_set_text(operation, CW_KEY_MODELS, models);
  cw_workbench_apply(page->workbench, NULL, operation);
}

static void add_pieces(GtkWidget *widget) {
  cw_ask_name(
      widget, _("Add Pieces"), "",
      cw_note(_(
          "The models' names, as in road_*, grass. Their edges are proposed from their borders.")),
      on_pieces_named, NULL);
}

static void on_model_dropped(const char *model, void *widget) {
  on_pieces_named(widget, model, NULL);
}

GtkWidget *cw_tileset_pieces_new(CwWorkbench *workbench, const char *kind, const char *name) {
  GtkWidget *widget =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                   "css-classes", (const char *[]){"compact", "form", NULL}, NULL);
  GtkWidget *buttons = cw_wrap_box_new();
  GtkWidget *label = cw_text_button(_("New Label…"), _("One more thing that an edge can be"));
  GtkWidget *pieces =
      cw_text_button(_("Add Pieces…"), _("Models can also be dragged here from the library"));
  Page *page = cw_state_new(widget, sizeof(Page), clear_page);
  *page = (Page){workbench, name, cw_wrap_box_new(), cw_wrap_box_new(), g_ptr_array_new()};
  g_signal_connect_swapped(label, "clicked", G_CALLBACK(add_label), widget);
  g_signal_connect_swapped(pieces, "clicked", G_CALLBACK(add_pieces), widget);
  cw_accept_definitions(widget, "model", on_model_dropped, widget);
  gtk_box_append(GTK_BOX(buttons), pieces);
  gtk_box_append(GTK_BOX(buttons), label);
  gtk_box_append(GTK_BOX(widget), buttons);
  gtk_box_append(GTK_BOX(widget), cw_note(_("Choose a label, then click the edges that have it.")));
  gtk_box_append(GTK_BOX(widget), page->palette);
  gtk_box_append(GTK_BOX(widget), page->cards);
  cw_sync(widget, workbench->document, "state-changed", refresh);
  return widget;
}
