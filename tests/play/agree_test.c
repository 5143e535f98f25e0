/* Every fast path gives what the reference evaluator gives. */
#include <stdio.h>

#include "compile/tables.h"
#include "play/legal.h"
#include "stroll.h"

static void require_subset(Stroll *stroll, bg_moves *some, bg_moves *all, const char *otherwise)
{
    for (size_t i = 0; i < bg_moves_count(some); i++) {
        ptrdiff_t at = bg_moves_find(all, bg_move_key(some, i));
        if (at == BG_NONE || bg_move_from(all, (size_t)at) != bg_move_from(some, i) ||
            bg_move_to(all, (size_t)at) != bg_move_to(some, i))
            stroll_fail(stroll, otherwise, move_name(stroll->position, some, i));
    }
}

static void require_same_lists(Stroll *stroll, bg_moves *compiled, bg_moves *reference)
{
    require_subset(stroll, compiled, reference, "only the compiled evaluator has");
    require_subset(stroll, reference, compiled, "only the reference evaluator has");
    if (bg_moves_count(compiled) != bg_moves_count(reference))
        stroll_fail(stroll, "the lists differ", "one holds a move twice");
}

static bool in_check(bg_position *position)
{
    bool check;
    must(bg_position_in_check(position, &check, &error));
    return check;
}

static uint64_t perft(bg_position *position, int depth, bg_perft_options options)
{
    uint64_t count;
    must(bg_position_perft(position, depth, &options, &count, &error));
    return count;
}

/* The two make a move by different means too. */
static void require_same_make(Stroll *stroll, bg_position *slow, const bg_moves *reference)
{
    size_t index = (size_t)roll(&stroll->random, (int)bg_moves_count(reference));
    size_t twin = (size_t)bg_moves_find(stroll->moves, bg_move_key(reference, index));
    must(bg_position_make(slow, reference, index, &error));
    must(bg_position_make(stroll->position, stroll->moves, twin, &error));
    const Record *a = position_now(slow), *b = position_now(stroll->position);
    bool same = a->mover == b->mover && a->clock == b->clock && a->model == b->model &&
                a->fallen == b->fallen && a->passed == b->passed && a->side == b->side;
    for (int slot = 0; slot < game_slot_count(stroll->game); slot++)
        same &= slow->slots[slot] == stroll->position->slots[slot];
    bg_position_undo(stroll->position);
    if (!same)
        stroll_fail(stroll, "made differently", move_name(stroll->position, stroll->moves, twin));
}

static void evaluators_agree(Stroll *stroll)
{
    bg_position *slow;
    must(bg_position_copy(stroll->position, &slow, &error));
    bg_position_set_evaluator(slow, BG_EVALUATOR_REFERENCE);
    bg_moves *reference = moves_of(slow);
    require_same_lists(stroll, stroll->moves, reference);
    if (perft(stroll->position, 1, (bg_perft_options){0}) != bg_moves_count(reference))
        stroll_fail(stroll, "the count in bulk", "is not that of the list");
    if (in_check(stroll->position) != in_check(slow))
        stroll_fail(stroll, "the evaluators differ", "on check");
    if (bg_moves_count(reference))
        require_same_make(stroll, slow, reference);
    bg_moves_free(reference);
    bg_position_free(slow);
}

Test(agree, evaluators_agree_in_every_built_in_game)
{
    stroll_catalogue(30, evaluators_agree);
}

Test(agree, evaluators_agree_on_every_board)
{
    stroll_boards(18, evaluators_agree);
}

Test(agree, evaluators_agree_in_invented_games)
{
    stroll_inventions(200, 18, evaluators_agree);
}

/* Each has a short cut of its own in the compiled evaluator. They are tried in pairs. */
static const char *const short_cuts[] = {
    "pieces knight pawn\nforbid held each N when (0,1) enemy knight\n",
    "pieces rook king\nforbid held each W ride (0,1) to a when a enemy rook\n",
    "pieces bishop\nforbid held when here not observed by friend\n",
    "safe near each K when (0,1) enemy king\n",
    "safe seen each W ride (0,1) to a when a enemy knight\n",
    "pieces all\nalso gone when capturing do capture here\n"
    "also blast each K when capturing, to+(0,1) occupied and not pawn do capture to+(0,1)\n",
    "pieces knight queen\nalso turn each W when to+(0,1) enemy do convert to+(0,1) to friend\n",
    "pieces rook\nalso pinch each W when to+(0,1) enemy, to+(0,2) friend do capture to+(0,1)\n",
    "pieces bishop king\nalso trail do put enemy pawn at here\n",
    "pieces all\nalso reborn when victim not royals do revive victim at home\n",
    "pieces except pawn\nalso back checking when capturing do send to home\n",
    "pieces all\nforbid quiet when after check enemy\n",
    "pieces rook bishop\nforbid direct when capturing, after to not attacked\n",
    "pieces knight\ndrop when count friend knight < 3 do put\nforbid last when after count enemy "
    "pawn < 4\n",
    "pieces except king\nforbid frozen when here beside K enemy queen\n",
    "turns white white black black\npieces except knight\nforbid wait when ply 2 of 2\n"
    "piece ghost G\nrule go betza K when ply 1 of 2\nrule on betza N when ply 2 of 2, here last "
    "to\n",
    "pieces knight\ndrop when count friend knight < 2 do put\n",
    "pieces bishop\nalso pay when capturing do give\ndrop\n",
    "royalty capture\n",
    "pieces queen\nroyal\n",
    "pieces rook knight\nforbid alone when capturing, here not observed by friend\n",
    "pieces bishop queen\nforbid meek when victim king\nforbid shy when not capturing, to "
    "attacked\n",
    "pieces rook king\nforbid timid when to attacked lifted\nforbid rash when to+(0,1) attacked\n",
    "pieces knight rook\nalso grow do become bishop\n",
    "pieces except king\nalso defect when capturing do convert to enemy, renew\n",
    "pieces knight bishop\nalso slip do send to to+(1,0)\n",
    "pieces except pawn\nalso fall when to+(0,-1) empty do send to to+(0,-1)\n",
    "pieces rook pawn\nalso vault when to+(0,1) occupied do send to to+(0,2)\n",
    "pieces queen\nrule locust each K ride (0,1) to a when a enemy, a+(0,1) empty\n"
    "  do move to a+(0,1), capture a\n",
    "piece cannon C\nrule hop each K ride (0,1) to a when a occupied and not pawn\n"
    "  ride (0,1) from a to b when b empty or enemy and not cannon do move to b\n",
    "lose few when count friend rook knight bishop queen < 2\nwin far when count friend king in "
    "promotion > 0\n",
};

static void all_agree(Stroll *stroll)
{
    evaluators_agree(stroll);
    const size_t count = bg_moves_count(stroll->moves);
    if (!count || roll(&stroll->random, 8))
        return;
    uint64_t leaves = 0;
    bg_moves *replies = moves_of(stroll->position);
    for (size_t i = 0; i < count; i++) {
        must(bg_position_make(stroll->position, stroll->moves, i, &error));
        must(bg_position_moves(stroll->position, replies, &error));
        leaves += bg_moves_count(replies);
        bg_position_undo(stroll->position);
    }
    bg_moves_free(replies);
    if (perft(stroll->position, 2, (bg_perft_options){0}) != leaves)
        stroll_fail(stroll, "the counts differ", "in bulk and by listing");
}

static void stroll_in_pairs(const char *const *changes, size_t count, size_t rounds)
{
    static const char *const boards[] = {"square 6x6", "cylinder 6x6", "square 9x8"};
    uint64_t random = 1;
    for (size_t turn = 0; turn < count * rounds * (size_t)effort(); turn++) {
        const size_t first = turn % count;
        const size_t second = (first + 1 + (size_t)roll(&random, (int)count - 1)) % count;
        char text[1024];
        snprintf(
            text, sizeof text,
            "game pair extends chess\nformat 2\nboard %s\n"
            "start white:king@d1,white:rook@a1,white:knight@b1,white:bishop@c1,white:queen@e1\n"
            "start white:pawn@a2..e2 black:pawn@a5..e5\n"
            "start black:king@d6,black:rook@a6,black:knight@b6,black:bishop@c6,black:queen@e6\n"
            "%s%s",
            boards[roll(&random, (int)COUNT_OF(boards))], changes[first], changes[second]);
        bg_game *game = parse_game(text);
        stroll_through(game, text, 4, 36, all_agree);
        bg_game_free(game);
    }
}

Test(agree, evaluators_agree_where_two_short_cuts_meet)
{
    stroll_in_pairs(short_cuts, COUNT_OF(short_cuts), 2);
}

Test(agree, evaluators_agree_where_a_check_needs_more_than_room)
{
    static const char unmoved_friend_forbids[] =
        "pieces all\nforbid fresh when capturing, here beside W unmoved friend\n"
        "also wake each K when to+(0,1) enemy do touch to+(0,1)\n";
    static const char *const guards[] = {
        "pieces all\nforbid held when here observed by enemy\n",
        "pieces except king\nforbid held when here observed by enemy own-kind\n",
        "pieces all\nforbid alone when capturing, here not observed by friend\n",
        "pieces all\nforbid covered when capturing, victim observed by enemy rook queen\n",
        "pieces rook bishop\nrule relay betza N when here observed by friend knight\n",
        "pieces pawn queen\nrule relay betza N when here beside K enemy\n",
        "pieces queen rook\nforbid frozen when here beside K enemy pawn knight\n",
        unmoved_friend_forbids,
        "pieces bishop knight\nforbid seen each W when here sees (0,1) enemy rook\n",
        "pieces rook\nrule far each W ride (0,1) over not enemy to a when a enemy do move to a\n",
        "set held observed by friend knight rook\npieces all\nforbid shy when to in enemy held\n",
        "pieces except king\nforbid lonely when to not observed by friend pawn queen\n",
        "pieces queen\nforbid weak when count friend pawn < 3\n",
        "pieces knight bishop\nalso lay when not capturing, to in promotion do put rook at here\n",
        "pieces knight\nalso grow do become queen\n"};
    stroll_in_pairs(guards, COUNT_OF(guards), 3);
}

Test(agree, evaluators_agree_where_stages_are_part_of_a_route)
{
    static const char *const stages[] = {
        "pieces knight\nrule leap betza N\nthen may leap\n",
        "pieces queen\nrule step betza K\nthen may step for step when here in promotion\n",
        "pieces king\nthen may stride each W when (0,1) not friend do move to (0,1)\n",
        "pieces bishop\nthen may shoot each W when (0,1) enemy do capture (0,1)\n",
        "pieces rook\nrule bite each K when (0,1) occupied do capture (0,1)\n"
        "then may leave for bite each F when (0,1) not friend do move to (0,1)\n",
        "pieces knight\nrule jump each W when (0,2) empty do move to (0,2), capture (0,1)\n"
        "then may on for jump each K when (0,1) not in visited, (0,1) not friend,\n"
        "  (0,-1) not in taken do move to (0,1)\n"
        "then may back for on each K when (0,1) last from, (0,1) empty do move to (0,1)\n",
        "pieces rook\nthen may turn each W when (0,1) empty, (1,0) last from do move to (0,1)\n",
        "pieces bishop\nthen slip each W when (0,1) empty do move to (0,1)\n",
        "pieces pawn\nrule jump each fF when (0,1) enemy, (0,2) empty\n"
        "  do move to (0,2), capture (0,1)\nthen jump for jump when count friend > 2\n",
        "pieces knight\nalso blast checking each W when capturing, to+(0,1) enemy\n"
        "  do capture to+(0,1)\n",
        "pieces except pawn\nalso blast checking each F when not capturing, to+(0,1) not pawn\n"
        "  do capture to+(0,1), capture here\n",
        "pieces queen king\noption spark each W when to+(0,1) enemy do capture to+(0,1)\n"
        "also burn checking each W when victim pawn do capture to+(0,1)\n",
        "pieces rook\nthen may R when last captured occupied\n",
        "pieces bishop knight\nrule gulp each W when (0,2) not friend do move to (0,2), capture "
        "(0,1)\n"
        "then may run when last captured pawn each W when (0,1) empty do move to (0,1)\n",
        "pieces queen\nthen may rest when not last captured enemy rook each W when (0,1) enemy\n"
        "  do capture (0,1)\n",
        "pieces all\nthen cull when last captured occupied each cell c enemy pawn do capture c\n",
        "pieces rook\nthen may snipe each K when (0,1) occupied, (0,1) not royals do capture "
        "(0,1)\n",
        "pieces knight\ndrop bomb each W when (0,1) enemy, count friend knight < 2\n"
        "  do put, capture (0,1)\n",
        "pieces all\nalso reborn when victim not royals do revive victim at home\n",
        "pieces pawn\nalso grow when capturing do become knight\n",
        "pieces all\nforbid meek when victim queen\n",
        "royalty capture\n"};
    stroll_in_pairs(stages, COUNT_OF(stages), 2);
}

Test(agree, evaluators_agree_where_an_option_depends_on_the_position)
{
    static const char *const options[] = {
        "pieces except king\noption gate when here unmoved do put pawn at here\n",
        "pieces rook bishop\noption lay when count friend pawn > 3 do put knight at here\n",
        "pieces knight\noption grow when here beside K enemy do become rook\n",
        "pieces rook\noption up when to beside W pawn do become pawn\nmust promote when to empty\n",
        "pieces rook knight\noption spend when here moved do take pawn, put pawn at here\n",
        "pieces pawn\noption earn when not capturing do give pawn\n",
        "pieces knight\nforbid shy when to beside W enemy pawn\n",
        "pieces queen\nbetza cpQ\n",
        "pieces queen\ncompulsory grab when capturing\n",
        "safe touching each K when (0,1) friend pawn\n",
        "royalty capture\n"};
    stroll_in_pairs(options, COUNT_OF(options), 3);
}

static size_t stems_seen;

static void evaluators_agree_on_stages(Stroll *stroll)
{
    stems_seen += stroll->moves->stems.count;
    bg_outcome outcome;
    must(bg_position_outcome(stroll->position, &outcome, &error));
    if ((outcome.end == BG_END_CHECKMATE || outcome.end == BG_END_STALEMATE) !=
        (!bg_moves_count(stroll->moves) && !position_has_ended(stroll->position)))
        stroll_fail(stroll, "the outcome and the list differ", "on whether there is a move");
    evaluators_agree(stroll);
}

/* The duck may block a check, and a capture leaves no piece for the stage to start from. */
static const char exploding_duck[] =
    "game bomb extends atomic\nformat 2\npiece duck *\npieces except duck\nforbid duck when to "
    "duck\n"
    "then duck when count duck = 0 each cell new empty do put neutral duck at new\n"
    "then duck each cell old duck each cell new empty do move old to new\n";

Test(agree, evaluators_agree_where_a_last_stage_decides_legality)
{
    bg_game *game = parse_game(exploding_duck);
    stroll_through(game, exploding_duck, 2 * effort(), 40, evaluators_agree_on_stages);
    bg_game_free(game);
}

Test(agree, evaluators_agree_on_last_stages)
{
    stroll_family("<last-stages>", 300, 12, evaluators_agree_on_stages);
    static const char *const wide[][2] = {{"morris", "square 17x16"},
                                          {"seirawan", "cylinder 12x11"}};
    for (size_t i = 0; i < COUNT_OF(wide); i++) {
        bg_game *game = load_game(wide[i][0], wide[i][1]);
        stroll_through(game, wide[i][0], 2, 3, evaluators_agree_on_stages);
        bg_game_free(game);
    }
    const char *house = "game house extends seirawan\ncaptures to hand\npieces except king\ndrop\n";
    bg_game *game = parse_game(house);
    stroll_through(game, house, 16 * effort(), 30, evaluators_agree_on_stages);
    bg_game_free(game);
    cr_expect_gt(stems_seen, 1000U);
}

Test(agree, a_stage_gives_check_from_where_its_piece_would_land_unsent)
{
    bg_game *game = parse_game("game drift\nformat 2\nboard square 5x5\npiece king K\nroyal\n"
                               "piece ant A\nbetza mfW\nalso drift do send to to+(1,0)\n"
                               "then may shoot when (0,1) enemy do capture (0,1)\n");
    bg_position *position = position_of(game, "white:king@c2,black:ant@c4 w");
    cr_expect(in_check(position));
    bg_position_free(position);
    bg_game_free(game);
}

Test(agree, evaluators_agree_on_chains)
{
    stroll_family("<chains>", 80, 12, evaluators_agree_on_stages);
    stroll_family("<staged>", 25, 12, evaluators_agree_on_stages);
}

/* A game that lost its tables would still agree, and only be a hundred times slower. So every piece
 * must have a stored program, and most moves must come out as words. */
static size_t words_seen, moves_seen;

static void is_compiled(Stroll *stroll)
{
    bg_position *position = stroll->position;
    if (position_evaluator(position) == &reference_evaluator)
        stroll_fail(stroll, "not compiled", "it has no tables");
    FOR_EACH_CELL (cell, position, SET_OCCUPIED)
        if (tables_entry(position, bg_position_side(position), cell)->is_walked)
            stroll_fail(stroll, "not compiled", bg_board_cell_name(stroll->game->board, cell));
    FOR_EACH (word, &stroll->moves->words)
        words_seen += !(*word & WORD_COMPOUND);
    moves_seen += bg_moves_count(stroll->moves);
}

static void require_compiled(bg_game *game, const char *label, bool mostly_words)
{
    words_seen = moves_seen = 0;
    stroll_through(game, label, 1, 40, is_compiled);
    cr_expect(!mostly_words || 2 * words_seen > moves_seen, "%s: only %zu of %zu moves are words",
              label, words_seen, moves_seen);
    bg_game_free(game);
}

Test(agree, a_first_stage_and_a_last_one_make_one_word)
{
    require_compiled(load_game("amazons", NULL), "amazons", true);
    require_compiled(load_game("duck", NULL), "duck", true);
    require_compiled(load_game("morris", NULL), "morris", true);
    require_compiled(load_game("seirawan", NULL), "seirawan", true);
    require_compiled(parse_game(exploding_duck), "a duck in atomic chess", true);
}

Test(agree, every_built_in_game_is_compiled)
{
    for (int i = 0; bg_builtin_game(i); i++)
        require_compiled(load_game(bg_builtin_game(i), NULL), bg_builtin_game(i), false);
}

Test(agree, amendments_placements_frames_and_large_boards_give_words)
{
    static const char *const games[] = {"chess",
                                        "alice",
                                        "chess+anticirce",
                                        "chess+circe",
                                        "chess+madrasi",
                                        "antichess",
                                        "ataxx",
                                        "atomic",
                                        "chu",
                                        "flipello",
                                        "janggi",
                                        "shogi",
                                        "turncoat",
                                        SOURCE_DIR "/bench/games/amazons.bg",
                                        SOURCE_DIR "/bench/games/double-knight.bg",
                                        SOURCE_DIR "/bench/games/duck.bg",
                                        SOURCE_DIR "/bench/games/madrasi.bg",
                                        SOURCE_DIR "/bench/games/seirawan.bg",
                                        SOURCE_DIR "/bench/games/three-check.bg"};
    for (size_t i = 0; i < COUNT_OF(games); i++)
        require_compiled(load_game(games[i], NULL), games[i], true);
    require_compiled(load_game("generic", "torus 20x20"), "on 400 cells", true);
    require_compiled(load_game("generic", "torus 40x40"), "on 1600 cells", true);
}

static uint64_t count_by_listing(bg_position *position, int depth)
{
    bg_moves *moves = moves_of(position);
    uint64_t total = depth == 1 ? bg_moves_count(moves) : 0;
    for (size_t i = 0; depth > 1 && i < bg_moves_count(moves); i++) {
        must(bg_position_make(position, moves, i, &error));
        total += count_by_listing(position, depth - 1);
        bg_position_undo(position);
    }
    bg_moves_free(moves);
    return total;
}

static void counts_agree(Stroll *stroll)
{
    size_t count = bg_moves_count(stroll->moves);
    int depth = stroll->game->has_stages ? 1 + (count < 40) : 2 + (count < 20);
    uint64_t listed = count_by_listing(stroll->position, depth);
    if (perft(stroll->position, depth, (bg_perft_options){0}) != listed)
        stroll_fail(stroll, "perft differs", "in bulk");
    if (perft(stroll->position, depth, (bg_perft_options){.threads = 2, .hash_size = 4096}) !=
        listed)
        stroll_fail(stroll, "perft differs", "with threads and a hash table");
}

Test(agree, every_way_of_counting_agrees)
{
    stroll_catalogue(3, counts_agree);
    stroll_inventions(60, 3, counts_agree);
}

/* Deep enough for transpositions to be looked up, and with a table small enough to be overwritten.
 */
Test(agree, a_hash_table_changes_no_count)
{
    static const char *const cases[][2] = {
        {"chess", "4k2r/6p1/8/7P/8/8/8/R3K3 b Qk - 0 1"},
        {"marseillais", "7k/6p1/8/7P/8/8/8/K7 w - - 0 1"},
        {"minishogi", "4k/4p/5/P4/K4[] w"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bg_game *game = load_game(cases[i][0], NULL);
        bg_position *position = position_of(game, cases[i][1]);
        cr_expect_eq(perft(position, 6, (bg_perft_options){.threads = 2, .hash_size = 4096}),
                     perft(position, 6, (bg_perft_options){0}), "%s", cases[i][0]);
        bg_position_free(position);
        bg_game_free(game);
    }
}

/* bg_move_changes also tells as captured the pieces of a side that drops out. */
static bool captures_while_sides_drop_out(Stroll *stroll, size_t index)
{
    bg_position *position = stroll->position;
    must(bg_position_make(position, stroll->moves, index, &error));
    bool any = false;
    for (size_t i = position_now(position)->first_change; i < position->changes.count; i++)
        any |= position->changes.items[i].captured;
    bg_position_undo(position);
    return any;
}

static bool captures(Stroll *stroll, size_t index)
{
    if (stroll->game->dropout.happens)
        return captures_while_sides_drop_out(stroll, index);
    const bg_change *changes;
    size_t count;
    must(bg_move_changes(stroll->position, stroll->moves, index, &changes, &count, &error));
    bool any = false;
    for (size_t i = 0; i < count; i++)
        any |= changes[i].captured;
    return any;
}

static void partial_lists_agree(Stroll *stroll)
{
    bg_moves *some = moves_of(stroll->position);
    must(bg_position_captures(stroll->position, some, &error));
    require_subset(stroll, some, stroll->moves, "a capture is no legal move");
    size_t count = bg_moves_count(stroll->moves);
    for (size_t i = 0; i < count; i++)
        if (captures(stroll, i) != (bg_moves_find(some, bg_move_key(stroll->moves, i)) != BG_NONE))
            stroll_fail(stroll, "misfiled by capture",
                        move_name(stroll->position, stroll->moves, i));
    size_t index = count ? (size_t)roll(&stroll->random, (int)count) : 0;
    if (bg_move_from(stroll->moves, index) != BG_NONE) {
        must(bg_position_moves_from(stroll->position, bg_move_from(stroll->moves, index), some,
                                    &error));
        require_subset(stroll, some, stroll->moves, "a piece's move is no legal move");
        if (bg_moves_find(some, bg_move_key(stroll->moves, index)) == BG_NONE)
            stroll_fail(stroll, "not among its piece's moves",
                        move_name(stroll->position, stroll->moves, index));
    }
    bg_moves_free(some);
}

Test(agree, captures_and_a_pieces_moves_are_parts_of_the_whole_list)
{
    stroll_catalogue(12, partial_lists_agree);
    stroll_inventions(60, 9, partial_lists_agree);
}
