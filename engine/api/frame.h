/* What a game draws and plays. It is made at the game's first frame, so a server pays nothing. */
#pragma once

#include "api/api.h"

typedef struct CwApiFrame CwApiFrame;

CwApiFrame *cw_api_frame_new(const CwSim *sim);
void cw_api_frame_free(CwApiFrame *frame);
/* After each tick. */
void cw_api_frame_hear(CwApiFrame *frame, const CwSim *sim);
void cw_api_frame_compose(CwApiFrame *frame, const CwSim *sim, const CausewayCamera *camera);

/* These take a NULL frame too. */
const CausewayInstance *cw_api_frame_instance(const CwApiFrame *frame, size_t index);
const CausewaySprite *cw_api_frame_sprite(const CwApiFrame *frame, size_t index);
const CausewaySound *cw_api_frame_sound(const CwApiFrame *frame, size_t index);
