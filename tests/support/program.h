/* Runs causeway-cli as a build script does, in the test's own folder. */
#pragma once

#include "support/support.h"

/* Adds --json, and returns what was printed. */
CwValue *cw_test_cli(int expected_status, const char *arguments);
void cw_test_cli_fails(int expected_status, const char *arguments, const char *says);

/* In the text, ' stands for ". */
void cw_test_write_json(const char *name, const char *text);
