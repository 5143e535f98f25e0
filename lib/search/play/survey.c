/* Two things that no single rule tells, learnt from a few random games: whether pieces are better
 * lost than kept, and whether the game is one of placing pieces and no more. */
#include "search/play/values.h"
#include "search/tree.h"

enum { GAMES = 32, MOST_PLIES = 400, MOST_MOVES_LISTED = 150000 };

typedef struct {
    Tree tree;
    uint64_t random;
    size_t moves_listed;
    int won_with_more, won_with_less;
    bool only_places;
} Survey;

static bool only_places(Tree *tree, size_t index)
{
    const bg_change *changes = NULL;
    size_t count = 0;
    if (!TREE_TRY(tree, bg_move_changes(tree->position, tree_list(tree), index, &changes, &count,
                                        &tree->error)))
        return false;
    for (size_t i = 0; i < count; i++)
        if (changes[i].cell != BG_NONE && changes[i].before.kind != BG_NONE)
            return false;
    return true;
}

static int lead_in_pieces(const Values *values, const bg_position *position, int side)
{
    int lead = 0;
    for (bg_cell cell = 0; cell < values->cell_count; cell++) {
        bg_piece piece = bg_position_piece(position, cell);
        lead += piece_value(values, piece, BG_NONE) *
                (piece.side == side ? values->side_count - 1 : -1);
    }
    return lead;
}

static void play_at_random(Survey *survey, const Values *values, const bg_position *start)
{
    Tree *tree = &survey->tree;
    size_t count = 0;
    for (int ply = 0; ply < MOST_PLIES && survey->moves_listed < MOST_MOVES_LISTED &&
                      (count = tree_fill(tree, bg_position_moves));
         ply++) {
        size_t index = tree_random_move(tree, count, &survey->random);
        survey->moves_listed += count + (size_t)values->cell_count / 8;
        survey->only_places = survey->only_places && only_places(tree, index);
        tree_advance(tree, index);
    }
    int winner = tree_outcome(tree).winner;
    if (winner == BG_NONE)
        return;
    int gain =
        lead_in_pieces(values, tree->position, winner) - lead_in_pieces(values, start, winner);
    survey->won_with_more += gain > 0;
    survey->won_with_less += gain < 0;
}

bg_status survey_games(Values *values, const bg_position *start, bg_error *error)
{
    Survey survey = {.only_places = true};
    bg_status status = BG_OK;
    for (int game = 0; game < GAMES && survey.moves_listed < MOST_MOVES_LISTED && status == BG_OK;
         game++) {
        status = tree_start(&survey.tree, start, error);
        if (status != BG_OK)
            break;
        play_at_random(&survey, values, start);
        status = tree_status(&survey.tree, error);
    }
    tree_destroy(&survey.tree);
    values->only_places = survey.only_places && survey.moves_listed;
    /* Three standard deviations from an even split. */
    int excess = survey.won_with_less - survey.won_with_more;
    if (excess > 0 && excess * excess >= 9 * (survey.won_with_less + survey.won_with_more))
        for (int kind = 0; kind < values->kind_count; kind++)
            values->of_kind[kind] = -values->of_kind[kind];
    return status;
}
