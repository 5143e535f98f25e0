/* boardgraph import: an Interactive Diagram as a definition file. */
#include <limits.h>
#include <string.h>

#include "cli.h"

static bg_status run(Call *call, bg_error *error)
{
    char *definition = NULL, *notes = NULL;
    const char *path = strcmp(call->operands[0], "-") == 0 ? "/dev/stdin" : call->operands[0];
    const bool lenient = option_text(call, "--lenient");
    long seed = BG_NONE;
    TRY(option_number(call, "--seed", 0, LONG_MAX, &seed, error));
    TRY(seed == BG_NONE ? bg_diagram_import(path, lenient, &definition, &notes, error)
                        : bg_diagram_import_shuffled(path, lenient, (uint64_t)seed, &definition,
                                                     &notes, error));
    print_warnings(notes);
    fputs(definition, call->out);
    bg_text_free(definition);
    bg_text_free(notes);
    return BG_OK;
}

const Command import_command = {
    .name = "import",
    .operands = "FILE",
    .summary = "translate an Interactive Diagram into a definition",
    .details = "FILE holds the Diagram's text as copied from a page, or is - for standard input.\n"
               "Display settings are skipped. Such a file also works directly as a GAME.",
    .takes = TAKES_OUTPUT,
    .writes_definition = true,
    .options = {{"--lenient", NULL, "go on without the rule settings that have no translation"},
                {"--seed", "N",
                 "start from this array of the Diagram's shuffle, not the written one"}},
    .examples = {"import omega.txt -o omega.bg", "import page.html --lenient"},
    .run = run,
};
