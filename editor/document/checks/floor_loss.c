/* Props that take much floor away, by a closed shell or by facing down. */
#include "nav/diagnose/floor_loss.h"
#include "document/checks/checks.h"

static void check_floor_loss(CwInspection *inspection) {
  /* It is much the same for every agent. */
  if (!g_str_equal(cw_navmesh_agent(inspection->navmesh)->name, CW_DEFAULT_AGENT))
    return;
  g_autoptr(GArray) losses = cw_floor_losses(inspection->navmesh);
  for (guint i = 0; i < losses->len; i++) {
    const CwFloorLoss *loss = &g_array_index(losses, CwFloorLoss, i);
    g_autofree char *message = cw_floor_loss_describe(loss);
    CwProblem *problem = cw_report(inspection, CW_SEVERITY_WARNING, "lost_floor", "%s", message);
    cw_problem_place(problem, loss->at, loss->prop.entity);
    const char *model = g_quark_to_string(loss->prop.part->model->name);
    CwValue *fix = cw_problem_offer(
        problem, loss->is_buried ? _("Make It Hollow") : _("Walk on Both Sides"), "define");
    cw_value_set_text(fix, CW_KEY_KIND, "model");
    cw_value_set_text(fix, CW_KEY_NAME, model);
    cw_value_set_text(fix, loss->is_buried ? CW_KEY_INSIDE : CW_KEY_FACES,
                      loss->is_buried ? "hollow" : "both");
  }
}

const CwCheck cw_floor_loss_check = {check_floor_loss, .for_each_agent = true};
