#include "app/panels/surface_legend.h"

#include "app/widgets/swatch.h"

#define MOST_LISTED 14

typedef struct {
  CwPanel panel;
  GtkBox *card;
  CwValue *listed;
} Self;

static void clear(Self *self) {
  cw_value_unref(self->listed);
}

static void refresh(Self *self) {
  const CwValue *colors = cw_surfaces_legend(self->panel.workbench->session->surfaces);
  gtk_widget_set_visible(GTK_WIDGET(self->card), colors != NULL);
  if (!colors || cw_value_equal(colors, self->listed))
    return;
  cw_value_unref(self->listed);
  self->listed = cw_value_copy(colors);
  cw_box_clear(self->card);
  gtk_box_append(self->card, cw_label(cw_surfaces_view(self->panel.workbench->session->surfaces) ==
                                              CW_SURFACES_BY_EMITTER
                                          ? _("Impact emitters")
                                          : _("Footsteps"),
                                      "heading"));
  for (size_t i = 0; i < MIN(cw_value_count(colors), MOST_LISTED); i++) {
    CwColor color;
    cw_color_parse(cw_value_text(cw_value_item(colors, i)), &color);
    gtk_box_append(
        self->card,
        cw_swatch_row_new(color, *cw_value_key(colors, i) ? cw_value_key(colors, i) : _("None")));
  }
}

static void attach(Self *self) {
  CW_PANEL_SYNC(self, self->panel.workbench, "tool-changed", refresh);
  CW_PANEL_SYNC(self, self->panel.workbench->document, "state-changed", refresh);
}

static const CwTemplateBinding bindings[] = {CW_CHILD(card), {NULL}};

const CwPanelInfo cw_surface_legend = {"CwSurfaceLegend", "surface-legend.ui", sizeof(Self),
                                       bindings,          G_CALLBACK(attach),  G_CALLBACK(clear)};
