#include "base/state_stream.h"

void cw_transfer_bytes(CwStateStream *stream, void *bytes, size_t size) {
  if (size == 0)
    return;
  if (stream->written) {
    g_byte_array_append(stream->written, bytes, (guint)size);
  } else {
    memcpy(bytes, stream->next, size);
    stream->next += size;
  }
}

/* A name is at another address in another process. */
static void transfer_name(CwStateStream *stream, const char **name) {
  uint32_t size = stream->written && *name ? (uint32_t)strlen(*name) + 1 : 0;
  CW_TRANSFER(stream, size);
  if (stream->written) {
    cw_transfer_bytes(stream, (char *)*name, size);
  } else {
    *name = size > 0 ? g_intern_string((const char *)stream->next) : NULL;
    stream->next += size;
  }
}

void cw_transfer_array(CwStateStream *stream, GArray *array, const CwMember *layout) {
  guint count = array->len;
  size_t size = g_array_get_element_size(array);
  CW_TRANSFER(stream, count);
  cw_transfer_bytes(stream, g_array_set_size(array, count)->data, count * size);
  for (const CwMember *member = layout; member && member->name; member++)
    for (guint i = 0; member->kind == CW_MEMBER_NAME && i < count; i++)
      transfer_name(stream, (void *)(array->data + i * size + member->offset));
}
