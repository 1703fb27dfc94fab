#pragma once

#include "clexec/base/clx-element-type-private.h"
#include "clexec/source/parse/clx-extent-private.h"
#include "clexec/source/parse/clx-lexer-private.h"

/* Pointers and arrays are nested at most this deep, so walks may recurse. */
#define CLX_MAX_TYPE_DEPTH 256

typedef enum
{
  CLX_KIND_UNKNOWN, /* cannot be told; never a guess */
  CLX_KIND_VOID,
  CLX_KIND_BOOL,
  CLX_KIND_NUMBER, /* a scalar, a vector or an enum */
  CLX_KIND_POINTER,
  CLX_KIND_ARRAY,
  CLX_KIND_RECORD, /* a struct or a union */
  CLX_KIND_IMAGE,
  CLX_KIND_SAMPLER,
  CLX_KIND_OPAQUE, /* event_t */
} ClxTypeKind;

typedef enum
{
  CLX_SPACE_PRIVATE, /* or, behind a pointer, the generic space of OpenCL C 2.0 */
  CLX_SPACE_GLOBAL,
  CLX_SPACE_CONSTANT,
  CLX_SPACE_LOCAL,
} ClxAddressSpace;

/* One struct or union. Types that name it before its definition see it filled in later. */
typedef struct
{
  GHashTable *members; /* name → ClxType, with those of anonymous members; NULL until defined */
  ClxExtent extent;
  const ClxToken *name; /* its tag, or else its opening brace */
  gboolean is_union;
} ClxRecord;

/* Immutable; static or owned by a translation unit. */
typedef struct _ClxType ClxType;
struct _ClxType
{
  ClxTypeKind kind;
  ClxElementType element; /* of a NUMBER: int for an enum, ulong for size_t, long for ptrdiff_t */
  gboolean is_enum;       /* the compiler chooses int or uint */
  gboolean is_pointer_sized; /* size_t and its kin: 32 or 64 bits */
  const ClxType *target;     /* what a POINTER points to; an ARRAY's element */
  guint64 length;            /* of an ARRAY, or CLX_UNKNOWN_BYTES */
  gboolean lacks_length;     /* an ARRAY that waits for its initialiser */
  guint depth;               /* the number of targets beneath it */
  const ClxRecord *record;
  guint image_dims; /* 2 for image2d_t, 3 for image3d_t, 0 for the other image types */
  gboolean is_depth_image;
  ClxAddressSpace space; /* where an object of this type lies: of p[i] and p->m, the pointer's */
  gboolean is_const;
  gboolean is_volatile;
  ClxExtent extent; /* without its record's */
};

extern const ClxType clx_unknown_type;
extern const ClxType clx_void_type;
extern const ClxType clx_bool_type;
extern const ClxType clx_enum_type;
extern const ClxType clx_size_type;
extern const ClxType clx_ptrdiff_type;

/* UNKNOWN if there is no such vector. */
const ClxType *clx_type_get_number (ClxScalar scalar, guint width);

/* The usual arithmetic conversions of two NUMBER or BOOL types, with integer promotion; (a, a)
 * promotes. A pointer-sized type stays so with an operand of up to 32 bits, and gives way to long
 * and ulong. Returns a static type, which is UNKNOWN for other operands. */
const ClxType *clx_type_get_common (const ClxType *a, const ClxType *b);

/* The static type that a NUMBER or a BOOL is without its qualifiers; UNKNOWN for the rest. */
const ClxType *clx_type_get_plain (const ClxType *type);

/* Of a comparison of two values of this type. */
const ClxType *clx_type_get_truth (const ClxType *type);

/* At most what it takes: pointers count 64 bits, and no struct counts as packed. */
ClxExtent clx_type_get_extent (const ClxType *type);

static inline gboolean
clx_type_is_pointer_or_array (const ClxType *type)
{
  return type->kind == CLX_KIND_POINTER || type->kind == CLX_KIND_ARRAY;
}

/* Whether a value of it stands for memory. */
static inline gboolean
clx_type_is_reference (const ClxType *type)
{
  return clx_type_is_pointer_or_array (type) || type->kind == CLX_KIND_IMAGE;
}

static inline gboolean
clx_type_is_vector (const ClxType *type)
{
  return type->kind == CLX_KIND_NUMBER && type->element.width > 1;
}

static inline gboolean
clx_type_is_float (const ClxType *type)
{
  return type->kind == CLX_KIND_NUMBER && clx_scalar_is_float (type->element.scalar);
}

/* A scalar one. */
static inline gboolean
clx_type_is_integer (const ClxType *type)
{
  return type->kind == CLX_KIND_NUMBER && type->element.width == 1 && !clx_type_is_float (type);
}
