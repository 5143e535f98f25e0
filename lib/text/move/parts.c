#include "text/move/parts.h"

bool skip_sign(Span *span, const char *signs)
{
    bool found = span->at < span->end && strchr(signs, *span->at);
    span->at += found;
    return found;
}

int skip_word(Span *span, Span word)
{
    Span front = {NULL, span->at, span->at + MIN(span_length(word), span_length(*span))};
    if (!span_same(front, word))
        return FIT_NONE;
    span->at = front.end;
    return memcmp(front.at, word.at, span_length(word)) == 0 ? 0 : FIT_OTHER_CASE;
}

int skip_symbol(Span *span, Span symbol)
{
    if (span_length(*span) >= 3 && memcmp(span->at, "\xE2\x99", 2) == 0) {
        int figurine = (unsigned char)span->at[2] - 0x94;
        if (within(figurine, 12) && span_length(symbol) == 1 &&
            *symbol.at == "KQRBNP"[figurine % 6]) {
            span->at += 3;
            return 0;
        }
    }
    return span_length(symbol) ? skip_word(span, symbol) : FIT_NONE;
}

bool are_marks(Span span)
{
    if (skip_word(&span, span_of("e.p.")) == FIT_NONE)
        skip_word(&span, span_of("ep"));
    while (skip_sign(&span, "+#!?"))
        continue;
    return span.at == span.end;
}

bool is_promotion(Span tail, const Kind *kind)
{
    bool bracketed = skip_sign(&tail, "(");
    if (!bracketed)
        skip_sign(&tail, "=/");
    Span letters = span_of(kind->symbol);
    letters.end = letters.at + strcspn(kind->symbol, "~'!");
    const Span spellings[] = {san_symbol(kind), span_of(kind->symbol), letters,
                              span_of(kind->name)};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        Span rest = tail;
        if (skip_symbol(&rest, spellings[i]) != FIT_NONE && (!bracketed || skip_sign(&rest, ")")) &&
            are_marks(rest))
            return true;
    }
    return false;
}
