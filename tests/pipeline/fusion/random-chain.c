#include "random-chain.h"

const char *const parameters[N_PARAMETERS][2] = {
  { "global const uint *", "a" },
  { "global uint *", "b" },
  { "global const uint *", "c" },
  { "global const uint *", "t" },
  { "read_only image2d_t ", "src" },
  { "write_only image2d_t ", "dst" },
  { "read_only image2d_t ", "aux" },
  { "read_only image2d_t ", "lut" },
  { "sampler_t ", "smp" },
  { "int ", "n" },
  { "const int ", "w" },
  { "const int ", "h" },
  { "int ", "stride" },
  { "int2 ", "size" },
  { "int ", "pitch" },
  { "uint ", "k" },
  { "int ", "m" },
  { "int ", "skew" },
};

static const struct
{
  const char *element;
  guint element_bytes;
  const char *most;
} formats[] = {
  { "uint", 4, "0xffffffffu" }, { "uint4", 16, "0xffffffffu" }, { "int4", 16, "0xffffffffu" },
  { "uchar4", 4, "255u" },      { "short4", 8, "32767u" },
};

typedef struct
{
  Chain *chain;
  GRand *rand;
  const char *const *given;
  guint n_memories;
} Writer;

static guint
pick (const Writer *self, guint n)
{
  return g_rand_int_range (self->rand, 0, n);
}

static guint
pick_memory_but (const Writer *self, guint excluded)
{
  guint memory = pick (self, self->n_memories - 1);

  return memory + (memory >= excluded);
}

static const Idiom *
pick_idiom (const Writer *self, gboolean is_miss)
{
  const Chain *chain = self->chain;

  for (;;)
    {
      const Idiom *idiom = &idioms[pick (self, n_idioms)];

      if ((idiom->layouts & chain->layout) && (idiom->flags & IS_MISS) == (is_miss ? IS_MISS : 0) &&
          (!(idiom->flags & NEEDS_DENSE) || chain->stride == chain->w) &&
          (!(idiom->flags & NEEDS_POWER) || chain->stride == 64))
        return idiom;
    }
}

void
append_parameters (GString *out, guint32 uses, gboolean with_types)
{
  for (guint i = 0; i < N_PARAMETERS; i++)
    if (uses >> i & 1)
      g_string_append_printf (out, "%s%s%s", with_types ? parameters[i][0] : "", parameters[i][1],
                              uses >> i > 1 ? ", " : "");
}

static guint32
find_uses (const char *body)
{
  g_auto (GStrv) words = g_strsplit_set (body, " ,;()[]{}*&.+-!", -1);
  guint32 uses = 0;

  for (guint i = 0; i < N_PARAMETERS; i++)
    uses |= (guint32) g_strv_contains ((const char *const *) words, parameters[i][1]) << i;

  return uses;
}

static gsize
round_up (gsize size, gsize multiple)
{
  return (size + multiple - 1) / multiple * multiple;
}

/* Returns whether it is exact. */
static gboolean
choose_range (const Writer *self, Stage *stage)
{
  const Chain *chain = self->chain;
  IdiomFlags flags = stage->idiom->flags;
  gboolean is_flat = (flags & IS_FLAT) || !(chain->layout & (LAYOUT_ROWS | LAYOUT_IMAGES));

  stage->n_dims = is_flat ? 1 : 2;
  stage->range[0] = chain->layout == LAYOUT_GRID && !(flags & IS_FLAT) ? 2 * chain->w
                    : is_flat                                          ? chain->n
                                                                       : chain->w;
  stage->range[1] = is_flat ? 1 : chain->h;
  if (flags & IS_HALVED)
    stage->range[0] = (stage->range[0] + 1) / 2;
  if (!(flags & IS_GROUPED) &&
      ((flags & IS_EXACT) || chain->layout == LAYOUT_GRID || pick (self, 2)))
    return TRUE;

  stage->range[0] = round_up (stage->range[0], GROUP_SIZE);
  stage->range[1] = round_up (stage->range[1], is_flat ? 1 : 4);
  return FALSE;
}

static void
write_stage (Writer *self, guint position, gboolean is_miss)
{
  Stage *stage = &self->chain->stages[position];
  const Stage *previous = position > 0 ? stage - 1 : &(Stage){ 0 };
  const Idiom *idiom = stage->idiom = pick_idiom (self, is_miss);
  Choices choices = { self->rand, grammar_rules, choose_range (self, stage), self->given };
  g_autoptr (GString) body = g_string_new (NULL);
  GString *text = g_string_new (NULL);

  stage->source = idiom->flags & IS_SIBLING ? previous->source : previous->destination;
  stage->is_fresh = !(idiom->flags & (IS_IN_PLACE | IS_PARTIAL));
  stage->destination = stage->is_fresh              ? self->n_memories++
                       : idiom->flags & IS_IN_PLACE ? stage->source
                                                    : pick_memory_but (self, stage->source);
  stage->older = pick_memory_but (self, stage->destination);
  if (pick (self, 6) == 0)
    self->chain->outputs |= 1u << stage->destination;

  grammar_expand (&choices, idiom->body, body);
  stage->uses = find_uses (body->str);
  stage->name = g_strdup_printf ("k%u_%u", self->chain->seed, position);
  g_string_printf (text, "KERNEL void %s (", stage->name);
  append_parameters (text, stage->uses, TRUE);
  g_string_append_printf (text, ")\n{ %s }\n", body->str);
  stage->text = g_string_free (text, FALSE);
}

/* Sizes pass 256, and now and then 65,536, so that narrow indices wrap. */
static void
choose_sizes (const Writer *self)
{
  Chain *chain = self->chain;
  gboolean is_large = chain->layout == LAYOUT_LINEAR && pick (self, 8) == 0;

  chain->w = 33 + pick (self, 32);
  chain->h = is_large ? 65536 / chain->w + 3 : 9 + pick (self, 8);
  chain->n = chain->w * chain->h;
  chain->stride = chain->layout == LAYOUT_ROWS && pick (self, 2) ? 64 : chain->w;
  chain->n_channels = chain->layout == LAYOUT_QUADS                      ? 4
                      : chain->layout & (LAYOUT_TRIPLES | LAYOUT_PLANES) ? 3
                                                                         : 1;
  if (chain->layout != LAYOUT_IMAGES && chain->stride == chain->w && pick (self, 3) == 0)
    chain->n_reductions = 1 + pick (self, 3);
}

/* Consecutive seeds take the layouts in turn, each once without near misses and once with. */
Chain *
chain_new (guint32 seed, guint max_misses)
{
  static const Layout layouts[] = { LAYOUT_LINEAR, LAYOUT_IMAGES, LAYOUT_ROWS,  LAYOUT_TRIPLES,
                                    LAYOUT_GRID,   LAYOUT_PLANES, LAYOUT_QUADS, LAYOUT_LINEAR,
                                    LAYOUT_IMAGES, LAYOUT_ROWS,   LAYOUT_LINEAR };
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autofree char *stride = g_strdup_printf ("STRIDE_%u", seed);
  Chain *chain = g_new0 (Chain, 1);
  Layout layout = layouts[seed / 2 % G_N_ELEMENTS (layouts)];
  gboolean has_misses = seed % 2 == 1 || max_misses > USUAL_MISSES;
  guint format = layout == LAYOUT_IMAGES ? g_rand_int_range (rand, 0, has_misses ? 5 : 3) : 0;
  gboolean is_signed = *formats[format].element != 'u';
  const char *const given[] = { "C",      layout == LAYOUT_QUADS ? "4" : "3",
                                "STRIDE", stride,
                                "S",      is_signed ? "i" : "ui",
                                "V",      is_signed ? "int4" : "uint4",
                                "MOST",   formats[format].most,
                                NULL };
  Writer writer = { chain, rand, given, 2 };
  guint32 misses = 0;

  *chain = (Chain){ seed, layout, formats[format].element, formats[format].element_bytes,
                    .must_merge = !has_misses };
  choose_sizes (&writer);
  chain->prelude = g_strdup_printf ("enum { %s = %u };\n", stride, chain->stride);
  for (guint i = 0; has_misses && i < max_misses; i++)
    misses |= 1u << (1 + pick (&writer, CHAIN_LENGTH - 2));
  for (guint i = 0; i < CHAIN_LENGTH; i++)
    write_stage (&writer, i, misses >> i & 1);

  return chain;
}

void
chain_free (Chain *chain)
{
  for (guint i = 0; i < CHAIN_LENGTH; i++)
    {
      g_free (chain->stages[i].name);
      g_free (chain->stages[i].text);
    }

  g_free (chain->prelude);
  g_free (chain);
}
