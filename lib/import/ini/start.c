#include "import/ini/start.h"

#include "base/ascii.h"

enum { MOST_HELD = 4096, HIGHEST_NUMBER = 100000 };

typedef struct {
    const Import *import;
    const Variant *variant;
    IniStart *start;
} StartReader;

static int read_digits(Span *span, int otherwise)
{
    if (span->at == span->end || !ascii_is_digit(*span->at))
        return otherwise;
    int number = 0;
    for (; span->at < span->end && ascii_is_digit(*span->at); span->at++)
        number = MIN(10 * number + (*span->at - '0'), HIGHEST_NUMBER);
    return number;
}

static int type_written(const Variant *variant, char letter)
{
    const int own = variant_type_of(variant, letter);
    FOR_EACH_TYPE (type, own == NO_TYPE ? variant->types : 0)
        if (variant->pieces[type].synonym == ascii_upper(letter))
            return type;
    return own;
}

/* Where a lenient import goes on without the piece, `out` is left as no piece. */
static bg_status read_piece(const StartReader *reader, Span *span, Placed *out)
{
    const Variant *variant = reader->variant;
    Span symbol = *span;
    const bool is_turned = *span->at == '+' && span_length(*span) > 1;
    span->at += is_turned;
    const char letter = *span->at++;
    while (span->at < span->end && utf8_continues(*span->at))
        span->at++;
    symbol.end = span->at;
    const bool was_pawn = scan_char(span, '~');
    const int type = type_written(variant, letter);
    *out = (Placed){0};
    if (type == NO_TYPE ||
        (is_turned && !(variant->types & type_bit(variant->pieces[type].promoted))))
        return import_decline(
            reader->import, symbol.source ? symbol : import_place(reader->import, "startFen"),
            "startFen has a '%.*s', which is none of the variant's pieces", SPAN_ARGS(symbol));
    *out = (Placed){(uint8_t)type, ascii_is_lower(letter),
                    is_turned  ? TURNED
                    : was_pawn ? FROM_PAWN
                               : BORN};
    return BG_OK;
}

/* Gives the width that the text has. */
static bg_status read_rank(const StartReader *reader, Span text, int rank, int *width)
{
    for (*width = 0; text.at < text.end;) {
        const bool is_on_board = *width <= reader->variant->last_file;
        Placed placed = {0};
        if (ascii_is_digit(*text.at)) {
            const int run = read_digits(&text, 0);
            *width = MIN(*width + run, HIGHEST_NUMBER);
        } else if (scan_char(&text, '*')) {
            region_add(&reader->start->walls, is_on_board ? *width : BG_NONE, rank);
            ++*width;
        } else {
            TRY(read_piece(reader, &text, &placed));
            if (is_on_board)
                reader->start->cells[rank][*width] = placed;
            *width += placed.type != NO_TYPE;
        }
    }
    return BG_OK;
}

static bg_status read_hands(const StartReader *reader, Span text)
{
    while (text.at < text.end) {
        const int count = read_digits(&text, 1);
        if (text.at == text.end || scan_char(&text, '[') || scan_char(&text, ']') ||
            scan_char(&text, '-'))
            continue;
        Placed placed;
        TRY(read_piece(reader, &text, &placed));
        int *held = &reader->start->hands[placed.side][placed.type];
        *held = placed.type == NO_TYPE ? 0 : MIN(*held + count, MOST_HELD);
    }
    return BG_OK;
}

static bg_status read_placement(const StartReader *reader, Span text)
{
    const Variant *variant = reader->variant;
    bool fits = true;
    for (int rank = variant->last_rank, width; rank >= 0; rank--) {
        TRY(read_rank(reader, scan_until(&text, "/["), rank, &width));
        fits &= width == variant->last_file + 1;
        scan_char(&text, '/');
    }
    const bool has_more_ranks =
        span_length(text) && *text.at != '[' &&
        (memchr(text.at, '/', span_length(text)) || ascii_is_digit(*text.at));
    if (!fits || has_more_ranks)
        import_warn(reader->import, import_place(reader->import, "startFen"),
                    "startFen is not for a board of %dx%d, so it is cut or filled to fit",
                    variant->last_file + 1, variant->last_rank + 1);
    if (has_more_ranks)
        scan_until(&text, "[");
    return read_hands(reader, text);
}

static bool opens_with_digit(Span span)
{
    return !scan_done(&span) && ascii_is_digit(*span.at);
}

/* Without a count of checks, the next one wins. */
static void read_numbers(const Variant *variant, Span rest, IniStart *start)
{
    int numbers[3] = {0}, count = 0;
    start->checks[WHITE] = start->checks[BLACK] = 1;
    while (!scan_done(&rest)) {
        Span field = scan_token(&rest);
        const bool counts_given = scan_char(&field, '+');
        const int first = read_digits(&field, BG_NONE);
        if (first != BG_NONE && scan_char(&field, '+')) {
            const int second = read_digits(&field, 0);
            start->checks[WHITE] = counts_given ? MAX(3 - first, 0) : first;
            start->checks[BLACK] = counts_given ? MAX(3 - second, 0) : second;
        } else if (first != BG_NONE && count < (int)COUNT_OF(numbers)) {
            numbers[count++] = first;
        }
    }
    const bool has_limit = variant->end.counting && count == 3;
    start->clock = has_limit ? 0 : numbers[0];
    start->move = MAX(numbers[1 + has_limit], 1);
}

bg_status ini_start_read(const Import *import, const Variant *variant, IniStart *out)
{
    *out = (IniStart){.rights = span_of(""), .passant = span_of("")};
    Span rest = variant->start;
    TRY(read_placement(&(StartReader){import, variant, out}, scan_token(&rest)));
    out->side = span_is(scan_token(&rest), "b") ? BLACK : WHITE;
    if (!opens_with_digit(rest))
        out->rights = scan_token(&rest);
    if (!opens_with_digit(rest))
        out->passant = scan_token(&rest);
    read_numbers(variant, rest, out);
    return BG_OK;
}

int ini_start_count(const Variant *variant, const IniStart *start, int side, Types types)
{
    int count = 0;
    FOR_EACH_TYPE (type, types)
        count += start->hands[side][type];
    for (int rank = 0; rank <= variant->last_rank; rank++)
        for (int file = 0; file <= variant->last_file; file++) {
            const Placed placed = start->cells[rank][file];
            count += placed.type != NO_TYPE && placed.side == side &&
                     types & type_bit(placed_type(variant, placed));
        }
    return count;
}
