#include "clexec/cli/cli-convert.h"
#include "clexec/cli/cli-npy.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size_bytes);

static GBytes *
encode (ClxArray *array)
{
  GByteArray *file = g_bytes_unref_to_array (cli_npy_encode_header (array));
  gsize size_bytes;
  const guint8 *data = g_bytes_get_data (clx_array_get_bytes (array), &size_bytes);

  return g_byte_array_free_to_bytes (g_byte_array_append (file, data, size_bytes));
}

/* Whatever can be read must come back the same after being written. */
int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size_bytes)
{
  g_autoptr (GBytes) contents = g_bytes_new_static (data, size_bytes);
  g_autoptr (ClxArray) array = cli_npy_decode (contents, NULL);
  g_autoptr (GBytes) written = array != NULL ? encode (array) : NULL;
  g_autoptr (ClxArray) again = written != NULL ? cli_npy_decode (written, NULL) : NULL;
  g_autoptr (ClxArray) converted = NULL;
  g_autoptr (ClxArray) packed = NULL;

  if (array == NULL)
    return 0;

  g_assert_true (g_bytes_equal (clx_array_get_bytes (array), clx_array_get_bytes (again)));
  converted = cli_convert_scalars (array, CLX_SCALAR_CHAR + size_bytes % (CLX_N_SCALARS - 1),
                                   &(gboolean){ FALSE }, NULL);
  packed = cli_pack_vectors (array, 3, NULL);
  return 0;
}
