#include "fixture.h"

#include "clexec/source/analyse/clx-model-private.h"

static Analysed *
analyse_body (const char *before, const char *body)
{
  g_autofree char *text =
      g_strdup_printf ("#line 1 \"k.cl\"\n%s\nkernel void k (global int *a, global int *b, int n)\n"
                       "{ int i = get_global_id (0);\n%s }\n",
                       before, body);

  return analyse (text, "k");
}

/* For a and b: read, written, own element, overwritten. Then: depends on groups. */
static const char *const bodies[][3] = {
  { "", "b[i] = a[i];", "r-o- -wo! -" },
  { "", "if (i >= n) return; b[i] += a[i];", "r-o- rwo- -" },
  { "", "if (i < n) { if (a[i]) b[i] = 1; else b[i] = 2; }", "r-o- -wo! -" },
  { "", "if (a[i]) return; b[i] = 1;", "r-o- -wo- -" },
  { "", "if (i >= n || n == 3) return; b[i] = 1;", "--o- -wo- -" },
  { "", "goto end; b[i] = 1; end:;", "--o- -wo- -" },
  { "", "*(b + i) = a[a[i]];", "r--- -wo! -" },
  { "", "vstore4 (vload4 (i, a), i, b);", "r-o- -wo! -" },
  { "", "b[i] = vload2 (i, a).x + a[i];", "r--- -wo! -" },
  { "", "int j = mad24 ((int) get_global_id (1), n, i); b[j] = a[i];", "r--- -wo! -" },
  { "int at (int x) { return x; }", "b[at (i)] = a[at (i + 1)];", "r--- -wo! -" },
  { "#define AT(p, d) p[i + d]", "AT (b, 0) = AT (a, 1);", "r--- -wo! -" },
  { "#define J(x, y) x##y\n#if J (1, 0) > 9 && !defined X\n#define D 0\n#else\n#define D 1\n#endif",
    "b[i + D] = 1;", "--o- -wo! -" },
  { "#define a a\n#define V(...) __VA_ARGS__", "V (b[i] = min (a[i], 1));", "r-o- -wo! -" },
  { "", "int v = (a) ? a[i] : n; b[i] = v;", "r-o- -wo! -" },
  { "", "if (!a || NULL == b) return; if (b != 0) b[i] = a[i];", "r-o- -wo- -" },
  { "", "b[i] = a ? 1 : 2;", "--o- -wo! -" },
  { "", "b[i] = a == b ? a[i] : 0;", "r--- -w-- -" },
  { "", "(n ? a : b)[i] = 1;", "-w-- -w-- -" },
  { "#define S(x) sizeof #x", "b[i] = S (a[0]++);", "--o- -wo! -" },
  { "", "i++; b[i] = 1;", "--o- -w-- -" },
  { "", "int *p = &i; *p = 0; b[i] = 1;", "--o- -w-- -" },
  { "", "{ int i = 0; b[i] = 1; }", "--o- -w-- -" },
  { "", "{ int a[1]; a[0] = 1; b[i] = a[0]; }", "--o- -wo! -" },
  { "", "short j = i; b[j] = 1;", "--o- -w-- -" },
  { "", "b++; b[i] = 1;", "--o- -w-- -" },
  { "", "b = a; b[i] = 1;", "-w-- ---- -" },
  { "", "global int *p = n ? a : 0; p[1] = b[i];", "-w-- r-o- -" },
  { "", "(&a[i])[1] = 1;", "-w-- --o- -" },
  { "", "((global char *) a)[i] = 1;", "-wo! --o- -" },
  { "", "ulong p = (ulong) a; *(global int *) p = 1;", "rw-- --o- -" },
  { "", "struct { global int *p; } s = { a }; s.p[0] = 1;", "rw-- --o- -" },
  { "", "global int *p, **q = &p; *q = a; p[0] = 1;", "rw-- --o- -" },
  { "typedef struct { int v[2]; } S;", "global int *p = ((global S *) a)->v; *p = 1;",
    "-w-- --o- -" },
  { "int get (global int *p) { return *p; } void put (global int *p, int v) { *p = v; }",
    "put (b, get (a));", "r--- -w-- -" },
  { "void f (const global int *p) { *(global int *) p = 1; }", "f (a);", "-w-- --o- -" },
  { "kernel void j (global int *p) { p[get_local_id (0)] = 1; }", "j (a);", "-w-- --o- g" },
  { "void unused (void) { barrier (0); __asm__ volatile (\"\" :::); }", "b[i] = 1;",
    "--o- -wo! -" },
  { "", "({ i++; a; })[0] = 1; b[i] = 1;", "-w-- -w-- -" },
  { "kernel __attribute__ ((reqd_work_group_size (8, 1, 1))) void k (global int *, global int *, "
    "int);",
    "b[i] = 1;", "--o- -wo! g" },
  { "kernel void fract (int x, global int *p) {}", "fract (1.5f, a);", "rw-- rw-- g" },
  { "", "for (int c = 0; c < 3; c++) b[3 * i + c] = a[i + c * n];", "r-o- -wo! -" },
  { "", "global int *p = b + 2 * i; *p++ = 1; *p = a[n - 1 - i];", "r-o- -wo! -" },
  { "void put (global int *p, int j) { p[j] = 1; }", "put (a, i); put (b + i, 1);", "-wo! -w-- -" },
  { "", "b[get_group_id (0) * get_local_size (0) + get_local_id (0)] = 1;", "--o- -wo! -" },
  { "", "int t = 0; while (n--) if (a[i]) { t = get_local_id (0); break; } b[i] = t;",
    "r-o- -wo! g" },
  { "", "for (; i < n; i += get_global_size (0)) b[i] = a[i];", "r-o- -wo! -" },
  { "", "global int *p = 0, *q = a; while (n--) { if (p) *p = 1; p = q; q = b; }", "-w-- -w-- -" },
  { "", "global int *p; goto set; use: *p = 1; return; set: p = a; goto use;", "-w-- --o- -" },
  { "", "switch (n) { case 0: i++; case 1: b[i] = 1; }", "--o- -w-- -" },
  { "", "if (a[i]) { b[i] = 1; return; } b[i] = 2; b[i]++;", "r-o- rwo! -" },
  { "", "b[i] = a[b - a];", "rw-- rw-- -" },
  { "", "atomic_inc (&a[0]);", "rw-- --o- g" },
  { "", "local int s; b[i] = 1;", "--o- -wo! g" },
  { "", "b[i] = sub_group_reduce_add (1);", "--o- -wo! g" },
  { "", "printf (\"x\");", "--o- --o- g" },
  { "", "__asm__ (\"nop\");", "rw-- rw-- g" },
  { "", "b[i] = FROM_FLAGS;", "rw-- rw-- g" },
  { "#if __has_builtin (x)\n#endif", "b[i] = 1;", "rw-- rw-- g" },
};

/* Whether 9 items are sure to pass the end of a, which has 8 ints, when n is 9. */
static const struct
{
  const char *body;
  gboolean overruns;
} reaches[] = {
  { "b[i] = a[i];", TRUE },
  { "if (i >= n) return; int v = 2 * a[i]; if (v) b[i] = v;", TRUE },
  { "if (a[i] > 0 && n) b[i] = 1;", TRUE },
  { "if (b[i]) a[i] = 1; else a[i] = 2;", TRUE },
  { "if (i < 5) b[i] = vload2 (i, a).x;", TRUE },
  { "if (i < 4) b[i] = vload2 (i, a).x;", FALSE },
  { "if (i < 8) b[i] = a[i];", FALSE },
  { "if (i < n - 1) b[i] = a[i];", FALSE },
  { "if (i > 7) return; b[i] = a[i];", FALSE },
  { "b[i] = 0; if (i == 8) return; a[i] = 1;", FALSE },
  { "b[i] = 0; { if (i == 8) return; } a[i] = 1;", FALSE },
  { "b[i] = i < 8 ? a[i] : 0;", FALSE },
  { "b[i] = i < 8 && a[i];", FALSE },
  { "b[i] = i == 8 || a[i];", FALSE },
  { "if (!a) return; b[i] = a ? a[i] : 0;", TRUE },
  { "if (a) return; b[i] = a[i];", FALSE },
  { "for (int c = 0; c < 2; c++) if (i < 5) a[2 * i + c] = 0;", TRUE },
  { "for (int c = 0; c < 2; c++) if (i < 4) a[2 * i + c] = 0;", FALSE },
  { "for (int c = 0; c < 2; c++) if (2 * i + c < 8) a[2 * i + c] = 0;", FALSE },
  { "b[i] = sizeof a[i];", FALSE },
  { "b[i] = vec_step (a[i]);", FALSE },
  { "for (int k = i; k < 8; k++) a[i]++;", FALSE },
  { "switch (i) { case 0: a[i] = 1; }", FALSE },
  { "do { if (i == 8) break; a[i] = 1; } while (0);", FALSE },
  { "if (i == 8) goto end; a[i] = 1; end:;", FALSE },
  { "b[i] = 0; if (i != 8) a[i] = 1;", FALSE },
  { "b[i] = ({ if (i == 8) return; 1; }) + a[i];", FALSE },
  { "a[i] = ({ if (i == 8) return; 1; });", FALSE },
  { "a[i] += ({ if (i == 8) return; 1; });", FALSE },
};

static void
test_reach (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (reaches); i++)
    {
      g_autoptr (Analysed) kernel = analyse_body ("", reaches[i].body);
      const ClxAmount amounts[] = { { TRUE, { 32 } }, { TRUE, { 36 } }, { TRUE, { 9 } } };
      ClxLaunchShape shape = { { 9, 1, 1 }, .amounts = amounts };
      guint culprit;

      if (clx_check_overrun (kernel->facts, &shape, &culprit, NULL) == reaches[i].overruns)
        g_test_fail_printf ("%s", reaches[i].body);
    }
}

static void
test_bodies (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (bodies); i++)
    {
      g_autoptr (Analysed) kernel = analyse_body (bodies[i][0], bodies[i][1]);
      g_autoptr (GString) found = g_string_new (NULL);

      for (guint j = 0; j < 2 && kernel->facts->n_parameters == 0; j++)
        g_string_append (found, "rw-- ");
      for (guint j = 0; j < 2 && kernel->facts->n_parameters > 0; j++)
        {
          const ClxParameterFacts *facts = &kernel->facts->parameters[j];

          g_string_append_printf (found, "%c%c%c%c ", "-r"[facts->read], "-w"[facts->written],
                                  "-o"[facts->own_element], "-!"[facts->overwritten]);
        }

      g_string_append_c (found, "-g"[kernel->facts->depends_on_groups]);
      if (!g_str_equal (found->str, bodies[i][2]))
        g_test_fail_printf ("%s: %s, not %s", bodies[i][1], found->str, bodies[i][2]);
    }
}

static void
test_reason (void)
{
  g_autoptr (Analysed) kernel = analyse_body ("", "b[i] = a[i + 1];");

  g_assert_cmpstr (kernel->facts->reason, ==,
                   "k() may reach other items’ elements of “a” (k.cl:4)");
}

/* Each holds in an #if. */
static const char *const truths[] = {
  "1 + 2 * 3 == 7 && (1 + 2) * 3 == 9 && 7 - 2 - 1 == 4",
  "-7 / 2 == -3 && -7 % 2 == -1 && 7u % 4 == 3",
  "1 << 40 == 0x10000000000 && -8 >> 1 == -4 && -8 >> 1u < 0",
  "(6 & 3) == 2 && (6 | 3) == 7 && (6 ^ 3) == 5 && ~0 == -1 && +1 == !0",
  "-1 < 0 && 1 <= 1 && 1 >= 1 && 1 != 2 && !(1 < 1) && !(2 <= 1) && !(1 != 1)",
  "(0 ? 1 : 2) == 2 && (1 ? 0 ? 3 : 4 : 5) == 4",
  "(1 || 1 / 0) && !(0 && 1 / 0) && (1 ? 1 : 1 << 64)",
  "010 == 8 && 0xfUL == 15 && !defined (NOTHING)",
};

/* "1" or "0" for the branch that is taken, or "?". */
static const char *
evaluate (const char *format, const char *condition)
{
  g_autoptr (GString) before = g_string_new ("#if @\n#define D 0\n#else\n#define D 1\n#endif");

  g_string_replace (before, "@", format, 1);
  g_string_replace (before, "@", condition, 1);

  g_autoptr (Analysed) kernel = analyse_body (before->str, "b[i + D] = 1;");
  return kernel->facts->depends_on_groups ? "?" : kernel->facts->elementwise ? "1" : "0";
}

static void
test_conditions (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (truths); i++)
    if (*evaluate ("@", truths[i]) != '1' || *evaluate ("!(@)", truths[i]) != '0')
      g_test_fail_printf ("%s", truths[i]);

  g_assert_cmpstr (evaluate ("@", "1 / 0"), ==, "?");
  g_assert_cmpstr (evaluate ("@", "1 << 64"), ==, "?");
  g_assert_cmpstr (evaluate ("@", "~0UL == 0xFFFFFFFFFFFFFFFFUL"), ==, "?");
  g_assert_cmpstr (evaluate ("@", "-8u >> 63 == 1"), ==, "?");
  g_assert_cmpstr (evaluate ("@", "(1 << 62) * 4 > 0"), ==, "?");
  g_assert_cmpstr (evaluate ("@", "(1"), ==, "?");
  g_assert_cmpstr (evaluate ("@", "1 ? 1"), ==, "?");
}

static void
test_pragmas (void)
{
  g_autoptr (Analysed) packed = analyse_body ("#pragma pack (1)", "b[i] = a[i];");
  g_autoptr (Analysed) exact = analyse_body ("#pragma clang fp contract (off)", "b[i] = a[i];");
  g_autoptr (Analysed) inner = analyse_body (
      "void f (void) {\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n}", "b[i] = a[i];");
  g_autoptr (Analysed) hidden =
      analyse_body ("void f (void) { _Pragma (\"pack (1)\") }", "b[i] = a[i];");
  g_autoptr (Analysed) unrolled = analyse_body ("", "#pragma unroll\nwhile (n--) b[i]++;");

  g_assert_nonnull (strstr (packed->facts->reason, "a pragma that would reach other code"));
  g_assert_nonnull (exact->facts->reason);
  g_assert_nonnull (inner->facts->reason);
  g_assert_nonnull (strstr (hidden->facts->reason, "not understood"));
  g_assert_true (unrolled->facts->elementwise);
}

static void
test_bounds (void)
{
  g_autoptr (GString) macros = g_string_new ("#define M0 1\n");
  g_autofree char *parentheses = g_strnfill (100000, '(');

  for (guint i = 1; i <= 40; i++)
    g_string_append_printf (macros, "#define M%u M%u + M%u\n", i, i - 1, i - 1);

  g_autoptr (Analysed) wide = analyse_body (macros->str, "b[i] = M40;");
  g_autoptr (Analysed) tall = analyse_body (macros->str, "b[i] = M14;");
  g_autoptr (Analysed) deep = analyse_body ("", parentheses);
  g_assert_true (wide->facts->depends_on_groups);
  g_assert_true (tall->facts->depends_on_groups);
  g_assert_true (deep->facts->depends_on_groups);
}

/* Expanded in full, these helpers would make 2⁴⁰ calls. */
static void
test_nested_helpers (void)
{
  g_autoptr (GString) helpers = g_string_new ("void f0 (global int *p) { *p = 1; }\n");

  for (guint i = 1; i <= 40; i++)
    g_string_append_printf (helpers, "void f%u (global int *p) { f%u (p); f%u (p); }\n", i, i - 1,
                            i - 1);

  g_autoptr (Analysed) kernel = analyse_body (helpers->str, "f40 (a + i); b[i] = 1;");
  g_assert_cmpuint (kernel->facts->model->expansions->len, <, CLX_MAX_VISITED_NODES);
  g_assert_true (kernel->facts->parameters[0].read && kernel->facts->parameters[0].written);
  g_assert_false (kernel->facts->parameters[0].own_element);
  g_assert_true (kernel->facts->parameters[1].overwritten);
}

static void
test_private_sizes (void)
{
  static const struct
  {
    const char *before, *body;
    guint64 least_bytes, most_bytes;
  } cases[] = {
    { "", "float4 v; local int s[99]; int (*p)[99]; constant int c[] = { 1 };", 0, 0 },
    { "#define N (1 << 4)", "float3 t[N][2]; unsigned short u[3]; local int *p[2];", 534, 534 },
    { "enum { A = 3, B }; constant int C = B * 2;", "const int d = C + 1; char t[d];", 9, 9 },
    { "typedef int Row[8];", "Row r[(int) sizeof (Row) / 16]; Row *p;", 64, 64 },
    { "typedef struct S S; struct S { char c; int4 v[2]; char d; };", "S s[2]; struct S t;", 192,
      192 },
    { "", "union { int i[4]; char c[3]; } u; int t[] = { 1, 2, 3 };", 28, 28 },
    { "", "const int table[] = { 1, 2 }; b[i] = ((int[3]) { 1 })[n];", 0, 20 },
    { "void f (int p[99]) { int t[10]; } void g (void) { f (0); f (0); } void h (void) { int t[7]; "
      "}",
      "g (); f (0);", 40, 120 },
    { "typedef struct { int v[4]; } S; S f (S s) { return s; }", "S s; f (s);", 16, 48 },
    { "int f (void) { int t[10]; }", "__auto_type v = f (); __asm__ (\"\" :::); int t[5];", 60,
      CLX_UNKNOWN_BYTES },
    { "struct S { int v[9]; };", "struct S *p; __typeof__ (*p) s;", 0, CLX_UNKNOWN_BYTES },
    { "", "__builtin_alloca (64);", 0, CLX_UNKNOWN_BYTES },
    { "typedef int V __attribute__ ((vector_size (4096)));", "V v;", 0, CLX_UNKNOWN_BYTES },
    { "typedef struct { char c __attribute__ ((aligned (1024))); } S;", "S s[2];", 2048, 2048 },
    { "struct S { char c; } __attribute__ ((aligned (64)));", "struct S s[2];", 128, 128 },
    { "struct S { __attribute__ ((aligned (64))) char c, d; };", "struct S s;", 128, 128 },
    { "", "__attribute__ ((aligned (16))) int t[8]; char u[3];", 35, 35 },
    { "", "int v __attribute__ ((aligned (4096)));", 4, 4096 },
    { "", "int t[1] __attribute__ ((aligned (__LINE__)));", 0, CLX_UNKNOWN_BYTES },
    { "#pragma promote_to_registers", "int t[8];", 32, 32 },
    { "#pragma push_macro (\"N\")", "int t[8];", 0, CLX_UNKNOWN_BYTES },
    { "_Static_assert (1, \"\");", "int t[8];", 0, CLX_UNKNOWN_BYTES },
    { "void f (global atomic_int *p) { local atomic_int h[9]; }", "int t[8]; f (0);", 32, 32 },
    { "", "_Pragma (\"unroll\") for (;;) { int t[8]; }", 32, 32 },
    { "", "__attribute__ ((opencl_unroll_hint (2))) for (;;) { int t[8]; }", 32, 32 },
    { "", "int t[FROM_FLAGS], u[2];", 8, CLX_UNKNOWN_BYTES },
    { "", "int t[] = { [999] = 1 };", 0, CLX_UNKNOWN_BYTES },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Analysed) kernel = analyse_body (cases[i].before, cases[i].body);

      g_test_message ("%s", cases[i].body);
      g_assert_cmpuint (kernel->facts->private_size.least_bytes, ==, cases[i].least_bytes);
      g_assert_cmpuint (kernel->facts->private_size.most_bytes, ==, cases[i].most_bytes);
    }
}

#define OVERLOADED "__attribute__ ((overloadable)) "

static void
test_recursion (void)
{
  static const char *const cases[][3] = {
    { "int f (int v) { return v ? f (v - 1) - v : 0; }", "f (n);", "k.cl:1: " },
    { "int g (int); int f (int v) { return g (v); } int g (int v) { return -f (v); }", "g (n);",
      "k() reaches the cycle g() → f() → g()" },
    { "", "k (a, b, n); *a = 1;", "k() → k()" },
    { "int f (int v) { return v ? (f (v - 1)) : 0; }", "f (n);" },
    { "int f (int v) { while (v) if (v & 1) return f (v / 2); return 0; }", "f (n);" },
    { "void f (global int *p) { if (*p) { f (p + 1); return; } if (p[1]) f (p + 2); }", "f (a);" },
    { "int g (int); int f (int v) { return g (v); } int g (int v) { return f (v); }", "g (n);" },
    { "int f (int); int g (int v) { return f (v); } int h (int v) { return g (v); }"
      "int f (int v) { return v ? g (v) : -h (v); }",
      "f (n);", "f() → h() → g() → f()" },
    { "int f (int v) { return f (v) ? 1 : 0; }", "f (n);", "f() → f()" },
    { "int f (int v) { return f (f (v)); }", "f (n);", "f() → f()" },
    { "void f (int v) { while (v--) f (v); }", "f (n);", "f() → f()" },
    { "int f (int v) { return v ? f (v - 1) : 0.5f * v; }", "f (n);", "f() → f()" },
    { "int f (int *p) { int v = *p; return f (&v); }", "f (&n);", "f() → f()" },
    { "int f (int *p) { int t[2]; return f (t); }", "f (&n);", "f() → f()" },
    { OVERLOADED "int f (int v) { return -f (abs (v)); }", "f (n);", "f() → f()" },
    { OVERLOADED "int f (int v) { return -f (v - 1); }" OVERLOADED "int f (uint v) { return 1; }",
      "f (a[i]);", "f() → f()" },
    { OVERLOADED "int f (int v) { return -f (v - 1); }" OVERLOADED "int f (uint v) { return 1; }",
      "f ((uint) n);" },
    { OVERLOADED "int f (int v) { return v; }" OVERLOADED "int f (char v) { return -f (v + v); }",
      "f ((char) n);" },
    { OVERLOADED "int popcount (bool v) { return -popcount ((int) v); }", "popcount ((bool) n);" },
    { "void f (void) { __asm__ volatile (\"\" :::); f (); }", "f ();", "f() → f()" },
    { "int f (int v) { return f (v); }", "b[i] = 1;" },
    { "int f (void) { return 1; } int g (void) { return f () + f (); }", "f (); g ();" },
    { "int f (int v) { return sizeof (f (v)) + __alignof__ (f (v)); }", "f (n);" },
    { "int f (int v) { int f = v; return f; }", "f (n);" },
    { "int f (int v) {\n#if 0\nf (v);\n#endif\nreturn v; }", "f (n);" },
    { OVERLOADED "int f (int v) { return v; }" OVERLOADED "int f (int2 v) { return -f (v.x); }",
      "f ((int2) n);" },
    { "kernel void fract (global float *p) { fract (*p, p); }", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Analysed) kernel = analyse_body (cases[i][0], cases[i][1]);
      g_autoptr (GError) error = NULL;

      if (clx_translation_unit_check_recursion (kernel->unit, "k", TRUE, &error)
              ? cases[i][2] != NULL
              : cases[i][2] == NULL || strstr (error->message, cases[i][2]) == NULL)
        g_test_fail_printf ("%s: %s", cases[i][0], error != NULL ? error->message : "accepted");
    }
}

/* The element-wise kernels of @text, in order. */
static char *
list_elementwise (const char *text, guint *n_kernels, guint *n_unknown)
{
  g_autoptr (ClxTranslationUnit) unit = clx_translation_unit_new (text, NULL);
  GString *names = g_string_new (NULL);

  g_assert_cmpstr (unit->failure, ==, NULL);
  for (guint i = 0; i < unit->declarations->len; i++)
    {
      const ClxSourceDeclaration *declaration = unit->declarations->pdata[i];
      g_autoptr (GPtrArray) parameters =
          g_ptr_array_new_with_free_func ((GDestroyNotify) clx_parameter_unref);
      const ClxSymbol *function = declaration->function;

      if (function == NULL || !clx_token_is_in (declaration->first, " kernel __kernel "))
        continue;

      for (guint j = 0; j < function->parameters->len; j++)
        g_ptr_array_add (parameters, describe_parameter (function->parameters->pdata[j]));

      g_autoptr (ClxKernelFacts) facts = clx_kernel_facts_new (
          unit, function->name->text, (ClxParameter **) parameters->pdata, parameters->len);
      g_assert_true (
          clx_translation_unit_check_recursion (unit, function->name->text, FALSE, NULL));
      g_assert_cmpuint (facts->private_size.most_bytes, <, 65536);
      if (facts->elementwise)
        g_string_append_printf (names, "%s ", function->name->text);
      else if (strstr (facts->reason, "not understood") != NULL)
        {
          g_test_message ("%s", facts->reason);
          ++*n_unknown;
        }
      ++*n_kernels;
    }

  return g_strchomp (g_string_free (names, FALSE));
}

static void
test_package (gconstpointer folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint n_kernels = 0, n_unknown = 0, n_elementwise = 0;
  const char *name;

  g_assert_nonnull (dir);
  while ((name = g_dir_read_name (dir)) != NULL)
    {
      const char *expected = "";

      if (!g_str_has_suffix (name, ".cl") || g_str_equal (name, "ocl-1liner-skel.cl"))
        continue;

      g_autofree char *text = assemble_packaged (folder, name);
      g_autofree char *found = list_elementwise (text, &n_kernels, &n_unknown);
      for (guint i = 0; i < G_N_ELEMENTS (ufo_elementwise); i++)
        if (g_str_equal (name, ufo_elementwise[i][0]))
          expected = ufo_elementwise[i][1];

      g_auto (GStrv) wanted = g_strsplit (expected, " ", -1), have = g_strsplit (found, " ", -1);
      for (guint i = 0; g_str_equal (folder, UFO_FOLDER) && wanted[i] != NULL; i++)
        if (!g_strv_contains ((const char *const *) have, wanted[i]))
          g_test_fail_printf ("%s: found “%s”, without %s", name, found, wanted[i]);

      n_elementwise += g_strv_length (have);
      if (*found != '\0')
        g_test_message ("%s: %s", name, found);
    }

  g_test_message ("%u kernels, %u element-wise", n_kernels, n_elementwise);
  g_assert_cmpuint (n_elementwise, >=, g_str_equal (folder, UFO_FOLDER) ? 40 : 110);
  g_assert_cmpuint (n_kernels, >, 80);
  g_assert_cmpuint (n_unknown, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/source/analysis/finds-accesses-and-groups", test_bodies);
  g_test_add_func ("/source/analysis/computes-conditions-as-c-does", test_conditions);
  g_test_add_func ("/source/analysis/names-the-line", test_reason);
  g_test_add_func ("/source/analysis/keeps-pragmas-from-other-programs", test_pragmas);
  g_test_add_func ("/source/analysis/gives-up-on-huge-input", test_bounds);
  g_test_add_func ("/source/analysis/gives-up-on-nested-helpers", test_nested_helpers);
  g_test_add_data_func ("/source/analysis/reads-ufo", UFO_FOLDER, test_package);
  g_test_add_data_func ("/source/analysis/reads-darktable", "/usr/share/darktable/kernels",
                        test_package);
  g_test_add_func ("/source/analysis/finds-only-sure-overruns", test_reach);
  g_test_add_func ("/source/analysis/measures-private-arrays", test_private_sizes);
  g_test_add_func ("/source/analysis/finds-only-sure-recursion", test_recursion);
  return g_test_run ();
}
