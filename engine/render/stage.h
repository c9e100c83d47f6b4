/* Levels that show one definition by itself, such as an emitter on a block of ground. */
#pragma once

#include "render/renderer.h"

G_BEGIN_DECLS

/* An empty level with the same definitions, lit from over the shoulder of a camera with that yaw.
 */
CwLevel *cw_stage_new(const CwLevel *level, CwGrid grid, double yaw);

typedef struct {
  CwLevel *level;
  CwEmitter *emitter;
  bool stands, on_liquid;
  double reach; /* about how far its particles get */
  GArray *sprites;
} CwEmitterStage;

CwEmitterStage *cw_emitter_stage_new(const CwLevel *level, const char *name);
void cw_emitter_stage_free(CwEmitterStage *stage);

/* The frame at a time, borrowed until the next. A hit repeats, differently each time. */
CwFrame cw_emitter_stage_frame(CwEmitterStage *stage, int width, int height, double turn,
                               double time);
/* The time that shows it best. */
double cw_emitter_stage_moment(const CwEmitterStage *stage);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwEmitterStage, cw_emitter_stage_free)

G_END_DECLS
