/* How a variant ends. The endings are written in the order in which Fairy-Stockfish tries them.
 * In their tests, "turn enemy" picks the side that has just moved. */
#include "import/ini/writer.h"

enum { MOST_SPLITS = 8 };

static const char *const verdicts[] = {"draw", "win", "lose", "draw"};

/* Where material is counted, it settles what would be a draw. */
static const char *verdict_or_count(const IniWriter *w, int value)
{
    const bool is_draw = value == VALUE_DRAW || value == VALUE_NONE;
    return is_draw && w->variant->end.material ? "tally" : verdicts[value];
}

/* ---- Extinction. Pieces in hand count, so a number may be split between hand and board. ---- */

static const char *count_with_hand(IniWriter *w, const char *state, const char *sign, int number,
                                   int held, bool has_hand)
{
    const bool at_most = *sign == '<';
    const char *on_board =
        phrase(w, "count %s %s %d", state, number == held && at_most ? "=" : sign, number - held);
    const char *in_hand = phrase(w, "hand %s %s %d", state, held ? sign : "=", held);
    return both(w, at_most || number > held ? on_board : "",
                has_hand && (at_most || held) ? in_hand : "");
}

static void write_extinction_of(IniWriter *w, Types types, const char *turn, int needed)
{
    const Variant *variant = w->variant;
    const char *head = phrase(w, "%s extinction", verdicts[variant->extinction.value]);
    const char *own = state_of(w, "friend", types), *theirs = state_of(w, "enemy", types);
    const bool has_hand = uses_hands(w);
    const int count = variant->extinction.count;
    if (has_hand && MAX(count, needed) > MOST_SPLITS) {
        decline_key(w, "extinction", "counts above 8 in a variant with pieces in hand");
        return;
    }
    for (int held = 0; held <= (has_hand ? count : 0); held++)
        for (int held_too = 0; held_too <= (has_hand ? needed : 0); held_too++)
            write_law(w, head,
                      both(w, both(w, turn, count_with_hand(w, own, "<=", count, held, has_hand)),
                           count_with_hand(w, theirs, ">=", needed, held_too, has_hand)));
}

static void write_extinction(IniWriter *w)
{
    const Variant *variant = w->variant;
    const int needed = variant->extinction.opponent_count;
    const Types types = variant->extinction.types & (variant->types | type_bit(NO_TYPE));
    const bool mover_may_lose = variant->captures.blast || variant->captures.petrified ||
                                variant->extinction.claim || __builtin_popcountll(types) > 1;
    if (variant->extinction.value == VALUE_NONE || variant->extinction.pseudo_royal ||
        w->royals == ROYALS_CAPTURE)
        return;
    for (int pass = mover_may_lose ? 0 : 1; pass < 2; pass++)
        for (int type = NO_TYPE; type < TYPE_COUNT; type++)
            if (types & type_bit(type))
                write_extinction_of(w, type_bit(type),
                                    !pass            ? "turn enemy"
                                    : mover_may_lose ? "turn friend"
                                                     : "",
                                    needed + (pass && variant->extinction.claim));
}

/* ---- Flags ---- */

typedef struct {
    const char *zone, *own; /* the state of a side's flag pieces */
    const char *reached[2]; /* either is enough */
} Flag;

static Flag flag_of(IniWriter *w, unsigned sides, const char *name)
{
    const Variant *variant = w->variant;
    const int type = variant->flag.piece[sides & 1U << WHITE ? WHITE : BLACK];
    Flag flag = {zone_of(w, name, regions_for(variant->flag.region, sides)),
                 state_of(w, "friend", type_bit(type)),
                 {NULL, NULL}};
    if (!flag.zone || !flag.own)
        return flag;
    flag.reached[0] =
        phrase(w, "count %s in %s >= %d", flag.own, flag.zone, MAX(variant->flag.count, 1));
    if (variant->flag.blocked_win && variant->flag.count > 1)
        flag.reached[1] =
            phrase(w, "count empty in %s = 0, count %s in %s > 0", flag.zone, flag.own, flag.zone);
    return flag;
}

static void write_flag_win(IniWriter *w, Flag flag, const char *turn, const char *unless)
{
    for (int i = 0; i < 2; i++)
        write_law(w, "win flag", both(w, both(w, turn, flag.reached[i]), unless));
}

/* With just enough pieces on the flag, none may be attacked. */
static void write_safe_flag_win(IniWriter *w, Flag flag, const char *head, const char *tests)
{
    const int count = MAX(w->variant->flag.count, 1);
    const char *name = phrase(w, "%s-attacked", flag.zone);
    write_set(w, name, phrase(w, "%s and in %s and observed by enemy", flag.own, flag.zone));
    write_law(w, head, phrase(w, "%s, %s, count %s = 0", tests, flag.reached[0], name));
    write_law(w, head, phrase(w, "%s, count %s in %s > %d", tests, flag.own, flag.zone, count));
    if (flag.reached[1])
        write_law(w, head,
                  phrase(w, "%s, %s, count %s in %s < %d", tests, flag.reached[1], flag.own,
                         flag.zone, count));
}

/* In a race of kings Black has one more move, if that can draw. */
static void write_race(IniWriter *w, Flag flag)
{
    const char *zone = zone_of(w, "flag", w->variant->flag.region);
    write_set(
        w, "last-chance",
        phrase(w, "in enemy %s and not enemy and observed by enemy king and not observed by friend",
               zone));
    write_flag_win(w, flag, "turn enemy, turn white", "");
    write_flag_win(w, flag, "turn enemy", "count last-chance = 0");
    if (w->variant->checking)
        write_flag_win(w, flag, "turn enemy", "check enemy");
}

/* The draw where the side to move, and the other too, has reached its flag. */
static void write_flag_draw(IniWriter *w, Flag flag, int other_type)
{
    const Variant *variant = w->variant;
    const char *theirs = state_of(w, "enemy", type_bit(other_type));
    const bool is_race = variant->flag.extra_move && other_type == TYPE_KING;
    if (!theirs || !(is_race || (variant->flag.safe && !variant->flag.extra_move)))
        return;
    const char *name = phrase(w, "%s-of-enemy", flag.zone);
    write_set(w, name,
              phrase(w, "%s and in enemy %s%s", theirs, zone_of(w, "flag", variant->flag.region),
                     variant->flag.safe ? " and not observed by friend" : ""));
    const char *tests = phrase(w, "turn friend%s, count %s >= %d", is_race ? ", turn white" : "",
                               name, MAX(variant->flag.count, 1));
    if (is_race)
        write_law(w, "draw both-flags", both(w, flag.reached[0], tests));
    else
        write_safe_flag_win(w, flag, "draw both-flags", tests);
}

static void write_flag(IniWriter *w, Flag flag, int other_type, bool to_move)
{
    const Variant *variant = w->variant;
    const bool extra_move = variant->flag.extra_move, safe = variant->flag.safe;
    if (to_move)
        write_flag_draw(w, flag, other_type);
    if (to_move && extra_move)
        write_flag_win(w, flag, "turn friend", "");
    else if (safe)
        write_safe_flag_win(w, flag, "win flag", to_move ? "turn friend" : "turn enemy");
    else if (!to_move && !extra_move)
        write_flag_win(w, flag, "turn enemy", "");
    else if (!to_move && other_type == TYPE_KING && variant->types & type_bit(TYPE_KING))
        write_race(w, flag);
}

static void write_flags(IniWriter *w)
{
    static const char *const names[] = {"white-flag", "black-flag"};
    const int *types = w->variant->flag.piece;
    const bool alike = types[WHITE] == types[BLACK];
    for (int to_move = 1; to_move >= 0; to_move--)
        for (int side = WHITE; side <= (alike ? WHITE : BLACK); side++) {
            const Flag flag =
                alike ? flag_of(w, BOTH_SIDES, "flag") : flag_of(w, 1U << side, names[side]);
            if (flag.reached[0])
                write_flag(w, flag, types[1 - side], to_move);
        }
}

/* ---- Connections ---- */

static const char *connecting_steps(const Variant *variant)
{
    static const char *const steps[] = {NULL, "sW", "vW", "W", "F", "sWF", "vWF", "K"};
    return steps[variant->connect.horizontal | variant->connect.vertical << 1 |
                 variant->connect.diagonal << 2];
}

static void write_connection(IniWriter *w, const char *name, const char *cells)
{
    write_law(w, phrase(w, "%s %s", verdicts[w->variant->connect.value], name),
              phrase(w, "turn enemy, count %s > 0", cells));
}

static void write_squares(IniWriter *w, const char *own)
{
    const char *smaller = own, *name = own;
    for (int size = 2; size <= w->variant->connect.square; size++) {
        name = phrase(w, "square-%d", size);
        write_set(w, name,
                  phrase(w, "%s and beside fW %s and beside rW %s and beside frF %s", smaller,
                         smaller, smaller, smaller));
        smaller = phrase(w, "in %s", name);
    }
    write_connection(w, "square", name);
}

static void write_collinear(IniWriter *w, const char *own)
{
    const Variant *variant = w->variant;
    const char *const lines[] = {
        variant->connect.horizontal ? "sW" : NULL, variant->connect.vertical ? "vW" : NULL,
        variant->connect.diagonal ? "frF" : NULL, variant->connect.diagonal ? "flF" : NULL};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        if (lines[i])
            write_set(w, "full-lines",
                      phrase(w, "chain %s empty or occupied touching %s >= %d", lines[i], own,
                             variant->connect.collinear));
    write_connection(w, "line", "full-lines");
}

static void write_connections(IniWriter *w)
{
    const Variant *variant = w->variant;
    const char *own = state_of(w, "friend", variant->connect.types);
    const char *steps = connecting_steps(variant),
               *from = zone_of(w, "one-end", variant->connect.from);
    const char *to = zone_of(w, "other-end", variant->connect.to);
    const int row = variant->connect.row;
    if (!own)
        return;
    if (steps && row && row <= LONGEST_SIDE)
        write_connection(w, "row", row == 1 ? own : phrase(w, "row %d %s %s", row, steps, own));
    if (steps && from && to) {
        write_set(w, "anchors", phrase(w, "%s and in %s", own, from));
        write_set(w, "joined",
                  phrase(w, "chain %s %s touching in anchors and in %s", steps, own, to));
        write_connection(w, "connection", "joined");
    }
    if (variant->connect.square && variant->connect.square <= LONGEST_SIDE)
        write_squares(w, own);
    if (steps && variant->connect.collinear)
        write_collinear(w, own);
}

/* ---- A side with no move, and draws ---- */

static void write_stalemate(IniWriter *w)
{
    const Variant *variant = w->variant;
    const int value = variant->end.stalemate;
    const bool counts = variant->end.piece_count && (value == VALUE_WIN || value == VALUE_LOSS);
    const bool tallies_pieces =
        counts && value == VALUE_LOSS &&
        (!variant->end.material || variant->end.material == MATERIAL_UNWEIGHTED);
    const char *verdict = tallies_pieces ? "tally" : verdict_or_count(w, value);
    const char *passes = both(w,
                              turn_of((unsigned)variant->pass_on_stalemate[WHITE] << WHITE |
                                      (unsigned)variant->pass_on_stalemate[BLACK] << BLACK),
                              "count friend > 0");
    if (passes)
        write_law(w, phrase(w, "stalemate %s, pass", verdict), passes);
    else if (strcmp(verdict, "draw") != 0 && (tallies_pieces || !counts))
        write_law(w, phrase(w, "stalemate %s", verdict), "");
    if (!counts || tallies_pieces)
        return;
    if (variant->end.material == MATERIAL_JANGGI || variant->end.material >= MATERIAL_WHITE)
        warn_of_key(w, "stalematePieceCount",
                    "also counts the points that materialCounting gives a side");
    write_set(w, "counted",
              state_of(w, value == VALUE_WIN ? "enemy" : "friend", type_bit(NO_TYPE)));
    write_law(w, "tally piece-count by counted at stalemate", "");
}

/* A mate by knights alone loses, and one without a rook, a knight or a bers is a draw. */
static void write_shatar_mate(IniWriter *w)
{
    const Types knight = type_bit(TYPE_KNIGHT) & w->variant->types;
    const Types shak = knight | type_bit(TYPE_ROOK) | type_bit(TYPE_BERS);
    const char *others = kinds_of(w, w->variant->types & ~knight), *shaks = kinds_of(w, shak);
    write_set(w, "checkers",
              phrase(w, "%s and observing friend king", state_of(w, "enemy", type_bit(NO_TYPE))));
    if (others)
        write_law(w, "win knight-mate at checkmate",
                  phrase(w, "turn friend, count %s in checkers = 0", others));
    write_law(w, "draw niol at checkmate",
              shaks ? phrase(w, "turn friend, count %s in checkers = 0", shaks) : "turn friend");
    warn_of_key(w, "shatarMateRule",
                "is judged by the last check alone, and not by the whole series");
}

static void write_material(IniWriter *w)
{
    static const struct {
        int type, points;
    } janggi[] = {{TYPE_ROOK, 13},           {TYPE_JANGGI_CANNON, 7}, {TYPE_HORSE, 5},
                  {TYPE_JANGGI_ELEPHANT, 3}, {TYPE_WAZIR, 3},         {TYPE_SOLDIER, 2}};
    const int material = w->variant->end.material;
    for (size_t i = 0; material == MATERIAL_JANGGI && i < COUNT_OF(janggi); i++)
        if (w->variant->types & type_bit(janggi[i].type))
            write_law(
                w,
                phrase(w, "score %d %s", janggi[i].points, kinds_of(w, type_bit(janggi[i].type))),
                "");
    if (material == MATERIAL_JANGGI)
        write_law(w, "score 1.5 black", "");
    if (material == MATERIAL_WHITE || material == MATERIAL_BLACK)
        write_law(w, material == MATERIAL_WHITE ? "score 1 white" : "score 1 black", "");
}

static void write_repetition(IniWriter *w)
{
    const Variant *variant = w->variant;
    const int value = variant->end.repetition_value;
    const bool is_absolute =
        variant->end.repetition_absolute && (value == VALUE_WIN || value == VALUE_LOSS);
    const char *verdict = is_absolute ? "draw" : verdict_or_count(w, value);
    write_law(w,
              phrase(w, "%s after %d repetitions%s", verdict, MAX(variant->end.repetitions, 2),
                     strcmp(verdict, "draw") == 0 && !is_absolute ? " claimed" : ""),
              "");
    if (variant->end.perpetual_illegal && variant->types & type_bit(TYPE_KING))
        write_law(w, "lose perpetual-check at repetition", "check enemy");
    if (is_absolute)
        write_law(w, phrase(w, "%s repetition at repetition", verdicts[value]), "turn black");
}

static void write_adjudication(IniWriter *w)
{
    static const char ignored[] = "only adjudicates, and is left out";
    const Variant *variant = w->variant;
    if (variant->end.repetitions)
        write_repetition(w);
    if (variant->end.moves)
        write_law(w,
                  phrase(w, "%s after %d quiet plies%s", verdict_or_count(w, VALUE_DRAW),
                         2 * variant->end.moves, variant->end.material ? "" : " claimed"),
                  "");
    if (variant->end.counting)
        warn_of_key(w, "countingRule", ignored);
    if (variant->end.chasing)
        warn_of_key(w, "chasingRule", ignored);
    if (variant->end.move_repetition_illegal)
        warn_of_key(w, "moveRepetitionIllegal", ignored);
}

static void write_check_counting(IniWriter *w)
{
    const bool has_king = w->variant->types & type_bit(TYPE_KING);
    write_law(w, phrase(w, "counter checks from %d subtract 1", w->start.checks[WHITE]),
              has_king ? "check enemy" : "count friend < 0");
    if (!has_king)
        warn_of_key(w, "checkCounting", "counts only checks to a 'king', and the variant has none");
    write_law(w, "win checks", "turn enemy, counter checks = 0");
}

void write_endings(IniWriter *w)
{
    const Variant *variant = w->variant;
    const char *drawn = verdict_or_count(w, VALUE_DRAW);
    const bool has_king = variant->types & type_bit(TYPE_KING);
    const bool passes = variant->pass[WHITE] || variant->pass[BLACK] ||
                        variant->pass_on_stalemate[WHITE] || variant->pass_on_stalemate[BLACK];
    write_extinction(w);
    write_flags(w);
    write_castling_endings(w);
    if (variant->check_counting)
        write_check_counting(w);
    write_connections(w);
    if (variant->bikjang && has_king)
        write_law(w, phrase(w, "%s bikjang", drawn), "last pass, count between-kings > 0");
    if (passes && !variant->walls.or_move)
        write_law(w, phrase(w, "%s two-passes", drawn), "last pass, last pass 1 ago");
    if (variant->end.full_board)
        write_law(w, phrase(w, "%s full-board", drawn), "count empty = 0");
    write_stalemate(w);
    if (variant->end.shatar_mate && has_king)
        write_shatar_mate(w);
    if (variant->end.checkmate != VALUE_LOSS && (has_king || variant->extinction.pseudo_royal))
        write_law(w, phrase(w, "%s mated at checkmate", verdicts[variant->end.checkmate]), "");
    write_adjudication(w);
    write_material(w);
}
