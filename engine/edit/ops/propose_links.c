#include "edit/ops/ops.h"
#include "edit/proposals.h"
#include "nav/diagnose/crossings.h"

/* They are taken out first, or each would make its own successor needless. */
static CwValue *remove_proposals(CwLevel *level, const char *agent) {
  CwValue *ids = cw_value_new_list();
  g_autoptr(GArray) links = cw_level_parts(level, &cw_link_type);
  CW_EACH_PART (link, links) {
    const CwEntity *entity = link->entity;
    if (entity->type == &cw_link_type && cw_value_get_bool(entity->values, CW_KEY_PROPOSED) &&
        g_str_equal(cw_value_get_text(entity->values, CW_KEY_AGENT), agent))
      cw_value_append(ids, cw_value_new_number(entity->id));
  }
  for (size_t i = 0; i < cw_value_count(ids); i++)
    cw_level_set_entity(level, (CwId)cw_value_number(cw_value_item(ids, i)), NULL);
  CwValue *removal = cw_operation_new("delete");
  cw_value_set(removal, "ids", ids);
  return removal;
}

static CwValue *place_link(const CwProposal *proposal, const char *agent) {
  CwValue *place = cw_operation_new("place");
  cw_set_type(place, &cw_link_type);
  cw_value_set_point(place, "at", cw_round_to_millimetres(proposal->from));
  cw_value_set_point(place, "to", cw_round_to_millimetres(proposal->to));
  cw_value_set_bool(place, "two_way", proposal->two_way);
  cw_value_set_text(place, "agent", agent);
  cw_value_set_bool(place, "proposed", true);
  return place;
}

CwValue *cw_link_proposals(const CwLevel *level, const char *agent, const CwBakeOptions *options,
                           GError **error) {
  g_autoptr(CwLevel) bare = cw_level_copy(level);
  g_autoptr(CwValue) operations = cw_value_new_list();
  g_autoptr(CwValue) removal = remove_proposals(bare, agent);
  if (cw_value_count(cw_value_get(removal, CW_KEY_IDS)) > 0)
    cw_value_append(operations, g_steal_pointer(&removal));
  g_autoptr(CwNavmesh) navmesh = cw_navmesh_bake(bare, agent, options, error);
  g_autoptr(GArray) proposals =
      navmesh ? cw_propose_links(navmesh, options->progress, error) : NULL;
  for (guint i = 0; proposals && i < proposals->len; i++)
    cw_value_append(operations, place_link(&g_array_index(proposals, CwProposal, i), agent));
  return proposals ? g_steal_pointer(&operations) : NULL;
}

static const CwField fields[] = {
    {"agent", CW_FIELD_REFERENCE, N_("Agent"), N_("Whose jump and drop limits count"), "default",
     .refers_to = "agent"},
    {NULL},
};

static bool propose(CwEdit *edit, const CwValue *values, GError **error) {
  g_autoptr(CwValue) operations = cw_link_proposals(
      edit->level, cw_value_get_text(values, CW_KEY_AGENT), &(CwBakeOptions){0}, error);
  return operations && cw_edit_apply(edit, operations, error);
}

const CwOperation cw_propose_links_operation = {
    {"propose_links", N_("Propose links"),
     N_("Places jump and drop links, in place of those proposed before"), fields},
    propose};
