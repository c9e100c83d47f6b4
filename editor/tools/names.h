/* Texts that list names, separated by commas: a loadout, a trigger's targets. */
#pragma once

#include "tools/toolbox.h"

bool cw_names_have(const char *list, const char *name);
/* The list with the name added at its end, or taken out if it was there. */
char *cw_names_toggled(const char *list, const char *name);
/* The list with the name at its start, and nowhere else. */
char *cw_names_led_by(const char *list, const char *name);

/* Puts a weapon first in the loadout of every player start, as one undo step. Tells the user how
 * that went. */
void cw_give_weapon(CwWorkbench *workbench, const char *weapon);
/* The weapon that the first player start puts in hand, interned. NULL if there is none. */
const char *cw_first_weapon(const CwLevel *level);
