#include "formats/level_comments.h"

/* The root's end tag, and what is below it. */
#define END_ANCHOR "end"
#define FOOT_ANCHOR "foot"
#define INDENT "  "

char *cw_library_anchor(const char *path) {
  return g_strconcat("library ", path, NULL);
}

char *cw_definition_anchor(const char *kind, const char *name) {
  return g_strconcat("define ", kind, " ", name, NULL);
}

/* A row is written from its chunk's edge, wherever it was begun by hand. */
char *cw_row_anchor(CwCell cell) {
  return g_strdup_printf("row %d %d", cw_chunk_of(cell).x, cell.z);
}

static void keep(CwCommentReader *reader, const char *anchor, const char *place,
                 const char *markup) {
  if (!reader->anchored)
    reader->anchored = cw_value_new_map();
  if (!cw_value_get(reader->anchored, anchor))
    cw_value_set(reader->anchored, anchor, cw_value_new_map());
  cw_value_append_to((CwValue *)cw_value_get(reader->anchored, anchor), place,
                     cw_value_new_text(markup));
}

void cw_comments_add(CwCommentReader *reader, const char *markup, bool is_beside) {
  if (reader->has_ended) {
    keep(reader, FOOT_ANCHOR, "above", markup);
  } else if (is_beside && reader->latest) {
    keep(reader, reader->latest, "beside", markup);
  } else {
    reader->waiting = reader->waiting ? reader->waiting : cw_value_new_list();
    cw_value_append(reader->waiting, cw_value_new_text(markup));
  }
}

void cw_comments_anchor(CwCommentReader *reader, char *anchor) {
  g_autoptr(CwValue) waiting = g_steal_pointer(&reader->waiting);
  for (size_t i = 0; i < cw_value_count(waiting); i++)
    keep(reader, anchor, "above", cw_value_text(cw_value_item(waiting, i)));
  g_free(reader->latest);
  reader->latest = anchor;
}

void cw_comments_end(CwCommentReader *reader) {
  cw_comments_anchor(reader, g_strdup(END_ANCHOR));
  reader->has_ended = true;
}

void cw_comments_move(CwCommentReader *reader, char *from, char *to) {
  if (cw_value_get(reader->anchored, from)) {
    cw_value_set(reader->anchored, to, cw_value_ref(cw_value_get(reader->anchored, from)));
    cw_value_set(reader->anchored, from, NULL);
  }
  g_free(from);
  g_free(to);
}

void cw_comment_reader_clear(CwCommentReader *reader) {
  cw_value_unref(reader->anchored);
  cw_value_unref(reader->waiting);
  g_free(reader->latest);
}

static void append_each(GString *xml, const char *before, const CwValue *comments) {
  for (size_t i = 0; i < cw_value_count(comments); i++)
    g_string_append(g_string_append(xml, before), cw_value_text(cw_value_item(comments, i)));
}

/* Ends the open line, and writes what is above the anchor. */
static void move_to(CwCommentWriter *writer, const CwValue *entry, const char *new_line) {
  append_each(writer->xml, " ", cw_value_get(writer->latest, "beside"));
  writer->latest = entry && g_hash_table_add(writer->written, (void *)entry) ? entry : NULL;
  append_each(writer->xml, new_line, cw_value_get(writer->latest, CW_KEY_ABOVE));
}

CwCommentWriter cw_comment_writer(GString *xml, const CwValue *anchored) {
  CwCommentWriter writer = {xml, anchored, g_hash_table_new(NULL, NULL)};
  move_to(&writer, cw_value_get(anchored, CW_ROOT_ANCHOR), "\n");
  g_string_append_c(xml, '\n');
  return writer;
}

void cw_comments_begin_line(CwCommentWriter *writer, char *anchor) {
  move_to(writer, cw_value_get(writer->anchored, anchor), "\n" INDENT);
  g_string_append(writer->xml, "\n" INDENT);
  g_free(anchor);
}

void cw_comment_writer_finish(CwCommentWriter *writer, const char *end_tag) {
  const CwValue *foot = cw_value_get(writer->anchored, FOOT_ANCHOR);
  move_to(writer, cw_value_get(writer->anchored, END_ANCHOR), "\n" INDENT);
  for (size_t i = 0; i < cw_value_count(writer->anchored); i++) {
    const CwValue *entry = cw_value_item(writer->anchored, i);
    if (entry == foot || g_hash_table_contains(writer->written, entry))
      continue;
    append_each(writer->xml, "\n" INDENT, cw_value_get(entry, CW_KEY_ABOVE));
    append_each(writer->xml, "\n" INDENT, cw_value_get(entry, "beside"));
  }
  g_string_append_printf(writer->xml, "\n%s", end_tag);
  move_to(writer, foot, "\n");
  g_string_append_c(writer->xml, '\n');
  g_hash_table_unref(writer->written);
}
