#include "app/panels/outline.h"

struct _CwOutline {
  GObject parent;
  CwWorkbench *workbench;
  CwLevel *listed;
  GArray *rows;
  GHashTable *flipped; /* layers that are closed and groups that are open, by fold_key() */
  char *search;
};

static void list_model_init(GListModelInterface *interface);
static void selection_model_init(GtkSelectionModelInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(CwOutline, cw_outline, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init)
                                  G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL,
                                                        selection_model_init))

static CwOutlineRow *row_at(CwOutline *self, size_t index) {
  return &g_array_index(self->rows, CwOutlineRow, index);
}

static GType get_item_type(GListModel *model) {
  return G_TYPE_OBJECT;
}

static unsigned get_n_items(GListModel *model) {
  return CW_OUTLINE(model)->rows->len;
}

static void *get_item(GListModel *model, unsigned position) {
  if (position >= get_n_items(model))
    return NULL;
  GObject *item = g_object_new(G_TYPE_OBJECT, NULL);
  g_object_set_data_full(
      item, "row", g_memdup2(row_at(CW_OUTLINE(model), position), sizeof(CwOutlineRow)), g_free);
  return item;
}

const CwOutlineRow *cw_outline_row(GObject *item) {
  return g_object_get_data(item, "row");
}

static void list_model_init(GListModelInterface *interface) {
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

static gboolean is_selected(GtkSelectionModel *model, unsigned position) {
  CwOutline *self = CW_OUTLINE(model);
  return position < self->rows->len &&
         cw_selection_has(cw_document_selection(self->workbench->document),
                          row_at(self, position)->id);
}

/* A group's row stands for its members, and a layer's for no entity. */
static CwSelection *entities_of(CwOutline *self, const GtkBitset *positions) {
  CwSelection *selection = cw_selection_new();
  g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);
  GtkBitsetIter iterator;
  unsigned position = 0;
  for (bool more = gtk_bitset_iter_init_first(&iterator, positions, &position);
       more && position < self->rows->len; more = gtk_bitset_iter_next(&iterator, &position)) {
    const CwOutlineRow *row = row_at(self, position);
    if (row->id)
      g_array_append_val(selection->ids, row->id);
    else if (row->group)
      g_hash_table_add(groups, GUINT_TO_POINTER(row->group));
  }
  g_autoptr(GPtrArray) all =
      g_hash_table_size(groups) > 0 ? cw_level_entities(self->listed) : g_ptr_array_new();
  for (size_t i = 0; i < all->len; i++)
    if (g_hash_table_contains(groups, GUINT_TO_POINTER(((const CwEntity *)all->pdata[i])->group)))
      g_array_append_val(selection->ids, ((const CwEntity *)all->pdata[i])->id);
  return selection;
}

static gboolean set_selection(GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask) {
  CwOutline *self = CW_OUTLINE(model);
  CwDocument *document = self->workbench->document;
  g_autoptr(GtkBitset) on = gtk_bitset_copy(selected);
  g_autoptr(GtkBitset) off = gtk_bitset_copy(mask);
  gtk_bitset_intersect(on, mask);
  gtk_bitset_subtract(off, selected);
  bool replaces = gtk_bitset_get_size(mask) >= self->rows->len;
  g_autoptr(CwSelection) added = entities_of(self, on);
  g_autoptr(CwSelection) removed = replaces ? cw_selection_new() : entities_of(self, off);
  const CwOutlineRow *only =
      gtk_bitset_get_size(on) == 1 ? row_at(self, gtk_bitset_get_minimum(on)) : NULL;
  if (only && !only->id && !only->group)
    cw_workbench_set_layer(self->workbench, g_quark_to_string(only->layer));
  cw_document_select(document, removed, CW_SELECT_REMOVE);
  cw_document_select(document, added, replaces ? CW_SELECT_REPLACE : CW_SELECT_ADD);
  return true;
}

static void selection_model_init(GtkSelectionModelInterface *interface) {
  interface->is_selected = is_selected;
  interface->set_selection = set_selection;
}

static void finalize(GObject *object) {
  CwOutline *self = CW_OUTLINE(object);
  g_object_unref(self->workbench->session);
  cw_level_free(self->listed);
  g_array_unref(self->rows);
  g_hash_table_unref(self->flipped);
  g_free(self->search);
  G_OBJECT_CLASS(cw_outline_parent_class)->finalize(object);
}

static void cw_outline_class_init(CwOutlineClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
}

static void cw_outline_init(CwOutline *self) {
  self->rows = g_array_new(false, false, sizeof(CwOutlineRow));
  self->flipped = g_hash_table_new(NULL, NULL);
  self->search = g_strdup("");
}

CwOutline *cw_outline_new(CwWorkbench *workbench) {
  CwOutline *self = g_object_new(CW_TYPE_OUTLINE, NULL);
  self->workbench = workbench;
  g_object_ref(workbench->session);
  return self;
}

static void *fold_key(const CwOutlineRow *row) {
  return GUINT_TO_POINTER(row->group ? 2 * row->group + 1 : 2 * row->layer);
}

/* Most entities share a few titles, so each is folded and searched once. */
static bool holds_search(const CwOutline *self, GHashTable *verdicts, const char *text) {
  void *verdict = g_hash_table_lookup(verdicts, text);
  if (!verdict) {
    g_autofree char *folded = g_utf8_casefold(text, -1);
    verdict = GINT_TO_POINTER(strstr(folded, self->search) ? 1 : -1);
    g_hash_table_insert(verdicts, (char *)text, verdict);
  }
  return GPOINTER_TO_INT(verdict) > 0;
}

static int by_name(const void *a, const void *b, void *unused) {
  return g_strcmp0(g_quark_to_string(GPOINTER_TO_UINT(a)), g_quark_to_string(GPOINTER_TO_UINT(b)));
}

/* A tree of layers, each a tree of groups, each an array of ids. Group 0 holds the loose entities.
 */
static GTree *groups_of(GTree *layers, GQuark layer) {
  GTree *groups = g_tree_lookup(layers, GUINT_TO_POINTER(layer));
  if (!groups) {
    groups = g_tree_new_full(by_name, NULL, NULL, (GDestroyNotify)g_array_unref);
    g_tree_insert(layers, GUINT_TO_POINTER(layer), groups);
  }
  return groups;
}

/* Tiles come in their thousands, and would bury all else. A search finds them. */
static bool is_listed(const CwOutline *self, const CwEntity *entity) {
  return entity && (self->search[0] || !(entity->type->traits & CW_TRAIT_TILE) || entity->group ||
                    *cw_value_get_text(entity->values, CW_KEY_NAME));
}

static GTree *sort_entities(const CwOutline *self) {
  GTree *layers = g_tree_new_full(by_name, NULL, NULL, (GDestroyNotify)g_tree_unref);
  const CwValue *defined = cw_catalog_list(self->listed->catalog, "layer");
  for (size_t i = 0; !self->search[0] && i < cw_value_count(defined); i++)
    groups_of(layers, g_quark_from_string(cw_value_key(defined, i)));
  g_autoptr(GHashTable) verdicts = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) entities = cw_level_entities(self->listed);
  const CwEntity *previous = NULL;
  GArray *ids = NULL;
  for (size_t i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    if (!is_listed(self, entity))
      continue;
    if (self->search[0] && !holds_search(self, verdicts, cw_entity_title(entity)) &&
        !holds_search(self, verdicts, entity->type_name) &&
        !holds_search(self, verdicts, cw_value_get_text(entity->values, CW_KEY_MODEL)))
      continue;
    if (!previous || previous->layer != entity->layer || previous->group != entity->group) {
      GTree *groups = groups_of(layers, entity->layer ? entity->layer
                                                      : g_quark_from_static_string(CW_BASE_LAYER));
      ids = g_tree_lookup(groups, GUINT_TO_POINTER(entity->group));
      if (!ids)
        g_tree_insert(groups, GUINT_TO_POINTER(entity->group),
                      ids = g_array_new(false, false, sizeof(CwId)));
    }
    g_array_append_val(ids, entity->id);
    previous = entity;
  }
  return layers;
}

/* Returns whether it is open. A search opens everything. */
static bool add_heading(const CwOutline *self, GArray *rows, CwOutlineRow row) {
  row.open =
      self->search[0] || g_hash_table_contains(self->flipped, fold_key(&row)) == (row.group != 0);
  g_array_append_val(rows, row);
  return row.open;
}

static void add_group(const CwOutline *self, GArray *rows, GQuark layer, GQuark group,
                      const GArray *ids) {
  if (!ids || (group && !add_heading(self, rows, (CwOutlineRow){0, layer, group, ids->len})))
    return;
  for (size_t i = 0; i < ids->len; i++) {
    CwOutlineRow row = {g_array_index(ids, CwId, i), layer, group};
    g_array_append_val(rows, row);
  }
}

static void add_layer(const CwOutline *self, GArray *rows, GQuark layer, GTree *groups) {
  unsigned count = 0;
  for (GTreeNode *node = g_tree_node_first(groups); node; node = g_tree_node_next(node))
    count += ((const GArray *)g_tree_node_value(node))->len;
  if (!add_heading(self, rows, (CwOutlineRow){0, layer, 0, count}))
    return;
  for (GTreeNode *node = g_tree_node_first(groups); node; node = g_tree_node_next(node))
    if (g_tree_node_key(node))
      add_group(self, rows, layer, GPOINTER_TO_UINT(g_tree_node_key(node)),
                g_tree_node_value(node));
  add_group(self, rows, layer, 0, g_tree_lookup(groups, NULL));
}

static bool rows_equal(const CwOutlineRow *a, const CwOutlineRow *b) {
  return a->id == b->id && a->layer == b->layer && a->group == b->group && a->count == b->count &&
         a->open == b->open;
}

/* Tells the view of the one stretch that differs, so that it keeps its place and its focus. */
static void replace_rows(CwOutline *self, const GArray *rows, unsigned from, unsigned old_end,
                         unsigned new_end) {
  const CwOutlineRow *fresh = (const CwOutlineRow *)rows->data;
  while (from < MIN(old_end, new_end) && rows_equal(row_at(self, from), &fresh[from]))
    from++;
  for (; from < MIN(old_end, new_end) && rows_equal(row_at(self, old_end - 1), &fresh[new_end - 1]);
       new_end--)
    old_end--;
  if (from == old_end && from == new_end)
    return;
  if (old_end > from)
    g_array_remove_range(self->rows, from, old_end - from);
  g_array_insert_vals(self->rows, from, fresh + from, new_end - from);
  g_list_model_items_changed(G_LIST_MODEL(self), from, old_end - from, new_end - from);
}

static void rebuild(CwOutline *self) {
  g_autoptr(GTree) layers = sort_entities(self);
  g_autoptr(GArray) rows = g_array_new(false, false, sizeof(CwOutlineRow));
  for (GTreeNode *node = g_tree_node_first(layers); node; node = g_tree_node_next(node))
    add_layer(self, rows, GPOINTER_TO_UINT(g_tree_node_key(node)), g_tree_node_value(node));
  /* The first layer's count changes with most edits, and would otherwise make the stretch begin
   * there. */
  if (rows->len > 0 && self->rows->len > 0)
    replace_rows(self, rows, 0, 1, 1);
  replace_rows(self, rows, 0, self->rows->len, rows->len);
}

typedef struct {
  const CwOutline *outline;
  bool reordered;
} Changes;

static void note_change(const CwEntity *before, const CwEntity *after, void *data) {
  Changes *changes = data;
  bool was_listed = is_listed(changes->outline, before),
       is_now = is_listed(changes->outline, after);
  if (was_listed || is_now)
    changes->reordered |= !was_listed || !is_now || before->layer != after->layer ||
                          before->group != after->group ||
                          !g_str_equal(cw_entity_title(before), cw_entity_title(after));
}

void cw_outline_update(CwOutline *outline) {
  g_autoptr(CwLevel) before = outline->listed;
  outline->listed = cw_level_copy(cw_document_level(outline->workbench->document));
  Changes changes = {outline, !before || before->catalog != outline->listed->catalog};
  if (!changes.reordered)
    cw_level_compare_entities(before, outline->listed, note_change, &changes);
  if (changes.reordered)
    rebuild(outline);
  if (outline->rows->len > 0)
    gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(outline), 0, outline->rows->len);
}

void cw_outline_search(CwOutline *outline, const char *text) {
  g_free(outline->search);
  outline->search = g_utf8_casefold(text, -1);
  if (outline->listed)
    rebuild(outline);
}

void cw_outline_fold(CwOutline *outline, const CwOutlineRow *row) {
  if (!g_hash_table_remove(outline->flipped, fold_key(row)))
    g_hash_table_add(outline->flipped, fold_key(row));
  rebuild(outline);
}
