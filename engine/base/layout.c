#include "base/layout.h"

/* Beyond any place, speed or amount in a run. */
#define LARGEST_REAL 1e8

void cw_wire_put(GByteArray *message, uint64_t number) {
  uint8_t bytes[10];
  guint count = 0;
  for (; number >= 0x80; number >>= 7)
    bytes[count++] = (uint8_t)(number | 0x80);
  bytes[count++] = (uint8_t)number;
  g_byte_array_append(message, bytes, count);
}

uint64_t cw_wire_take(CwWireReader *reader) {
  uint64_t number = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    uint64_t byte = cw_wire_take_bytes(reader, 1);
    number |= (byte & 0x7f) << shift;
    if (byte < 0x80)
      break;
  }
  return number;
}

void cw_wire_put_bytes(GByteArray *message, uint64_t bits, int count) {
  bits = GUINT64_TO_LE(bits);
  g_byte_array_append(message, (const uint8_t *)&bits, (guint)count);
}

uint64_t cw_wire_take_bytes(CwWireReader *reader, int count) {
  uint64_t bits = 0;
  reader->failed |= reader->end - reader->next < count;
  for (int i = 0; !reader->failed && i < count; i++)
    bits |= (uint64_t)*reader->next++ << 8 * i;
  return bits;
}

static const void *member_of(const CwMember *member, const void *value) {
  return (const char *)value + member->offset;
}

static int size_of(const CwMember *member) {
  static const int sizes[] = {8, 8, 4, 4, 1, 1, sizeof(char *)};
  return sizes[member->kind];
}

static inline uint64_t bits_of(const CwMember *member, const void *value) {
  const void *at = member_of(member, value);
  uint64_t wide = 0;
  uint32_t narrow = 0;
  switch (size_of(member)) {
  case 8:
    memcpy(&wide, at, sizeof wide);
    return wide;
  case 4:
    memcpy(&narrow, at, sizeof narrow);
    return narrow;
  default:
    return *(const uint8_t *)at;
  }
}

static void set_bits(const CwMember *member, void *value, uint64_t bits) {
  void *at = (char *)value + member->offset;
  if (size_of(member) == 8)
    memcpy(at, &bits, 8);
  else if (size_of(member) == 4)
    memcpy(at, &(uint32_t){(uint32_t)bits}, 4);
  else
    *(uint8_t *)at = member->kind == CW_MEMBER_BOOL ? bits != 0 : (uint8_t)bits;
}

static const char *name_of(const CwMember *member, const void *value) {
  const char *name = *(const char *const *)member_of(member, value);
  return name ? name : "";
}

static void set_name(const CwMember *member, void *value, const char *name) {
  *(const char **)member_of(member, value) = *name ? g_intern_string(name) : NULL;
}

/* The members that are sent as a difference. */
static int64_t whole_of(const CwMember *member, const void *value) {
  if (member->kind == CW_MEMBER_INT)
    return (int32_t)bits_of(member, value);
  return (int64_t)cw_millimetres(*(const double *)member_of(member, value));
}

uint64_t cw_layout_changes(const CwMember *layout, const void *before, const void *after) {
  uint64_t changes = 0;
  for (int i = 0; layout[i].name; i++)
    changes |= (uint64_t)(bits_of(&layout[i], before) != bits_of(&layout[i], after)) << i;
  return changes;
}

void cw_wire_put_changes(GByteArray *message, const CwMember *layout, const void *before,
                         const void *after) {
  uint64_t changes = cw_layout_changes(layout, before, after);
  cw_wire_put(message, changes);
  for (const CwMember *member = layout; changes; member++, changes >>= 1) {
    if (!(changes & 1))
      continue;
    if (member->kind == CW_MEMBER_NAME) {
      const char *name = name_of(member, after);
      g_byte_array_append(message, (const uint8_t *)name, (guint)strlen(name) + 1);
    } else if (member->kind == CW_MEMBER_INT || member->kind == CW_MEMBER_MILLIMETRES) {
      int64_t step = whole_of(member, after) - whole_of(member, before);
      cw_wire_put(message, step < 0 ? (uint64_t)-step * 2 - 1 : (uint64_t)step * 2);
    } else {
      cw_wire_put_bytes(message, bits_of(member, after), size_of(member));
    }
  }
}

static double number_of(const CwMember *member, const void *value) {
  if (member->kind == CW_MEMBER_DOUBLE || member->kind == CW_MEMBER_MILLIMETRES)
    return *(const double *)member_of(member, value);
  if (member->kind == CW_MEMBER_FLOAT)
    return *(const float *)member_of(member, value);
  return (int32_t)bits_of(member, value);
}

static void take_name(CwWireReader *reader, const CwMember *member, void *value) {
  const uint8_t *end = memchr(reader->next, 0, (size_t)(reader->end - reader->next));
  reader->failed |= !end;
  if (!end)
    return;
  const char *name = (const char *)reader->next;
  *(const char **)member_of(member, value) =
      *name ? g_quark_to_string(g_quark_try_string(name)) : NULL;
  reader->next = end + 1;
}

static bool is_in_range(const CwMember *member, double number) {
  if (member->low != member->high)
    return number >= member->low && number <= member->high;
  return member->kind > CW_MEMBER_FLOAT || fabs(number) <= LARGEST_REAL;
}

void cw_wire_take_changes(CwWireReader *reader, const CwMember *layout, void *value) {
  uint64_t changes = cw_wire_take(reader);
  for (const CwMember *member = layout; changes && member->name; member++, changes >>= 1) {
    if (!(changes & 1))
      continue;
    if (member->kind == CW_MEMBER_NAME) {
      take_name(reader, member, value);
    } else if (member->kind == CW_MEMBER_INT || member->kind == CW_MEMBER_MILLIMETRES) {
      uint64_t folded = cw_wire_take(reader);
      uint64_t whole =
          (uint64_t)whole_of(member, value) + (folded & 1 ? ~(folded / 2) : folded / 2);
      if (member->kind == CW_MEMBER_INT)
        set_bits(member, value, whole);
      else
        *(double *)member_of(member, value) = (double)(int64_t)whole / 1000;
    } else {
      set_bits(member, value, cw_wire_take_bytes(reader, size_of(member)));
    }
    if (member->kind != CW_MEMBER_NAME && !is_in_range(member, number_of(member, value))) {
      set_bits(member, value, 0);
      reader->failed = true;
    }
  }
  reader->failed |= changes != 0;
}

uint64_t cw_hash_bits(uint64_t hash, uint64_t bits) {
  hash = (hash ^ bits) * 0x9e3779b97f4a7c15U;
  return hash ^ hash >> 29;
}

/* Adding zero turns -0, which a saved state loses, into 0. */
uint64_t cw_hash_double(uint64_t hash, double number) {
  uint64_t bits = 0;
  memcpy(&bits, &(double){number + 0.0}, sizeof bits);
  return cw_hash_bits(hash, bits);
}

uint64_t cw_layout_hash(uint64_t hash, const CwMember *layout, const void *value) {
  for (const CwMember *member = layout; member->name; member++)
    if (!member->transient && !(member->is_rare && bits_of(member, value) == 0))
      hash = member->kind == CW_MEMBER_NAME ? cw_hash_bits(hash, g_str_hash(name_of(member, value)))
                                            : cw_hash_double(hash, number_of(member, value));
  return hash;
}

CwValue *cw_layout_save(const CwMember *layout, const void *value) {
  CwValue *saved = cw_value_new_map();
  for (const CwMember *member = layout; member->name; member++) {
    if (member->transient || bits_of(member, value) == 0)
      continue;
    if (member->kind == CW_MEMBER_NAME)
      cw_value_set_text(saved, member->name, name_of(member, value));
    else
      cw_value_set_number(saved, member->name, number_of(member, value));
  }
  return saved;
}

void cw_layout_load(const CwMember *layout, const CwValue *saved, void *value) {
  for (const CwMember *member = layout; member->name; member++) {
    if (member->transient)
      continue;
    /* What is loaded must still be accepted once it has been sent. */
    double most = member->kind <= CW_MEMBER_FLOAT ? LARGEST_REAL / 2 : INT32_MAX;
    double number = fmax(-most, fmin(most, cw_value_get_number(saved, member->name)));
    if (member->low != member->high)
      number = CLAMP(number, member->low, member->high);
    if (member->kind == CW_MEMBER_NAME)
      set_name(member, value, cw_value_get_text(saved, member->name));
    else if (member->kind == CW_MEMBER_DOUBLE || member->kind == CW_MEMBER_MILLIMETRES)
      *(double *)member_of(member, value) = number;
    else if (member->kind == CW_MEMBER_FLOAT)
      *(float *)member_of(member, value) = (float)number;
    else
      set_bits(member, value, (uint32_t)(int32_t)number);
  }
}

CwWireReader cw_wire_reader(GBytes *message) {
  size_t size = 0;
  const uint8_t *bytes = g_bytes_get_data(message, &size);
  return (CwWireReader){bytes, size > 0 ? bytes + size : bytes};
}
