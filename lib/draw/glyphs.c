#include "draw/glyphs.h"

typedef struct {
    const char *body, *details;
} Shape;

#define FOOT "M25 89v-6q0-6 7-6h36q7 0 7 6v6z"
#define BALL(x, y) "M" #x " " #y "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z"
#define CROWN                                                                                      \
    "M32 77l-1-11C20 57 15 48 20 40c5-7 15-6 22 0-1-7 3-11 8-11s9 4 8 11c7-6 17-7 22 0 5 8 0 17"   \
    "-11 26l-1 11z" FOOT
#define CROWN_LINES "M34 67q16-5 32 0M43 43q4 7 7 15 3-8 7-15M34 77h32"
#define HORSE                                                                                      \
    "M32 77c0-13 14-17 16-31-5 4-10 4-14 7-3 3-4 7-8 6-5-1-10-5-9-10 3-7 10-13 13-21l6-5 1-11 9 8" \
    " 4-7 4 8c17 4 23 24 17 56z" FOOT
#define DISC "M10 50a40 40 0 1 0 80 0a40 40 0 1 0-80 0z"
#define DISC_RING "M19 50a31 31 0 1 0 62 0a31 31 0 1 0-62 0"
#define SHIELD "M50 20q11 8 23 8c0 20-3 33-15 42l6 7H36l6-7C30 61 27 48 27 28q12 0 23-8z" FOOT

static const Shape
    king = {"M47 8h6v6h6v6h-6v9h-6v-9h-6v-6h6z" CROWN, CROWN_LINES},
    man = {CROWN, CROWN_LINES},
    queen = {"M32 77l-1-11-12-34 17 20-2-28 11 26 5-30 5 30 11-26-2 28 17-20-12 34-1 11z" BALL(
                 17, 28) BALL(33, 19) BALL(50, 15) BALL(67, 19) BALL(83, 28) FOOT,
             "M34 67q16-5 32 0M34 77h32"},
    rook = {"M28 16h10v8h7v-8h10v8h7v-8h10v17l-8 7 2 28 4 9H30l4-9 2-28-8-7z" FOOT,
            "M39 40h22M37 68h26M34 77h32"},
    bishop = {BALL(50, 14) "M50 19C38 28 31 38 31 47q0 9 9 14l-4 3v5h6l-6 8h28l-6-8h6v-5l-4-3q9-5"
                           " 9-14c0-9-7-19-19-28z" FOOT,
              "M50 36v16M42 44h16M43 61h14M38 77h24"},
    knight = {HORSE, "M36 33l-1 2M56 30c8 7 11 20 9 38M35 77h32"},
    zebra = {HORSE, "M36 33l-1 2M52 36l7-7M55 46l11-5M51 56l17-3M44 66l24-1M35 77h32"},
    horn = {"M30 29L13 7l23 16z", ""},
    pawn = {"M50 20a11 11 0 0 0-7 19.5L36 44v6h8q0 17-11 27h34q-11-10-11-27h8v-6l-7-4.5A11 11 0 0"
            " 0 50 20z" FOOT,
            "M36 77h28"},
    ferz = {SHIELD, "M42 37l16 16M58 37L42 53M38 77h24"},
    wazir = {SHIELD, "M50 34v22M39 45h22M38 77h24"},
    elephant = {"M17 42c0-13 9-21 21-20 7 0 11 3 14 6 20-4 33 5 33 23v38H72V73H55v16H42V62q-8-1-12"
                "-7c-2 8-2 16 1 23-1 7-10 8-12 2-4-12-2-25-2-38zM31 52L9 62q15 2 26-5z",
                "M29 38v1M42 32c15-3 17 19 2 23"},
    barrel = {"M15 62a13 13 0 0 1 6-18l51-21 1-4 6-3 10 21-6 3-4-2-47 29a13 13 0 0 1-17-5zM36 70"
              "L12 84v5h10l22-9z",
              "M67 29l4 9"},
    wheel = {"M31 70a19 19 0 1 0 38 0a19 19 0 1 0-38 0z",
             "M37 70a13 13 0 1 0 26 0a13 13 0 1 0-26 0M37 70h26M43.5 59l13 22M56.5 59l-13 22"},
    stone = {"M3 50a47 47 0 1 0 94 0a47 47 0 1 0-94 0z", ""},
    disc = {DISC, DISC_RING "M31 50a19 19 0 1 0 38 0a19 19 0 1 0-38 0"},
    crowned = {DISC, DISC_RING "M36 62l-5-23 11 10 8-15 8 15 11-10-5 23zM36 56h28"},
    duck = {"M22 30a16 16 0 1 1 28 12c9 7 23 8 37-3 5 27-10 46-37 46-18 0-29-9-29-21 0-8 4-14 9-19"
            "l-4-4c-8 3-15 1-19-6q9 0 15-5z",
            "M35 27v1M42 60c6 14 24 13 31-2"},
    arrow = {"M50 10L30 38h13v25L32 76v14l18-13 18 13V76L57 63V38h13z", ""},
    wall = {"M10 14h80v72H10z", "M12 38h76M12 62h76M50 16v22M30 38v24M70 38v24M50 62v22"};

typedef struct {
    const Shape *shape;
    const char *transform;
} Layer;

#define UPSIDE_DOWN "rotate(180 50 50)"
#define BEHIND "translate(24 6)scale(.84)"
#define IN_FRONT "translate(-1 18)scale(.8)"

/* Compounds and riders are drawn as problemists draw them. */
static const Layer glyphs[FIGURES][2] = {
    [FIGURE_KING] = {{&king, NULL}},
    [FIGURE_QUEEN] = {{&queen, NULL}},
    [FIGURE_ROOK] = {{&rook, NULL}},
    [FIGURE_BISHOP] = {{&bishop, NULL}},
    [FIGURE_KNIGHT] = {{&knight, NULL}},
    [FIGURE_PAWN] = {{&pawn, NULL}},
    [FIGURE_ARCHBISHOP] = {{&bishop, BEHIND}, {&knight, IN_FRONT}},
    [FIGURE_CHANCELLOR] = {{&rook, BEHIND}, {&knight, IN_FRONT}},
    [FIGURE_AMAZON] = {{&queen, BEHIND}, {&knight, IN_FRONT}},
    [FIGURE_NIGHTRIDER] = {{&knight, UPSIDE_DOWN}},
    [FIGURE_GRASSHOPPER] = {{&queen, UPSIDE_DOWN}},
    [FIGURE_UNICORN] = {{&horn, NULL}, {&knight, NULL}},
    [FIGURE_ZEBRA] = {{&zebra, NULL}},
    [FIGURE_MAN] = {{&man, NULL}},
    [FIGURE_FERZ] = {{&ferz, NULL}},
    [FIGURE_WAZIR] = {{&wazir, NULL}},
    [FIGURE_ELEPHANT] = {{&elephant, NULL}},
    [FIGURE_CANNON] = {{&barrel, NULL}, {&wheel, NULL}},
    [FIGURE_STONE] = {{&stone, NULL}},
    [FIGURE_DISC] = {{&disc, NULL}},
    [FIGURE_CROWNED_DISC] = {{&crowned, NULL}},
    [FIGURE_DUCK] = {{&duck, NULL}},
    [FIGURE_ARROW] = {{&arrow, NULL}},
    [FIGURE_WALL] = {{&wall, NULL}},
};

_Static_assert(FIGURES <= 64, "a set of glyphs is one word");

static void define_layer(Buffer *svg, Layer layer)
{
    if (layer.transform)
        buffer_printf(svg, "<g transform=\"%s\">", layer.transform);
    buffer_printf(svg, "<path d=\"%s\"/>", layer.shape->body);
    if (*layer.shape->details)
        buffer_printf(svg, "<path fill=\"none\" stroke=\"currentColor\" d=\"%s\"/>",
                      layer.shape->details);
    if (layer.transform)
        buffer_printf(svg, "</g>");
}

void glyphs_define(Buffer *svg, uint64_t used)
{
    buffer_printf(svg, "<defs>\n");
    for (size_t glyph = 0; glyph < COUNT_OF(glyphs); glyph++) {
        if (!(used >> glyph & 1))
            continue;
        buffer_printf(svg, "<g id=\"bg-%s\">", figure_names[glyph]);
        for (size_t i = 0; i < COUNT_OF(*glyphs) && glyphs[glyph][i].shape; i++)
            define_layer(svg, glyphs[glyph][i]);
        buffer_printf(svg, "</g>\n");
    }
    buffer_printf(svg, "</defs>\n");
}
