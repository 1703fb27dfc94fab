#include "stencil-kit.h"

#include "grammar.h"

#define MAX_GIVEN 32

static const Format formats[] = {
  { "scalars", 2, STORAGE_ELEMENTS, { "uint", "uint" }, "uint", 1 },
  { "vectors", 2, STORAGE_ELEMENTS, { "uchar4", "float4" }, "float4", 1 },
  { "images", 2, STORAGE_IMAGES, { "float4", "float4" }, "float4", 1 },
  { "scalars", 1, STORAGE_ELEMENTS, { "int", "ushort" }, "uint", 1 },
  { "scalars", 3, STORAGE_ELEMENTS, { "float", "float" }, "float", 1 },
  { "channels", 2, STORAGE_CHANNELS, { "uchar", "int" }, "uint", 3 },
  { "padded rows", 2, STORAGE_PADDED_ROWS, { "float", "uchar" }, "float", 1 },
  { "vectors", 2, STORAGE_ELEMENTS, { "uchar4", "int4" }, "uint4", 1 },
  { "images", 2, STORAGE_IMAGES, { "uchar4", "int4" }, "uint4", 1 },
  { "scalars", 2, STORAGE_ELEMENTS, { "float", "float" }, "float", 1 },
  { "vloadN", 2, STORAGE_VLOAD, { "uchar", "float" }, "float4", 4 },
  { "vectors", 1, STORAGE_ELEMENTS, { "float4", "float4" }, "float4", 1 },
  { "images", 2, STORAGE_IMAGES, { "float", "float" }, "float", 1 },
  { "scalars", 2, STORAGE_ELEMENTS, { "uchar", "short" }, "uint", 1 },
  { "padded rows", 3, STORAGE_PADDED_ROWS, { "uint2", "uchar2" }, "uint2", 1 },
  { "images", 2, STORAGE_IMAGES, { "uchar4", "float4" }, "float4", 1 },
  { "channels", 2, STORAGE_CHANNELS, { "float", "float" }, "float", 4 },
  { "vectors", 2, STORAGE_ELEMENTS, { "float4", "float4" }, "float4", 1 },
  { "scalars", 3, STORAGE_ELEMENTS, { "uint", "uchar" }, "uint", 1 },
  { "vloadN", 2, STORAGE_VLOAD, { "uchar", "uint" }, "uint3", 3 },
  { "scalars", 2, STORAGE_ELEMENTS, { "long", "int" }, "uint", 1 },
  { "images", 3, STORAGE_IMAGES, { "uint", "uchar" }, "uint", 1 },
  { "scalars", 1, STORAGE_ELEMENTS, { "float", "uchar" }, "float", 1 },
};

G_STATIC_ASSERT (G_N_ELEMENTS (formats) == N_FORMATS);

static const char prelude[] =
    "#define NEAREST (CLK_NORMALIZED_COORDS_FALSE | CLK_FILTER_NEAREST)\n"
    "#define LIMIT(i, n) min (max (i, 0), (n) - 1)\n"
    "constant sampler_t edge = NEAREST | CLK_ADDRESS_CLAMP_TO_EDGE;\n"
    "constant sampler_t black = NEAREST | CLK_ADDRESS_CLAMP;\n"
    "constant sampler_t inside = NEAREST | CLK_ADDRESS_NONE;\n"
    "constant int weights[8] = { 1, 7, 3, 13, 5, 15, 11, 9 };\n"
    "int limit (int i, int n) { if (i < 0) return 0; if (i >= n) return n - 1; return i; }\n"
    "int pull_in (int i, int n) { if (i < 0) i = 0; else if (i > n - 1) i = n - 1; return i; }\n"
    "int mirror (int i, int n)\n"
    "{ i = max (i, -i); if (i >= n) i = 2 * n - 2 - i; return max (i, 0); }\n"
    "int reflect (int i, int n)\n"
    "{ return clamp (i < 0 ? -1 - i : i >= n ? 2 * n - 1 - i : i, 0, n - 1); }\n"
    "int bounce (int i, int n)\n"
    "{ while (i < 0 || i >= n) i = i < 0 ? -1 - i : 2 * n - 1 - i; return i; }\n";

/* Along one axis, O is the item's own coordinate, P the one that it wants, and N the size. */
static const Rule rules[] = {
  { "CLAMP", { "clamp ($P, 0, $N - 1)" } },
  { "MINMAX", { "min (max ($P, 0), $N - 1)", "max (0, min ($N - 1, $P))", "LIMIT ($P, $N)" } },
  { "TERNARY",
    { "($P < 0 ? 0 : $P >= $N ? $N - 1 : $P)", "($P > $N - 1 ? $N - 1 : $P > 0 ? $P : 0)",
      "($P >= 0 && $P < $N ? $P : $O)" } },
  { "IFS", { "limit ($P, $N)", "pull_in ($P, $N)" } },
  { "MIRROR",
    { "mirror ($P, $N)", "reflect ($P, $N)", "bounce ($P, $N)", "min ((int) abs ($P), $N - 1)" } },
  { "WRAP",
    { "($P + 64 * $N) % $N", "(($P) % $N + $N) % $N", "($P < 0 ? $N - 1 : $P >= $N ? 0 : $P)",
      "(int) min ((uint) ($P), (uint) $N - 1u)" } },
  { "NARROWER",
    { "clamp ($P, 0, $N / 2)", "clamp ($P, $N / 3, $N - 1)", "clamp ($P, 0, min ($N - 1, 40))",
      "clamp ($P, min (1, $N - 1), $N - 1)", "clamp ($P, 0, max ($N - 3, 0))",
      "clamp ($P, 0, min ($N - 1, k))", "($P < 0 || $P >= $N ? 0 : $P)" } },
  { "FAR", { "$P + $N / 2", "$P + 300", "$P - 70", "$P + k", "$P + ($O == 37 ? 50 : 0)" } },
  { "SCALED",
    { "$N - 1 - ($P)", "($P) / 2", "2 * ($P)", "($P) & ~3", "(uchar) ($P)", "($P) ^ 1", "$P - $O",
      "$P + x / 8" } },
  { "DATA", { "$P + ($DATUM & 3)", "$P - $DATUM % 64", "$DATUM" } },
  { "OUTSIDE", { "$P < 0 || $P >= $N", "(uint) ($P) >= (uint) $N", "$P <= -1 || $N - 1 < $P" } },
  { "WITHIN", { "$P >= 0 && $P < $N", "$P > -1 && $P <= $N - 1", "!($OUTSIDE)" } },
  { "ID",
    { "get_global_id ($AXIS)", "(int) get_global_id ($AXIS)", "get_global_id ($AXIS)",
      "get_group_id ($AXIS) * get_local_size ($AXIS) + get_local_id ($AXIS)" } },
  { "ROW", { "$Y * $S + $X", "$X + $S * $Y", "mad24 ($Y, $S, $X)" } },
  { "SLICE", { "($Z * h + $Y) * $S + $X", "$Z * $S * h + $Y * $S + $X" } },
  { "ELEMENT", { "$M[$I]", "$M[$I]", "$M[$I]", "*($M + ($I))" } },
  { "CHANNEL", { "$M[($I) * $C + ch]", "$M[ch + $C * ($I)]" } },
  { "FOR",
    { "for (int $D = $FIRST; $D <= $LAST; $D++)", "for (int $D = $FIRST; $D < $LAST + 1; ++$D)",
      "for (int $D = $LAST; $D >= $FIRST; $D--)" } },

  /* No masks on counters: LLVM turns them into integers of a few bits, which Oclgrind gets wrong.
   */
  { "WEIGHT", { "(2 * (($TAP + 182) % 7) + 1)", "weights[($TAP + 182) % 7]" } },
  { "ROUNDED", { "(int) radius", "(int) ceil (radius)", "convert_int (radius + 0.5f)" } },
  { "SALT", { "k", "(x % 13)", "3", "((x ^ $LASTAXIS) % 7)" } },

  /* Comparisons that hold in much of a picture, or that look like those at its edges. */
  { "TEST",
    { "$O == 0", "$O > 0", "$O + 1 < $N", "$O < 5", "$O >= $N - 7", "$O < 40", "$O > k",
      "$O == $N / 2", "2 * $O < $N", "$O < $N - k", "$O != $N - 2", "$O > $OTHER % 50",
      "$O % 30 == 0", "(uint) ($O - 3) < 70u", "min ($O, 9) == 9",
      "clamp ($O - 2, 0, $N - 1) & 1" } },
  { "NUDGE",
    { "if ($TEST) v += ($SCALAR) 5;", "v += ($SCALAR) ($TEST ? 7 : 2);",
      "v += ($SCALAR) (min ($O, 6) + min ($N - 1 - $O, 4));", "if ($DATUM & 2) v += v;",
      "for (int j = $DATUM & 3; j > 0; j--) v += ($SCALAR) weights[j];",
      "v += ($SCALAR) weights[$DATUM & 7];" } },

  /* Loops that reach some of the offsets from FIRST to LAST. */
  { "ODDFOR",
    { "for (int $D = $FIRST; $D <= $LAST; $D += 2) {",
      "for (int j$O = 0; j$O <= $LAST - $FIRST; j$O++) { int $D = j$O + $FIRST;",
      "for (int j$O = 0; j$O <= $LAST - $FIRST; j$O++) { int $D = $LAST - j$O;",
      "for (int j$O = 0; 2 * j$O <= $LAST - $FIRST; j$O++) { int $D = $FIRST + 2 * j$O;",
      "for (int p$O = $O + $FIRST; p$O <= $O + $LAST; p$O++) { int $D = p$O - $O;",
      "int $D = $FIRST - 1; while (++$D <= $LAST) {", "$FOR { if ($D == 0) continue;",
      "$FOR { if ($D == k % 3) break;", "$FOR { if ($DATUM >> ($D + 21) % 3 & 1) continue;",
      "$FOR { if ($D * $D + $OUTER * $OUTER > 4) continue;",
      "for (int $D = max ($FIRST, (int) $OUTER); $D <= $LAST; $D++) {",
      "for (int $D = clamp ((int) $OUTER, $FIRST, $LAST), j$O = 0; j$O < 1; j$O++) {",
      "for (int j$O = $FIRST; j$O <= $LAST; j$O++) { int $D = j$O & 1 ? j$O : $LAST;",
      "for (char $D = $FIRST; $D <= $LAST; $D++) {" } },
  { NULL },
};

typedef enum
{
  EDGE_MAPPED,   /* the coordinate is brought inside */
  EDGE_ASSIGNED, /* in a variable that changes */
  EDGE_VECTOR,   /* together with the other */
  EDGE_SAMPLED,  /* by the sampler */
  EDGE_NO_TAP,
  EDGE_CLIPPED, /* by the bounds of the loops */
  EDGE_UNWRITTEN,
  EDGE_COPIED,
  EDGE_FLAT, /* only the whole index is clamped */
} Edge;

typedef struct
{
  const char *name;
  Edge edge;
  KernelFlags flags;
  const char *text;           /* the coordinate, or the sampler */
  const char *before, *after; /* the coordinate, if the offset's sign is known */
} Border;

static const Border borders[] = {
  { "clamp", EDGE_MAPPED, KERNEL_PLAIN, "$CLAMP" },
  { "min and max", EDGE_MAPPED, KERNEL_PLAIN, "$MINMAX", "max ($P, 0)", "min ($P, $N - 1)" },
  { "ternary clamps", EDGE_MAPPED, KERNEL_PLAIN, "$TERNARY", "($P >= 0 ? $P : $O)",
    "($P < $N ? $P : $N - 1)" },
  { "clamps by if", EDGE_MAPPED, 0, "$IFS" },
  { "clamps by assignment", EDGE_ASSIGNED },
  { "clamps of vectors", EDGE_VECTOR },
  { "mirrored borders", EDGE_MAPPED, 0, "$MIRROR" },
  { "wrapped borders", EDGE_MAPPED, 0, "$WRAP" },
  { "clamp-to-edge samplers", EDGE_SAMPLED, KERNEL_PLAIN, "edge" },
  { "clamp samplers", EDGE_SAMPLED, 0, "black" },
  { "samplers as arguments", EDGE_SAMPLED, 0, "smp" },
  { "skipped taps", EDGE_NO_TAP },
  { "clipped loops", EDGE_CLIPPED },
  { "unwritten borders", EDGE_UNWRITTEN, KERNEL_KEEPS | KERNEL_UNCLAMPED },
  { "copied borders", EDGE_COPIED, KERNEL_UNCLAMPED },
  { "near miss: offsets across rows", EDGE_FLAT, KERNEL_MISS },
  { "near miss: other bounds", EDGE_MAPPED, KERNEL_MISS, "$NARROWER" },
  { "near miss: far offsets", EDGE_MAPPED, KERNEL_MISS, "clamp ($FAR, 0, $N - 1)" },
  { "near miss: flips and scales", EDGE_MAPPED, KERNEL_MISS, "clamp ((int) ($SCALED), 0, $N - 1)" },
  { "near miss: offsets from data", EDGE_MAPPED, KERNEL_MISS, "clamp ($DATA, 0, $N - 1)" },
  { "near miss: transposes", EDGE_MAPPED, KERNEL_MISS, "clamp ($P - $O + $OTHER, 0, $N - 1)" },
};

typedef enum
{
  OFFSETS_CONSTANT,
  OFFSETS_LOOP,
  OFFSETS_INT_RADIUS,
  OFFSETS_FLOAT_RADIUS,
  OFFSETS_INPUT,
} Offsets;

static const char *const offsets_names[] = { "constant offsets", "loops", "int radius",
                                             "float radius", "offsets from inputs" };

typedef enum
{
  ACCESS_INLINE,
  ACCESS_VARIABLES,
  ACCESS_HELPER,
  ACCESS_ROW_POINTER,
  ACCESS_FLAT,
} Access;

static const char *const access_names[] = { "inline indices", "indices in variables", "helpers",
                                            "row pointers", "flat offsets" };

typedef enum
{
  EXTRA_NONE,
  EXTRA_OWN_C,
  EXTRA_STENCIL_ON_C,
  EXTRA_UPDATE,
  EXTRA_SECOND_OUTPUT,
  EXTRA_CONDITION,
  EXTRA_IN_PLACE,
} Extra;

static const char *const extra_names[] = {
  NULL,       "two sources",      "two stencils in a stage",
  "updates",  "two destinations", "conditional writes",
  "in place",
};

static const char *const ids[] = { "x", "y", "z" };
static const char *const sizes[] = { "w", "h", "d" };
static const char *const coordinates[] = { "X", "Y", "Z" };

/* Along one axis: a loop from @first to @last, or the one @offset, such as " - 1" or "". */
typedef struct
{
  const char *offset;
  const char *first, *last;
} Extent;

typedef struct
{
  const Format *format;
  Kernel *kernel;
  Choices choices;
  const char *given[2 * MAX_GIVEN + 1];
  GStringChunk *strings;
  GString *helpers, *out;

  const Border *border;
  Offsets offsets;
  Access access;
  const char *radius;
  gboolean has_odd_loops;
  guint axes;              /* a bit for each along which neighbours are read */
  int before[3], after[3]; /* how far, unless it is the radius */
} Writer;

static guint
pick (const Writer *self, guint n)
{
  return g_rand_int_range (self->choices.rand, 0, n);
}

static guint
count_axes (const Writer *self)
{
  guint n_axes = self->format->n_axes;

  g_assert (n_axes >= 1 && n_axes <= 3);
  return n_axes;
}

G_GNUC_PRINTF (2, 3)
static const char *
print (const Writer *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return g_string_chunk_insert (self->strings, text);
}

static const char *
expand (const Writer *self, const char *text)
{
  g_autoptr (GString) out = g_string_new (NULL);

  grammar_expand (&self->choices, text, out);
  return g_string_chunk_insert (self->strings, out->str);
}

static void
emit (const Writer *self, const char *text)
{
  grammar_expand (&self->choices, text, self->out);
}

static void
give (Writer *self, const char *name, const char *text)
{
  const char **pair = self->given;

  while (*pair != NULL && !g_str_equal (*pair, name))
    pair += 2;

  g_assert_true (pair < self->given + 2 * MAX_GIVEN);
  pair[0] = name;
  pair[1] = text;
}

static void
give_axis (Writer *self, guint axis, const char *position)
{
  give (self, "AXIS", print (self, "%u", axis));
  give (self, "O", ids[axis]);
  give (self, "OTHER", ids[(axis + 1) % count_axes (self)]);
  give (self, "N", sizes[axis]);
  give (self, "D", print (self, "d%s", ids[axis]));
  give (self, "P", position);
}

/* @text for each axis, with @separator between. */
static const char *
join_axes (Writer *self, const char *text, const char *separator)
{
  const char *joined = "";

  for (guint axis = 0; axis < count_axes (self); axis++)
    {
      give_axis (self, axis, ids[axis]);
      joined = print (self, "%s%s%s", joined, axis > 0 ? separator : "", expand (self, text));
    }

  return joined;
}

void
add_feature (const char **features, const char *name)
{
  guint n = g_strv_length ((char **) features);

  g_assert_cmpuint (n + 1, <, MAX_FEATURES);
  if (!g_strv_contains (features, name))
    features[n] = name;
}

static gboolean
is_image (const Writer *self)
{
  return self->format->storage == STORAGE_IMAGES;
}

static gboolean
is_float (const char *type)
{
  return g_str_has_prefix (type, "float");
}

static gboolean
is_vector (const char *type)
{
  return g_ascii_isdigit (type[strlen (type) - 1]);
}

static const char *
get_type (const Writer *self, const char *memory)
{
  const Kernel *kernel = self->kernel;

  return self->format->types[*memory == 'a'   ? kernel->a_type
                             : *memory == 'c' ? kernel->c_type
                                              : kernel->b_type];
}

static const char *
declare (const Writer *self, const char *memory)
{
  gboolean is_source = *memory == 'a' || *memory == 'c';

  if (is_image (self))
    return print (self, "%s_only image%ud_t %s", is_source ? "read" : "write", count_axes (self),
                  memory);

  return print (self, "global %s%s *%s", is_source ? "const " : "", get_type (self, memory),
                memory);
}

/* Sets the index $I to the pixel at $X, $Y and $Z. */
static void
give_index (Writer *self)
{
  static const char *const indices[2][3] = {
    { "$X", "$ROW", "$SLICE" },
    { NULL, "(int2) ($X, $Y)", "(int4) ($X, $Y, $Z, 0)" },
  };

  give (self, "I", expand (self, indices[is_image (self)][count_axes (self) - 1]));
}

/* The value at $I of @pointer, which points into @memory. */
static const char *
load (Writer *self, const char *memory, const char *pointer)
{
  const char *type = get_type (self, memory), *value = self->format->value;
  Storage storage = self->format->storage;
  const char *text = storage == STORAGE_CHANNELS ? "$CHANNEL"
                     : storage == STORAGE_VLOAD  ? "vload$C ($I, $M)"
                     : !is_image (self)          ? "$ELEMENT"
                     : is_float (type)           ? "read_imagef ($M, $SAMPLER$I)"
                     : is_float (value)          ? "rint (255.0f * read_imagef ($M, $SAMPLER$I))"
                     : *type == 'u'              ? "read_imageui ($M, $SAMPLER$I)"
                                                 : "read_imagei ($M, $SAMPLER$I)";

  give (self, "M", pointer);
  text = print (self, "%s%s", text, is_image (self) && !is_vector (value) ? ".x" : "");
  return expand (self, g_str_equal (type, value) ? text : print (self, "convert_$V (%s)", text));
}

static void
emit_store (Writer *self, const char *memory, const char *value)
{
  const char *type = get_type (self, memory);
  Storage storage = self->format->storage;

  give (self, "M", memory);
  give (self, "I", "i");
  give (self, "T", type);
  give (self, "VALUE", value);
  emit (self, storage == STORAGE_CHANNELS      ? "  $CHANNEL = ($T) ($VALUE);\n"
              : storage == STORAGE_VLOAD       ? "  vstore$C (convert_$T$C ($VALUE), i, $M);\n"
              : !is_image (self)               ? g_str_equal (type, self->format->value)
                                                     ? "  $ELEMENT = $VALUE;\n"
                                                     : "  $ELEMENT = convert_$T ($VALUE);\n"
              : is_float (type)                ? "  write_imagef ($M, i, (float4) ($VALUE));\n"
              : is_float (self->format->value) ? "  write_imagef ($M, i, ($VALUE) / 255.0f);\n"
              : *type == 'i'                   ? "  write_imagei ($M, i, convert_int4 ($VALUE));\n"
              : g_str_has_prefix (type, "uchar")
                  ? "  write_imageui ($M, i, (uint4) (($VALUE) & 255u));\n"
                  : "  write_imageui ($M, i, (uint4) ($VALUE));\n");
}

static const char *
load_own (Writer *self, const char *memory)
{
  give (self, "I", "i");
  return load (self, memory, memory);
}

/* The coordinate that stands for $P. */
static const char *
map_coordinate (const Writer *self, const char *offset)
{
  const Border *border = self->border;
  gboolean is_constant = border->before != NULL && strpbrk (offset, "123") != NULL;

  if (border->edge != EDGE_MAPPED || (*offset == '\0' && pick (self, 4) > 0))
    return expand (self, strchr (offset, ' ') != NULL ? "($P)" : "$P");

  return expand (self, !is_constant       ? border->text
                       : offset[1] == '-' ? border->before
                                          : border->after);
}

/* The parameters or arguments of a helper after the memory and the coordinates. */
static const char *
list_surroundings (Writer *self, gboolean with_types)
{
  const char *type = with_types ? "int " : "";
  const char *list = join_axes (self, print (self, "%s$N", type), ", ");

  if (self->format->storage == STORAGE_PADDED_ROWS)
    return print (self, "%s, %ss", list, type);
  if (self->format->storage == STORAGE_CHANNELS)
    return print (self, "%s, %sch", list, type);
  if (g_strcmp0 (self->border->text, "smp") == 0)
    return print (self, "%s, %ssmp", list, with_types ? "sampler_t " : "");

  return list;
}

static void
write_helper (Writer *self, const char *memory)
{
  const char *own = join_axes (self, "int $O", ", ");

  g_string_append_printf (self->helpers, "%s %s_%s_at (%s, %s, %s)\n", self->format->value,
                          self->kernel->name, memory, declare (self, memory), own,
                          list_surroundings (self, TRUE));
  for (guint axis = 0; axis < count_axes (self); axis++)
    {
      give_axis (self, axis, ids[axis]);
      give (self, "O", "0");
      give (self, coordinates[axis],
            expand (self, self->border->edge != EDGE_MAPPED ? "$P"
                          : g_str_equal (self->border->text, "$TERNARY")
                              ? "($P < 0 ? 0 : $P < $N ? $P : $N - 1)"
                              : self->border->text));
    }

  give_index (self);
  g_string_append_printf (self->helpers, "{ return %s; }\n", load (self, memory, memory));
}

/* Starts the loop and the condition along one axis, if any, and returns how many blocks it opened.
 */
static guint
open_axis (Writer *self, guint axis, const Extent *extent)
{
  gboolean is_clipped = self->border->edge == EDGE_CLIPPED;
  gboolean skips = (is_clipped || self->border->edge == EDGE_NO_TAP) && *extent->offset != '\0';

  give_axis (self, axis, print (self, "%s%s", ids[axis], extent->offset));
  if (extent->first == NULL)
    {
      emit (self, skips ? " if ($WITHIN) {" : "");
      return skips;
    }

  give (self, "FIRST", extent->first);
  give (self, "LAST", extent->last);
  if (self->has_odd_loops)
    emit (self, skips ? " $ODDFOR if ($OUTSIDE) continue;" : " $ODDFOR");
  else if (!is_clipped)
    emit (self, skips ? " $FOR { if ($OUTSIDE) continue;" : " $FOR {");
  else if (pick (self, 2))
    emit (self, " for (int $D = max ($FIRST, -$O); $D <= min ($LAST, $N - 1 - $O); $D++) {");
  else
    {
      emit (self, " for (int p$O = max ($O + $FIRST, 0); p$O < min ($O + $LAST + 1, $N); p$O++) {"
                  " int $D = p$O - $O;");
      give (self, "P", expand (self, "p$O"));
    }

  return 1;
}

static const char *
load_neighbour (Writer *self, const char *memory, const Extent *extents)
{
  static const char *const steps[] = { "", " * $S", " * $S * h" };
  guint n_axes = count_axes (self);
  const char *text = self->access == ACCESS_FLAT ? "i" : "";

  for (guint axis = 0; axis < n_axes; axis++)
    if (self->access == ACCESS_HELPER)
      text = print (self, "%s$%s, ", text, coordinates[axis]);
    else if (*extents[axis].offset != '\0')
      text = print (self, "%s%s%s", text, extents[axis].offset, steps[axis]);

  if (self->access == ACCESS_HELPER)
    return expand (self, print (self, "%s_%s_at (%s, %s%s)", self->kernel->name, memory, memory,
                                text, list_surroundings (self, FALSE)));

  if (self->border->edge == EDGE_FLAT)
    text = print (self, "clamp (%s, 0, %s - 1)", text, join_axes (self, "$N", " * "));
  if (self->access == ACCESS_FLAT || self->access == ACCESS_ROW_POINTER)
    give (self, "I", expand (self, self->access == ACCESS_FLAT ? text : "$X"));
  else
    give_index (self);

  return load (self, memory, self->access == ACCESS_ROW_POINTER ? "row" : memory);
}

/* Adds one neighbour to v, or all those of a nest of loops. */
static void
emit_taps (Writer *self, const char *memory, const Extent *extents)
{
  const char *tap = print (self, "%u", pick (self, 8));
  guint n_blocks = 1;

  give (self, "OUTER", "1");
  emit (self, "  {");
  for (guint axis = count_axes (self); axis-- > 0;)
    {
      const char *coordinate;

      if (axis == 0 && self->access == ACCESS_ROW_POINTER)
        emit (self, print (self, " global const %s *row = %s + %s * $S%s;", get_type (self, memory),
                           memory, count_axes (self) == 3 ? "($Z * h + $Y)" : "$Y",
                           self->format->n_channels > 1 ? " * $C" : ""));

      n_blocks += open_axis (self, axis, &extents[axis]);
      coordinate = self->access == ACCESS_HELPER ? expand (self, "$P")
                                                 : map_coordinate (self, extents[axis].offset);
      if (self->access == ACCESS_VARIABLES)
        {
          emit (self, print (self, " int $O$O = %s;", coordinate));
          coordinate = expand (self, "$O$O");
        }
      if (self->border->edge == EDGE_ASSIGNED)
        emit (self, pick (self, 2) ? " if ($O$O < 0) $O$O = 0; if ($O$O >= $N) $O$O = $N - 1;"
                                   : " $O$O = max ($O$O, 0); $O$O = min ($O$O, $N - 1);");

      give (self, coordinates[axis],
            strchr (coordinate, '%') != NULL ? print (self, "(%s)", coordinate) : coordinate);
      if (extents[axis].first != NULL)
        {
          tap = print (self, "%s + %u * d%s", tap, 2 * axis + 1, ids[axis]);
          give (self, "OUTER", expand (self, "$D"));
        }
    }

  if (self->border->edge == EDGE_VECTOR)
    {
      emit (self, " int2 at = clamp ((int2) ($X, $Y), (int2) 0, (int2) (w, h) - 1);");
      give (self, "X", "at.x");
      give (self, "Y", "at.y");
    }

  give (self, "TAP", tap);
  emit (self, strchr (tap, 'd') != NULL
                  ? " v += ($SCALAR) $WEIGHT * "
                  : print (self, " v += ($SCALAR) %u * ", 2 * pick (self, 8) + 1));
  emit (self, print (self, "%s; %.*s\n", load_neighbour (self, memory, extents), n_blocks, "}}}}"));
}

static const char *
print_offset (const Writer *self, int offset)
{
  return offset == 0 ? "" : print (self, " %c %d", offset < 0 ? '-' : '+', ABS (offset));
}

/* The first taps go as far as the stencil does, and the others anywhere between. */
static void
emit_single_taps (Writer *self, const char *memory)
{
  guint n_taps = 2 + pick (self, 4);
  gboolean is_cross = pick (self, 2);

  for (guint i = 0; i < n_taps; i++)
    {
      Extent extents[3] = { { "" }, { "" }, { "" } };
      guint only = pick (self, 3);

      for (guint axis = 0; axis < 3; axis++)
        {
          int before = self->before[axis], after = self->after[axis];
          int offset = i == 0   ? -before
                       : i == 1 ? after
                                : (int) pick (self, before + after + 1) - before;

          if (!(self->axes >> axis & 1) ||
              (is_cross && axis != only && self->axes >> only & 1 && i > 1))
            continue;

          extents[axis].offset = self->offsets == OFFSETS_CONSTANT ? print_offset (self, offset)
                                 : offset == 0                     ? ""
                                 : offset < 0                      ? " - r"
                                                                   : " + r";
        }

      emit_taps (self, memory, extents);
    }

  self->kernel->n_taps += n_taps;
}

static void
emit_loops (Writer *self, const char *memory)
{
  Extent extents[3] = { { "" }, { "" }, { "" } };
  guint n_taps = 1;

  self->kernel->n_radius_axes = 0;
  for (guint axis = 0; axis < 3; axis++)
    if (self->axes >> axis & 1)
      {
        Extent *extent = &extents[axis];

        extent->offset = print (self, " + d%s", ids[axis]);
        extent->first = self->radius != NULL ? print (self, "-%s", self->radius)
                                             : print (self, "%d", -self->before[axis]);
        extent->last = self->radius != NULL ? self->radius : print (self, "%d", self->after[axis]);
        n_taps *= self->radius != NULL ? 1 : self->before[axis] + self->after[axis] + 1;
        self->kernel->n_radius_axes += self->radius != NULL;
      }

  emit_taps (self, memory, extents);
  self->kernel->n_taps += n_taps;
}

static void
emit_stencil (Writer *self, const char *memory)
{
  if (self->access == ACCESS_HELPER)
    write_helper (self, memory);

  if (self->offsets == OFFSETS_CONSTANT || self->offsets == OFFSETS_INPUT)
    emit_single_taps (self, memory);
  else
    emit_loops (self, memory);
}

static gboolean
border_fits (const Writer *self, KernelFlags wanted)
{
  const Border *border = self->border;

  return (border->flags & (wanted | KERNEL_MISS)) == wanted &&
         (border->edge != EDGE_SAMPLED || is_image (self)) &&
         (border->edge != EDGE_VECTOR || count_axes (self) == 2) &&
         (border->edge != EDGE_FLAT ||
          (!is_image (self) && self->format->storage != STORAGE_PADDED_ROWS));
}

static gboolean
access_fits (const Writer *self)
{
  Edge edge = self->border->edge;

  if (edge == EDGE_ASSIGNED || edge == EDGE_VECTOR)
    return self->access == (edge == EDGE_ASSIGNED ? ACCESS_VARIABLES : ACCESS_INLINE);

  switch (self->access)
    {
    case ACCESS_FLAT:
      return !is_image (self) && edge != EDGE_MAPPED;
    case ACCESS_ROW_POINTER:
      return !is_image (self) && count_axes (self) > 1 && edge != EDGE_FLAT;
    case ACCESS_HELPER:
      return !(self->border->flags & KERNEL_MISS);
    case ACCESS_INLINE:
    case ACCESS_VARIABLES:
    default:
      return edge != EDGE_FLAT;
    }
}

/* @wanted is KERNEL_PLAIN, KERNEL_MISS or 0. */
static void
choose_stencil (Writer *self, KernelFlags wanted)
{
  Kernel *kernel = self->kernel;
  gboolean is_even = pick (self, 3) > 0;

  do
    self->border = &borders[pick (self, G_N_ELEMENTS (borders))];
  while (!border_fits (self, wanted));
  do
    self->access = pick (self, G_N_ELEMENTS (access_names));
  while (!access_fits (self));

  self->offsets = pick (self, wanted == KERNEL_PLAIN || pick (self, 3) == 0 ? 2 : 5);
  self->radius = self->offsets == OFFSETS_FLOAT_RADIUS ? "reach"
                 : self->offsets > OFFSETS_LOOP        ? "r"
                                                       : NULL;

  /* A radius along three axes would make sums that a float cannot hold. */
  self->axes = 1 + pick (self, (1u << count_axes (self)) - 1 -
                                   (count_axes (self) == 3 && self->radius != NULL));
  for (guint axis = 0; axis < 3; axis++)
    {
      gboolean is_alone = self->axes == 1u << axis;
      guint most = self->axes == 7 ? 1 : is_alone ? 3 : 2;

      self->after[axis] = 1 + pick (self, pick (self, 2) ? most : 1);
      self->before[axis] = is_even ? self->after[axis] : (int) pick (self, most + 1);
      if (!is_even && pick (self, 3) == 0 && self->before[axis] > 0)
        self->after[axis] = 0;
    }

  self->has_odd_loops = wanted == 0 && self->offsets != OFFSETS_CONSTANT &&
                        self->offsets != OFFSETS_INPUT && pick (self, 3) == 0;
  if (self->has_odd_loops)
    add_feature (kernel->features, "unusual loops");

  kernel->flags |= KERNEL_STENCIL | (self->border->flags & ~KERNEL_PLAIN) | wanted;
  if (self->radius == NULL)
    kernel->flags &= ~KERNEL_UNCLAMPED;
  if (self->border->edge == EDGE_SAMPLED)
    give (self, "SAMPLER", print (self, "%s, ", self->border->text));

  add_feature (kernel->features, self->border->name);
  if (wanted != KERNEL_MISS)
    {
      add_feature (kernel->features, offsets_names[self->offsets]);
      add_feature (kernel->features, access_names[self->access]);
    }
}

/* Returns whether the sizes are parameters. */
static gboolean
emit_ids (Writer *self)
{
  Kernel *kernel = self->kernel;
  gboolean is_exact = pick (self, 3) == 0, has_sizes = pick (self, 3) > 0;

  if (!is_exact && !is_image (self))
    has_sizes = TRUE;

  if (kernel->flags & KERNEL_MISS && count_axes (self) == 2 && has_sizes && pick (self, 4) == 0)
    {
      kernel->flags |= KERNEL_FLAT;
      add_feature (kernel->features, "near miss: flat ranges");
      emit (self, "  int x = get_global_id (0) % w, y = get_global_id (0) / w;\n");
    }
  else
    emit (self,
          print (self, "  %sint %s;\n", pick (self, 2) ? "const " : "",
                 join_axes (
                     self, kernel->flags & KERNEL_PLAIN ? "$O = get_global_id ($AXIS)" : "$O = $ID",
                     ", ")));

  if (!has_sizes && is_image (self))
    emit (self, print (self, "  int w = get_image_width (a), h = get_image_height (b)%s;\n",
                       count_axes (self) == 3 ? ", d = get_image_depth (a)" : ""));
  else if (!has_sizes)
    emit (self,
          print (self, "  int %s;\n", join_axes (self, "$N = get_global_size ($AXIS)", ", ")));

  if (is_exact)
    kernel->flags |= KERNEL_EXACT;
  else if (pick (self, 3) > 0)
    emit (self, print (self, "  if (%s) return;\n", join_axes (self, "$O >= $N", " || ")));
  else
    emit (self, print (self, "  if (!(%s)) return;\n", join_axes (self, "$O < $N", " && ")));

  for (guint axis = 0; axis < 3; axis++)
    give (self, coordinates[axis], ids[axis]);
  give_index (self);
  emit (self, !is_image (self)         ? "  int i = $I;\n"
              : count_axes (self) == 2 ? "  int2 i = $I;\n"
                                       : "  int4 i = $I;\n");
  return has_sizes;
}

/* Whether the item is too near an edge for its stencil. */
static const char *
print_is_at_edge (Writer *self)
{
  gboolean is_negated = pick (self, 2);
  const char *text = "";

  for (guint axis = 0; axis < 3; axis++)
    if (self->axes >> axis & 1)
      {
        give_axis (self, axis, ids[axis]);
        give (self, "FIRST",
              self->radius != NULL ? self->radius : print (self, "%d", self->before[axis]));
        give (self, "LAST",
              self->radius != NULL ? self->radius : print (self, "%d", self->after[axis]));
        text = print (self, "%s%s%s", text,
                      *text == '\0' ? ""
                      : is_negated  ? " && "
                                    : " || ",
                      expand (self, is_negated ? "$O >= $FIRST && $O + $LAST < $N"
                                    : self->radius == NULL && self->before[axis] == 1 &&
                                            self->after[axis] == 1
                                        ? "$O == 0 || $O == $N - 1"
                                        : "$O < $FIRST || $O >= $N - $LAST"));
      }

  return is_negated ? print (self, "!(%s)", text) : text;
}

static void
emit_sum (Writer *self, Extra extra)
{
  Kernel *kernel = self->kernel;
  gboolean has_edge = self->border != NULL && self->border->edge == EDGE_COPIED;
  gboolean returns = has_edge && self->format->storage != STORAGE_CHANNELS && pick (self, 2);

  emit (self, "  $V v = ($V) (($SCALAR) $SALT);\n");
  if (has_edge)
    {
      emit (self, print (self, "  if (%s) {", print_is_at_edge (self)));
      if (returns)
        emit_store (self, "b", load_own (self, "a"));
      emit (self, returns ? "  return; } {\n"
                          : print (self, " v = %s; } else {\n", load_own (self, "a")));
    }

  if (kernel->flags & KERNEL_STENCIL)
    emit_stencil (self, "a");
  if (extra == EXTRA_STENCIL_ON_C)
    emit_stencil (self, "c");

  emit (self, has_edge ? "  }\n" : "");
}

static Extra
choose_extra (const Writer *self)
{
  gboolean is_stencil = self->border != NULL;
  Edge edge = is_stencil ? self->border->edge : EDGE_MAPPED;

  for (;;)
    {
      Extra extra = pick (self, 3) == 0 ? EXTRA_NONE : pick (self, G_N_ELEMENTS (extra_names));

      if (!(is_image (self) && (extra == EXTRA_UPDATE || extra == EXTRA_IN_PLACE)) &&
          extra != (is_stencil ? EXTRA_IN_PLACE : EXTRA_STENCIL_ON_C) &&
          !(extra == EXTRA_SECOND_OUTPUT && (edge == EDGE_UNWRITTEN || edge == EDGE_COPIED)))
        return extra;
    }
}

/* Floats come back to whole numbers below 256, by operations that are all exact. */
static void
emit_body (Writer *self, Extra extra)
{
  Kernel *kernel = self->kernel;
  gboolean is_real = is_float (self->format->value);

  if (self->offsets == OFFSETS_FLOAT_RADIUS)
    emit (self, "  int reach = $ROUNDED;\n");
  if (self->border != NULL && self->border->edge == EDGE_UNWRITTEN)
    emit (self, print (self, "  if (%s) return;\n", print_is_at_edge (self)));
  if (self->format->storage == STORAGE_CHANNELS)
    emit (self, "  for (int ch = 0; ch < $C; ch++) {\n");

  give (self, "DATUM",
        print (self, "(int) (uchar) (%s)%s", load_own (self, "a"),
               is_vector (self->format->value) ? ".x" : ""));
  emit_sum (self, extra);
  if (extra != EXTRA_IN_PLACE && !(kernel->flags & KERNEL_PLAIN) && pick (self, 3) == 0)
    {
      guint axis = pick (self, 3) % count_axes (self);

      give_axis (self, axis, ids[axis]);
      emit (self, "  $NUDGE\n");
      add_feature (kernel->features, "branches on places and data");
    }

  if (extra != EXTRA_IN_PLACE && !(kernel->flags & KERNEL_STENCIL))
    emit (self, print (self, "  v += %s;\n", load_own (self, "a")));
  if (extra == EXTRA_OWN_C || extra == EXTRA_UPDATE || extra == EXTRA_IN_PLACE)
    emit (self, print (self, "  v += ($SCALAR) 3 * %s;\n",
                       load_own (self, extra == EXTRA_OWN_C ? "c" : "b")));

  emit (self, is_real ? "  v += floor (v * 0x1p-8f); v -= 256.0f * floor (v * 0x1p-8f);\n"
                      : "  v *= $K; v ^= v >> 13;\n");
  give_axis (self, 0, "x");
  if (extra == EXTRA_CONDITION && pick (self, 2))
    emit (self, "  if ($TEST)");
  else if (extra == EXTRA_CONDITION)
    emit (self,
          is_vector (self->format->value) ? "  if ((uint) v.x & 4u)" : "  if ((uint) v & 4u)");
  emit_store (self, "b", "v");
  if (extra == EXTRA_SECOND_OUTPUT)
    emit_store (self, "e", is_real ? "255.0f - v" : "~v");
  if (self->format->storage == STORAGE_CHANNELS)
    emit (self, "  }\n");
}

static void
assemble (Writer *self, gboolean has_sizes)
{
  static const char *const all[][2] = {
    { "a" },
    { "c" },
    { "b" },
    { "e" },
    { "w", "int" },
    { "h", "int" },
    { "d", "int" },
    { "s", "int" },
    { "r", "const int" },
    { "radius", "float" },
    { "k", "int" },
    { "smp", "sampler_t" },
  };
  g_auto (GStrv) words = g_strsplit_set (self->out->str, " ,;()[]{}*&.+-!\n", -1);
  Kernel *kernel = self->kernel;
  const char *list = "";

  kernel->parameters = g_ptr_array_new ();
  for (guint i = 0; i < G_N_ELEMENTS (all); i++)
    if (g_strv_contains ((const char *const *) words, all[i][0]) &&
        (has_sizes || strpbrk (all[i][0], "whd") != all[i][0]))
      {
        list = print (self, "%s%s%s", list, *list != '\0' ? ", " : "",
                      all[i][1] == NULL ? declare (self, all[i][0])
                                        : print (self, "%s %s", all[i][1], all[i][0]));
        g_ptr_array_add (kernel->parameters, (gpointer) all[i][0]);
      }

  kernel->text = g_strdup_printf ("%skernel void %s (%s)\n{\n%s}\n", self->helpers->str,
                                  kernel->name, list, self->out->str);
}

/* Of each 32, 8 are plain stencils, 4 plain and 3 other pointwise kernels, and 4 near misses. */
static void
write_kernel (const Format *format, GRand *rand, guint position, Kernel *kernel)
{
  Writer writer = { format, kernel, { rand, rules } }, *self = &writer;
  gboolean is_one_type = g_str_equal (format->types[0], format->types[1]), has_sizes;
  Extra extra;

  self->choices.given = self->given;
  self->strings = g_string_chunk_new (4096);
  self->helpers = g_string_new (NULL);
  self->out = g_string_new (NULL);
  *kernel = (Kernel){ g_strdup_printf ("k%u", position), .n_taps = 2 };
  give (self, "V", format->value);
  give (self, "SCALAR", is_float (format->value) ? "float" : "uint");
  give (self, "C", print (self, "%u", format->n_channels));
  give (self, "S", format->storage == STORAGE_PADDED_ROWS ? "s" : "w");
  give (self, "LASTAXIS", format->n_axes > 1 ? ids[format->n_axes - 1] : "5");
  give (self, "SAMPLER", (const char *[]){ "", "edge, ", "inside, " }[pick (self, 3)]);

  if (position < 8 || position >= 15)
    choose_stencil (self, position < 8 ? KERNEL_PLAIN : position >= 28 ? KERNEL_MISS : 0);
  else if (position < 12)
    kernel->flags = KERNEL_PLAIN;

  extra = kernel->flags & KERNEL_PLAIN ? EXTRA_NONE : choose_extra (self);
  if (extra != EXTRA_NONE)
    add_feature (kernel->features, extra_names[extra]);
  if (extra == EXTRA_UPDATE || extra == EXTRA_CONDITION || extra == EXTRA_IN_PLACE)
    kernel->flags |= KERNEL_KEEPS;
  if (!is_one_type)
    {
      kernel->a_type = position & 1;
      kernel->b_type = extra == EXTRA_IN_PLACE ? kernel->a_type : position >> 1 & 1;
      kernel->c_type = pick (self, 2);
    }

  has_sizes = emit_ids (self);
  emit_body (self, extra);
  assemble (self, has_sizes);

  g_string_free (self->out, TRUE);
  g_string_free (self->helpers, TRUE);
  g_string_chunk_free (self->strings);
}

Kit *
kit_new (guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  GString *text = g_string_new (prelude);
  Kit *kit = g_new0 (Kit, 1);

  kit->format = &formats[seed % G_N_ELEMENTS (formats)];
  if (kit->format->storage == STORAGE_IMAGES && kit->format->n_axes == 3)
    g_string_prepend (text, "#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable\n");

  for (guint i = 0; i < KIT_LENGTH; i++)
    {
      write_kernel (kit->format, rand, i, &kit->kernels[i]);
      g_string_append (text, kit->kernels[i].text);
    }

  kit->text = g_string_free (text, FALSE);
  return kit;
}

void
kit_free (Kit *kit)
{
  for (guint i = 0; i < KIT_LENGTH; i++)
    {
      g_free (kit->kernels[i].name);
      g_free (kit->kernels[i].text);
      g_ptr_array_unref (kit->kernels[i].parameters);
    }

  g_free (kit->text);
  g_free (kit);
}

gboolean
kernel_has (const Kernel *kernel, const char *parameter)
{
  return g_ptr_array_find_with_equal_func (kernel->parameters, parameter, g_str_equal, NULL);
}
