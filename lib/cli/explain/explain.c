/* boardgraph explain: the rule behind a move, or all the rules of a kind. */
#include <string.h>

#include "cli.h"

/* An explanation, and what its cells belong to. */
typedef struct {
    bg_explanation *explanation;
    const bg_game *game;
    bool of_move;
} Answer;

static void release_explanation(void *explanation)
{
    bg_explanation_free(explanation);
}

static const char *cell_name(const Answer *answer, const bg_clause *clause)
{
    const char *name = bg_board_cell_name(bg_game_board(answer->game), clause->cell);
    return name ? name : "";
}

static json_t *text_or_null(const char *text)
{
    return *text ? json_text(text) : json_null();
}

static json_t *clause_json(const Answer *answer, const bg_clause *clause)
{
    static const char *const types[] = {"rule", "ride", "test", "result"};
    bool answered = answer->of_move && clause->type != BG_CLAUSE_RESULT;
    return json_pack(
        "{ss so so so so so}", "type", types[clause->type], "point", text_or_null(clause->point),
        "cell", text_or_null(cell_name(answer, clause)), "text", json_text(clause->text), "held",
        answered ? json_boolean(clause->held) : json_null(), "note", text_or_null(clause->note));
}

static bg_status report_json(Call *call, const Answer *answer, bg_error *error)
{
    const bg_explanation *explanation = answer->explanation;
    const bg_clause *clause = NULL;
    json_t *clauses = json_array();
    for (size_t i = 0; (clause = bg_explanation_clause(answer->explanation, i)); i++)
        clauses = json_push(clauses, clause_json(answer, clause));
    const char *subject = call->operands[1];
    return print_json(call,
                      json_pack("{so so so so so so}", "game",
                                json_text(bg_game_name(answer->game)), "move",
                                text_or_null(answer->of_move ? subject : ""), "kind",
                                text_or_null(answer->of_move ? "" : subject), "legal",
                                answer->of_move ? json_boolean(explanation->legal) : json_null(),
                                "summary", json_text(explanation->summary), "clauses", clauses),
                      error);
}

/* Prints text in a column of this width, and `gap` before it if anything is to follow. */
static void print_column(FILE *out, const char *text, size_t width, int *gap)
{
    if (*text) {
        fprintf(out, "%*s", *gap, "");
        print_plain(out, text);
        *gap = 0;
    }
    *gap += width ? (int)(width - strlen(text)) + 2 : 0;
}

static size_t wider(size_t width, const char *text)
{
    return strlen(text) > width ? strlen(text) : width;
}

static void print_heading(FILE *out, const Answer *answer, const bg_clause *clause)
{
    fputc('\n', out);
    print_plain(out, clause->text);
    if (answer->of_move)
        fprintf(out, " from %s", cell_name(answer, clause));
    fputs(*clause->note ? "  # " : "", out);
    print_plain(out, clause->note);
}

static void print_move_clause(FILE *out, const Answer *answer, const bg_clause *clause,
                              const size_t widths[3])
{
    int gap = 2;
    bool is_result = clause->type == BG_CLAUSE_RESULT;
    print_column(out, is_result ? "do" : clause->held ? "yes" : "NO", 3, &gap);
    if (is_result) {
        print_column(out, clause->text, 0, &gap);
        return;
    }
    print_column(out, clause->point, widths[0], &gap);
    print_column(out, cell_name(answer, clause), widths[1], &gap);
    print_column(out, clause->text, widths[2], &gap);
    print_column(out, clause->note, 0, &gap);
}

static void print_kind_clause(FILE *out, const bg_clause *clause)
{
    static const char *const keywords[] = {"", "ride", "when", "do"};
    fprintf(out, "  %s %s%s", keywords[clause->type], clause->point, *clause->point ? " " : "");
    print_plain(out, clause->text);
}

static void report(FILE *out, const Answer *answer)
{
    const bg_clause *clause = NULL;
    size_t widths[3] = {0};
    for (size_t i = 0; (clause = bg_explanation_clause(answer->explanation, i)); i++) {
        if (clause->type != BG_CLAUSE_TEST)
            continue;
        widths[0] = wider(widths[0], clause->point);
        widths[1] = wider(widths[1], cell_name(answer, clause));
        widths[2] = wider(widths[2], clause->text);
    }
    print_plain(out, answer->explanation->summary);
    fputc('\n', out);
    for (size_t i = 0, rules = 0; (clause = bg_explanation_clause(answer->explanation, i)); i++) {
        /* The results of a rule and its amendments together stand apart. */
        if (clause->type == BG_CLAUSE_RESULT && rules > 1 && answer->of_move)
            fputc('\n', out);
        rules = clause->type == BG_CLAUSE_RESULT ? 0 : rules + (clause->type == BG_CLAUSE_RULE);
        if (clause->type == BG_CLAUSE_RULE)
            print_heading(out, answer, clause);
        else if (answer->of_move)
            print_move_clause(out, answer, clause, widths);
        else
            print_kind_clause(out, clause);
        fputc('\n', out);
    }
}

static bg_status explain_kind(const Call *call, const bg_game *game, int kind, bg_explanation **out,
                              bg_error *error)
{
    static const char *const of_moves[] = {"--position", "--evaluator", "--notation"};
    for (size_t i = 0; i < COUNT_OF(of_moves); i++)
        if (option_text(call, of_moves[i]))
            return fail(error, BG_ERROR_INPUT, "%s goes with a move, and '%s' is a kind of piece",
                        of_moves[i], bg_game_kind_name(game, kind));
    return bg_explain_kind(game, kind, out, error);
}

static bg_status explain_move(Call *call, const bg_game *game, bg_explanation **out,
                              bg_error *error)
{
    const char *text = call->operands[1];
    bg_position *position = NULL;
    int kind = BG_NONE;
    TRY(open_position_in(call, game, &position, error));
    bg_status status = bg_explain_move_in(position, text, call->notation, out, error);
    if (status == BG_ERROR_INPUT && !strpbrk(text, "0123456789@:"))
        return bg_game_find_kind(game, text, &kind, error);
    if (status == BG_OK)
        call->answer_is_no = !(*out)->legal;
    return status;
}

static bg_status run(Call *call, bg_error *error)
{
    bg_game *game = NULL;
    int kind = BG_NONE;
    TRY(open_game(call, &game, error));
    Answer answer = {NULL, game, bg_game_find_kind(game, call->operands[1], &kind, NULL) != BG_OK};
    TRY(answer.of_move ? explain_move(call, game, &answer.explanation, error)
                       : explain_kind(call, game, kind, &answer.explanation, error));
    TRY(keep(call, answer.explanation, release_explanation, error));
    if (call->json)
        return report_json(call, &answer, error);
    report(call->out, &answer);
    return BG_OK;
}

const Command explain_command = {
    .name = "explain",
    .operands = "GAME MOVE|KIND",
    .summary = "show why a move is legal or not, or a piece's rules",
    .details = "For a move, shows its rule: each test with its vector, cell and answer, and then\n"
               "the results. For an illegal one, names the test that failed or the piece that\n"
               "would give check, and exits with 1. For a kind, prints its expanded rules.",
    .takes = TAKES_GAME | TAKES_JSON | TAKES_NOTATION,
    .examples = {"explain chess e2e4", "explain chess f1c4", "explain chess pawn"},
    .run = run,
};
