/* The comments in a level's file. Each keeps to the element that it stands above or beside, which
 * an anchor names. One whose element is gone moves to the end. For the level's reader and writer.
 */
#pragma once

#include "world/level.h"

#define CW_ROOT_ANCHOR "level"
#define CW_SETTINGS_ANCHOR "settings"

/* Every function below that has an anchor takes it over. */
char *cw_library_anchor(const char *path);
char *cw_definition_anchor(const char *kind, const char *name);

char *cw_row_anchor(CwCell cell);

/* Begins as zeros. */
typedef struct {
  CwValue *anchored; /* anchor -> {above, beside}, both lists of markup; NULL if there are none */
  CwValue *waiting;  /* those above the element to come */
  char *latest;      /* the anchor of the last element */
  bool has_ended;
} CwCommentReader;

void cw_comments_add(CwCommentReader *reader, const char *markup, bool is_beside);
/* An element begins, or the root ends. */
void cw_comments_anchor(CwCommentReader *reader, char *anchor);
void cw_comments_end(CwCommentReader *reader);
void cw_comments_move(CwCommentReader *reader, char *from, char *to);
void cw_comment_reader_clear(CwCommentReader *reader);

/* It writes the line ends and the indentation, and its user the elements. */
typedef struct {
  GString *xml;
  const CwValue *anchored;
  GHashTable *written;   /* the entries of `anchored` that are */
  const CwValue *latest; /* that of the open line */
} CwCommentWriter;

/* Begins the root's line. */
CwCommentWriter cw_comment_writer(GString *xml, const CwValue *anchored);
void cw_comments_begin_line(CwCommentWriter *writer, char *anchor);
/* Ends the file, and frees what the writer holds. */
void cw_comment_writer_finish(CwCommentWriter *writer, const char *end_tag);
