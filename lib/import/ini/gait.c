#include "import/ini/gait.h"

#include "base/ascii.h"

enum { EVERY_OCTANT = 0xFF, RIDDEN_LEAPS = LEAP_N + 1 };

static const struct {
    char letter;
    int longer, shorter;
} leaps[] = {{'W', 1, 0}, {'F', 1, 1}, {'N', 2, 1}, {'D', 2, 0}, {'A', 2, 2},
             {'H', 3, 0}, {'C', 3, 1}, {'Z', 3, 2}, {'G', 3, 3}};

typedef struct {
    const char *letters;
    unsigned octants;
} Direction;

/* Each list has the widest first. Fairy-Stockfish reads the directions of every atom by the first
 * list, in which a single letter counts as doubled. */
static const Direction oblique_directions[] = {
    {"", 0xFF},   {"fh", 0xC3}, {"bh", 0x3C}, {"rh", 0x0F}, {"lh", 0xF0}, {"vv", 0x99},
    {"ss", 0x66}, {"hr", 0x55}, {"hl", 0xAA}, {"ff", 0x81}, {"bb", 0x18}, {"rr", 0x06},
    {"ll", 0x60}, {"fs", 0x42}, {"bs", 0x24}, {"rv", 0x09}, {"lv", 0x90}, {"rf", 0x01},
    {"fr", 0x02}, {"br", 0x04}, {"rb", 0x08}, {"lb", 0x10}, {"bl", 0x20}, {"fl", 0x40},
    {"lf", 0x80}, {0},
};
static const Direction straight_directions[] = {
    {"", 0xFF},  {"fs", 0xE7}, {"bs", 0x7E}, {"v", 0x99}, {"s", 0x66},
    {"f", 0x81}, {"b", 0x18},  {"r", 0x06},  {"l", 0x60}, {0},
};
static const Direction diagonal_directions[] = {
    {"", 0xFF},   {"f", 0xC3},  {"b", 0x3C},  {"r", 0x0F},  {"l", 0xF0},
    {"fr", 0x03}, {"br", 0x0C}, {"bl", 0x30}, {"fl", 0xC0}, {0},
};

static Vector leap_vector(int leap, int octant, int side)
{
    const bool is_wide = (octant + 1) & 2;
    const int x = is_wide ? leaps[leap].longer : leaps[leap].shorter;
    const int y = is_wide ? leaps[leap].shorter : leaps[leap].longer;
    const int turned = side == WHITE ? octant : (octant + OCTANTS / 2) % OCTANTS;
    return (Vector){turned < 4 ? x : -x, turned < 2 || turned >= 6 ? y : -y, 0};
}

static bool is_straight(int leap)
{
    return leaps[leap].shorter == 0;
}

static bool is_diagonal(int leap)
{
    return leaps[leap].shorter == leaps[leap].longer;
}

/* ---- Reading ---- */

typedef struct {
    unsigned uses; /* a bit for USE_QUIET and for USE_CAPTURE */
    bool hops, rides, lame, initial, has_directions;
    int range;
    unsigned octants, split_octants; /* the second for a straight atom, where letters never pair */
} Modifiers;

static unsigned octants_named(char first, char second)
{
    for (const Direction *direction = oblique_directions + 1; direction->letters; direction++)
        if (direction->letters[0] == first && direction->letters[1] == second)
            return direction->octants;
    return 0;
}

static bool is_among(char letter, const char *letters)
{
    return letter && strchr(letters, letter);
}

/* Gives how many letters the direction has. */
static int read_direction(char first, char next, Modifiers *modifiers)
{
    const bool pairs = next == first || (is_among(first, "fbvh") && is_among(next, "rlsh")) ||
                       (is_among(first, "rlsh") && is_among(next, "fbvh"));
    const char second = (char)(pairs ? next : first);
    modifiers->has_directions = true;
    modifiers->octants |= octants_named(first, second);
    modifiers->split_octants |= octants_named(first, first) | octants_named(second, second);
    return 1 + pairs;
}

/* A bit for each leap of an atom. */
static unsigned leaps_named(char atom)
{
    static const char others[] = "RBLJ", meant[] = "WFCZ";
    if (atom == 'K' || atom == 'Q')
        return 1U << LEAP_W | 1U << LEAP_F;
    const char letter =
        (char)(is_among(atom, others) ? meant[strchr(others, atom) - others] : atom);
    for (int leap = 0; leap < LEAPS; leap++)
        if (leaps[leap].letter == letter)
            return 1U << leap;
    return 0;
}

static Manner manner_of(const Modifiers *modifiers)
{
    if (modifiers->hops)
        return modifiers->range == 1 ? BY_SHORT_HOP : BY_HOP;
    return modifiers->rides ? BY_SLIDE : modifiers->lame ? BY_LAME_LEAP : BY_LEAP;
}

static bool is_supported(Manner manner, int leap)
{
    if (manner == BY_LAME_LEAP)
        return leap == LEAP_N || leap == LEAP_D || leap == LEAP_A || leap == LEAP_Z;
    return manner == BY_LEAP || leap < (manner == BY_SLIDE ? RIDDEN_LEAPS : LEAP_N);
}

static void add_moves(Gait *gait, Use use, Manner manner, int leap, unsigned octants, int range)
{
    for (int octant = 0; octant < OCTANTS; octant++)
        for (int named = 0; named < OCTANTS; named++) {
            if (!(octants >> named & 1) ||
                !vector_equal(leap_vector(leap, octant, WHITE), leap_vector(leap, named, WHITE)))
                continue;
            if (manner == BY_LAME_LEAP)
                gait->range[use][BY_LEAP][leap][octant] = 0;
            gait->range[use][manner][leap][octant] = (uint8_t)range;
        }
}

static unsigned octants_of(const Modifiers *modifiers, unsigned atom, int leap)
{
    if (!(atom >> leap & 1) || !is_supported(manner_of(modifiers), leap))
        return 0;
    if (!modifiers->has_directions)
        return EVERY_OCTANT;
    return atom == 1U << leap && is_straight(leap) ? modifiers->split_octants : modifiers->octants;
}

static int range_of(const Modifiers *modifiers, Manner manner)
{
    if (manner == BY_LEAP || manner == BY_LAME_LEAP)
        return 1;
    return modifiers->range && manner != BY_SHORT_HOP ? modifiers->range : ANY_RANGE;
}

/* False if Fairy-Stockfish gives the term no move. It has no initial captures. */
static bool add_term(Gait *gait, const Modifiers *modifiers, unsigned atom)
{
    const Manner manner = manner_of(modifiers);
    bool any = false;
    for (int leap = 0; leap < LEAPS; leap++)
        for (Use use = USE_QUIET; use <= (modifiers->initial ? USE_QUIET : USE_CAPTURE); use++) {
            const unsigned octants = octants_of(modifiers, atom, leap);
            if (!octants || (modifiers->uses && !(modifiers->uses >> use & 1)))
                continue;
            add_moves(gait, modifiers->initial ? USE_INITIAL : use, manner, leap, octants,
                      range_of(modifiers, manner));
            any = true;
        }
    return any;
}

static bool are_on_one_line(int leap, int octant, int other)
{
    return leap != LEAP_W || !((octant + 1) & 2) == !((other + 1) & 2);
}

/* Fairy-Stockfish keeps one reach for each direction, and one set of manners for the ranks, one for
 * the files, one for the diagonals and one for the nightrider's lines. So `fRbpR` both slides and
 * hops, both ways. */
static void mix_manners(uint8_t range[MANNERS][LEAPS][OCTANTS], int leap)
{
    static const Manner riding[] = {BY_SLIDE, BY_HOP, BY_SHORT_HOP};
    uint8_t reach[OCTANTS] = {0}, written[OCTANTS] = {0};
    for (int octant = 0; octant < OCTANTS; octant++)
        for (size_t i = 0; i < COUNT_OF(riding); i++) {
            reach[octant] = MAX(reach[octant], range[riding[i]][leap][octant]);
            written[octant] |= (uint8_t)(range[riding[i]][leap][octant] ? 1U << i : 0);
        }
    for (int octant = 0; octant < OCTANTS; octant++)
        for (int other = 0; other < OCTANTS; other++)
            for (size_t i = 0; i < COUNT_OF(riding); i++)
                if (written[other] >> i & 1 && are_on_one_line(leap, octant, other))
                    range[riding[i]][leap][octant] = reach[octant];
}

/* Leaves each move in only one manner, where that is easily seen. */
static void simplify(uint8_t range[MANNERS][LEAPS][OCTANTS], int leap, int octant)
{
    uint8_t *slide = &range[BY_SLIDE][leap][octant], *step = &range[BY_LEAP][leap][octant];
    if (*slide || *step)
        range[BY_LAME_LEAP][leap][octant] = 0;
    if (*slide)
        *step = *slide == 1;
    if (*slide == 1)
        *slide = 0;
    if (range[BY_HOP][leap][octant] || range[BY_SHORT_HOP][leap][octant] == 1)
        range[BY_SHORT_HOP][leap][octant] = 0;
    if (range[BY_HOP][leap][octant] == 1)
        range[BY_HOP][leap][octant] = 0;
}

static void settle(Gait *gait)
{
    for (Use use = USE_QUIET; use < USES; use++)
        for (int leap = 0; leap < LEAPS; leap++) {
            mix_manners(gait->range[use], leap);
            for (int octant = 0; octant < OCTANTS; octant++)
                simplify(gait->range[use], leap, octant);
        }
}

/* False if the letter means nothing. An `e` has had its effect on the variant's keys. */
static bool read_modifier(char letter, Modifiers *modifiers)
{
    modifiers->uses |= letter == 'm' ? 1U << USE_QUIET : letter == 'c' ? 1U << USE_CAPTURE : 0;
    modifiers->hops |= letter == 'p' || letter == 'g';
    modifiers->range = letter == 'g' ? 1 : modifiers->range;
    modifiers->lame |= letter == 'n';
    modifiers->initial |= letter == 'i';
    return is_among(letter, "mcpgnie ");
}

/* Gives how many characters the atom and its range have. */
static int read_range(char atom, char next, Modifiers *modifiers)
{
    const bool has_range = ascii_is_digit(next) || next == atom;
    modifiers->rides = has_range || is_among(atom, "RBQ");
    modifiers->range = ascii_is_digit(next) ? next - '0' : modifiers->range;
    return 1 + has_range;
}

Gait gait_read(Span betza, const Import *import)
{
    Gait gait = {0};
    Modifiers modifiers = {0};
    for (Span term = betza; betza.at < betza.end;) {
        const char letter = *betza.at, next = (char)(betza.at + 1 < betza.end ? betza.at[1] : 0);
        if (is_among(letter, "fbvhrls")) {
            betza.at += read_direction(letter, next, &modifiers);
        } else if (leaps_named(letter)) {
            term.end = betza.at += read_range(letter, next, &modifiers);
            if (!add_term(&gait, &modifiers, leaps_named(letter)) && import)
                import_warn(import, term, "'%.*s' gives no move in Fairy-Stockfish, nor here",
                            SPAN_ARGS(term));
            modifiers = (Modifiers){0};
            term = betza;
        } else {
            if (!read_modifier(letter, &modifiers) && import && (unsigned char)letter < 0x80)
                import_warn(import, betza, "'%c' means nothing in Fairy-Stockfish, nor here",
                            letter);
            betza.at++;
        }
    }
    settle(&gait);
    return gait;
}

/* ---- Writing ---- */

/* The ranges of moves that are written with the same letters. */
typedef struct {
    uint8_t range[MANNERS][LEAPS][OCTANTS];
} Family;

/* Takes the moves of one range out of a leap's, and gives their octants. */
static unsigned take_octants(uint8_t ranges[OCTANTS], int range)
{
    unsigned octants = 0;
    for (int octant = 0; octant < OCTANTS; octant++)
        if (ranges[octant] == range) {
            octants |= 1U << octant;
            ranges[octant] = 0;
        }
    return octants;
}

static void write_term(const char *direction, const char *letters, Manner manner, char atom,
                       int range, Buffer *out)
{
    static const char *const manners[] = {"", "", "n", "p", "g"};
    static const char steps[] = "WFK", riders[] = "RBQ";
    const bool has_rider = range > 1 && is_among(atom, steps);
    /* Two equal atoms in a row would be one rider. */
    if (!*direction && !*letters && !*manners[manner] && out->bytes.count &&
        out->bytes.items[out->bytes.count - 1] == atom)
        letters = "mc";
    buffer_printf(out, "%s%s%s%c", direction, letters, manners[manner],
                  has_rider ? riders[strchr(steps, atom) - steps] : atom);
    if (range > 1 && range != ANY_RANGE)
        buffer_printf(out, "%d", range);
    else if (range > 1 && !has_rider)
        buffer_printf(out, "%c", atom);
}

static void write_leap(Family *family, const char *letters, Manner manner, int leap, Buffer *out)
{
    uint8_t(*ranges)[OCTANTS] = family->range[manner];
    for (int octant = 0; octant < OCTANTS; octant++) {
        const int range = ranges[leap][octant];
        if (!range)
            continue;
        const bool is_king = leap == LEAP_W && !memcmp(ranges[LEAP_W], ranges[LEAP_F], OCTANTS);
        unsigned octants = take_octants(ranges[leap], range);
        if (is_king && octants == EVERY_OCTANT) {
            take_octants(ranges[LEAP_F], range);
            write_term("", letters, manner, 'K', range, out);
            continue;
        }
        const Direction *direction = is_straight(leap)   ? straight_directions
                                     : is_diagonal(leap) ? diagonal_directions
                                                         : oblique_directions;
        for (; direction->letters; direction++)
            if ((octants & direction->octants) == direction->octants) {
                octants &= ~direction->octants;
                write_term(direction->letters, letters, manner, leaps[leap].letter, range, out);
            }
    }
}

static void write_family(Family family, const char *letters, Buffer *out)
{
    for (Manner manner = BY_SLIDE; manner < MANNERS; manner++)
        for (int leap = 0; leap < LEAPS; leap++)
            write_leap(&family, letters, manner, leap, out);
}

#define FOR_EACH_MOVE(manner, leap, octant)                                                        \
    for (int manner = 0; (manner) < MANNERS; (manner)++)         /* NOLINT: declares a name */     \
        for (int leap = 0; (leap) < LEAPS; (leap)++)             /* NOLINT: declares a name */     \
            for (int octant = 0; (octant) < OCTANTS; (octant)++) /* NOLINT: declares a name */

void gait_write(const Gait *gait, Buffer *out)
{
    Family both = {0}, quiet = {0}, captures = {0};
    FOR_EACH_MOVE (manner, leap, octant) {
        const uint8_t goes = gait->range[USE_QUIET][manner][leap][octant];
        const uint8_t takes = gait->range[USE_CAPTURE][manner][leap][octant];
        both.range[manner][leap][octant] = goes == takes ? goes : 0;
        quiet.range[manner][leap][octant] = goes == takes ? 0 : goes;
        captures.range[manner][leap][octant] = goes == takes ? 0 : takes;
    }
    write_family(both, "", out);
    write_family(quiet, "m", out);
    write_family(captures, "c", out);
}

static bool passes_cells(int manner, int leap, int range)
{
    if (!is_straight(leap) && !is_diagonal(leap))
        return false;
    return manner == BY_SLIDE ? range > 1 : manner <= BY_LAME_LEAP && leaps[leap].longer > 1;
}

void gait_write_initial(const Gait *gait, bool passable, Buffer *out)
{
    Family plain = {0}, marked = {0};
    FOR_EACH_MOVE (manner, leap, octant) {
        const uint8_t range = gait->range[USE_INITIAL][manner][leap][octant];
        const bool is_marked = passable && range && passes_cells(manner, leap, range);
        if (is_marked)
            marked.range[manner == BY_LEAP ? BY_LAME_LEAP : manner][leap][octant] = range;
        if (!is_marked || manner == BY_LEAP)
            plain.range[manner][leap][octant] = range;
    }
    write_family(plain, "m", out);
    write_family(marked, "mn", out);
}

void gait_write_passant(const Gait *gait, Buffer *out)
{
    Family family = {0};
    FOR_EACH_MOVE (manner, leap, octant) {
        const uint8_t range = gait->range[USE_CAPTURE][manner][leap][octant];
        const uint8_t(*quiet)[LEAPS][OCTANTS] = gait->range[USE_QUIET];
        if (quiet[manner][leap][octant] < range &&
            !(manner == BY_LEAP && quiet[BY_SLIDE][leap][octant]))
            family.range[manner][leap][octant] = range;
    }
    write_family(family, "e", out);
}

bool gait_write_steps(const Gait *gait, Buffer *out)
{
    Family family;
    memcpy(family.range, gait->range[USE_CAPTURE], sizeof family.range);
    write_family(family, "", out);
    for (Manner manner = BY_SLIDE; manner < MANNERS; manner++)
        if (gait_has(gait, USE_CAPTURE, manner) != (manner == BY_LEAP))
            return false;
    return true;
}

/* ---- Questions ---- */

bool gait_has(const Gait *gait, Use use, Manner manner)
{
    static const uint8_t none[LEAPS][OCTANTS];
    return memcmp(gait->range[use][manner], none, sizeof none) != 0;
}

bool gait_has_use(const Gait *gait, Use use)
{
    static const Family none;
    return memcmp(gait->range[use], none.range, sizeof none.range) != 0;
}

bool gait_moves(const Gait *gait)
{
    return memcmp(gait, &(Gait){0}, sizeof *gait) != 0;
}

bool gait_goes_sideways(const Gait *gait, int cells)
{
    FOR_EACH_MOVE (manner, leap, octant) {
        const Vector step = leap_vector(leap, octant, WHITE);
        const int range = gait->range[USE_QUIET][manner][leap][octant];
        if (manner < BY_HOP && step.y == 0 && abs(step.x) <= cells && cells <= range * abs(step.x))
            return true;
    }
    return false;
}

bool gait_is_reversible(const Gait *gait)
{
    FOR_EACH_MOVE (manner, leap, octant) {
        const uint8_t *ranges = gait->range[USE_QUIET][manner][leap];
        if (ranges[octant] && (ranges[octant] != ranges[(octant + OCTANTS / 2) % OCTANTS] ||
                               manner == BY_LAME_LEAP || manner == BY_SHORT_HOP))
            return false;
    }
    return true;
}

static Region shifted(Region region, Vector step)
{
    return region_shifted(region, step.x, step.y);
}

Region gait_mobile_cells(const Gait *gait, int side, Region board)
{
    Region cells = {0};
    FOR_EACH_MOVE (manner, leap, octant)
        if (gait->range[USE_QUIET][manner][leap][octant])
            cells = region_or(cells, shifted(board, leap_vector(leap, octant, 1 - side)));
    return cells;
}

Region gait_passed_cells(const Gait *gait, int side, Region from)
{
    Region cells = {0};
    FOR_EACH_MOVE (manner, leap, octant) {
        const int range = gait->range[USE_INITIAL][manner][leap][octant],
                  parts = leaps[leap].longer;
        if (!range || !passes_cells(manner, leap, range))
            continue;
        const Vector step = leap_vector(leap, octant, side);
        for (int i = 1; i < MIN(range * parts, LONGEST_SIDE); i++)
            cells = region_or(cells,
                              shifted(from, (Vector){i * step.x / parts, i * step.y / parts, 0}));
    }
    return cells;
}
