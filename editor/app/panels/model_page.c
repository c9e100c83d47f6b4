#include "app/panels/model_page.h"

#include "app/panels/node_list.h"
#include "app/widgets/choices.h"
#include "app/widgets/form.h"
#include "app/widgets/portrait.h"
#include "app/widgets/widgets.h"
#include "schema/schemas.h"
#include "tools/commands.h"

const char *const cw_model_preview_fields[] = {
    CW_KEY_IDLE_CLIP,  CW_KEY_WALK_CLIP,  CW_KEY_RUN_CLIP,      CW_KEY_ATTACK_CLIP,
    CW_KEY_HIT_CLIP,   CW_KEY_JUMP_CLIP,  CW_KEY_DIE_CLIP,      CW_KEY_SKIP_NODES,
    CW_KEY_HIDE_NODES, CW_KEY_ONLY_NODES, CW_KEY_UNBAKED_NODES, NULL};

typedef struct Preview Preview;

typedef struct {
  Preview *owner;
  CwRole role;
  GtkWidget *choices, *play;
} Row;

struct Preview {
  CwWorkbench *workbench;
  const char *name;
  GtkWidget *turntable, *section;
  Row rows[CW_ROLES];
};

static const CwModel *model_of(const Preview *preview) {
  return cw_catalog_model(cw_document_level(preview->workbench->document)->catalog, preview->name);
}

static void play_chosen(const Preview *preview) {
  const CwRig *rig = cw_model_rig(model_of(preview));
  const char *clip = NULL;
  for (const Row *row = preview->rows; row < preview->rows + CW_ROLES; row++)
    if (rig->clips[row->role] >= 0 && gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(row->play)))
      clip = cw_skeleton_clip(rig->skeleton, rig->clips[row->role])->name;
  cw_turntable_play(preview->turntable, clip);
}

static void on_play(GtkToggleButton *button, const Row *row) {
  for (const Row *other = row->owner->rows; other < row->owner->rows + CW_ROLES; other++)
    if (other != row && gtk_toggle_button_get_active(button))
      gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(other->play), false);
  play_chosen(row->owner);
}

static void on_assigned(const char *clip, void *data) {
  const Row *row = data;
  CwWorkbench *workbench = row->owner->workbench;
  g_autoptr(CwValue) operation =
      cw_definition_change(cw_document_level(workbench->document), "model", row->owner->name,
                           cw_role_fields[row->role], *clip ? cw_value_new_text(clip) : NULL);
  cw_workbench_apply(workbench, _("Assign clip"), operation);
}

static void show_row(const Row *row, const CwModel *model) {
  const CwRig *rig = cw_model_rig(model);
  int matched = cw_match_clip(rig->skeleton, row->role);
  g_autofree char *automatic = g_strdup_printf(
      _("Auto: %s"), matched < 0 ? _("None") : cw_skeleton_clip(rig->skeleton, matched)->name);
  g_autoptr(GArray) choices = g_array_new(true, false, sizeof(CwChoice));
  g_array_append_vals(choices, (CwChoice[]){{"", automatic}, {CW_NO_CLIP, _("None")}}, 2);
  for (int i = 0; i < (int)rig->skeleton->animations->len; i++) {
    const char *name = cw_skeleton_clip(rig->skeleton, i)->name;
    g_array_append_vals(choices, &(CwChoice){name, name}, 1);
  }
  cw_choices_show(row->choices, (const CwChoice *)choices->data,
                  cw_value_get_text(model->values, cw_role_fields[row->role]), false);
  gtk_widget_set_sensitive(row->play, rig->clips[row->role] >= 0);
}

static void refresh(GtkWidget *widget) {
  const Preview *preview = cw_state(widget);
  const CwModel *model = model_of(preview);
  bool is_animated = cw_skeleton_is_animated(cw_model_rig(model)->skeleton);
  gtk_widget_set_visible(preview->section, is_animated);
  for (int role = 0; is_animated && role < CW_ROLES; role++)
    show_row(&preview->rows[role], model);
  play_chosen(preview);
}

static GtkWidget *row_new(Preview *preview, CwRole role) {
  const CwField *field = cw_fields_find(cw_model_schema.fields, cw_role_fields[role]);
  g_autofree char *play = g_strdup_printf(_("Play: %s"), _(field->label));
  Row *row = &preview->rows[role];
  *row = (Row){preview, role, cw_choices_new(on_assigned, row),
               cw_icon_toggle("media-playback-start-symbolic", play)};
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
  cw_describe(row->choices, _(field->label), _("The clip that it plays for this"));
  gtk_widget_set_hexpand(row->choices, true);
  g_signal_connect(row->play, "toggled", G_CALLBACK(on_play), row);
  gtk_box_append(box, cw_form_label_new(_(field->label)));
  gtk_box_append(box, row->choices);
  gtk_box_append(box, row->play);
  return GTK_WIDGET(box);
}

static void make_npc(const Preview *preview) {
  cw_command_make_npc(preview->workbench, preview->name);
}

GtkWidget *cw_model_preview_new(CwWorkbench *workbench, const char *kind, const char *name) {
  GtkWidget *widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6),
            *clips = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
  GtkWidget *npc = cw_text_button(
      _("Use as an NPC"), _("Make an NPC type that looks like this, and place its spawner"));
  Preview *preview = cw_state_new(widget, sizeof(Preview), NULL);
  *preview = (Preview){workbench, name, cw_collision_turntable_new(workbench, kind, name),
                       cw_section_new(_("Clips"), clips, true)};
  gtk_widget_add_css_class(clips, "form");
  for (CwRole role = 0; role < CW_ROLES; role++)
    gtk_box_append(GTK_BOX(clips), row_new(preview, role));
  g_signal_connect_swapped(npc, "clicked", G_CALLBACK(make_npc), preview);
  gtk_box_append(GTK_BOX(clips), npc);
  gtk_box_append(GTK_BOX(widget), preview->turntable);
  gtk_box_append(GTK_BOX(widget), preview->section);
  gtk_box_append(GTK_BOX(widget),
                 cw_section_new(_("Nodes"), cw_node_list_new(workbench, name), false));
  cw_sync(widget, workbench->document, "state-changed", refresh);
  return widget;
}
