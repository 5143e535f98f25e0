/* Writing a board's steps, or a piece's moves, as GraphML or DOT. Both formats get the same labels,
 * but for a node's name.
 * A cell's name needs no escaping, and serves as its node's id.
 * DOT goes without its optional semicolons, after the last of which pydot 1.4 sees one more node.
 */
#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "board/tables.h"
#include "study/piece/moves.h"

typedef struct {
    const bg_board *board;
    const Network *moves; /* NULL for the board's own steps */
    bool is_dot;
    Buffer text;
} Writer;

static void put(Writer *writer, const char *text)
{
    buffer_append(&writer->text, text, strlen(text));
}

static void put_escaped(Writer *writer, const char *text)
{
    for (; *text; text++) {
        if (!writer->is_dot && strchr("<>&\"", *text))
            buffer_printf(&writer->text, "&#%d;", *text);
        else if (writer->is_dot && strchr("\\\"", *text))
            buffer_printf(&writer->text, "\\%c", *text);
        else
            buffer_append(&writer->text, (unsigned char)*text < ' ' ? " " : text, 1);
    }
}

static void put_label(Writer *writer, const char *key, const char *value)
{
    put(writer, writer->is_dot ? " " : "<data key=\"");
    put(writer, key);
    put(writer, writer->is_dot ? "=\"" : "\">");
    put_escaped(writer, value);
    put(writer, writer->is_dot ? "\"" : "</data>");
}

static void put_number(Writer *writer, const char *key, int value)
{
    char text[12];
    snprintf(text, sizeof text, "%d", value);
    put_label(writer, key, text);
}

static const char *forward_key(int side, char room[static 20])
{
    snprintf(room, 20, "forward%d", side + 1);
    return room;
}

static void declare(Writer *writer, const char *owner, const char *type, const char *key)
{
    buffer_printf(&writer->text, "<key id=\"%s\" for=\"%s\" attr.name=\"%s\" attr.type=\"%s\"/>\n",
                  key, owner, key, type);
}

static void declare_keys(Writer *writer)
{
    static const char *const texts[] = {"title", "lattice", "corners", "style"};
    static const char *const numbers[] = {"patch", "x", "y", "z"};
    char key[20];
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        declare(writer, "graph", "string", texts[i]);
    declare(writer, "node", "string", "name");
    declare(writer, "node", "boolean", "void");
    for (int i = 0; i <= writer->board->lattice->dimension; i++)
        declare(writer, "node", "int", numbers[i]);
    if (writer->board->lattice == &lattice_hex)
        declare(writer, "node", "string", "ranks");
    for (int side = 0; side < writer->board->outlook_count; side++)
        declare(writer, "node", "string", forward_key(side, key));
    if (!writer->moves) {
        declare(writer, "edge", "string", "direction");
        declare(writer, "edge", "string", "turn");
    }
}

static void put_head(Writer *writer)
{
    const bg_board *board = writer->board;
    if (writer->is_dot) {
        put(writer, "digraph {\n  graph [");
    } else {
        put(writer, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                    "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
        declare_keys(writer);
        put(writer, "<graph edgedefault=\"directed\">\n  ");
    }
    put_label(writer, "title", board->name);
    put_label(writer, "lattice", board->lattice->name);
    put_label(writer, "corners", board->branches ? "branch" : "stop");
    put_label(writer, writer->is_dot ? "boardstyle" : "style", style_names[board->style]);
    put(writer, writer->is_dot ? " ]\n" : "\n");
}

static void put_node(Writer *writer, Vertex vertex)
{
    const bg_board *board = writer->board;
    const Site *site = &board->atlas.sites.items[vertex];
    const char *name = atlas_name(&board->atlas, vertex);
    buffer_printf(&writer->text, writer->is_dot ? "  \"%s\" [" : "  <node id=\"%s\">", name);
    if (!writer->is_dot) /* pydot, which reads DOT for networkx, refuses a label called "name" */
        put_label(writer, "name", name);
    put_label(writer, "void", site->is_void ? "true" : "false");
    put_number(writer, "patch", site->patch + 1);
    put_number(writer, "x", site->at.x);
    put_number(writer, "y", site->at.y);
    if (board->lattice->dimension == 3)
        put_number(writer, "z", site->at.z);
    if (board->lattice == &lattice_hex)
        put_label(writer, "ranks", slope_names[board->atlas.patches.items[site->patch].slope]);
    char key[20];
    for (int side = 0; side < board->outlook_count; side++)
        put_label(writer, forward_key(side, key),
                  board->frame_names[board->outlooks[side].forward[vertex]]);
    put(writer, writer->is_dot ? " ]\n" : "</node>\n");
}

static void open_edge(Writer *writer, Vertex from, Vertex to)
{
    const Atlas *atlas = &writer->board->atlas;
    buffer_printf(&writer->text,
                  writer->is_dot ? "  \"%s\" -> \"%s\"" : "  <edge source=\"%s\" target=\"%s\"",
                  atlas_name(atlas, from), atlas_name(atlas, to));
}

static void put_steps(Writer *writer, Vertex vertex)
{
    const bg_board *board = writer->board;
    for (int direction = 0; direction < board->lattice->direction_count; direction++) {
        const Step step = board_step(board, vertex, direction);
        if (step == NO_STEP)
            continue;
        open_edge(writer, vertex, step_vertex(step));
        put(writer, writer->is_dot ? " [" : ">");
        put_label(writer, "direction", board->lattice->direction_names[direction]);
        put_label(writer, "turn", board->frame_names[step_turn(step)]);
        put(writer, writer->is_dot ? " ]\n" : "</edge>\n");
    }
}

static bg_status write_graph(const bg_board *board, const Network *moves, bg_graph_format format,
                             char **out, bg_error *error)
{
    if (format != BG_GRAPHML && format != BG_DOT)
        return fail(error, BG_ERROR_ARGUMENT, "there is no such format");
    Writer writer = {board, moves, .is_dot = format == BG_DOT};
    put_head(&writer);
    for (Vertex vertex = 0; vertex < (moves ? board->cell_count : board->vertex_count); vertex++)
        put_node(&writer, vertex);
    for (Vertex vertex = 0; !moves && vertex < board->vertex_count; vertex++)
        put_steps(&writer, vertex);
    for (size_t i = 0; moves && i < moves->links.count; i++) {
        open_edge(&writer, moves->links.items[i].from, moves->links.items[i].to);
        put(&writer, writer.is_dot ? "\n" : "/>\n");
    }
    put(&writer, writer.is_dot ? "}\n" : "</graph>\n</graphml>\n");
    return buffer_finish(&writer.text, out, error);
}

bg_status bg_board_export(const bg_board *board, bg_graph_format format, char **out,
                          bg_error *error)
{
    return write_graph(board, NULL, format, out, error);
}

bg_status bg_piece_export(const bg_game *game, int kind, bg_graph_format format, char **out,
                          bg_error *error)
{
    Network moves = {0};
    bg_status status = piece_moves(game, kind, &moves, error);
    if (status == BG_OK)
        status = write_graph(bg_game_board(game), &moves, format, out, error);
    network_destroy(&moves);
    return status;
}
