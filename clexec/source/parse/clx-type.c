#include "clexec/source/parse/clx-type-private.h"

#define NUMBER(scalar, width, size_bytes)                                                          \
  [width] = { CLX_KIND_NUMBER, { scalar, width }, .extent = { size_bytes, size_bytes } }
#define FAMILY(scalar, n)                                                                          \
  [scalar] = { NUMBER (scalar, 1, n),       NUMBER (scalar, 2, 2 * (n)),                           \
               NUMBER (scalar, 3, 4 * (n)), NUMBER (scalar, 4, 4 * (n)),                           \
               NUMBER (scalar, 8, 8 * (n)), NUMBER (scalar, 16, 16 * (n)) }

static const ClxType numbers[CLX_N_SCALARS][17] = {
  FAMILY (CLX_SCALAR_CHAR, 1),   FAMILY (CLX_SCALAR_UCHAR, 1),  FAMILY (CLX_SCALAR_SHORT, 2),
  FAMILY (CLX_SCALAR_USHORT, 2), FAMILY (CLX_SCALAR_INT, 4),    FAMILY (CLX_SCALAR_UINT, 4),
  FAMILY (CLX_SCALAR_LONG, 8),   FAMILY (CLX_SCALAR_ULONG, 8),  FAMILY (CLX_SCALAR_HALF, 2),
  FAMILY (CLX_SCALAR_FLOAT, 4),  FAMILY (CLX_SCALAR_DOUBLE, 8),
};

const ClxType clx_unknown_type = { CLX_KIND_UNKNOWN, .extent = { CLX_UNKNOWN_BYTES } };
const ClxType clx_void_type = { CLX_KIND_VOID };
const ClxType clx_bool_type = { CLX_KIND_BOOL, .extent = { 1, 1 } };
const ClxType clx_enum_type = {
  CLX_KIND_NUMBER, { CLX_SCALAR_INT, 1 }, .is_enum = TRUE, .extent = { 4, 4 }
};
const ClxType clx_size_type = {
  CLX_KIND_NUMBER, { CLX_SCALAR_ULONG, 1 }, .is_pointer_sized = TRUE, .extent = { 8, 8 }
};
const ClxType clx_ptrdiff_type = {
  CLX_KIND_NUMBER, { CLX_SCALAR_LONG, 1 }, .is_pointer_sized = TRUE, .extent = { 8, 8 }
};

const ClxType *
clx_type_get_number (ClxScalar scalar, guint width)
{
  return width < G_N_ELEMENTS (*numbers) && numbers[scalar][width].kind == CLX_KIND_NUMBER
             ? &numbers[scalar][width]
             : &clx_unknown_type;
}

const ClxType *
clx_type_get_plain (const ClxType *type)
{
  if (type->kind != CLX_KIND_NUMBER)
    return type->kind == CLX_KIND_BOOL ? &clx_bool_type : &clx_unknown_type;
  if (type->is_pointer_sized)
    return type->element.scalar == CLX_SCALAR_LONG ? &clx_ptrdiff_type : &clx_size_type;

  return type->is_enum ? &clx_enum_type : &numbers[type->element.scalar][type->element.width];
}

static const ClxType *
promote (const ClxType *type)
{
  return type->kind == CLX_KIND_BOOL ||
                 (clx_type_is_integer (type) && type->element.scalar < CLX_SCALAR_INT)
             ? &numbers[CLX_SCALAR_INT][1]
             : clx_type_get_plain (type);
}

const ClxType *
clx_type_get_common (const ClxType *a, const ClxType *b)
{
  const ClxType *higher, *lower;

  a = promote (a);
  b = promote (b);
  if (a->kind == CLX_KIND_UNKNOWN || b->kind == CLX_KIND_UNKNOWN)
    return &clx_unknown_type;
  if (a->element.width > 1 || b->element.width > 1)
    return a->element.width > 1 ? a : b;

  /* Scalars are in the order of their rank. */
  higher = a->element.scalar >= b->element.scalar ? a : b;
  lower = higher == a ? b : a;
  if (higher->is_pointer_sized && !lower->is_pointer_sized &&
      lower->element.scalar >= CLX_SCALAR_LONG)
    return &numbers[higher->element.scalar][1];

  return lower->is_enum && higher->element.scalar == CLX_SCALAR_INT ? lower : higher;
}

const ClxType *
clx_type_get_truth (const ClxType *type)
{
  static const ClxScalar by_size[] = {
    [1] = CLX_SCALAR_CHAR,
    [2] = CLX_SCALAR_SHORT,
    [4] = CLX_SCALAR_INT,
    [8] = CLX_SCALAR_LONG,
  };

  if (clx_type_is_vector (type))
    return &numbers[by_size[clx_scalar_get_size (type->element.scalar)]][type->element.width];

  return type->kind == CLX_KIND_UNKNOWN ? &clx_unknown_type : &numbers[CLX_SCALAR_INT][1];
}

ClxExtent
clx_type_get_extent (const ClxType *type)
{
  ClxExtent extent = type->extent;

  if (type->kind == CLX_KIND_RECORD)
    clx_extent_add_member (&extent, type->record->extent, TRUE);

  return extent;
}
