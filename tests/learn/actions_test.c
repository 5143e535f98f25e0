/* Actions and legal moves correspond one to one. */
#include <stdio.h>
#include <string.h>

#include "../play/stroll.h"
#include "learn/selection.h"

/* What a position's actions lead to, found by trying every one that its masks allow. */
typedef struct {
    Stroll *stroll;
    uint64_t *sequences; /* by move, a hash of the actions that make it; 0 until they are found */
    size_t longest, halves;
} Tree;

static bg_encoding *encoding;
static size_t moves_checked;
static bool is_built_in, is_from_start;

static uint64_t hash_of(const int32_t *actions, size_t count)
{
    uint64_t hash = 1;
    for (size_t i = 0; i < count; i++)
        hash = hash_mix(hash, (uint64_t)actions[i]);
    return hash;
}

static Selection copy_of(const Selection *selection)
{
    Selection copy = {encoding, selection->position, selection->legal, .chosen = BG_NONE};
    FOR_EACH (option, &selection->options)
        require(array_push(&copy.options, *option), "out of memory");
    FOR_EACH (action, &selection->taken)
        require(array_push(&copy.taken, *action), "out of memory");
    return copy;
}

static void explore(Tree *tree, const Selection *selection)
{
    if (selection->chosen != BG_NONE) {
        if (tree->sequences[selection->chosen])
            stroll_fail(tree->stroll, "two sequences make one move", "");
        tree->sequences[selection->chosen] =
            hash_of(selection->taken.items, selection->taken.count);
        tree->longest = MAX(tree->longest, selection->taken.count);
        return;
    }
    if (selection->taken.count && !selection->options.count)
        stroll_fail(tree->stroll, "a legal action leads to no move", "");
    const size_t size = (size_t)bg_encoding_action_count(encoding);
    bool *mask = malloc(size);
    selection_write_mask(selection, mask);
    tree->halves += mask[encoding_fixed_action(encoding, BG_ACTION_FIRST_HALF)];
    for (bool *at = mask; (at = memchr(at, true, size - (size_t)(at - mask))); at++) {
        Selection next = copy_of(selection);
        must(selection_take(&next, (int32_t)(at - mask), &error));
        explore(tree, &next);
        selection_destroy(&next);
    }
    free(mask);
}

static Tree tree_of(Stroll *stroll, const bg_moves *legal)
{
    Tree tree = {stroll, .sequences = calloc(bg_moves_count(legal) + 1, sizeof(uint64_t))};
    Selection root = {encoding, stroll->position, .legal = legal};
    must(selection_begin(&root, &error));
    explore(&tree, &root);
    selection_destroy(&root);
    return tree;
}

/* The public calls must tell the same of a move as the tree. */
static void check_one_move(Stroll *stroll, const Tree *tree, size_t index)
{
    bg_position *position = stroll->position;
    int32_t actions[BG_MAX_ACTIONS];
    size_t count;
    must(bg_encode_move(encoding, position, stroll->moves, index, actions, &count, &error));
    const char *fault = hash_of(actions, count) != tree->sequences[index] ? "other actions" : NULL;
    bool *mask = malloc((size_t)bg_encoding_action_count(encoding));
    for (size_t i = 0; i <= count; i++) {
        ptrdiff_t decoded;
        must(bg_decode_move(encoding, position, stroll->moves, actions, i, &decoded, &error));
        must(bg_encode_mask(encoding, position, stroll->moves, actions, i, mask, &error));
        if (decoded != (i < count ? BG_NONE : (ptrdiff_t)index) || (i < count && !mask[actions[i]]))
            fault = "actions that do not decode to it";
    }
    free(mask);
    bg_action first;
    must(bg_encoding_action(encoding, actions[0], &first, &error));
    if (first.type == BG_ACTION_STOP || first.type == BG_ACTION_FIRST_HALF ||
        (first.type == BG_ACTION_MOVE && first.from != bg_move_from(stroll->moves, index)))
        fault = "a first action that does not describe it";
    if (fault)
        stroll_fail(stroll, move_name(position, stroll->moves, index), fault);
}

static void check_against_reference(Stroll *stroll, const Tree *tree)
{
    bg_position_set_evaluator(stroll->position, BG_EVALUATOR_REFERENCE);
    bg_moves *legal = moves_of(stroll->position);
    const Tree other = tree_of(stroll, legal);
    uint64_t difference = 0;
    for (size_t i = 0; i < bg_moves_count(legal); i++)
        difference += hash_mix(bg_move_key(legal, i), other.sequences[i]) -
                      hash_mix(bg_move_key(stroll->moves, i), tree->sequences[i]);
    if (difference)
        stroll_fail(stroll, "the evaluators give a move different actions", "");
    bg_position_set_evaluator(stroll->position, BG_EVALUATOR_COMPILED);
    free(other.sequences);
    bg_moves_free(legal);
}

/* A game may get the address of the one before it, so its texts are compared too. */
static void encode_game(const Stroll *stroll)
{
    static uint64_t encoded;
    uint64_t identity = (uintptr_t)stroll->game;
    const char *const texts[] = {stroll->label, bg_board_name(stroll->game->board)};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        for (const char *letter = texts[i]; *letter; letter++)
            identity = hash_mix(identity, (uint64_t)*letter);
    if (identity == encoded)
        return;
    bg_encoding_free(encoding);
    must(bg_encoding_new(stroll->game, &encoding, &error));
    encoded = identity;
}

static void actions_match_moves(Stroll *stroll)
{
    encode_game(stroll);
    const size_t count = bg_moves_count(stroll->moves);
    const Tree tree = tree_of(stroll, stroll->moves);
    for (size_t i = 0; i < count; i++)
        if (!tree.sequences[i])
            stroll_fail(stroll, "no actions make", move_name(stroll->position, stroll->moves, i));
    if (stroll->game->has_stages ? is_from_start && tree.halves : is_built_in && tree.longest > 1)
        stroll_fail(stroll, "some moves have no action of their own", "");
    if (count)
        check_one_move(stroll, &tree, (size_t)roll(&stroll->random, (int)count));
    if (roll(&stroll->random, 8) == 0)
        check_against_reference(stroll, &tree);
    moves_checked += count;
    free(tree.sequences);
}

static void expect_some_moves(void)
{
    cr_expect_gt(moves_checked, 1000);
    bg_encoding_free(encoding);
}

Test(actions, match_the_legal_moves_one_to_one_in_every_built_in_game)
{
    is_built_in = true;
    stroll_catalogue(36, actions_match_moves);
    expect_some_moves();
}

/* Scattered pieces may include two ducks, whose moves to one cell need the halves. */
Test(actions, tell_all_stages_apart_in_built_in_games_from_their_start)
{
    is_from_start = true;
    for (int i = 0; bg_builtin_game(i); i++) {
        bg_game *game = load_game(bg_builtin_game(i), NULL);
        if (game->has_stages)
            stroll_through(game, game->name, effort(), 100, actions_match_moves);
        bg_game_free(game);
    }
    expect_some_moves();
}

Test(actions, match_the_legal_moves_on_every_topology)
{
    static const char *const cases[][2] = {{"chess", "torus 2x3"},
                                           {"chess", "projective 8x8"},
                                           {"chess", "cube 3"},
                                           {"chess", "square 23x23"},
                                           {"fairy", "klein 5x6"},
                                           {"fairy", "tiling 7x3x2"},
                                           {"fairy", "zamma"},
                                           {"shogi", "moebius 9x9"},
                                           {"atomic", "triangle 7"},
                                           {"checkers", "torus 6x6"},
                                           {"chess+anticirce", NULL},
                                           {"neutral+circe", NULL},
                                           {"four-player+knockout", NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bg_game *game = load_game(cases[i][0], cases[i][1]);
        stroll_through(game, cases[i][0], 4 * effort(), 18, actions_match_moves);
        bg_game_free(game);
    }
    expect_some_moves();
}

Test(actions, match_the_legal_moves_in_invented_games)
{
    stroll_inventions(60, 12, actions_match_moves);
    expect_some_moves();
}

/* The actions of a named move, as text. */
static const char *spelling(const bg_game *game, const char *start, const char *name)
{
    static const char *const words[] = {"", "", "pass", "stop", "first", "second"};
    static char text[256];
    const bg_board *board = bg_game_board(game);
    bg_position *position = position_of(game, start);
    bg_moves *legal = moves_of(position);
    size_t index = 0, count, used = 0;
    while (strcmp(move_name(position, legal, index), name) != 0)
        index++;
    int32_t actions[BG_MAX_ACTIONS];
    must(bg_encoding_new(game, &encoding, &error));
    must(bg_encode_move(encoding, position, legal, index, actions, &count, &error));
    for (size_t i = 0; i < count; i++) {
        bg_action action;
        must(bg_encoding_action(encoding, actions[i], &action, &error));
        const char *parts[] = {words[action.type], bg_board_cell_name(board, action.from),
                               bg_board_cell_name(board, action.to),
                               bg_game_kind_name(game, action.kind),
                               bg_board_cell_name(board, action.via)};
        for (size_t part = 0; part < COUNT_OF(parts); part++)
            if (parts[part] && *parts[part])
                used += (size_t)sprintf(text + used, "%s ", parts[part]);
        text[used - 1] = i + 1 < count ? '/' : '\0';
    }
    bg_encoding_free(encoding);
    bg_moves_free(legal);
    bg_position_free(position);
    return text;
}

Test(actions, say_what_each_stage_does)
{
    static const char *const cases[][4] = {
        {"chess", "8/P6k/8/8/8/8/8/4K2R w K", "a7a8n", "a7 a8 knight"},
        {"chess", "8/P6k/8/8/8/8/8/4K2R w K", "e1g1", "e1 g1"},
        {"chess", "startpos moves e4 a6 e5 d5", "e5d6", "e5 d6"},
        {"crazyhouse", "4k3/8/8/8/8/8/8/4K3[N] w", "N@d4", "d4 knight"},
        {"amazons", NULL, "d1d7/g7", "d1 d7/g7 arrow"},
        {"checkers", "white:man@c3,black:man@d4,black:man@f6 w", "c3e5g7", "c3 e5/e5 g7"},
        {"seirawan", NULL, "b1c3", "b1 c3/stop"},
        {"seirawan", NULL, "b1c3/H", "b1 c3/b1 hawk"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bg_game *game = load_game(cases[i][0], NULL);
        cr_expect_str_eq(spelling(game, cases[i][1], cases[i][2]), cases[i][3]);
        bg_game_free(game);
    }
}

Test(actions, tell_moves_with_the_same_ends_apart)
{
    bg_game *game = parse_game("game g\nboard square 3x3\n"
                               "start white:gun@a1,black:gun@a2,black:gun@b1 w\npiece gun G\n"
                               "  rule shoot each W when (0,1) enemy do capture (0,1)\n"
                               "  rule turn when (0,1) enemy do convert (0,1) to white\n");
    cr_expect_str_eq(spelling(game, NULL, "x:b1"), "a1 a1 b1");
    char first[64];
    snprintf(first, sizeof first, "%s", spelling(game, NULL, "x:a2"));
    const char *second = spelling(game, NULL, "a2=white");
    const bool is_first = strcmp(first, "a1 a1 a2/first") == 0;
    cr_expect_str_eq(is_first ? second : first, "a1 a1 a2/second");
    cr_expect_str_eq(is_first ? first : second, "a1 a1 a2/first");
    bg_game_free(game);
}

/* 1,792 lines and leaps, 176 promotions, and the four that every game has. */
Test(actions, are_dense_in_chess)
{
    bg_game *game = load_game("chess", NULL);
    must(bg_encoding_new(game, &encoding, &error));
    cr_expect_eq(bg_encoding_action_count(encoding), 1792 + 176 + 4);
    bg_encoding_free(encoding);
    bg_game_free(game);
}

static bool offer_leaps(const bg_position *position, const bg_candidate *candidate,
                        bg_offers *offers, void *data)
{
    (void)position, (void)data;
    for (bg_cell to = 25; !candidate->rule && candidate->from == 0 && to < 27; to++)
        bg_offer(offers, &(bg_result){BG_RESULT_MOVE, .cell = 0, .to = to}, 1);
    return true;
}

Test(actions, reach_the_moves_that_only_a_hook_gives)
{
    bg_game *game = load_game("chess", NULL);
    Stroll stroll = {"chess", game, .position = position_of(game, NULL)};
    bg_position_set_hook(stroll.position, offer_leaps, NULL);
    stroll.moves = moves_of(stroll.position);
    must(bg_encoding_new(game, &encoding, &error));
    const Tree tree = tree_of(&stroll, stroll.moves);
    cr_assert_eq(bg_moves_count(stroll.moves), 22);
    for (size_t i = 0; i < 22; i++)
        cr_expect_neq(tree.sequences[i], 0);
    cr_expect_eq(tree.halves, 1);
    free(tree.sequences);
    bg_encoding_free(encoding);
    bg_moves_free(stroll.moves);
    bg_position_free(stroll.position);
    bg_game_free(game);
}

Test(actions, refuse_what_is_illegal_stale_or_of_another_game)
{
    bg_game *game = load_game("chess", NULL), *other = load_game("makruk", NULL);
    bg_position *position = position_of(game, NULL), *foreign = position_of(other, NULL);
    bg_moves *legal = moves_of(position), *foreign_moves = moves_of(foreign);
    must(bg_encoding_new(game, &encoding, &error));
    ptrdiff_t index;
    int32_t taken[BG_MAX_ACTIONS];
    size_t count;
    for (int32_t action = -1; action < 3000; action += 3000 / 2)
        cr_expect_eq(bg_decode_move(encoding, position, legal, &action, 1, &index, NULL),
                     BG_ERROR_ILLEGAL);
    must(bg_encode_move(encoding, position, legal, 0, taken, &count, &error));
    taken[1] = taken[0];
    cr_expect_eq(bg_decode_move(encoding, position, legal, taken, 2, &index, NULL),
                 BG_ERROR_ILLEGAL);
    cr_expect_eq(bg_encode_move(encoding, position, legal, 20, taken, &count, NULL),
                 BG_ERROR_ARGUMENT);
    cr_expect_eq(bg_decode_move(encoding, foreign, foreign_moves, NULL, 0, &index, NULL),
                 BG_ERROR_ARGUMENT);
    must(bg_position_make(position, legal, 0, &error));
    cr_expect_eq(bg_decode_move(encoding, position, legal, NULL, 0, &index, NULL),
                 BG_ERROR_ARGUMENT);
    cr_expect_eq(bg_encoding_action(encoding, 1972, &(bg_action){0}, NULL), BG_ERROR_ARGUMENT);
    bg_encoding_free(encoding);
    bg_moves_free(legal);
    bg_moves_free(foreign_moves);
    bg_position_free(position);
    bg_position_free(foreign);
    bg_game_free(game);
    bg_game_free(other);
}

Test(actions, are_numbered_within_the_budget_of_a_sandbox)
{
    bg_game *game = load_game("chess", "torus 64x64");
    must(bg_sandbox_enter(&(bg_sandbox_options){.work = 1000000}, &error));
    cr_expect_eq(bg_encoding_new(game, &encoding, NULL), BG_ERROR_BUDGET);
    cr_expect_lt(bg_sandbox_leave(), 1100000);
    bg_game_free(game);
}

/* FNV-1a, since the library's own hash may change. */
static uint64_t add_text(uint64_t digest, const char *text)
{
    for (; *text; text++)
        digest = (digest ^ (unsigned char)*text) * 0x100000001B3U;
    return digest;
}

static uint64_t digest_of_numbering(const char *name)
{
    bg_game *game = load_game(name, NULL);
    must(bg_encoding_new(game, &encoding, &error));
    uint64_t digest = 0xCBF29CE484222325U;
    for (int i = 0; i < bg_encoding_action_count(encoding); i++) {
        bg_action action;
        char text[80];
        must(bg_encoding_action(encoding, i, &action, &error));
        snprintf(text, sizeof text, "%d %d %d %d %d;", (int)action.type, action.from, action.to,
                 action.kind, action.via);
        digest = add_text(digest, text);
    }
    for (int i = 0; i < bg_encoding_plane_count(encoding); i++)
        digest = add_text(digest, bg_encoding_plane_name(encoding, i));
    bg_encoding_free(encoding);
    bg_game_free(game);
    return digest;
}

/* Trained networks depend on these, so they are never brought up to date. */
Test(actions, actions_and_planes_keep_their_numbers_from_release_to_release)
{
    static const struct {
        const char *game;
        uint64_t digest;
    } released[] = {{"chess", 0xBBCE0653AC929DBBU},
                    {"shogi", 0xF0E88F6EAE90DC0BU},
                    {"amazons", 0x2A460CDCFD64D44U},
                    {"draughts", 0x443BBA84828D78D2U},
                    {"go", 0xD009944F6724017AU}};
    for (size_t i = 0; i < COUNT_OF(released); i++) {
        const uint64_t digest = digest_of_numbering(released[i].game);
        cr_expect_eq(digest, released[i].digest, "%s: %#llx", released[i].game,
                     (unsigned long long)digest);
    }
}
