/* A project's `game_command`, as the words of a program to start. No shell reads them. */
#pragma once

#include "base/geometry.h"

typedef struct {
  const char *package;
  CwVec3 at;
  double yaw;
} CwGameStart;

/* Splits the command as a shell would, and then fills in {package}, {x}, {y}, {z} and {yaw}. */
GStrv cw_game_command_words(const char *command, const CwGameStart *start, GError **error);
/* For a person to judge: on one line, with nothing in it that can't be seen. */
char *cw_command_describe(GStrv words);
