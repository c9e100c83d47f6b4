#include "app/panels/tool_rail.h"

#include "app/widgets/actions.h"
#include "app/widgets/widgets.h"

/* By CwToolGroup. */
static const char *const titles[CW_TOOLS_WORLD] = {NULL,          N_("Terrain"),    N_("Buildings"),
                                                   N_("Objects"), N_("Navigation"), N_("Gameplay")};

/* One group is open at a time, so that a newcomer reads a dozen names. */
typedef struct {
  CwWorkbench *workbench;
  const CwTool *shown;
  GtkWidget *headings[CW_TOOLS_WORLD], *lists[CW_TOOLS_WORLD];
} Rail;

static void open_group(const Rail *rail, CwToolGroup group) {
  for (CwToolGroup each = CW_TOOLS_TERRAIN; each < CW_TOOLS_WORLD; each++) {
    gtk_widget_set_visible(rail->lists[each], each == group);
    gtk_image_set_from_icon_name(GTK_IMAGE(gtk_widget_get_first_child(
                                     gtk_button_get_child(GTK_BUTTON(rail->headings[each])))),
                                 each == group ? "pan-down-symbolic" : "pan-end-symbolic");
    gtk_accessible_update_state(GTK_ACCESSIBLE(rail->headings[each]), GTK_ACCESSIBLE_STATE_EXPANDED,
                                each == group, -1);
  }
}

static void on_heading(GtkWidget *heading, const Rail *rail) {
  for (CwToolGroup each = CW_TOOLS_TERRAIN; each < CW_TOOLS_WORLD; each++)
    if (rail->headings[each] == heading)
      open_group(rail, each);
}

static void follow_tool(GtkWidget *widget) {
  Rail *rail = cw_state(widget);
  const CwTool *tool = rail->workbench->tool;
  if (tool != rail->shown && tool->group > CW_TOOLS_GENERAL && tool->group < CW_TOOLS_WORLD)
    open_group(rail, tool->group);
  rail->shown = tool;
}

static GtkWidget *row_new(const char *icon, const char *text) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append(GTK_BOX(row), gtk_image_new_from_icon_name(icon));
  gtk_box_append(GTK_BOX(row), gtk_label_new(text));
  return row;
}

static GtkWidget *list_new(CwToolGroup group) {
  GtkWidget *list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  for (const CwTool *const *tool = cw_tools; *tool; tool++) {
    if ((*tool)->group != group)
      continue;
    g_autofree char *action = g_strconcat("tool-", (*tool)->schema.name, NULL);
    g_autofree char *icon = g_strconcat("cw-", (*tool)->schema.name, "-symbolic", NULL);
    GtkWidget *button = cw_action_button(action, icon);
    gtk_button_set_child(GTK_BUTTON(button), row_new(icon, _((*tool)->schema.label)));
    gtk_box_append(GTK_BOX(list), button);
  }
  return list;
}

GtkWidget *cw_tool_rail_new(CwWorkbench *workbench) {
  GtkWidget *column = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                   "accessible-role", GTK_ACCESSIBLE_ROLE_TOOLBAR, NULL);
  gtk_widget_add_css_class(column, "tool-rail");
  Rail *rail = cw_state_new(column, sizeof(Rail), NULL);
  rail->workbench = workbench;
  int width = 0;
  for (CwToolGroup group = 0; group < CW_TOOLS_WORLD; group++) {
    if (titles[group]) {
      g_autofree char *name = g_strdup_printf(_("Tools: %s"), _(titles[group]));
      GtkWidget *heading = rail->headings[group] = g_object_new(
          GTK_TYPE_BUTTON, "child", row_new("pan-end-symbolic", _(titles[group])), NULL);
      cw_flatten_button(heading);
      gtk_widget_add_css_class(heading, "group");
      cw_describe(heading, name, NULL);
      g_signal_connect(heading, "clicked", G_CALLBACK(on_heading), rail);
      gtk_box_append(GTK_BOX(column), heading);
    }
    gtk_box_append(GTK_BOX(column), rail->lists[group] = list_new(group));
  }
  /* Wide enough for any group, so that the viewport stays where it is. */
  gtk_widget_measure(column, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
  gtk_widget_set_size_request(column, width, -1);
  open_group(rail, CW_TOOLS_TERRAIN);
  cw_sync(column, workbench, "tool-changed", follow_tool);
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", column, "hscrollbar-policy",
                      GTK_POLICY_NEVER, NULL);
}
