/* Script entities: the state of each, and the events that its actions emit. */
#include "sim/logic/script_call.h"
#include "sim/logic/signals.h"

typedef struct {
  int part;
  int is_stopped; /* by an error, until the run begins again or the level is edited */
  CwScriptState state;
} Script;

extern const CwSystem cw_script_system;

static int compare_part(const void *script, const void *part) {
  return ((const Script *)script)->part - *(const int *)part;
}

int cw_sim_call_script(CwSim *sim, int part, const CwPort *action, CwActorId by) {
  GArray *scripts = cw_sim_state(sim, &cw_script_system);
  guint index = 0;
  g_array_binary_search(scripts, &part, compare_part, &index);
  Script *script = &g_array_index(scripts, Script, index);
  if (script->is_stopped)
    return 0;
  CwPartRef ref = cw_arena_part(sim->arena, part);
  CwScriptCall call = {ref.part, action->name, script->state};
  g_autoptr(GError) error = NULL;
  script->is_stopped = !cw_script_act(sim->arena->source->catalog, &call, &error);
  script->state = call.state;
  if (error)
    cw_events_add(sim->events,
                  (CwEvent){CW_EVENT_SCRIPT_ERROR, .entity = ref.entity->id, cw_part_at(ref),
                            .subject = part, .text = g_intern_string(error->message)});
  for (int i = 0; i < call.emitted_count; i++)
    cw_sim_emit_port(sim, part, call.emitted[i], by);
  return call.instructions;
}

static void start(CwSim *sim, void *scripts, const CwValue *carried) {
  for (int i = -1; cw_arena_next(sim->arena, &cw_script_type, &i);) {
    g_autofree char *key = cw_sim_part_key(sim, i);
    const CwValue *saved = cw_value_get(carried, key);
    Script script = {i};
    for (size_t j = 0; cw_value_kind(saved) == CW_VALUE_MAP && j < cw_value_count(saved); j++) {
      const CwValue *value = cw_value_item(saved, j);
      bool is_flag = cw_value_kind(value) == CW_VALUE_BOOL;
      cw_script_state_add(&script.state, cw_value_key(saved, j), is_flag,
                          is_flag ? cw_value_bool(value) : cw_value_number(value));
    }
    g_array_append_val(scripts, script);
  }
}

static void carry(const CwSim *sim, const void *scripts, CwValue *map) {
  CW_EACH_RECORD (Script, script, scripts) {
    g_autofree char *key = cw_sim_part_key(sim, script->part);
    for (int i = 0; i < CW_MOST_VARIABLES && *script->state.variables[i].name; i++) {
      const CwScriptVariable *variable = &script->state.variables[i];
      cw_value_set(cw_value_unshare_key(map, key), variable->name,
                   variable->is_flag ? cw_value_new_bool(variable->number != 0)
                                     : cw_value_new_number(variable->number));
    }
  }
}

static uint64_t hash_scripts(const void *scripts, uint64_t hash) {
  CW_EACH_RECORD (Script, script, scripts)
    hash = cw_script_state_hash(&script->state, cw_hash_bits(hash, (uint64_t)script->is_stopped));
  return hash;
}

const CwSystem cw_script_system = {"scripts", sizeof(Script), start, .carry = carry, hash_scripts};
