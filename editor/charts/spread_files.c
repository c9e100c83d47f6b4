#include "charts/spread_sheet.h"

#include "base/file.h"
#include "charts/chart_files.h"

static void append_pellets(GString *text, const CwSheet *sheet) {
  g_string_append(text, "weapon,index,pellet,damage,yaw,pitch,distance,right,up,hit,dealt\n");
  for (int which = 0; which < cw_sheet_count(sheet); which++) {
    const CwSpread *spread = sheet->spreads[which];
    for (int index = 0; index < CW_TABLE_SIZE; index++)
      for (int pellet = 0; pellet < spread->patterns[index].count; pellet++) {
        CwLanding at = cw_spread_landing(spread, index, pellet, sheet->distance);
        double row[] = {index,           pellet,          at.pellet.damage, at.pellet.yaw,
                        at.pellet.pitch, sheet->distance, at.right,         at.up,
                        at.hits,         at.dealt};
        cw_append_csv_row(text, spread->weapon.name, row, G_N_ELEMENTS(row));
      }
  }
}

static void append_curves(GString *text, const CwSheet *sheet) {
  g_string_append(text, "weapon,distance,on_target,damage_min,damage_mean,damage_max,shots_min,"
                        "shots_mean,shots_max\n");
  for (int which = 0; which < cw_sheet_count(sheet); which++)
    for (int point = 0; point < CW_CURVE_POINTS; point++) {
      const CwSpreadResult *at = &sheet->curves[which][point];
      double row[] = {cw_sheet_distance(sheet, point),
                      at->on_target,
                      at->damage.least,
                      at->damage.mean,
                      at->damage.most,
                      at->shots_to_kill.least,
                      at->shots_to_kill.mean,
                      at->shots_to_kill.most};
      cw_append_csv_row(text, sheet->spreads[which]->weapon.name, row, G_N_ELEMENTS(row));
    }
}

static void draw_file(CwInk ink, CwRect area, const void *sheet) {
  cw_sheet_draw(sheet, ink, area.width, area.height);
}

bool cw_sheet_save(const CwSheet *sheet, const char *path, bool curves, GError **error) {
  if (!cw_path_has_extension(path, ".csv"))
    return cw_ink_save(path, (CwRect){0, 0, 880, 640}, draw_file, sheet, error);
  g_autoptr(GString) text = g_string_new(NULL);
  (curves ? append_curves : append_pellets)(text, sheet);
  return cw_file_write(path, text->str, text->len, error);
}
