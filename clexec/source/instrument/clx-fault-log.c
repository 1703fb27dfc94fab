#include "clexec/source/instrument/clx-fault-log-private.h"

#include "clexec/source/parse/clx-syntax-private.h"

/* The head is a Counters, zeros for reads, a sink for writes, and the arguments. Each is aligned
 * for any type. */
#define ALIGNMENT_BYTES 128

/* An item takes an entry only if it is the lowest so far, so few do. */
#define MAX_ENTRIES 1024

#define IMAGE_SIZE_BITS 21

typedef struct
{
  guint32 best_rank; /* the lower the item, the higher its rank */
  guint32 n_entries;
} Counters;

typedef struct
{
  guint64 rank, site, name;
  guint64 item[3];
  gint64 place;   /* the offset in bytes, or the x and y of a pixel */
  guint64 extent; /* the size in bytes, or the three sizes of an image */
  gint64 detail;  /* the size of an element, or the z of a pixel */
} Entry;

G_STATIC_ASSERT (sizeof (ClxLogArgument) == 7 * sizeof (guint64));

/* A site is its index times 4, plus CLX_SITE_READS and CLX_SITE_WRITES. An item keeps its first
 * fault in private memory until it ends, which leaves the code for each access small.
 *
 * No inlined function returns a struct: that leaves an intrinsic which Oclgrind lacks. */
static const char checks[] =
    "#define CLXC_INLINE __attribute__ ((always_inline))\n"
    "typedef struct { size_t base, size; uint unit, name; } clxc_bounds;\n"
    "typedef struct\n"
    "{\n"
    "  global uchar *log; local void *local_sink; void *private_sink; clxc_bounds *stored;\n"
    "  uint n_faults, site, name; long place; ulong extent; int detail;\n"
    "} clxc_state;\n"
    "constant uint clxc_zeros[CLXC_CONSTANT_WORDS] __attribute__ ((aligned (128))) = { 0 };\n"
    "#define clxc_argument(i) ((global ulong *) (clxc_s->log + CLXC_ARGUMENTS) + 7 * (i))\n"
    "#define clxc_null clxc_object (0, 0, 1, CLXC_PARAMETERS)\n"
    "#define clxc_anywhere clxc_object (0, ~(size_t) 0, 1, CLXC_PARAMETERS)\n"
    "#define clxc_object(base, size, unit, name) ((clxc_bounds) { base, size, unit, name })\n"
    "CLXC_INLINE bool clxc_miss (clxc_state *s, uint site, uint name, long place, ulong extent,\n"
    "                            int detail)\n"
    "{\n"
    "  if (s->n_faults == 0)\n"
    "    s->site = site, s->name = name, s->place = place, s->extent = extent,\n"
    "    s->detail = detail;\n"
    "  s->n_faults += s->n_faults < 65536;\n"
    "  return false;\n"
    "}\n"
    "CLXC_INLINE bool clxc_goes_on (clxc_state *s) { return s->n_faults < 65536; }\n"
    "CLXC_INLINE void clxc_observe (clxc_state *clxc_s, uint site, uint name, uint axis,\n"
    "                               long lowest, long highest)\n"
    "{\n"
    "#if CLXC_OBSERVES\n"
    "  for (uint i = 0; i < 2 && name < CLXC_PARAMETERS; i++)\n"
    "    if (site >> i & 1)\n"
    "      {\n"
    "        global int *range = (global int *) (clxc_argument (name) + 1) + 6 * i + axis;\n"
    "        atomic_min (range, convert_int_sat (lowest));\n"
    "        atomic_max (range + 3, convert_int_sat (highest));\n"
    "      }\n"
    "#endif\n"
    "}\n"
    "CLXC_INLINE bool clxc_holds (clxc_state *s, uint site, clxc_bounds b, size_t address, ulong "
    "n)\n"
    "{\n"
    "  size_t offset = address - b.base;\n"
    "  if (n == 0)\n"
    "    return true;\n"
    "  clxc_observe (s, site, b.name, 0, (ptrdiff_t) offset, (ptrdiff_t) (offset + n - 1));\n"
    "  return offset < (b.size >= n ? b.size - n + 1 : 0) ||\n"
    "         clxc_miss (s, site, b.name, (ptrdiff_t) offset, b.size, b.unit);\n"
    "}\n"
    "CLXC_INLINE long clxc_index (clxc_state *s, uint site, uint name, bool *ok, ulong n, long i)\n"
    "{ return (ulong) i < n ? i : (*ok = clxc_miss (s, site, name, i, n, 1)); }\n"
    "CLXC_INLINE ulong clxc_span (size_t n, size_t stride, ulong unit)\n"
    "{\n"
    "  return n == 0 ? 0 : unit * (1 + min ((ulong) n - 1, (ulong) 0xffffff) *\n"
    "                                  min ((ulong) stride, (ulong) 0xffffffff));\n"
    "}\n";

static const char image_checks[] =
    "CLXC_INLINE uint clxc_sampler (uint flags)\n"
    "{\n"
    "  uint addressing = flags & (CLK_ADDRESS_NONE | CLK_ADDRESS_CLAMP | CLK_ADDRESS_REPEAT |\n"
    "                             CLK_ADDRESS_CLAMP_TO_EDGE | CLK_ADDRESS_MIRRORED_REPEAT);\n"
    "  uint scale = flags & (CLK_NORMALIZED_COORDS_TRUE | CLK_NORMALIZED_COORDS_FALSE);\n"
    "  return (addressing == CLK_ADDRESS_NONE) | (scale == CLK_NORMALIZED_COORDS_TRUE) << 1;\n"
    "}\n"
    "CLXC_INLINE bool clxc_pixel (clxc_state *s, uint site, uint name, uint mode, int3 n, int3 p)\n"
    "{\n"
    "  clxc_observe (s, site, name, 0, p.x, p.x);\n"
    "  clxc_observe (s, site, name, 1, p.y, p.y);\n"
    "  clxc_observe (s, site, name, 2, p.z, p.z);\n"
    "  return !(mode & 1) ||\n"
    "         ((uint) p.x < (uint) n.x && (uint) p.y < (uint) n.y && (uint) p.z < (uint) n.z) ||\n"
    "         clxc_miss (s, site, name, (ulong) (uint) p.y << 32 | (uint) p.x,\n"
    "                    ((ulong) n.z << CLXC_SIZE_BITS | n.y) << CLXC_SIZE_BITS | n.x, p.z);\n"
    "}\n"
    "CLXC_INLINE int clxc_floor (float x)\n"
    "{ return x >= 2147483648.0f ? INT_MAX : x > -2147483648.0f ? (int) floor (x) : INT_MIN; }\n"
    "CLXC_INLINE bool clxc_point (clxc_state *s, uint site, uint name, uint mode, int3 n, float3 "
    "p)\n"
    "{\n"
    "  if (mode & 2)\n"
    "    p *= (float3) ((float) n.x, (float) n.y, (float) n.z);\n"
    "  return clxc_pixel (s, site, name, mode, n,\n"
    "                     (int3) (clxc_floor (p.x), clxc_floor (p.y), clxc_floor (p.z)));\n"
    "}\n";

/* A pointer in memory has no bounds beside it. So storing one notes the object that it belongs to,
 * and loading one looks for the nearest of those. An entry's name says its address space, and 4 if
 * a pointer to its end was stored, which may also be the start of another. Constant tables can hold
 * pointers that nothing has stored. */
static const char stored_pointers[] =
    "void clxc_store (clxc_state *s, uint space, clxc_bounds b, size_t address)\n"
    "{\n"
    "  clxc_bounds *entry = &s->stored[b.name];\n"
    "  if (b.name != CLXC_PARAMETERS)\n"
    "    *entry = clxc_object (b.base, b.size, b.unit,\n"
    "                          space | (entry->name & 4) | (address == b.base + b.size) << 2);\n"
    "}\n"
    "clxc_bounds clxc_find (clxc_state *s, uint space, size_t address)\n"
    "{\n"
    "  clxc_bounds found = address == 0 ? clxc_null : clxc_anywhere;\n"
    "  size_t nearest = address == 0 || space == CLXC_CONSTANT ? 1 : ~(size_t) 0;\n"
    "  for (uint i = 0; i < CLXC_STORED; i++)\n"
    "    {\n"
    "      clxc_bounds b = s->stored[i];\n"
    "      size_t end = b.base + b.size;\n"
    "      size_t distance = address < b.base ? b.base - address\n"
    "                        : address < end  ? 0 : address - end + !(b.name & 4);\n"
    "      if (b.unit == 0 || (b.name & 3) != space)\n"
    "        continue;\n"
    "      if (distance < nearest)\n"
    "        found = b, found.name = i, nearest = distance;\n"
    "      else if (distance == 0)\n"
    "        {\n"
    "          end = max ((ulong) end, (ulong) (found.base + found.size));\n"
    "          found.base = min ((ulong) found.base, (ulong) b.base);\n"
    "          found.size = end - found.base;\n"
    "        }\n"
    "    }\n"
    "  return found;\n"
    "}\n";

static const char reporting[] =
    "CLXC_INLINE void clxc_report (clxc_state *s)\n"
    "{\n"
    "  if (s->n_faults == 0)\n"
    "    return;\n"
    "  ulong item = get_global_id (2) - get_global_offset (2);\n"
    "  item = item * get_global_size (1) + get_global_id (1) - get_global_offset (1);\n"
    "  item = item * get_global_size (0) + get_global_id (0) - get_global_offset (0);\n"
    "  uint rank = item < UINT_MAX ? UINT_MAX - (uint) item : 1;\n"
    "  volatile global uint *counters = (volatile global uint *) s->log;\n"
    "  if (atomic_max (counters, rank) >= rank)\n"
    "    return;\n"
    "  uint index = atomic_inc (counters + 1);\n"
    "  if (index >= CLXC_MAX_ENTRIES)\n"
    "    return;\n"
    "  global ulong *entry = (global ulong *) (s->log + CLXC_ENTRIES) + 9 * index;\n"
    "  entry[0] = rank, entry[1] = s->site >> 2, entry[2] = s->name;\n"
    "  entry[3] = get_global_id (0), entry[4] = get_global_id (1), entry[5] = get_global_id (2);\n"
    "  entry[6] = s->place, entry[7] = s->extent, entry[8] = s->detail;\n"
    "}\n";

void
clx_fault_log_init (ClxFaultLog *self, guint n_parameters, gboolean observes)
{
  *self = (ClxFaultLog){
    .sites = g_array_new (FALSE, FALSE, sizeof (ClxAccessSite)),
    .names = g_ptr_array_new_with_free_func (g_free),
    .n_parameters = n_parameters,
    .observes = observes,
  };
}

void
clx_fault_log_clear (ClxFaultLog *self)
{
  g_clear_pointer (&self->sites, g_array_unref);
  g_clear_pointer (&self->names, g_ptr_array_unref);
}

static gsize
get_sink_bytes (const ClxFaultLog *self)
{
  return (self->sink_bytes[CLX_SPACE_GLOBAL] / ALIGNMENT_BYTES + 1) * ALIGNMENT_BYTES;
}

static gsize
get_arguments_offset (const ClxFaultLog *self)
{
  return ALIGNMENT_BYTES + 2 * get_sink_bytes (self);
}

gsize
clx_fault_log_get_head_bytes (const ClxFaultLog *self)
{
  return get_arguments_offset (self) + self->n_parameters * sizeof (ClxLogArgument);
}

gsize
clx_fault_log_get_size_bytes (const ClxFaultLog *self)
{
  return clx_fault_log_get_head_bytes (self) + MAX_ENTRIES * sizeof (Entry);
}

void
clx_fault_log_append_prelude (const ClxFaultLog *self, GString *out)
{
  const struct
  {
    const char *name;
    gsize value;
  } constants[] = {
    { "OBSERVES", self->observes },
    { "PARAMETERS", self->n_parameters },
    { "STORED", self->stores_pointers ? self->names->len : 1 },
    { "CONSTANT", CLX_SPACE_CONSTANT },
    { "CONSTANT_WORDS", self->sink_bytes[CLX_SPACE_CONSTANT] / 4 + 1 },
    { "ZEROS", ALIGNMENT_BYTES },
    { "SINK", ALIGNMENT_BYTES + get_sink_bytes (self) },
    { "ARGUMENTS", get_arguments_offset (self) },
    { "ENTRIES", clx_fault_log_get_head_bytes (self) },
    { "MAX_ENTRIES", MAX_ENTRIES },
    { "SIZE_BITS", IMAGE_SIZE_BITS },
  };

  for (guint i = 0; i < G_N_ELEMENTS (constants); i++)
    g_string_append_printf (out, "#define CLXC_%s %zu\n", constants[i].name, constants[i].value);

  g_string_append (out, checks);
  g_string_append (out, image_checks);
  g_string_append (out, self->stores_pointers ? stored_pointers : "");
  g_string_append (out, reporting);
}

ClxLogArgument *
clx_fault_log_get_arguments (const ClxFaultLog *self, const guint8 *head)
{
  return (ClxLogArgument *) (gpointer) (head + get_arguments_offset (self));
}

guint8 *
clx_fault_log_new_head (const ClxFaultLog *self)
{
  static const ClxObservedRange none = { { G_MAXINT32, G_MAXINT32, G_MAXINT32 },
                                         { G_MININT32, G_MININT32, G_MININT32 } };
  guint8 *head = g_malloc0 (clx_fault_log_get_head_bytes (self));

  for (guint i = 0; i < self->n_parameters; i++)
    clx_fault_log_get_arguments (self, head)[i] = (ClxLogArgument){ 0, none, none };

  return head;
}

gboolean
clx_fault_log_has_faults (const guint8 *head)
{
  return ((const Counters *) (gconstpointer) head)->n_entries > 0;
}

static void
append_list (GString *out, const gint64 *values, guint n_values, const char *separator)
{
  for (guint i = 0; i < n_values; i++)
    g_string_append_printf (out, "%s%" G_GINT64_FORMAT, i > 0 ? separator : "", values[i]);
}

static void
append_pixel (GString *out, const Entry *entry, const char *name, guint n_dims)
{
  gint64 pixel[] = { (gint32) entry->place, (gint32) (entry->place >> 32), entry->detail };
  gint64 sizes[3];

  for (guint i = 0; i < 3; i++)
    sizes[i] = (gint64) (entry->extent >> (i * IMAGE_SIZE_BITS)) & ((1 << IMAGE_SIZE_BITS) - 1);

  g_string_append (out, "pixel (");
  append_list (out, pixel, n_dims, ", ");
  g_string_append_printf (out, ") of “%s”, which has ", name);
  append_list (out, sizes, n_dims, "×");
}

/* An access that begins inside is named by the first element beyond the end. */
static void
append_element (GString *out, const Entry *entry, const char *name)
{
  gint64 unit = MAX (entry->detail, 1), length = (gint64) (entry->extent / unit);
  gint64 index =
      entry->place < 0 ? (entry->place + 1) / unit - 1 : MAX (entry->place / unit, length);

  g_string_append_printf (out, "element %" G_GINT64_FORMAT " of “%s”, which has %" G_GINT64_FORMAT,
                          index, name, length);
}

void
clx_fault_log_describe (const ClxFaultLog *self, const guint8 *bytes, const char *const *names,
                        guint n_dims, GError **error)
{
  const Entry *entries = (gconstpointer) (bytes + clx_fault_log_get_head_bytes (self));
  guint n_entries = MIN (((const Counters *) (gconstpointer) bytes)->n_entries, MAX_ENTRIES);
  g_autoptr (GString) out = g_string_new (NULL);
  const Entry *entry = entries;
  g_autofree char *file = NULL;
  const ClxAccessSite *site;
  const char *name;

  for (guint i = 1; i < n_entries; i++)
    if (entries[i].rank > entry->rank)
      entry = &entries[i];

  if (entry->site >= self->sites->len || entry->name >= self->names->len)
    {
      g_set_error_literal (error, CLX_ERROR, CLX_ERROR_OUT_OF_RANGE,
                           "something wrote outside its memory, into the record of faults");
      return;
    }

  site = &g_array_index (self->sites, ClxAccessSite, entry->site);
  name = entry->name < self->n_parameters && names[entry->name] != NULL
             ? names[entry->name]
             : self->names->pdata[entry->name];
  file = g_path_get_basename (site->token->file);
  g_string_append_printf (out, "%s:%u %s ", file, site->token->line,
                          site->flags & CLX_SITE_WRITES ? "writes" : "reads");
  if (site->flags & (CLX_SITE_IMAGE_2D | CLX_SITE_IMAGE_3D))
    append_pixel (out, entry, name, site->flags & CLX_SITE_IMAGE_2D ? 2 : 3);
  else
    append_element (out, entry, name);

  g_string_append (out, ", at item (");
  append_list (out, (const gint64 *) entry->item, n_dims, ", ");
  g_set_error (error, CLX_ERROR, CLX_ERROR_OUT_OF_RANGE, "%s)", out->str);
}
