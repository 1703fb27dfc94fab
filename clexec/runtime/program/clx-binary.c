#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/program/clx-binary-private.h"
#include "clexec/runtime/program/clx-compile-private.h"
#include "clexec/runtime/program/clx-inspect-private.h"
#include "clexec/runtime/thread/clx-process-private.h"
#include "clexec/source/parse/clx-assemble-private.h"
#include "clexec/source/parse/clx-syntax-private.h"

/* A header has the probe, the log, the driver's macros and the signatures. The driver's binary
 * follows, or no bytes. The format is part of the key, as is the number, which goes up when a text
 * would give another entry. */
#define HEADER_FORMAT "(ssa(ayay)a" CLX_SIGNATURE_FORMAT ")"
#define ENTRY_FORMAT "(" HEADER_FORMAT "ay)"
#define ENTRY_REVISION "4"

/* What a driver that compiles at launch can turn into a binary in a few tenths of a second. */
#define MAX_QUICK_KERNELS 3
#define MAX_QUICK_TOKENS 3000

char *
clx_binary_make_key (ClxRuntime *runtime, const char *text, const char *flags)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  const char *parts[] = { (ENTRY_FORMAT ENTRY_REVISION), runtime->device->fingerprint, flags,
                          text };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    g_checksum_update (checksum, (const guchar *) parts[i], strlen (parts[i]) + 1);

  return g_strdup (g_checksum_get_string (checksum));
}

static ClxBinary *
binary_new (ClxRuntime *runtime, const char *key, const char *text, const char *flags)
{
  ClxBinary *self = g_atomic_rc_box_new0 (ClxBinary);

  self->runtime = clx_runtime_ref (runtime);
  self->key = g_strdup (key);
  self->text = g_strdup (text);
  self->flags = g_strdup (flags);
  self->driver_macros = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

static const ClxTranslationUnit *
get_unit (ClxBinary *self)
{
  if (g_once_init_enter (&self->unit))
    g_once_init_leave (&self->unit, clx_translation_unit_new (self->text, self->driver_macros));

  return self->unit;
}

/* It parses the text now, as clx_program_get_kernel() needs that and must not stall a main loop. */
static ClxBinary *
binary_complete (ClxBinary *self, cl_program program)
{
  get_unit (self);
  clx_handle_track (&self->runtime->handles, &self->program, program, clx_release_program);
  self->facts = g_new0 (ClxKernelFacts *, self->signatures->len);
  self->groupings = g_new (GArray *, self->signatures->len);
  for (guint i = 0; i < self->signatures->len; i++)
    self->groupings[i] = g_array_new (FALSE, FALSE, sizeof (ClxGrouping));

  return clx_binary_ref (self);
}

static char *
adapt_text (const ClxBinary *self)
{
  return self->runtime->device->needs_a_parameter ? clx_inspect_add_spare_parameters (self->text)
                                                  : g_strdup (self->text);
}

/* The driver gets the same text each time, so that its own cache knows it. */
static cl_program
compile (ClxBinary *self, char **log, GError **error)
{
  g_autofree char *adapted = adapt_text (self);
  g_autofree char *probed_text = g_strconcat (self->probe, adapted, NULL);

  return clx_compile (self->runtime, probed_text, self->flags, log, error);
}

/* Only the driver's macros tell which code is live, so a build of the probe alone asks for them. */
static gboolean
check_all_kernels (ClxBinary *self, const char *const *macros, GError **error)
{
  g_autofree char *text =
      g_strconcat (self->probe, "__kernel void clx_some (char clx_end) {}", NULL);
  g_auto (cl_program) program = clx_compile (self->runtime, text, self->flags, NULL, error);
  g_autoptr (GPtrArray) signatures = program == NULL
                                         ? NULL
                                         : clx_inspect (self->runtime, program, text, self->flags,
                                                        macros, self->driver_macros, error);
  g_autoptr (ClxTranslationUnit) unit = clx_translation_unit_new (self->text, self->driver_macros);

  for (guint i = 0; signatures != NULL && i < unit->symbols->len; i++)
    {
      const ClxSymbol *symbol = unit->symbols->pdata[i];

      if (symbol->is_kernel &&
          !clx_translation_unit_check_recursion (unit, symbol->name->text, FALSE, error))
        return FALSE;
    }

  return signatures != NULL;
}

ClxBinary *
clx_binary_compile (ClxRuntime *runtime, const char *key, const char *text, const char *flags,
                    GError **error)
{
  g_autoptr (ClxBinary) self = binary_new (runtime, key, text, flags);
  g_auto (GStrv) macros = clx_source_list_driver_macros (text);
  g_autofree char *adapted = adapt_text (self);
  g_auto (cl_program) program = NULL;

  self->probe = clx_inspect_write_macro_probe ((const char *const *) macros);
  if (runtime->device->inlines_at_build &&
      !check_all_kernels (self, (const char *const *) macros, error))
    return NULL;

  program = compile (self, &self->log, error);
  if (program == NULL)
    return NULL;

  self->signatures = clx_inspect (runtime, program, adapted, flags, (const char *const *) macros,
                                  self->driver_macros, error);
  if (self->signatures == NULL)
    return NULL;

  return binary_complete (self, g_steal_pointer (&program));
}

/* PoCL crashes when it makes code for a recursive kernel, unless that has become a loop. */
gboolean
clx_binary_check_kernel (ClxBinary *self, const char *name, GError **error)
{
  return clx_translation_unit_check_recursion (
      get_unit (self), name, strstr (self->flags, "-cl-opt-disable") == NULL, error);
}

/* To hand over a binary, such a driver compiles every kernel, and holds up all first launches of
 * the process meanwhile. Macros and unrolled loops can make a short text slow to compile. */
static gboolean
is_quick_to_fetch (ClxBinary *self)
{
  const GArray *tokens;

  if (!self->runtime->device->compiles_at_launch)
    return TRUE;
  if (self->signatures->len > MAX_QUICK_KERNELS ||
      g_regex_match_simple ("unroll(?! [1-4]\\n)", self->text, G_REGEX_RAW, 0))
    return FALSE;

  /* It would make code for a recursive kernel too. */
  for (guint i = 0; i < self->signatures->len; i++)
    if (!clx_translation_unit_check_recursion (
            get_unit (self), ((ClxSignature *) self->signatures->pdata[i])->name, FALSE, NULL))
      return FALSE;

  tokens = get_unit (self)->tokens;
  return tokens != NULL && tokens->len <= MAX_QUICK_TOKENS;
}

GBytes *
clx_binary_serialize (ClxBinary *self, GError **error)
{
  g_autoptr (GBytes) binary = is_quick_to_fetch (self)
                                  ? clx_compile_fetch_binary (self->program.raw, error)
                                  : g_bytes_new (NULL, 0);
  g_autoptr (GVariant) entry = NULL;
  GVariantBuilder macros, signatures;
  GHashTableIter iter;
  gpointer name, value;

  if (binary == NULL)
    return NULL;

  g_variant_builder_init (&macros, G_VARIANT_TYPE ("a(ayay)"));
  g_hash_table_iter_init (&iter, self->driver_macros);
  while (g_hash_table_iter_next (&iter, &name, &value))
    g_variant_builder_add (&macros, "(^ay^ay)", name, value);

  g_variant_builder_init (&signatures, G_VARIANT_TYPE ("a" CLX_SIGNATURE_FORMAT));
  for (guint i = 0; i < self->signatures->len; i++)
    g_variant_builder_add_value (&signatures, clx_signature_serialize (self->signatures->pdata[i]));

  entry = g_variant_ref_sink (
      g_variant_new ("(" HEADER_FORMAT "@ay)", self->probe, self->log, &macros, &signatures,
                     g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, binary, TRUE)));
  return g_variant_get_data_as_bytes (entry);
}

GBytes *
clx_binary_parse_entry (ClxBinary *self, GBytes *bytes)
{
  g_autoptr (GVariant) entry =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (ENTRY_FORMAT), bytes, FALSE));
  g_autoptr (GVariant) header = NULL, signatures = NULL, binary = NULL;
  g_autoptr (GVariantIter) macros = NULL;
  char *name, *value;

  g_variant_get (entry, "(@" HEADER_FORMAT "@ay)", &header, &binary);
  g_variant_get (header, "(ssa(ayay)@a" CLX_SIGNATURE_FORMAT ")", &self->probe, &self->log, &macros,
                 &signatures);
  while (g_variant_iter_next (macros, "(^ay^ay)", &name, &value))
    g_hash_table_insert (self->driver_macros, name, value);

  self->signatures = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_signature_free);
  for (gsize i = 0; i < g_variant_n_children (signatures); i++)
    {
      g_autoptr (GVariant) child = g_variant_get_child_value (signatures, i);
      ClxSignature *signature = clx_signature_deserialize (child);

      if (signature == NULL)
        return NULL;
      g_ptr_array_add (self->signatures, signature);
    }

  /* GVariant reads what is malformed as empty, and so as a program without kernels. It would
   * take milliseconds to check the binary too, byte by byte. */
  return g_variant_is_normal_form (header) ? g_variant_get_data_as_bytes (binary) : NULL;
}

static gpointer
analyse (gpointer self)
{
  get_unit (self);
  return NULL;
}

/* The first launch needs the analysis, which takes a third as long as the driver's own cache. */
static cl_program
rebuild (ClxBinary *self)
{
  GThread *analysis = g_thread_try_new ("clx-analysis", analyse, self, NULL);
  cl_program program = compile (self, NULL, NULL);

  if (analysis != NULL)
    g_thread_join (analysis);
  return program;
}

ClxBinary *
clx_binary_deserialize (ClxRuntime *runtime, const char *key, const char *text, const char *flags,
                        GBytes *entry)
{
  g_autoptr (ClxBinary) self = binary_new (runtime, key, text, flags);
  g_autoptr (GBytes) binary = clx_binary_parse_entry (self, entry);
  cl_program program;

  if (binary == NULL)
    return NULL;

  program = g_bytes_get_size (binary) > 0 ? clx_compile_from_binary (runtime, binary, flags, NULL)
                                          : rebuild (self);
  return program != NULL ? binary_complete (self, program) : NULL;
}

ClxBinary *
clx_binary_ref (ClxBinary *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  ClxBinary *self = data;

  for (guint i = 0; self->facts != NULL && i < self->signatures->len; i++)
    {
      g_clear_pointer (&self->facts[i], clx_kernel_facts_free);
      g_array_unref (self->groupings[i]);
    }
  g_free (self->facts);
  g_free (self->groupings);
  g_mutex_clear (&self->lock);
  g_clear_pointer (&self->unit, clx_translation_unit_free);
  g_clear_pointer (&self->signatures, g_ptr_array_unref);
  g_hash_table_unref (self->driver_macros);
  g_free (self->key);
  g_free (self->text);
  g_free (self->flags);
  g_free (self->probe);
  g_free (self->log);

  clx_handle_drop (&self->runtime->handles, &self->program);
  clx_runtime_unref (self->runtime);
}

void
clx_binary_unref (ClxBinary *self)
{
  if (!clx_process_is_forked ())
    g_atomic_rc_box_release_full (self, clear);
}

const ClxKernelFacts *
clx_binary_get_facts (ClxBinary *self, guint index)
{
  const ClxSignature *signature = self->signatures->pdata[index];

  if (g_once_init_enter (&self->facts[index]))
    g_once_init_leave (&self->facts[index],
                       clx_kernel_facts_new (get_unit (self), signature->name,
                                             signature->parameters, signature->n_parameters));

  return self->facts[index];
}

gboolean
clx_binary_find_kernel (ClxBinary *self, const char *name, guint *index)
{
  for (*index = 0; *index < self->signatures->len; ++*index)
    if (g_str_equal (((ClxSignature *) self->signatures->pdata[*index])->name, name))
      return TRUE;

  return FALSE;
}

GArray *
clx_binary_list_groupings (ClxBinary *self, guint index)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return g_array_copy (self->groupings[index]);
}

void
clx_binary_add_grouping (ClxBinary *self, guint index, const ClxGrouping *grouping)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!clx_grouping_is_among (grouping, self->groupings[index]))
    g_array_append_vals (self->groupings[index], grouping, 1);
}
