/* The commands for the camera, the overlays, the two planes and the panels. */
#include "app/shell/menu.h"
#include "tools/commands.h"
#include "tools/storeys.h"
#include "workbench/camera_control.h"

static void set_view(CwWorkbench *workbench, int view) {
  CwCamera camera = workbench->camera;
  cw_camera_set_view(&camera, (CwView)view);
  cw_workbench_set_camera(workbench, camera);
}

static bool has_view(CwWorkbench *workbench, int view) {
  return workbench->camera.view == (CwView)view;
}

static void turn(CwWorkbench *workbench, int turns) {
  CwCamera camera = workbench->camera;
  cw_camera_quarter_turn(&camera, turns);
  cw_workbench_set_camera(workbench, camera);
}

static void zoom(CwWorkbench *workbench, int notches) {
  cw_steer_zoom(workbench, notches, workbench->camera.width / 2.0, workbench->camera.height / 2.0);
}

static void pan(CwWorkbench *workbench, int quarter) {
  const double pixels = 80;
  CwCamera camera = workbench->camera;
  CwVec3 way = cw_direction(90.0 * quarter, 0);
  cw_camera_pan(&camera, -way.x * pixels, -way.z * pixels);
  cw_workbench_set_camera(workbench, camera);
}

const CwAction cw_view_actions[] = {
    {"view-iso", N_("Isometric View"), "1", .with_argument = set_view,
     .argument = CW_VIEW_ISOMETRIC, .is_on = has_view},
    {"view-top", N_("Top View"), "2", .with_argument = set_view, .argument = CW_VIEW_TOP,
     .is_on = has_view},
    {"view-free", N_("Perspective View"), "3", .with_argument = set_view, .argument = CW_VIEW_FREE,
     .is_on = has_view},
    {"turn-left", N_("Turn View Left"), "comma", .flags = CW_STARTS_SECTION, .with_argument = turn,
     .argument = -1},
    {"turn-right", N_("Turn View Right"), "period", .with_argument = turn, .argument = 1},
    {"frame", N_("Frame Selection or Level"), "f", .on_workbench = cw_command_frame},
    {"zoom-in", N_("Zoom In"), "plus|equal|KP_Add", .flags = CW_NOT_IN_MENU, .with_argument = zoom,
     .argument = -2},
    {"zoom-out", N_("Zoom Out"), "minus|KP_Subtract", .flags = CW_NOT_IN_MENU,
     .with_argument = zoom, .argument = 2},
    {"pan-away", N_("Pan Away"), "<Alt>Up", .flags = CW_NOT_IN_MENU, .with_argument = pan,
     .argument = 0},
    {"pan-left", N_("Pan Left"), "<Alt>Left", .flags = CW_NOT_IN_MENU, .with_argument = pan,
     .argument = 1},
    {"pan-nearer", N_("Pan Nearer"), "<Alt>Down", .flags = CW_NOT_IN_MENU, .with_argument = pan,
     .argument = 2},
    {"pan-right", N_("Pan Right"), "<Alt>Right", .flags = CW_NOT_IN_MENU, .with_argument = pan,
     .argument = 3},
    {"show-grid", N_("Grid"), "<Shift>g", .flags = CW_STARTS_SECTION, .preference = "show_grid"},
    {"show-markers", N_("Markers"), "<Shift>m", .preference = "show_markers"},
    {"show-minimap", N_("Minimap"), "<Shift>n", .preference = "show_minimap"},
    {"show-debug", N_("Debug Overlay"), "F3", .preference = "show_debug"},
    {"show-left", N_("Left Panel"), "F9", .flags = CW_STARTS_SECTION, .preference = "show_left"},
    {"show-right", N_("Right Panel"), "<Shift>F9", .preference = "show_right"},
    {NULL},
};

static void move_planes_to(CwWorkbench *workbench, double height) {
  CwPlanes planes = workbench->planes;
  planes.cut_height += height - planes.working_height;
  planes.working_height = height;
  cw_workbench_set_planes(workbench, planes);
}

static void move_planes(CwWorkbench *workbench, int quarters) {
  move_planes_to(workbench, workbench->planes.working_height + quarters / 4.0);
}

static void pick_height(CwWorkbench *workbench) {
  CwPointer pointer = workbench->pointer;
  CwPlanes planes = {workbench->planes.working_height, workbench->planes.cut_height};
  cw_pointer_pick(&pointer, cw_document_level(workbench->document), &planes,
                  CW_RAY_SOLID | CW_RAY_SHAPES);
  if (workbench->inside && pointer.over != CW_OVER_NOTHING)
    move_planes_to(workbench,
                   cw_snap_number(pointer.hit.point.y,
                                  cw_pointer_on_face(&pointer, CW_FACE_TOP) ? 1.0 / 64 : 0.25));
}

static bool is_cut(CwWorkbench *workbench, int unused) {
  return isfinite(workbench->planes.cut_height);
}

static void switch_cut(CwWorkbench *workbench) {
  CwPlanes planes = workbench->planes;
  planes.cut_height = is_cut(workbench, 0) ? INFINITY : planes.working_height + CW_CUT_ABOVE_FLOOR;
  cw_workbench_set_planes(workbench, planes);
}

static bool is_on_plane(CwWorkbench *workbench, int unused) {
  return workbench->planes.on_plane;
}

static void switch_plane(CwWorkbench *workbench) {
  CwPlanes planes = workbench->planes;
  planes.on_plane = !planes.on_plane;
  cw_workbench_set_planes(workbench, planes);
}

const CwAction cw_height_actions[] = {
    {"on-plane", N_("Work on the Plane"), "z", .on_workbench = switch_plane, .is_on = is_on_plane},
    {"cut-away", N_("Cut Away Above"), "<Shift>c", .on_workbench = switch_cut, .is_on = is_cut},
    {"storey-up", N_("Storey Above"), "<Control>Page_Up", .flags = CW_STARTS_SECTION,
     .with_argument = cw_storey_step, .argument = 1},
    {"storey-down", N_("Storey Below"), "<Control>Page_Down", .with_argument = cw_storey_step,
     .argument = -1},
    {"storey-new", N_("New Storey"), "<Alt>n", .on_workbench = cw_storey_add},
    {"height-up", N_("Raise Working Height"), "Page_Up", .flags = CW_STARTS_SECTION,
     .with_argument = move_planes, .argument = 4},
    {"height-down", N_("Lower Working Height"), "Page_Down", .with_argument = move_planes,
     .argument = -4},
    {"height-inch-up", N_("Raise Working Height a Little"), "<Shift>Page_Up",
     .with_argument = move_planes, .argument = 1},
    {"height-inch-down", N_("Lower Working Height a Little"), "<Shift>Page_Down",
     .with_argument = move_planes, .argument = -1},
    {"height-pick", N_("Working Height from Pointer"), "<Shift>z", .flags = CW_NOT_IN_MENU,
     .on_workbench = pick_height},
    {NULL},
};

static void visit_bookmark(CwWorkbench *workbench, int number) {
  cw_bookmark_visit(workbench, (char[]){(char)('0' + number), '\0'});
}

static void set_bookmark(CwWorkbench *workbench, int number) {
  cw_bookmark_save(workbench, (char[]){(char)('0' + number), '\0'});
}

#define VISIT(number, label)                                                                       \
  {                                                                                                \
    "bookmark-" #number, label, "<Alt>" #number, .with_argument = visit_bookmark,                  \
                                                 .argument = (number)                              \
  }
#define SET(number, label)                                                                         \
  {                                                                                                \
    "set-bookmark-" #number, label, "<Control>" #number,                                           \
        .flags = (number) == 1 ? CW_STARTS_SECTION : 0, .with_argument = set_bookmark,             \
        .argument = (number)                                                                       \
  }

const CwAction cw_bookmark_actions[] = {
    VISIT(1, N_("Go to Bookmark 1")),
    VISIT(2, N_("Go to Bookmark 2")),
    VISIT(3, N_("Go to Bookmark 3")),
    VISIT(4, N_("Go to Bookmark 4")),
    VISIT(5, N_("Go to Bookmark 5")),
    SET(1, N_("Set Bookmark 1")),
    SET(2, N_("Set Bookmark 2")),
    SET(3, N_("Set Bookmark 3")),
    SET(4, N_("Set Bookmark 4")),
    SET(5, N_("Set Bookmark 5")),
    {NULL},
};
