/* Reads XML as a stream of elements. A DOCTYPE is passed over: nothing is fetched or expanded. */
#pragma once

#include "base/value.h"

/* `attributes` maps names to text. The root is at depth 0. */
typedef struct {
  const char *name;
  const CwValue *attributes;
  int depth, line;
} CwXmlElement;

typedef struct {
  bool (*open)(const CwXmlElement *element, void *data, GError **error);
  /* `text` is what stands since the last tag. */
  bool (*close)(int depth, const char *text, void *data, GError **error);
  /* May be NULL. Gets a comment or processing instruction whole, and whether it is on the line of
   * the last tag. */
  void (*comment)(const char *markup, bool is_trailing, void *data);
} CwXmlHandler;

/* Every error, the handler's too, begins "name:line: ". */
bool cw_xml_read(GBytes *bytes, const char *name, const CwXmlHandler *handler, void *data,
                 GError **error);

/* Appends ` name="text"`. Whatever the text holds, it stays text. */
void cw_xml_append_attribute(GString *xml, const char *name, const char *text);
