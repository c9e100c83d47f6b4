/* Runs causeway-cli as a build script does, in the test's own folder. */
#pragma once

#include "support/support.h"

#include <gio/gio.h>

/* Adds --json, and returns what was printed. */
CwValue *cw_test_cli(int expected_status, const char *arguments);
void cw_test_cli_fails(int expected_status, const char *arguments, const char *says);

/* In the text, ' stands for ". */
void cw_test_write_json(const char *name, const char *text);

/* One that runs meanwhile, with --json. It dies with the test. */
GSubprocess *cw_test_cli_start(const char *arguments);
/* The next line of its standard error. */
char *cw_test_cli_read_line(GSubprocess *program);
/* Waits until `serve` says where it listens, and returns that HOST:PORT. */
char *cw_test_cli_address(GSubprocess *server);
/* Waits for it to end, and returns what it printed. Frees it. */
CwValue *cw_test_cli_finish(GSubprocess *program, int expected_status);
