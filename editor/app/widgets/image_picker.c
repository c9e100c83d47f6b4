#include "app/widgets/image_picker.h"

#include "app/widgets/swatch.h"
#include "app/widgets/widgets.h"
#include "art/art.h"
#include "schema/fields.h"

enum {
  SIDE = 44,
  COLUMNS = 5
};

typedef struct {
  const char *(*name_at)(size_t index);
  void (*chosen)(const char *path, void *data);
  void *data;
} Picker;

static void choose(GtkWidget *choice, GtkMenuButton *button) {
  const Picker *picker = cw_state(button);
  g_autofree char *path = g_strconcat(CW_BUILTIN_PREFIX, gtk_widget_get_name(choice), NULL);
  gtk_menu_button_popdown(button);
  picker->chosen(path, picker->data);
}

static void fill(GtkMenuButton *button, void *unused) {
  const Picker *picker = cw_state(button);
  if (gtk_menu_button_get_popover(button))
    return;
  GtkGrid *grid = GTK_GRID(gtk_grid_new());
  for (int i = 0; picker->name_at((size_t)i); i++) {
    const char *name = picker->name_at((size_t)i);
    g_autoptr(CwImage) image = cw_art_texture(name, NULL);
    g_autoptr(GdkTexture) texture = cw_texture_of(image);
    GtkWidget *picture = g_object_new(GTK_TYPE_IMAGE, "paintable", texture, "pixel-size", SIDE,
                                      "css-classes", (const char *[]){"map", NULL}, NULL);
    GtkWidget *choice =
        g_object_new(GTK_TYPE_BUTTON, "child", picture, "name", name, "has-frame", false, NULL);
    cw_describe(choice, name, NULL);
    g_signal_connect(choice, "clicked", G_CALLBACK(choose), button);
    gtk_grid_attach(grid, choice, i % COLUMNS, i / COLUMNS, 1, 1);
  }
  gtk_menu_button_set_popover(button, cw_list_popover_new(GTK_WIDGET(grid)));
}

GtkWidget *cw_image_picker_new(bool of_sprites, void (*chosen)(const char *path, void *data),
                               void *data) {
  GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "pan-down-symbolic",
                                   "has-frame", false, NULL);
  *(Picker *)cw_state_new(button, sizeof(Picker), NULL) =
      (Picker){of_sprites ? cw_art_sprite_name : cw_art_texture_name, chosen, data};
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill, NULL, NULL);
  cw_describe(button, _("Choose a built-in image"), NULL);
  return button;
}
