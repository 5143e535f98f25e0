/* Writing a board's steps, or a piece's moves, as GraphML or DOT. Both formats get the same labels,
 * but for a node's name.
 * A cell's name needs no escaping, and serves as its node's id.
 * DOT goes without its optional semicolons, after the last of which pydot 1.4 sees one more node.
 */
#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "base/utf8.h"
#include "board/tables.h"
#include "study/piece/moves.h"

typedef struct {
    const bg_board *board;
    const Network *moves; /* NULL for the board's own steps */
    bool is_dot;
    Buffer text;
    int32_t *corner_numbers; /* of a mesh, from 1 in the order written; 0 until then */
    int32_t corner_count;
} Writer;

static void put(Writer *writer, const char *text)
{
    buffer_append(&writer->text, text, strlen(text));
}

/* A file's name, and so a board's, may hold any bytes. */
static void put_escaped(Writer *writer, const char *text)
{
    for (size_t length = 0; *text; text += MAX(length, 1U)) {
        length = utf8_printable(text, strlen(text));
        if (!writer->is_dot && strchr("<>&\"", *text))
            buffer_printf(&writer->text, "&#%d;", *text);
        else if (writer->is_dot && strchr("\\\"", *text))
            buffer_printf(&writer->text, "\\%c", *text);
        else
            buffer_append(&writer->text, length ? text : " ", MAX(length, 1U));
    }
}

static void open_label(Writer *writer, const char *key)
{
    buffer_printf(&writer->text, writer->is_dot ? " %s=\"" : "<data key=\"%s\">", key);
}

static void close_label(Writer *writer)
{
    put(writer, writer->is_dot ? "\"" : "</data>");
}

static void put_label(Writer *writer, const char *key, const char *value)
{
    open_label(writer, key);
    put_escaped(writer, value);
    close_label(writer);
}

static void put_number(Writer *writer, const char *key, int value)
{
    char text[12];
    snprintf(text, sizeof text, "%d", value);
    put_label(writer, key, text);
}

/* With a decimal point, whatever the host's locale has. */
static void put_real(Writer *writer, double value)
{
    writer->text.failed |= !sandbox_spend(16);
    if (writer->text.failed)
        return;
    char text[48];
    snprintf(text, sizeof text, "%.15g", value + 0.0);
    const size_t whole = strspn(text, "-0123456789e+");
    buffer_printf(&writer->text, "%.*s%s%s", (int)whole, text, text[whole] ? "." : "",
                  text + whole + strcspn(text + whole, "0123456789"));
}

static void put_real_label(Writer *writer, const char *key, double value)
{
    open_label(writer, key);
    put_real(writer, value);
    close_label(writer);
}

/* A board's own steps go both ways, but only on a lattice do the two have labels that differ. */
static bool is_directed(const Writer *writer)
{
    return writer->moves || board_is_lattice(writer->board);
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

/* `keys` are parted by spaces. */
static void declare_all(Writer *writer, const char *owner, const char *type, const char *keys)
{
    for (size_t length = 0; *keys; keys += length + (keys[length] == ' ')) {
        char key[20];
        length = strcspn(keys, " ");
        snprintf(key, sizeof key, "%.*s", (int)length, keys);
        declare(writer, owner, type, key);
    }
}

static void declare_lattice_keys(Writer *writer)
{
    const Lattice *lattice = writer->board->lattice;
    declare_all(writer, "graph", "string", "lattice corners style");
    declare_all(writer, "node", "int", lattice->dimension == 3 ? "x y z" : "x y");
    declare_all(writer, "node", "string", lattice == &lattice_hex ? "ranks" : "");
    declare_all(writer, "edge", "string", writer->moves ? "" : "direction turn");
}

static void declare_skeleton_keys(Writer *writer)
{
    const bool is_mesh = writer->board->skeleton.form == BG_FORM_MESH;
    declare_all(writer, "graph", "string", is_mesh ? "boardform style" : "boardform");
    declare_all(writer, "graph", "int", is_mesh ? "valence" : "");
    declare_all(writer, "node", "int", "file rank");
    declare_all(writer, "node", "double", is_mesh ? "x y z" : "x y");
    declare_all(writer, "node", "string", is_mesh ? "outline" : "");
    declare_all(writer, "edge", "int", is_mesh || writer->moves ? "" : "line step");
    declare_all(writer, "edge", "string", is_mesh || writer->moves ? "" : "family");
}

static void declare_keys(Writer *writer)
{
    char key[20];
    declare(writer, "graph", "string", "title");
    declare(writer, "node", "string", "name");
    declare(writer, "node", "boolean", "void");
    declare(writer, "node", "int", "patch");
    (board_is_lattice(writer->board) ? declare_lattice_keys : declare_skeleton_keys)(writer);
    for (int side = 0; side < writer->board->outlook_count; side++)
        declare(writer, "node", "string", forward_key(side, key));
    if (writer->board->links.names.count) {
        declare(writer, "graph", "string", "boardlinknames");
        declare(writer, "node", "string", "boardlinks");
    }
}

static void put_graph_labels(Writer *writer)
{
    const bg_board *board = writer->board;
    const char *style_key = writer->is_dot ? "boardstyle" : "style";
    put_label(writer, "title", board->name);
    if (board_is_lattice(board)) {
        put_label(writer, "lattice", board->lattice->name);
        put_label(writer, "corners", board->branches ? "branch" : "stop");
        put_label(writer, style_key, style_names[board->style]);
    } else if (board->skeleton.form == BG_FORM_MESH) {
        put_label(writer, "boardform", "mesh");
        put_label(writer, style_key, board->skeleton.in_disc ? "disc" : "flat");
        put_number(writer, "valence", board->skeleton.valence);
    } else {
        put_label(writer, "boardform", "lines");
    }
    if (!board->links.names.count)
        return;
    open_label(writer, "boardlinknames");
    FOR_EACH (name, &board->links.names)
        buffer_printf(&writer->text, name == board->links.names.items ? "%s" : " %s", name->text);
    close_label(writer);
}

static void put_head(Writer *writer)
{
    if (writer->is_dot) {
        put(writer, is_directed(writer) ? "digraph {\n  graph [" : "graph {\n  graph [");
    } else {
        put(writer, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                    "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
        declare_keys(writer);
        buffer_printf(&writer->text, "<graph edgedefault=\"%sdirected\">\n  ",
                      is_directed(writer) ? "" : "un");
    }
    put_graph_labels(writer);
    put(writer, writer->is_dot ? " ]\n" : "\n");
}

static void put_lattice_place(Writer *writer, const Site *site)
{
    const bg_board *board = writer->board;
    put_number(writer, "x", site->at.x);
    put_number(writer, "y", site->at.y);
    if (board->lattice->dimension == 3)
        put_number(writer, "z", site->at.z);
    if (board->lattice == &lattice_hex)
        put_label(writer, "ranks", slope_names[board->atlas.patches.items[site->patch].slope]);
}

/* Each corner is its number and its x, y and z. */
static void put_outline(Writer *writer, const Chain *face)
{
    const Skeleton *mesh = &writer->board->skeleton;
    open_label(writer, "outline");
    for (int i = 0; i < face->count; i++) {
        int32_t *number = &writer->corner_numbers[chain_members(mesh, face)[i]];
        const Place place = chain_place(mesh, face, i);
        const double parts[] = {place.x, place.y, place.z};
        if (!*number)
            *number = ++writer->corner_count;
        buffer_printf(&writer->text, i ? ", %d" : "%d", *number - 1);
        for (size_t axis = 0; axis < COUNT_OF(parts); axis++) {
            put(writer, " ");
            put_real(writer, parts[axis]);
        }
    }
    close_label(writer);
}

static void put_skeleton_place(Writer *writer, Vertex vertex)
{
    const Skeleton *skeleton = &writer->board->skeleton;
    const Place middle = skeleton_middle(skeleton, vertex);
    put_number(writer, "file", writer->board->atlas.sites.items[vertex].at.x);
    put_number(writer, "rank", writer->board->atlas.sites.items[vertex].at.y);
    put_real_label(writer, "x", middle.x);
    put_real_label(writer, "y", middle.y);
    if (skeleton->form == BG_FORM_MESH) {
        put_real_label(writer, "z", middle.z);
        put_outline(writer, &skeleton->chains.items[vertex]);
    }
}

static void put_jumps(Writer *writer, Vertex vertex)
{
    const Links *links = &writer->board->links;
    bool begun = false;
    for (int link = 0; (size_t)link < links->names.count; link++) {
        for (int side = EVERY_SIDE; side < MAX_SIDES; side++) {
            const Jump *jump = links_jump(links, link, side, vertex);
            if (!jump)
                continue;
            if (!begun)
                open_label(writer, "boardlinks");
            buffer_printf(&writer->text, begun ? " %s" : "%s", links->names.items[link].text);
            if (side != EVERY_SIDE)
                buffer_printf(&writer->text, ":%d", side + 1);
            buffer_printf(&writer->text, "=%s", atlas_name(&writer->board->atlas, jump->to));
            begun = true;
        }
    }
    if (begun)
        close_label(writer);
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
    if (board_is_lattice(board))
        put_lattice_place(writer, site);
    else
        put_skeleton_place(writer, vertex);
    char key[20];
    for (int side = 0; side < board->outlook_count; side++)
        put_label(writer, forward_key(side, key),
                  board->frame_names[board->outlooks[side].forward[vertex]]);
    put_jumps(writer, vertex);
    put(writer, writer->is_dot ? " ]\n" : "</node>\n");
}

static void open_edge(Writer *writer, Vertex from, Vertex to)
{
    const Atlas *atlas = &writer->board->atlas;
    buffer_printf(&writer->text,
                  !writer->is_dot       ? "  <edge source=\"%s\" target=\"%s\""
                  : is_directed(writer) ? "  \"%s\" -> \"%s\""
                                        : "  \"%s\" -- \"%s\"",
                  atlas_name(atlas, from), atlas_name(atlas, to));
}

static void put_bare_edge(Writer *writer, Vertex from, Vertex to)
{
    open_edge(writer, from, to);
    put(writer, writer->is_dot ? "\n" : "/>\n");
}

static void put_steps(Writer *writer, Vertex vertex)
{
    const bg_board *board = writer->board;
    for (int exit = 0; exit < board_exit_count(board, vertex); exit++) {
        const Step step = board_exit(board, vertex, exit);
        if (step != NO_STEP && !is_directed(writer) && vertex < step_vertex(step))
            put_bare_edge(writer, vertex, step_vertex(step));
        if (step == NO_STEP || !is_directed(writer))
            continue;
        open_edge(writer, vertex, step_vertex(step));
        put(writer, writer->is_dot ? " [" : ">");
        put_label(writer, "direction", board->lattice->direction_names[exit]);
        put_label(writer, "turn", board->frame_names[step_turn(step)]);
        put(writer, writer->is_dot ? " ]\n" : "</edge>\n");
    }
}

static void put_lines(Writer *writer)
{
    const Skeleton *lines = &writer->board->skeleton;
    FOR_EACH (line, &lines->chains) {
        for (int step = 1; step < line->count; step++) {
            open_edge(writer, chain_members(lines, line)[step - 1],
                      chain_members(lines, line)[step]);
            put(writer, writer->is_dot ? " [" : ">");
            put_number(writer, "line", 1 + (int)(line - lines->chains.items));
            put_number(writer, "step", step);
            put_label(writer, "family", line->diagonal ? "diagonal" : "plain");
            put(writer, writer->is_dot ? " ]\n" : "</edge>\n");
        }
    }
}

static void put_edges(Writer *writer)
{
    if (writer->moves)
        FOR_EACH (move, &writer->moves->links)
            put_bare_edge(writer, move->from, move->to);
    else if (writer->board->skeleton.form == BG_FORM_LINES)
        put_lines(writer);
    else
        for (Vertex vertex = 0; vertex < writer->board->vertex_count; vertex++)
            put_steps(writer, vertex);
}

static bg_status write_graph(const bg_board *board, const Network *moves, bg_graph_format format,
                             char **out, bg_error *error)
{
    if (format != BG_GRAPHML && format != BG_DOT)
        return fail(error, BG_ERROR_ARGUMENT, "there is no such format");
    Writer writer = {board, moves, .is_dot = format == BG_DOT};
    writer.corner_numbers = calloc(board->skeleton.places.count + 1, sizeof(int32_t));
    if (!writer.corner_numbers)
        return fail_memory(error);
    put_head(&writer);
    for (Vertex vertex = 0; vertex < (moves ? board->cell_count : board->vertex_count); vertex++)
        put_node(&writer, vertex);
    put_edges(&writer);
    put(&writer, writer.is_dot ? "}\n" : "</graph>\n</graphml>\n");
    free(writer.corner_numbers);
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
