#include "app/widgets/widgets.h"

#include "app/widgets/deprecated.h"

#define NAMED "cw-named"

static void set_name(GtkWidget *widget, const char *name) {
  gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  g_object_set_data_full(G_OBJECT(widget), NAMED, g_strdup(name), g_free);
}

void cw_describe(GtkWidget *widget, const char *name, const char *help) {
  set_name(widget, name);
  gtk_widget_set_tooltip_text(widget, help && help[0] ? help : name);
}

void cw_name_controls(GtkWidget *root) {
  g_autofree char *label = NULL;
  if (GTK_IS_BUTTON(root) || GTK_IS_CHECK_BUTTON(root) || GTK_IS_SEARCH_ENTRY(root))
    g_object_get(root, GTK_IS_SEARCH_ENTRY(root) ? "placeholder-text" : "label", &label, NULL);
  if (GTK_IS_EXPANDER(root))
    set_name(root, gtk_expander_get_label(GTK_EXPANDER(root)));
  if (gtk_widget_get_tooltip_text(root) && !g_object_get_data(G_OBJECT(root), NAMED))
    set_name(root, label ? label : gtk_widget_get_tooltip_text(root));
  for (GtkWidget *child = gtk_widget_get_first_child(root); child;
       child = gtk_widget_get_next_sibling(child))
    cw_name_controls(child);
}

void cw_flatten_button(GtkWidget *button) {
  gtk_widget_add_css_class(button, "flat");
  gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
  gtk_widget_set_focus_on_click(button, false);
}

static GtkWidget *with_icon(GtkWidget *button, const char *icon, const char *name) {
  gtk_button_set_icon_name(GTK_BUTTON(button), icon);
  cw_flatten_button(button);
  cw_describe(button, name, NULL);
  return button;
}

GtkWidget *cw_icon_button(const char *icon, const char *name) {
  return with_icon(gtk_button_new(), icon, name);
}

GtkWidget *cw_icon_toggle(const char *icon, const char *name) {
  return with_icon(gtk_toggle_button_new(), icon, name);
}

GtkWidget *cw_text_button(const char *label, const char *help) {
  GtkWidget *button = gtk_button_new_with_label(label);
  cw_describe(button, label, help);
  return button;
}

GtkWidget *cw_label(const char *text, const char *style) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                  PANGO_ELLIPSIZE_END, NULL);
  if (style)
    gtk_widget_add_css_class(label, style);
  return label;
}

GtkWidget *cw_note(const char *text) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", true,
                                  "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 20, NULL);
  gtk_widget_add_css_class(label, "dim-label");
  return label;
}

GtkWidget *cw_page_new(GtkBox **column) {
  *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
  gtk_widget_add_css_class(GTK_WIDGET(*column), "panel-page");
  GtkWidget *viewport =
      g_object_new(GTK_TYPE_VIEWPORT, "child", *column, "scroll-to-focus", true, NULL);
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy",
                      GTK_POLICY_NEVER, "vexpand", true, NULL);
}

GtkWidget *cw_section_new(const char *title, GtkWidget *contents, bool open) {
  GtkWidget *heading = cw_label(title, "heading");
  GtkWidget *section = g_object_new(GTK_TYPE_EXPANDER, "label-widget", heading, "child", contents,
                                    "expanded", open, NULL);
  gtk_widget_set_margin_top(contents, 4);
  set_name(section, title);
  gtk_widget_set_tooltip_text(heading, _("Show or hide this section"));
  return section;
}

GtkWidget *cw_list_popover_new(GtkWidget *contents) {
  GtkWidget *scrolled = g_object_new(
      GTK_TYPE_SCROLLED_WINDOW, "child", contents, "hscrollbar-policy", GTK_POLICY_NEVER,
      "propagate-natural-height", true, "max-content-height", 320, NULL);
  return g_object_new(GTK_TYPE_POPOVER, "child", scrolled, NULL);
}

void cw_box_clear(GtkBox *box) {
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(box)));)
    gtk_box_remove(box, child);
}

typedef struct {
  CwRefresh refresh;
  bool stale;
  unsigned idle;
} Syncer;

static Syncer *syncer_of(GtkWidget *widget) {
  return g_object_get_data(G_OBJECT(widget), "cw-follower");
}

static void free_syncer(void *data) {
  Syncer *syncer = data;
  g_clear_handle_id(&syncer->idle, g_source_remove);
  g_free(syncer);
}

static gboolean refresh_now(void *widget) {
  Syncer *syncer = syncer_of(widget);
  syncer->idle = 0;
  if (syncer->stale && gtk_widget_get_mapped(widget)) {
    syncer->stale = false;
    syncer->refresh(widget);
  }
  return G_SOURCE_REMOVE;
}

static void schedule(GtkWidget *widget) {
  Syncer *syncer = syncer_of(widget);
  if (syncer->stale && !syncer->idle)
    syncer->idle = g_idle_add_full(G_PRIORITY_HIGH_IDLE, refresh_now, widget, NULL);
}

void cw_refresh_soon(GtkWidget *widget) {
  syncer_of(widget)->stale = true;
  schedule(widget);
}

void cw_sync(GtkWidget *widget, void *source, const char *signal, CwRefresh refresh) {
  if (!syncer_of(widget)) {
    Syncer syncer = {refresh, .stale = true};
    g_object_set_data_full(G_OBJECT(widget), "cw-follower", g_memdup2(&syncer, sizeof syncer),
                           free_syncer);
    g_signal_connect(widget, "map", G_CALLBACK(schedule), NULL);
  }
  g_signal_connect_object(source, signal, G_CALLBACK(cw_refresh_soon), widget, G_CONNECT_SWAPPED);
}

typedef struct {
  GDestroyNotify clear;
  void *state;
} Attachment;

static void free_attachment(void *data) {
  Attachment *attachment = data;
  if (attachment->clear)
    attachment->clear(attachment->state);
  g_free(attachment->state);
  g_free(attachment);
}

void *cw_state_new(GtkWidget *widget, size_t size, GDestroyNotify clear) {
  Attachment attachment = {clear, g_malloc0(size)};
  g_object_set_data_full(G_OBJECT(widget), "cw-state", g_memdup2(&attachment, sizeof attachment),
                         free_attachment);
  return attachment.state;
}

void *cw_state(void *widget) {
  return ((Attachment *)g_object_get_data(widget, "cw-state"))->state;
}

void cw_event_position(GdkEvent *event, GtkWidget *widget, double *x, double *y) {
  GtkNative *native = gtk_widget_get_native(widget);
  double left = 0, top = 0;
  gdk_event_get_position(event, x, y);
  gtk_native_get_surface_transform(native, &left, &top);
  cw_translate_point(GTK_WIDGET(native), widget, *x - left, *y - top, x, y);
}
