/* One reading of direction letters serves every lattice and every leg. Each candidate leap gets a
 * bearing from the way ahead. A letter picks the leaps closest to its direction. Two letters at
 * right angles combine if some leap lies between them, and pick the closest of those. */
#include "text/betza/compass.h"

#include <math.h>
#include <string.h>

static const double tolerance = 1e-9;

/* The parts of a leap of length 1 that go right and forward. */
typedef struct {
    double right, forward;
} Bearing;

/* A bit for each of a Compass's leaps. */
typedef uint64_t LeapSet;

typedef struct {
    Leaps leaps;
    Bearing bearings[MAX_FRAMES];
    bool long_second; /* in a pair of letters, the second names the longer part */
} Compass;

typedef struct {
    double x, y, z;
} Direction;

static Direction direction_of(const Lattice *lattice, Vector v)
{
    Direction d = {v.x, v.y, v.z};
    if (lattice == &lattice_hex)
        d = (Direction){d.x * sqrt(3) / 2, d.y + d.x / 2, 0};
    double length = sqrt(d.x * d.x + d.y * d.y + d.z * d.z);
    return (Direction){d.x / length, d.y / length, d.z / length};
}

/* In space a leap has no left or right of its own, so every turn from one counts as right. */
static Bearing bearing_of(const Lattice *lattice, Vector ahead, Vector leap)
{
    Direction d = direction_of(lattice, leap);
    if (vector_is_zero(ahead))
        return (Bearing){d.x, d.y};
    Direction a = direction_of(lattice, ahead);
    double forward = d.x * a.x + d.y * a.y + d.z * a.z;
    if (lattice->dimension == 3)
        return (Bearing){1 - fabs(forward), forward};
    return (Bearing){d.x * a.y - d.y * a.x, forward};
}

bool compass_goes_forward(const bg_board *board, Vector step)
{
    return bearing_of(board_lattice(board), board_ahead(board), step).forward > tolerance;
}

Heading compass_follow(const Lattice *lattice, Heading heading, Vector step)
{
    double right = vector_is_zero(heading.step) ? 0 : bearing_of(lattice, heading.step, step).right;
    return (Heading){step, right > tolerance ? 1 : right < -tolerance ? -1 : heading.turn};
}

Vector compass_bent_part(const Lattice *lattice, const Atom *atom, Vector leap, int index)
{
    const Vector plain = {atom->shorter, atom->longer, 0};
    Frame frame = 0;
    while (frame + 1 < lattice->frame_count &&
           !vector_equal(frame_apply(lattice, frame, plain), leap))
        frame++;
    return frame_apply(lattice, frame, (Vector){index >= atom->longer - atom->shorter, 1, 0});
}

static size_t place_of(const Leaps *leaps, Vector leap)
{
    size_t place = 0;
    while (place < leaps->count && !vector_equal(leaps->items[place], leap))
        place++;
    return place;
}

static void add_orientations(const Lattice *lattice, Vector leap, Leaps *leaps)
{
    for (int frame = 0; frame < lattice->frame_count; frame++) {
        Vector turned = frame_apply(lattice, (Frame)frame, leap);
        if (place_of(leaps, turned) == leaps->count)
            leaps->items[leaps->count++] = turned;
    }
}

static Leaps king_steps(const Lattice *lattice, int length)
{
    Leaps leaps = {.count = 0};
    add_orientations(lattice, (Vector){0, length, 0}, &leaps);
    add_orientations(lattice, (Vector){length, length, 0}, &leaps);
    if (lattice->dimension == 3)
        add_orientations(lattice, (Vector){length, length, length}, &leaps);
    return leaps;
}

static Leaps leaps_of(const Lattice *lattice, const Atom *atom)
{
    if (atom->type == ATOM_KING)
        return king_steps(lattice, 1);
    Leaps leaps = {.count = 0};
    add_orientations(lattice, (Vector){atom->shorter, atom->longer, atom->type == ATOM_TRIAGONAL},
                     &leaps);
    return leaps;
}

Leaps compass_ring(const Lattice *lattice, const Atom *atom)
{
    Leaps ring =
        atom_is_oblique(atom) ? leaps_of(lattice, atom) : king_steps(lattice, atom->longer);
    double angles[MAX_FRAMES];
    for (size_t i = 0; i < ring.count && lattice->dimension == 2; i++) {
        Vector leap = ring.items[i];
        double angle = atan2(leap.x, leap.y);
        size_t place = i;
        for (; place > 0 && angles[place - 1] > angle; place--) {
            angles[place] = angles[place - 1];
            ring.items[place] = ring.items[place - 1];
        }
        angles[place] = angle;
        ring.items[place] = leap;
    }
    return ring;
}

Vector ring_turn(const Leaps *ring, Vector step, int places)
{
    int count = (int)ring->count;
    return ring->items[((int)place_of(ring, step) + places + count) % count];
}

/* A later leg with the same atom takes the places of its ring as evenly spaced. */
static void compass_init(Compass *compass, const Lattice *lattice, const Leg *leg, Vector ahead)
{
    bool turns = leg->later && !leg->chained;
    Leaps *leaps = &compass->leaps;
    *leaps = turns ? compass_ring(lattice, &leg->atom) : leaps_of(lattice, &leg->atom);
    compass->long_second = !turns && atom_is_oblique(&leg->atom);
    for (size_t i = 0; i < leaps->count; i++) {
        double angle =
            2 * M_PI * ((double)i - (double)place_of(leaps, ahead)) / (double)leaps->count;
        compass->bearings[i] = turns && lattice->dimension == 2
                                   ? (Bearing){sin(angle), cos(angle)}
                                   : bearing_of(lattice, ahead, leaps->items[i]);
    }
}

static double toward(Bearing bearing, char letter)
{
    double part = strchr("fbv", letter) ? bearing.forward : bearing.right;
    return strchr("vs", letter) ? fabs(part) : strchr("bl", letter) ? -part : part;
}

static LeapSet every_leap(const Compass *compass)
{
    return (UINT64_C(1) << compass->leaps.count) - 1;
}

static LeapSet going(const Compass *compass, char letter, double more_than)
{
    LeapSet set = 0;
    for (size_t i = 0; i < compass->leaps.count; i++)
        set |= (LeapSet)(toward(compass->bearings[i], letter) > more_than) << i;
    return set;
}

static LeapSet half(const Compass *compass, char letter)
{
    return going(compass, letter, tolerance);
}

static LeapSet closest(const Compass *compass, LeapSet among, char letter)
{
    double best = -1;
    for (size_t i = 0; i < compass->leaps.count; i++)
        if (among >> i & 1)
            best = fmax(best, toward(compass->bearings[i], letter));
    return among & going(compass, letter, best - tolerance);
}

/* The leaps that two letters name together, or none if they do not combine. */
static LeapSet combine(const Compass *compass, char first, char second)
{
    if (second == first)
        return closest(compass, every_leap(compass), first);
    if (second == 'h')
        return half(compass, first);
    if (!second || strchr("vs", first) || !strchr("fbv", first) == !strchr("fbv", second))
        return 0;
    const char pair[] = {first, second};
    return closest(compass, half(compass, first) & half(compass, second),
                   pair[compass->long_second]);
}

/* The leaps that turning, or else mirroring, makes of the one just right of forward. */
static LeapSet handed(const Compass *compass, const Lattice *lattice, const Atom *atom, bool left)
{
    LeapSet set = 0;
    for (int frame = 0; frame < lattice->frame_count; frame++) {
        Vector leap = frame_apply(lattice, (Frame)frame, (Vector){atom->shorter, atom->longer, 0});
        if (frame_is_mirrored(lattice, (Frame)frame) == left)
            set |= UINT64_C(1) << place_of(&compass->leaps, leap);
    }
    return set;
}

/* The leg's direction letter at `index`, or 0, with z and q as the side that they stand for. */
static char letter_at(const Leg *leg, int index, int turn)
{
    const char *letter = index < leg->direction_count ? leg->directions[index] : "";
    if (*letter == 'z' || *letter == 'q')
        letter = &"lsr"[1 + (*letter == 'z' ? -turn : turn)];
    return *letter;
}

static bg_status check_lattice(const Lattice *lattice, const Term *term, const Leg *leg,
                               bg_error *error)
{
    if (lattice->dimension == 2)
        return leg->atom.type != ATOM_TRIAGONAL
                   ? BG_OK
                   : refuse_letter(term, leg->atom.letter, error,
                                   "'T' is the step (1,1,1), which the %s lattice does not have",
                                   lattice->name);
    const char *sided = leg_has(leg, "zq");
    for (int i = 0; leg->later && i < leg->direction_count; i++)
        if (strchr("lrzq", *leg->directions[i]))
            sided = leg->directions[i];
    return sided ? refuse_letter(term, sided, error,
                                 "'%c' has no meaning in space, where a turn has no left or right",
                                 *sided)
                 : BG_OK;
}

/* Where no turn came before brackets go on, a diagonal of squares counts as one toward the file. */
static int last_turn(const Lattice *lattice, const Leg *leg, Heading heading)
{
    const Vector step = heading.step;
    if (heading.turn || !leg->chained || lattice != &lattice_square || abs(step.x) != abs(step.y))
        return heading.turn;
    return step.x == step.y ? -1 : 1;
}

static bool is_in_group(const Term *term, const char *letter)
{
    int depth = 0;
    for (const char *at = term->text.at; at < letter; at++)
        depth += (*at == '(') - (*at == ')');
    return depth > 0;
}

/* Only a group that repeats, as in the rose's (afq)6N, may begin with a turn to either side. */
static bg_status check_turn(const Term *term, const Leg *leg, Heading heading, bg_error *error)
{
    for (int i = 0; !heading.turn && i < leg->direction_count; i++)
        if (strchr("zq", *leg->directions[i]) && !is_in_group(term, leg->directions[i]))
            return refuse_letter(term, leg->directions[i], error,
                                 "'%c' follows the last turn, and there may be none yet; write the "
                                 "first turn as 'l', 'r' or 's'",
                                 *leg->directions[i]);
    return BG_OK;
}

static LeapSet by_default(const Compass *compass, const Leg *leg)
{
    LeapSet all = every_leap(compass);
    if (leg->chained)
        return closest(compass, all, 'f');
    return leg->later ? all & ~closest(compass, all, 'b') : all;
}

bg_status compass_steps(const bg_board *board, const Term *term, const Leg *leg, Heading heading,
                        Leaps *out, bg_error *error)
{
    const Lattice *lattice = board_lattice(board);
    TRY(check_lattice(lattice, term, leg, error));
    heading.turn = last_turn(lattice, leg, heading);
    TRY(check_turn(term, leg, heading, error));
    Compass compass;
    const bool first_in_plane =
        !leg->later && vector_is_zero(heading.step) && lattice->dimension == 2;
    compass_init(&compass, lattice, leg, first_in_plane ? board_ahead(board) : heading.step);
    LeapSet set = leg->direction_count ? 0 : by_default(&compass, leg);
    for (int i = 0; i < leg->direction_count; i++) {
        char first = letter_at(leg, i, heading.turn), second = letter_at(leg, i + 1, heading.turn);
        bool has_hands = !leg->later && atom_is_oblique(&leg->atom) && lattice->dimension == 2;
        if (first == 'h' && !(has_hands && (second == 'l' || second == 'r')))
            return refuse_letter(term, leg->directions[i], error,
                                 "'h' follows a direction, as in fhN, or is part of hl or hr on "
                                 "the first leg of an oblique leap in a plane");
        LeapSet pair = first == 'h' ? handed(&compass, lattice, &leg->atom, second == 'l')
                                    : combine(&compass, first, second);
        set |= pair ? pair : closest(&compass, every_leap(&compass), first);
        i += pair != 0;
    }
    out->count = 0;
    for (size_t i = 0; i < compass.leaps.count; i++)
        if (set >> i & 1)
            out->items[out->count++] = compass.leaps.items[i];
    return BG_OK;
}
