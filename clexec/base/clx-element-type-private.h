#pragma once

#include "clexec/base/clx-error.h"

typedef enum
{
  CLX_SCALAR_NONE,
  CLX_SCALAR_CHAR,
  CLX_SCALAR_UCHAR,
  CLX_SCALAR_SHORT,
  CLX_SCALAR_USHORT,
  CLX_SCALAR_INT,
  CLX_SCALAR_UINT,
  CLX_SCALAR_LONG,
  CLX_SCALAR_ULONG,
  CLX_SCALAR_HALF,
  CLX_SCALAR_FLOAT,
  CLX_SCALAR_DOUBLE,
  CLX_N_SCALARS,
} ClxScalar;

/* A built-in scalar or vector type of OpenCL C. All zero stands for "none of those". */
typedef struct
{
  guint8 scalar; /* ClxScalar */
  guint8 width;  /* 1, 2, 3, 4, 8 or 16 */
} ClxElementType;

/* The size of double16. */
#define CLX_MAX_ELEMENT_BYTES 128

const char *clx_scalar_get_name (ClxScalar scalar);
gsize clx_scalar_get_size (ClxScalar scalar);
gboolean clx_scalar_is_float (ClxScalar scalar);
gboolean clx_scalar_is_signed (ClxScalar scalar);

/* Also takes the long spellings, such as "unsigned int". */
gboolean clx_element_type_parse (const char *text, ClxElementType *type, GError **error);
const char *clx_element_type_get_name (ClxElementType type);

/* A vector of three takes the room of four. */
static inline guint
clx_element_type_get_stored_width (ClxElementType type)
{
  return type.width == 3 ? 4 : type.width;
}

static inline gsize
clx_element_type_get_size (ClxElementType type)
{
  return clx_scalar_get_size (type.scalar) * clx_element_type_get_stored_width (type);
}

static inline gboolean
clx_element_type_equal (ClxElementType a, ClxElementType b)
{
  return a.scalar == b.scalar && a.width == b.width;
}
