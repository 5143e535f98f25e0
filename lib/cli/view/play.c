/* boardgraph play: a game at a prompt. A line is carried out whole, or changes nothing. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

#include "frame.h"
#include "game/counting.h"
#include "game/record.h"
#include "prompt.h"
#include "saved.h"
#include "search/opponent.h"
#include "view.h"

static const char blanks[] = " \t\r\n";

typedef struct {
    Call *call;          /* of the line in hand: what it opens is released after each line */
    const Call *options; /* of the command */
    Prompt prompt;
    bg_position *position;
    bg_position *loaded; /* the position, if it is ours to free */
    bg_moves *moves;
    unsigned short random[3];
    Opponent opponent;
    bool done;
} Player;

static bg_status report(Player *player, bg_error *error)
{
    if (player->prompt.interactive)
        TRY(print_board(player->call, (Subject){.position = player->position}, error));
    return print_state(player->call, player->position, error);
}

static bg_status require_game_on(Player *player, bg_error *error)
{
    bg_outcome outcome;
    TRY(bg_position_outcome(player->position, &outcome, error));
    if (outcome.end != BG_END_NONE)
        return fail(error, BG_ERROR_ILLEGAL, "the game is over (%s); 'undo' takes a move back",
                    outcome.reason);
    return BG_OK;
}

static bg_status announce(Player *player, const char *move, bg_error *error)
{
    bg_position *position = player->position;
    fprintf(player->call->out, "%s plays %s\n",
            bg_game_side_name(bg_position_game(position), bg_position_side(position)), move);
    TRY(bg_position_play_in(position, move, player->call->notation, error));
    return report(player, error);
}

/* The computer moves for its sides, and first for whichever is to move if `now`. If it plays every
 * side, Ctrl-C gives the prompt back. */
static bg_status let_computer_move(Player *player, bool now, bg_error *error)
{
    for (bool hurried = false; now || opponent_is_to_move(&player->opponent, player->position);
         now = false) {
        const char *move = NULL;
        if (fflush(player->call->out) != 0 || (hurried && player->opponent.plays_alone))
            break;
        TRY(opponent_choose(&player->opponent, player->position, &move, &hurried, error));
        TRY(announce(player, move, error));
    }
    return BG_OK;
}

static bg_status go(Player *player, const char *unused, bg_error *error)
{
    (void)unused;
    TRY(require_game_on(player, error));
    return let_computer_move(player, true, error);
}

static void take_back(Player *player, long plies)
{
    while (plies-- > 0)
        bg_position_undo(player->position);
}

static bg_status list_moves(Player *player, const char *from, bg_error *error)
{
    const bg_board *board = bg_game_board(bg_position_game(player->position));
    bg_cell cell = BG_NONE;
    NamedMove *named = NULL;
    if (*from)
        TRY(bg_board_find_cell(board, from, &cell, error));
    TRY(*from ? bg_position_moves_from(player->position, cell, player->moves, error)
              : bg_position_moves(player->position, player->moves, error));
    TRY(name_moves(player->call, player->position, player->moves, &named, error));
    for (size_t i = 0; i < bg_moves_count(player->moves); i++)
        fprintf(player->call->out, "%s%s", i ? " " : "", named[i].text);
    fputs(bg_moves_count(player->moves) ? "\n" : "no moves\n", player->call->out);
    return BG_OK;
}

static bg_status undo(Player *player, const char *count, bg_error *error)
{
    long plies = 1;
    if (*count)
        TRY(read_number(count, "the number of moves", 1, INT_MAX, &plies, error));
    const size_t played = bg_position_played_count(player->position);
    if (!played)
        return fail(error, BG_ERROR_ILLEGAL, "there is no move to take back");
    if (played < (size_t)plies)
        return fail(error, BG_ERROR_ILLEGAL, "only %zu can be taken back", played);
    take_back(player, plies);
    while (!*count && opponent_is_to_move(&player->opponent, player->position) &&
           !player->opponent.plays_alone && bg_position_undo(player->position))
        continue;
    return report(player, error);
}

static bg_status why(Player *player, const char *move, bg_error *error)
{
    if (!*move)
        return fail(error, BG_ERROR_INPUT, "expected a move after 'why'");
    bg_explanation *explanation = NULL;
    TRY(bg_explain_move_in(player->position, move, player->call->notation, &explanation, error));
    print_plain(player->call->out, explanation->summary);
    fputc('\n', player->call->out);
    bg_explanation_free(explanation);
    return BG_OK;
}

/* The moves are sorted first, so that a seed gives one game whatever order they come in. */
static bg_status play_at_random(Player *player, const char *unused, bg_error *error)
{
    (void)unused;
    bg_position *position = player->position;
    NamedMove *named = NULL;
    TRY(require_game_on(player, error));
    TRY(bg_position_moves(position, player->moves, error));
    if (!bg_moves_count(player->moves))
        return fail(error, BG_ERROR_ILLEGAL, "there is no legal move");
    TRY(name_moves(player->call, position, player->moves, &named, error));
    const NamedMove move = named[(size_t)nrand48(player->random) % bg_moves_count(player->moves)];
    TRY(announce(player, move.text, error));
    return let_computer_move(player, false, error);
}

static bg_status show(Player *player, const char *unused, bg_error *error)
{
    (void)unused;
    TRY(print_board(player->call, (Subject){.position = player->position}, error));
    return print_state(player->call, player->position, error);
}

static bg_status write_text(Player *player, const char *path, const char *text, size_t length,
                            bg_error *error)
{
    if (!*path) {
        fwrite(text, 1, length, player->call->out);
        return BG_OK;
    }
    TRY(check_output(player->options, path, error));
    TRY(write_file(path, text, length, error));
    fputs("saved in ", player->call->out);
    print_plain(player->call->out, path);
    fputc('\n', player->call->out);
    return BG_OK;
}

static bg_status record(Player *player, const char *path, bg_error *error)
{
    char *text = NULL;
    TRY(write_record(player->call, player->position, option_text(player->options, "--board"), NULL,
                     &text, error));
    return write_text(player, path, text, strlen(text), error);
}

static bg_status save(Player *player, const char *path, bg_error *error)
{
    const char *ending = strrchr(path, '.');
    if (ending && strcasecmp(ending, ".pgn") == 0)
        return record(player, path, error);
    char *text = NULL;
    TRY(bg_position_text(player->position, &text, error));
    TRY(keep_text(player->call, text, error));
    const size_t length = strlen(text);
    text[length] = '\n';
    return write_text(player, path, text, length + 1, error);
}

static bg_status resume(Player *player, const char *path, bg_error *error)
{
    bg_position *position = NULL;
    TRY(read_saved_game(player->call, bg_position_game(player->position), path, &position, error));
    bg_position_free(player->loaded);
    player->position = player->loaded = position;
    return choose_evaluator(player->options, position, error);
}

static bg_status load(Player *player, const char *path, bg_error *error)
{
    if (!*path)
        return fail(error, BG_ERROR_INPUT, "expected a file after 'load'");
    if (resume(player, path, error) == BG_OK) {
        TRY(report(player, error));
        return let_computer_move(player, false, error);
    }
    const bg_error why = *error;
    if (!why.line)
        return fail(error, why.status, "%s%s%s", why.file, *why.file ? ": " : "", why.cause);
    return fail(error, why.status, "%s:%d: %s", why.file, why.line, why.cause);
}

static bg_status quit(Player *player, const char *unused, bg_error *error)
{
    (void)unused, (void)error;
    player->done = true;
    return BG_OK;
}

static bg_status help(Player *player, const char *unused, bg_error *error);

static const struct Verb {
    const char *name, *operand, *help;
    bg_status (*run)(Player *player, const char *operand, bg_error *error);
} verbs[] = {
    {"moves", "[CELL]", "list the legal moves, or one piece's", list_moves},
    {"why", "MOVE", "say why a move is legal or illegal", why},
    {"go", "", "let the computer make this move", go},
    {"random", "", "make a random move", play_at_random},
    {"undo", "[N]", "take back the last move, or the last N", undo},
    {"show", "", "print the board", show},
    {"save", "[FILE]", "write the position, or to FILE.pgn the whole game", save},
    {"record", "[FILE]", "write the whole game as PGN", record},
    {"load", "FILE", "go on from a saved game or position", load},
    {"help", "", "print this list", help},
    {"quit", "", "leave, as the end of the input does", quit},
};

static bg_status help(Player *player, const char *unused, bg_error *error)
{
    (void)unused, (void)error;
    fprintf(player->call->out, "%-14s%s\n", "MOVE...", "make these moves");
    for (const struct Verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++)
        fprintf(player->call->out, "%s %-*s%s\n", verb->name, 13 - (int)strlen(verb->name),
                verb->operand, verb->help);
    return BG_OK;
}

/* Says more than that a word was refused: the command that was meant, or why a move is illegal. */
static void explain_refusal(Player *player, const char *word, bg_error *error)
{
    Guess guess = {.typed = word};
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        guess_offer(&guess, verbs[i].name);
    bg_explanation *explanation = NULL;
    if (error->status == BG_ERROR_INPUT && (guess.text[0] || !strpbrk(word, "0123456789")))
        describe_failure(error, BG_ERROR_INPUT, "'%s' is neither a move nor a command%s", word,
                         guess.text[0] ? guess.text : "; 'help' lists them");
    else if (error->status == BG_ERROR_ILLEGAL && player->call->notation != BG_NOTATION_UCCI &&
             bg_explain_move(player->position, word, &explanation, NULL) == BG_OK)
        describe_failure(error, BG_ERROR_ILLEGAL, "%s", explanation->summary);
    bg_explanation_free(explanation);
}

static bg_status make_move(Player *player, const char *word, long *made, bg_error *error)
{
    bg_error ending;
    const bg_status game_on = require_game_on(player, &ending);
    const bg_status status =
        bg_position_play_in(player->position, word, player->call->notation, error);
    *made += status == BG_OK;
    if (game_on != BG_OK && status != BG_ERROR_INPUT) {
        *error = ending;
        return game_on;
    }
    if (status != BG_OK)
        explain_refusal(player, word, error);
    return status;
}

static bg_status make_moves(Player *player, char *line, bg_error *error)
{
    long made = 0;
    bg_status status = BG_OK;
    for (char *word; status == BG_OK && (word = strtok_r(line, blanks, &line));)
        status = make_move(player, word, &made, error);
    if (status != BG_OK) {
        take_back(player, made);
        return status;
    }
    TRY(report(player, error));
    return let_computer_move(player, false, error);
}

static char *trimmed(char *text)
{
    size_t length = strlen(text);
    while (length && strchr(blanks, text[length - 1]))
        text[--length] = '\0';
    return text + strspn(text, blanks);
}

static bg_status run_line(Player *player, char *line, bg_error *error)
{
    if (!*line || *line == '#')
        return BG_OK;
    const size_t length = strcspn(line, blanks);
    const char *operand = trimmed(line + length);
    for (const struct Verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++) {
        if (strlen(verb->name) != length || strncasecmp(line, verb->name, length) != 0)
            continue;
        if (*operand && !*verb->operand)
            return fail(error, BG_ERROR_INPUT, "unexpected '%s' after '%s'", operand, verb->name);
        return verb->run(player, operand, error);
    }
    return make_moves(player, line, error);
}

/* The legal moves, after the commands if it is a line's first word. */
static const char *word_to_complete(void *data, bool first, size_t index)
{
    Player *player = data;
    const size_t skipped = first ? COUNT_OF(verbs) : 0;
    const char *text = NULL;
    bg_error ignored;
    if (index < skipped)
        return verbs[index].name;
    if (index == skipped && bg_position_moves(player->position, player->moves, NULL) != BG_OK)
        return NULL;
    name_move(player->call, player->position, player->moves, index - skipped, &text, &ignored);
    return text;
}

static bool takes_file(const char *line)
{
    for (const struct Verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++)
        if (strstr(verb->operand, "FILE") && strncmp(line, verb->name, strlen(verb->name)) == 0)
            return true;
    return false;
}

static void print_refusal(const Player *player, bg_error error)
{
    const bool interactive = player->prompt.interactive;
    snprintf(error.file, sizeof error.file, "%s", interactive ? "play" : "input");
    error.line = interactive ? 0 : player->prompt.number;
    error.column = 0;
    print_error(player->call, &error);
}

/* A refused line never ends the game, but a script learns of it from the exit status. */
static bg_status converse(Player *player, bool *any_illegal, bg_error *error)
{
    int failures = 0;
    TRY(report(player, error));
    TRY(let_computer_move(player, false, error));
    if (player->prompt.interactive)
        fputs("Type a move, or 'help'. Tab completes.\n", player->call->out);
    while (!player->done && fflush(player->call->out) == 0) {
        TRY(prompt_read(&player->prompt, error));
        if (!player->prompt.line)
            break;
        const bg_status status = run_line(player, trimmed(player->prompt.line), error);
        release_kept(player->call);
        if (status != BG_OK)
            print_refusal(player, *error);
        if (status == BG_OK || player->prompt.interactive)
            continue;
        *any_illegal |= status == BG_ERROR_ILLEGAL;
        failures += status != BG_ERROR_ILLEGAL;
    }
    if (failures)
        return fail(error, BG_ERROR_INPUT, "%d line%s of the input failed", failures,
                    failures == 1 ? "" : "s");
    return BG_OK;
}

static bg_status run(Call *call, bg_error *error)
{
    long seed = (long)time(NULL) ^ getpid();
    Player player = {.call = &(Call){.out = call->out, .notation = call->notation},
                     .options = call};
    const char *saved = option_text(call, "--load");
    TRY(option_number(call, "--seed", 0, INT_MAX, &seed, error));
    TRY(options_exclude(call, "--position", "--load", error));
    bg_game *game = NULL;
    TRY(open_game(call, &game, error));
    TRY(open_position_text(call, game, saved ? "empty" : option_text(call, "--position"),
                           &player.position, error));
    TRY(open_moves(call, &player.moves, error));
    TRY(opponent_init(&player.opponent, call, game, (uint64_t)seed, error));
    player.random[1] = (unsigned short)seed;
    player.random[2] = (unsigned short)(seed >> 16);
    player.prompt = (Prompt){.word = word_to_complete, .takes_file = takes_file, .data = &player};
    prompt_open(&player.prompt);
    bg_status status = saved ? resume(&player, saved, error) : BG_OK;
    if (status == BG_OK)
        status = converse(&player, &call->answer_is_no, error);
    prompt_close(&player.prompt);
    release_kept(player.call);
    bg_position_free(player.loaded);
    return status;
}

const Command play_command = {
    .name = "play",
    .operands = "GAME",
    .summary = "play a game at a prompt, or from a pipe",
    .details = "Type moves, or one of: moves, why, go, random, undo, show, save, record,\n"
               "load, help, quit.\n"
               "A line that is refused changes nothing, and the game goes on. From a pipe, the\n"
               "exit status then tells of it: 1 for an illegal move, 2 for anything else.",
    .takes = TAKES_GAME | TAKES_NOTATION,
    .options = {{"--seed", "N", "makes the computer and 'random' choose the same moves each time"},
                {"--load", "FILE", "go on from a saved game or position"},
                OPPONENT_OPTIONS},
    .examples = {"play moebius", "play glinski --computer black --time 2",
                 "play chess --board \"torus 8x8\" --position \"white:rook@a1 w\""},
    .run = run,
};
