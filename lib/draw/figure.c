/* One piece's figure: a drawing, or a shape that bears a text. It is drawn in a box of 1 by 1. */
#include "draw/picture.h"

#define WOOD "#fbe9bd"

const Paint paints[COLOURS] = {
    [COLOUR_WHITE] = {"#fffdf7", INK, INK},         [COLOUR_BLACK] = {"#37322e", "#f3ece0", INK},
    [COLOUR_RED] = {"#d6362b", PAPER, "#c0201a"},   [COLOUR_BLUE] = {"#2f74d0", PAPER, "#1a56a8"},
    [COLOUR_GREEN] = {"#2f9147", PAPER, "#17703a"}, [COLOUR_YELLOW] = {"#ffd836", INK, "#8f7000"},
    [COLOUR_ORANGE] = {"#ff922b", INK, "#c25400"},  [COLOUR_CYAN] = {"#5fd8e8", INK, "#00768a"},
    [COLOUR_VIOLET] = {"#c3a1ec", INK, "#6f2dbd"},  [COLOUR_GREY] = {"#a9a59f", INK, "#625e59"},
};

static const Dot centre = {0.5, 0.5};

Figure kind_figure(const Picture *picture, int kind)
{
    return picture->look->figures ? picture->look->figures[kind] : (Figure){0};
}

static void draw_text(Buffer *svg, Dot at, double size, const char *colour, const char *text)
{
    const Label label = label_of(text);
    const bool lone_ideograph = label.length >= 3 && utf8_count(text, (size_t)label.length) == 1;
    buffer_printf(
        svg, "<g fill=\"%s\" stroke=\"none\" font-weight=\"bold\" text-anchor=\"middle\">", colour);
    svg_text(svg, at, size * (lone_ideograph ? 1.25 : fmin(1, 1.25 / text_width(label))), label);
    buffer_printf(svg, "</g>");
}

static void draw_octagon(Buffer *svg, double radius, const char *attributes)
{
    buffer_printf(svg, "<path%s d=\"", attributes);
    for (int i = 0; i < 8; i++) {
        const double angle = (i + 0.5) * M_PI / 4;
        path_point(svg, i ? 'L' : 'M',
                   dot_beyond(centre, (Dot){cos(angle), sin(angle)}, radius, 0));
    }
    buffer_printf(svg, "z\"/>");
}

/* A tile points forward. A wooden one has no other sign of its side, so its text turns with it. */
static void draw_tile(Buffer *svg, Dot heading, bool wooden, const char *ink, const char *text)
{
    static const Dot corners[] = {
        {0.45, 0}, {0.3, 0.3}, {-0.41, 0.39}, {-0.41, -0.39}, {0.3, -0.3}};
    buffer_printf(svg, "<path d=\"");
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        path_point(svg, i ? 'L' : 'M', dot_beyond(centre, heading, corners[i].x, corners[i].y));
    buffer_printf(svg, "z\"/>");
    const Dot at = dot_beyond(centre, heading, -0.05, 0);
    const long degrees = wooden ? lround(atan2(heading.x, -heading.y) * 180 / M_PI) : 0;
    if (degrees)
        buffer_printf(svg, "<g transform=\"rotate(%ld %ld %ld)\">", degrees, units(at.x),
                      units(at.y));
    draw_text(svg, at, 0.4, ink, text);
    buffer_printf(svg, degrees ? "</g>" : "");
}

static void draw_lettered(Buffer *svg, const Figure *figure, Dot heading, const char *ink,
                          const char *text)
{
    const double radius = figure->wooden ? 0.46 : 0.38, size = figure->wooden ? 0.42 : 0.38;
    if (figure->shape == FIGURE_TILE) {
        draw_tile(svg, heading, figure->wooden, ink, text);
        return;
    }
    if (figure->shape == FIGURE_OCTAGON) {
        draw_octagon(svg, radius + 0.03, "");
        draw_octagon(svg, radius - 0.025, " stroke=\"currentColor\" stroke-width=\"1.5\"");
    } else {
        svg_circle(svg, centre, radius, "");
        svg_circle(svg, centre, radius - 0.055, "stroke=\"currentColor\" stroke-width=\"1.5\"");
    }
    draw_text(svg, centre, size, ink, text);
}

static void draw_glyph(Picture *picture, Buffer *svg, FigureShape shape, const char *badge)
{
    picture->glyphs_used |= UINT64_C(1) << shape;
    buffer_printf(svg, "<use xlink:href=\"#bg-%s\"/>", figure_names[shape]);
    if (!*badge)
        return;
    svg_circle(svg, (Dot){0.76, 0.72}, 0.19, "fill=\"" PAPER "\" stroke-width=\"2\"");
    draw_text(svg, (Dot){0.76, 0.72}, 0.22, INK, badge);
}

static Paint paint_of(const Picture *picture, const Figure *figure, int side)
{
    const Paint *own = side_paint(picture, side);
    const Paint *chosen = figure->colour ? &paints[figure->colour] : own;
    if (figure->wooden)
        return (Paint){WOOD, chosen->ink, chosen->ink};
    if (!figure_is_lettered(figure->shape) || !figure->colour)
        return (Paint){chosen->fill, chosen->detail, chosen->detail};
    /* A coloured text on a dark body is made lighter. */
    const char *lighter = figure->colour == COLOUR_RED ? "#ffb3a8" : chosen->fill;
    return (Paint){own->fill, own->detail, strcmp(own->detail, INK) == 0 ? chosen->ink : lighter};
}

void draw_figure(Picture *picture, Buffer *svg, Stance stance)
{
    const Figure figure = kind_figure(picture, stance.kind);
    const Paint paint = paint_of(picture, &figure, stance.side);
    const Tag tag = kind_tag(picture->game, stance.kind);
    const bool lettered = figure_is_lettered(figure.shape);
    const char *text = figure.texts.count
                           ? figure.texts.items[(size_t)stance.side % figure.texts.count]
                       : lettered || figure.tagged ? tag.text
                                                   : "";
    const double size = stance.size * (figure.size < 0 ? 0.8 : figure.size > 0 ? 1.16 : 1);
    buffer_printf(svg, "<g");
    svg_transform(svg, (Dot){stance.at.x - size / 2, stance.at.y - size / 2}, size);
    buffer_printf(svg, " fill=\"%s\" color=\"%s\" stroke=\"" INK "\" stroke-width=\"%d\">",
                  paint.fill, paint.detail, figure.wooden ? 2 : 3);
    if (lettered)
        draw_lettered(svg, &figure, stance.heading, paint.ink, text);
    else
        draw_glyph(picture, svg, figure.shape, text);
    buffer_printf(svg, "</g>\n");
}
