#!/bin/sh
# Writes first inputs for a target into a folder, from the tree's own games, data and docs.
# Usage: seeds.sh TARGET FOLDER BOARDGRAPH
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/../.." && pwd)
target=$1 folder=$2 boardgraph=$3
count=0

seed() {
    count=$((count + 1))
    printf '%s\n%s' "$1" "$2" >"$folder/seed-$count"
}

# The files in the docs' examples whose names end so.
examples() {
    awk -v ending="$1" -v folder="$folder" '
        /^```/ { file = ""; if ($1 == "```bg" && $2 ~ ending "$") file = folder "/" $2; next }
        file { print >file }' "$root"/docs/*.md
}

# A position of each game that has a suite, and the start of every game.
positions() {
    for file in "$root"/topologies/games/*.bg; do
        game=$(basename "$file" .bg)
        echo "$game startpos"
        [ ! -f "$root/tests/data/$game.epd" ] ||
            sed -n "/|/d; s/ *;.*//; 2,4s/^/$game /p" "$root/tests/data/$game.epd"
    done
    echo 'chess white:king@e1*,white:rook@h1*,black:pawn@a7..c7 w ply 3 clock 1 moves e1g1'
    echo 'chess white:pawn@e4,black:pawn@d4 b last white:pawn e2 e4 was white:pawn@e2,empty@e4'
    echo 'chess 4k3/8/8/8/8/8/8/4K2R w K - bm O-O; id "a"; hmvc 3; moves O-O Kd7'
    echo 'minishogi sfen k4/5/5/5/4K b 2Pg moves P*3c'
    echo 'checkers white:man@c3,black:man@d4,f6 w moves c3e5g7'
    echo 'duck startpos moves e2e4/e6 d7d5/e3'
    echo 'seirawan startpos moves b1c3/H'
    echo 'three-check 4k3/8/8/8/8/8/8/4K2R w K - 0 1 +1+2 moves h1h8'
    echo 'three-check white:king@e1,black:king@e8 w counter checks 1+2'
    echo 'progressive white:king@e1,black:king@e8 b ply 4 made 2 moves e8e7'
    echo 'xiangqi startpos moves h2e2 h9g7'
    echo 'crazyhouse white:pawn@hand,black:king@a8 w fallen white model pawn'
}

case $target in
board)
    cp "$root"/topologies/boards/*.bg "$folder"
    examples .bg
    for board in 'moebius 2x2' 'hex-torus 2x1' 'box 1x2x2' 'cube 1' 'triangle 2' 'tiling 3x7x1'; do
        seed "board $board" 'forward black south'
        "$boardgraph" export "$board" >"$folder/graph-$count"
    done
    ;;
import)
    seed cut-cube.off "$(cat "$root/tests/data/meshes/cut-cube.off")"
    seed a.off "$(printf '%s\n' 'COFF 6 2 0' '0 0 0' '1 0 0' '2 0 0' '0 1 0' '1 1 0' '2 1 0' \
        '4 0 1 4 3' '4 1 2 5 4 255 0 0')"
    seed a.obj "$(printf '%s\n' 'v 1 1 1' 'v -1 -1 1' 'v -1 1 -1' 'v 1 -1 -1' 'vn 0 0 1' \
        'f 1//1 2//1 3//1' 'f 1 2 4' 'f -4 -2 -1' 'f 2 4 3')"
    seed a.csv "$(printf '%s\n' source,target a,b '"c d",a,2' b,e)"
    seed a.edges "$(printf '%s\n' '1 2 {}' '2 12' '12 1 0.5' '11 2')"
    seed a.graphml '<graphml><key id="x"/><key id="y"/><graph><node id="a b"><data key="x">1</data>
<data key="y">2.5</data></node><node id="c"/><edge source="c" target="a b"/></graph></graphml>'
    printf '%s\n' 'board lines' 'point a (0,0), b (1,0), c (0,1.5), d (2,2)' 'line a b c a' \
        'line diagonal a d' 'link far for black a b to c' 'layers 2' >"$folder/lines.bg"
    for board in "$folder/lines.bg" 'tiling 3x3x2' 'tiling 5x4x1'; do
        seed a.graphml "$("$boardgraph" export "$board")"
    done
    seed a.bg "$(cat "$folder/lines.bg")"
    ;;
definition)
    # Without comments, on which mutations would be wasted; and again on a small board, for speed.
    for file in "$root"/topologies/games/*.bg; do
        copy=$folder/$(basename "$file")
        sed 's/ *#.*//; /^about/d; /^$/d' "$file" >"$copy"
        seed "$(sed -E '/^ *(board|start|join|files|ranks|names) /d' "$copy")" 'board moebius 4x4'
    done
    for file in "$root"/topologies/conditions/*.bg; do
        seed 'game g extends generic' "$(printf '%s\n' 'board square 4x4' "with $(basename "$file" .bg)")"
        seed 'game g extends generic' "board torus 4x3
$(sed 's/ *#.*//; /^about/d; /^format/d; /^condition/d; /^$/d' "$file")"
    done
    examples .bg
    ;;
diagram)
    examples .txt
    seed "$(printf '%s\n' files=4 ranks=5 firstRank=0 symmetry=rotate maxPromote=2 promoZone=2 \
        'promoChoice=*R!N2P' holdingsType=1 royal=K iron=2 stalemate=win morph=R)" \
        "$(printf '%s\n' pawn:P:ifmnDfmWfceF:pawn:a1-d1:1,2 knight:N:::b0,,c3 rook::::a0 \
            hole::::a2 king:K:KisO2::d0)"
    seed 'files=3 ranks=4 promoOffset=2 holdingsType=-1 symmetry=none' \
        'pawn:P:fWf@3::b2,,b3:1 king:K:K::a1,,c4 gold:+P:::'
    # shellcheck disable=SC2016 # a sign of the Diagram's
    seed 'files=4 ranks=6 autoGate=1 shuffle=:N!RK extinction=0 baring=0 protected=2 antiTrade=3' \
        'counterStrike=2 tradeThreshold=1 promoChoice=N!P captureMatrix=.N!0/"/1.P' \
        'pawn::fW::a3 morph=*/#$/.N knight:N:::b1,c2 morph=!/"/R3 rook::::a2,d2 king::KisO1::b2'
    ;;
ini)
    awk -v folder="$folder" '/^\[/ { file = folder "/own-" ++count } file { print >file }' \
        "$root/tests/data/own.ini"
    # Each built-in variant, and its keys on top of chess.
    for name in $(sed 's/ .*//' "$root/tests/data/own-ini.txt" | uniq); do
        seed "[fuzzed:$name]" 'pass = false'
    done
    for keys in $(sed -n 's/^ *"\(.*\)"[},]*$/\1/p' "$root/lib/import/ini/builtins.c" | tr ' ' _); do
        seed '[fuzzed:chess]' "$(echo "$keys" | tr '_;' ' \n')"
    done
    ;;
xbetza)
    # shellcheck disable=SC2016 # Markdown's quotes
    for piece in $(grep -o '`[][A-Za-z0-9()@?-]*[A-Z@][][A-Za-z0-9()?-]*`' "$root/docs/xbetza.md" |
        tr -d '`' | sort -u); do
        for board in 'square 6x5' 'moebius 4x5' 'projective 3x4' 'hex 3' 'box 3x3x3' 'cube 2' \
            'triangle 4' 'tiling 5x4x2'; do
            seed "$board" "$piece"
        done
    done
    ;;
position)
    positions | while read -r game position; do seed "$game" "$position"; done
    ;;
moves)
    positions | while read -r game position; do
        seed "$game" "$position
$("$boardgraph" moves "$game" --position "$position" | sed -n '1p; 5p; $p')"
    done
    seed chess "$(printf '%s\n' startpos e2-e4 a7a6 e4e5 d7d5 e5-d6,x:d5 pass P@e4 e7=queen)"
    seed chu "$(printf '%s\n' 'sente:lion@7h,gote:pawn@7g b' 7h7g6g Nx7g-7h 7h6h7h)"
    ;;
pgn)
    for game in chess chess960 crazyhouse minishogi xiangqi ataxx glinski marseillais; do
        seed "$game" "$({ yes random | head -n 24; echo record; } |
            "$boardgraph" play "$game" --seed 1 2>/dev/null | sed -n '/^\[Result/,$p')"
    done
    seed chess '[FEN "r3k3/1P6/8/3pP3/8/8/8/4K2R w Kq d6"] 1. exd6 e.p. (1. b8=Q+) 1... 0-0-0! ; x'
    seed '[Variant "Mini Shogi"]' '[VariantBoard "torus 5x5"] {a} 1. 5d5c ½-½'
    ;;
*)
    echo "the targets are board, definition, diagram, import, ini, moves, pgn, position and xbetza" >&2
    exit 2
    ;;
esac
cp "$root/tests/fuzz/findings/$target"-* "$folder" 2>/dev/null || true
