/* A small dungeon that can be won: two floors, two keys, an ambush, a switch and a lift. The player
 * starts in the south, at +Z. */
#include "builder.h"

#include "formats/level_file.h"

#define WALL 3.0
#define UPSTAIRS 4.0

static void build_room(CwLevel *level, Rect inside, double floor, const char *paving) {
  fill(level, rect_grow(inside, 1), -1, floor + WALL, "tomb");
  fill(level, inside, floor, floor + WALL, NULL);
  fill(level, inside, floor - 0.5, floor, paving);
}

static void cut_doorway(CwLevel *level, Rect gap, double floor) {
  fill(level, gap, floor, floor + 2.5, NULL);
  fill(level, gap, floor - 0.5, floor, "flagstone");
}

static void build_rooms(CwLevel *level) {
  build_room(level, (Rect){-4, 4, 4, 11}, 0, "flagstone");
  build_room(level, (Rect){-13, 4, -5, 11}, 0, "gravel");
  build_room(level, (Rect){-6, -6, 6, 3}, 0, "cobble");
  build_room(level, (Rect){7, -6, 13, 3}, 0, "planks");
  build_room(level, (Rect){-13, -17, 6, -11}, UPSTAIRS, "flagstone");
  build_room(level, (Rect){7, -17, 13, -11}, UPSTAIRS, "marble");
  /* The gallery has only a parapet in front, so that one sees into it. */
  fill(level, (Rect){-13, -11, 13, -10}, UPSTAIRS + 1.5, UPSTAIRS + WALL, NULL);
  fill(level, (Rect){-3, -10, 3, -7}, -1, UPSTAIRS + 1.5, "tomb");
  fill(level, (Rect){-3, -7, 3, -6}, WALL, UPSTAIRS + 1.5, "tomb");
  fill(level, (Rect){-2, -10, 2, -7}, 0, UPSTAIRS + WALL, NULL);
  cut_doorway(level, (Rect){-2, -11, 2, -10}, UPSTAIRS);
  cut_doorway(level, (Rect){-5, 6, -4, 8}, 0);
  cut_doorway(level, (Rect){-1, 3, 1, 4}, 0);
  cut_doorway(level, (Rect){6, -2, 7, 0}, 0);
  cut_doorway(level, (Rect){-1, -7, 1, -6}, 0);
  cut_doorway(level, (Rect){6, -15, 7, -13}, UPSTAIRS);
  /* So has the front of the rooms below. */
  fill(level, (Rect){-4, 11, 5, 12}, 1.5, WALL, NULL);
  fill(level, (Rect){4, 4, 5, 11}, 1.5, WALL, NULL);
  fill(level, (Rect){13, -6, 14, 4}, 1.5, WALL, NULL);
  for (int i = 0; i < 3; i++) {
    fill(level, (Rect){-12 + 2 * i, 9, -11 + 2 * i, 11}, 0, 0.75, "marble");
    fill(level, (Rect){-9 + 4 * i, -17, -8 + 4 * i, -15}, UPSTAIRS, UPSTAIRS + 0.75, "marble");
  }
}

typedef struct {
  const char *what;
  CwVec3 at;
  double yaw;
  const char *fields;
} Thing;

#define DOOR "\"open\": false, \"model\": \"logic_door\", "

static const Thing logic[] = {
    {"player_start", {0, 0, 9.5}, 0, "{\"name\": \"Start\"}"},
    {"door", {-4.5, 0, 7}, 90, "{" DOOR "\"name\": \"the side door\", \"opens\": \"use\"}"},
    {"pickup", {-11, 0, 6}, 0, "{\"gives\": \"key\", \"key\": \"red\"}"},
    {"door", {0, 0, 3.5}, 0, "{" DOOR "\"name\": \"the red door\", \"key\": \"red\"}"},
    {"trigger", {0, 0, -2.5}, 0, "{\"name\": \"the ambush\", \"size\": [12, 3, 4]}"},
    {"spawner",
     {-4, 0, -4.5},
     200,
     "{\"name\": \"the guards\", \"count\": 3, \"radius\": 1.2, \"dormant\": true}"},
    {"message",
     {3, 0, 1.5},
     0,
     "{\"name\": \"the warning\", \"text\": \"The door slams shut behind you.\"}"},
    {"door", {6.5, 0, -1}, 90, "{" DOOR "\"name\": \"the vault\", \"motion\": \"slide\"}"},
    {"switch", {11.5, 0, -1}, 90, "{\"name\": \"the lever\"}"},
    {"message",
     {11.5, 0, -4},
     0,
     "{\"name\": \"the hint\", \"text\": \"A gate rises in the hall.\"}"},
    {"door", {0, 0, -6.5}, 0, "{" DOOR "\"name\": \"the gate\", \"motion\": \"rise\"}"},
    {"lift", {0, 0, -8.75}, 0, "{\"name\": \"the lift\", \"to\": [0, 4, -11.5]}"},
    {"pickup", {-11.5, UPSTAIRS, -13.5}, 0, "{\"gives\": \"key\", \"key\": \"blue\"}"},
    {"door", {6.5, UPSTAIRS, -14}, 90, "{" DOOR "\"key\": \"blue\"}"},
    {"goal", {11, UPSTAIRS, -14}, 0, "{\"name\": \"the exit\"}"},
    {"pickup", {8.5, 0, -4.5}, 0, "{\"amount\": 50}"},
    {"crate", {8, 0, 2.2}, 15, "{\"health\": 40}"},
    {"crate", {-12, 0, 4.8}, 0, "{\"health\": 40}"},
    {"light_crate", {2.5, 0, 6}, 10, "{}"},
};

static const Thing furniture[] = {
    {"lit_torch", {-2.2, 0, 4.5}},         {"lit_torch", {2.2, 0, 4.5}},
    {"lit_torch", {-8, 0, 4.5}},           {"lit_torch", {-3.5, 0, -5.6}},
    {"lit_torch", {3.5, 0, -5.6}},         {"lit_torch", {10, 0, -5.5}},
    {"lit_torch", {-11, UPSTAIRS, -16.5}}, {"lit_torch", {-3, UPSTAIRS, -16.5}},
    {"lit_torch", {3.5, UPSTAIRS, -16.5}}, {"lit_torch", {10, UPSTAIRS, -16.5}},
    {"banner", {-5.5, 0, 0}, 90},          {"chest", {11.2, 0, -5.4}, 180},
    {"barrel", {-3.4, 0, 10.4}},           {"stones", {-7, 0, 8}},
};

static void wire_up(CwLevel *level) {
  add_wire(level, "the ambush", "enter", "the red door", "lock", true);
  add_wire(level, "the ambush", "enter", "the guards", "start", true);
  add_wire(level, "the ambush", "enter", "the warning", "show", true);
  add_wire(level, "the guards", "all_dead", "the red door", "unlock", false);
  add_wire(level, "the guards", "all_dead", "the vault", "open", false);
  add_wire(level, "the lever", "on", "the gate", "open", false);
  add_wire(level, "the lever", "on", "the hint", "show", true);
}

CwLevel *crypt_new(const CwAssetLoader *loader) {
  CwLevel *level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), loader);
  set_fields(level, 0,
             "{\"title\": \"The crypt\", \"sun_yaw\": 150, \"sun_height\": 62, \"sun_color\": "
             "\"#b9c8ff\", "
             "\"sun_intensity\": 0.85, \"sky_color\": \"#3d4a80\", \"horizon_color\": \"#6a6288\", "
             "\"ambient\": 2, \"ambience\": \"drips\", \"reverb\": \"hall\"}");
  define_variant(level, "tomb", "stone", "#aaa6b4");
  define_variant(level, "marble", "plaster", "#e4e0ea");
  build_rooms(level);
  for (size_t i = 0; i < G_N_ELEMENTS(logic); i++)
    place_fields(level, logic[i].what, logic[i].at, logic[i].yaw, logic[i].fields);
  wire_up(level);
  for (size_t i = 0; i < G_N_ELEMENTS(furniture); i++)
    place(level, furniture[i].what, furniture[i].at, furniture[i].yaw, 1);
  return level;
}
