#include "app/panels/applied_emitter.h"

#include "app/widgets/panel.h"
#include "app/widgets/portrait.h"

#define PORTRAIT_SIDE 44

typedef struct {
  CwPanel panel;
  const char *material, *emitter;
  GtkWidget *button, *portrait, *title, *origin;
} Self;

static bool find_applied(const Self *self, CwApplied *applied) {
  const CwLevel *level = cw_panel_level(&self->panel);
  const GArray *ids = cw_document_selection(self->panel.workbench->document)->ids;
  if (self->material) {
    *applied = cw_applied_emitter(level, NULL, self->material);
    return true;
  }
  const CwEntity *entity =
      ids->len == 1 ? cw_level_entity(level, g_array_index(ids, CwId, 0)) : NULL;
  return entity && cw_applied_to_entity(level, entity, applied);
}

static void refresh(Self *self) {
  CwApplied applied;
  self->emitter = find_applied(self, &applied) && *applied.emitter ? applied.emitter : NULL;
  gtk_widget_set_visible(self->button, self->emitter != NULL);
  if (!self->emitter)
    return;
  g_autofree char *title = g_strdup_printf(_("A hit gives %s"), self->emitter);
  g_autofree char *origin = cw_applied_origin(applied);
  gtk_label_set_text(GTK_LABEL(self->title), title);
  gtk_label_set_text(GTK_LABEL(self->origin), origin);
  cw_portrait_show(self->portrait, "emitter", self->emitter);
}

static void edit_applied(const Self *self) {
  cw_workbench_inspect(self->panel.workbench, "emitter", self->emitter);
}

static void attach(Self *self) {
  cw_panel_fill(&self->portrait, cw_portrait_new(self->panel.workbench, PORTRAIT_SIDE));
  CW_PANEL_SYNC(self, self->panel.workbench->document, "state-changed", refresh);
  CW_PANEL_SYNC(self, self->panel.workbench->document, "selection-changed", refresh);
}

static const CwTemplateBinding bindings[] = {CW_CHILD(button),         CW_CHILD(portrait),
                                             CW_CHILD(title),          CW_CHILD(origin),
                                             CW_HANDLER(edit_applied), {NULL}};

static const CwPanelInfo info = {"CwAppliedEmitter", "applied-emitter.ui", sizeof(Self), bindings,
                                 G_CALLBACK(attach)};

GtkWidget *cw_applied_emitter_new(CwWorkbench *workbench, const char *kind, const char *name) {
  GtkWidget *widget = cw_panel_new(&info, workbench);
  ((Self *)widget)->material = name;
  return widget;
}
