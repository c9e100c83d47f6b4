#include "formats/xml.h"

#include "base/file.h"
#include "base/size_limits.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>

#define PIECE ((size_t)1 << 16)

typedef struct {
  xmlParserCtxt *parser;
  const CwXmlHandler *handler;
  void *data;
  GString *text;
  int depth, skipped_lines;
  int given_lines; /* to the decoder, which runs ahead of the parser */
  bool closed;     /* the root is */
  bool exhausted;  /* the parser has been told that there is no more */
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
  /* libxml2 reports half a tag before it finds that the rest is missing. */
  if (reading->error || reading->parser->input->cur == reading->parser->input->end)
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

static void pass_comment(Reading *reading, char *taken) {
  g_autofree char *markup = taken;
  if (reading->handler->comment && !reading->parser->inSubset)
    reading->handler->comment(markup, !strchr(reading->text->str, '\n'), reading->data);
}

static void on_comment(void *data, const xmlChar *text) {
  pass_comment(data, g_strconcat("<!--", text, "-->", NULL));
}

static void on_instruction(void *data, const xmlChar *target, const xmlChar *text) {
  pass_comment(data, g_strdup_printf("<?%s %s?>", target, text ? (const char *)text : ""));
}

static void on_entity(void *data, const xmlChar *name, int type, const xmlChar *public_id,
                      const xmlChar *system_id,
                      xmlChar *content) { // NOLINT(readability-non-const-parameter): libxml2's type
  Reading *reading = data;
  if (reading->error)
    return;
  reading->error =
      g_error_new(CW_ERROR, CW_ERROR_INVALID,
                  _("the DOCTYPE declares \"%s\", and entities are not expanded"), name);
  stop(reading);
}

static GError *explain(const Reading *reading, const xmlError *failure) {
  if (failure->code == XML_ERR_DOCUMENT_EMPTY)
    return g_error_new(CW_ERROR, CW_ERROR_INVALID, _("this is not an XML file"));
  bool ends_early = reading->exhausted && !reading->closed;
  if (ends_early &&
      (failure->code == XML_ERR_DOCUMENT_END || failure->code == XML_ERR_TAG_NOT_FINISHED))
    return g_error_new(CW_ERROR, CW_ERROR_INVALID, _("the file is cut short"));
  g_autofree char *detail =
      g_strstrip(g_strdelimit(g_utf8_make_valid(failure->message, -1), "\n", ' '));
  return g_error_new(
      CW_ERROR, CW_ERROR_INVALID,
      ends_early ? _("the XML is broken or cut short: %s") : _("the XML is broken: %s"), detail);
}

/* The type of `problem` gained a const in libxml2 2.12. */
static void on_error(void *data, void *problem) {
  Reading *reading = data;
  const xmlError *failure = problem;
  /* Where a DTD that isn't read might declare an entity, libxml2 would go on without its text. */
  if (reading->error ||
      (failure->level < XML_ERR_FATAL && failure->code != XML_WAR_UNDECLARED_ENTITY))
    return;
  reading->error = explain(reading, failure);
  bool undecodable = failure->domain == XML_FROM_I18N || failure->code == XML_ERR_INVALID_ENCODING;
  reading->error_line =
      undecodable ? reading->skipped_lines + reading->given_lines + 1 : current_line(reading);
}

static void ignore_message(void *data, const char *format, ...) {
}

/* With no handler for an external subset, libxml2 loads no DTD. */
static void parse(Reading *reading, const char *data, size_t size, bool is_utf8) {
  xmlSAXHandler sax = {
      .initialized = XML_SAX2_MAGIC,
      .startElementNs = on_open,
      .endElementNs = on_close,
      .characters = on_text,
      .cdataBlock = on_text,
      .ignorableWhitespace = on_text,
      .comment = on_comment,
      .processingInstruction = on_instruction,
      .entityDecl = on_entity,
      .serror = (xmlStructuredErrorFunc)on_error,
  };
  xmlInitParser();
  reading->parser = xmlCreatePushParserCtxt(&sax, reading, NULL, 0, NULL);
  xmlCtxtUseOptions(reading->parser, XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_HUGE |
                                         (is_utf8 ? XML_PARSE_IGNORE_ENC : 0));
  /* Its decoders report to the thread's handlers, which would print. */
  xmlSetStructuredErrorFunc(reading, sax.serror);
  xmlSetGenericErrorFunc(NULL, ignore_message);
  for (size_t done = 0, piece = 0; done < size && !reading->error; done += piece) {
    piece = MIN(size - done, PIECE);
    const char *line_end = is_utf8 ? NULL : memchr(data + done, '\n', piece);
    piece = line_end ? (size_t)(line_end - data) - done + 1 : piece;
    xmlParseChunk(reading->parser, data + done, (int)piece, false);
    reading->given_lines += line_end != NULL;
  }
  reading->exhausted = true;
  xmlParseChunk(reading->parser, NULL, 0, true);
  xmlSetGenericErrorFunc(NULL, NULL);
  xmlSetStructuredErrorFunc(NULL, NULL);
  xmlFreeDoc(reading->parser->myDoc);
  xmlFreeParserCtxt(reading->parser);
}

bool cw_xml_read(GBytes *bytes, const char *name, const CwXmlHandler *handler, void *data,
                 GError **error) {
  /* An editor that saves as Unicode leaves the old declaration in place, so that counts only for
   * other bytes, which libxml2 decodes. */
  size_t size = 0;
  g_autofree char *unicode = cw_text_decode(bytes, name, &size, NULL);
  const char *start = unicode ? unicode : g_bytes_get_data(bytes, &size);
  g_autoptr(GString) characters = g_string_new(NULL);
  Reading reading = {.handler = handler, .data = data, .text = characters};
  for (; size > 0 && g_ascii_isspace(*start); start++, size--)
    reading.skipped_lines += *start == '\n';
  if (size == 0)
    return cw_fail(error, CW_ERROR_INVALID, _("%s:%d: the file is empty"), name, 1);
  parse(&reading, start, size, unicode != NULL);
  g_autoptr(GError) cause = reading.error;
  if (cause)
    return cw_fail(error, cause->code, "%s:%d: %s", name, reading.error_line, cause->message);
  return reading.closed ||
         cw_fail(error, CW_ERROR_INVALID, "%s:1: %s", name, _("this is not an XML file"));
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
