/* Solving against Popeye, without its intelligent mode. Both are timed as whole programs, find the
 * solutions alone, and have 256 MB of table. Both must find as many as the suite has. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "compare.h"

typedef struct {
    char game[64], position[512], stipulation[16], answer[512];
    bool counted; /* the answer is a number of sequences, and not a list of keys */
    long solutions;
} Problem;

static const char *const popeye_names[][2] = {{"king", "k"},        {"queen", "q"},
                                              {"rook", "r"},        {"bishop", "b"},
                                              {"knight", "s"},      {"pawn", "p"},
                                              {"camel", "ca"},      {"zebra", "z"},
                                              {"nightrider", "n"},  {"rose", "ro"},
                                              {"boy-scout", "bt"},  {"mao", "ma"},
                                              {"moa", "mo"},        {"pao", "pa"},
                                              {"vao", "va"},        {"leo", "le"},
                                              {"grasshopper", "g"}, {"lion", "li"},
                                              {"kangaroo", "ka"},   {"locust", "l"},
                                              {"equihopper", "eq"}, {"nonstop-equihopper", "ne"}};

static bool read_problem(FILE *file, Problem *problem)
{
    if (fscanf(file, " %63s | %511[^|]| %15s | %511[^|]| %*s", problem->game, problem->position,
               problem->stipulation, problem->answer) != 4)
        return false;
    problem->counted = strchr(problem->answer, ':');
    problem->solutions = problem->counted ? strtol(problem->answer, NULL, 10) : 0;
    for (const char *at = problem->answer; !problem->counted && *at; at++)
        problem->solutions += *at == ' ';
    return true;
}

static const char *popeye_name(const char *kind)
{
    for (size_t i = 0; i < sizeof popeye_names / sizeof *popeye_names; i++)
        if (strcmp(kind, popeye_names[i][0]) == 0)
            return popeye_names[i][1];
    give_up("Popeye's name for the %s is not known", kind);
}

static void write_problem(FILE *out, const Problem *problem)
{
    bg_game *game = NULL;
    bg_position *position = NULL;
    bg_error error;
    if (bg_game_load(problem->game, NULL, &game, &error) ||
        bg_position_new(game, problem->position, &position, &error))
        give_up("%s", error.cause);
    const bg_board *board = bg_game_board(game);
    fprintf(out, "BeginProblem\nStipulation %s\nOption NoBoard\nPieces", problem->stipulation);
    for (bg_cell cell = 0; cell < bg_board_cell_count(board); cell++) {
        bg_piece piece = bg_position_piece(position, cell);
        if (piece.kind != BG_NONE)
            fprintf(out, " %s %s%s\n", bg_game_side_name(game, piece.side),
                    popeye_name(bg_game_kind_name(game, piece.kind)),
                    bg_board_cell_name(board, cell));
    }
    fputs("EndProblem\n", out);
    bg_position_free(position);
    bg_game_free(game);
}

/* Popeye marks a key with "!", and writes a sequence on one line. It lists shorter ones too. */
static long popeye_solutions(const Problem *problem, const char *line)
{
    char last_move[24];
    snprintf(last_move, sizeof last_move, " %s.", strpbrk(problem->stipulation, "0123456789"));
    return strstr(line, problem->counted ? last_move : " !") && strstr(line, " 1.");
}

static long our_solutions(const Problem *problem, const char *line)
{
    (void)problem;
    return strstr(line, " solution") ? strtol(line, NULL, 10) : 0;
}

/* The seconds that a program takes, or -1 if there is no such program. */
static double time_solver(const char *const *words, const Problem *problem, bool is_popeye)
{
    double started = seconds_now();
    Child child = child_start(words);
    if (is_popeye)
        write_problem(child.to, problem);
    fclose(child.to);
    long found = 0;
    for (char line[512]; fgets(line, sizeof line, child.from);)
        found += (is_popeye ? popeye_solutions : our_solutions)(problem, line);
    fclose(child.from);
    int ending = 0;
    double seconds = child_finish(child, started, &ending, NULL);
    if (WIFEXITED(ending) && WEXITSTATUS(ending) == 127)
        return -1;
    if (found != problem->solutions)
        give_up("%s finds %ld solutions of %s %s, not %ld", words[0], found, problem->game,
                problem->stipulation, problem->solutions);
    return seconds;
}

void row_popeye(const Row *row, const Settings *settings)
{
    FILE *file = fopen(SOURCE_DIR "/tests/data/problems-timed.txt", "r");
    double logarithms = 0;
    int count = 0;
    for (Problem problem; file && read_problem(file, &problem); count++) {
        const char *const popeye[] = {settings->popeye, "-maxmem", "256M", NULL};
        const char *const program[] = {
            BOARDGRAPH,          "solve",      problem.game,     "--keys",
            problem.stipulation, "--position", problem.position, NULL};
        double theirs = INFINITY, ours = INFINITY;
        for (int round = 0; round < settings->rounds; round++) {
            theirs = fmin(theirs, time_solver(popeye, &problem, true));
            ours = fmin(ours, time_solver(program, &problem, false));
        }
        if (theirs < 0) {
            report_no_figure(row, "the peer is missing", settings->popeye);
            return;
        }
        report(row, theirs / ours, "x", NO_TARGET, 0, "%s %s in %.3f s, against %.2f s",
               problem.game, problem.stipulation, ours, theirs);
        logarithms += log(theirs / ours);
    }
    if (!count)
        give_up("cannot read the timed problems");
    report(row, exp(logarithms / count), "x", AT_LEAST, row->target, "their geometric mean");
}
