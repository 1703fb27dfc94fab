#include "clexec/source/parse/clx-pragma-private.h"

/* The first that matches counts. */
static const char *const patterns[] = {
  [CLX_PRAGMA_LOOP] = "^(unroll|nounroll|ivdep|clang loop)( |$)",
  [CLX_PRAGMA_DIAGNOSTIC] = "^((clang|GCC) diagnostic|message|warning|mark|region|endregion)( |$)",
  [CLX_PRAGMA_EXTENSION] = "^OPENCL EXTENSION \\w+ : (enable|disable)( ;)?$",
  [CLX_PRAGMA_CONTRACTION] = "^(OPENCL|STDC) FP_CONTRACT \\w+$",
  [CLX_PRAGMA_LASTING] = "^(OPENCL|STDC|pack|float_control|clang (fp|attribute|optimize)) ",
};

ClxPragma
clx_pragma_classify (const char *text)
{
  for (guint i = CLX_PRAGMA_LOOP; i < G_N_ELEMENTS (patterns); i++)
    if (g_regex_match_simple (patterns[i], text, G_REGEX_RAW, 0))
      return i;

  return CLX_PRAGMA_UNKNOWN;
}

char *
clx_pragma_get_enabled_extension (const char *text)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);

  return clx_pragma_classify (text) == CLX_PRAGMA_EXTENSION && g_str_equal (words[4], "enable")
             ? g_strdup (words[2])
             : NULL;
}
