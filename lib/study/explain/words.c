#include "study/explain/words.h"

#include "rules/formula.h"

const char *const amendment_keywords[AMEND_TYPES] = {"also", "option", "must", "forbid",
                                                     "compulsory"};

void write_vector(const bg_game *game, Vector vector, Buffer *out)
{
    if (board_lattice(game->board)->dimension == 3)
        buffer_printf(out, "(%d,%d,%d)", vector.x, vector.y, vector.z);
    else
        buffer_printf(out, "(%d,%d)", vector.x, vector.y);
}

void write_point(const bg_game *game, Point point, Buffer *out)
{
    static const char *const names[] = {"here", "to", "victim"};
    bool displaced = !vector_is_zero(point.offset);
    if (point.mark >= MARK_FIRST_LINE)
        buffer_printf(out, "end%d", point.mark - MARK_FIRST_LINE + 1);
    else if (point.mark != MARK_ORIGIN || !displaced)
        buffer_printf(out, "%s", names[point.mark]);
    buffer_append(out, "+", displaced && point.mark != MARK_ORIGIN);
    if (displaced)
        write_vector(game, point.offset, out);
    if (point.link)
        buffer_printf(out, "+%s", board_link_name(game->board, point.link - 1));
    if (vector_is_zero(point.onward))
        return;
    buffer_append(out, "+", 1);
    write_vector(game, point.onward, out);
}

/* ---- Tests ---- */

/* Writes one word of a list. `joint` is what goes before it, and becomes `next`. */
static void write_word(const char *word, const char **joint, const char *next, Buffer *out)
{
    buffer_printf(out, "%s%s", *joint, word);
    *joint = next;
}

static void write_who(const bg_game *game, unsigned who, Buffer *out)
{
    const char *joint = "";
    if ((who & WHO_OCCUPIED) == WHO_OCCUPIED)
        write_word("occupied", &joint, " or ", out);
    else if (who & WHO_OCCUPIED)
        write_word(who & WHO_FRIEND ? "friend" : "enemy", &joint, " or ", out);
    for (int side = 0; side <= NEUTRAL; side++)
        if (who >> side & 1)
            write_word(game->side_names[side], &joint, " or ", out);
}

static void write_state(const bg_game *game, const State *state, Buffer *out)
{
    unsigned who = state->who & ~(unsigned)WHO_EMPTY;
    if (state->who & WHO_EMPTY)
        buffer_printf(out, who ? "empty or " : "empty");
    const char *joint = "";
    if (state->age != AGE_ANY)
        write_word(state->age == AGE_MOVED ? "moved" : "unmoved", &joint, " ", out);
    if (who && (who != WHO_OCCUPIED || (state->age == AGE_ANY && !state->kinds))) {
        write_word("", &joint, " ", out);
        write_who(game, who, out);
    }
    for (int kind = 0; state->kinds && kind < game->kind_count; kind++)
        if (kind_set_has(state->kinds, kind))
            write_word(game->kinds[kind].name, &joint, " or ", out);
}

/* Those whose zone or check is meant. The mover goes without saying. */
static void write_owners(const bg_game *game, unsigned who, Buffer *out)
{
    if (who == WHO_FRIEND)
        return;
    buffer_printf(out, " ");
    write_who(game, who, out);
}

static void write_count(const bg_game *game, const Test *test, Buffer *out)
{
    if (test->zone != BG_NONE)
        buffer_printf(out, " in %s", game->zones[test->zone].name);
    if (test->low == test->high)
        buffer_printf(out, " = %d", test->low);
    else if (test->high == UNLIMITED)
        buffer_printf(out, " >= %d", test->low);
    else
        buffer_printf(out, " < %d", test->high + 1);
}

static void write_arguments(const bg_game *game, const Test *test, Buffer *out)
{
    switch (test->type) {
    case TEST_SEES:
        buffer_printf(out, " ");
        write_vector(game, test->step, out);
        buffer_printf(out, " ");
        write_state(game, &test->state, out);
        break;
    case TEST_HOLDS:
    case TEST_OBSERVED:
    case TEST_LAST_MOVER:
    case TEST_LAST_CAPTURED:
        buffer_append(out, " ", test->type != TEST_HOLDS);
        write_state(game, &test->state, out);
        break;
    case TEST_COUNT:
    case TEST_HAND:
        buffer_printf(out, " ");
        write_state(game, &test->state, out);
        write_count(game, test, out);
        break;
    case TEST_COUNTER:
        write_owners(game, test->state.who, out);
        buffer_printf(out, " %s", game->counters.items[test->counter].name);
        write_count(game, test, out);
        break;
    case TEST_ZONE:
        write_owners(game, test->state.who, out);
        buffer_printf(out, " %s", game->zones[test->zone].name);
        break;
    case TEST_IN_SET:
        buffer_printf(out, "%s", test->set->named ? "in" : "");
        write_owners(game, test->state.who, out);
        buffer_printf(out, "%s%s", test->set->named ? " " : "", test->set->text);
        break;
    case TEST_COUNT_SET:
        buffer_printf(out, " %s", test->set->text);
        write_count(game, test, out);
        break;
    case TEST_CHECK:
        write_owners(game, test->state.who, out);
        break;
    case TEST_TURN:
        buffer_printf(out, " ");
        write_who(game, test->state.who, out);
        break;
    case TEST_PLY:
        buffer_printf(out, " %d of %d", test->low, test->high);
        break;
    case TEST_MODEL:
        buffer_printf(out, " %s", game->kinds[test->low].name);
        break;
    case TEST_OFF:
    case TEST_ATTACKED:
    case TEST_LAST_FROM:
    case TEST_LAST_TO:
    case TEST_LAST_VICTIM:
    case TEST_LAST_PASS:
    case TEST_STUCK:
    case TEST_CAPTURING:
        break;
    }
}

void write_predicate(const bg_game *game, const Test *test, Buffer *out)
{
    buffer_printf(out, "%s%s", test->negated ? "not " : "", test_rows[test->type].word);
    write_arguments(game, test, out);
    if (test->ago)
        buffer_printf(out, " %d ago", test->ago);
    if (test->lifted)
        buffer_printf(out, " lifted");
}

/* ---- Rides and results ---- */

static void write_point_after(const bg_game *game, const char *words, Point point, Buffer *out)
{
    buffer_printf(out, "%s", words);
    write_point(game, point, out);
}

void write_ride(const bg_game *game, const Line *line, Buffer *out)
{
    if (line->anywhere) {
        write_point_after(game, "to any cell, as ", (Point){.mark = line->mark}, out);
        return;
    }
    write_vector(game, line->steps[0], out);
    if (!vector_equal(line->steps[0], line->steps[1])) {
        buffer_printf(out, " then ");
        write_vector(game, line->steps[1], out);
    }
    if (!point_is(line->from, MARK_ORIGIN))
        write_point_after(game, " from ", line->from, out);
    buffer_printf(out, line->over_count ? " over " : " over any");
    for (int i = 0; i < line->over_count; i++) {
        buffer_printf(out, "%s", i ? " and " : "");
        if (!point_is(line->over[i].point, line->mark)) {
            write_point(game, line->over[i].point, out);
            buffer_printf(out, " ");
        }
        write_predicate(game, &line->over[i], out);
    }
    if (line->same_as)
        write_point_after(game, " as ", (Point){.mark = line->same_as}, out);
    if (!line->same_as && line->least != 1)
        buffer_printf(out, " min %d", line->least);
    if (!line->same_as && line->most != UNLIMITED)
        buffer_printf(out, " max %d", line->most);
    write_point_after(game, " to ", (Point){.mark = line->meets ? line->meets : line->mark}, out);
}

/* Writes a result, given the words for its cells. */
static void write_change(const bg_game *game, const Result *result, const char *at, const char *to,
                         Buffer *out)
{
    const char *side = result->side == SIDE_MOVER      ? "friend"
                       : result->side == SIDE_OPPONENT ? "enemy"
                                                       : game->side_names[result->side];
    const char *kind = result->kind == BG_NONE ? "" : game->kinds[result->kind].name;
    const char *home = result->side == SIDE_OPPONENT ? "enemy home" : "home";
    const char *gap = *kind ? " " : "";
    switch (result->type) {
    case BG_RESULT_MOVE:
        buffer_printf(out, "move %s to %s%s", at, to, result->lifted ? " lifted" : "");
        break;
    case BG_RESULT_CAPTURE:
    case BG_RESULT_TOUCH:
    case BG_RESULT_UNTOUCH:
        buffer_printf(out, "%s %s", result_rows[result->type].word, at);
        break;
    case BG_RESULT_PUT:
        buffer_printf(out, "put %s%s%s at %s", side, gap, kind, at);
        break;
    case BG_RESULT_BECOME:
        buffer_printf(out, "become %s at %s", kind, at);
        break;
    case BG_RESULT_CONVERT:
        buffer_printf(out, "convert %s to %s", at, side);
        break;
    case RESULT_SEND:
        buffer_printf(out, "send %s to %s", at, result->home ? home : to);
        break;
    case RESULT_REVIVE:
        buffer_printf(out, "revive %s at %s", at, result->home ? home : to);
        break;
    case RESULT_RENEW:
        buffer_printf(out, "renew");
        break;
    default:
        buffer_printf(out, "%s %s%s%s", result_rows[result->type].word, side, gap, kind);
    }
}

void write_result(const bg_game *game, const Result *result, Buffer *out)
{
    Buffer at = {0}, to = {0};
    write_point_after(game, result->passed ? "passed " : "", result->point, &at);
    write_point(game, result->to, &to);
    write_change(game, result, buffer_text(&at), buffer_text(&to), out);
    out->failed |= at.failed || to.failed;
    buffer_destroy(&at);
    buffer_destroy(&to);
}

void write_settled(const bg_game *game, const Effect *effect, Buffer *out)
{
    Result result = {effect->type, .home = effect->to == TO_HOME, .kind = effect->kind,
                     .side = effect->side};
    write_change(game, &result, bg_board_cell_name(game->board, effect->cell),
                 bg_board_cell_name(game->board, effect->to), out);
}

void write_piece_on(const bg_game *game, Piece piece, Cell cell, Buffer *out)
{
    buffer_printf(out, "%s %s on %s", game->side_names[piece_side(piece)],
                  game->kinds[piece_kind(piece)].name, bg_board_cell_name(game->board, cell));
}
