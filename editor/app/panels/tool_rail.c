#include "app/panels/tool_rail.h"

#include "app/widgets/actions.h"

enum {
  COLUMNS = 2
};

GtkWidget *cw_tool_rail_new(CwWorkbench *workbench) {
  GtkGrid *rail = g_object_new(GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 2,
                               "accessible-role", GTK_ACCESSIBLE_ROLE_TOOLBAR, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(rail), "tool-rail");
  int slot = 0;
  for (int i = 0; cw_tools[i]; i++) {
    const CwTool *tool = cw_tools[i];
    if (tool->group >= CW_TOOLS_WORLD)
      continue;
    if (i > 0 && tool->group != cw_tools[i - 1]->group) {
      int row = (slot + COLUMNS - 1) / COLUMNS;
      gtk_grid_attach(rail, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL), 0, row, COLUMNS, 1);
      slot = (row + 1) * COLUMNS;
    }
    g_autofree char *action = g_strconcat("tool-", tool->schema.name, NULL);
    g_autofree char *icon = g_strconcat("cw-", tool->schema.name, "-symbolic", NULL);
    GtkWidget *button = cw_action_button(action, icon);
    gtk_grid_attach(rail, button, slot % COLUMNS, slot / COLUMNS, 1, 1);
    slot++;
  }
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", rail, "hscrollbar-policy",
                      GTK_POLICY_NEVER, "vscrollbar-policy", GTK_POLICY_EXTERNAL, NULL);
}
