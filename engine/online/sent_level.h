/* The level of a shared game. It travels as a package, and the host plays that package too, so that
 * everyone simulates exactly the same. These block; any thread may call. */
#pragma once

#include "assets/assets.h"
#include "net/guest.h"

G_BEGIN_DECLS

/* Checks it as any package is checked, and reads no file. `name` stands for it in errors. */
CwArena *cw_sent_level_open(GBytes *package, const char *name, const CwAssetLoader *loader,
                            CwSetup setup, GError **error);

typedef struct {
  const char *address;  /* HOST:PORT */
  const char *password; /* may be NULL */
  double timeout;
  const CwAssetLoader *loader;
  CwSetup setup; /* for its seed, its threads and its progress */
} CwJoinRequest;

/* Connects, fetches the level and opens it. Returns a guest that plays. Errors name the address. */
CwGuest *cw_join(const CwJoinRequest *request, GError **error);

G_END_DECLS
