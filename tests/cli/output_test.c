/* Where results go: standard output, and the file that -o names. */
#include <stdio.h>

#include "support/program.h"

Test(output, a_failure_to_write_names_its_cause)
{
    expect_refusal(run_shell("boardgraph --version >&-"), 2, "cannot write the output");
    expect_refusal(run_shell("boardgraph draw chu >/dev/full"), 2, "No space left on device");
    expect_refusal(boardgraph("draw", "chu", "-o", "/dev/full"), 2, "No space left on device");
    expect_refusal(boardgraph("export", "torus 3x3", "-o", "absent/file"), 2, "'absent/file'");
}

Test(output, a_file_is_replaced_whole_or_left_alone)
{
    scratch_write("kept", "old");
    expect_refusal(boardgraph("export", "torus 0x0", "-o", "kept"), 2, "");
    expect_refusal(run_shell("ulimit -f 1; boardgraph draw chu -o kept"), 2, "File too large");
    cr_expect_str_eq(scratch_read("kept"), "old");
    expect_output(run_shell("chmod 640 kept && ln -s kept link && "
                            "boardgraph export 'torus 3x3' -o link && ls -l kept | cut -c1-10; "
                            "ls -A | grep -v '^.in$\\|^.out$\\|^.err$'"),
                  "-rw-r-----\nkept\nlink\n");
    cr_expect_str_eq(scratch_read("kept"), boardgraph("export", "torus 3x3").out);
}

Test(output, a_name_may_be_long_or_a_link_to_nothing_yet)
{
    char name[256];
    snprintf(name, sizeof name, "%0251d.svg", 0);
    expect_output(boardgraph("draw", "chess", "-o", name), "");
    expect_contains(scratch_read(name), "<svg");
    expect_output(run_shell("ln -s target link && boardgraph draw chess -o link"), "");
    expect_contains(scratch_read("target"), "<svg");
}

Test(output, a_file_that_the_shell_has_opened_is_added_to)
{
    expect_output(run_shell("echo first >log; for to in /dev/stdout /dev/stderr /dev/fd/3; do "
                            "boardgraph resolve 'square 2x2' a1 0,1 -o $to >>log 2>>log 3>>log; "
                            "done; cat log"),
                  "first\na2 unturned\na2 unturned\na2 unturned\n");
}

Test(output, a_command_does_not_replace_its_own_input)
{
    static const char *const lines[] = {
        "draw g.bg -o g.bg",
        "draw g -o ./g.bg",
        "draw page.txt -o link",
        "import page.txt -o page.txt",
        "import - -o page.txt <page.txt",
        "draw chess --board page.txt -o page.txt",
        "export 'square 2x2' --piece page.txt:king -o page.txt",
        "bench 'square 2x2' --game page.txt --svg page.txt",
    };
    const char *game = "game g extends chess\n", *page = "king::::e1\n";
    scratch_write("g.bg", game);
    scratch_write("page.txt", page);
    run_shell("ln -s page.txt link");
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        char line[128];
        snprintf(line, sizeof line, "boardgraph %s", lines[i]);
        expect_refusal(run_shell(line), 2, "it is this command's input");
    }
    scratch_write("child.bg", "game child extends g.bg\n");
    expect_refusal(boardgraph("draw", "child.bg", "-o", "g.bg"), 2, "it is a definition");
    cr_expect_str_eq(scratch_read("g.bg"), game);
    cr_expect_str_eq(scratch_read("page.txt"), page);
    expect_output(boardgraph("import", "page.txt", "-o", "child.bg"), "");
}

Test(output, a_picture_is_not_written_under_the_name_of_another_format)
{
    expect_refusal(boardgraph("draw", "chess", "-o", "x.PNG"), 2, "only as SVG");
    cr_expect_null(scratch_read("x.PNG"));
}
