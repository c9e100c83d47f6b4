/* The corner of the viewport: views, overlays, the working height and the cut-away. */
#include "app/actions.h"
#include "app/field_editor.h"
#include "app/panels.h"

static const CwField working_field = {"working",
                                      CW_FIELD_NUMBER,
                                      N_("Working height"),
                                      N_("The working height: of new ground, and of the plane"),
                                      NULL,
                                      -511,
                                      511,
                                      "m"};
static const CwField cut_field = {"cut",
                                  CW_FIELD_NUMBER,
                                  N_("Cut-away height"),
                                  N_("The cut-away height: what is above it is out of sight"),
                                  NULL,
                                  -512,
                                  512,
                                  "m"};

typedef struct {
  CwWorkbench *workbench;
  GtkWidget *working, *cut;
} Switches;

static void on_height(const CwField *field, const CwValue *value, int axis, void *data) {
  CwWorkbench *workbench = data;
  CwPlanes planes = workbench->planes;
  if (field == &cut_field)
    planes.cut_height = value ? cw_value_number(value) : INFINITY;
  else
    planes.working_height = cw_value_number(value);
  cw_workbench_set_planes(workbench, planes);
}

static void refresh(GtkWidget *bar) {
  const Switches *switches = cw_state(bar);
  const CwPlanes *planes = &switches->workbench->planes;
  g_autoptr(CwValue) working = cw_value_new_number(planes->working_height);
  g_autoptr(CwValue) cut =
      isfinite(planes->cut_height) ? cw_value_new_number(planes->cut_height) : NULL;
  cw_field_editor_show(switches->working, working, 0, NULL);
  cw_field_editor_show(switches->cut, cut, 0, NULL);
  gtk_widget_set_visible(switches->cut, cut != NULL);
}

/* Every switch that is named show-something, other than the panels', is an overlay. */
static GtkWidget *overlays_button(void) {
  g_autoptr(GMenu) menu = g_menu_new();
  CW_EACH_ACTION (action) {
    g_autofree char *name = g_strconcat("win.", action->name, NULL);
    if (g_str_has_prefix(action->name, "show-") && !g_str_equal(action->name, "show-left") &&
        !g_str_equal(action->name, "show-right"))
      g_menu_append(menu, _(action->label), name);
  }
  GtkWidget *button =
      g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-reveal-symbolic", "menu-model", menu,
                   "direction", GTK_ARROW_UP, "has-frame", false, NULL);
  cw_describe(button, _("Overlays"), NULL);
  return button;
}

GtkWidget *cw_view_switches_new(CwWorkbench *workbench) {
  GtkWidget *bar =
      g_object_new(GTK_TYPE_BOX, "spacing", 2, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_END,
                   "css-classes", (const char *[]){"floating", "switches", "compact", NULL}, NULL);
  Switches *switches = cw_state_new(bar, sizeof(Switches), NULL);
  *switches = (Switches){workbench, cw_field_editor_new(&working_field, on_height, workbench),
                         cw_field_editor_new(&cut_field, on_height, workbench)};
  GtkWidget *parts[] = {
      cw_action_button("view-iso", "cw-view-iso-symbolic"),
      cw_action_button("view-top", "cw-view-top-symbolic"),
      cw_action_button("view-free", "cw-view-free-symbolic"),
      cw_action_button("turn-left", "object-rotate-left-symbolic"),
      cw_action_button("turn-right", "object-rotate-right-symbolic"),
      cw_action_button("show-navmesh", "cw-navmesh-symbolic"),
      cw_action_button("listen", "cw-sound-symbolic"),
      overlays_button(),
      gtk_separator_new(GTK_ORIENTATION_VERTICAL),
      cw_action_button("on-plane", "cw-plane-symbolic"),
      switches->working,
      cw_action_button("cut-away", "cw-cut-away-symbolic"),
      switches->cut,
  };
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    gtk_box_append(GTK_BOX(bar), parts[i]);
  cw_sync(bar, workbench, "tool-changed", refresh);
  return bar;
}
