/* Reads OBJ and MTL files, which are a keyword and its words on each line. Lines may end in any way
 * and be continued by a backslash; # begins a comment. The formats name no encoding, so all of it
 * is bytes. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

/* Words point into the text, and last until it is closed. */
typedef struct {
  const char *path; /* borrowed */
  char *text;
  char *cursor;    /* in the present statement */
  char *following; /* the rest of the file */
  int line, next_line;
} CwStatements;

/* The bytes after any byte-order mark, ending with a zero. UTF-16 becomes UTF-8. */
char *cw_statements_decode(GBytes *bytes, const char *path, GError **error);
/* A name's bytes as UTF-8: unchanged if they are, and otherwise read as Western Windows text. */
char *cw_statements_name(const char *bytes);

bool cw_statements_open(CwStatements *file, const char *path, GError **error);
void cw_statements_close(CwStatements *file);

/* Moves to the next statement and gives its keyword; NULL at the end of the file. */
const char *cw_statements_next(CwStatements *file);
/* NULL at the end of the statement. */
const char *cw_statements_word(CwStatements *file);
/* All that is left of the statement, for names, which may have spaces and quotes round them. */
const char *cw_statements_rest(CwStatements *file);
/* Reads from `least` to `most` numbers and gives their count, or -1 with an error. */
int cw_statements_numbers(CwStatements *file, double *numbers, int least, int most, GError **error);

/* Sets an error that begins with the file and line, and is false. */
bool cw_statements_fail(const CwStatements *file, GError **error, CwErrorCode code,
                        const char *format, ...) G_GNUC_PRINTF(4, 5);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwStatements, cw_statements_close)

G_END_DECLS
