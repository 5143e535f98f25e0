/* Solutions as problemists write them. The side that starts has the move numbers.
 *
 * Opposed play is a tree, a move to a line: each key, its threats, the defences that meet them all,
 * and every shortest continuation. Other play has a solution to a line. The keys have been found
 * already, so the table answers most of what is asked here. */
#include <string.h>

#include "base/buffer.h"
#include "search/solve/solver.h"

typedef struct {
    Solver *solver;
    Tree *tree;
    const bg_solve_options *options;
    Buffer line;
} Printer;

typedef struct {
    char *name;
    size_t index;
    uint64_t key;
} Named;

typedef ARRAY(Named) NamedMoves;

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const Named *)a)->name, ((const Named *)b)->name);
}

/* The moves of this ply that pass a test, sorted by name. It leaves the ply's list filled. */
static NamedMoves choose_moves(Printer *printer, int n, bool (*test)(Solver *, size_t, int))
{
    Tree *tree = printer->tree;
    NamedMoves moves = {0};
    size_t count = tree_fill(tree, bg_position_moves);
    for (size_t i = 0; i < count; i++) {
        if (test && !test(printer->solver, i, n))
            continue;
        Named move = {tree_name_move(tree, i, BG_NOTATION_SAN), i, bg_move_key(tree_list(tree), i)};
        if (!move.name || !array_push(&moves, move)) {
            bg_text_free(move.name);
            tree_run_out_of_memory(tree);
        }
    }
    if (moves.count)
        qsort(moves.items, moves.count, sizeof(Named), compare_names);
    return moves;
}

static void free_moves(NamedMoves *moves)
{
    FOR_EACH (move, moves)
        bg_text_free(move->name);
    array_destroy(moves);
}

static void cut_line(Printer *printer, size_t length)
{
    printer->line.bytes.count = length;
    buffer_append(&printer->line, "", 0);
}

static void print_line(Printer *printer)
{
    const bg_solve_options *options = printer->options;
    if (printer->line.failed)
        tree_run_out_of_memory(printer->tree);
    if (printer->tree->status == BG_OK &&
        !options->print(buffer_text(&printer->line), options->data))
        tree_cancel(printer->tree);
}

/* A move's name already shows a mate. */
static const char *aim_sign(const Printer *printer)
{
    return printer->solver->stipulation.aim == BG_END_STALEMATE ? "=" : "";
}

/* ---- Help and series play ---- */

static bool helps(Solver *solver, size_t index, int left)
{
    return count_helps_after(solver, index, left) > 0;
}

static void print_helps(Printer *printer, int left)
{
    const Stipulation *stipulation = &printer->solver->stipulation;
    if (left == 0) {
        buffer_printf(&printer->line, "%s", aim_sign(printer));
        print_line(printer);
        return;
    }
    int ply = help_plies(stipulation) - left;
    bool by_turns = stipulation->play == PLAY_HELP;
    bool numbered = by_turns ? ply % 2 == 0 : ply < stipulation->length;
    size_t length = printer->line.bytes.count;
    NamedMoves moves = choose_moves(printer, left - 1, helps);
    FOR_EACH (move, &moves) {
        cut_line(printer, length);
        if (numbered)
            buffer_printf(&printer->line, "%s%d.%s", ply ? " " : "", (by_turns ? ply / 2 : ply) + 1,
                          move->name);
        else
            buffer_printf(&printer->line, " %s", move->name);
        if (!help_make(printer->solver, move->index, left - 1))
            break;
        print_helps(printer, left - 1);
        help_undo(printer->solver, left - 1);
    }
    free_moves(&moves);
}

/* ---- Opposed play ---- */

static void begin_line(Printer *printer, int ply, const char *name)
{
    cut_line(printer, 0);
    buffer_printf(&printer->line, "%*s%d%s%s", 2 * ply, "", ply / 2 + 1, ply % 2 ? "..." : ".",
                  name);
}

/* The fewest moves in which the attacker, to move, succeeds; or 0 if `n` are too few. */
static int shortest_attack(Solver *solver, int n)
{
    for (int length = 1; length <= n; length++)
        if (attack_succeeds(solver, length))
            return length;
    return 0;
}

static bool reaches_aim(Solver *solver, size_t index, int unused)
{
    (void)unused;
    if (!tree_make(&solver->tree, index))
        return false;
    bool reached = aim_is_reached(solver);
    tree_undo(&solver->tree);
    return reached;
}

static bool any_threat_works(Solver *solver, const NamedMoves *threats, int length)
{
    if (!threats->count || !tree_fill(&solver->tree, bg_position_moves))
        return false;
    FOR_EACH (threat, threats) {
        ptrdiff_t index = bg_moves_find(tree_list(&solver->tree), threat->key);
        if (index != BG_NONE && attack_works(solver, (size_t)index, length))
            return true;
    }
    return false;
}

static void print_attacks(Printer *printer, const NamedMoves *attacks, int n);

/* Prints a defence that has been made, unless a threat still works, and what follows it. */
static void print_defence(Printer *printer, const char *name, int n, const NamedMoves *threats,
                          int threat_length)
{
    if (any_threat_works(printer->solver, threats, threat_length))
        return;
    begin_line(printer, printer->tree->ply - 1, name);
    print_line(printer);
    int length = shortest_attack(printer->solver, n);
    if (!length)
        return;
    NamedMoves attacks = choose_moves(printer, length, attack_works);
    print_attacks(printer, &attacks, length);
    free_moves(&attacks);
}

/* Ends the line of an attacker's move with what it threatens, and prints the threats. */
static NamedMoves print_threats(Printer *printer, int n, int *length)
{
    Tree *tree = printer->tree;
    NamedMoves threats = {0};
    if (n == 0 || tree_in_check(tree) || !tree_make_null(tree)) {
        print_line(printer);
        return threats;
    }
    *length = shortest_attack(printer->solver, n);
    buffer_printf(&printer->line, *length ? " threat:" : " zugzwang");
    print_line(printer);
    if (*length) {
        threats = choose_moves(printer, *length, attack_works);
        print_attacks(printer, &threats, *length);
    }
    tree_undo(tree);
    return threats;
}

/* Goes on from an attacker's move that has been made, and after which it needs just `n` more. */
static void print_defences(Printer *printer, int n)
{
    int threat_length = 0;
    NamedMoves threats = print_threats(printer, n, &threat_length);
    NamedMoves defences = choose_moves(printer, 0, must_mate(printer->solver) ? reaches_aim : NULL);
    FOR_EACH (defence, &defences) {
        if (!tree_make(printer->tree, defence->index))
            break;
        print_defence(printer, defence->name, n, &threats, threat_length);
        tree_undo(printer->tree);
    }
    free_moves(&defences);
    free_moves(&threats);
}

static void print_attacks(Printer *printer, const NamedMoves *attacks, int n)
{
    Tree *tree = printer->tree;
    bool is_key = tree->ply == 0, direct = printer->solver->stipulation.play == PLAY_DIRECT;
    FOR_EACH (attack, attacks) {
        begin_line(printer, tree->ply, attack->name);
        if (!tree_make(tree, attack->index))
            break;
        int left = 0;
        while (left < n - 1 && !defence_fails(printer->solver, left))
            left++;
        buffer_printf(&printer->line, "%s%s", direct && !left ? aim_sign(printer) : "",
                      is_key ? "!" : "");
        if (is_key && left < n - 1)
            buffer_printf(&printer->line, " (in %d)", left + 1);
        print_defences(printer, left);
        tree_undo(tree);
    }
}

void print_solutions(Solver *solver, const bg_solve_options *options)
{
    Printer printer = {.solver = solver, .tree = &solver->tree, .options = options};
    const Stipulation *stipulation = &solver->stipulation;
    if (is_opposed(stipulation->play)) {
        NamedMoves keys = choose_moves(&printer, stipulation->length, attack_works);
        print_attacks(&printer, &keys, stipulation->length);
        free_moves(&keys);
    } else {
        print_helps(&printer, help_plies(stipulation));
    }
    buffer_destroy(&printer.line);
}
