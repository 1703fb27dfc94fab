#include "clexec/source/vectorise/clx-widener-private.h"

#include <math.h>

/* Their vector forms give the same bits as the scalar ones, but for multiply-add contraction. */
#define COMPONENTWISE                                                                              \
  " min max clamp fabs fmin fmax floor ceil trunc rint round copysign mad fma mix "                \
  "abs add_sat sub_sat hadd rhadd "

/* The elements of a private array that may be made wide. */
#define MAX_ARRAY_LENGTH 256

static const char *print (ClxWidener *self, const ClxNode *node);

static const char *
print_own (ClxWidener *self, const ClxNode *node)
{
  return clx_wide_print_as (self, node, node->type);
}

/* A compiler's flags, or a device without doubles, may make floats of literals. */
static gboolean
may_be_single (const ClxNode *node)
{
  if (node->type->element.scalar != CLX_SCALAR_DOUBLE || node->symbol != NULL ||
      node->kind == CLX_NODE_CAST || node->kind == CLX_NODE_INDEX)
    return FALSE;

  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    if (child->type->element.scalar == CLX_SCALAR_DOUBLE && !may_be_single (child))
      return FALSE;

  return TRUE;
}

/* About the most that a float can be, if it is sure to be no less than 0; else not finite. */
static double
find_limit (const ClxNode *node)
{
  if (node->kind == CLX_NODE_LITERAL && node->token->kind == CLX_TOKEN_NUMBER)
    return g_ascii_strtod (node->token->text, NULL);
  if (!clx_type_is_float (node->type))
    return INFINITY;
  if (node->kind == CLX_NODE_CAST)
    return find_limit (node->child);
  if (clx_node_is (node, CLX_NODE_BINARY, "+"))
    return find_limit (node->child) + find_limit (node->last_child);
  if (clx_node_is (node, CLX_NODE_BINARY, "*"))
    return find_limit (node->child) * find_limit (node->last_child);

  return clx_node_is (node, CLX_NODE_CALL, "clamp") && isfinite (find_limit (node->child->next))
             ? find_limit (node->last_child)
             : INFINITY;
}

/* From floats to small integers, by way of ints. NULL if that might give something else. A
 * conversion that saturates has a @rounding function, or "". */
static const char *
print_narrowing (ClxWidener *self, const ClxNode *node, const ClxType *to, const char *rounding)
{
  const ClxType *ints = clx_type_get_number (CLX_SCALAR_INT, to->element.width);
  const char *name, *value;
  ClxInterval range;

  if (node->type->element.scalar != CLX_SCALAR_FLOAT || to->kind != CLX_KIND_NUMBER ||
      to->element.scalar >= CLX_SCALAR_INT || to->element.width != node->type->element.width)
    return NULL;

  range = clx_integer_type_get (to)->kept;
  if (rounding == NULL && !(find_limit (node) <= (double) range.high + 0.5))
    return NULL;

  value = print_own (self, node);
  if (rounding != NULL)
    {
      self->is_refused |= self->request->avoids_masks;
      name = clx_wide_add_temporary (self, node->type);
      value =
          clx_wide_format (self, "(%s = %s, %s (clamp (%s == %s ? %s : 0.0f, %d.0f, %d.0f)))", name,
                           value, rounding, name, name, name, (int) range.low, (int) range.high);
    }

  value = clx_wide_format (self, "clx_cast (%s, (%s))", clx_wide_name_type (self, ints), value);
  return clx_wide_convert (self, value, ints, to);
}

const char *
clx_wide_print_as (ClxWidener *self, const ClxNode *node, const ClxType *type)
{
  const char *narrow;

  if (clx_wide_varies (self, node))
    return (narrow = print_narrowing (self, node, type, NULL)) != NULL
               ? narrow
               : clx_wide_convert (self, print (self, node), node->type, type);
  if (node->kind == CLX_NODE_BRACES)
    return print (self, node);

  return clx_wide_broadcast (self, clx_wide_print_uniform (self, node), node->type, type);
}

/* A product stays next to the sum that it is part of, so that the two are contracted as before. */
static const char *
print_operand (ClxWidener *self, const ClxNode *node, const ClxType *type)
{
  const ClxNode *inner = node;

  while ((inner->kind == CLX_NODE_UNARY || inner->kind == CLX_NODE_CAST) &&
         clx_element_type_equal (inner->type->element, type->element))
    inner = inner->child;

  if (type->element.scalar == CLX_SCALAR_DOUBLE && may_be_single (node))
    return clx_wide_refuse (self);

  return clx_type_is_float (type) && clx_node_is (inner, CLX_NODE_BINARY, "*") &&
                 clx_element_type_equal (inner->type->element, type->element)
             ? print (self, node)
             : clx_wide_print_as (self, node, type);
}

gboolean
clx_wide_may_trap (const ClxNode *node)
{
  ClxConstant divisor;

  if ((node->kind != CLX_NODE_BINARY && node->kind != CLX_NODE_ASSIGN) ||
      !clx_token_is_in (node->token, " / % /= %= ") || clx_type_is_float (node->child->type) ||
      clx_type_is_float (node->last_child->type))
    return FALSE;

  divisor = clx_node_evaluate (node->last_child);
  return divisor.certainty != CLX_EXACT || divisor.value <= 0 || divisor.value > G_MAXINT8;
}

/* The type in which the operator of a binary node or an assignment works. */
static const ClxType *
find_common (ClxWidener *self, const ClxNode *node)
{
  gboolean is_shift = clx_token_is_in (node->token, " << >> <<= >>= ");
  const ClxType *common =
      clx_type_get_common (node->child->type, (is_shift ? node->child : node->last_child)->type);

  /* The fourth component of a vector of three may hold anything. */
  self->is_refused |=
      clx_wide_may_trap (node) && (self->is_speculative || common->element.width == 3);
  return common;
}

const char *
clx_wide_print_binary (ClxWidener *self, const ClxNode *node)
{
  const ClxType *common = find_common (self, node);
  const char *left = print_operand (self, node->child, common);

  return clx_wide_format (self, "(%s %s %s)", left, node->token->text,
                          print_operand (self, node->last_child, common));
}

/* A choice between masks if there is no @type. An arm that is left out is @absent. */
static const char *
print_arm (ClxWidener *self, const ClxNode *arm, const ClxType *type, int absent)
{
  if (arm == NULL)
    return clx_wide_format (self, "((%s) %d)", clx_wide_name_type (self, CLX_WIDE_INT), absent);

  return type != NULL ? print_operand (self, arm, type) : clx_wide_print_mask (self, arm);
}

static const char *
print_choice (ClxWidener *self, const ClxNode *test, const ClxNode *yes, const ClxNode *no,
              const ClxType *type)
{
  gboolean was_speculative = self->is_speculative, is_vector = clx_type_is_vector (test->type);
  gboolean is_masked = !is_vector && clx_wide_varies (self, test);
  int truth = clx_wide_decide (self, test);
  const char *condition, *first, *second;

  if (truth >= 0)
    return print_arm (self, truth ? yes : no, type, -truth);

  condition = is_vector   ? print_own (self, test)
              : is_masked ? clx_wide_print_mask (self, test)
                          : clx_wide_format (self, "!!(%s)", clx_wide_print_uniform (self, test));
  self->is_speculative |= is_masked;
  self->is_refused |= is_masked && ((yes != NULL && clx_wide_has_effects (yes)) ||
                                    (no != NULL && clx_wide_has_effects (no)));
  first = print_arm (self, yes, type, -1);
  second = print_arm (self, no, type, 0);
  self->is_speculative = was_speculative;

  return is_masked ? clx_wide_select (self, condition, first, second, type ? type : CLX_WIDE_INT)
                   : clx_wide_format (self, "(%s ? %s : %s)", condition, first, second);
}

static gboolean
is_truth (const ClxNode *node)
{
  return (node->kind == CLX_NODE_BINARY || node->kind == CLX_NODE_UNARY) &&
         clx_token_is_in (node->token, " < > <= >= == != && || ! ");
}

/* Whether it gives 0 or 1, where a vector would have 0 or −1. */
static gboolean
is_scalar_truth (const ClxNode *node)
{
  return is_truth (node) && clx_type_is_integer (node->type);
}

const char *
clx_wide_print_mask (ClxWidener *self, const ClxNode *node)
{
  const ClxNode *left = node->child, *right = node->last_child;

  self->is_refused |= self->request->avoids_masks;
  if (!clx_wide_varies (self, node))
    return clx_wide_format (self, "((%s) -!!(%s))", clx_wide_name_type (self, CLX_WIDE_INT),
                            clx_wide_print_uniform (self, node));
  if (!is_scalar_truth (node))
    return clx_wide_test (self, print (self, node), node->type);
  if (clx_token_is (node->token, "!"))
    return clx_wide_format (self, "(~%s)", clx_wide_print_mask (self, left));
  if (clx_token_is (node->token, "&&"))
    return print_choice (self, left, right, NULL, NULL);
  if (clx_token_is (node->token, "||"))
    return print_choice (self, left, NULL, right, NULL);

  return clx_wide_format (self, "clx_cast (%s, (%s))", clx_wide_name_type (self, CLX_WIDE_INT),
                          clx_wide_print_binary (self, node));
}

static void
read_selector (const ClxNode *member, guint picks[CLX_MAX_WIDTH])
{
  const char *text = member->token->text;
  guint width = MIN (member->type->element.width, CLX_MAX_WIDTH);

  for (guint i = 0; i < width; i++)
    if (clx_word_is_in (text, " lo hi "))
      picks[i] = i + (*text == 'h') * width;
    else if (clx_word_is_in (text, " even odd "))
      picks[i] = 2 * i + (*text == 'o');
    else if (g_ascii_tolower (*text) == 's')
      picks[i] = g_ascii_xdigit_value (text[i + 1]);
    else
      picks[i] = strcspn ("xyzwrgba", (char[]){ text[i], 0 }) % 4;
}

/* The objects of all lanes, if their address is given; else NULL. @parts work out the address. */
static const char *
print_access (ClxWidener *self, const ClxNode *node, const ClxNode *parts, const ClxType *type)
{
  const ClxAccessEntry *access = clx_wide_get_note (self, node)->access;
  const char *effects = "";
  ClxLanesAddress address = { 0 };

  if (access != NULL && (access->site == CLX_SITE_OBJECT || access->site == CLX_SITE_CALL))
    address = self->request->format_address (access, self->request->data);

  /* Only a plain assignment within the branch itself is masked. */
  self->is_refused |=
      self->is_speculative && (address.text == NULL || !address.is_always_valid ||
                               (access->writes && (self->mask == NULL || self->is_call_masked ||
                                                   access->site != CLX_SITE_OBJECT)));
  if (address.text == NULL)
    return NULL;

  g_ptr_array_add (self->texts, address.text);
  g_ptr_array_add (self->texts, address.step_bytes);

  for (; parts != NULL; parts = parts->next)
    effects = clx_wide_format (self, "%s%s", effects, clx_wide_print_effects (self, parts));
  return clx_wide_reach (self, &address, effects, type);
}

/* The variable that @node is, or is part of; or NULL. */
static const ClxSymbol *
find_variable (const ClxNode *node)
{
  while (node->kind == CLX_NODE_MEMBER ||
         (node->kind == CLX_NODE_INDEX && node->child->type->kind == CLX_KIND_ARRAY))
    node = node->child;

  return node->kind == CLX_NODE_NAME && node->symbol != NULL && node->symbol->declarations == NULL
             ? node->symbol
             : NULL;
}

/* What can be assigned to in all lanes at once; else NULL. */
static const char *
print_object (ClxWidener *self, const ClxNode *node)
{
  const ClxSymbol *variable = find_variable (node);
  gboolean is_element = node->kind == CLX_NODE_INDEX && node->child->kind == CLX_NODE_NAME;

  if (variable == NULL || !g_hash_table_contains (self->frame->varying, variable))
    return node->kind == CLX_NODE_INDEX || node->kind == CLX_NODE_DEREFERENCE
               ? print_access (self, node, node->child, node->type)
               : NULL;

  clx_wide_learn (self, self->frame->read, variable);
  if (node->kind == CLX_NODE_NAME)
    return clx_wide_format (self, "clx_v%u%s", variable->index, self->part);
  if (!is_element || variable->type->length > MAX_ARRAY_LENGTH || self->is_speculative)
    return clx_wide_refuse (self);

  return clx_wide_format (self, "clx_v%u%s[%s]", variable->index, self->part,
                          clx_wide_print_uniform (self, node->last_child));
}

static const char *
print_assignment (ClxWidener *self, const ClxNode *node)
{
  const ClxNode *target = node->child;
  const ClxNode *whole = target->kind == CLX_NODE_MEMBER ? target->child : target;
  const ClxSymbol *variable = find_variable (target);
  gboolean is_plain = clx_token_is (node->token, "=");
  const char *op = node->token->text, *object, *old, *value;
  guint picks[CLX_MAX_WIDTH] = { 0 };

  if (variable != NULL)
    clx_wide_learn (self, self->frame->varying, variable);

  old = object = print_object (self, whole);
  if (object == NULL || (whole != target && !clx_type_is_vector (whole->type)) ||
      (clx_wide_has_effects (target) && (whole != target || !is_plain || self->mask != NULL)))
    return clx_wide_refuse (self);

  if (whole != target)
    {
      read_selector (target, picks);
      old = clx_wide_pick (self, object, whole->type, picks, target->type);
    }

  if (is_plain)
    value = clx_wide_print_as (self, node->last_child, target->type);
  else
    {
      const ClxType *common = find_common (self, node);

      value = node->kind == CLX_NODE_STEP ? clx_wide_broadcast (self, "1", CLX_WIDE_INT, common)
                                          : print_operand (self, node->last_child, common);
      value =
          clx_wide_format (self, "(%s %.*s %s)", clx_wide_convert (self, old, target->type, common),
                           (int) strlen (op) - 1, op, value);
      value = clx_wide_convert (self, value, common, target->type);
    }

  if (self->mask != NULL)
    value = clx_wide_select (self, self->mask, value, old, target->type);
  return whole != target ? clx_wide_put (self, object, whole->type, picks, value, target->type)
                         : clx_wide_format (self, "(%s = %s)", object, value);
}

static const char *
print_vector (ClxWidener *self, const ClxNode *node)
{
  const char *name = clx_wide_add_temporary (self, node->type), *text = "";
  guint n_filled = 0, picks[CLX_MAX_WIDTH];

  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    {
      const ClxType *part =
          clx_type_get_number (node->type->element.scalar, MAX (child->type->element.width, 1));

      for (guint i = 0; i < part->element.width; i++)
        picks[i] = n_filled++;
      text = clx_wide_format (self, "%s(void) %s, ", text,
                              clx_wide_put (self, name, node->type, picks,
                                            clx_wide_print_as (self, child, part), part));
    }

  self->is_refused |= !clx_type_is_vector (node->type) || n_filled != node->type->element.width;
  return clx_wide_format (self, "(%s%s)", text, name);
}

/* Writes @opening, the children with @separator between them, and @closing, for each lane. */
static const char *
print_lane_by_lane (ClxWidener *self, const ClxNode *node, const char *opening,
                    const char *separator, const char *closing)
{
  const char *start = "", *result = "", *lanes[CLX_MAX_WIDTH];

  for (guint lane = 0; lane < CLX_MAX_WIDTH; lane++)
    lanes[lane] = opening;

  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    {
      gboolean varies = clx_wide_varies (self, child);
      const char *text = varies ? clx_wide_add_temporary (self, child->type)
                                : clx_wide_print_uniform (self, child);

      self->is_refused |= !varies && clx_wide_has_effects (child);
      if (varies)
        start = clx_wide_format (self, "%s%s = %s, ", start, text, print (self, child));
      for (guint lane = 0; lane < self->n_lanes; lane++)
        lanes[lane] =
            clx_wide_format (self, "%s(%s)%s", lanes[lane],
                             varies ? clx_wide_get_lane (self, text, child->type, lane) : text,
                             child->next != NULL ? separator : closing);
    }

  for (guint lane = 0; lane < self->n_lanes; lane++)
    result = clx_wide_format (self, "%s%s%s%s%s", result, lane > 0 ? ", " : "",
                              node->type->kind == CLX_KIND_BOOL ? "(int) " : "", lanes[lane],
                              node->type->element.width == 3 ? ", 0" : "");

  return clx_wide_format (self, "(%s(%s) (%s))", start, clx_wide_name_type (self, node->type),
                          result);
}

/* NULL if it is left to the driver, lane by lane. */
static const char *
print_conversion (ClxWidener *self, const ClxNode *call)
{
  static const char *const roundings[][2] = {
    { "_sat", "" },          { "_sat_rtz", "" },     { "_sat_rte", "rint" },
    { "_sat_rtn", "floor" }, { "_sat_rtp", "ceil" },
  };
  const ClxType *to = call->type;
  const char *suffix =
      call->token->text + strlen ("convert_") + strlen (clx_element_type_get_name (to->element));

  if (*suffix == '\0')
    return clx_wide_print_as (self, call->child, to);

  for (guint i = 0; i < G_N_ELEMENTS (roundings); i++)
    if (g_str_equal (suffix, roundings[i][0]))
      return print_narrowing (self, call->child, to, roundings[i][1]);

  return NULL;
}

static const char *
print_position (ClxWidener *self, const ClxNode *call)
{
  const char *type = clx_wide_name_type (self, call->type), *ids = "";

  if (!clx_token_is (call->token, "get_global_id") ||
      clx_node_evaluate (call->child).certainty != CLX_EXACT)
    return clx_wide_refuse (self);

  /* On a GPU, ids must stay opaque: see clx_rewrite_append_prelude(). */
  for (guint lane = 0; self->request->axis == 1 && lane < self->n_lanes; lane++)
    ids = clx_wide_format (
        self, "%s%sclx_get_global_id ((clx_item) { 0, clx_it.id1 + clx_part * %u + %u }, 1)", ids,
        lane > 0 ? ", " : "", self->n_lanes, lane);
  if (self->request->axis == 1)
    return clx_wide_format (self, "((%s) (%s))", type, ids);

  return clx_wide_format (
      self,
      "((%s) ((ulong) clx_it.id0 + clx_part * %u) + ((ulong16) (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, "
      "10, 11, 12, 13, 14, 15)).s%.*s)",
      type, self->n_lanes, (int) self->n_lanes, "0123456789abcdef");
}

/* Of vloadN() and vstoreN(); NULL unless the lanes' objects lie side by side. */
static const char *
print_transfer (ClxWidener *self, const ClxNode *call)
{
  gboolean is_store = call->builtin == CLX_BUILTIN_STORE;
  const ClxType *type = is_store ? call->child->type : call->type;
  const char *object;

  if (!clx_type_is_vector (type) || type->element.width == 3 || strstr (call->token->text, "half"))
    return NULL;

  object = print_access (self, call, is_store ? call->child->next : call->child, type);
  return object != NULL && is_store
             ? clx_wide_format (self, "(%s = %s)", object, print_own (self, call->child))
             : object;
}

static const char *
print_builtin (ClxWidener *self, const ClxNode *call)
{
  const char *name = call->token->text, *text = NULL;

  if (call->builtin == CLX_BUILTIN_LOAD || call->builtin == CLX_BUILTIN_STORE)
    return print_transfer (self, call);
  if (call->builtin == CLX_BUILTIN_RANGE || call->builtin == CLX_BUILTIN_GROUPED)
    return print_position (self, call);
  if (g_str_has_prefix (name, "convert_"))
    return print_conversion (self, call);
  if (g_str_has_prefix (name, "as_") &&
      call->child->type->element.width == call->type->element.width)
    return clx_wide_format (self, "as_%s (%s)", clx_wide_name_type (self, call->type),
                            print_own (self, call->child));
  if (g_str_equal (name, "select") && clx_type_is_vector (call->last_child->type))
    return print_choice (self, call->last_child, call->child->next, call->child, call->type);
  if (!clx_word_is_in (name, COMPONENTWISE))
    return NULL;

  for (const ClxNode *child = call->child; child != NULL; child = child->next)
    text = clx_wide_format (
        self, "%s%s%s", text != NULL ? text : "", text != NULL ? ", " : "",
        print_operand (self, child, g_str_equal (name, "abs") ? child->type : call->type));
  return clx_wide_format (self, "%s (%s)", name, text);
}

static const char *
print_call (ClxWidener *self, const ClxNode *call)
{
  const char *name = call->token->text;
  const char *text =
      call->symbol != NULL ? clx_wide_print_helper_call (self, call) : print_builtin (self, call);

  if (text != NULL)
    return text;

  for (const ClxNode *child = call->child; child != NULL; child = child->next)
    self->is_refused |= call->builtin == CLX_BUILTIN_PURE && child->type->target != NULL;
  self->is_refused |= self->is_speculative && call->builtin != CLX_BUILTIN_PURE;

  text = call->symbol != NULL
             ? clx_wide_format (self, "clx_%u_%s (clx_it, ", self->rewriter.number, name)
             : clx_wide_format (self, "%s (", name);
  return print_lane_by_lane (self, call, text, ", ", ")");
}

static const char *
print_sequence (ClxWidener *self, const ClxNode *node)
{
  const char *effects = "";

  for (node = node->child; node->next != NULL; node = node->next)
    effects = clx_wide_format (self, "%s%s", effects, clx_wide_print_effects (self, node));
  return clx_wide_format (self, "(%s%s)", effects, print_own (self, node));
}

/* The wide form of @node, in its own type. */
static const char *
print (ClxWidener *self, const ClxNode *node)
{
  const ClxNode *child = node->child;
  guint picks[CLX_MAX_WIDTH] = { 0 };
  const char *text;

  if (*clx_wide_name_type (self, node->type) == '\0')
    return "";
  if (is_truth (node) && self->request->avoids_masks)
    return clx_wide_refuse (self);
  if (is_scalar_truth (node))
    return clx_wide_format (self, "(-%s)", clx_wide_print_mask (self, node));

  switch (node->kind)
    {
    case CLX_NODE_NAME:
    case CLX_NODE_DEREFERENCE:
    case CLX_NODE_INDEX:
      text = print_object (self, node);
      return text != NULL                   ? text
             : node->kind == CLX_NODE_INDEX ? print_lane_by_lane (self, node, "", "[", "]")
                                            : clx_wide_refuse (self);
    case CLX_NODE_MEMBER:
      if (!clx_type_is_vector (child->type))
        return clx_wide_refuse (self);
      read_selector (node, picks);
      return clx_wide_pick (self, print (self, child), child->type, picks, node->type);
    case CLX_NODE_CALL:
      return print_call (self, node);
    case CLX_NODE_UNARY:
      return clx_wide_format (
          self, "(%s%s)", node->token->text,
          print_operand (self, child, clx_type_get_common (child->type, child->type)));
    case CLX_NODE_BINARY:
      return clx_wide_print_binary (self, node);
    case CLX_NODE_STEP:
    case CLX_NODE_ASSIGN:
      return node->kind == CLX_NODE_STEP && node->token > child->first
                 ? clx_wide_refuse (self)
                 : print_assignment (self, node);
    case CLX_NODE_CHOICE:
      return print_choice (self, child, child->next, node->last_child, node->type);
    case CLX_NODE_COMMA:
      return print_sequence (self, node);
    case CLX_NODE_CAST:
      return print_operand (self, child, node->type);
    case CLX_NODE_VECTOR:
    case CLX_NODE_BRACES:
      return print_vector (self, node);
    default:
      return clx_wide_refuse (self);
    }
}

const char *
clx_wide_print_effects (ClxWidener *self, const ClxNode *node)
{
  gboolean is_change = node->kind == CLX_NODE_ASSIGN || node->kind == CLX_NODE_STEP;
  const ClxSymbol *variable = is_change ? find_variable (node->child) : NULL;
  const char *text = "";

  if (!clx_wide_has_effects (node))
    return "";
  if (!clx_wide_varies (self, node) && node->kind != CLX_NODE_BRACES &&
      !clx_token_is (node->last, "->"))
    return clx_wide_format (self, "(void) (%s), ", clx_wide_print_uniform (self, node));

  if (variable != NULL)
    clx_wide_learn (self, self->frame->varying, variable);

  if (is_change && (variable == NULL || g_hash_table_contains (self->frame->read, variable)))
    text = print_assignment (self, node);
  else if (node->kind == CLX_NODE_CALL)
    text = print_call (self, node);
  else if (node->kind == CLX_NODE_CHOICE || node->kind == CLX_NODE_BLOCK || is_scalar_truth (node))
    text = print (self, node);
  else
    {
      for (const ClxNode *child = node->child; child != NULL; child = child->next)
        text = clx_wide_format (self, "%s%s", text, clx_wide_print_effects (self, child));
      return text;
    }

  return clx_wide_format (self, "(void) (%s), ", text);
}
