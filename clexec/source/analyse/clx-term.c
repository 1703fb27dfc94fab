#include "clexec/source/analyse/clx-term-private.h"

#define MAX_HEIGHT 160

/* What a CARRIED keeps free for its step. */
#define STEP_HEIGHT 16

#define INDEX_RANGE ((ClxInterval){ 0, G_MAXINT32 })
#define WHOLE(bits, low, high)                                                                     \
  {                                                                                                \
    bits, bits, { low, high }, { low, high }                                                       \
  }

static const ClxIntegerType scalars[] = {
  [CLX_SCALAR_CHAR] = WHOLE (8, G_MININT8, G_MAXINT8),
  [CLX_SCALAR_UCHAR] = WHOLE (8, 0, G_MAXUINT8),
  [CLX_SCALAR_SHORT] = WHOLE (16, G_MININT16, G_MAXINT16),
  [CLX_SCALAR_USHORT] = WHOLE (16, 0, G_MAXUINT16),
  [CLX_SCALAR_INT] = WHOLE (32, G_MININT32, G_MAXINT32),
  [CLX_SCALAR_UINT] = WHOLE (32, 0, G_MAXUINT32),
  [CLX_SCALAR_LONG] = WHOLE (64, -CLX_ENDLESS, CLX_ENDLESS),
  [CLX_SCALAR_ULONG] = WHOLE (64, 0, CLX_ENDLESS),
};

const ClxIntegerType *
clx_integer_type_get (const ClxType *type)
{
  static const ClxIntegerType size = { 32, 64, { 0, G_MAXUINT32 }, { 0, CLX_ENDLESS } };
  static const ClxIntegerType difference = {
    32, 64, { G_MININT32, G_MAXINT32 }, { -CLX_ENDLESS, CLX_ENDLESS }
  };
  static const ClxIntegerType enumeration = {
    32, 32, { 0, G_MAXINT32 }, { G_MININT32, G_MAXUINT32 }
  };

  if (type->kind == CLX_KIND_BOOL)
    return &scalars[CLX_SCALAR_INT];
  if (type->kind != CLX_KIND_NUMBER || clx_scalar_is_float (type->element.scalar))
    return NULL;
  if (type->is_pointer_sized)
    return clx_scalar_is_signed (type->element.scalar) ? &difference : &size;

  return type->is_enum ? &enumeration : &scalars[type->element.scalar];
}

/* A factor that does not fit may count as anything. */
const ClxIntegerType *
clx_integer_type_get_narrow (gboolean is_signed)
{
  static const ClxIntegerType types[] = {
    { 24, 24, { 0, (1 << 24) - 1 }, { -CLX_ENDLESS, CLX_ENDLESS } },
    { 24, 24, { -(1 << 23), (1 << 23) - 1 }, { -CLX_ENDLESS, CLX_ENDLESS } },
  };

  return &types[is_signed != FALSE];
}

static guint
hash_term (gconstpointer data)
{
  const ClxTerm *term = data;
  guint hash = term->kind + 31 * g_int64_hash (&term->value);

  hash = hash * 8191 + (term->a != NULL ? term->a->number : 0);
  hash = hash * 8191 + (term->b != NULL ? term->b->number : 0);
  return hash * 8191 + (term->c != NULL ? term->c->number : 0);
}

static gboolean
terms_equal (gconstpointer first, gconstpointer second)
{
  const ClxTerm *x = first, *y = second;

  return x->kind == y->kind && x->a == y->a && x->b == y->b && x->c == y->c && x->type == y->type &&
         x->value == y->value;
}

void
clx_terms_init (ClxTerms *self)
{
  self->all = g_ptr_array_new_with_free_func (g_free);
  self->reals = g_ptr_array_new_with_free_func (g_free);
  self->interned = g_hash_table_new (hash_term, terms_equal);
}

void
clx_terms_clear (ClxTerms *self)
{
  g_clear_pointer (&self->interned, g_hash_table_unref);
  g_clear_pointer (&self->reals, g_ptr_array_unref);
  g_clear_pointer (&self->all, g_ptr_array_unref);
}

static void
inherit (ClxTerm *term)
{
  const ClxTerm *operands[] = { term->a, term->b, term->c };

  for (guint i = 0; i < G_N_ELEMENTS (operands) && operands[i] != NULL; i++)
    {
      term->dependence |= operands[i]->dependence;
      term->parameters |= operands[i]->parameters;
      term->height = MAX (term->height, operands[i]->height + 1);
    }
}

static ClxTerm *
add (ClxTerms *self, ClxTerm term)
{
  ClxTerm *copy = g_memdup2 (&term, sizeof term);

  copy->number = self->all->len;
  g_ptr_array_add (self->all, copy);
  return copy;
}

static ClxTerm *
add_unknown (ClxTerms *self, ClxInterval range)
{
  return add (self,
              (ClxTerm){ CLX_TERM_UNKNOWN, .range = range, .dependence = CLX_DEPENDS_ON_DATA });
}

static const ClxTerm *
intern (ClxTerms *self, ClxTerm term)
{
  ClxTerm *known;

  if (term.kind != CLX_TERM_CONSTANT && clx_interval_is_point (term.range))
    term = (ClxTerm){ CLX_TERM_CONSTANT, .value = term.range.low, .range = term.range };

  known = g_hash_table_lookup (self->interned, &term);
  if (known != NULL)
    return known;

  inherit (&term);
  if (term.height > MAX_HEIGHT)
    {
      known = add_unknown (self, term.range);
      known->dependence |= term.dependence;
      return known;
    }

  g_hash_table_add (self->interned, known = add (self, term));
  return known;
}

const ClxTerm *
clx_term_constant (ClxTerms *self, gint64 value)
{
  ClxInterval range = { value, value };

  return clx_interval_is_closed (range)
             ? intern (self, (ClxTerm){ CLX_TERM_CONSTANT, .value = value, .range = range })
             : add_unknown (self, CLX_EVERYTHING);
}

const ClxTerm *
clx_term_leaf (ClxTerms *self, ClxTermKind kind, gint64 value, const ClxIntegerType *type)
{
  ClxTerm term = { kind, .type = type, .value = value, .range = INDEX_RANGE };

  if (kind == CLX_TERM_ARGUMENT || kind == CLX_TERM_ROUND)
    term.range = type != NULL ? type->possible : (ClxInterval){ 0, CLX_ENDLESS };

  if (kind == CLX_TERM_ARGUMENT)
    term.parameters = (guint64) 1 << value / 4;
  else if (kind != CLX_TERM_OFFSET)
    term.dependence = kind == CLX_TERM_ID      ? CLX_DEPENDS_ON_ID
                      : kind == CLX_TERM_SIZE  ? CLX_DEPENDS_ON_SIZE
                      : kind == CLX_TERM_ROUND ? CLX_DEPENDS_ON_ROUND
                                               : CLX_DEPENDS_ON_GROUPS;

  return intern (self, term);
}

const ClxTerm *
clx_term_rounded (ClxTerms *self, guint real, guint64 parameters, guint height)
{
  return add (self, (ClxTerm){ CLX_TERM_ROUNDED, .value = real, .height = height,
                               .range = CLX_EVERYTHING, .parameters = parameters });
}

const ClxTerm *
clx_term_unknown (ClxTerms *self, const ClxIntegerType *type)
{
  ClxTerm *term = add_unknown (self, type != NULL ? type->possible : CLX_EVERYTHING);

  term->type = type;
  return term;
}

const ClxTerm *
clx_term_unknown_truth (ClxTerms *self)
{
  return add_unknown (self, (ClxInterval){ 0, 1 });
}

const ClxTerm *
clx_term_unknown_path (ClxTerms *self)
{
  ClxTerm *term = add_unknown (self, (ClxInterval){ 0, 1 });

  term->dependence |= CLX_DEPENDS_ON_JUMPS;
  return term;
}

ClxTerm *
clx_term_carried (ClxTerms *self, const ClxIntegerType *type, const ClxTerm *start)
{
  return add (self, (ClxTerm){ CLX_TERM_CARRIED, .type = type,
                               .height = MIN (start->height + STEP_HEIGHT, MAX_HEIGHT),
                               .range = type != NULL ? type->possible : CLX_EVERYTHING,
                               .dependence = CLX_DEPENDS_ON_ROUND });
}

/* A sum or product that is cut to @type comes out the same without wider cuts of its operands. */
static const ClxTerm *
strip (const ClxTerm *term, const ClxIntegerType *type)
{
  while (type != NULL && term->kind == CLX_TERM_WRAP &&
         (term->type == type || term->type->least_bits >= type->most_bits))
    term = term->a;

  return term;
}

const ClxTerm *
clx_term_convert (ClxTerms *self, const ClxTerm *term, const ClxIntegerType *type)
{
  if (type == NULL || term->type == type || clx_interval_holds (type->kept, term->range))
    return term;

  term = strip (term, type);
  if (term->kind == CLX_TERM_CONSTANT && type->most_bits <= 32 && type->most_bits != 24 &&
      clx_interval_holds (type->kept, type->possible))
    return clx_term_constant (
        self,
        ((term->value - type->kept.low) & (type->kept.high - type->kept.low)) + type->kept.low);

  return intern (self, (ClxTerm){ CLX_TERM_WRAP, term, .type = type, .range = type->possible });
}

static gboolean
is_pair (const ClxTerm *a, const ClxTerm *b, ClxTermKind first, ClxTermKind second)
{
  return ((a->kind == first && b->kind == second) || (a->kind == second && b->kind == first)) &&
         a->value == b->value;
}

static gboolean
is_group_start (const ClxTerm *term)
{
  return term->kind == CLX_TERM_MULTIPLY &&
         is_pair (term->a, term->b, CLX_TERM_GROUP_ID, CLX_TERM_LOCAL_SIZE);
}

/* The id that @a + @b is, if one is the start of a work-group and the other the local id. */
static const ClxTerm *
find_id (ClxTerms *self, const ClxTerm *a, const ClxTerm *b)
{
  const ClxTerm *start = is_group_start (a) ? a : b, *rest = start == a ? b : a;

  if (!is_group_start (start) || rest->kind != CLX_TERM_LOCAL_ID || rest->value != start->a->value)
    return NULL;

  return intern (self,
                 (ClxTerm){ CLX_TERM_SUBTRACT, clx_term_leaf (self, CLX_TERM_ID, rest->value, NULL),
                            clx_term_leaf (self, CLX_TERM_OFFSET, rest->value, NULL),
                            .range = INDEX_RANGE });
}

static const ClxTerm *
make_binary (ClxTerms *self, ClxTermKind kind, const ClxTerm *a, const ClxTerm *b)
{
  ClxTerm term = { kind, a, b, .range = clx_interval_apply (kind, a->range, b->range) };

  if (is_group_start (&term))
    term.range = INDEX_RANGE;
  return intern (self, term);
}

static const ClxTerm *
make_sum (ClxTerms *self, const ClxTerm *a, const ClxTerm *b)
{
  const ClxTerm *id;

  if (clx_term_is (a, 0) || clx_term_is (b, 0))
    return clx_term_is (a, 0) ? b : a;
  if ((id = find_id (self, a, b)) != NULL)
    return id;
  if (a->kind == CLX_TERM_ADD && (id = find_id (self, a->b, b)) != NULL)
    return make_binary (self, CLX_TERM_ADD, a->a, id);

  return make_binary (self, CLX_TERM_ADD, a, b);
}

static const ClxTerm *
make_product (ClxTerms *self, const ClxTerm *a, const ClxTerm *b)
{
  if (clx_term_is (a, 1) || clx_term_is (b, 1))
    return clx_term_is (a, 1) ? b : a;
  if (is_pair (a, b, CLX_TERM_N_GROUPS, CLX_TERM_LOCAL_SIZE))
    return clx_term_leaf (self, CLX_TERM_SIZE, a->value, NULL);

  return make_binary (self, CLX_TERM_MULTIPLY, a, b);
}

const ClxTerm *
clx_term_combine (ClxTerms *self, ClxTermKind kind, const ClxTerm *a, const ClxTerm *b,
                  const ClxIntegerType *type)
{
  const ClxTerm *result;

  if (kind == CLX_TERM_ADD)
    result = make_sum (self, strip (a, type), strip (b, type));
  else if (kind == CLX_TERM_MULTIPLY)
    result = make_product (self, strip (a, type), strip (b, type));
  else if (kind == CLX_TERM_SUBTRACT)
    result = make_binary (self, kind, strip (a, type), strip (b, type));
  else
    result = make_binary (self, kind, clx_term_convert (self, a, type),
                          clx_term_convert (self, b, type));

  return clx_term_convert (self, result, type);
}

const ClxTerm *
clx_term_choose (ClxTerms *self, const ClxTerm *truth, const ClxTerm *a, const ClxTerm *b)
{
  if (a == b || truth->kind == CLX_TERM_CONSTANT)
    return clx_term_is (truth, 0) ? b : a;
  if (truth->kind == CLX_TERM_NOT)
    return clx_term_choose (self, truth->a, b, a);
  if (truth->kind == CLX_TERM_LESS &&
      (truth->a == a ? truth->b == b : truth->a == b && truth->b == a))
    return make_binary (self, truth->a == a ? CLX_TERM_MIN : CLX_TERM_MAX, a, b);

  return intern (self, (ClxTerm){ CLX_TERM_CHOICE, a, b, truth,
                                  .range = clx_interval_join (a->range, b->range) });
}

const ClxTerm *
clx_term_not (ClxTerms *self, const ClxTerm *truth)
{
  if (truth->kind == CLX_TERM_NOT)
    return truth->a;

  return intern (
      self, (ClxTerm){ CLX_TERM_NOT, truth,
                       .range = clx_interval_apply (CLX_TERM_NOT, truth->range, truth->range) });
}

const ClxTerm *
clx_term_truth (ClxTerms *self, const ClxTerm *term)
{
  if (clx_interval_holds ((ClxInterval){ 0, 1 }, term->range))
    return term;

  return clx_term_not (self, make_binary (self, CLX_TERM_EQUAL, term, clx_term_constant (self, 0)));
}

const ClxTerm *
clx_term_and (ClxTerms *self, const ClxTerm *a, const ClxTerm *b)
{
  if (clx_term_is (a, 1) || clx_term_is (b, 1))
    return clx_term_is (a, 1) ? b : a;

  return make_binary (self, CLX_TERM_AND, a, b);
}

static gboolean
is_invariant (const ClxTerm *term, guint first_inside)
{
  return term->number < first_inside ||
         !(term->dependence & (CLX_DEPENDS_ON_ROUND | CLX_DEPENDS_ON_DATA));
}

/* @term − @carried if no round changes that, else NULL. */
static const ClxTerm *
find_step (ClxTerms *self, const ClxTerm *term, const ClxTerm *carried, guint first_inside)
{
  const ClxTerm *other, *step;

  term = strip (term, carried->type);
  if (term == carried)
    return clx_term_constant (self, 0);
  if (term->kind != CLX_TERM_ADD && term->kind != CLX_TERM_SUBTRACT)
    return NULL;

  other = term->kind == CLX_TERM_ADD && is_invariant (term->a, first_inside) ? term->a : term->b;
  step = is_invariant (other, first_inside)
             ? find_step (self, other == term->b ? term->a : term->b, carried, first_inside)
             : NULL;
  return step != NULL ? clx_term_combine (self, term->kind, step, other, NULL) : NULL;
}

const ClxTerm *
clx_term_resolve (ClxTerms *self, ClxTerm *carried, const ClxTerm *start, const ClxTerm *end,
                  const ClxTerm *round, guint first_inside)
{
  const ClxTerm *step = find_step (self, end, carried, first_inside);
  const ClxTerm *value = step != NULL
                             ? clx_term_combine (self, CLX_TERM_ADD, start,
                                                 make_product (self, step, round), carried->type)
                             : NULL;

  if (value == NULL || value->height >= carried->height)
    return NULL;

  carried->a = value;
  return step;
}

static gboolean
is_linear (const ClxTerm *term)
{
  const ClxDependence varying = CLX_DEPENDS_ON_ID | CLX_DEPENDS_ON_GROUPS | CLX_DEPENDS_ON_DATA;

  if (term->a == NULL || !(term->dependence & varying))
    return !(term->dependence & CLX_DEPENDS_ON_DATA);
  if (term->kind == CLX_TERM_CARRIED || term->kind == CLX_TERM_WRAP)
    return term->a->is_linear && (term->type == NULL || term->type->least_bits >= 24);
  if (term->kind == CLX_TERM_MULTIPLY && (term->a->dependence & varying) &&
      (term->b->dependence & varying))
    return FALSE;

  return term->kind >= CLX_TERM_ADD && term->kind <= CLX_TERM_MULTIPLY && term->a->is_linear &&
         term->b->is_linear;
}

static void
finish (ClxTerms *self, const ClxTerm *finished, guint8 *is_done)
{
  ClxTerm *term = finished != NULL ? self->all->pdata[finished->number] : NULL;

  if (term == NULL || is_done[term->number])
    return;

  is_done[term->number] = TRUE;
  finish (self, term->a, is_done);
  finish (self, term->b, is_done);
  finish (self, term->c, is_done);
  inherit (term);
  if (term->kind == CLX_TERM_CARRIED && term->a == NULL)
    term->dependence |= CLX_DEPENDS_ON_DATA;
  term->is_linear = is_linear (term);
}

void
clx_terms_finish (ClxTerms *self)
{
  g_autofree guint8 *is_done = g_new0 (guint8, self->all->len);

  g_clear_pointer (&self->interned, g_hash_table_unref);
  for (guint i = 0; i < self->all->len; i++)
    finish (self, self->all->pdata[i], is_done);
}
