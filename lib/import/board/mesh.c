/* Meshes in OFF and OBJ files. Only corners and faces count: colours, normals and textures do not.
 */
#include "import/board/formats.h"

typedef struct {
    bg_builder *builder;
    ARRAY(const char *) faces; /* where each stands in the text */
    ARRAY(int32_t) corners;    /* of the face being read */
    bg_error *error;
} MeshReader;

static bg_status read_corner(MeshReader *reader, Span line)
{
    const Span start = line;
    Place place = {0};
    TRY(scan_real(&line, "", &place.x, reader->error));
    TRY(scan_real(&line, "", &place.y, reader->error));
    TRY(scan_real(&line, "", &place.z, reader->error));
    return located(builder_add_corner(reader->builder, place, reader->error), start, reader->error);
}

static bg_status add_face(MeshReader *reader, Span line)
{
    bg_builder *builder = reader->builder;
    const size_t count = reader->corners.count;
    reader->corners.count = 0;
    if (!array_push(&reader->faces, line.at))
        return fail_memory(reader->error);
    return located(builder_add_face(builder, reader->corners.items, count,
                                    builder_next_site(builder), NULL, reader->error),
                   line, reader->error);
}

/* Closes the mesh unless reading failed, and frees the reader. */
static bg_status finish(MeshReader *reader, bg_status status, Span text)
{
    Vertex blamed = BG_NONE;
    if (status == BG_OK)
        status = builder_close_mesh(reader->builder, &blamed, reader->error);
    if (within(blamed, (int)reader->faces.count))
        text.at = reader->faces.items[blamed];
    array_destroy(&reader->faces);
    array_destroy(&reader->corners);
    return located(status, text, reader->error);
}

/* ---- OFF ---- */

/* The word OFF may be missing, or have letters before it for what else each corner's line holds. */
static bg_status read_off_head(Span *text, int counts[2], bg_error *error)
{
    Span line = *text;
    next_line(text, &line);
    Span word = line;
    word.at += strspn(word.at, "STCN");
    if (span_length(word) >= 3 && memcmp(word.at, "OFF", 3) == 0) {
        line.at = word.at + 3;
        if (scan_done(&line))
            next_line(text, &line);
    }
    if (scan_keyword(&line, "BINARY"))
        return scan_fail(word, error, "this is a binary OFF file; save it as text");
    TRY(scan_integer(&line, 3, MAX_MEMBERS, "the number of corners", &counts[0], error));
    return scan_integer(&line, 1, MAX_VERTICES, "the number of faces", &counts[1], error);
}

static bg_status read_off_face(MeshReader *reader, Span line, int corner_count)
{
    const Span start = line;
    int count = 0, corner = 0;
    TRY(scan_integer(&line, 3, MAX_FACE_CORNERS, "the number of a face's corners", &count,
                     reader->error));
    for (int i = 0; i < count; i++) {
        TRY(scan_integer(&line, 0, corner_count - 1, "a corner's number", &corner, reader->error));
        if (!array_push(&reader->corners, corner))
            return fail_memory(reader->error);
    }
    return add_face(reader, start);
}

static bg_status read_off_lines(MeshReader *reader, Span text)
{
    int counts[2] = {0};
    TRY(read_off_head(&text, counts, reader->error));
    Span line;
    for (int i = 0; i < counts[0] + counts[1]; i++) {
        if (!next_line(&text, &line))
            return scan_fail(text, reader->error,
                             "the file ends after %d of its %d corners and %d of its %d faces",
                             MIN(i, counts[0]), counts[0], MAX(i - counts[0], 0), counts[1]);
        TRY(i < counts[0] ? read_corner(reader, line) : read_off_face(reader, line, counts[0]));
    }
    if (next_line(&text, &line))
        return scan_fail(line, reader->error, "the file has more than the %d faces that it states",
                         counts[1]);
    return BG_OK;
}

bg_status read_off(Span text, bg_builder *builder, bg_error *error)
{
    MeshReader reader = {builder, .error = error};
    return finish(&reader, read_off_lines(&reader, text), text);
}

/* ---- OBJ ---- */

/* A corner is written as 7, 7/2, 7//3 or 7/2/3. It counts from 1, or back from the last of the
 * `so_far` that stand before it. */
static bg_status read_obj_face(MeshReader *reader, Span line, int so_far)
{
    const Span start = line;
    const int total = (int)reader->builder->skeleton.places.count;
    while (!scan_done(&line)) {
        Span word = scan_token(&line);
        const Span number = scan_until(&word, "/");
        int corner = 0;
        if (!span_integer(number, &corner))
            return scan_expected(number, "a corner's number", reader->error);
        if (!corner || corner > total || corner < -so_far)
            return scan_fail(number, reader->error,
                             "there is no corner %d: there are %d%s, numbered from 1", corner,
                             corner < 0 ? so_far : total, corner < 0 ? " so far" : "");
        if (!array_push(&reader->corners, corner < 0 ? so_far + corner : corner - 1))
            return fail_memory(reader->error);
    }
    return add_face(reader, start);
}

static bool says_nothing_of_faces(Span word)
{
    static const char *const words[] = {"vt",       "vn",         "vp",     "g",      "o",
                                        "s",        "mg",         "l",      "p",      "usemtl",
                                        "bevel",    "lod",        "mtllib", "usemap", "c_interp",
                                        "d_interp", "shadow_obj", "maplib"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (span_is(word, words[i]))
            return true;
    return false;
}

static bg_status read_obj_lines(MeshReader *reader, Span text)
{
    for (Span rest = text, line; next_line(&rest, &line);) {
        const Span word = scan_token(&line);
        if (span_is(word, "v"))
            TRY(read_corner(reader, line));
        else if (!span_is(word, "f") && !says_nothing_of_faces(word))
            return scan_fail(word, reader->error,
                             "'%.*s' has no place in a mesh of polygons, which has 'v' and 'f'",
                             SPAN_ARGS(word));
    }
    int so_far = 0;
    for (Span line; next_line(&text, &line);) {
        const Span word = scan_token(&line);
        so_far += span_is(word, "v");
        TRY(span_is(word, "f") ? read_obj_face(reader, line, so_far) : BG_OK);
    }
    return BG_OK;
}

bg_status read_obj(Span text, bg_builder *builder, bg_error *error)
{
    MeshReader reader = {builder, .error = error};
    return finish(&reader, read_obj_lines(&reader, text), text);
}
