/* GtkFlowBox lines its children up in columns, which wastes the room that a tool's options need. */
#include "app/widgets/widgets.h"

enum {
  GAP = 12,
  LINE_GAP = 4
};

/* Lays the children out in that width and returns the size that they take. */
static GtkRequisition flow(GtkWidget *box, int width, bool place) {
  GtkRequisition taken = {0, 0};
  GtkAllocation at = {0};
  for (GtkWidget *child = gtk_widget_get_first_child(box); child;
       child = gtk_widget_get_next_sibling(child)) {
    if (!gtk_widget_should_layout(child))
      continue;
    GtkRequisition size;
    gtk_widget_get_preferred_size(child, NULL, &size);
    if (at.x > 0 && at.x + size.width > width)
      at = (GtkAllocation){0, taken.height + LINE_GAP};
    at.width = size.width;
    at.height = size.height;
    if (place)
      gtk_widget_size_allocate(child, &at, -1);
    taken =
        (GtkRequisition){MAX(taken.width, at.x + at.width), MAX(taken.height, at.y + at.height)};
    at.x += at.width + GAP;
  }
  return taken;
}

static void measure(GtkWidget *box, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline) {
  if (orientation == GTK_ORIENTATION_HORIZONTAL) {
    *minimum = flow(box, 0, false).width;
    *natural = flow(box, INT_MAX, false).width;
  } else {
    *minimum = *natural = flow(box, for_size < 0 ? INT_MAX : for_size, false).height;
  }
}

static void allocate(GtkWidget *box, int width, int height, int baseline) {
  flow(box, width, true);
}

static GtkSizeRequestMode request_mode(GtkWidget *box) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

void cw_wrap_children(GtkWidget *box) {
  gtk_widget_set_layout_manager(box, gtk_custom_layout_new(request_mode, measure, allocate));
}

GtkWidget *cw_wrap_box_new(void) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  cw_wrap_children(box);
  return box;
}
