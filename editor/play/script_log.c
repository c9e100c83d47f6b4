#include "play/script_log.h"

#include "document/checks/problem.h"

#define MOST_ERRORS 20

static void begin(void *data) {
  g_ptr_array_set_size(((CwScriptLog *)data)->problems, 0);
}

static bool tells_of(const GPtrArray *problems, const char *message) {
  for (guint i = 0; i < problems->len; i++)
    if (strstr(((const CwProblem *)problems->pdata[i])->message, message))
      return true;
  return false;
}

static const char *script_of(const CwArena *arena, const CwEvent *event) {
  const CwWeapon *weapon = cw_arena_weapon(arena, event->name);
  if (weapon)
    return weapon->script ? cw_script_name(weapon->script) : NULL;
  return (guint)event->subject < arena->parts->len
             ? cw_part_text(cw_arena_part(arena, event->subject).part, CW_KEY_SCRIPT)
             : NULL;
}

static void hear_error(CwScriptLog *log, CwPlaytest *playtest, const CwEvent *event) {
  const CwArena *arena = playtest->run->arena;
  if (log->catalog != arena->source->catalog) {
    begin(log);
    cw_catalog_unref(log->catalog);
    log->catalog = cw_catalog_ref(arena->source->catalog);
  }
  if (log->problems->len == MOST_ERRORS || tells_of(log->problems, event->text))
    return;
  CwProblem *problem = g_new(CwProblem, 1);
  *problem = (CwProblem){CW_SEVERITY_ERROR,
                         "script",
                         g_strdup(event->text),
                         event->entity != 0,
                         event->at,
                         event->entity,
                         .script = g_intern_string(script_of(arena, event))};
  g_ptr_array_add(log->problems, problem);
  cw_workbench_tell(playtest->workbench, _("A script has failed: %s"), event->text);
  g_signal_emit_by_name(playtest, "changed");
}

static void ticked(void *data, CwPlaytest *playtest) {
  CW_EACH_RECORD (CwEvent, event, playtest->run->client->events)
    if (event->kind == CW_EVENT_SCRIPT_ERROR && event->text)
      hear_error(data, playtest, event);
}

void cw_script_log_init(CwScriptLog *log, CwPlaytest *playtest) {
  *log = (CwScriptLog){cw_problems_new()};
  cw_playtest_add_layer(playtest, (CwPlayLayer){log, begin, ticked});
}

void cw_script_log_clear(CwScriptLog *log) {
  g_ptr_array_unref(log->problems);
  cw_catalog_unref(log->catalog);
}

void cw_script_log_list(const CwScriptLog *log, const CwLevel *level, GPtrArray *problems) {
  for (guint i = 0; log->catalog == level->catalog && i < log->problems->len; i++)
    if (!tells_of(problems, ((const CwProblem *)log->problems->pdata[i])->message))
      g_ptr_array_add(problems, log->problems->pdata[i]);
}
