/* Definitions and positions that the first release wrote keep their meaning. */
#include <glob.h>
#include <limits.h>
#include <stdio.h>

#include "boardgraph.h"
#include "support/program.h"

#define SAVED SOURCE_DIR "/tests/release"

enum { RELEASED_GAMES = 42 };

static void expect_verified(const char *game, const char *suite)
{
    Run run = boardgraph("verify", game, suite);
    cr_expect(run.status == 0 && !*run.err, "%s:\n%s%s", game, run.out, run.err);
}

Test(saved, definitions_play_as_they_did)
{
    glob_t games;
    cr_assert_eq(glob(SAVED "/games/*.bg", 0, NULL, &games), 0);
    for (size_t i = 0; i < games.gl_pathc; i++) {
        const char *name = strrchr(games.gl_pathv[i], '/') + 1;
        char suite[PATH_MAX];
        snprintf(suite, sizeof suite, SAVED "/suites/%.*s.epd", (int)strcspn(name, "."), name);
        expect_verified(games.gl_pathv[i], suite);
    }
    globfree(&games);
}

Test(saved, positions_open_in_the_built_in_games)
{
    int found = 0;
    for (int i = 0; bg_builtin_game(i); i++) {
        char suite[PATH_MAX];
        snprintf(suite, sizeof suite, SAVED "/suites/%s.epd", bg_builtin_game(i));
        /* The release had this game only as a file in its manual, whose positions are its own. */
        if (!scratch_read(suite) || strcmp(bg_builtin_game(i), "three-check") == 0)
            continue;
        expect_verified(bg_builtin_game(i), suite);
        found++;
    }
    cr_expect_geq(found, RELEASED_GAMES);
}
