#include "base/file.h"
#include "cli/verb.h"
#include "document/formats.h"
#include "formats/image_file.h"
#include "nav/draw/markers.h"
#include "nav/draw/overlay.h"
#include "present/framing.h"
#include "present/particles.h"
#include "render/offscreen.h"
#include "schema/schemas.h"

/* In the order of CwView. */
static const CwChoice views[] = {
    {"iso", N_("Isometric")}, {"top", N_("Top")}, {"free", N_("Perspective")}, {NULL}};
static const CwChoice extras[] = {{"level", N_("The level alone")},
                                  {"navmesh", N_("Navmesh")},
                                  {"cover", N_("Cover")},
                                  {"exposure", N_("Exposure")},
                                  {NULL}};

static const CwField flags[] = {
    CW_OUTPUT_FLAG(N_("The PNG file to write")),
    {"view", CW_FIELD_CHOICE, N_("View"), N_("The projection"), "iso", .choices = views},
    {"show", CW_FIELD_CHOICE, N_("Show"), N_("What to draw over the level"), "level",
     .choices = extras},
    {"seen_from", CW_FIELD_TEXT, N_("Seen from"),
     N_("For exposure: the names of spawners, separated by commas"), ""},
    {"size", CW_FIELD_TEXT, N_("Size"), N_("The width and height in pixels"), "1280x720"},
    {"yaw", CW_FIELD_NUMBER, N_("Yaw"), N_("The way that the camera faces"), NULL, -360, 360, "°"},
    {"pitch", CW_FIELD_NUMBER, N_("Pitch"), N_("How far it looks up; down is negative"), NULL, -89,
     89, "°"},
    {"target", CW_FIELD_POINT, N_("Target"), N_("What it looks at, instead of the level's middle")},
    {"zoom", CW_FIELD_NUMBER, N_("Zoom"), N_("1 shows the whole level"), "1", 0.01, 1000},
    {"cut", CW_FIELD_NUMBER, N_("Cut"), N_("Leaves out what is above this height"), NULL,
     -CW_MAX_HEIGHT, CW_MAX_HEIGHT, "m"},
    {"grid", CW_FIELD_BOOL, N_("Grid"), N_("Draws the edges of cells"), "false"},
    {"no_markers", CW_FIELD_BOOL, N_("No markers"), N_("Leaves out what only the editor shows"),
     "false"},
    CW_AGENT_FLAG,
    CW_THREADS_FLAG,
    {NULL},
};

static bool parse_size(const char *text, CwCamera *camera) {
  g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
  gint64 width = 0, height = 0;
  bool parsed = g_strv_length(sides) == 2 &&
                g_ascii_string_to_signed(sides[0], 10, 1, CW_MAX_CAPTURE_SIDE, &width, NULL) &&
                g_ascii_string_to_signed(sides[1], 10, 1, CW_MAX_CAPTURE_SIDE, &height, NULL);
  *camera = cw_camera_default((int)width, (int)height);
  return parsed;
}

static double flag_or(const CwCall *call, const char *name, double usual) {
  return cw_value_get(call->flags, name) ? cw_value_get_number(call->flags, name) : usual;
}

static CwFrame frame_for(const CwCall *call, const CwLevel *level, CwCamera camera) {
  cw_camera_set_view(&camera,
                     (CwView)cw_choice_index(views, cw_value_get_text(call->flags, CW_KEY_VIEW)));
  cw_camera_orbit(&camera, flag_or(call, "yaw", camera.yaw) - camera.yaw,
                  flag_or(call, "pitch", camera.pitch) - camera.pitch);
  cw_camera_frame_level(&camera, level);
  if (cw_value_get(call->flags, CW_KEY_TARGET))
    camera.target = cw_value_get_point(call->flags, CW_KEY_TARGET);
  cw_camera_zoom(&camera, 1 / cw_value_get_number(call->flags, CW_KEY_ZOOM), camera.target);

  CwFrame frame = cw_frame_default(level, camera);
  frame.cut_height = flag_or(call, "cut", INFINITY);
  frame.show_grid = frame.show_plane = cw_value_get_bool(call->flags, CW_KEY_GRID);
  frame.show_markers = !cw_value_get_bool(call->flags, CW_KEY_NO_MARKERS);
  return frame;
}

static GArray *find_viewers(const CwCall *call, const CwLevel *level, GError **error) {
  g_auto(GStrv) names = g_strsplit(cw_value_get_text(call->flags, "seen_from"), ",", -1);
  g_autoptr(GArray) spawners = cw_level_parts(level, &cw_spawner_type);
  g_autoptr(GPtrArray) chosen = g_ptr_array_new();
  for (char **name = names; *name; name++) {
    guint before = chosen->len;
    for (guint i = 0; i < spawners->len; i++) {
      const CwEntity *entity = g_array_index(spawners, CwPartRef, i).entity;
      if (g_str_equal(cw_value_get_text(entity->values, CW_KEY_NAME), g_strstrip(*name)))
        g_ptr_array_add(chosen, (CwEntity *)entity);
    }
    if (chosen->len == before)
      return cw_fail_null(error, CW_ERROR_INVALID, _("--seen-from: no spawner is named “%s”"),
                          *name);
  }
  return cw_viewers_among(chosen);
}

/* The overlay is drawn from a bake, and a package's level bakes to the navmesh that it holds. */
static GPtrArray *draw_navmesh(const CwCall *call, const CwFrame *frame, GError **error) {
  static const CwNavView shown[] = {0, CW_NAV_VIEW_AREAS, CW_NAV_VIEW_COVER, CW_NAV_VIEW_EXPOSURE};
  int extra = cw_choice_index(extras, cw_value_get_text(call->flags, CW_KEY_SHOW));
  if (extra == 0)
    return g_ptr_array_new();
  g_autoptr(GArray) viewers = find_viewers(call, frame->level, error);
  if (!viewers)
    return NULL;
  CwBakeOptions options = {.threads = (int)cw_value_get_number(call->flags, CW_KEY_THREADS),
                           .progress = call->progress};
  g_autoptr(CwNavmesh) navmesh =
      cw_navmesh_bake(frame->level, cw_value_get_text(call->flags, CW_KEY_AGENT), &options, error);
  g_autoptr(CwNavOverlay) overlay = cw_nav_overlay_new();
  if (!navmesh)
    return NULL;
  cw_nav_overlay_set_viewers(overlay, viewers);
  GPtrArray *drawings = cw_nav_overlay_draw(overlay, navmesh, shown[extra], frame->camera.target);
  g_ptr_array_add(drawings, cw_draw_markers(frame->level, navmesh));
  return drawings;
}

static bool run(CwCall *call, GError **error) {
  const char *output = cw_value_get_text(call->flags, CW_KEY_OUTPUT);
  CwCamera camera;
  if (!parse_size(cw_value_get_text(call->flags, CW_KEY_SIZE), &camera))
    return cw_fail_usage(call, error,
                         _("--size must be a width and a height from 1 to %d, such as 1280x720"),
                         CW_MAX_CAPTURE_SIDE);
  if (!cw_path_has_extension(output, ".png"))
    return cw_fail_usage(call, error, _("%s: the name must end in .png"), output);
  g_autoptr(CwLevel) level = cw_call_open(call, call->operands->pdata[0], NULL, error);
  if (!level)
    return false;

  CwFrame frame = frame_for(call, level, camera);
  g_autoptr(GPtrArray) drawings = draw_navmesh(call, &frame, error);
  if (!drawings)
    return false;
  frame.overlays = (CwDebugDraw *const *)drawings->pdata;
  frame.overlay_count = drawings->len;
  g_autoptr(CwParticles) particles = cw_particles_new(level);
  frame.sprites = cw_particles_sprites(particles, frame.camera.target);
  CwRenderStatistics statistics = {0};
  g_autoptr(CwImage) image = cw_offscreen_draw(&frame, &statistics, error);
  cw_value_set_number(call->result, "triangles", (double)statistics.triangles);
  g_string_append_printf(call->text, _("Drew %zu triangles into %s.\n"), statistics.triangles,
                         output);
  return image && cw_progress_check(call->progress, error) && cw_image_save(image, output, error);
}

const CwVerb cw_render_verb = {
    "render", "MAP", N_("Draws a picture, as the editor does"), 1, 1, flags, NULL, run};
