/* Has clang confirm the type that the parser gives each expression, and each constant's value. The
 * program is written out again with static assertions beside every full expression. */

#include "../fixture.h"

#include "tests/support/clx-fixture.h"

#define PRELUDE                                                                                    \
  "#define IS(e, T) __builtin_types_compatible_p (__typeof__ (e), T)\n"                            \
  "#define HAS(e, Q) IS (&(e), Q __typeof__ ((0, e)) *)\n"                                         \
  "#define CLASS(e) __builtin_classify_type (e)\n"                                                 \
  "#define EQUALS(e, v) (__builtin_constant_p (e) ? (e) == (v) : 0)\n"

typedef struct
{
  GString *text;
  const ClxToken *next; /* the first that is not yet in the text */
  guint n_expressions;
  guint n_unknown;
} Writer;

static char *
spell (const ClxNode *node)
{
  GString *text = g_string_new ("(");

  for (const ClxToken *token = node->first; token <= node->last; token++)
    g_string_append_printf (text, "%s ", token->text);

  return g_string_free (g_string_append_c (text, ')'), FALSE);
}

static void
write_qualifier_check (GString *out, const char *object, const ClxType *type)
{
  static const char *const spaces[] = { "private", "global", "constant", "local" };

  if (type->kind == CLX_KIND_NUMBER || type->kind == CLX_KIND_POINTER ||
      (type->kind == CLX_KIND_RECORD && type->record->members != NULL))
    g_string_append_printf (out, " && HAS (%s, %s %s %s)", object, spaces[type->space],
                            type->is_const ? "const" : "", type->is_volatile ? "volatile" : "");
}

static void
write_type_check (GString *out, const char *e, const ClxType *type)
{
  g_autofree char *target = g_strdup_printf ("(*%s)", e);

  if (type->is_enum)
    g_string_append_printf (out, " && (IS (%s, int) || IS (%s, uint))", e, e);
  else if (type->kind == CLX_KIND_NUMBER)
    g_string_append_printf (out, " && IS (%s, %s)", e, clx_element_type_get_name (type->element));
  else if (type->kind == CLX_KIND_BOOL || type->kind == CLX_KIND_VOID)
    g_string_append_printf (out, " && IS (%s, %s)", e,
                            type->kind == CLX_KIND_BOOL ? "bool" : "void");
  else if (type->kind == CLX_KIND_RECORD && type->record->members != NULL)
    g_string_append_printf (out, " && CLASS (%s) >= 12 && sizeof %s <= %" G_GUINT64_FORMAT "ul", e,
                            e, clx_type_get_extent (type).size_bytes);
  else if (type->image_dims != 0)
    g_string_append_printf (out, " && IS (get_image_dim (%s), int%u)", e, 2 * type->image_dims - 2);
  else if (type->target != NULL)
    g_string_append_printf (out, " && %sIS (%s, __typeof__ (%s + 0))",
                            type->kind == CLX_KIND_ARRAY ? "!" : "", e, e);

  if (type->kind == CLX_KIND_ARRAY && type->length != CLX_UNKNOWN_BYTES)
    g_string_append_printf (out, " && sizeof %s == %" G_GUINT64_FORMAT " * sizeof %s", e,
                            type->length, target);
  if (type->target != NULL && type->target->kind != CLX_KIND_VOID)
    {
      write_type_check (out, target, type->target);
      write_qualifier_check (out, target, type->target);
    }
}

static gboolean
has_address (const ClxNode *node)
{
  if (node->child == NULL)
    return node->kind == CLX_NODE_NAME && node->symbol != NULL &&
           node->symbol->kind != CLX_SYMBOL_ENUMERATOR;
  if (node->kind == CLX_NODE_MEMBER)
    return node->child->type->kind == CLX_KIND_RECORD && has_address (node->child);

  return node->kind == CLX_NODE_DEREFERENCE ||
         (node->kind == CLX_NODE_INDEX && !clx_type_is_vector (node->child->type));
}

static void
write_checks (Writer *self, const ClxNode *node)
{
  g_autofree char *e = spell (node);
  ClxConstant constant = clx_node_evaluate (node);

  if (node->kind == CLX_NODE_BLOCK)
    return;
  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    write_checks (self, child);
  if (node->kind == CLX_NODE_BRACES || clx_node_is (node, CLX_NODE_DEREFERENCE, "->"))
    return;

  self->n_expressions++;
  self->n_unknown += node->type->kind == CLX_KIND_UNKNOWN;
  if (node->type->kind == CLX_KIND_UNKNOWN)
    g_test_message ("%s:%u: no type for %.60s", node->token->file, node->token->line, e);

  g_string_append (self->text, "\n_Static_assert (1");
  write_type_check (self->text, e, node->type);
  if (has_address (node))
    write_qualifier_check (self->text, e, node->type);
  if (constant.certainty == CLX_EXACT)
    g_string_append_printf (self->text, " && EQUALS (%s, %" G_GINT64_FORMAT "l)", e,
                            constant.value);
  g_string_append (self->text, ", \"\");");
}

static void
copy_until (Writer *self, const ClxToken *end)
{
  for (; self->next < end; self->next++)
    g_string_append_printf (self->text, "%s%s\n",
                            self->next->pragmas != NULL ? self->next->pragmas : "",
                            self->next->text);
}

static void
write_statement (Writer *self, const ClxNode *node)
{
  if (node->kind == CLX_NODE_EMPTY || node->type->kind == CLX_KIND_SAMPLER)
    return;

  if (node->kind < CLX_NODE_BRACES)
    {
      copy_until (self, node->first);
      g_string_append (self->text, "__builtin_choose_expr (0, sizeof (({");
      write_checks (self, node);
      g_string_append (self->text, "0; })), (");
      copy_until (self, node->last + 1);
      g_string_append (self->text, "))");
      return;
    }

  if (clx_node_is (node, CLX_NODE_LOOP, "do"))
    write_statement (self, node->last_child);
  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    if (child->first >= self->next && child->token->kind != CLX_TOKEN_STRING &&
        (node->kind != CLX_NODE_DECLARE || node->symbol->type->kind != CLX_KIND_SAMPLER))
      write_statement (self, child);
}

static void
assert_compiles (const char *name, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *log = NULL;
  g_autoptr (GSubprocess) clang =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, &error,
                        "clang", "-xcl", "-cl-std=CL1.2", "-target", "spir64", "-fsyntax-only",
                        "-w", "-fmacro-backtrace-limit=1", "-", NULL);

  g_assert_no_error (error);
  g_subprocess_communicate_utf8 (clang, text, NULL, NULL, &log, &error);
  g_assert_no_error (error);
  if (!g_subprocess_get_successful (clang))
    g_test_fail_printf ("%s: %.6000s", name, log);
}

static void
check (Writer *self, const char *name, const char *source)
{
  g_autoptr (GHashTable) macros = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (ClxTranslationUnit) unit = NULL;
  g_autoptr (GString) text = g_string_new (PRELUDE);

  g_hash_table_insert (macros, (gpointer) "M_PI_F", (gpointer) "");
  unit = clx_translation_unit_new (source, macros);
  g_assert_cmpstr (unit->failure, ==, NULL);
  self->text = text;
  self->next = clx_tokens_get (unit->tokens);
  for (guint i = 0; i < unit->declarations->len; i++)
    {
      const ClxSourceDeclaration *declaration = unit->declarations->pdata[i];

      g_assert_false (declaration->has_gaps);
      if (declaration->body != NULL)
        write_statement (self, declaration->body);
      copy_until (self, declaration->last + 1);
    }

  assert_compiles (name, text->str);
  self->text = NULL;
}

static const char declarations[] =
    "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
    "typedef global float *Row; typedef local int Shared; typedef uchar Pixel[3];\n"
    "typedef struct Later Later; struct Later { float x[2]; Later *next; global int *p; };\n"
    "struct Outer { int a; union { float4 v; struct { short lo; const long hi; }; }; char x; };\n"
    "typedef enum { LOW = -2, NEXT, HIGH = NEXT + 8u, BITS = 1 << 33 } Level;\n"
    "enum { SMALL = 1, SIGN = 0x80000000 };\n"
    "constant short table[][2] = { { 1, 2 }, { 3, 4 }, { 5, 6 } };\n"
    "constant uchar narrow = 300; constant uint wrapped = (4294967295u + 9u) / 4;\n"
    "global float *advance (Row r) { return r + 1; } Later make (void);\n"
    "void k (Row row, const global Pixel *pixels, global float (*rows)[4], int array[2][3],\n"
    "  global Later *later, constant struct Outer *outer, volatile Shared *shared,\n"
    "  global float4 *q, image2d_t plane, image3d_t cube, sampler_t sampler, global half *halves,\n"
    "  char c, uchar uc, short s, ushort us, int i, uint u, long l, ulong ul, size_t z, bool b,\n"
    "  half h, float f, double d, Level level, char4 c4, int2 i2, uint3 u3, float8 f8, double2 d2)";

static const char *const awkward[] = {
  "1; 1u; 1L; 1ul; 2147483647; 2147483648; 0x80000000; 0x100000000; 037777777777; 4294967296u;"
  "0xffffffffffffffff; 'a'; 1.0; 1.f; 1e3; 0x1p3f; 0xef; 1.0h; i = sizeof \"ab\" \"c\"; true;",
  "c + uc; us * us; i + u; u + l; l + ul; z + i; z + l; b + b; -uc; ~b; !f; h + h; h + i; f + d;"
  "uc << l; u >> 1; l << c; f < d; z == 0; level + 1; level + u; level + l; +level; c++; --uc;"
  "uc += f; s = d; (c, us); sizeof c; sizeof (Later); vec_step (u3); (uchar) i; (const int) f;",
  "c4 + c4; -c4; c4 << 1; 2 * i2; c4 < c4; f8 == 1; d2 > d2; !u3; i2 && i2; u3.lo; u3.hi; i2.odd;"
  "f8.even.hi; f8.s7; f8.S012; u3.zzxy; u3[1]; (int4) (i2, 1, 2).w; (float4) (f).x; (int2) i;"
  "(float4) (float) i; (int2) ((i, u)); (int2) { 1, 2 }.y;",
  "i ? c : s; i ? f : l; i ? row : 0; i ? 0 : row; i ? (void *) 0 : row; i ? *pixels : pixels[1];"
  "i ? row : (const global float *) row; i ? row : (global void *) row; i ? i2 : 0; i2 ? 1 : 2;"
  "i2 ? f : f; i ? *later : make (); i ? b : b;",
  "row[i]; i[row]; *row; row + 1; 1 + row; row - row; row < row; !row; &row; &row[1]; row++;"
  "pixels[i]; pixels[i][1]; *pixels + 1; &pixels[i]; rows[1][2]; *rows; array; array[1]; **array;"
  "shared[1]; advance (row)[1]; table; table[1][0]; (global int (*)[2][3]) row; q[i].x; q->yz;",
  "later->x; later[i].x[1]; later->next->p[2]; make ().p; outer->v.x; outer->lo; outer->hi;"
  "outer->x; &outer->a; ((struct Outer) { 1 }).hi; ",
  "struct Outer { double a; } inner; inner.a; outer->a; { struct Outer; struct Outer *p;"
  "struct Outer { uchar a; }; p->a; } struct Outer again; again.a;",
  "int *p[3], (*r)[3], *(*t[2])[4], (v), w[] = { 1, 2 }; p; r; t; v; w; global int *const g = 0; g;"
  "unsigned short int a; long unsigned e; signed short j; unsigned m; a; e; j; m; int Row = 1; "
  "Row;",
  "SMALL; SIGN; LOW; NEXT; HIGH; BITS; narrow; wrapped; const char minus = 200; minus; -1 < 1u; -7 "
  "/ 2; -7 % 2;"
  "1 << 35; 0u - 1; (short) 70000; -8 >> 1; ~0u; LOW ? 3 : 4; sizeof table; sizeof (float3);"
  "const int n = HIGH - 4; float sized[n * 2]; sized;",
  "get_global_id (0); get_work_dim (); get_group_id (1); min (c, c); max (z, z); min (i2, 1);"
  "clamp (f8, 0.f, 1.f); abs (c); abs (i2); abs_diff (l, l); mad24 (i, i, i); mul24 (s, s);"
  "mul24 (u3, u3); select (c, c, uc); select (i2, i2, i2); pow (f, 2); step (f, f8); dot (d2, d2);"
  "isnan (d2); isnan (d); any (c4); frexp (f, &i); native_sin (f8); convert_uchar4_sat_rte (c4);"
  "as_float (i); vload3 (0, row); vload2 (0, *pixels); vload_half4 (0, halves); atomic_inc "
  "(shared);"
  "read_imagef (plane, i2); read_imageui (plane, sampler, i2); get_image_width (cube); M_PI;"
  "get_image_dim (cube); M_PI_F; UINT_MAX; FLT_MAX; barrier (CLK_LOCAL_MEM_FENCE);",
  "do i++; while (i < u); for (int j = 0, m = j; j < m; j++) switch (j) { case HIGH: l; default:; }"
  "({ int j = 1; row + j; })[1];",
};

static void
test_awkward (void)
{
  g_autoptr (GString) source = g_string_new (declarations);
  Writer writer = { 0 };

  g_string_append (source, "{\n");
  for (guint i = 0; i < G_N_ELEMENTS (awkward); i++)
    g_string_append_printf (source, "{ %s }\n", awkward[i]);

  check (&writer, "awkward", g_string_append (source, "}\n")->str);
  g_assert_cmpuint (writer.n_expressions, >, 500);
  g_assert_cmpuint (writer.n_unknown, ==, 0);
}

/* Where compilers may differ, there is no answer. */
static void
test_doubts (void)
{
  g_autoptr (ClxTranslationUnit) unit = clx_translation_unit_new (
      "enum __attribute__ ((packed)) Small { A }; enum Wide { B = 1l << 40 }; struct S { int i; };"
      "void f (enum Small small, enum Wide wide, long long ll, int i, uint u) {"
      "  small; wide; B; ll; 1ll; min (i, u);"
      "  sizeof (struct S); sizeof (int *); (size_t) -1; (size_t) 1 << 32; 1 / 0; }",
      NULL);
  const ClxSymbol *function = g_hash_table_lookup (unit->file_scope, "f");
  guint i = 0;

  for (const ClxNode *node = function->body->child; node != NULL; node = node->next, i++)
    {
      g_assert_cmpint (node->type->kind, ==, i < 6 ? CLX_KIND_UNKNOWN : CLX_KIND_NUMBER);
      g_assert_cmpint (clx_node_evaluate (node).certainty, !=, CLX_EXACT);
    }

  g_assert_cmpuint (i, ==, 11);
}

/* A quick run takes the files whose names are in @quick. */
static void
check_package (const char *folder, const char *quick)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  Writer writer = { 0 };
  const char *name;

  g_assert_nonnull (dir);
  while ((name = g_dir_read_name (dir)) != NULL)
    if (g_str_has_suffix (name, ".cl") && !g_str_equal (name, "ocl-1liner-skel.cl") &&
        (g_test_slow () || clx_word_is_in (name, quick)))
      {
        g_autofree char *source = assemble_packaged (folder, name);

        check (&writer, name, source);
      }

  g_test_message ("%u expressions, %u without a type", writer.n_expressions, writer.n_unknown);
  g_assert_cmpuint (100 * writer.n_unknown, <, writer.n_expressions);
}

static void
test_darktable (void)
{
  check_package (get_darktable_folder (), " basic.cl demosaic_markesteijn.cl ");
}

static void
test_ufo (void)
{
  check_package (UFO_FOLDER, " backproject.cl denoise.cl dfi.cl nlm.cl reductor.cl ");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/source/types/agree-with-clang-on-awkward-cases", test_awkward);
  g_test_add_func ("/source/types/are-never-guessed", test_doubts);
  g_test_add_func ("/source/types/agree-with-clang-on-darktable", test_darktable);
  g_test_add_func ("/source/types/agree-with-clang-on-ufo", test_ufo);
  return g_test_run ();
}
