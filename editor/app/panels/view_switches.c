#include "app/panels/view_switches.h"

#include "app/widgets/actions.h"
#include "app/widgets/field_editor.h"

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
  CwPanel panel;
  GtkWidget *working, *cut;
  GtkMenuButton *overlays;
} Self;

static void on_height(const CwField *field, const CwValue *value, int axis, void *data) {
  CwWorkbench *workbench = data;
  CwPlanes planes = workbench->planes;
  if (field == &cut_field) {
    planes.cut_height = value ? cw_value_number(value) : INFINITY;
  } else {
    planes.cut_height += cw_value_number(value) - planes.working_height;
    planes.working_height = cw_value_number(value);
    planes.on_plane = true;
  }
  cw_workbench_set_planes(workbench, planes);
}

static void refresh(const Self *self) {
  const CwPlanes *planes = &self->panel.workbench->planes;
  g_autoptr(CwValue) working = cw_value_new_number(planes->working_height);
  g_autoptr(CwValue) cut =
      isfinite(planes->cut_height) ? cw_value_new_number(planes->cut_height) : NULL;
  cw_field_editor_show(self->working, working, 0, NULL);
  cw_field_editor_show(self->cut, cut, 0, NULL);
  gtk_widget_set_visible(self->cut, cut != NULL);
}

/* Every switch that is named show-something, other than the panels', is an overlay. */
static void list_overlays(GtkMenuButton *button) {
  g_autoptr(GMenu) menu = g_menu_new();
  CW_EACH_ACTION (action) {
    g_autofree char *name = g_strconcat("win.", action->name, NULL);
    if (g_str_has_prefix(action->name, "show-") && !g_str_equal(action->name, "show-left") &&
        !g_str_equal(action->name, "show-right"))
      g_menu_append(menu, _(action->label), name);
  }
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void attach(Self *self) {
  CwWorkbench *workbench = self->panel.workbench;
  cw_panel_fill(&self->working, cw_field_editor_new(&working_field, on_height, workbench));
  cw_panel_fill(&self->cut, cw_field_editor_new(&cut_field, on_height, workbench));
  list_overlays(self->overlays);
  CW_PANEL_SYNC(self, workbench, "tool-changed", refresh);
}

static const CwTemplateBinding bindings[] = {
    CW_CHILD(working), CW_CHILD(cut), CW_CHILD(overlays), {NULL}};

const CwPanelInfo cw_view_switches = {"CwViewSwitches", "view-switches.ui", sizeof(Self), bindings,
                                      G_CALLBACK(attach)};
