/* Takes the input as a file of the program cache, and as the entry inside a sound one. */

#include "clexec/runtime/program/clx-binary-private.h"
#include "clexec/runtime/program/clx-cache-file-private.h"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static void
parse (GBytes *entry)
{
  g_autoptr (GHashTable) macros = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  ClxBinary binary = { .driver_macros = macros };
  g_autoptr (GBytes) driver_binary = clx_binary_parse_entry (&binary, entry);

  /* What was accepted can be written and read again. */
  for (guint i = 0; i < binary.signatures->len; i++)
    {
      g_autoptr (GVariant) written =
          g_variant_ref_sink (clx_signature_serialize (binary.signatures->pdata[i]));
      g_autoptr (ClxSignature) again = clx_signature_deserialize (written);

      g_assert_nonnull (again);
    }

  g_ptr_array_unref (binary.signatures);
  g_free (binary.probe);
  g_free (binary.log);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GBytes) sealed = clx_cache_file_seal ("key", bytes);
  g_autoptr (GBytes) entry = clx_cache_file_unseal ("key", sealed);
  g_autoptr (GBytes) accepted = clx_cache_file_unseal ("key", bytes);

  /* The fuzzer learns checksums from the comparison. */
  if (accepted != NULL)
    {
      g_autoptr (GBytes) resealed = clx_cache_file_seal ("key", accepted);

      g_assert_true (g_bytes_equal (resealed, bytes));
    }

  g_assert_null (clx_cache_file_unseal ("another key", sealed));
  if (size > 0)
    {
      g_assert_true (g_bytes_equal (entry, bytes));
      parse (entry);
    }

  return 0;
}
