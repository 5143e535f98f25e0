/* The definitions that are drawn at random say all that format 2 adds. */
#include "invent.h"

#include <string.h>

#include "stroll.h"

static const char *const phrases[] = {
    /* Statements. */
    "format 2", "with ", "+circe", "private ", "alias ", "figure ", "picture ", "mark ",
    "notation ", "fen unmoved", "fen counting", "turn grows\n", "turn grows by", "turn ends",
    "turn continues", "losers leave", "losers become", " add ", " subtract ", " set 0",
    "compel most length", "compel least", "most captures", " mover ", " adjudged ", " claimed when",
    "repetitions claimed", "plies claimed", " at repetition ", " by some ", "by owner", "pass when",
    "score 2.5", "tally after", "lose after", "at checkmate", "at stalemate", "observing ",
    "\nset ", "\nthen ", "then may", " for jump",
    /* Boards. */
    "\nline ", "line diagonal", "link gate a1..e1 with", "link gate for", "layers 2",
    "layers 3 gate", "rhombus", "sphere", "triangle", "tiling",
    /* Rules and amendments. */
    "each cell", "+twin", "+gate+", "to to when", "lifted over", " checking ", "send to home",
    "send to to+", "revive victim at home", "enemy home", "renew", "untouch",
    /* Tests. */
    "beside ", "row ", "chain ", " touching ", "first ", "W here", "in visited", "in taken",
    "in enemy some", "count some", "friend in some", "count row", "observed by",
    "counter checks =", "counter enemy", "royals", "own-kind", "own-start", "side-2"};

Test(invent, each_new_word_is_in_some_definition_that_loads)
{
    bool found[COUNT_OF(phrases)] = {false};
    for (uint64_t seed = 0; seed < 2000; seed++) {
        char text[INVENTION_SIZE];
        invent_game("<game>", seed, text);
        bool is_new = false;
        for (size_t i = 0; i < COUNT_OF(phrases); i++)
            is_new |= !found[i] && strstr(text, phrases[i]);
        bg_game *game;
        if (!is_new || bg_game_parse(text, "invention", NULL, &game, NULL) != BG_OK)
            continue;
        bg_game_free(game);
        for (size_t i = 0; i < COUNT_OF(phrases); i++)
            found[i] |= strstr(text, phrases[i]) != NULL;
    }
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        cr_expect(found[i], "no definition says '%s'", phrases[i]);
}
