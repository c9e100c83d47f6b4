/* Makes all that a thread writes with cw_file_write() one change, which happens whole or not at all
 * and replaces nothing that the thread read with cw_file_read().
 *
 * A transaction belongs to the thread that began it. One that is begun within another is a part of
 * it, and takes effect with it. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

typedef struct CwTransaction CwTransaction;

CwTransaction *cw_transaction_begin(void);
/* Fails with CW_ERROR_CONFLICT if a file that is being updated has changed meanwhile. */
bool cw_transaction_commit(CwTransaction *transaction, GError **error);
/* Drops whatever wasn't committed. */
void cw_transaction_end(CwTransaction *transaction);

/* These two do nothing on a thread that has no transaction. */

/* Marks an input, under all its names. */
void cw_transaction_protect(const char *path);
/* Lets an input be replaced, so long as it still has this cw_file_stamp(). NULL stands for the one
 * that it had when it was first read. */
void cw_transaction_update(const char *path, const char *stamp);

/* The rest need one. */

void cw_transaction_write(const char *path, const void *data, size_t size);
/* Makes it when the transaction is committed, unless it is there. */
void cw_transaction_make_folder(const char *folder);
bool cw_transaction_protects(const char *path);
/* Whether `test` holds for the real path of any file that is to be written. */
bool cw_transaction_writes_any(bool (*test)(const char *path));

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwTransaction, cw_transaction_end)

G_END_DECLS
