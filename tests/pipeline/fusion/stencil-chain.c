#include "stencil-chain.h"

#define ANY_TYPE 2
#define MAX_ROUNDS 30

typedef enum
{
  CHAIN_PLAIN,
  CHAIN_MIXED,
  CHAIN_LOOP,
  CHAIN_MISS,
} ChainKind;

typedef struct
{
  StencilChain *chain;
  GRand *rand;
  guint current; /* the picture that was written last */
  gboolean is_looped;
} Writer;

static guint
pick (GRand *rand, guint n)
{
  return g_rand_int_range (rand, 0, n);
}

static guint
add_picture (StencilChain *chain, guint type)
{
  g_assert_cmpuint (chain->n_pictures, <, MAX_PICTURES);
  chain->types[chain->n_pictures] = type;
  return chain->n_pictures++;
}

/* One of @type that has no bit in @excluded; a new one if there is none. */
static guint
pick_picture (const Writer *self, guint type, guint32 excluded)
{
  StencilChain *chain = self->chain;
  guint first = pick (self->rand, chain->n_pictures);

  for (guint i = 0; i < chain->n_pictures; i++)
    {
      guint picture = (first + i) % chain->n_pictures;

      if (chain->types[picture] == type && !(excluded >> picture & 1))
        return picture;
    }

  return add_picture (chain, type);
}

/* One that has the flags @wanted and none of @unwanted, and goes on from the current picture. */
static const Kernel *
pick_kernel (const Writer *self, KernelFlags wanted, KernelFlags unwanted, guint b_type)
{
  for (;;)
    {
      const Kernel *kernel = &self->chain->kit->kernels[pick (self->rand, KIT_LENGTH)];

      if ((kernel->flags & (wanted | unwanted)) == wanted &&
          kernel->a_type == self->chain->types[self->current] &&
          (b_type == ANY_TYPE || (kernel->b_type == b_type && kernel_has (kernel, "a"))))
        return kernel;
    }
}

/* @destination is -1 for any. */
static Step *
add_step (Writer *self, const Kernel *kernel, int destination)
{
  static const char *const radii[] = { "r", "r", "r", "r", "r / 2", "r % 3 + 1", "2" };
  StencilChain *chain = self->chain;
  Step *step = &chain->steps[chain->n_steps++];
  guint n_before = chain->n_pictures;
  guint32 sources;

  *step = (Step){ kernel, self->current, .is_looped = self->is_looped };
  if (!(kernel->flags & KERNEL_EXACT) && (chain->seed + (kernel - chain->kit->kernels)) % 3 == 0)
    {
      step->range = RANGE_PADDED;
      add_feature (chain->features, "padded ranges");
    }

  step->radius = radii[pick (self->rand, G_N_ELEMENTS (radii))];
  step->c = step->a;
  if (kernel_has (kernel, "c"))
    step->c = pick_picture (self, kernel->c_type,
                            (destination >= 0 ? 1u << destination : 0) |
                                (pick (self->rand, 4) > 0 ? 1u << step->a : 0));
  if (step->c != step->a && step->c < n_before)
    add_feature (chain->features, "diamonds");

  sources = 1u << step->a | 1u << step->c;
  if (destination >= 0 || !kernel_has (kernel, "a"))
    step->b = destination >= 0 ? (guint) destination : step->a;
  else if (!chain->is_plain && pick (self->rand, kernel->flags & KERNEL_KEEPS ? 2 : 4) == 0)
    step->b = pick_picture (self, kernel->b_type, sources);
  else
    step->b = add_picture (chain, kernel->b_type);

  if (destination < 0 && step->b != step->a && step->b < n_before)
    add_feature (chain->features, "reused buffers");
  if (kernel_has (kernel, "e"))
    step->e = add_picture (chain, kernel->b_type);

  self->current = step->b;
  return step;
}

static void
add_map (Writer *self)
{
  StencilChain *chain = self->chain;
  guint b = add_picture (chain, chain->types[self->current]);

  chain->steps[chain->n_steps++] = (Step){ NULL, self->current, b, .is_looped = self->is_looped };
  self->current = b;
  add_feature (chain->features, "maps");
}

/* Now and then it starts a branch, which a later step may join or which ends in an output. */
static void
add_any_step (Writer *self)
{
  StencilChain *chain = self->chain;
  guint choice = pick (self->rand, 12);

  if (choice == 0 && chain->kit->format->storage == STORAGE_ELEMENTS)
    {
      add_map (self);
      return;
    }

  if (choice <= 2 && chain->n_steps > 0 && !self->is_looped)
    {
      chain->outputs |= pick (self->rand, 4) > 0 ? 1u << self->current : 0;
      self->current = chain->steps[chain->n_steps - 1].a;
      add_feature (chain->features, "branches");
    }

  add_step (self, pick_kernel (self, 0, KERNEL_MISS, ANY_TYPE), -1);
}

static void
add_miss (Writer *self)
{
  const Format *format = self->chain->kit->format;
  gboolean is_dense = format->storage != STORAGE_PADDED_ROWS && format->storage != STORAGE_IMAGES;
  Step *step;

  if (pick (self->rand, 4) > 0)
    {
      add_step (self, pick_kernel (self, KERNEL_MISS, 0, ANY_TYPE), -1);
      return;
    }

  step = add_step (self, pick_kernel (self, KERNEL_STENCIL, KERNEL_MISS, ANY_TYPE), -1);
  step->range =
      is_dense && format->n_axes > 1 && pick (self->rand, 2) ? RANGE_RESHAPED : RANGE_CROPPED;
  add_feature (self->chain->features, "near miss: other sizes");
}

/* Its body ends in the picture that it began with, or in one that is swapped with that. */
static void
add_loop (Writer *self)
{
  StencilChain *chain = self->chain;
  guint first = self->current, type = chain->types[first], last;
  guint n_before = pick (self->rand, 2) ? 0 : 1 + pick (self->rand, 2);

  self->is_looped = TRUE;
  for (guint i = 0; i < n_before; i++)
    add_any_step (self);

  last = self->current != first && pick (self->rand, 4) == 0 ? first : add_picture (chain, type);
  add_step (self,
            pick_kernel (self, KERNEL_STENCIL | (pick (self->rand, 3) == 0 ? KERNEL_PLAIN : 0),
                         pick (self->rand, 4) > 0 ? KERNEL_MISS : 0, type),
            last);

  chain->swap[0] = self->current = first;
  chain->swap[1] = last;
  self->is_looped = FALSE;
  add_feature (chain->features, last != first ? "rounds with a swap" : "rounds without a swap");
}

static void
add_steps (Writer *self, ChainKind kind)
{
  guint n_steps = 2 + pick (self->rand, kind == CHAIN_MIXED ? MAX_STEPS - 1 : 3);
  guint special = kind == CHAIN_LOOP ? pick (self->rand, 2) : 1 + pick (self->rand, n_steps - 1);

  if (kind == CHAIN_LOOP)
    n_steps = special + 1 + pick (self->rand, 2);

  for (guint i = 0; i < n_steps; i++)
    if (kind == CHAIN_PLAIN)
      add_step (self,
                pick_kernel (self, KERNEL_PLAIN | (i == special ? KERNEL_STENCIL : 0), 0, ANY_TYPE),
                -1);
    else if (kind == CHAIN_LOOP && i == special)
      add_loop (self);
    else if (kind == CHAIN_MISS && i == special)
      add_miss (self);
    else
      add_any_step (self);
}

static void
choose_outputs (const Writer *self)
{
  StencilChain *chain = self->chain;

  if (chain->kit->format->storage != STORAGE_PADDED_ROWS && pick (self->rand, 5) == 0)
    {
      chain->reduction = pick (self->rand, 2) ? 0 : pick (self->rand, 3);
      chain->reduced = self->current;
      add_feature (chain->features, "reductions");
    }

  /* A minimum or a maximum alone would hide most faults. */
  if (chain->reduction != 0 || pick (self->rand, 2))
    chain->outputs |= 1u << self->current;

  for (guint i = 0; i < chain->n_pictures; i++)
    if (i != self->current && pick (self->rand, 7) == 0)
      {
        chain->outputs |= 1u << i;
        add_feature (chain->features, "intermediates as outputs");
      }

  if (pick (self->rand, 3) == 0)
    {
      chain->on_device = g_rand_int (self->rand) | 1;
      add_feature (chain->features, "inputs on the device");
    }
}

StencilChain
stencil_chain_make (const Kit *kit, guint32 seed)
{
  static const ChainKind kinds[] = { CHAIN_PLAIN, CHAIN_MIXED, CHAIN_LOOP, CHAIN_MIXED,
                                     CHAIN_PLAIN, CHAIN_LOOP,  CHAIN_MISS, CHAIN_MIXED };
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  ChainKind kind = kinds[seed % G_N_ELEMENTS (kinds)];
  StencilChain chain = { seed, kit, kind == CHAIN_PLAIN, .reduction = -1 };
  Writer writer = { &chain, rand };

  chain.clamps_to_edge = pick (rand, 2);
  add_picture (&chain, kit->kernels[pick (rand, 2)].a_type);
  add_steps (&writer, kind);
  if (chain.is_plain)
    chain.outputs = 1u << writer.current;
  else
    choose_outputs (&writer);

  chain.best_phases = seed % G_N_ELEMENTS (kinds) == 0 || pick (rand, 2) ? 3 + pick (rand, 3) : 0;
  add_feature (chain.features, chain.best_phases > 0 ? "costs: imitated" : "costs: true");
  return chain;
}

int
step_get_picture (const Step *step, const char *parameter)
{
  const guint pictures[] = { step->a, step->b, step->c, step->e };
  const char *names = step->kernel != NULL ? "abce" : "ab", *name = strchr (names, *parameter);

  return name != NULL && (step->kernel == NULL || kernel_has (step->kernel, parameter))
             ? (int) pictures[name - names]
             : -1;
}

static guint32
get_bit (const Step *step, const char *parameter)
{
  int picture = step_get_picture (step, parameter);

  return picture >= 0 ? 1u << picture : 0;
}

/* What a loop writes does not count after it, as it may have no rounds. */
guint32
stencil_chain_find_inputs (const StencilChain *chain)
{
  guint32 inputs = 0, written = 0, in_round = 0;

  for (const Step *step = chain->steps; step < chain->steps + chain->n_steps; step++)
    {
      guint32 destinations = get_bit (step, "b") | get_bit (step, "e");
      guint32 needed = get_bit (step, "a") | get_bit (step, "c");

      if (step->range == RANGE_CROPPED ||
          (step->kernel != NULL && step->kernel->flags & KERNEL_KEEPS))
        needed |= destinations;

      inputs |= needed & ~written & ~(step->is_looped ? in_round : 0);
      if (step->is_looped)
        inputs |= 1u << chain->swap[0] & ~written;
      *(step->is_looped ? &in_round : &written) |= destinations;
    }

  if (in_round != 0)
    inputs |= 1u << chain->swap[1] & ~in_round & ~written;

  return inputs |
         ((chain->outputs | (chain->reduction >= 0 ? 1u << chain->reduced : 0)) & ~written);
}

static guint64
count_reads (const StencilChain *chain, const Trial *trial)
{
  guint64 total = 0;

  for (const Step *step = chain->steps; step < chain->steps + chain->n_steps; step++)
    {
      guint64 n_taps = step->kernel != NULL ? step->kernel->n_taps : 1;

      for (guint i = 0; step->kernel != NULL && i < step->kernel->n_radius_axes; i++)
        n_taps *= 2 * ABS (trial->radius) + 1;
      total += n_taps * (step->is_looped ? MAX (trial->rounds, 1) : 1);
    }

  return total * trial->size[0] * trial->size[1] * trial->size[2] * chain->kit->format->n_channels;
}

/* Each size is a multiple of the unit, give or take the spread. */
static const struct
{
  const char *name;
  struct
  {
    guint unit, most, spread;
  } axes[2];
} shapes[N_TRIALS] = {
  { "several tiles", { { 200, 1, 70 }, { 170, 1, 40 } } },
  { "several tiles", { { 200, 1, 70 }, { 170, 1, 40 } } },
  { "one element", { { 1, 1, 0 }, { 1, 1, 0 } } },
  { "below the halo", { { 3, 1, 2 }, { 3, 1, 2 } } },
  { "around a small tile", { { 32, 2, 1 }, { 8, 8, 1 } } },
  { "around small tiles", { { 32, 4, 6 }, { 32, 4, 6 } } },
  { "thin and wide", { { 256, 8, 2 }, { 3, 1, 2 } } },
  { "around wide tiles", { { 256, 17, 18 }, { 8, 4, 2 } } },
  { "tall and narrow", { { 10, 1, 9 }, { 64, 8, 2 } } },
};

static void
choose_size (const StencilChain *chain, guint number, Trial *trial)
{
  /* The first two start from one size, so they may share a plan and differ in the radius. */
  g_autoptr (GRand) rand = g_rand_new_with_seed (chain->seed * N_TRIALS + MAX (number, 1));
  const Format *format = chain->kit->format;

  for (guint axis = 0; axis < 2; axis++)
    trial->size[axis] =
        shapes[number].axes[axis].unit * (1 + pick (rand, shapes[number].axes[axis].most)) +
        pick (rand, 2 * shapes[number].axes[axis].spread + 1) - shapes[number].axes[axis].spread;

  if (format->n_axes == 1)
    {
      trial->size[0] *= number < 2 ? trial->size[1] : 1;
      trial->size[1] = 1;
    }

  trial->size[2] = format->n_axes < 3 || number == 2 ? 1 : 1 + pick (rand, pick (rand, 2) ? 4 : 20);
  if (format->n_axes == 3 && number < 2)
    trial->size[2] = 12 + pick (rand, 12);
  else if (format->n_axes == 3 && format->storage == STORAGE_IMAGES)
    trial->size[0] = MIN (trial->size[0], 2048);
  else if (format->n_axes == 3 && number == N_TRIALS - 1 && pick (rand, 2))
    {
      guint depth = trial->size[1];

      trial->size[1] = trial->size[2];
      trial->size[2] = depth;
    }
}

/* Takes from whatever is largest beside what it usually is. */
static gboolean
trial_shrink (Trial *trial)
{
  guint radius = ABS (trial->radius);
  guint *const amounts[] = { &radius, &trial->rounds, trial->size, trial->size + 1,
                             trial->size + 2 };
  const guint usual[] = { 1, 2, 64, 48, 10 };
  int most = -1;

  for (guint i = 0; i < G_N_ELEMENTS (amounts); i++)
    if (*amounts[i] > 1 && (most < 0 || *amounts[i] * usual[most] > *amounts[most] * usual[i]))
      most = i;

  if (most < 0)
    return FALSE;

  *amounts[most] = *amounts[most] * 2 / 3;
  trial->radius = trial->radius < 0 ? -(int) radius : (int) radius;
  return TRUE;
}

Trial
trial_make (const StencilChain *chain, guint number, guint64 max_reads)
{
  static const int radii[] = { -1, 0, 1, 1, 2, 2, 3, 3, 4, 5, 8, 9, MAX_RADIUS };
  g_autoptr (GRand) rand = g_rand_new_with_seed (~(chain->seed * N_TRIALS + number));
  Trial trial = { shapes[number].name, g_rand_int (rand) };

  choose_size (chain, number, &trial);
  trial.k = pick (rand, 256);
  trial.radius = number == 0 ? 2 : radii[pick (rand, G_N_ELEMENTS (radii))];
  trial.rounds = number == 0 ? 9 : pick (rand, pick (rand, 3) == 0 ? 4 : MAX_ROUNDS + 1);
  for (const Step *step = chain->steps; step < chain->steps + chain->n_steps; step++)
    if (step->kernel != NULL && step->kernel->flags & KERNEL_UNCLAMPED)
      trial.radius = ABS (trial.radius);

  while (count_reads (chain, &trial) > max_reads * (number < 2 ? 8 : 1) && trial_shrink (&trial))
    continue;

  return trial;
}
