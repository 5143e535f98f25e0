/* The host program's locale changes nothing. Turkish has other capitals and a decimal comma. */
#include <locale.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "support/program.h"

/* The locale is built for the occasion, since few systems have it installed. */
static void speak_turkish(void)
{
    Run built = run_shell("localedef -i tr_TR -f ISO-8859-9 ./tr_TR >&2; printf %s \"$PWD\"");
    setenv("LOCPATH", built.out, 1);
    const bool spoken = setlocale(LC_ALL, "tr_TR");
    run_shell("rm -rf tr_TR");
    cr_assert(spoken, "cannot build a Turkish locale; is 'locales' installed?\n%s", built.err);
    cr_assert_str_eq(localeconv()->decimal_point, ",");
}

static void note(bg_status status, char *const *text, const bg_error *error, Buffer *out)
{
    buffer_printf(out, "%s\n", status == BG_OK ? *text : error->cause);
    if (status == BG_OK)
        bg_text_free(*text);
}

/* Loads a game by its name in capitals, and notes all that can be written of it. */
static void describe(const char *name, Buffer *out)
{
    bg_game *game = NULL;
    bg_position *position = NULL;
    bg_error error;
    char *text = NULL;
    cr_assert_eq(bg_game_load(name, NULL, &game, &error), BG_OK, "%s: %s", name, error.cause);
    cr_assert_eq(bg_position_new(game, NULL, &position, &error), BG_OK, "%s", error.cause);
    note(bg_position_text(position, &text, &error), &text, &error, out);
    note(bg_position_draw(position, NULL, &text, &error), &text, &error, out);
    note(bg_board_export(bg_game_board(game), BG_GRAPHML, &text, &error), &text, &error, out);
    int kind = BG_NONE;
    cr_expect_eq(bg_game_find_kind(game, "KING", &kind, NULL), BG_OK);
    bg_position_free(position);
    bg_game_free(game);
}

static void describe_all(Buffer *out)
{
    static const char *const names[] = {"CHU", "GLINSKI", "MINISHOGI", "MOEBIUS", "CIRCULAR"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        describe(names[i], out);
    bg_game *game = NULL;
    bg_error error;
    cr_assert_eq(bg_game_load("no/such.bg", NULL, &game, &error), BG_ERROR_IO);
    buffer_printf(out, "%s", error.cause);
}

Test(locale, turkish_gives_the_same_games_text_and_pictures)
{
    Buffer plain = {0}, turkish = {0};
    describe_all(&plain);
    speak_turkish();
    describe_all(&turkish);
    cr_expect(strcmp(buffer_text(&plain), buffer_text(&turkish)) == 0);
    buffer_destroy(&plain);
    buffer_destroy(&turkish);
}

/* base/ascii.h, scan_real and fail_to_read stand in for these. */
Test(locale, the_library_calls_nothing_that_reads_it)
{
    Run run = run_shell("nm -D --undefined-only '" BUILD_DIR "/lib/libboardgraph.so'");
    expect_contains(run.out, " malloc");
    static const char *const names[] = {
        "__ctype_", " tolower", " toupper",   " isal",      " isupper", " islower",
        " isspace", "casecmp",  "strcasestr", "strcoll",    " strtod",  " strtof",
        " atof",    "scanf",    " strerror@", "strerror_r", "strftime", "setlocale"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        cr_expect(!strstr(run.out, names[i]), "the library calls '%s', which reads the locale",
                  names[i]);
}
