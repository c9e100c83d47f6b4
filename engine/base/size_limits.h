/* The sizes past which input is refused, before the memory is taken. */
#pragma once

#define CW_MAX_CELLS 64000000
#define CW_MAX_PATCH_REACH 256    /* cells from its origin */
#define CW_MAX_SPANS 64           /* in one column */
#define CW_MAX_CELL_INDEX 1000000 /* from the origin, on either axis */
#define CW_MAX_COORDINATE 1000000.0
#define CW_MAX_WORLD_SIZE 400000.0
#define CW_MAX_HEIGHT 512.0
#define CW_MIN_CELL_SIZE 0.25
#define CW_MAX_CELL_SIZE 16.0
#define CW_MIN_MODULE 0.1 /* of tiles */
#define CW_MAX_MODULE 128.0
#define CW_MAX_ENTITIES 1000000
#define CW_MAX_ID 2000000000U
#define CW_MAX_PREFAB_PARTS 10000 /* in one instance, nested prefabs included */
#define CW_MAX_PARTS 4000000      /* in a level */
#define CW_MAX_TRIANGLES 20000000
#define CW_MAX_NODE_DEPTH 1000 /* in a mesh file's tree */
#define CW_MAX_CLIPS 4000      /* of animation, in one mesh file */
#define CW_MAX_IMAGE_SIDE 16384
#define CW_MAX_NPCS 16000
#define CW_MAX_KEYS 128 /* with different names */
#define CW_MAX_WIRES 1000000
#define CW_MAX_PELLETS 256
#define CW_MAX_CARRIED 9 /* weapons */
#define CW_MAX_AMMUNITION 100000
#define CW_MAX_STOPS 16 /* of a curve or gradient */
#define CW_MAX_CLIP_SAMPLES 64000000
#define CW_MAX_NESTING 64
#define CW_MAX_FILE_BYTES ((uint64_t)4 << 30)

/* See world/platter.h. */
#define CW_PLATTER_RADIUS 7
#define CW_PLATTER_SIDE 13 /* also how much wider each level's platters are, on hexes too */
#define CW_PLATTER_LEVELS 4
