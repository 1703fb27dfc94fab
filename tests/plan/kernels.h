/* The kernels of the planner's tests, analysed without a driver. Each takes (a, b, out). */

#pragma once

#include "clexec/plan/launch/clx-signature-private.h"
#include "clexec/source/analyse/clx-analysis-private.h"

#define KERNEL(name, body)                                                                         \
  "kernel void " name " (global const int *a, global const int *b, global int *out)\n"             \
  "{ size_t i = get_global_id (0); " body " }\n"

/* A stage is written like "c=a+b", with one of these signs. */
static const char signs[] = "+~@?%#&^|<";
static const char *const kernel_names[] = { "add",    "turn", "spin", "pick",   "thrice",
                                            "stride", "skip", "blur", "inside", "peak" };

/* clang-format off */
static const char source[] =
    KERNEL ("add", "out[i] = a[i] + b[i];")
    KERNEL ("turn", "out[i] = a[i ^ 1] + b[i];")
    KERNEL ("spin", "int v = a[i]; for (int j = b[i]; j > 0; j--) v ^= v >> 3; out[i] = v;")
    KERNEL ("pick", "if (a[i] > b[i]) out[i] = 1;")
    KERNEL ("thrice", "int v = a[i]; for (int j = 0; j < 3; j++) v ^= v >> 3; out[i] = v + b[i];")
    KERNEL ("stride", "for (size_t j = i; j < 100; j += get_global_size (0)) out[j] = a[j] + b[j];")
    KERNEL ("skip", "out[i] = a[i] > 0 ? b[i] : 0;")
    KERNEL ("blur", "int x = i; out[x] = a[max (x - 1, 0)] + a[min (x + 1, 999)] + b[x];")
    KERNEL ("inside", "int x = i; if (x > 0 && x < 999) out[x] = a[x - 1] + a[x + 1] + b[x];")
    KERNEL ("peak", "int x = i; if (a[max (x - 1, 0)] < b[x]) out[x] = 1;");
/* clang-format on */

static ClxKernelFacts *kernel_facts[G_N_ELEMENTS (kernel_names)];
static ClxSignature signature;

static inline const ClxKernelFacts *
get_facts (char sign)
{
  return kernel_facts[strchr (signs, sign) - signs];
}

/* g_test_run(), with the kernels at hand. */
static inline int
run_with_kernels (void)
{
  g_autoptr (ClxTranslationUnit) unit = clx_translation_unit_new (source, NULL);
  static ClxParameter pointers[3];
  static ClxParameter *parameters[] = { &pointers[0], &pointers[1], &pointers[2] };
  int status;

  for (guint i = 0; i < 3; i++)
    pointers[i] = (ClxParameter){
      .name = (char *[]){ "a", "b", "out" }[i],
      .type_name = i < 2 ? "global const int *" : "global int *",
      .kind = CLX_PARAMETER_KIND_BUFFER,
      .access = i < 2 ? CLX_ACCESS_READ : CLX_ACCESS_READ_WRITE,
      .type = { CLX_SCALAR_INT, 1 },
      .size_bytes = sizeof (int),
    };
  signature = (ClxSignature){ "add", 3, parameters, .max_group_size = 256 };
  for (guint i = 0; i < G_N_ELEMENTS (kernel_names); i++)
    kernel_facts[i] = clx_kernel_facts_new (unit, kernel_names[i], parameters, 3);

  status = g_test_run ();
  for (guint i = 0; i < G_N_ELEMENTS (kernel_names); i++)
    clx_kernel_facts_free (kernel_facts[i]);
  return status;
}
