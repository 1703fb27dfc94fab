/* Estimates the arithmetic and the code size of a stage from its syntax tree. */

#include "clexec/source/generate/clx-stage-cost-private.h"

#include "clexec/source/generate/clx-fusion-legality-private.h"

#define GUESSED_ROUNDS 16
#define GUESSED_OPERATIONS 100

/* A bound as high as this comes from the counter's type alone. */
#define MAX_KNOWN_ROUNDS (1 << 30)

/* Without a hint, compilers unroll a loop of constant rounds while it stays this small. */
#define MAX_UNROLLED_UNASKED 150

/* Nested loops and calls multiply; this keeps the products finite. */
#define MAX_COST 1e15

/* Of nodes within each other, through all calls. It keeps the walk within a thread's stack. */
#define MAX_DEPTH 384

#define DIVISION_COST 8

static const struct
{
  guint cost;
  const char *names;
} dear_functions[] = {
  { 60, " pow pown powr rootn tan tanpi erf erfc lgamma lgamma_r tgamma fmod remainder remquo " },
  { 40, " sin cos sincos sinpi cospi asin acos atan atan2 asinpi acospi atanpi atan2pi sinh cosh "
        "tanh asinh acosh atanh cbrt hypot " },
  { 20, " exp exp2 exp10 expm1 log log2 log10 log1p " },
  { DIVISION_COST, " sqrt rsqrt length distance normalize smoothstep fast_length fast_distance "
                   "fast_normalize " },
  { 2, " clamp mix dot cross mad mad24 " },
};

typedef struct
{
  const ClxKernelModel *model;
  ClxEvaluator *evaluator; /* NULL if the table has no loops */
  GHashTable *helpers;     /* ClxSymbol → ClxStageCost, for those that the table did not expand */
  guint64 adjustable;      /* parameters, as bits */
  guint depth;
} Estimator;

static ClxStageCost estimate_node (Estimator *self, const ClxExpansion *expansion,
                                   const ClxNode *node);

static ClxStageCost
add (ClxStageCost a, ClxStageCost b)
{
  return (ClxStageCost){ MIN (a.n_operations + b.n_operations, MAX_COST),
                         MIN (a.n_compiled + b.n_compiled, MAX_COST) };
}

static const ClxNote *
find_note (const ClxExpansion *expansion, const ClxNode *node)
{
  static const ClxNote none;
  const ClxNote *note = expansion != NULL ? clx_expansion_find_note (expansion, node) : NULL;

  return note != NULL ? note : &none;
}

static guint
weigh_builtin (const ClxNode *call)
{
  const char *name = call->token->text;

  if (call->builtin == CLX_BUILTIN_READ_IMAGE || call->builtin == CLX_BUILTIN_WRITE_IMAGE)
    return 2;
  if (call->builtin != CLX_BUILTIN_PURE || g_str_has_prefix (name, "as_"))
    return 0;
  if (g_str_has_prefix (name, "native_") || g_str_has_prefix (name, "half_"))
    return DIVISION_COST;

  for (guint i = 0; i < G_N_ELEMENTS (dear_functions); i++)
    if (clx_word_is_in (name, dear_functions[i].names))
      return dear_functions[i].cost;

  return 1;
}

static guint
weigh (const ClxNode *node)
{
  switch (node->kind)
    {
    case CLX_NODE_CALL:
      return node->symbol == NULL ? weigh_builtin (node) : 0;
    case CLX_NODE_BINARY:
    case CLX_NODE_ASSIGN:
      if (clx_token_is_in (node->token, " / % /= %= "))
        return clx_node_evaluate (node->last_child).certainty == CLX_EXACT ? 2 : DIVISION_COST;
      return !clx_token_is (node->token, "=");
    case CLX_NODE_STEP:
    case CLX_NODE_CHOICE:
      return 1;
    default:
      return 0;
    }
}

static ClxStageCost
estimate_helper (Estimator *self, const ClxExpansion *callee, const ClxSymbol *function)
{
  ClxStageCost *known;

  if (function->body == NULL)
    return (ClxStageCost){ 0 };
  if (callee != NULL)
    return estimate_node (self, callee, function->body);

  known = g_hash_table_lookup (self->helpers, function);
  if (known == NULL)
    {
      /* A recursive call finds zero. */
      g_hash_table_insert (self->helpers, (gpointer) function, known = g_new0 (ClxStageCost, 1));
      *known = estimate_node (self, NULL, function->body);
    }

  return *known;
}

/* Of “for (int i = A; i < B; i++)” with constants, or else -1. */
static double
count_literal_rounds (const ClxNode *loop)
{
  const ClxNode *counter = loop->child->child, *test = loop->child->next;
  ClxConstant start, end;

  if (counter == NULL || counter->kind != CLX_NODE_DECLARE || counter->child == NULL ||
      test->kind != CLX_NODE_BINARY || !clx_token_is_in (test->token, " < <= ") ||
      test->child->symbol != counter->symbol || !clx_node_is (test->next, CLX_NODE_STEP, "++"))
    return -1;

  start = clx_node_evaluate (counter->child);
  end = clx_node_evaluate (test->last_child);
  return start.certainty == CLX_EXACT && end.certainty == CLX_EXACT
             ? MAX ((double) end.value - (double) start.value + clx_token_is (test->token, "<="), 0)
             : -1;
}

/* At most, or -1. @is_constant tells whether the compiler knows it too. */
static double
count_rounds (Estimator *self, const ClxNode *node, const ClxLoop *loop, gboolean *is_constant)
{
  gint64 last;

  *is_constant = TRUE;
  if (clx_token_is (node->token, "do") && clx_token_is_in (node->child->next->token, " 0 false "))
    return 1;
  if (loop == NULL || loop->depth >= CLX_MAX_LOOP_DEPTH)
    return count_literal_rounds (node);

  *is_constant = loop->condition->parameters == 0 &&
                 (loop->condition->dependence & ~CLX_DEPENDS_ON_ROUND) == 0;
  if (loop == self->model->grid_loop)
    return 1;
  if (!clx_evaluator_enter (self->evaluator, loop))
    return 0;

  last = clx_evaluator_get_axis (self->evaluator, CLX_AXIS_ROUND + loop->depth).high;

  /* Or else the plan, and so the text, might change at any step of a slider. */
  if (loop->condition->parameters & self->adjustable)
    last = ((gint64) 1 << g_bit_storage (last)) - 1;
  return last < MAX_KNOWN_ROUNDS ? (double) last + 1 : -1;
}

/* How many copies of its body a loop asks for: 0 without a hint, and infinitely many for all. */
static double
read_unroll_hint (const ClxNode *loop)
{
  const char *hint = loop->token->pragmas != NULL ? strstr (loop->token->pragmas, "unroll") : NULL;
  double count;

  if (hint == NULL)
    return 0;
  if (strstr (loop->token->pragmas, "nounroll") != NULL || strstr (hint, "disable") != NULL)
    return 1;

  count = (double) g_ascii_strtoull (hint + strcspn (hint, "0123456789\n"), NULL, 10);
  return count > 0 ? count : MAX_COST;
}

gboolean
clx_loop_limits_unrolling (const ClxNode *loop)
{
  return loop->token->pragmas != NULL && read_unroll_hint (loop) < MAX_COST;
}

static ClxStageCost
estimate_loop (Estimator *self, const ClxExpansion *expansion, const ClxNode *node)
{
  ClxStageCost round = { 0 };
  gboolean is_constant;
  double n_rounds = count_rounds (self, node, find_note (expansion, node)->loop, &is_constant);
  double n_copies = read_unroll_hint (node);

  for (const ClxNode *part = node->child->next; part != NULL; part = part->next)
    round = add (round, estimate_node (self, expansion, part));

  if (n_rounds < 0 || !is_constant)
    n_copies = n_copies < MAX_COST ? MAX (n_copies, 1) : 1;
  else if (n_copies == 0)
    n_copies = n_rounds * round.n_compiled <= MAX_UNROLLED_UNASKED ? n_rounds : 1;
  else
    n_copies = MIN (n_copies, n_rounds);

  round.n_operations *= n_rounds >= 0 ? n_rounds : GUESSED_ROUNDS;
  round.n_compiled *= n_copies;
  return add (round, estimate_node (self, expansion, node->child));
}

/* Both sides of a branch count, as neighbouring items that run in step take both. */
static ClxStageCost
estimate_node (Estimator *self, const ClxExpansion *expansion, const ClxNode *node)
{
  double weight = weigh (node);
  ClxStageCost cost = { weight, weight };

  if (node->kind == CLX_NODE_SIZEOF || self->depth > MAX_DEPTH)
    return cost;
  if (weight > 0 && clx_type_is_vector (node->type))
    cost.n_operations *= node->type->element.width;

  self->depth++;
  if (node->kind == CLX_NODE_LOOP)
    cost = estimate_loop (self, expansion, node);
  else
    for (const ClxNode *child = node->child; child != NULL; child = child->next)
      cost = add (cost, estimate_node (self, expansion, child));

  if (node->kind == CLX_NODE_CALL && node->symbol != NULL)
    cost = add (cost, estimate_helper (self, find_note (expansion, node)->callee, node->symbol));

  self->depth--;
  return cost;
}

static ClxStageCost
estimate (const ClxFusionStage *stage, const ClxFusionBuffer *buffers)
{
  const ClxKernelModel *model = stage->facts->model;
  ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS];
  ClxLaunchShape shape = clx_fusion_stage_get_shape (stage, buffers, amounts);
  g_autoptr (GHashTable) helpers = NULL;
  g_autoptr (ClxEvaluator) evaluator = NULL;
  guint64 adjustable = 0;

  if (model->expansions == NULL)
    return (ClxStageCost){ GUESSED_OPERATIONS, GUESSED_OPERATIONS };

  for (guint i = 0; i < model->n_parameters; i++)
    adjustable |= (guint64) stage->arguments[i].is_adjustable << i;

  helpers = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  evaluator = model->loops->len > 0 ? clx_evaluator_new (model, &shape) : NULL;
  return estimate_node (&(Estimator){ model, evaluator, helpers, adjustable },
                        model->expansions->pdata[0], model->function->body);
}

ClxStageCost
clx_stage_estimate (const ClxFusionStage *stage, const ClxFusionBuffer *buffers)
{
  ClxStageMemo *memo = stage->memo;

  if (memo == NULL)
    return estimate (stage, buffers);

  if (!memo->has_cost)
    memo->cost = estimate (stage, buffers);
  memo->has_cost = TRUE;
  return memo->cost;
}

ClxStageCost
clx_fusion_group_sum_costs (const ClxFusionGroup *group)
{
  ClxStageCost sum = { 0 };

  for (guint i = 0; i < group->n_stages; i++)
    sum = add (sum, clx_stage_estimate (&group->stages[i], group->buffers));

  return sum;
}
