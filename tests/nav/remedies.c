/* Each remedy that `why` gives is applied, on levels at random places and angles to the voxels. */
#include "nav/blocks.h"

#include "nav/diagnose/why.h"

typedef struct {
  CwVec3 origin;
  double yaw;
  double size; /* of what is in the way: a slope, a height or a width */
  double climb;
} Trial;

/* A walled lane along x from -6 to 12, in which something is built at x = 0. */
typedef struct {
  const char *name, *reason;
  const char *remedy; /* the words before its figure */
  double least, most; /* the sizes that are tried */
  double climb;
  int mends; /* the figure is added to the size (1), taken from it (-1), or is the climb (0) */
  /* Gives the height of the lane's far end, and a point to ask about. */
  double (*build)(CwBlocks *blocks, double size, CwVec3 *asked);
} Obstacle;

static double build_ramp(CwBlocks *blocks, double slope, CwVec3 *asked) {
  double top = 4 * tan(cw_radians(slope));
  cw_blocks_add_quad(blocks, (CwVec3[]){{0, 0, -3}, {0, 0, 3}, {4, top, 3}, {4, top, -3}});
  cw_blocks_add_box(blocks, (CwBox){{4, 0, -3}, {12, top, 3}});
  *asked = cw_vec3(2, top / 2, 0);
  return top;
}

/* The point is on level ground, and only too near the ramp. */
static double build_foot_of_ramp(CwBlocks *blocks, double slope, CwVec3 *asked) {
  double top = build_ramp(blocks, slope, asked);
  *asked = cw_vec3(-0.01, 0, 0);
  return top;
}

static double build_step(CwBlocks *blocks, double height, CwVec3 *asked) {
  cw_blocks_add_box(blocks, (CwBox){{0, 0, -3}, {12, height, 3}});
  *asked = cw_vec3(-0.15, 0, 0);
  return height;
}

static double build_ceiling(CwBlocks *blocks, double height, CwVec3 *asked) {
  cw_blocks_add_box(blocks, (CwBox){{0, height, -3}, {2, 9, 3}});
  *asked = cw_vec3(1, 0, 0);
  return 0;
}

static double build_edge_of_ceiling(CwBlocks *blocks, double height, CwVec3 *asked) {
  build_ceiling(blocks, height, asked);
  *asked = cw_vec3(-0.1, 0, 0);
  return 0;
}

static double build_passage(CwBlocks *blocks, double width, CwVec3 *asked) {
  cw_blocks_add_box(blocks, (CwBox){{0, 0, -3}, {3, 9, -width / 2}});
  cw_blocks_add_box(blocks, (CwBox){{0, 0, width / 2}, {3, 9, 3}});
  *asked = cw_vec3(1.5, 0, 0);
  return 0;
}

static const Obstacle obstacles[] = {
    {"slope", "slope", "Flatten it by ", 46, 60, 0.5, -1, build_ramp},
    {"slope-and-low-climb", "slope", "Flatten it by ", 46, 60, 0.3, -1, build_ramp},
    {"foot-of-slope", "slope", "Flatten it by ", 55, 62, 0.3, -1, build_foot_of_ramp},
    {"climb", "slope", "Raise its climb to ", 41, 45, 0.2, 0, build_ramp},
    {"step", "step", "Lower it by ", 0.65, 1.5, 0.5, -1, build_step},
    {"headroom", "headroom", "Raise the ceiling by ", 1, 1.75, 0.5, 1, build_ceiling},
    {"edge-of-headroom", "headroom", "Raise the ceiling by ", 1, 1.75, 0.5, 1,
     build_edge_of_ceiling},
    {"passage", "clearance", "Widen it by ", 0.5, 0.75, 0.5, 1, build_passage},
};

/* Gives what `why` says if the lane can't be walked, and else nothing. */
static CwWhy try_lane(const Obstacle *obstacle, Trial trial) {
  g_autoptr(CwLevel) level = cw_test_field(1, 0, 0);
  g_autofree char *agent = g_strdup_printf("{'climb': %g, 'voxel': 0.2}", trial.climb);
  cw_test_define(level, "agent", "default", agent);
  CwBlocks blocks = cw_blocks_new();
  cw_blocks_move(&blocks, trial.origin, trial.yaw);
  cw_blocks_add_box(&blocks, (CwBox){{-6, -1, -3}, {12, 0, 3}});
  CwVec3 asked;
  double top = obstacle->build(&blocks, trial.size, &asked);
  CwTransform place = blocks.place;
  cw_blocks_finish(&blocks, level, "");
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  double length = cw_test_distance(navmesh, cw_transform_point(&place, cw_vec3(-4, 0, 0)),
                                   cw_transform_point(&place, cw_vec3(9, top, 0)));
  return length < 0 ? cw_why(navmesh, cw_transform_point(&place, asked)) : (CwWhy){0};
}

static void test_remedy(const void *data) {
  const Obstacle *obstacle = data;
  g_autoptr(GRand) random = g_rand_new_with_seed(5);
  for (int i = 0; i < (g_test_thorough() ? 300 : 10); i++) {
    Trial trial = {.climb = obstacle->climb};
    trial.origin.x = g_rand_double_range(random, 0, 13);
    trial.origin.y = g_rand_double(random);
    trial.yaw = i % 2 ? g_rand_double_range(random, 0, 360) : 45.0 * i;
    trial.size = g_rand_double_range(random, obstacle->least, obstacle->most);
    g_auto(CwWhy) why = try_lane(obstacle, trial);
    const char *remedy = why.message ? strstr(why.message, obstacle->remedy) : NULL;
    if (!remedy || !g_str_equal(cw_reasons[why.reason].name, obstacle->reason))
      g_error("trial %d, of size %g, says <%s>", i, trial.size, why.message ? why.message : "");
    double figure = g_ascii_strtod(remedy + strlen(obstacle->remedy), NULL);
    trial.size += obstacle->mends * figure;
    trial.climb = obstacle->mends ? trial.climb : figure;
    g_auto(CwWhy) after = try_lane(obstacle, trial);
    if (after.message)
      g_error("in trial %d, <%s> leads to <%s>", i, why.message, after.message);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  for (size_t i = 0; i < G_N_ELEMENTS(obstacles); i++) {
    g_autofree char *path = g_strconcat("/remedies/", obstacles[i].name, NULL);
    g_test_add_data_func(path, &obstacles[i], test_remedy);
  }
  return g_test_run();
}
