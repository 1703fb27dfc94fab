#include "grammar.h"

static const char *
choose (const Choices *choices, const char *name)
{
  for (const char *const *given = choices->given; *given != NULL; given += 2)
    if (g_str_equal (given[0], name))
      return given[1];

  for (const Rule *rule = choices->rules; rule->name != NULL; rule++)
    while (g_str_equal (rule->name, name))
      {
        const char *text =
            rule->texts[g_rand_int_range (choices->rand, 0, G_N_ELEMENTS (rule->texts))];

        if (text != NULL && (*text != '!' || choices->is_exact))
          return text + (*text == '!');
      }

  g_error ("There is no rule %s", name);
}

void
grammar_expand (const Choices *choices, const char *text, GString *out)
{
  for (const char *mark; (mark = strchr (text, '$')) != NULL;)
    {
      g_autofree char *name = g_strndup (mark + 1, strspn (mark + 1, G_CSET_A_2_Z));

      g_string_append_len (out, text, mark - text);
      text = mark + 1 + strlen (name);
      if (g_str_equal (name, "K"))
        g_string_append_printf (out, "%uu", g_rand_int (choices->rand) | 1);
      else
        grammar_expand (choices, choose (choices, name), out);
    }

  g_string_append (out, text);
}
