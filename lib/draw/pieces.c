/* Pieces. A side is told by its colour. A kind gets the glyph that the last word of its name stands
 * for, with its tag beside it if the glyph alone could mislead; and failing that, a token that
 * bears its tag. A game in which pieces turn over, as a + in a symbol tells, is played with tiles.
 */
#include <stdio.h>

#include "base/ascii.h"
#include "draw/glyphs.h"
#include "draw/picture.h"
#include "rules/game.h"

static const Colour colours[] = {
    {"white", "#fffdf7", INK},      {"black", "#37322e", "#f3ece0"}, {"red", "#d6362b", "#ffffff"},
    {"blue", "#2f74d0", "#ffffff"}, {"green", "#2f9147", "#ffffff"}, {"yellow", "#ffd836", INK},
    {"orange", "#ff922b", INK},     {"cyan", "#5fd8e8", INK},
};
static const Colour neutral = {"neutral", "#c3a1ec", INK};

_Static_assert(COUNT_OF(colours) == MAX_SIDES, "every side needs a colour");

/* A side that is named after a colour gets it, and the others get those that are left. */
void choose_colours(Picture *picture)
{
    bool taken[MAX_SIDES] = {0};
    for (int side = 0; picture->game && side < picture->game->side_count; side++) {
        for (size_t i = 0; i < MAX_SIDES; i++) {
            if (!taken[i] && ascii_same(picture->game->side_names[side], colours[i].name)) {
                picture->colours[side] = &colours[i];
                taken[i] = true;
            }
        }
    }
    for (size_t side = 0, next = 0; side < MAX_SIDES; side++)
        for (; !picture->colours[side] && next < MAX_SIDES; next++)
            picture->colours[side] = taken[next] ? NULL : &colours[next];
    picture->colours[NEUTRAL] = &neutral;
}

static bool has_tiles(const bg_game *game)
{
    for (int kind = 0; kind < game->kind_count; kind++)
        if (game->kinds[kind].symbol[0] == '+')
            return true;
    return false;
}

/* A kind's glyph, or BG_NONE. `own` tells whether it may go without a tag. */
static int kind_glyph(const bg_game *game, int kind, bool *own)
{
    const char *name = game->kinds[kind].name, *hyphen = strrchr(name, '-');
    const int glyph = has_tiles(game) ? BG_NONE : glyph_find(hyphen ? hyphen + 1 : name);
    *own = !hyphen;
    for (int other = 0; glyph != BG_NONE && !glyph_is_familiar(name) && other < game->kind_count;
         other++) {
        const char *rival = game->kinds[other].name;
        *own &= glyph_find(rival) != glyph || (other >= kind && !glyph_is_familiar(rival));
    }
    return glyph;
}

/* A piece as it is to be drawn. */
typedef struct {
    int side, kind;
    Dot at, heading;
    double size;
} Figure;

static void draw_tag(Buffer *svg, Dot at, double size, const char *colour, Tag tag)
{
    const Label text = label_of(tag.text);
    buffer_printf(
        svg, "<g fill=\"%s\" stroke=\"none\" font-weight=\"bold\" text-anchor=\"middle\">", colour);
    svg_text(svg, at, size * fmin(1, 1.25 / text_width(text)), text);
    buffer_printf(svg, "</g>");
}

/* A tile points forward, and one that has been turned over is lettered in red. */
static void draw_tile(Buffer *svg, Dot heading, const Colour *colour, Tag tag)
{
    static const Dot corners[] = {
        {0.45, 0}, {0.3, 0.3}, {-0.41, 0.39}, {-0.41, -0.39}, {0.3, -0.3}};
    const Dot centre = {0.5, 0.5};
    buffer_printf(svg, "<path d=\"");
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        path_point(svg, i ? 'L' : 'M', dot_beyond(centre, heading, corners[i].x, corners[i].y));
    buffer_printf(svg, "z\"/>");
    const char *turned = strcmp(colour->detail, INK) == 0 ? "#c92a2a" : "#ffb3a8";
    draw_tag(svg, dot_beyond(centre, heading, -0.05, 0), 0.4,
             tag.text[0] == '+' ? turned : colour->detail, tag);
}

static void draw_body(Picture *picture, Buffer *svg, Figure figure)
{
    const Colour *colour = picture->colours[figure.side];
    const Tag tag = kind_tag(picture->game, figure.kind);
    bool own;
    const int glyph = kind_glyph(picture->game, figure.kind, &own);
    if (glyph != BG_NONE) {
        picture->glyphs_used |= UINT64_C(1) << glyph;
        buffer_printf(svg, "<use xlink:href=\"#bg-%s\"/>", glyph_name(glyph));
        if (!own) {
            svg_circle(svg, (Dot){0.76, 0.72}, 0.19, "fill=\"" PAPER "\" stroke-width=\"2\"");
            draw_tag(svg, (Dot){0.76, 0.72}, 0.22, INK, tag);
        }
    } else if (has_tiles(picture->game)) {
        draw_tile(svg, figure.heading, colour, tag);
    } else {
        svg_circle(svg, (Dot){0.5, 0.5}, 0.38, "");
        svg_circle(svg, (Dot){0.5, 0.5}, 0.325, "stroke=\"currentColor\" stroke-width=\"1.5\"");
        draw_tag(svg, (Dot){0.5, 0.5}, 0.38, colour->detail, tag);
    }
}

static void draw_figure(Picture *picture, Buffer *svg, Figure figure)
{
    const Colour *colour = picture->colours[figure.side];
    buffer_printf(svg,
                  "<g transform=\"translate(%ld %ld)scale(%ld.%02ld)\" fill=\"%s\" color=\"%s\" "
                  "stroke=\"" INK "\" stroke-width=\"3\">",
                  units(figure.at.x - figure.size / 2), units(figure.at.y - figure.size / 2),
                  units(figure.size) / 100, units(figure.size) % 100, colour->fill, colour->detail);
    draw_body(picture, svg, figure);
    buffer_printf(svg, "</g>\n");
}

static void draw_piece(Picture *picture, Cell cell, bg_piece piece)
{
    const bg_game *game = picture->game;
    const Layout *layout = &picture->layout;
    Buffer *svg = &picture->board;
    const bool carries = game->kinds[piece.kind].carried;
    const int side = piece.side == NEUTRAL ? bg_position_side(picture->position) : piece.side;
    const Frame frame = carries ? (Frame)piece.frame : board_forward(game->board, side, cell);
    const Vector ahead = frame_apply(board_lattice(game->board), frame, (Vector){0, 1, 0});
    const double room = cell_room(layout, cell);
    Figure figure = {piece.side, piece.kind, cell_centre(layout, cell),
                     cell_heading(layout, cell, ahead), picture->axes.files ? 0.96 : 0.8 * room};
    figure.at.y -= picture->axes.files ? 0 : 0.07 * room;
    buffer_printf(svg, "<g class=\"piece\"");
    svg_attribute(svg, "data-cell", bg_board_cell_name(game->board, cell));
    svg_attribute(svg, "data-side", game->side_names[piece.side]);
    svg_attribute(svg, "data-kind", game->kinds[piece.kind].name);
    buffer_printf(svg, ">");
    draw_figure(picture, svg, figure);
    if (carries)
        svg_arrowhead(svg, dot_beyond(figure.at, figure.heading, 0.3, 0.33), figure.heading, 0.18);
    buffer_printf(svg, "</g>\n");
}

void draw_pieces(Picture *picture)
{
    for (Cell cell = 0; cell < picture->game->cell_count; cell++) {
        const bg_piece piece = bg_position_piece(picture->position, cell);
        if (piece.kind != BG_NONE)
            draw_piece(picture, cell, piece);
    }
}

static void add_figure_to_key(Picture *picture, int side, int kind, const char *text)
{
    const double size = 0.56;
    const Dot at = key_add(picture, size, "%s", text);
    draw_figure(picture, &picture->key.svg, (Figure){side, kind, at, {0, -1}, size});
}

static void describe_hand(Picture *picture, int side)
{
    bool begun = false;
    for (int kind = 0; kind < picture->game->kind_count; kind++) {
        const int count = bg_position_hand(picture->position, side, kind);
        if (count <= 0)
            continue;
        if (!begun) {
            flow_break(&picture->key);
            key_add(picture, 0, "%s holds", picture->game->side_names[side]);
        }
        begun = true;
        char times[16];
        snprintf(times, sizeof times, "×%d", count);
        add_figure_to_key(picture, side, kind, times);
    }
}

/* A side that is called after its colour needs no key. */
static void describe_side(Picture *picture, int side)
{
    const Colour *colour = picture->colours[side];
    const char *name = picture->game->side_names[side];
    if (side != NEUTRAL && ascii_same(name, colour->name))
        return;
    const Dot at = key_add(picture, 0.56, "%s", name);
    buffer_printf(&picture->key.svg, "<g fill=\"%s\">", colour->fill);
    svg_circle(&picture->key.svg, at, 0.15, "stroke=\"" INK "\" stroke-width=\"2\"");
    buffer_printf(&picture->key.svg, "</g>\n");
}

void describe_pieces(Picture *picture)
{
    const bg_game *game = picture->game;
    KindSet kinds = {0};
    bool neutrals = false;
    for (Cell cell = 0; cell < game->cell_count; cell++) {
        const bg_piece piece = bg_position_piece(picture->position, cell);
        if (piece.kind != BG_NONE)
            kind_set_add(&kinds, piece.kind);
        neutrals |= piece.side == NEUTRAL;
    }
    for (int side = 0; side < game->side_count; side++)
        describe_hand(picture, side);
    flow_break(&picture->key);
    for (int side = 0; side < game->side_count; side++)
        describe_side(picture, side);
    if (neutrals)
        describe_side(picture, NEUTRAL);
    const bool tiles = has_tiles(game);
    for (int kind = 0; kind < game->kind_count; kind++)
        if (kind_set_has(&kinds, kind) && (tiles || !glyph_is_familiar(game->kinds[kind].name)))
            add_figure_to_key(picture, 0, kind, game->kinds[kind].name);
}
