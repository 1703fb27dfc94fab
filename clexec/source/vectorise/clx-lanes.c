#include "clexec/source/vectorise/clx-widener-private.h"

static const guint in_order[CLX_MAX_WIDTH] = { 0, 1, 2, 3, 4, 5, 6, 7 };

const char *
clx_wide_format (ClxWidener *self, const char *format, ...)
{
  va_list arguments;
  char *text;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_ptr_array_add (self->texts, text);
  return text;
}

const char *
clx_wide_refuse (ClxWidener *self)
{
  self->is_refused = TRUE;
  return "";
}

/* A bool is held as an int, 0 or 1. */
static ClxElementType
get_element (const ClxType *type)
{
  return type->kind == CLX_KIND_NUMBER ? type->element : CLX_WIDE_INT->element;
}

static guint
get_stride (const ClxType *type)
{
  return clx_element_type_get_stored_width (get_element (type));
}

static gboolean
is_plain_number (const ClxType *type)
{
  return type->kind == CLX_KIND_BOOL || (type->kind == CLX_KIND_NUMBER && !type->is_enum &&
                                         type->element.scalar != CLX_SCALAR_HALF);
}

const char *
clx_wide_name_type (ClxWidener *self, const ClxType *type)
{
  guint stride = get_stride (type);

  if (!is_plain_number (type) || stride == CLX_MAX_WIDTH)
    return clx_wide_refuse (self);

  self->n_wide_types++;
  self->has_learnt |= stride * self->n_lanes > CLX_MAX_WIDTH;
  self->n_lanes = MIN (self->n_lanes, CLX_MAX_WIDTH / stride);
  return clx_element_type_get_name (
      (ClxElementType){ get_element (type).scalar, stride * self->n_lanes });
}

const char *
clx_wide_add_temporary (ClxWidener *self, const ClxType *type)
{
  const char *name = clx_wide_format (self, "clx_t%u", self->texts->len);

  g_string_append_printf (self->declarations, "%s %s = 0; ", clx_wide_name_type (self, type), name);
  return name;
}

static const char *
gather (ClxWidener *self, const ClxLanesAddress *address, const char *effects, const ClxType *type)
{
  const char *wide = clx_wide_name_type (self, type), *lanes = "";

  for (guint lane = 0; lane < self->n_lanes; lane++)
    lanes = clx_wide_format (
        self, "%s%s*(%s const %s *) ((%s const char *) %s + (clx_part * %u + %u) * %s)%s", lanes,
        lane > 0 ? ", " : "", address->space, clx_element_type_get_name (type->element),
        address->space, address->text, self->n_lanes, lane, address->step_bytes,
        type->element.width == 3 ? ", 0" : "");

  return clx_wide_format (self, "(%s(%s) (%s))", effects, wide, lanes);
}

/* Drivers write vloadN() one component at a time. A packed struct needs no alignment either. */
const char *
clx_wide_reach (ClxWidener *self, const ClxLanesAddress *address, const char *effects,
                const ClxType *type)
{
  const char *name = clx_wide_format (self, "clx_t%u", self->texts->len);

  if (type->kind != CLX_KIND_NUMBER || type->is_volatile)
    return clx_wide_refuse (self);
  if (address->step_bytes != NULL)
    return gather (self, address, effects, type);

  g_string_append_printf (self->declarations,
                          "typedef struct __attribute__ ((packed, may_alias)) { %s all; } %s; ",
                          clx_wide_name_type (self, type), name);
  return clx_wide_format (self, "((%s %s *) (%s%s))[clx_part].all", address->space, name, effects,
                          address->text);
}

/* The fourth component of a vector of three repeats the third. */
static const char *
swizzle (ClxWidener *self, const char *value, guint stride, const guint *picks, const ClxType *to)
{
  guint width = get_element (to).width, n_digits = 0;
  char digits[CLX_MAX_WIDTH + 1] = "";

  if (*clx_wide_name_type (self, to) == '\0')
    return "";

  for (guint lane = 0; lane < self->n_lanes; lane++)
    for (guint i = 0; i < get_stride (to); i++)
      digits[n_digits++] = "0123456789abcdef"[(lane * stride + picks[MIN (i, width - 1)]) % 16];

  return clx_wide_format (self, "(%s).s%s", value, digits);
}

const char *
clx_wide_get_lane (ClxWidener *self, const char *name, const ClxType *type, guint lane)
{
  return clx_wide_format (self, "%s.s%.*s", name, get_element (type).width,
                          &"0123456789abcdef"[lane * get_stride (type) % 16]);
}

const char *
clx_wide_pick (ClxWidener *self, const char *value, const ClxType *from, const guint *picks,
               const ClxType *to)
{
  return swizzle (self, value, get_stride (from), picks, to);
}

const char *
clx_wide_put (ClxWidener *self, const char *target, const ClxType *whole, const guint *picks,
              const char *value, const ClxType *part)
{
  const ClxType *scalar = clx_type_get_number (get_element (part).scalar, 1);
  const char *name = clx_wide_add_temporary (self, part);
  const char *text = clx_wide_format (self, "%s = %s", name, value);

  for (guint i = 0; i < get_element (part).width; i++)
    text = clx_wide_format (self, "%s, %s = %s", text,
                            clx_wide_pick (self, target, whole, &picks[i], scalar),
                            clx_wide_pick (self, name, part, &i, scalar));

  return clx_wide_format (self, "(%s, %s)", text, name);
}

/* Compilers disagree on whether a bool becomes a vector of 1 or of −1. */
static gboolean
can_convert (const ClxType *from, const ClxType *to)
{
  return is_plain_number (from) && is_plain_number (to) &&
         (clx_type_is_vector (from)
              ? clx_type_is_vector (to) && from->element.width == to->element.width
              : from->kind != CLX_KIND_BOOL || !clx_type_is_vector (to));
}

const char *
clx_wide_broadcast (ClxWidener *self, const char *value, const ClxType *from, const ClxType *to)
{
  if (!can_convert (from, to))
    return clx_wide_refuse (self);
  if (clx_type_is_vector (from))
    return clx_wide_convert (self, swizzle (self, value, 0, in_order, from), from, to);

  return clx_wide_format (
      self, "((%s) ((%s) (%s)))", clx_wide_name_type (self, to),
      to->kind == CLX_KIND_BOOL ? "int) (bool" : clx_scalar_get_name (to->element.scalar), value);
}

const char *
clx_wide_convert (ClxWidener *self, const char *value, const ClxType *from, const ClxType *to)
{
  static const guint first[CLX_MAX_WIDTH];
  const ClxType *middle = clx_type_get_number (get_element (to).scalar, get_element (from).width);

  if (!can_convert (from, to))
    return clx_wide_refuse (self);
  if (to->kind == CLX_KIND_BOOL)
    return clx_wide_format (self, "(-%s)", clx_wide_test (self, value, from));

  /* What a float beyond an integer's range becomes is the driver's business. */
  if (get_element (from).scalar != to->element.scalar)
    value = clx_wide_format (self,
                             clx_type_is_float (from) && !clx_type_is_float (to)
                                 ? "convert_%s (%s)"
                                 : "clx_cast (%s, (%s))",
                             clx_wide_name_type (self, middle), value);

  return middle->element.width == to->element.width
             ? value
             : clx_wide_pick (self, value, middle, first, to);
}

static const ClxType *
get_signed (const ClxType *type)
{
  ClxElementType element = get_element (type);
  const ClxType *truth = clx_type_get_truth (clx_type_get_number (element.scalar, 2));

  return clx_type_get_number (truth->element.scalar, element.width);
}

const char *
clx_wide_test (ClxWidener *self, const char *value, const ClxType *type)
{
  self->is_refused |= self->request->avoids_masks;
  value = clx_wide_format (self, "(%s != (%s) 0)", value, clx_wide_name_type (self, type));
  return clx_wide_convert (self, value, get_signed (type), CLX_WIDE_INT);
}

const char *
clx_wide_select (ClxWidener *self, const char *mask, const char *yes, const char *no,
                 const ClxType *type)
{
  return clx_wide_format (self, "(%s ? %s : %s)",
                          clx_wide_convert (self, mask, CLX_WIDE_INT, get_signed (type)), yes, no);
}
