#include "clexec/source/parse/clx-builtin-private.h"

#define WIDTH "(2|3|4|8|16)"
#define ROUNDING "(_rt[enpz])?"
#define TYPE "(u?(char|short|int|long)|half|float|double)" WIDTH "?"

static const char *const function_patterns[] = {
  [CLX_BUILTIN_PURE] =
      "a?(cos|sin|tan)(h|pi)?|atan2(pi)?|cbrt|ceil|copysign|erfc?|exp(2|10|m1)?|fabs|fdim|floor|"
      "fma|fmax|fmin|fmod|fract|frexp|hypot|ilogb|ldexp|lgamma(_r)?|log(2|10|1p|b)?|mad|"
      "(max|min)(mag)?|modf|nan|nextafter|pow[nr]?|remainder|remquo|rint|rootn|round|r?sqrt|"
      "sincos|tgamma|trunc|(half|native)_(cos|divide|(exp|log)(2|10)?|powr|recip|r?sqrt|sin|tan)|"
      "abs(_diff)?|(add|sub|mad)_sat|r?hadd|clamp|c[lt]z|(mad|mul)(_hi|24)|rotate|upsample|"
      "popcount|degrees|mix|radians|(smooth)?step|sign|cross|dot|"
      "(fast_)?(distance|length|normalize)|is(not)?equal|is(greater|less)(equal)?|islessgreater|"
      "is(finite|inf|nan|normal|ordered|unordered)|signbit|any|all|(bit)?select|shuffle2?|"
      "as_" TYPE "|convert_" TYPE "(_sat)?" ROUNDING,
  [CLX_BUILTIN_RANGE] = "get_global_(id|size|offset)|get_work_dim",
  [CLX_BUILTIN_LOAD] = "vload" WIDTH "|vloada?_half" WIDTH "?",
  [CLX_BUILTIN_STORE] = "vstore" WIDTH "|vstorea?_half" WIDTH "?" ROUNDING,
  [CLX_BUILTIN_READ_IMAGE] = "read_image(f|h|i|ui)",
  [CLX_BUILTIN_WRITE_IMAGE] = "write_image(f|h|i|ui)",
  [CLX_BUILTIN_QUERY] =
      "get_image_(width|height|depth|dim|channel_(data_type|order)|array_size)|prefetch",
  [CLX_BUILTIN_GROUPED] = "get_(local_(id|size)|group_id|num_groups|enqueued_local_size|"
                          "(global|local)_linear_id|\\w*sub_group\\w*)|atom(ic)?_(add|sub|xchg|inc|"
                          "dec|cmpxchg|min|max|and|or|xor)|(read_|write_)?mem_fence|printf",
  [CLX_BUILTIN_BARRIER] =
      "barrier|(work|sub)_group_\\w+|async_work_group_(strided_)?copy|wait_group_events",
};

static const char constant_pattern[] =
    "true|false|NULL|MAXFLOAT|HUGE_VALF?|INFINITY|NAN|FP_ILOGB(0|NAN)|CHAR_BIT|"
    "(S?CHAR|UCHAR|U?SHRT|U?INT|U?LONG)_(MIN|MAX)|CLK_\\w+|CL_VERSION_\\d_\\d|"
    "__OPENCL_(C_)?VERSION__|(FLT|DBL|HALF)_(DIG|MANT_DIG|(MAX|MIN)((_10)?_EXP)?|RADIX|EPSILON)|"
    "M_(E|LOG(2|10)E|LN(2|10)|PI(_[24])?|[12]_PI|2_SQRTPI|SQRT(1_)?2)(_[FH])?";

static const char keyword_pattern[] =
    "break|case|continue|default|do|else|enum|extern|for|goto|if|register|return|signed|"
    "sizeof|static|struct|switch|typedef|union|unsigned|vec_step|while|__attribute__|"
    "(__)?(const|inline|restrict|volatile)(__)?|"
    "(__)?(kernel|global|local|constant|private|generic|read_only|write_only|read_write)";

/* @regex is compiled on first use and kept. */
static gboolean
matches (GRegex **regex, const char *pattern, const char *name)
{
  if (g_once_init_enter (regex))
    {
      g_autofree char *whole = g_strdup_printf ("\\A(?:%s)\\z", pattern);

      g_once_init_leave (regex, g_regex_new (whole, G_REGEX_RAW, 0, NULL));
    }

  return g_regex_match (*regex, name, 0, NULL);
}

ClxBuiltin
clx_builtin_classify (const char *function)
{
  static GRegex *regexes[G_N_ELEMENTS (function_patterns)];

  for (guint i = CLX_BUILTIN_PURE; i < G_N_ELEMENTS (function_patterns); i++)
    if (matches (&regexes[i], function_patterns[i], function))
      return i;

  return CLX_BUILTIN_UNKNOWN;
}

gboolean
clx_builtin_is_constant (const char *name)
{
  static GRegex *regex;

  return matches (&regex, constant_pattern, name);
}

gboolean
clx_builtin_find_type (const char *name, ClxType *type)
{
  guint size_bytes = clx_word_is_in (name, " bool _Bool ") ? 1 : 8;

  *type = (ClxType){ 0 };

  /* Indices are held to 31 bits, so the true width of these does not matter. */
  if (clx_word_is_in (name, " size_t ptrdiff_t intptr_t uintptr_t "))
    name = "long";

  type->n_levels = clx_word_is_in (name, " image1d_t image1d_array_t image1d_buffer_t image2d_t "
                                         "image2d_array_t image2d_depth_t image3d_t ");
  if (clx_element_type_parse (name, &type->element, NULL))
    size_bytes = clx_element_type_get_size (type->element);

  type->extent = (ClxExtent){ size_bytes, size_bytes };
  return type->n_levels > 0 || type->element.width != 0 ||
         clx_word_is_in (name, " void bool _Bool sampler_t event_t cl_mem_fence_flags ");
}

gboolean
clx_builtin_is_standard (const char *name)
{
  static GRegex *regex;
  ClxType type;

  return matches (&regex, keyword_pattern, name) || clx_builtin_find_type (name, &type) ||
         clx_builtin_is_constant (name) || clx_builtin_classify (name) != CLX_BUILTIN_UNKNOWN;
}
