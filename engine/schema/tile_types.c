/* Tiles and tilesets. */
#include "base/size_limits.h"
#include "schema/schemas.h"

const CwChoice cw_tile_slots[] = {
    {"ground", N_("Ground")}, {"object", N_("On the ground")}, {"edge", N_("Edge")}, {NULL}};

static const CwChoice shapes[] = {
    {"square", N_("Square")}, {"hex", N_("Hex, pointy")}, {"hex-flat", N_("Hex, flat")}, {NULL}};

static const CwField piece_fields[] = {
    {"model", CW_FIELD_REFERENCE, N_("Model"), N_("What the piece looks like"),
     .refers_to = "model", .required = true},
    {"edges", CW_FIELD_TEXT, N_("Edges"), N_("The label of each, separated by commas"),
     .required = true},
    {"corners", CW_FIELD_TEXT, N_("Corners"),
     N_("The same for its corners, which only decide between pieces that fit")},
    {"weight", CW_FIELD_NUMBER, N_("Weight"),
     N_("How often it is chosen among those that fit; with 0, only when it is painted"), NULL, 0,
     1000},
    {NULL},
};

static const CwField tileset_fields[] = {
    {"shape", CW_FIELD_CHOICE, N_("Shape"), N_("Of the pieces, as they are modelled"), "square",
     .choices = shapes},
    {"module", CW_FIELD_NUMBER, N_("Module"), N_("From the middle of one tile to the next"), "2",
     CW_MIN_MODULE, CW_MAX_MODULE, "m"},
    {"slot", CW_FIELD_CHOICE, N_("Lies on"), N_("A tile replaces only one of the same sort"),
     "ground", .choices = cw_tile_slots},
    {"blank", CW_FIELD_TEXT, N_("Blank"), N_("The label of an edge where nothing is drawn"),
     "none"},
    {"regions", CW_FIELD_TEXT, N_("Regions"),
     N_("The labels that fill cells and have a coast, as water does; the rest are paths"), ""},
    {"floor", CW_FIELD_REFERENCE, N_("Floor"),
     N_("The model for the floors of rooms that it dresses"), "", .refers_to = "model"},
    {"pieces", CW_FIELD_LIST, N_("Pieces"), N_("A list of {model, edges, corners, weight}"), "[]",
     .items = piece_fields},
    {NULL},
};

const CwSchema cw_tileset_schema = {"tileset", N_("Tileset"),
                                    N_("Pieces that choose themselves by their neighbours"),
                                    tileset_fields, .since = 2};

bool cw_tileset_check_pieces(const CwValue *values, GError **error) {
  const CwValue *pieces = cw_value_get(values, CW_KEY_PIECES);
  const CwValue *shape = cw_value_get(values, CW_KEY_SHAPE);
  for (size_t i = 0; i < 2 * cw_value_count(pieces); i++) {
    const CwValue *piece = cw_value_item(pieces, i / 2);
    const char *key = i % 2 ? CW_KEY_CORNERS : CW_KEY_EDGES;
    g_auto(GStrv) labels = cw_names_split(cw_value_get_text(piece, key));
    guint count = g_strv_length(labels);
    bool is_square = g_str_equal(cw_value_text(shape), "square");
    if (!(count == 4 && (!shape || is_square)) && !(count == 6 && !is_square) &&
        (count > 0 || i % 2 == 0))
      return cw_fail(error, CW_ERROR_INVALID,
                     _("piece \"%s\": \"%s\" has %u labels; a square has 4 and a hex 6"),
                     cw_value_get_text(piece, CW_KEY_MODEL), key, count);
  }
  return true;
}

static const CwField tile_fields[] = {
    {"model", CW_FIELD_REFERENCE, N_("Model"), N_("With a tileset, this is chosen for it"), "",
     .refers_to = "model"},
    {"module", CW_FIELD_NUMBER, N_("Module"), N_("From the middle of one tile to the next"), "2",
     CW_MIN_MODULE, CW_MAX_MODULE, "m"},
    {"slot", CW_FIELD_CHOICE, N_("Lies on"), N_("A tile replaces only one of the same sort"),
     "ground", .choices = cw_tile_slots},
    {"tileset", CW_FIELD_REFERENCE, N_("Tileset"), N_("What chooses its model and its yaw"), "",
     .refers_to = "tileset"},
    {"drawn", CW_FIELD_TEXT, N_("Drawn"),
     N_("The tileset's labels that are drawn here, separated by commas"), ""},
    {"joins", CW_FIELD_POINTS, N_("Joins"),
     N_("Where a line was drawn over its edges; with none, it joins all its like"), .unit = "m"},
    {"preferred", CW_FIELD_REFERENCE, N_("Preferred"),
     N_("The piece that it takes whenever that fits"), "", .refers_to = "model",
     .unset = N_("Automatic")},
    {"flipped", CW_FIELD_BOOL, N_("Flipped"),
     N_("Where the preferred piece fits two ways, it takes the other"), "false"},
    {"misfit", CW_FIELD_BOOL, N_("Misfit"), N_("It is set while no piece fits here"), "false"},
    CW_EMITTER_FIELD,
    {NULL},
};

const CwEntityType cw_tile_type = {
    {"tile", N_("Tile"), N_("A model on a lattice, painted with the Tile tool"), tile_fields},
    .icon = "cw-tile-symbolic",
    CW_TRAIT_SCENERY | CW_TRAIT_TILE,
    .since = 2};

const CwEntityType cw_misfit_tile_type = {
    {"tile", N_("Tile"), N_("A model on a lattice, painted with the Tile tool"), tile_fields},
    .icon = "cw-tile-symbolic",
    CW_TRAIT_TILE,
    .outline = CW_OUTLINE_BOX,
    0xf0342cff,
    .since = 2};
