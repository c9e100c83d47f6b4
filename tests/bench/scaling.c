/* Time and memory at ten times the usual size, for each thing that has a limit. Each run is a
 * process of the command line; an empty run's time and memory are taken off. */
#include "bench/measure.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

typedef struct {
  double milliseconds, megabytes;
} Cost;

static Cost run(const char *arguments) {
  g_autofree char *program = cw_test_build_path("editor/cli/causeway-cli"),
                  *folder = cw_test_path(".");
  g_autofree char *line = g_strconcat(program, "\n", arguments, NULL);
  g_strdelimit(line + strlen(program), " ", '\n');
  g_auto(GStrv) words = g_strsplit(line, "\n", 0);
  GPid child = 0;
  g_assert_true(g_spawn_async(folder, words, NULL,
                              G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                              &child, NULL));
  int status = 0;
  struct rusage usage;
  wait4(child, &status, 0, &usage);
  g_assert_cmpint(status, ==, 0);
  return (Cost){(double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
                    (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3,
                (double)usage.ru_maxrss / 1024};
}

static FILE *create(const char *name) {
  g_autofree char *path = cw_test_write(name, "");
  return fopen(path, "w");
}

static void write_cells(int times) {
  FILE *file = create("a.jsonl");
  fprintf(file, "{\"op\":\"fill\", \"rect\":[0,0,%d,400]}\n", 400 * times);
  fclose(file);
}

static void write_entities(int times) {
  FILE *file = create("a.jsonl");
  for (int i = 0; i < 20000 * times; i++)
    fprintf(file, "{\"op\":\"place\", \"type\":\"prop\", \"model\":\"crate\", \"at\":[%d,0,%d]}\n",
            i / 200 * 2, i % 200 * 2);
  fclose(file);
}

/* Every other one goes into a library, and each model is placed. */
static void write_definitions(int times) {
  static const char *const kinds[] = {"material", "model", "weapon"};
  FILE *file = create("a.jsonl");
  for (int i = 0; i < 3000 * times; i++) {
    fprintf(file, "{\"op\":\"define\", \"kind\":\"%s\", \"name\":\"d%d\"", kinds[i % 3], i);
    if (i % 2)
      fprintf(file, ", \"library\":\"kit%d.cwlib\"", times);
    if (i % 3 == 1)
      fprintf(file,
              ", \"base\":\"crate\"}\n{\"op\":\"place\", \"type\":\"prop\", \"model\":\"d%d\"", i);
    fputs("}\n", file);
  }
  fclose(file);
}

static void write_features(int times) {
  static const char *const patterns[] = {"hill", "spire", "road", "cottage"};
  FILE *file = create("a.jsonl");
  fputs("{\"op\":\"world\", \"size\":50000}\n", file);
  for (int i = 0; i < 1000 * times; i++)
    fprintf(file,
            "{\"op\":\"place\", \"type\":\"feature\", \"pattern\":\"%s\", \"at\":[%d,0,%d]}\n",
            patterns[i % 4], i / 50 * 100, i % 50 * 100);
  fclose(file);
}

static void write_triangles(int times) {
  const int side = 200, rows = 250 * times;
  FILE *file = create("a.obj");
  for (int i = 0; i < side * rows; i++)
    fprintf(file, "v %d 0.%d %d\n", i % side, i * 7 % 3, i / side);
  for (int i = 1; i < side * (rows - 1); i++)
    if (i % side != 0)
      fprintf(file, "f %d %d %d %d\n", i, i + side, i + side + 1, i + 1);
  fclose(file);
}

typedef struct {
  const char *name;
  void (*write)(int times);
  const char *commands[4];
} Work;

static void bench_work(const void *data) {
  const Work *work = data;
  Cost costs[2][G_N_ELEMENTS(work->commands)];
  for (int large = 0; large < 2; large++) {
    work->write(large ? 10 : 1);
    Cost idle = run("new a.cwlevel --force");
    for (size_t i = 0; i < G_N_ELEMENTS(work->commands) && work->commands[i]; i++) {
      Cost cost = run(work->commands[i]);
      costs[large][i] =
          (Cost){cost.milliseconds - idle.milliseconds, cost.megabytes - idle.megabytes};
    }
  }
  for (size_t i = 0; i < G_N_ELEMENTS(work->commands) && work->commands[i]; i++) {
    g_print("# %s, `%s`: %.0f ms and %.0f MB, then %.0f ms and %.0f MB\n", work->name,
            work->commands[i], costs[0][i].milliseconds, costs[0][i].megabytes,
            costs[1][i].milliseconds, costs[1][i].megabytes);
    cw_bench_at_most("Time", costs[1][i].milliseconds / costs[0][i].milliseconds, 15);
    cw_bench_at_most("Memory", costs[1][i].megabytes / costs[0][i].megabytes, 15);
  }
}

int main(int argc, char **argv) {
  static const Work works[] = {
      {"cells",
       write_cells,
       {"edit a.cwlevel a.jsonl", "bake a.cwlevel", "export a.cwlevel -o a.cwmap"}},
      {"entities", write_entities, {"edit a.cwlevel a.jsonl", "info a.cwlevel"}},
      {"definitions", write_definitions, {"edit a.cwlevel a.jsonl", "info a.cwlevel"}},
      {"features", write_features, {"edit a.cwlevel a.jsonl", "info a.cwlevel"}},
      {"triangles", write_triangles, {"import a.obj -o a.cwlevel", "bake a.cwlevel"}},
  };
  cw_test_init(&argc, &argv);
  for (size_t i = 0; i < G_N_ELEMENTS(works); i++) {
    g_autofree char *path = g_strconcat("/scaling/", works[i].name, NULL);
    g_test_add_data_func(path, &works[i], bench_work);
  }
  return g_test_run();
}
