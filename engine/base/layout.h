/* Structs as bytes. A layout lists a struct's members, and from that alone come its message, which
 * holds only what differs from an earlier one, its hash and its saved form. */
#pragma once

#include "base/value.h"

G_BEGIN_DECLS

typedef enum {
  CW_MEMBER_DOUBLE,
  CW_MEMBER_MILLIMETRES, /* a double that is sent rounded; see cw_millimetres() */
  CW_MEMBER_FLOAT,
  CW_MEMBER_INT, /* or any other 32 bits */
  CW_MEMBER_BYTE,
  CW_MEMBER_BOOL,
  CW_MEMBER_NAME, /* an interned string, or NULL */
} CwMemberKind;

/* A layout is up to 64 of these, ending with a NULL name. Those that change most come first. */
typedef struct {
  const char *name;
  size_t offset;
  CwMemberKind kind;
  double low, high; /* what a message may hold; any number if they are equal */
  bool transient;   /* it is sent, but neither hashed nor saved */
  bool is_rare; /* it is hashed only if it isn't zero, so that runs without it keep their hashes */
} CwMember;

#define CW_MEMBER(type, member, ...)                                                               \
  { #member, offsetof(type, member), CW_MEMBER_##__VA_ARGS__ }

static inline double cw_millimetres(double metres) {
  return floor(metres * 1000 + 0.5);
}

/* Reading past the end, or a number out of its range, gives zeros, and sets `failed`. A name that
 * is not interned already is read as NULL, so that messages can't fill the memory. */
typedef struct {
  const uint8_t *next, *end;
  bool failed;
} CwWireReader;

/* It borrows the message. */
CwWireReader cw_wire_reader(GBytes *message);
void cw_wire_put(GByteArray *message, uint64_t number);
uint64_t cw_wire_take(CwWireReader *reader);
void cw_wire_put_bytes(GByteArray *message, uint64_t bits, int count);
uint64_t cw_wire_take_bytes(CwWireReader *reader, int count);

/* A bit for each member that differs. */
uint64_t cw_layout_changes(const CwMember *layout, const void *before, const void *after);
void cw_wire_put_changes(GByteArray *message, const CwMember *layout, const void *before,
                         const void *after);
/* Turns `value` from what was `before` into `after`. */
void cw_wire_take_changes(CwWireReader *reader, const CwMember *layout, void *value);

#define CW_HASH_START 0xcbf29ce484222325U
uint64_t cw_hash_bits(uint64_t hash, uint64_t bits);
uint64_t cw_hash_double(uint64_t hash, double number);
uint64_t cw_layout_hash(uint64_t hash, const CwMember *layout, const void *value);

/* A map of the members that aren't zero. Loading leaves numbers finite and within their types. */
CwValue *cw_layout_save(const CwMember *layout, const void *value);
void cw_layout_load(const CwMember *layout, const CwValue *saved, void *value);

G_END_DECLS
