/* The score of a position without a search: the pieces, how near they stand to the other team's
 * royal, and how many moves each team has. */
#include <string.h>

#include "search/play/searcher.h"

enum {
    MOBILITY = 3 * UNIT, /* for having all the moves that there are */
    FAR = 8,             /* steps from a royal, past which nearness counts for nothing */
    FEW_PIECES = 12 * UNIT
};

/* The steps from one cell to each, or FAR if they are more. The latest answers are kept. */
static const uint8_t *steps_from(Searcher *searcher, bg_cell origin)
{
    const Values *values = searcher->values;
    Distances *distances = &searcher->distances[origin % DISTANCES_KEPT];
    uint8_t *steps = distances->steps;
    if (distances->origin == origin)
        return steps;
    distances->origin = origin;
    memset(steps, FAR, (size_t)values->cell_count);
    bg_cell *queue = searcher->cells + values->cell_count, *end = queue;
    steps[ *end++ = origin] = 0;
    for (; queue < end; queue++)
        for (int i = values->first_neighbour[*queue]; i < values->first_neighbour[*queue + 1]; i++)
            if (steps[values->neighbours[i]] > steps[*queue] + 1)
                steps[ *end++ = values->neighbours[i]] = (uint8_t)(steps[*queue] + 1);
    return steps;
}

/* Team 0 is the root's side. */
typedef struct {
    int material[2];
    bg_cell royal[2]; /* one of them, or BG_NONE */
    int piece_count;  /* of the cells in the searcher's scratch */
} Census;

static Census take_census(Searcher *searcher)
{
    const Values *values = searcher->values;
    const bg_position *position = searcher->tree.position;
    Census census = {.royal = {BG_NONE, BG_NONE}};
    for (bg_cell cell = 0; cell < values->cell_count; cell++) {
        bg_piece piece = bg_position_piece(position, cell);
        if (piece.kind == BG_NONE || piece.side == BG_NEUTRAL)
            continue;
        int team = piece.side != searcher->root_side;
        census.material[team] += piece_value(values, piece, cell);
        searcher->cells[census.piece_count++] = cell;
        if (values->royal[piece.kind])
            census.royal[team] = cell;
    }
    for (int side = 0; side < values->side_count; side++)
        for (int kind = 0; kind < values->kind_count; kind++)
            census.material[side != searcher->root_side] +=
                values->of_kind[kind] * bg_position_hand(position, side, kind);
    census.material[1] /= MAX(values->side_count - 1, 1);
    return census;
}

/* Pieces are drawn to the other team's royal, and more so if they are winning. A royal keeps away
 * until that team has few pieces left. */
static int score_nearness(Searcher *searcher, const Census *census, int team)
{
    if (census->royal[!team] == BG_NONE)
        return 0;
    const uint8_t *steps = steps_from(searcher, census->royal[!team]);
    bool winning = census->material[team] > census->material[!team] * 3 / 2;
    int pull = winning ? 6 : 2, score = 0;
    int royal_pull = census->material[!team] > FEW_PIECES ? -12 : 2 * pull;
    for (int i = 0; i < census->piece_count; i++) {
        bg_piece piece = bg_position_piece(searcher->tree.position, searcher->cells[i]);
        if ((piece.side != searcher->root_side) == team)
            score += (FAR - steps[searcher->cells[i]]) *
                     (searcher->values->royal[piece.kind] ? royal_pull : pull);
    }
    return team ? score / MAX(searcher->values->side_count - 1, 1) : score;
}

/* The moves that the other team would have at its next turn. */
static size_t count_other_moves(Searcher *searcher)
{
    Tree *tree = &searcher->tree;
    bool team = is_root_team(searcher);
    int ply = tree->ply;
    while (is_root_team(searcher) == team && tree->ply < ply + MOST_SIDES && tree_make_null(tree))
        continue;
    size_t count = tree_fill(tree, bg_position_moves);
    while (tree->ply > ply)
        tree_undo(tree);
    return count;
}

int evaluate(Searcher *searcher, size_t count)
{
    if (searcher->values->only_places)
        return 0;
    Census census = take_census(searcher);
    int score = census.material[0] - census.material[1] + score_nearness(searcher, &census, 0) -
                score_nearness(searcher, &census, 1);
    int64_t own = (int64_t)count, other = (int64_t)count_other_moves(searcher);
    score = (is_root_team(searcher) ? score : -score) +
            (int)(MOBILITY * (own - other) / (own + other + 16));
    return MAX(MIN(score, WON / 2), -WON / 2);
}

int score_outcome(const Searcher *searcher, bg_outcome outcome)
{
    if (outcome.winner != BG_NONE)
        return outcome.winner == searcher->root_side ? WON : -WON;
    if (outcome.loser != BG_NONE)
        return outcome.loser == searcher->root_side ? -WON : WON;
    return 0;
}
