#include "formats/xml.h"

#include "base/file.h"
#include "base/size_limits.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>

typedef struct {
  xmlParserCtxt *parser;
  const CwXmlHandler *handler;
  void *data;
  GString *text;
  int depth, skipped_lines;
  bool closed, broken;
  GError *error;
  int error_line;
} Reading;

static int current_line(const Reading *reading) {
  return xmlSAX2GetLineNumber(reading->parser) + reading->skipped_lines;
}

static void stop(Reading *reading) {
  reading->error_line = current_line(reading);
  xmlStopParser(reading->parser);
}

static void on_open(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                    int namespace_count, const xmlChar **namespaces, int count, int defaulted,
                    const xmlChar **attributes) {
  Reading *reading = data;
  if (reading->error)
    return;
  g_autoptr(CwValue) values = cw_value_new_map();
  /* Each attribute is five pointers: name, prefix, URI, and the start and end of its value. */
  for (; count > 0; count--, attributes += 5) {
    g_autofree char *text =
        g_strndup((const char *)attributes[3], (size_t)(attributes[4] - attributes[3]));
    cw_value_set_text(values, (const char *)attributes[0], text);
  }
  g_string_truncate(reading->text, 0);
  CwXmlElement element = {(const char *)name, values, reading->depth++, current_line(reading)};
  if (reading->depth > CW_MAX_NESTING)
    g_set_error(&reading->error, CW_ERROR, CW_ERROR_LIMIT,
                _("nested deeper than the limit of 64 levels"));
  if (reading->error || !reading->handler->open(&element, reading->data, &reading->error))
    stop(reading);
}

static void on_close(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
  Reading *reading = data;
  if (!reading->error && !reading->handler->close(--reading->depth, reading->text->str,
                                                  reading->data, &reading->error))
    stop(reading);
  g_string_truncate(reading->text, 0);
  reading->closed = reading->depth == 0;
}

static void on_text(void *data, const xmlChar *text, int length) {
  g_string_append_len(((Reading *)data)->text, (const char *)text, length);
}

static void on_doctype(void *data, const xmlChar *name, const xmlChar *public_id,
                       const xmlChar *system_id) {
  Reading *reading = data;
  if (!reading->error)
    g_set_error(&reading->error, CW_ERROR, CW_ERROR_INVALID, _("a DOCTYPE is not accepted"));
  stop(reading);
}

/* The type of `problem` gained a const in libxml2 2.12. */
static void on_error(void *data, void *problem) {
  Reading *reading = data;
  const xmlError *failure = problem;
  if (reading->error || failure->level < XML_ERR_FATAL)
    return;
  g_autofree char *detail =
      g_strstrip(g_strdelimit(g_utf8_make_valid(failure->message, -1), "\n", ' '));
  reading->error = g_error_new(CW_ERROR, CW_ERROR_INVALID, _("the XML is broken: %s"), detail);
  reading->error_line = failure->line + reading->skipped_lines;
  reading->broken = true;
}

/* Whether the last tag is the one that ends the root, as it is unless the file is cut short. */
static bool ends_whole(const char *text) {
  const char *root = text;
  while ((root = strchr(root, '<')) && (root[1] == '?' || root[1] == '!'))
    root++;
  if (!root)
    return false;
  g_autofree char *end_tag =
      g_strdup_printf("</%.*s", (int)strcspn(root + 1, " \t\r\n/>"), root + 1);
  const char *last = g_strrstr(root, end_tag);
  return last && strchr(last, '>');
}

static void parse(Reading *reading, const char *text, size_t length) {
  xmlSAXHandler sax = {
      .initialized = XML_SAX2_MAGIC,
      .startElementNs = on_open,
      .endElementNs = on_close,
      .characters = on_text,
      .cdataBlock = on_text,
      .ignorableWhitespace = on_text,
      .internalSubset = on_doctype,
      .serror = (xmlStructuredErrorFunc)on_error,
  };
  xmlInitParser();
  reading->parser = xmlCreatePushParserCtxt(&sax, reading, NULL, 0, NULL);
  /* The text is UTF-8 by now, whatever its declaration says. */
  xmlCtxtUseOptions(reading->parser,
                    XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC);
  for (size_t done = 0; done < length && !reading->error;) {
    size_t piece = MIN(length - done, 1 << 16);
    xmlParseChunk(reading->parser, text + done, (int)piece, done + piece == length);
    done += piece;
  }
  xmlFreeParserCtxt(reading->parser);
}

bool cw_xml_read(GBytes *bytes, const char *name, const CwXmlHandler *handler, void *data,
                 GError **error) {
  size_t length = 0;
  g_autofree char *text = cw_text_decode(bytes, name, &length, error);
  if (!text)
    return false;
  g_autoptr(GString) characters = g_string_new(NULL);
  Reading reading = {.handler = handler, .data = data, .text = characters};
  const char *start = text;
  for (; g_ascii_isspace(*start); start++)
    reading.skipped_lines += *start == '\n';
  if (*start != '<')
    return cw_fail(error, CW_ERROR_INVALID,
                   *start ? _("%s:%d: this is not an XML file") : _("%s:%d: the file is empty"),
                   name, reading.skipped_lines + 1);
  parse(&reading, start, length - (size_t)(start - text));
  if (!reading.error && reading.closed)
    return true;
  g_autoptr(GError) cause = reading.error;
  bool ends_in_tag = !strchr(strrchr(start, '<'), '>');
  if (!cause || ends_in_tag || (reading.broken && !reading.closed && !ends_whole(start)))
    return cw_fail(error, CW_ERROR_INVALID, _("%s:%d: the file is cut short"), name,
                   MAX(1, reading.error_line));
  return cw_fail(error, cause->code, "%s:%d: %s", name, reading.error_line, cause->message);
}

/* JSON reads better between single quotes. White space is escaped, or a parser would flatten it. */
void cw_xml_append_attribute(GString *xml, const char *name, const char *text) {
  char quote = strchr(text, '"') ? '\'' : '"';
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_string_append_printf(xml, " %s=%c", name, quote);
  for (const char *at = valid; *at; at++) {
    if (*at == '&')
      g_string_append(xml, "&amp;");
    else if (*at == '<')
      g_string_append(xml, "&lt;");
    else if (*at == quote || *at == '\t' || *at == '\n' || *at == '\r')
      g_string_append_printf(xml, "&#%d;", *at);
    else
      g_string_append_c(xml, (unsigned char)*at < ' ' ? '?' : *at);
  }
  g_string_append_c(xml, quote);
}
