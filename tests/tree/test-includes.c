/* Includes point one way: from the hosts down to the core. */
#include "config.h"

#include "support/support.h"

#define TOP DW_TEST_EXAMPLES "/.."

/* The first part of an include's path: our folders, and the big libraries. */
#define WATCHED \
  "core|effects|presets|io|ui|cli|gegl|gimp|gtk|gdk|libgimp\\w*|\\.\\."

typedef struct
{
  const char *folder, *allowed;
} Rule;

static const Rule rules[] = {
  { "plugin/core", "core" },
  { "plugin/effects", "effects|core" },
  { "plugin/presets", "presets|effects|core" },
  { "plugin/io", "io|effects|core" },
  { "ui", "ui|presets|effects|core|gtk|gdk" },
  { "plugin/cli", "cli|io|presets|effects|core" },
  { "plugin/gegl", "gegl|presets|effects|core" },
  { "plugin/gimp", "gimp|ui|io|presets|effects|core|gtk" },
};

/* Returns how many watched includes the file has. */
static int
check_file (const char *path, const char *allowed)
{
  g_autoptr (GRegex) include = g_regex_new ("^#\\s*include [\"<](" WATCHED ")/",
                                            G_REGEX_MULTILINE, 0, NULL);
  g_autofree char   *pattern = g_strdup_printf (
        "^(%s%s)$", allowed,
      strstr (path, "plugin/gimp/adapter-") ? "|libgimp|libgimpbase" : "");
  g_autofree char       *text = NULL;
  g_autoptr (GMatchInfo) match = NULL;
  int                    count = 0;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  for (g_regex_match (include, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL), count++)
    {
      g_autofree char *target = g_match_info_fetch (match, 1);

      if (!g_regex_match_simple (pattern, target, 0, 0))
        g_test_fail_printf ("%s includes from %s", path, target);
    }
  return count;
}

static int
check_folder (const char *folder, const char *allowed)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  int              count = 0;

  for (const char *name; (name = g_dir_read_name (dir));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (g_file_test (path, G_FILE_TEST_IS_DIR))
        count += check_folder (path, allowed);
      else if (g_regex_match_simple ("\\.(cc?|hh?)$", name, 0, 0))
        count += check_file (path, allowed);
    }
  return count;
}

static void
test_rule (gconstpointer data)
{
  const Rule      *rule = data;
  g_autofree char *folder = g_build_filename (TOP, rule->folder, NULL);

  g_assert_cmpint (check_folder (folder, rule->allowed), >, 0);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  for (size_t i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      g_autofree char *path = g_strconcat ("/includes/", rules[i].folder, NULL);

      g_test_add_data_func (path, &rules[i], test_rule);
    }
  return dw_test_run ();
}
