/* The forms that a key's value takes. */
#include "base/ascii.h"
#include "import/ini/variant.h"

bool value_number(Span value, int least, int most, int *out)
{
    int number;
    if (!span_integer(value, &number) || number < least || number > most)
        return false;
    *out = number;
    return true;
}

static int file_of_letter(char letter)
{
    const int file = ascii_lower(letter) - 'a';
    return within(file, LONGEST_SIDE) ? file : BG_NONE;
}

bool value_file(Span value, int *out)
{
    int number = span_length(value) == 1 ? file_of_letter(*value.at) + 1 : 0;
    if (!number && !value_number(value, 1, LONGEST_SIDE, &number))
        return false;
    *out = number - 1;
    return true;
}

bool value_word(Span value, const char *const *words, int *out)
{
    for (int i = 0; words[i]; i++)
        if (span_is(value, words[i])) {
            *out = i;
            return true;
        }
    return false;
}

/* A cell, a rank as in *8, or a file as in a*. */
static bool add_cells(Span word, Region *region)
{
    const Span number = {word.source, word.at + 1, word.end};
    const int file = file_of_letter(*word.at);
    int rank = 0;
    const bool has_rank = value_number(number, 1, LONGEST_SIDE, &rank);
    if (*word.at == '*' && has_rank)
        *region = region_or(*region, region_ranks(rank - 1, rank - 1));
    else if (file != BG_NONE && span_is(number, "*"))
        *region = region_or(*region, region_file(file));
    else if (file != BG_NONE && has_rank)
        region_add(region, file, rank - 1);
    else if (span_is(word, "*") || span_is(word, "**"))
        *region = region_not((Region){0});
    else
        return false;
    return true;
}

bool value_region(Span value, Region *out)
{
    *out = (Region){0};
    while (!scan_done(&value) && !scan_keyword(&value, "-"))
        if (!add_cells(scan_token(&value), out))
            return false;
    return true;
}

bool value_rights(Span value, int *out)
{
    static const char letters[] = "KQkq";
    *out = 0;
    for (; !scan_done(&value) && *value.at != '-'; value.at++) {
        const char *letter = strchr(letters, *value.at);
        if (!letter)
            return false;
        *out |= 1 << (letter - letters);
    }
    return true;
}

bool value_types(const Variant *variant, Span value, Types *out, int *last)
{
    *out = 0;
    *last = NO_TYPE;
    for (; !scan_done(&value) && *value.at != '-'; value.at++) {
        const int type = variant_type_of(variant, *value.at);
        if (type == NO_TYPE && *value.at != '*')
            return false;
        *out |= type_bit(type);
        *last = type;
    }
    return true;
}
