/* A button that offers the built-in textures or sprites by their pictures. */
#pragma once

#include "app/widgets/toolkit.h"

/* `chosen` is given a path that begins with "builtin:". */
GtkWidget *cw_image_picker_new(bool of_sprites, void (*chosen)(const char *path, void *data),
                               void *data);
