#include "clexec/plan/clx-links-private.h"

/* What a buffer holds since it was last written. */
typedef struct
{
  gboolean is_written;
  guint writer;
  guint n_readers;
  guint last_reader;
  guint last_link;
  GArray *users; /* all that a write has to wait for, but the writer; or NULL */
} Contents;

static void
clear_link (gpointer data)
{
  g_free (((ClxLink *) data)->reason);
  g_free (((ClxLink *) data)->note);
}

static void
note_read (GArray *links, Contents *contents, guint reader, guint64 size_bytes)
{
  ClxLink link = { contents->writer, reader, size_bytes };

  if (!contents->is_written || (contents->n_readers > 0 && contents->last_reader == reader))
    return;

  contents->n_readers++;
  contents->last_reader = reader;
  contents->last_link = links->len;
  g_array_append_val (links, link);
}

/* A merge always saves the read. It saves the write too if nobody else wants the contents. */
static void
note_end (GArray *links, const Contents *contents)
{
  if (contents->n_readers == 1)
    g_array_index (links, ClxLink, contents->last_link).saved_bytes *= 2;
}

static int
compare_links (gconstpointer a, gconstpointer b)
{
  const ClxLink *left = a;
  const ClxLink *right = b;

  if (left->consumer != right->consumer)
    return left->consumer < right->consumer ? -1 : 1;
  return (left->producer > right->producer) - (left->producer < right->producer);
}

/* The sort is stable, so a link outlives a shared read that was added to it. */
void
clx_links_normalize (GArray *links)
{
  ClxLink *link = (ClxLink *) links->data;
  guint kept = 0;

  g_array_sort (links, compare_links);
  for (guint i = 0; i < links->len; i++)
    {
      ClxLink next = link[i];

      link[i].reason = NULL;
      if (kept > 0 && compare_links (&link[kept - 1], &next) == 0)
        {
          link[kept - 1].saved_bytes += next.saved_bytes;
          clear_link (&next);
        }
      else
        link[kept++] = next;
    }
  g_array_set_size (links, kept);
}

ClxLink *
clx_links_find (GArray *links, guint consumer, guint *n_found)
{
  ClxLink *link = (ClxLink *) links->data;
  guint first = 0, end = links->len;

  while (first < end)
    if (link[(first + end) / 2].consumer < consumer)
      first = (first + end) / 2 + 1;
    else
      end = (first + end) / 2;

  while (end < links->len && link[end].consumer == consumer)
    end++;

  *n_found = end - first;
  return end > first ? &link[first] : NULL;
}

/* Reads see what was there before the candidate's own writes. */
static GArray *
visit (const ClxCandidates *all, guint index, Contents *everything, GArray *links)
{
  const ClxVertex *vertex = &all->candidates[index].vertex;
  GArray *needs = g_array_copy (vertex->after);

  for (guint u = 0; u < vertex->uses->len; u++)
    {
      ClxUse use = clx_vertex_get_use (vertex, u);
      Contents *contents = &everything[use.buffer];

      if (contents->users == NULL)
        contents->users = clx_indices_new ();
      if (contents->is_written)
        clx_indices_add (needs, contents->writer);
      if (use.flags & CLX_USE_READ)
        note_read (links, contents, index, all->buffers[use.buffer].size_bytes);
      if (!(use.flags & CLX_USE_WRITE))
        clx_indices_add (contents->users, index);
    }

  for (guint u = 0; u < vertex->uses->len; u++)
    {
      ClxUse use = clx_vertex_get_use (vertex, u);
      Contents *contents = &everything[use.buffer];

      if (use.flags & CLX_USE_WRITE)
        {
          g_array_append_vals (needs, contents->users->data, contents->users->len);
          note_end (links, contents);
          *contents = (Contents){ TRUE, index, .users = g_array_set_size (contents->users, 0) };
        }
    }

  return needs;
}

GArray *
clx_find_links (const ClxCandidates *all, GPtrArray **needs)
{
  g_autofree Contents *contents = g_new0 (Contents, all->n_buffers);
  GArray *links = g_array_new (FALSE, FALSE, sizeof (ClxLink));

  *needs = g_ptr_array_new_full (all->n_candidates, (GDestroyNotify) g_array_unref);
  for (guint i = 0; i < all->n_candidates; i++)
    g_ptr_array_add (*needs, visit (all, i, contents, links));

  for (guint i = 0; i < all->n_buffers; i++)
    {
      if (!all->buffers[i].needed_after)
        note_end (links, &contents[i]);
      g_clear_pointer (&contents[i].users, g_array_unref);
    }

  clx_links_normalize (links);
  g_array_set_clear_func (links, clear_link);
  return links;
}
