#include "clexec/source/walk/clx-walk-private.h"

const ClxReal *
clx_walk_get_real (ClxWalk *self, const ClxValue *value, const ClxType *type)
{
  if (clx_type_is_integer (type))
    return clx_real_new (self->terms, (ClxReal){ CLX_REAL_INTEGER, .term = value->terms[0] });

  return clx_type_is_real (type) ? value->real : NULL;
}

const ClxReal *
clx_walk_read_real (ClxWalk *self, const ClxToken *literal)
{
  return clx_real_new (self->terms, (ClxReal){ CLX_REAL_CONSTANT,
                                               .constant = g_ascii_strtod (literal->text, NULL) });
}

const ClxReal *
clx_walk_combine_reals (ClxWalk *self, const char *operation, const ClxReal *a, const ClxReal *b)
{
  static const char *const spellings[] = {
    [CLX_REAL_ADD] = " + ",       [CLX_REAL_SUBTRACT] = " - ",   [CLX_REAL_MULTIPLY] = " * ",
    [CLX_REAL_DIVIDE] = " / ",    [CLX_REAL_MIN] = " min fmin ", [CLX_REAL_MAX] = " max fmax ",
    [CLX_REAL_FLOOR] = " floor ", [CLX_REAL_CEIL] = " ceil ",    [CLX_REAL_TRUNC] = " trunc ",
    [CLX_REAL_ROUND] = " round ", [CLX_REAL_RINT] = " rint ",
  };

  for (guint kind = CLX_REAL_ADD; a != NULL && kind < G_N_ELEMENTS (spellings); kind++)
    if (clx_word_is_in (operation, spellings[kind]))
      return clx_real_new (self->terms, (ClxReal){ kind, a, b });

  return NULL;
}

/* Each comparison has a bound of its own, as with a NaN neither “<” nor “>=” holds. */
const ClxTerm *
clx_walk_compare_with_real (ClxWalk *self, const char *op, const ClxTerm *integer,
                            const ClxReal *real, gboolean is_swapped)
{
  gboolean is_below = (*op == '<') != is_swapped, is_strict = op[1] == '\0';
  const ClxTerm *bound, *truth;

  if (integer == NULL || real == NULL || (*op != '<' && *op != '>'))
    return NULL;

  bound =
      clx_real_to_term (self->terms, real, is_below == is_strict ? CLX_REAL_CEIL : CLX_REAL_FLOOR);
  truth = is_below == is_strict
              ? clx_term_combine (self->terms, CLX_TERM_LESS, integer, bound, NULL)
              : clx_term_combine (self->terms, CLX_TERM_LESS, bound, integer, NULL);
  return is_strict ? truth : clx_term_not (self->terms, truth);
}
