/* What can be said of a kernel before any launch. Own elements are looked for in a small model
 * launch. That decides what is reported and which checks are worth making, but never a result. */

#include "clexec/source/analyse/clx-own-element-private.h"

/* Every size and integer argument of the model launch. */
#define SIDE 4

#define MAX_GUARD_DEPTH 3
#define MAX_NEAR_TERMS 200

guint64
clx_access_get_parameters (const ClxAccessEntry *access)
{
  ClxDependence dependence = 0;
  guint64 parameters = 0;

  for (guint d = 0; d < 3; d++)
    {
      dependence |= access->index[d]->dependence;
      parameters |= access->index[d]->parameters;
    }

  for (const ClxLoop *loop = access->loop; loop != NULL && (dependence & CLX_DEPENDS_ON_ROUND);
       loop = loop->outer)
    parameters |= loop->condition->parameters;

  return parameters;
}

static gboolean
is_linear (const ClxAccessEntry *access)
{
  return access->index[0]->is_linear && access->index[1]->is_linear && access->index[2]->is_linear;
}

/* Whether the lowest of the items' elements is the buffer's first. */
static gboolean
starts_at_zero (const ClxElementMap *map, const guint64 extent[3])
{
  gint64 lowest = map->first, finest = G_MAXINT64;

  for (guint d = 0; d < 3; d++)
    {
      lowest += MIN (map->steps[d], 0) * (gint64) (extent[d] - 1);
      finest = map->steps[d] != 0 ? MIN (finest, ABS (map->steps[d])) : finest;
    }

  return lowest >= 0 && lowest < finest;
}

/* The first access that may reach another item's element, or NULL. */
static const ClxAccessEntry *
find_foreign (const ClxKernelModel *model, ClxEvaluator *evaluator, const ClxLaunchShape *shape,
              const GPtrArray *accesses)
{
  g_autofree ClxPattern *patterns = g_new (ClxPattern, accesses->len);
  gboolean has_strides = FALSE, is_made = FALSE;
  ClxElementMap map;

  for (guint i = 0; i < accesses->len; i++)
    {
      const ClxAccessEntry *access = accesses->pdata[i];
      ClxAccessEntry always = *access;

      if (!is_linear (access))
        return access;

      /* The model's arguments must not switch any access off. */
      always.written_if = always.condition = model->always;
      patterns[i] = clx_pattern_find (evaluator, shape, &always);
      patterns[i].access = access;
      if (!patterns[i].is_exact)
        return access;

      is_made |= patterns[i].is_made;
      has_strides |= access->index[0]->parameters != 0 ||
                     (access->index[0]->dependence & CLX_DEPENDS_ON_SIZE) ||
                     ABS (patterns[i].first) >= SIDE * 64 ||
                     ABS (patterns[i].round_factors[0]) >= SIDE * 64;
    }

  /* In so small a launch, near neighbours would pass for planes. */
  return accesses->len == 0 ||
                 (is_made && clx_element_map_find (&map, patterns, accesses->len, shape->global) &&
                  starts_at_zero (&map, shape->global) && (map.n_planes == 1 || has_strides))
             ? NULL
             : accesses->pdata[accesses->len - 1];
}

/* Whether only ids, and the rounds of loops over the element, decide @truth. */
static gboolean
is_guard (const ClxTerm *truth, const ClxAccessEntry *access)
{
  ClxDependence deciding =
      CLX_DEPENDS_ON_ID | (access->index[0]->dependence & CLX_DEPENDS_ON_ROUND);

  for (; truth->kind == CLX_TERM_AND; truth = truth->a)
    if (!(truth->b->dependence & deciding))
      return FALSE;

  return clx_term_is (truth, 1) || (truth->dependence & deciding);
}

static gboolean
is_overwritten (const GPtrArray *accesses)
{
  gboolean is_assigned = FALSE;

  for (guint i = 0; i < accesses->len; i++)
    {
      const ClxAccessEntry *access = accesses->pdata[i];

      if (access->reads && !access->reads_own_write)
        return FALSE;

      is_assigned |= access->writes && access->components == CLX_ALL_COMPONENTS &&
                     !(access->written_if->dependence & CLX_DEPENDS_ON_DATA) &&
                     is_guard (access->written_if, access);
    }

  return is_assigned;
}

static guint64
collect_guard_bounds (const ClxTerm *truth, guint depth)
{
  guint64 bounds = 0;

  for (; depth > 0 && (truth->kind == CLX_TERM_AND || truth->kind == CLX_TERM_NOT);
       truth = truth->a)
    bounds |= truth->b != NULL ? collect_guard_bounds (truth->b, depth - 1) : 0;

  return truth->kind == CLX_TERM_LESS &&
                 (truth->dependence & (CLX_DEPENDS_ON_ID | CLX_DEPENDS_ON_DATA)) ==
                     CLX_DEPENDS_ON_ID
             ? bounds | truth->parameters
             : bounds;
}

/* Whether it is made as a neighbour's index is: of sums, products, clamps and choices. */
static gboolean
may_be_near (const ClxTerm *term, guint *budget)
{
  if (term == NULL || term->is_linear)
    return TRUE;

  return (*budget -= *budget > 0) > 0 && !(term->dependence & CLX_DEPENDS_ON_DATA) &&
         (term->kind < CLX_TERM_DIVIDE || term->kind >= CLX_TERM_MIN) &&
         may_be_near (term->a, budget) && may_be_near (term->b, budget);
}

static gboolean
may_be_stencil (const GPtrArray *accesses)
{
  for (guint i = 0; i < accesses->len; i++)
    {
      const ClxAccessEntry *access = accesses->pdata[i];
      guint budget = MAX_NEAR_TERMS;

      if (access->writes || !(access->index[0]->dependence & CLX_DEPENDS_ON_ID) ||
          !may_be_near (access->index[0], &budget) || !may_be_near (access->index[1], &budget))
        return FALSE;
    }

  return accesses->len > 0;
}

/* The parameters on which the reach of a stencil depends. Those of a lone read are more likely to
 * shift the whole picture, by another amount in each run. */
static guint64
collect_radii (const GPtrArray *accesses)
{
  gboolean has_several = accesses->len > 1;
  guint64 parameters = 0;

  for (guint i = 0; i < accesses->len; i++)
    {
      const ClxAccessEntry *access = accesses->pdata[i];

      has_several |= access->loop != NULL;
      parameters |= clx_access_get_parameters (access) |
                    collect_guard_bounds (access->condition, MAX_GUARD_DEPTH);
    }

  return has_several ? parameters : 0;
}

static void
find_layout_parameters (ClxKernelFacts *facts)
{
  const ClxKernelModel *model = facts->model;
  guint64 strides = model->grid_loop != NULL ? model->grid_bound->parameters : 0;
  guint64 bounds = 0, radii = 0;

  for (guint i = 0; i < model->accesses->len; i++)
    {
      const ClxAccessEntry *access = model->accesses->pdata[i];

      if (!facts->parameters[access->parameter].own_element)
        continue;

      strides |= clx_access_get_parameters (access);
      bounds |= collect_guard_bounds (access->condition, MAX_GUARD_DEPTH);

      /* An image stays in a register only if it is known that all of its pixels are written. */
      if (access->site == CLX_SITE_IMAGE)
        strides |= collect_guard_bounds (access->condition, MAX_GUARD_DEPTH);
    }

  for (guint i = 0; i < facts->n_parameters; i++)
    if (!facts->parameters[i].own_element && may_be_stencil (model->pointers[i].accesses))
      {
        facts->may_read_neighbours = TRUE;
        radii |= collect_radii (model->pointers[i].accesses);
      }

  for (guint i = 0; i < facts->n_parameters; i++)
    if (model->parameters[i]->kind == CLX_PARAMETER_KIND_VALUE)
      {
        facts->parameters[i].is_stride = model->obstacle == NULL && ((strides | radii) >> i & 1);
        facts->parameters[i].decides_layout = (strides | bounds) >> i & 1;
      }
}

char *
clx_model_explain_held (const ClxKernelModel *model, guint parameter)
{
  const ClxPointerModel *pointer = &model->pointers[parameter];

  return clx_format_reason (pointer->held,
                            pointer->is_lost
                                ? "%s() keeps the address of “%s” where it cannot be followed"
                                : "%s() needs the address of “%s” itself",
                            model->function->name->text, pointer->symbol->name->text);
}

char *
clx_model_explain_obstacle (const ClxKernelModel *model, gboolean has_local_size)
{
  if (model->obstacle != NULL)
    return g_strdup (model->obstacle);
  if (model->asks_dimensions != NULL)
    return clx_format_reason (model->asks_dimensions, "%s() calls get_work_dim()",
                              model->function->name->text);
  if (model->asks_groups != NULL && !has_local_size)
    return clx_format_reason (model->asks_groups,
                              "%s() depends on work-groups through “%s”, and has no local size",
                              model->function->name->text, model->asks_groups->text);

  return NULL;
}

/* Whether it is only read, and at the same places by all items, as a matrix is. */
static gboolean
holds_coefficients (const ClxPointerModel *pointer)
{
  for (guint i = 0; i < pointer->accesses->len; i++)
    {
      const ClxAccessEntry *access = pointer->accesses->pdata[i];

      for (guint d = 0; d < 3; d++)
        if (access->writes || (access->index[d]->dependence &
                               (CLX_DEPENDS_ON_ID | CLX_DEPENDS_ON_GROUPS | CLX_DEPENDS_ON_DATA)))
          return FALSE;
    }

  return pointer->accesses->len > 0;
}

static char *
classify_parameter (ClxKernelFacts *facts, ClxEvaluator *evaluator, const ClxLaunchShape *shape,
                    guint position)
{
  const ClxKernelModel *model = facts->model;
  const ClxPointerModel *pointer = &model->pointers[position];
  const ClxAccessEntry *foreign;

  if (pointer->held != NULL)
    return clx_model_explain_held (model, position);

  foreign = find_foreign (model, evaluator, shape, pointer->accesses);
  if (foreign != NULL)
    return clx_format_reason (foreign->node->token, "%s() may reach other items’ elements of “%s”",
                              model->function->name->text, pointer->symbol->name->text);

  facts->parameters[position].own_element = TRUE;
  facts->parameters[position].overwritten = is_overwritten (pointer->accesses);
  return NULL;
}

void
clx_classify_kernel (ClxKernelFacts *facts)
{
  const ClxKernelModel *model = facts->model;
  ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS];
  ClxLaunchShape shape = { .amounts = amounts };
  g_autoptr (ClxEvaluator) evaluator = NULL;
  g_autofree char *on_coefficients = NULL;
  gboolean reads_own = FALSE;

  for (guint d = 0; d < 3; d++)
    shape.global[d] = d < MAX (model->n_dims, 1) ? SIDE : 1;
  for (guint i = 0; i < facts->n_parameters; i++)
    amounts[i] = model->parameters[i]->kind == CLX_PARAMETER_KIND_SAMPLER
                     ? (ClxAmount){ TRUE, { CLX_SAMPLING_EDGE } }
                     : (ClxAmount){ TRUE, { SIDE, SIDE, SIDE, SIDE } };

  evaluator = clx_evaluator_new (model, &shape);
  if (model->grid_loop != NULL)
    {
      shape.global[0] =
          CLAMP (clx_evaluator_get_range (evaluator, model->grid_bound).low, SIDE, G_MAXINT32 / 2);
      clx_evaluator_free (evaluator);
      evaluator = clx_evaluator_new (model, &shape);
    }

  facts->reason = clx_model_explain_obstacle (model, FALSE);
  for (guint i = 0; i < facts->n_parameters; i++)
    if (model->parameters[i]->kind == CLX_PARAMETER_KIND_BUFFER ||
        model->parameters[i]->kind == CLX_PARAMETER_KIND_IMAGE)
      {
        g_autofree char *reason = classify_parameter (facts, evaluator, &shape, i);
        char **first = holds_coefficients (&model->pointers[i]) ? &on_coefficients : &facts->reason;

        *first = *first != NULL ? *first : g_steal_pointer (&reason);
        reads_own |= facts->parameters[i].own_element && facts->parameters[i].read;
      }

  if (facts->reason == NULL && !reads_own)
    facts->reason = g_steal_pointer (&on_coefficients);
  if (facts->reason == NULL && model->accesses->len == 0)
    facts->reason = clx_format_reason (model->function->name, "%s() uses no buffer",
                                       model->function->name->text);

  facts->elementwise = facts->reason == NULL;
  find_layout_parameters (facts);
}
