#include "base/transaction.h"

#include "base/journal.h"
#include "base/path.h"

#include <errno.h>
#include <glib/gstdio.h>

typedef struct {
  char *path, *stamp;
  bool is_updated;
} Input;

struct CwTransaction {
  int depth;
  GHashTable *inputs; /* a real path -> Input */
  GArray *writes;     /* CwFileChange */
  GPtrArray *folders;
};

static _Thread_local CwTransaction *current;

static void free_input(void *data) {
  Input *input = data;
  g_free(input->path);
  g_free(input->stamp);
  g_free(input);
}

static void clear_change(void *data) {
  CwFileChange *change = data;
  g_free(change->name);
  g_free(change->path);
  g_bytes_unref(change->contents);
}

CwTransaction *cw_transaction_begin(void) {
  if (!current) {
    current = g_new(CwTransaction, 1);
    *current = (CwTransaction){
        .inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_input),
        .writes = g_array_new(false, false, sizeof(CwFileChange)),
        .folders = g_ptr_array_new_with_free_func(g_free),
    };
    g_array_set_clear_func(current->writes, clear_change);
  }
  current->depth++;
  return current;
}

void cw_transaction_end(CwTransaction *transaction) {
  if (--transaction->depth > 0)
    return;
  g_hash_table_unref(transaction->inputs);
  g_array_unref(transaction->writes);
  g_ptr_array_unref(transaction->folders);
  g_clear_pointer(&current, g_free);
}

static Input *add_input(const char *path) {
  g_autofree char *real = cw_path_real(path);
  Input *input = g_hash_table_lookup(current->inputs, real);
  if (!input) {
    input = g_new(Input, 1);
    *input = (Input){g_strdup(path), cw_file_stamp(path)};
    g_hash_table_insert(current->inputs, g_steal_pointer(&real), input);
  }
  return input;
}

void cw_transaction_protect(const char *path) {
  if (current)
    add_input(path);
}

void cw_transaction_update(const char *path, const char *stamp) {
  if (!current)
    return;
  Input *input = add_input(path);
  input->is_updated = true;
  if (stamp) {
    g_free(input->stamp);
    input->stamp = g_strdup(stamp);
  }
}

/* The inputs that must stay, by their cw_file_identity(). */
static GHashTable *index_protected(void) {
  GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GHashTableIter each;
  g_hash_table_iter_init(&each, current->inputs);
  for (void *real, *input; g_hash_table_iter_next(&each, &real, &input);)
    if (!((Input *)input)->is_updated)
      g_hash_table_insert(index, cw_file_identity(real), input);
  return index;
}

bool cw_transaction_protects(const char *path) {
  g_autoptr(GHashTable) protected = index_protected();
  g_autofree char *identity = cw_file_identity(path);
  return g_hash_table_contains(protected, identity);
}

void cw_transaction_write(const char *path, const void *data, size_t size) {
  CwFileChange change = {g_strdup(path), cw_path_real(path), g_bytes_new(data, size)};
  g_array_append_val(current->writes, change);
}

void cw_transaction_make_folder(const char *folder) {
  if (!g_ptr_array_find_with_equal_func(current->folders, folder, g_str_equal, NULL))
    g_ptr_array_add(current->folders, g_strdup(folder));
}

bool cw_transaction_writes_any(bool (*test)(const char *path)) {
  for (guint i = 0; i < current->writes->len; i++)
    if (test(g_array_index(current->writes, CwFileChange, i).path))
      return true;
  return false;
}

static bool refuse_input(const CwFileChange *change, const Input *input, GError **error) {
  g_autofree char *name = g_canonicalize_filename(change->name, NULL),
                  *other = g_canonicalize_filename(input->path, NULL);
  if (g_str_equal(name, other))
    return cw_fail(error, CW_ERROR_INVALID,
                   _("%s: is an input, or a file that the level uses, so nothing is written; "
                     "choose another name"),
                   change->name);
  return cw_fail(error, CW_ERROR_INVALID,
                 _("%s: is the same file as %s, which is an input or which the level uses, so "
                   "nothing is written; choose another name"),
                 change->name, input->path);
}

/* Lists each file once, with the stamp that it must have. The changes are borrowed. */
static GArray *check_writes(GError **error) {
  g_autoptr(GArray) changes = g_array_new(false, false, sizeof(CwFileChange));
  g_autoptr(GHashTable) protected = index_protected();
  g_autoptr(GHashTable) contents = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < current->writes->len; i++) {
    CwFileChange change = g_array_index(current->writes, CwFileChange, i);
    g_autofree char *identity = cw_file_identity(change.path);
    const Input *updated = g_hash_table_lookup(current->inputs, change.path),
                *clash = g_hash_table_lookup(protected, identity);
    GBytes *earlier = g_hash_table_lookup(contents, change.path);
    if (clash && !refuse_input(&change, clash, error))
      return NULL;
    if (earlier && !g_bytes_equal(earlier, change.contents))
      return cw_fail_null(error, CW_ERROR_INVALID,
                          _("%s: two outputs would go into this file, so nothing is written"),
                          change.name);
    change.stamp = updated ? updated->stamp : NULL;
    if (g_hash_table_insert(contents, change.path, change.contents))
      g_array_append_val(changes, change);
  }
  return g_steal_pointer(&changes);
}

static bool make_folders(GPtrArray *made, GError **error) {
  for (guint i = 0; i < current->folders->len; i++) {
    char *folder = current->folders->pdata[i];
    if (g_mkdir(folder, 0777) == 0)
      g_ptr_array_add(made, folder);
    else if (errno != EEXIST)
      return cw_fail(error, CW_ERROR_IO, _("%s: can't be written: %s"), folder, g_strerror(errno));
  }
  return true;
}

bool cw_transaction_commit(CwTransaction *transaction, GError **error) {
  if (transaction->depth > 1 || transaction->writes->len == 0)
    return true;
  g_autoptr(GArray) changes = check_writes(error);
  g_autoptr(GPtrArray) made = g_ptr_array_new();
  if (changes && make_folders(made, error) &&
      cw_journal_commit(&g_array_index(changes, CwFileChange, 0), changes->len, error))
    return true;
  for (guint i = 0; i < made->len; i++)
    g_rmdir(made->pdata[i]);
  return false;
}
