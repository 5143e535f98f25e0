#include "rules/words.h"

const TestRow test_rows[] = {
    [TEST_HOLDS] = {"", READS_CELL | READS_PIECES},
    [TEST_OFF] = {"off", READS_CELL},
    [TEST_ZONE] = {"in", READS_CELL},
    [TEST_ATTACKED] = {"attacked", READS_CELL | READS_PIECES | READS_ATTACKS},
    [TEST_OBSERVED] = {"observed by", READS_CELL | READS_PIECES},
    [TEST_IN_SET] = {"", READS_CELL | READS_PIECES},
    [TEST_SEES] = {"sees", READS_CELL | READS_PIECES},
    [TEST_LAST_FROM] = {"last from", READS_CELL | READS_LAST_MOVE},
    [TEST_LAST_TO] = {"last to", READS_CELL | READS_LAST_MOVE},
    [TEST_LAST_VICTIM] = {"last victim", READS_CELL | READS_LAST_MOVE},
    [TEST_PLY] = {"ply", READS_PLY},
    [TEST_TURN] = {"turn", 0},
    [TEST_COUNT] = {"count", READS_PIECES},
    [TEST_COUNT_SET] = {"count", READS_PIECES},
    [TEST_HAND] = {"hand", READS_PIECES},
    [TEST_COUNTER] = {"counter", READS_PIECES},
    [TEST_LAST_MOVER] = {"last mover", READS_LAST_MOVE},
    [TEST_LAST_CAPTURED] = {"last captured", READS_LAST_MOVE},
    [TEST_LAST_PASS] = {"last pass", READS_LAST_MOVE},
    [TEST_MODEL] = {"model", READS_MODEL},
    [TEST_CHECK] = {"check", READS_PIECES | READS_ATTACKS},
    [TEST_STUCK] = {"stuck", READS_PIECES},
    [TEST_CAPTURING] = {"capturing", READS_MOVE},
};

enum {
    ON_PIECE = RESULT_IS_LOCAL | RESULT_ON_CELL | RESULT_NEEDS_PIECE,
    NEW_PIECE = RESULT_IS_LOCAL | RESULT_HAS_SIDE | RESULT_HAS_KIND,
};

const ResultRow result_rows[] = {
    [BG_RESULT_MOVE] = {"move", ON_PIECE | RESULT_MAY_CAPTURE},
    [BG_RESULT_CAPTURE] = {"capture", ON_PIECE | RESULT_MAY_CAPTURE},
    [BG_RESULT_PUT] = {"put", NEW_PIECE | RESULT_ON_CELL | RESULT_MAY_CAPTURE},
    [BG_RESULT_BECOME] = {"become", ON_PIECE | RESULT_HAS_KIND},
    [BG_RESULT_CONVERT] = {"convert", ON_PIECE | RESULT_HAS_SIDE},
    [BG_RESULT_TOUCH] = {"touch", ON_PIECE},
    [BG_RESULT_TO_HAND] = {"give", NEW_PIECE},
    [BG_RESULT_FROM_HAND] = {"take", NEW_PIECE},
    [BG_RESULT_UNTOUCH] = {"untouch", RESULT_IS_LOCAL | RESULT_ON_CELL},
    [RESULT_SEND] = {"send", RESULT_ON_CELL | RESULT_NEEDS_PIECE | RESULT_LATE},
    [RESULT_REVIVE] = {"revive", RESULT_ON_CELL | RESULT_NEEDS_PIECE | RESULT_LATE},
    [RESULT_RENEW] = {"renew", RESULT_ON_CELL | RESULT_NEEDS_PIECE | RESULT_LATE},
};
