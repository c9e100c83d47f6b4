/* What every file needs: GLib, gettext's _() and N_(), and errors for users to read. */
#pragma once

#include <glib.h>
#include <glib/gi18n-lib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

G_BEGIN_DECLS

/* For a program's main(). A build that isn't installed finds them in its own folder. */
void cw_find_translations(void);

#define CW_ERROR cw_error_quark()
GQuark cw_error_quark(void);

typedef enum {
  CW_ERROR_INVALID, /* the input is malformed or makes no sense */
  CW_ERROR_IO,
  CW_ERROR_VERSION, /* a file from a later release */
  CW_ERROR_LIMIT,
  CW_ERROR_CANCELLED,
  CW_ERROR_UNAVAILABLE, /* the machine or this build lacks something */
  CW_ERROR_BUSY,        /* it would take longer than the caller can wait */
  CW_ERROR_CONFLICT,    /* another program has changed a file since it was read */
} CwErrorCode;

/* Sets `error` and is false, so that a failure is one line: `return cw_fail(error, ...)`. */
#define cw_fail(error, code, ...) (g_set_error(error, CW_ERROR, code, __VA_ARGS__), false)

/* The same, for functions that return a pointer. */
#define cw_fail_null(error, code, ...) (g_set_error(error, CW_ERROR, code, __VA_ARGS__), NULL)

G_END_DECLS
