// Files that the browser's tests give to the page.

export const tiny = `game tiny
board cylinder 4x4
start white:runner@a1 black:runner@c4 w
piece runner R
  betza W
`;

/** It loads, but one position has more moves than can ever be listed. */
export const endless = `format 2
game endless
board square 12x12
start white:walker@a1 black:walker@b1..l12 w
piece walker W
  rule eat each K  when (0,1) enemy  do move to (0,1)
  then may eat for eat
`;

/** Each piece is within the library's limits, but together they are far past the page's budget. */
export const slow = `format 2
game slow
board square 32x32
start white:walker@a1..z20 w
piece walker W
  rule go each cell a empty  each cell b empty  do move to a, put at b
`;

export const markup =
  '<img src=x onerror="document.title=1337"><script>document.title=1337</script>';

export const marked = `game marked extends chess
about ${markup}
picture caption ${markup}
piece knight
  figure token "<b>&"
`;

export const diagram = `files=6
ranks=6
pawn:P:fmWfcF:pawn:a2-f2
camel:C:C:camel:b1
king:K:K:king:d1
`;

export const variants = `[first:chess]
customPiece1 = a:WD
startFen = 4k3/8/8/8/8/8/8/A3K3 w - - 0 1

[second:chess]
startFen = 4k3/8/8/8/8/8/8/N3K3 w - - 0 1
`;

export const records = `[White "Ann"]
[Black "Bo"]
[Variant "Crazyhouse"]

1. e4 d5 2. exd5 *

[White "Cy"]

1. e5 *
`;
