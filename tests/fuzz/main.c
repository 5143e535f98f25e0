/* libFuzzer's way in. FUZZ_TARGET names the target. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "fuzz.h"

/* An input must end within its budget, and so must take no time that its work does not count. The
 * allowance is for the sanitizers, which slow the library about tenfold. */
static void check_time(double seconds, uint64_t work)
{
    static const double most_per_unit = 1e-6, most_besides = 1;
    static double longest;
    if (seconds > longest)
        fprintf(stderr, "longest input: %.2f s for %llu units of work\n", longest = seconds,
                (unsigned long long)work);
    REQUIRE(seconds < most_besides + most_per_unit * (double)work);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *target = getenv("FUZZ_TARGET");
    char *text = strndup((const char *)data, size);
    REQUIRE(target && text);
    const clock_t started = clock();
    const uint64_t work = fuzz(target, text);
    check_time((double)(clock() - started) / CLOCKS_PER_SEC, work);
    free(text);
    return 0;
}

typedef struct {
    size_t start, end;
} Stretch;

/* The line or the word around a random byte. */
static Stretch pick_stretch(const uint8_t *text, size_t size, const char *stops, uint64_t *state)
{
    const size_t at = fuzz_pick(state, size + 1);
    Stretch stretch = {at, at};
    while (stretch.start > 0 && !strchr(stops, text[stretch.start - 1]))
        stretch.start--;
    while (stretch.end < size && !strchr(stops, text[stretch.end]))
        stretch.end++;
    return stretch;
}

/* Grafts a line or a word of one input into another, beside or in place of one of its own. Such
 * text loads far more often than what mixing bytes gives. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *host, size_t host_size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t room, unsigned seed)
{
    static const char *const separators[] = {"\n", "\n", " \n", " \n,():@/="};
    uint64_t state = seed;
    const char *stops = separators[fuzz_pick(&state, COUNT_OF(separators))];
    const Stretch graft = pick_stretch(donor, donor_size, stops, &state);
    const Stretch cut = pick_stretch(host, host_size, stops, &state);
    const bool beside = cut.end < host_size && fuzz_pick(&state, 2);
    const size_t head = beside ? cut.end + 1 : cut.start;
    const size_t middle = graft.end - graft.start, tail = host_size - cut.end;
    if (head + middle + tail > room)
        return 0;
    memcpy(out, host, head);
    memcpy(out + head, donor + graft.start, middle);
    memcpy(out + head + middle, host + cut.end, tail);
    return head + middle + tail;
}
