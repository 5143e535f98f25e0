/* A format 1 definition may use as a name any word that a later format gives a meaning. The words
 * are taken from the format's reference, so a new one is tried as soon as it is documented. */
#include <criterion/parameterized.h>

#include "base/buffer.h"
#include "support/program.h"

/* The release's count for the template, whatever the names. */
enum { DEPTH = 3, NODES = 1455 };

/* What the release did not accept as such a name either. */
#define RULE_WORDS " do each for ride when written "
#define STATE_WORDS                                                                                \
    RULE_WORDS "ago all and any as at attacked empty enemy except friend in last lifted max min "  \
               "moved moves neutral not occupied off or passed sees to took unmoved was "

static const struct {
    const char *placeholder, *refused;
} roles[] = {
    {"<game>", ""},
    {"<side>", STATE_WORDS "rank ranks "},
    {"<zone>", " enemy friend neutral "},
    {"<group>", STATE_WORDS},
    {"<piece>", STATE_WORDS},
    {"<rule>", RULE_WORDS},
    {"<end>", RULE_WORDS "after ago here passed to victim "},
};

/* Words that the format may well gain. */
static const char likely_words[] =
    "alias attacks checks claim condition connected counter counters dialect fill flood home "
    "layers letter link links longest material mesh most neighbours notation out own perpetual "
    "redirect row set sets stage stages union ucci usi";

static void fill_in(const char *template, const char *placeholder, const char *word, Buffer *out)
{
    for (const char *at = template; *at; at++) {
        size_t name = *at == '<' ? strspn(at + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
        if (!name)
            buffer_append(out, at, 1);
        else if (strncmp(at, placeholder, name + 2) == 0)
            buffer_printf(out, "%s", word);
        else
            buffer_printf(out, "my-%.*s", (int)name, at + 1);
        at += name ? name + 1 : 0;
    }
}

static void expect_same_game(const char *template, const char *placeholder, const char *word)
{
    Buffer text = {0};
    fill_in(template, placeholder, word, &text);
    bg_game *game = NULL;
    bg_position *position = NULL;
    bg_error error = {0};
    uint64_t nodes = 0;
    if (bg_game_parse(buffer_text(&text), "names.template", NULL, &game, &error) == BG_OK &&
        bg_position_new(game, NULL, &position, &error) == BG_OK)
        bg_position_perft(position, DEPTH, NULL, &nodes, &error);
    cr_expect_eq(nodes, NODES, "'%s' as %s: line %d: %s", word, placeholder, error.line,
                 error.cause);
    bg_position_free(position);
    bg_game_free(game);
    buffer_destroy(&text);
}

/* Tries each word of `text` that is not yet among `tried`. */
static void try_words(const char *template, const char *placeholder, const char *text,
                      Buffer *tried)
{
    for (size_t length = 0; *text; text += length ? length : 1) {
        length = strspn(text, "abcdefghijklmnopqrstuvwxyz");
        char word[64];
        snprintf(word, sizeof word, " %.*s ", (int)length, text);
        if (length < 2 || strstr(buffer_text(tried), word))
            continue;
        buffer_printf(tried, "%s", word);
        word[strlen(word) - 1] = '\0';
        expect_same_game(template, placeholder, word + 1);
    }
}

ParameterizedTestParameters(names, any_word_of_the_format_is_still_a_name)
{
    static size_t indices[COUNT_OF(roles)];
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        indices[i] = i;
    return cr_make_param_array(size_t, indices, COUNT_OF(roles));
}

ParameterizedTest(const size_t *role, names, any_word_of_the_format_is_still_a_name)
{
    const char *template = scratch_read(SOURCE_DIR "/tests/release/names.template");
    const char *reference = scratch_read(SOURCE_DIR "/docs/format.md");
    cr_assert(template && reference);
    Buffer tried = {0};
    buffer_printf(&tried, "%s", roles[*role].refused);
    try_words(template, roles[*role].placeholder, likely_words, &tried);
    try_words(template, roles[*role].placeholder, reference, &tried);
    buffer_destroy(&tried);
}
