#include "study/piece/values.h"

#include "base/ascii.h"

int game_bystander(const bg_game *game, int kind)
{
    for (int other = 0; other < game->kind_count; other++)
        if (other != kind && !game->kinds[other].royal)
            return other;
    return kind;
}

static int namesake(const Pair *pair, int which, int kind)
{
    const bg_game *other = pair->games[!which];
    for (int i = 0; i < other->kind_count; i++)
        if (ascii_same(other->kinds[i].name, pair->games[which]->kinds[kind].name))
            return i;
    return BG_NONE;
}

int pair_counterpart(const Pair *pair, int which, int kind)
{
    const bg_game *other = pair->games[!which];
    int same = namesake(pair, which, kind);
    if (same != BG_NONE)
        return same;
    if (kind == pair->kinds[which])
        return pair->kinds[!which];
    if (pair->games[which]->kinds[kind].royal && other->royal_kind != BG_NONE)
        return other->royal_kind;
    return game_bystander(other, pair->kinds[!which]);
}

int pair_kind_number(const Pair *pair, int which, int kind)
{
    int same = which ? namesake(pair, which, kind) : kind;
    if (same != BG_NONE)
        return same;
    return kind == pair->kinds[1] ? pair->kinds[0] : MAX_KINDS + kind;
}

uint64_t pair_move_key(const Pair *pair, int which, const Effect *effects, size_t count,
                       bool with_frames)
{
    uint64_t key = 0;
    for (size_t i = 0; i < count; i++) {
        Effect effect = effects[i];
        if (result_has(effect.type, RESULT_HAS_KIND))
            effect.kind = pair_kind_number(pair, which, effect.kind);
        effect.frame = with_frames ? effect.frame : 0;
        key += effects_key(&effect, 1);
    }
    return key;
}

/* A state that a test of one of the two pieces asks about. */
typedef struct {
    int which;
    State state;
} Question;

typedef struct {
    ARRAY(Question) questions;
    int which;
    Values *values;
    bool too_many;
} Sorter;

/* True if memory runs out. */
static bool note_question(const Test *test, void *data)
{
    Sorter *sorter = data;
    FOR_EACH (known, &sorter->questions)
        if (known->which == sorter->which && known->state.who == test->state.who &&
            known->state.age == test->state.age && known->state.kinds == test->state.kinds)
            return false;
    return !array_push(&sorter->questions, (Question){sorter->which, test->state});
}

static bool note_questions(Sorter *sorter, const Kind *kind)
{
    bool failed = false;
    FOR_EACH (rule, &kind->rules)
        failed |= rule_any_test(rule, note_question, sorter);
    FOR_EACH (rule, &kind->drops)
        failed |= rule_any_test(rule, note_question, sorter);
    for (int type = 0; type < AMEND_TYPES; type++)
        FOR_EACH (amendment, &kind->amendments[type])
            failed |= rule_any_test(&amendment->rule, note_question, sorter);
    return !failed;
}

static bool look_alike(const Sorter *sorter, const Piece a[2], const Piece b[2])
{
    int mover = sorter->values->mover;
    FOR_EACH (question, &sorter->questions)
        if (state_matches(&question->state, a[question->which], mover) !=
            state_matches(&question->state, b[question->which], mover))
            return false;
    return true;
}

/* Adds a value for each age of this occupant, unless one from `first` on already covers it. */
static void add_occupant(Sorter *sorter, int side, int kind, int other_kind, int first)
{
    Values *values = sorter->values;
    for (Piece age = 0; age <= PIECE_UNMOVED; age += PIECE_UNMOVED) {
        const Piece pieces[2] = {piece_of(side, kind) | age, piece_of(side, other_kind) | age};
        int value = first;
        while (value < values->count && !look_alike(sorter, values->pieces[value], pieces))
            value++;
        sorter->too_many |= value == MAX_VALUES;
        if (value < values->count || value == MAX_VALUES)
            continue;
        values->pieces[value][0] = pieces[0];
        values->pieces[value][1] = pieces[1];
        values->count++;
    }
}

static void add_kind(Sorter *sorter, const Pair *pair, int which, int kind)
{
    int kinds[2], sides = MIN(pair->games[0]->side_count, pair->games[1]->side_count);
    kinds[which] = kind;
    kinds[!which] = pair_counterpart(pair, which, kind);
    for (int i = 1; i <= sides + 1; i++)
        add_occupant(sorter, i > sides ? NEUTRAL : (sorter->values->mover + i) % sides, kinds[0],
                     kinds[1], 1);
}

static void add_values(Sorter *sorter, const Pair *pair)
{
    Values *values = sorter->values;
    add_kind(sorter, pair, 0, game_bystander(pair->games[0], pair->kinds[0]));
    for (int which = 0; which < 2; which++)
        for (int kind = 0; kind < pair->games[which]->kind_count; kind++)
            add_kind(sorter, pair, which, kind);
    int first_own = values->count;
    add_occupant(sorter, values->mover, pair->kinds[0], pair->kinds[1], first_own);
    for (int value = first_own; value < values->count; value++)
        values->own |= UINT64_C(1) << value;
}

bg_status values_find(const Pair *pair, int mover, Values *out, bg_error *error)
{
    *out = (Values){.mover = mover, .count = 1};
    Sorter sorter = {.values = out};
    bool noted = true;
    for (; sorter.which < 2 && noted; sorter.which++)
        noted =
            note_questions(&sorter, &pair->games[sorter.which]->kinds[pair->kinds[sorter.which]]);
    if (noted)
        add_values(&sorter, pair);
    array_destroy(&sorter.questions);
    if (!noted)
        return fail_memory(error);
    if (sorter.too_many)
        return fail(error, BG_ERROR_LIMIT,
                    "cannot decide: the pieces tell apart more than the limit of %d occupants",
                    MAX_VALUES);
    return BG_OK;
}

ValueSet values_matching(const Values *values, int which, const State *state)
{
    ValueSet set = 0;
    for (int value = 0; value < values->count; value++)
        set |= (ValueSet)state_matches(state, values->pieces[value][which], values->mover) << value;
    return set;
}
