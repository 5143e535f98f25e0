/* Reading `score`: what a tally counts, in place of pieces. */
#include "text/game/reader.h"

enum { HIGHEST_SCORE = 1000000 };

static bg_status read_score(Reader *reader, Span span, Score *score)
{
    const Span number = span;
    TRY(scan_real(&span, "", &score->points, reader->error));
    if (score->points < -HIGHEST_SCORE || score->points > HIGHEST_SCORE)
        return scan_fail(number, reader->error, "a score is from -%d to %d", HIGHEST_SCORE,
                         HIGHEST_SCORE);
    Span ahead = span;
    score->side = find_side(reader->game, scan_word(&ahead));
    if (score->side != BG_NONE && score->side != NEUTRAL)
        return scan_end(&ahead, reader->error);
    KindSet kinds = {0};
    TRY(read_kinds(reader, &span, &kinds));
    score->side = BG_NONE;
    score->pieces =
        (State){WHO_FRIEND, AGE_ANY, arena_copy(&reader->game->arena, &kinds, 1, sizeof kinds)};
    return score->pieces.kinds ? scan_end(&span, reader->error) : fail_memory(reader->error);
}

bg_status read_scores(Reader *reader)
{
    bg_game *game = reader->game;
    Score *scores = room_for_statements(reader, KEY_SCORE, sizeof *scores);
    if (!scores)
        return fail_memory(reader->error);
    game->scores.items = scores;
    FOR_EACH (statement, &reader->outline.statements)
        if (statement->keyword == KEY_SCORE)
            TRY(read_score(reader, statement->rest, &scores[game->scores.count++]));
    return BG_OK;
}
