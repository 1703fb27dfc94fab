#include "clexec/base/clx-refuse-private.h"
#include "clexec/plan/launch/clx-work-size-private.h"

/* Drivers cut ids and offsets to 32 bits, or abort. */
#define MAX_EXTENT G_GUINT64_CONSTANT (0xffffffff)
#define MAX_ITEMS (G_GUINT64_CONSTANT (1) << 40)

#define refuse(error, ...) clx_refuse (error, CLX_ERROR_INVALID_WORK_SIZE, __VA_ARGS__)

static gboolean
check_dimension (const ClxRange *range, guint i, gboolean has_local, GError **error)
{
  char axis = "xyz"[i];

  if (range->global[i] > MAX_EXTENT || range->offset[i] > MAX_EXTENT - range->global[i])
    return refuse (error,
                   "The global size %zu at offset %zu in %c does not fit 32 bits, as drivers need; "
                   "is it negative?",
                   range->global[i], range->offset[i], axis);
  if (has_local && range->local[i] == 0)
    return refuse (error,
                   "The local size in %c is 0 for a global size of %zu, but it must be at least 1",
                   axis, range->global[i]);
  if (has_local && range->global[i] % range->local[i] != 0)
    return refuse (error, "The global size %zu in %c is not a multiple of the local size %zu",
                   range->global[i], axis, range->local[i]);

  return TRUE;
}

gboolean
clx_range_init (ClxRange *range, const gsize *global, gsize n_dims, const gsize *local,
                gsize n_local_dims, const gsize *offset, gsize n_offset_dims, GError **error)
{
  guint64 n_items = 1;

  if (n_dims < 1 || n_dims > 3)
    return refuse (error, "A global size has 1 to 3 dimensions, not %zu", n_dims);
  if (n_local_dims != 0 && n_local_dims != n_dims)
    return refuse (error, "The global size has %zu dimensions, but the local size has %zu", n_dims,
                   n_local_dims);
  if (n_offset_dims != 0 && n_offset_dims != n_dims)
    return refuse (error, "The global size has %zu dimensions, but the offset has %zu", n_dims,
                   n_offset_dims);

  range->n_dims = n_dims;
  for (guint i = 0; i < 3; i++)
    {
      range->global[i] = i < n_dims ? global[i] : 1;
      range->offset[i] = i < n_offset_dims ? offset[i] : 0;
      range->local[i] = i < n_local_dims ? local[i] : n_local_dims > 0;
      if (i < n_dims && !check_dimension (range, i, n_local_dims > 0, error))
        return FALSE;

      if (!g_uint64_checked_mul (&n_items, n_items, range->global[i]) || n_items > MAX_ITEMS)
        return refuse (error, "The global size has more than 2⁴⁰ items");
    }

  return TRUE;
}

static char *
format_size (const gsize size[3], guint n_dims)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < 3 && (i < n_dims || size[i] > 1 || size[2] > 1); i++)
    g_string_append_printf (text, "%s%zu", i > 0 ? "×" : "", size[i]);

  return g_string_free (text, FALSE);
}

static gboolean
apply_required_size (ClxRange *range, const gsize required[3], const char *name, GError **error)
{
  g_autofree char *needed = NULL, *given = NULL;
  gboolean has_local = range->local[0] != 0, fits = TRUE;

  for (guint i = 0; i < 3; i++)
    fits =
        fits && (has_local ? range->local[i] == required[i] : range->global[i] % required[i] == 0);

  if (fits)
    {
      memcpy (range->local, required, sizeof range->local);
      return TRUE;
    }

  needed = format_size (required, range->n_dims);
  given = format_size (has_local ? range->local : range->global, range->n_dims);
  return refuse (error, "%s() has a reqd_work_group_size of %s, but the %s size is %s%s", name,
                 needed, has_local ? "local" : "global", given,
                 has_local ? "" : ", which is not a multiple of it");
}

ClxWorkGroupLimits
clx_signature_get_limits (const ClxSignature *signature, const gsize max_local_size[3])
{
  ClxWorkGroupLimits limits = { .max_group_size = signature->max_group_size };

  memcpy (limits.required_size, signature->required_local_size, sizeof limits.required_size);
  memcpy (limits.max_local_size, max_local_size, sizeof limits.max_local_size);
  return limits;
}

gboolean
clx_range_fit_limits (ClxRange *range, const ClxWorkGroupLimits *limits, const char *name,
                      GError **error)
{
  g_autofree char *given = NULL;
  guint64 group_size = 1;

  if (limits->required_size[0] != 0 &&
      !apply_required_size (range, limits->required_size, name, error))
    return FALSE;
  if (range->local[0] == 0)
    return TRUE;

  for (guint i = 0; i < 3; i++)
    if (!g_uint64_checked_mul (&group_size, group_size, range->local[i]))
      group_size = G_MAXUINT64;

  if (group_size > limits->max_group_size)
    return refuse (error,
                   "The local size %s makes groups of %" G_GUINT64_FORMAT
                   " items, but a group of %s() holds at most %zu",
                   given = format_size (range->local, range->n_dims), group_size, name,
                   limits->max_group_size);

  for (guint i = 0; i < 3; i++)
    if (range->local[i] > limits->max_local_size[i])
      return refuse (error, "The local size in %c is %zu, but the device allows at most %zu",
                     "xyz"[i], range -> local[i], limits -> max_local_size[i]);

  if (clx_range_get_n_items (range) / group_size > MAX_EXTENT)
    return refuse (error, "The launch has more than 2³² work-groups, which drivers cannot count");

  return TRUE;
}
