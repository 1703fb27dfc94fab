/* The names that OpenCL C defines. Lists of them are written as in a shell: “a{,b}c” is ac and abc.
 */

#include "clexec/source/parse/clx-builtin-private.h"

#define WIDTH "{2,3,4,8,16}"
#define ANY_WIDTH "{,2,3,4,8,16}"
#define ROUNDING "{,_rte,_rtn,_rtp,_rtz}"

typedef struct
{
  ClxBuiltinFunction function;
  const ClxType *constant;
  const ClxType *type;
} Meaning; /* none for a keyword */

static const struct
{
  ClxBuiltin kind;
  ClxResultRule rule;
  const char *fixed; /* the name of a type, or NULL if the result is not told */
  const char *names;
} functions[] = {
  { CLX_BUILTIN_PURE, CLX_RESULT_GENERIC, NULL,
    "{,a}{cos,sin,tan}{,h,pi} atan2{,pi} cbrt ceil copysign erf{,c} exp{,2,10,m1} fabs fdim floor "
    "fma fmax fmin fmod fract frexp hypot ldexp lgamma{,_r} log{,2,10,1p,b} mad {max,min}{,mag} "
    "modf nextafter pow{,n,r} remainder remquo rint rootn round {,r}sqrt sincos tgamma trunc "
    "{add,sub,mad}_sat {,r}hadd clamp clz ctz {mad,mul}_hi rotate popcount degrees mix radians "
    "{,smooth}step sign cross normalize bitselect" },
  { CLX_BUILTIN_PURE, CLX_RESULT_SINGLE, NULL,
    "{half,native}_{cos,divide,powr,recip,rsqrt,sqrt,sin,tan} {half,native}_{exp,log}{,2,10} "
    "fast_normalize" },
  { CLX_BUILTIN_PURE, CLX_RESULT_PROMOTED, NULL, "mad24 mul24" },
  { CLX_BUILTIN_PURE, CLX_RESULT_UNSIGNED, NULL, "abs abs_diff" },
  { CLX_BUILTIN_PURE, CLX_RESULT_SCALAR, NULL, "dot {,fast_}{distance,length}" },
  { CLX_BUILTIN_PURE, CLX_RESULT_TRUTH, NULL,
    "is{,not}equal is{greater,less}{,equal} is{lessgreater,finite,inf,nan,normal} is{,un}ordered "
    "signbit" },
  { CLX_BUILTIN_PURE, CLX_RESULT_SELECTED, NULL, "select" },
  { CLX_BUILTIN_PURE, CLX_RESULT_FIXED, "int", "any all" },
  { CLX_BUILTIN_PURE, CLX_RESULT_FIXED, NULL, "ilogb nan upsample shuffle{,2}" },
  { CLX_BUILTIN_RANGE, CLX_RESULT_FIXED, "size_t", "get_global_{id,size,offset}" },
  { CLX_BUILTIN_RANGE, CLX_RESULT_FIXED, "uint", "get_work_dim" },
  { CLX_BUILTIN_STORE, CLX_RESULT_FIXED, "void",
    "vstore" WIDTH " vstore{,a}_half" ANY_WIDTH ROUNDING },
  { CLX_BUILTIN_READ_IMAGE, CLX_RESULT_PIXEL, "float4", "read_imagef" },
  { CLX_BUILTIN_READ_IMAGE, CLX_RESULT_PIXEL, "half4", "read_imageh" },
  { CLX_BUILTIN_READ_IMAGE, CLX_RESULT_PIXEL, "int4", "read_imagei" },
  { CLX_BUILTIN_READ_IMAGE, CLX_RESULT_PIXEL, "uint4", "read_imageui" },
  { CLX_BUILTIN_WRITE_IMAGE, CLX_RESULT_FIXED, "void", "write_image{f,h,i,ui}" },
  { CLX_BUILTIN_QUERY, CLX_RESULT_FIXED, "int",
    "get_image_{width,height,depth,channel_data_type,channel_order}" },
  { CLX_BUILTIN_QUERY, CLX_RESULT_SIZES, NULL, "get_image_dim" },
  { CLX_BUILTIN_QUERY, CLX_RESULT_FIXED, "size_t", "get_image_array_size" },
  { CLX_BUILTIN_QUERY, CLX_RESULT_FIXED, "void", "prefetch" },
  { CLX_BUILTIN_GROUPED, CLX_RESULT_FIXED, "size_t",
    "get_{local_id,local_size,group_id,num_groups,enqueued_local_size} "
    "get_{global,local}_linear_id" },
  { CLX_BUILTIN_GROUPED, CLX_RESULT_TARGET, NULL,
    "atom{,ic}_{add,sub,xchg,inc,dec,cmpxchg,min,max,and,or,xor}" },
  { CLX_BUILTIN_GROUPED, CLX_RESULT_FIXED, "void", "{,read_,write_}mem_fence" },
  { CLX_BUILTIN_GROUPED, CLX_RESULT_FIXED, "int", "printf" },
  { CLX_BUILTIN_BARRIER, CLX_RESULT_FIXED, "void", "barrier wait_group_events" },
  { CLX_BUILTIN_BARRIER, CLX_RESULT_FIXED, "event_t", "async_work_group_{,strided_}copy" },
};

/* A type and the constants that have it. */
static const char *const constants[][2] = {
  { "bool", "true false" },
  { "int", "FP_ILOGB{0,NAN} CHAR_BIT {,S,U}CHAR_{MIN,MAX} {,U}SHRT_{MIN,MAX} INT_{MIN,MAX} "
           "__OPENCL_{,C_}VERSION__ {FLT,DBL,HALF}_{DIG,MANT_DIG,RADIX} "
           "{FLT,DBL,HALF}_{MAX,MIN}{,_10}_EXP" },
  { "uint", "UINT_{MIN,MAX}" },
  { "long", "LONG_{MIN,MAX}" },
  { "ulong", "ULONG_{MIN,MAX}" },
#define MATH "M_{E,LOG2E,LOG10E,LN2,LN10,PI,PI_2,PI_4,1_PI,2_PI,2_SQRTPI,SQRT2,SQRT1_2}"
  { "half", "HALF_{MAX,MIN,EPSILON} " MATH "_H" },
  { "float", "MAXFLOAT HUGE_VALF INFINITY NAN FLT_{MAX,MIN,EPSILON} " MATH "_F" },
  { "double", "HUGE_VAL DBL_{MAX,MIN,EPSILON} " MATH },
};

static const char keywords[] =
    "break case continue default do else enum extern for goto if register return signed sizeof "
    "static struct switch typedef union unsigned vec_step while __attribute__ "
    "{,__}{const,inline,restrict,volatile}{,__} "
    "{,__}{kernel,global,local,constant,private,generic,read_only,write_only,read_write}";

#define HANDLE(kind, ...) (&(const ClxType){ kind, __VA_ARGS__.extent = { 8, 8 } })

static const struct
{
  const ClxType *type;
  const char *names;
} other_types[] = {
  { &clx_void_type, "void" },
  { &clx_bool_type, "bool _Bool" },
  { &clx_size_type, "size_t uintptr_t" },
  { &clx_ptrdiff_type, "ptrdiff_t intptr_t" },
  { &clx_enum_type, "cl_mem_fence_flags" },
  { HANDLE (CLX_KIND_IMAGE, ), "image1d{,_array,_buffer}_t image2d_array_t" },
  { HANDLE (CLX_KIND_IMAGE, .image_dims = 2, ), "image2d_t" },
  { HANDLE (CLX_KIND_IMAGE, .image_dims = 3, ), "image3d_t" },
  { HANDLE (CLX_KIND_IMAGE, .is_depth_image = TRUE, ), "image2d_depth_t" },
  { HANDLE (CLX_KIND_SAMPLER, ), "sampler_t" },
  { HANDLE (CLX_KIND_OPAQUE, ), "event_t" },
};

static const ClxType *const null_type =
    HANDLE (CLX_KIND_POINTER, .target = &clx_void_type, .depth = 1, );

/* Adds the names that begin with @start and go on like @rest, up to its first space. */
static void
expand (GHashTable *table, GString *start, const char *rest, const Meaning *meaning)
{
  gsize n_plain = strcspn (rest, "{ ");
  gsize length = g_string_append_len (start, rest, n_plain)->len;

  rest += n_plain;
  if (*rest != '{')
    g_hash_table_insert (table, g_strdup (start->str), g_memdup2 (meaning, sizeof *meaning));

  for (; *rest == '{' || *rest == ','; rest += n_plain)
    {
      n_plain = strcspn (++rest, ",}");
      g_string_append_len (g_string_truncate (start, length), rest, n_plain);
      expand (table, start, strchr (rest, '}') + 1, meaning);
    }
}

static void
add_names (GHashTable *table, const char *names, Meaning meaning)
{
  g_autoptr (GString) start = g_string_new (NULL);

  for (const char *word = names; word != NULL; word = strchr (word, ' '))
    {
      word += *word == ' ';
      expand (table, g_string_truncate (start, 0), word, &meaning);
    }
}

static void
add_number (GHashTable *table, const ClxType *type)
{
  const char *name = clx_element_type_get_name (type->element);
  const char *width = name + strlen (clx_scalar_get_name (type->element.scalar));
  g_autofree char *conversions = g_strdup_printf ("as_%s convert_%s{,_sat}" ROUNDING, name, name);
  g_autofree char *half_loads = g_strconcat ("vload{,a}_half", width, NULL);
  g_autofree char *load = g_strconcat ("vload", width, NULL);

  add_names (table, name, (Meaning){ .type = type });
  add_names (table, conversions, (Meaning){ { CLX_BUILTIN_PURE, CLX_RESULT_FIXED, type } });
  if (type->element.scalar == CLX_SCALAR_FLOAT)
    add_names (table, half_loads, (Meaning){ { CLX_BUILTIN_LOAD, CLX_RESULT_FIXED, type } });
  if (type->element.scalar == CLX_SCALAR_FLOAT && type->element.width > 1)
    add_names (table, load, (Meaning){ { CLX_BUILTIN_LOAD, CLX_RESULT_LOADED, type } });
}

static const ClxType *
get_type (GHashTable *table, const char *name)
{
  return name != NULL ? ((Meaning *) g_hash_table_lookup (table, name))->type : &clx_unknown_type;
}

static GHashTable *
list_names (void)
{
  GHashTable *table = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint scalar = CLX_SCALAR_CHAR; scalar < CLX_N_SCALARS; scalar++)
    for (guint width = 1; width <= 16; width += width < 4 ? 1 : width)
      add_number (table, clx_type_get_number (scalar, width));
  for (guint i = 0; i < G_N_ELEMENTS (other_types); i++)
    add_names (table, other_types[i].names, (Meaning){ .type = other_types[i].type });
  for (guint i = 0; i < G_N_ELEMENTS (constants); i++)
    add_names (table, constants[i][1], (Meaning){ .constant = get_type (table, constants[i][0]) });
  for (guint i = 0; i < G_N_ELEMENTS (functions); i++)
    add_names (table, functions[i].names,
               (Meaning){ { functions[i].kind, functions[i].rule,
                            get_type (table, functions[i].fixed) } });

  add_names (table, "NULL", (Meaning){ .constant = null_type });
  add_names (table, keywords, (Meaning){ 0 });
  return table;
}

static const Meaning *
look_up (const char *name)
{
  static GHashTable *table;

  if (g_once_init_enter (&table))
    g_once_init_leave (&table, list_names ());

  return g_hash_table_lookup (table, name);
}

const ClxBuiltinFunction *
clx_builtin_find_function (const char *name)
{
  static const ClxBuiltinFunction unknown = { CLX_BUILTIN_UNKNOWN, .fixed = &clx_unknown_type };
  static const ClxBuiltinFunction grouped = { CLX_BUILTIN_GROUPED, .fixed = &clx_unknown_type };
  static const ClxBuiltinFunction barrier = { CLX_BUILTIN_BARRIER, .fixed = &clx_unknown_type };
  const Meaning *meaning = look_up (name);

  if (meaning != NULL && meaning->function.kind != CLX_BUILTIN_UNKNOWN)
    return &meaning->function;
  if (g_str_has_prefix (name, "get_") && strstr (name, "sub_group") != NULL)
    return &grouped;

  return g_str_has_prefix (name, "work_group_") || g_str_has_prefix (name, "sub_group_") ? &barrier
                                                                                         : &unknown;
}

const ClxType *
clx_builtin_find_constant (const char *name)
{
  const Meaning *meaning = look_up (name);

  if (g_str_has_prefix (name, "CLK_") || g_str_has_prefix (name, "CL_VERSION_"))
    return clx_type_get_number (CLX_SCALAR_INT, 1);

  return meaning != NULL ? meaning->constant : NULL;
}

const ClxType *
clx_builtin_find_type (const char *name)
{
  const Meaning *meaning = look_up (name);

  return meaning != NULL ? meaning->type : NULL;
}

gboolean
clx_builtin_is_standard (const char *name)
{
  return look_up (name) != NULL || clx_builtin_is_constant (name) ||
         clx_builtin_classify (name) != CLX_BUILTIN_UNKNOWN;
}
