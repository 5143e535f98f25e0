/* How a piece moves, read from Fairy-Stockfish's Betza and written as XBetza. The two share their
 * letters, but not all their meanings, so no text passes from one to the other unread. */
#pragma once

#include "import/ini/variant.h"

typedef enum { USE_QUIET, USE_CAPTURE, USE_INITIAL, USES } Use;
typedef enum { BY_SLIDE, BY_LEAP, BY_LAME_LEAP, BY_HOP, BY_SHORT_HOP, MANNERS } Manner;
/* The first three may be ridden. */
enum { LEAP_W, LEAP_F, LEAP_N, LEAP_D, LEAP_A, LEAP_H, LEAP_C, LEAP_Z, LEAP_G, LEAPS };
enum { OCTANTS = 8, ANY_RANGE = 99 };

/* The range of each move, or 0 for none. The octants go clockwise from straight ahead, and a leap
 * that lies between two is in both. */
typedef struct {
    uint8_t range[USES][MANNERS][LEAPS][OCTANTS];
} Gait;

/* With `import`, warns of what Fairy-Stockfish does not understand. */
Gait gait_read(Span betza, const Import *import);

/* Appends XBetza for the quiet moves and the captures. */
void gait_write(const Gait *gait, Buffer *out);
/* Likewise for the initial moves; with `passable`, so that they can be taken en passant. */
void gait_write_initial(const Gait *gait, bool passable, Buffer *out);
/* Likewise for en passant, by each capture that is not also a quiet move. */
void gait_write_passant(const Gait *gait, Buffer *out);
/* Appends the atoms of the captures, as a set's steps. False unless they are all plain leaps. */
bool gait_write_steps(const Gait *gait, Buffer *out);

bool gait_has(const Gait *gait, Use use, Manner manner);
bool gait_has_use(const Gait *gait, Use use);
bool gait_moves(const Gait *gait);
/* Whether a quiet move could go so far along the rank, one way or the other. */
bool gait_goes_sideways(const Gait *gait, int cells);
/* Whether each quiet move can be made in reverse. */
bool gait_is_reversible(const Gait *gait);
/* The cells from which the first step of some quiet move stays on the board. */
Region gait_mobile_cells(const Gait *gait, int side, Region board);
/* The cells that initial moves from a region pass over. */
Region gait_passed_cells(const Gait *gait, int side, Region from);
