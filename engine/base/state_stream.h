/* Writes plain data to bytes, or reads it back. One function describes a state for both ways, by
 * passing each of its parts. The bytes are raw memory, so only the same build can read them. */
#pragma once

#include "base/layout.h"

G_BEGIN_DECLS

typedef struct {
  GByteArray *written; /* NULL when it reads */
  const uint8_t *next;
} CwStateStream;

static inline bool cw_stream_reads(const CwStateStream *stream) {
  return stream->written == NULL;
}

void cw_transfer_bytes(CwStateStream *stream, void *bytes, size_t size);
#define CW_TRANSFER(stream, lvalue) cw_transfer_bytes(stream, &(lvalue), sizeof(lvalue))
/* Its items hold no pointers but the names in `layout`, which may be NULL. */
void cw_transfer_array(CwStateStream *stream, GArray *array, const CwMember *layout);

G_END_DECLS
