/* The rules of the variants that Fairy-Stockfish has built in, which a file may inherit from.
 *
 * Each is a parent and keys, as in a file, but with ';' between them. A name in parentheses is no
 * variant: it holds what several share. */
#include "import/ini/variant.h"

const char ini_defaults[] =
    "maxFile=h; maxRank=8; pawn=p; rook=r; king=k; pawnTypes=p; castlingKingPiece=k; "
    "castlingRookPieces=r; promotionRank=8; mandatoryPawnPromotion=true; doubleStep=true; "
    "doubleStepRank=2; enPassantRegion=*; castling=true; castlingKingFile=e; "
    "castlingKingsideFile=g; castlingQueensideFile=c; castlingRookKingsideFile=p; "
    "checking=true; dropChecks=true; dropRegion=*; dropNoDoubledCount=1; wallingRegion=*; "
    "nMoveRule=50; nFoldRule=3; nFoldValue=draw; stalemateValue=draw; checkmateValue=loss; "
    "flagPieceCount=1; connectPieceTypes=*; connectHorizontal=true; connectVertical=true; "
    "connectDiagonal=true; connectValue=win; "
    "startFen=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";

static const struct {
    const char *name, *parent, *keys;
} builtins[] = {
    /* Chess, with other rules */
    {"chess", "", "pawn=p; knight=n; bishop=b; rook=r; queen=q; king=k; promotionPieceTypes=nbrq"},
    {"normal", "chess", ""},
    {"fairy", "chess", "silver=s; fers=f; archbishop=a; chancellor=c; commoner=m"},
    {"fischerandom", "chess", "chess960=true"},
    {"nocastle", "chess", "castling=false; startFen=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"},
    {"raazuvaa", "nocastle", "doubleStep=false"},
    {"armageddon", "chess", "materialCounting=blackdrawodds"},
    {"torpedo", "chess", "doubleStepRegion=*"},
    {"kingofthehill", "chess", "flagPiece=k; flagRegion=d4 e4 d5 e5"},
    {"racingkings", "nocastle",
     "flagPiece=k; flagRegion=*8; flagMove=true; checking=false; "
     "startFen=8/8/8/8/8/8/krbnNBRK/qrbnNBRQ"},
    {"3check", "chess",
     "checkCounting=true; startFen=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 3+3"},
    {"5check", "3check", "startFen=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 5+5"},
    {"misere", "chess", "checkmateValue=win"},
    {"losers", "misere",
     "stalemateValue=win; mustCapture=true; extinctionValue=win; extinctionPieceTypes=*; "
     "extinctionPieceCount=1"},
    {"horde", "chess",
     "doubleStepRegionWhite=*1 *2; enPassantRegionWhite=*6; enPassantRegionBlack=*3; "
     "extinctionValue=loss; extinctionPieceTypes=*; "
     "startFen=rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq"},
    {"coregal", "chess",
     "extinctionValue=loss; extinctionPieceTypes=q; extinctionPseudoRoyal=true; "
     "extinctionPieceCount=64"},

    /* Chess with a king that can be captured */
    {"(commoner king)", "chess",
     "commoner=k; castlingKingPiece=k; extinctionValue=loss; extinctionPieceTypes=k"},
    {"extinction", "(commoner king)", "promotionPieceTypes=nbrqk; extinctionPieceTypes=pnbrqk"},
    {"kinglet", "extinction", "promotionPieceTypes=k; extinctionPieceTypes=p"},
    {"threekings", "(commoner king)",
     "extinctionPieceCount=2; startFen=knbqkbnk/pppppppp/8/8/8/8/PPPPPPPP/KNBQKBNK"},
    {"giveaway", "extinction",
     "stalemateValue=win; mustCapture=true; extinctionValue=win; extinctionPieceTypes=*"},
    {"antichess", "giveaway",
     "castling=false; startFen=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"},
    {"suicide", "antichess", "stalematePieceCount=true"},
    {"codrus", "giveaway", "promotionPieceTypes=nbrq; extinctionPieceTypes=k"},
    {"nocheckatomic", "(commoner king)", "blastOnCapture=true"},
    {"atomic", "nocheckatomic", "extinctionPseudoRoyal=true"},
    {"atomar", "nocheckatomic", "blastImmuneTypes=k; mutuallyImmuneTypes=k"},
    {"duck", "(commoner king)", "wallingRule=duck; stalemateValue=win"},
    {"petrified", "(commoner king)",
     "customPiece1=p:fsmWfceFifmnD; pawnTypes=p; extinctionPseudoRoyal=true; "
     "petrifyOnCaptureTypes=nbrqk"},
    {"spartan", "(commoner king)",
     "bers=g; archbishop=w; customPiece1=h:fmFfcWimA; customPiece2=l:FAsmW; customPiece3=c:WD; "
     "promotionPawnTypesBlack=h; nMoveRuleTypesBlack=h; promotionPieceTypesBlack=kgwlc; "
     "promotionLimit=k:2; enPassantRegion=-; extinctionPseudoRoyal=true; dupleCheck=true; "
     "startFen=lgkcckwl/hhhhhhhh/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ"},

    /* Other pieces on 8x8 */
    {"berolina", "chess", "customPiece1=p:mfFcfeWimfnA; pawnTypes=p"},
    {"pawnsideways", "chess", "customPiece1=p:fsmWfceFifmnD; pawnTypes=p"},
    {"pawnback", "chess",
     "customPiece1=p:fbmWfceFifmnD; pawnTypes=p; nMoveRuleTypes=-; "
     "mobilityRegionWhiteCustomPiece1=*2 *3 *4 *5 *6 *7 *8; "
     "mobilityRegionBlackCustomPiece1=*1 *2 *3 *4 *5 *6 *7"},
    {"legan", "chess",
     "customPiece1=p:mflFcflW; promotionPawnTypes=p; nMoveRuleTypes=p; doubleStep=false; "
     "promotionRegionWhite=a5 a6 a7 a8 b8 c8 d8; promotionRegionBlack=e1 f1 g1 h1 h2 h3 h4; "
     "startFen=knbrp3/bqpp4/npp5/rp1p3P/p3P1PR/5PPN/4PPQB/3PRBNK"},
    {"amazon", "chess",
     "queen=-; amazon=a; promotionPieceTypes=nbra; "
     "startFen=rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR w KQkq"},
    {"georgian", "amazon",
     "castling=false; enPassantRegion=-; startFen=rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR"},
    {"nightrider", "chess", "customPiece1=n:NN; promotionPieceTypes=nbrq"},
    {"grasshopper", "chess",
     "customPiece1=g:gQ; promotionPieceTypes=nbrqg; doubleStep=false; "
     "startFen=rnbqkbnr/gggggggg/pppppppp/8/8/PPPPPPPP/GGGGGGGG/RNBQKBNR w KQkq"},
    {"hoppelpoppel", "chess", "knibis=n; biskni=b; promotionPieceTypes=nbrq"},
    {"newzealand", "chess", "kniroo=n; rookni=r; castlingRookPieces=r; promotionPieceTypes=nbrq"},
    {"paradigm", "chess", "customPiece1=b:BnN; promotionPieceTypes=nbrq"},
    {"knightmate", "chess",
     "knight=-; commoner=m; king=k:N; promotionPieceTypes=mbrq; "
     "startFen=rmbqkbmr/pppppppp/8/8/8/8/PPPPPPPP/RMBQKBMR w KQkq"},
    {"almost", "chess",
     "queen=-; chancellor=c; promotionPieceTypes=nbrc; "
     "startFen=rnbckbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBCKBNR w KQkq"},
    {"sortofalmost", "chess",
     "chancellor=c; promotionPieceTypesWhite=nbrc; "
     "startFen=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBCKBNR w KQkq"},
    {"chigorin", "chess",
     "chancellor=c; promotionPieceTypesWhite=nrc; promotionPieceTypesBlack=brq; "
     "startFen=rbbqkbbr/pppppppp/8/8/8/8/PPPPPPPP/RNNCKNNR w KQkq"},
    {"perfect", "chess",
     "chancellor=c; archbishop=m; amazon=g; promotionPieceTypes=nbrqcmg; castlingRookPieces=rc; "
     "startFen=cmqgkbnr/pppppppp/8/8/8/8/PPPPPPPP/CMQGKBNR w KQkq"},

    /* Old and regional games */
    {"shatranj", "raazuvaa",
     "alfil=b; fers=q; promotionPieceTypes=q; stalemateValue=loss; nMoveRule=70; "
     "extinctionValue=loss; extinctionClaim=true; extinctionPieceTypes=*; "
     "extinctionPieceCount=1; extinctionOpponentPieceCount=2; "
     "startFen=rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR"},
    {"chaturanga", "shatranj",
     "extinctionValue=none; startFen=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"},
    {"courier", "shatranj",
     "maxFile=l; bishop=b; alfil=e; fers=f; commoner=m; wazir=w; nMoveRule=50; "
     "promotionPieceTypes=f; "
     "startFen=rnebmk1wbenr/1ppppp1pppp1/6f5/p5p4p/P5P4P/6F5/1PPPPP1PPPP1/RNEBMK1WBENR"},
    {"shatar", "raazuvaa",
     "queen=-; bers=j; promotionPieceTypes=j; shatarMateRule=true; extinctionValue=draw; "
     "extinctionPieceTypes=*; extinctionPieceCount=1; "
     "startFen=rnbjkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBJKBNR"},
    {"makruk", "raazuvaa",
     "bishop=-; queen=-; silver=s; fers=m; promotionRank=6; promotionPieceTypes=m; nMoveRule=0; "
     "countingRule=makruk; startFen=rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR"},
    {"makpong", "makruk", "makpongRule=true"},
    {"cambodian", "makruk",
     "gating=true; cambodianMoves=true; countingRule=cambodian; "
     "startFen=rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w DEde"},
    {"karouk", "cambodian", "checkCounting=true"},
    {"ai-wok", "makruk",
     "fers=-; aiwok=a; promotionPieceTypes=a; "
     "startFen=rnsaksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKASNR"},
    {"asean", "raazuvaa",
     "silver=b; fers=q; promotionPieceTypes=nbrq; countingRule=asean; "
     "startFen=rnbqkbnr/8/pppppppp/8/8/PPPPPPPP/8/RNBQKBNR"},
    {"sittuyin", "makruk",
     "fers=f; pieceDrops=true; mustDrop=true; sittuyinRookDrop=true; dropRegionWhite=*1 *2 *3; "
     "dropRegionBlack=*6 *7 *8; sittuyinPromotion=true; promotionLimit=f:1; "
     "promotionRegionWhite=a8 b7 c6 d5 e5 f6 g7 h8; "
     "promotionRegionBlack=a1 b2 c3 d4 e4 f3 g2 h1; countingRule=asean; nMoveRule=50; "
     "startFen=8/8/4pppp/pppp4/4PPPP/PPPP4/8/8[KFRRSSNNkfrrssnn]"},

    /* Chess with pieces in hand */
    {"crazyhouse", "chess", "pieceDrops=true; capturesToHand=true"},
    {"loop", "crazyhouse", "dropLoop=true"},
    {"chessgi", "loop", "firstRankPawnDrops=true"},
    {"bughouse", "chess", "pieceDrops=true; twoBoards=true; stalemateValue=loss"},
    {"koedem", "(commoner king)",
     "pieceDrops=true; twoBoards=true; stalemateValue=loss; mustDrop=true; mustDropType=k; "
     "extinctionOpponentPieceCount=2"},
    {"pocketknight", "chess",
     "pieceDrops=true; startFen=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[Nn] w KQkq"},
    {"placement", "chess",
     "pieceDrops=true; mustDrop=true; dropRegionWhite=*1; dropRegionBlack=*8; "
     "dropOppositeColoredBishop=true; castlingDroppedPiece=true; "
     "startFen=8/pppppppp/8/8/8/8/PPPPPPPP/8[KQRRBBNNkqrrbbnn]"},
    {"dragon", "chess",
     "archbishop=d; promotionPieceTypes=nbrqd; pieceDrops=true; dropRegionWhite=*1; "
     "dropRegionBlack=*8; startFen=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[Dd] w KQkq"},
    {"seirawan", "chess",
     "archbishop=h; chancellor=e; promotionPieceTypes=nbrqhe; gating=true; seirawanGating=true; "
     "startFen=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[HEhe] w KQBCDFGkqbcdfg"},
    {"shouse", "seirawan", "pieceDrops=true; capturesToHand=true"},

    /* Chess on other boards */
    {"gardner", "raazuvaa",
     "maxFile=e; maxRank=5; promotionRank=5; startFen=rnbqk/ppppp/5/PPPPP/RNBQK"},
    {"losalamos", "raazuvaa",
     "maxFile=f; maxRank=6; bishop=-; promotionRank=6; startFen=rnqknr/pppppp/6/6/PPPPPP/RNQKNR"},
    {"(wide)", "chess", "maxFile=j; castlingKingsideFile=i"},
    {"capablanca", "(wide)",
     "archbishop=a; chancellor=c; promotionPieceTypes=nbrqac; "
     "startFen=rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w KQkq"},
    {"capahouse", "capablanca", "pieceDrops=true; capturesToHand=true"},
    {"caparandom", "capablanca", "chess960=true"},
    {"gothic", "capablanca",
     "startFen=rnbqckabnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBQCKABNR w KQkq"},
    {"embassy", "capablanca",
     "castlingKingsideFile=h; castlingQueensideFile=b; "
     "startFen=rnbqkcabnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBQKCABNR w KQkq"},
    {"janus", "(wide)",
     "archbishop=j; promotionPieceTypes=nbrqj; castlingQueensideFile=b; "
     "startFen=rjnbkqbnjr/pppppppppp/10/10/10/10/PPPPPPPPPP/RJNBKQBNJR w KQkq"},
    {"centaur", "(wide)",
     "centaur=c; promotionPieceTypes=nbrqc; "
     "startFen=rcnbqkbncr/pppppppppp/10/10/10/10/PPPPPPPPPP/RCNBQKBNCR w KQkq"},
    {"gustav3", "(wide)",
     "amazon=a; promotionPieceTypes=nbrqa; castlingKingsideFile=h; castlingQueensideFile=d; "
     "startFen=arnbqkbnra/*pppppppp*/*8*/*8*/*8*/*8*/*PPPPPPPP*/ARNBQKBNRA w KQkq"},
    {"(9x9)", "chess", "maxFile=i; maxRank=9; promotionRank=9; doubleStepRegionBlack=*8"},
    {"modern", "(9x9)",
     "archbishop=m; promotionPieceTypes=nbrqm; "
     "startFen=rnbqkmbnr/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBMKQBNR w KQkq"},
    {"chancellor", "(9x9)",
     "chancellor=c; promotionPieceTypes=nbrqc; "
     "startFen=rnbqkcnbr/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBQKCNBR w KQkq"},
    {"(10x10)", "chess",
     "maxFile=j; maxRank=10; promotionRank=10; doubleStepRegionWhite=*3; "
     "doubleStepRegionBlack=*8"},
    {"grand", "(10x10)",
     "archbishop=a; chancellor=c; castling=false; promotionRank=8; promotionPieceTypes=nbrqac; "
     "promotionLimit=n:2 b:2 r:2 q:1 a:1 c:1; mandatoryPawnPromotion=false; "
     "immobilityIllegal=true; "
     "startFen=r8r/1nbqkcabn1/pppppppppp/10/10/10/10/PPPPPPPPPP/1NBQKCABN1/R8R"},
    {"opulent", "grand",
     "customPiece1=n:NW; customPiece2=w:CF; customPiece3=l:FDH; promotionPieceTypes=nbrqacwl; "
     "promotionLimit=n:2 w:2 l:2; "
     "startFen=rw6wr/clbnqknbla/pppppppppp/10/10/10/10/PPPPPPPPPP/CLBNQKNBLA/RW6WR"},
    {"tencubed", "(10x10)",
     "archbishop=a; chancellor=m; customPiece1=c:DAW; customPiece2=w:CF; castling=false; "
     "promotionPieceTypes=qam; "
     "startFen=2cwamwc2/1rnbqkbnr1/pppppppppp/10/10/10/10/PPPPPPPPPP/1RNBQKBNR1/2CWAMWC2"},
    {"shako", "(10x10)",
     "fersAlfil=e; cannon=c; promotionPieceTypes=nbrqec; castlingRank=2; "
     "castlingKingsideFile=h; castlingQueensideFile=d; castlingRookKingsideFile=i; "
     "castlingRookQueensideFile=b; "
     "startFen=c8c/ernbqkbnre/pppppppppp/10/10/10/10/PPPPPPPPPP/ERNBQKBNRE/C8C w KQkq"},
    {"omicron", "(10x10)",
     "maxFile=l; customPiece1=c:DAW; customPiece2=w:CF; promotionRank=9; "
     "promotionPieceTypes=nbrqcw; castlingRank=2; castlingKingsideFile=i; "
     "castlingQueensideFile=e; "
     "startFen=w**********w/*crnbqkbnrc*/*pppppppppp*/*10*/*10*/*10*/*10*/*PPPPPPPPPP*/"
     "*CRNBQKBNRC*/W**********W w KQkq"},
    {"troitzky", "(10x10)",
     "castling=false; promotionRegionWhite=a6 b8 c9 d9 e10 f10 g9 h9 i8 j6; "
     "promotionRegionBlack=a5 b3 c2 d2 e1 f1 g2 h2 i3 j5; "
     "startFen=****qk****/**rnbbnr**/*pppppppp*/*8*/10/10/*8*/*PPPPPPPP*/**RNBBNR**/****QK****"},
    {"wolf", "(10x10)",
     "maxFile=h; chancellor=w; archbishop=f; customPiece1=s:fKifmnD; customPiece2=n:NN; "
     "customPiece3=e:NNQ; castling=false; promotionPawnTypes=sp; nMoveRuleTypes=ps; "
     "promotionPieceTypes=brqwf; promotedPieceType=p:e; doubleStepRegionWhite=*2 b3 c3 f3 g3; "
     "doubleStepRegionBlack=*9 b8 c8 f8 g8; "
     "startFen=qwfrbbnk/pssppssp/1pp2pp1/8/8/8/8/1PP2PP1/PSSPPSSP/KNBBRFWQ"},

    /* Games that a side loses when it has no move */
    {"(last move)", "", "stalemateValue=loss"},
    {"(bare)", "(last move)", "doubleStep=false; castling=false"},
    {"snailtrail", "(last move)",
     "maxFile=g; maxRank=7; customPiece1=p:mK; wallingRule=past; startFen=6p/7/7/7/7/7/P6"},
    {"joust", "(last move)", "customPiece1=n:mN; wallingRule=past; startFen=8/8/8/4n3/3N4/8/8/8"},
    {"isolation", "(last move)",
     "maxFile=f; customPiece1=p:mK; wallingRule=static; "
     "wallingRegion=*2 *3 *4 *5 *6 *7 a* b* e* f* g* h* i* j* k* l* d1 c8 *9 *10; "
     "startFen=3p2/6/6/6/6/6/6/2P3"},
    {"isolation7x7", "isolation",
     "maxFile=g; maxRank=7; "
     "wallingRegion=*2 *3 *4 *5 *6 a* b* c* e* f* g* h* i* j* k* l* *8 *9 *10; "
     "startFen=3p3/7/7/7/7/7/3P3"},
    {"amazons", "(last move)",
     "maxFile=j; maxRank=10; customPiece1=q:mQ; wallingRule=arrow; "
     "startFen=3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3"},
    {"fox-and-hounds", "(last move)",
     "customPiece1=h:mfF; customPiece2=f:mF; flagPieceWhite=f; flagRegionWhite=*8; "
     "startFen=1h1h1h1h/8/8/8/8/8/8/4F3"},
    {"jesonmor", "(bare)",
     "maxFile=i; maxRank=9; knight=n; flagPiece=n; flagRegion=e5; flagMove=true; "
     "startFen=nnnnnnnnn/9/9/9/9/9/9/9/NNNNNNNNN"},
    {"breakthrough", "(bare)",
     "breakthrough=p; flagPiece=p; flagRegionWhite=*8; flagRegionBlack=*1; "
     "startFen=pppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPPP"},
    {"clobber", "(bare)",
     "maxFile=e; maxRank=6; clobber=p; startFen=PpPpP/pPpPp/PpPpP/pPpPp/PpPpP/pPpPp"},
    {"clobber10", "clobber",
     "maxFile=j; maxRank=10; "
     "startFen=PpPpPpPpPp/pPpPpPpPpP/PpPpPpPpPp/pPpPpPpPpP/PpPpPpPpPp/pPpPpPpPpP/PpPpPpPpPp/"
     "pPpPpPpPpP/PpPpPpPpPp/pPpPpPpPpP"},
    {"(stones)", "(bare)",
     "pieceDrops=true; stalematePieceCount=true; materialCounting=unweighted; "
     "adjudicateFullBoard=true"},
    {"ataxx", "(stones)",
     "maxFile=g; maxRank=7; customPiece1=p:mDmNmA; freeDrops=true; enclosingDrop=ataxx; "
     "flipEnclosedPieces=ataxx; passOnStalemate=true; nMoveRule=0; startFen=P5p/7/7/7/7/7/p5P"},
    {"flipersi", "(stones)",
     "immobile=p; enclosingDrop=reversi; flipEnclosedPieces=reversi; "
     "enclosingDropStart=d4 e4 d5 e5; startFen=8/8/8/8/8/8/8/8[32P32p]"},
    {"flipello", "flipersi", "passOnStalemate=true; startFen=8/8/8/3pP3/3Pp3/8/8/8[60P60p]"},
    {"flipello10", "flipello",
     "maxFile=j; maxRank=10; enclosingDropStart=e5 f5 e6 f6; "
     "startFen=10/10/10/10/4pP4/4Pp4/10/10/10/10[96P96p]"},

    /* Shogi */
    {"(shogi)", "(bare)",
     "king=k; shogiPawn=p; pieceDrops=true; capturesToHand=true; dropNoDoubled=p; "
     "immobilityIllegal=true; shogiPawnDropMateIllegal=true; nFoldRule=4; nMoveRule=0; "
     "perpetualCheckIllegal=true"},
    {"(generals)", "(shogi)",
     "maxFile=e; maxRank=5; silver=s; gold=g; bishop=b; dragonHorse=h; rook=r; bers=d; "
     "promotionRank=5; promotedPieceType=p:g s:g b:h r:d"},
    {"minishogi", "(generals)",
     "nFoldValue=loss; nFoldValueAbsolute=true; startFen=rbsgk/4p/5/P4/KGSBR"},
    {"mini", "minishogi", ""},
    {"kyotoshogi", "(generals)",
     "lance=l; shogiKnight=n; promotionRegion=*; promotedPieceType=l:g s:b n:g p:r b:- r:-; "
     "mandatoryPiecePromotion=true; pieceDemotion=true; dropPromoted=true; dropNoDoubled=-; "
     "immobilityIllegal=false; shogiPawnDropMateIllegal=false; startFen=p+nks+l/5/5/5/+LSK+NP"},
    {"micro", "kyotoshogi",
     "maxFile=d; piecePromotionOnCapture=true; promotedPieceType=l:s b:g r:g p:n s:- n:-; "
     "startFen=kb+r+l/p3/4/3P/+L+RBK"},
    {"gorogoro", "(generals)", "maxRank=6; promotionRank=5; startFen=sgkgs/5/1ppp1/1PPP1/5/SGKGS"},
    {"judkins", "gorogoro",
     "maxFile=f; shogiKnight=n; promotedPieceType=n:g; startFen=rbnsgk/5p/6/6/P5/KGSNBR"},
    {"euroshogi", "(generals)",
     "maxFile=h; maxRank=8; customPiece1=n:fNsW; promotionRank=6; promotedPieceType=n:g; "
     "mandatoryPiecePromotion=true; startFen=1nbgkgn1/1r4b1/pppppppp/8/8/PPPPPPPP/1B4R1/1NGKGBN1"},
    {"shogi", "(generals)",
     "maxFile=i; maxRank=9; lance=l; shogiKnight=n; promotionRank=7; promotedPieceType=l:g n:g; "
     "startFen=lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL"},
    {"checkshogi", "shogi", "checkCounting=true"},
    {"shoshogi", "shogi",
     "commoner=k; customPiece1=e:FsfW; promotedPieceType=e:k; pieceDrops=false; "
     "capturesToHand=false; castlingKingPiece=k; extinctionValue=loss; extinctionPieceTypes=k; "
     "extinctionPseudoRoyal=true; "
     "startFen=lnsgkgsnl/1r2e2b1/ppppppppp/9/9/9/PPPPPPPPP/1B2E2R1/LNSGKGSNL"},
    {"okisakishogi", "(generals)",
     "maxFile=j; maxRank=10; customPiece1=l:vR; knight=n; queen=q; promotionRank=8; "
     "promotedPieceType=l:g n:g; "
     "startFen=lnsgkqgsnl/1r6b1/pppppppppp/10/10/10/10/PPPPPPPPPP/1B6R1/LNSGQKGSNL"},
    {"torishogi", "(shogi)",
     "maxFile=g; maxRank=7; shogiPawn=s; customPiece1=f:FsfW; customPiece2=c:FvW; "
     "customPiece3=l:fRrbBlbF; customPiece4=r:fRlbBrbF; customPiece5=p:bFfD; "
     "customPiece6=g:fAbD; customPiece7=e:KbRfBbF2; promotionRank=6; promotedPieceType=s:g f:e; "
     "mandatoryPiecePromotion=true; dropNoDoubledCount=2; nFoldValue=win; "
     "startFen=rpckcpl/3f3/sssssss/2s1S2/SSSSSSS/3F3/LPCKCPR"},
    {"yarishogi", "(shogi)",
     "maxFile=g; maxRank=9; rook=l; customPiece1=n:fRffN; customPiece2=b:fFfR; "
     "customPiece3=r:frlR; customPiece4=g:WfFbR; customPiece5=s:fKbR; promotionRank=7; "
     "promotedPieceType=p:s n:g b:g r:l; shogiPawnDropMateIllegal=false; nFoldRule=3; "
     "startFen=rnnkbbr/7/ppppppp/7/7/7/PPPPPPP/7/RBBKNNR"},
    {"dobutsu", "(bare)",
     "maxFile=c; maxRank=4; shogiPawn=c; gold=h; fers=e; wazir=g; commoner=l; pieceDrops=true; "
     "capturesToHand=true; promotionRank=4; promotedPieceType=c:h; "
     "mandatoryPiecePromotion=true; extinctionValue=loss; extinctionPieceTypes=l; flagPiece=l; "
     "flagRegionWhite=*4; flagRegionBlack=*1; flagPieceSafe=true; nFoldRule=4; nMoveRule=0; "
     "startFen=gle/1c1/1C1/ELG"},

    /* Xiangqi and janggi */
    {"minixiangqi", "(bare)",
     "maxFile=g; maxRank=7; rook=r; horse=n; cannon=c; soldier=p; king=k:W; wazirKing=true; "
     "synonyms=n:h; flyingGeneral=true; perpetualCheckIllegal=true; "
     "mobilityRegionWhiteKing=c1 d1 e1 c2 d2 e2 c3 d3 e3; "
     "mobilityRegionBlackKing=c5 d5 e5 c6 d6 e6 c7 d7 e7; "
     "startFen=rcnkncr/p1ppp1p/7/7/7/P1PPP1P/RCNKNCR"},
    {"(river)", "minixiangqi",
     "maxFile=i; maxRank=10; elephant=b; fers=a; synonyms=b:e; soldierPromotionRank=6; "
     "mobilityRegionWhiteKing=d1 e1 f1 d2 e2 f2 d3 e3 f3; "
     "mobilityRegionBlackKing=d8 e8 f8 d9 e9 f9 d10 e10 f10; "
     "mobilityRegionWhiteFers=d1 e1 f1 d2 e2 f2 d3 e3 f3; "
     "mobilityRegionBlackFers=d8 e8 f8 d9 e9 f9 d10 e10 f10; "
     "mobilityRegionWhiteElephant=*1 *2 *3 *4 *5; mobilityRegionBlackElephant=*6 *7 *8 *9 *10; "
     "startFen=rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR"},
    {"xiangqi", "(river)", "chasingRule=axf"},
    {"manchu", "(river)",
     "banner=m; startFen=rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/9/9/M1BAKAB2"},
    {"supply", "(river)",
     "twoBoards=true; pieceDrops=true; dropChecks=false; dropRegionWhite=*1 *2 *3 *4 *5; "
     "dropRegionBlack=*6 *7 *8 *9 *10; mobilityRegionWhiteFers=d1 f1 e2 d3 f3; "
     "mobilityRegionBlackFers=d8 f8 e9 d10 f10; "
     "mobilityRegionWhiteElephant=c1 g1 a3 e3 i3 c5 g5; "
     "mobilityRegionBlackElephant=c6 g6 a8 e8 i8 c10 g10; "
     "mobilityRegionWhiteSoldier=a4 a5 c4 c5 e4 e5 g4 g5 i4 i5 *6 *7 *8 *9 *10; "
     "mobilityRegionBlackSoldier=a6 a7 c6 c7 e6 e7 g6 g7 i6 i7 *1 *2 *3 *4 *5"},
    {"janggicasual", "(river)",
     "wazir=a; janggiCannon=c; janggiElephant=b; synonyms=b:e; soldierPromotionRank=1; "
     "flyingGeneral=false; pass=true; mobilityRegionWhiteWazir=d1 e1 f1 d2 e2 f2 d3 e3 f3; "
     "mobilityRegionBlackWazir=d8 e8 f8 d9 e9 f9 d10 e10 f10; "
     "diagonalLines=d1 f1 e2 d3 f3 d8 f8 e9 d10 f10; "
     "startFen=rnba1abnr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RNBA1ABNR"},
    {"janggitraditional", "janggicasual", "bikjangRule=true"},
    {"janggi", "janggitraditional", "materialCounting=janggi"},
    {"janggimodern", "janggicasual",
     "materialCounting=janggi; moveRepetitionIllegal=true; nFoldRule=4; nMoveRule=100"},
};

bool builtin_section(Span name, Section *out)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (span_is(name, builtins[i].name)) {
            const Span own = span_of(builtins[i].name);
            *out =
                (Section){own, span_of(builtins[i].parent), own, span_of(builtins[i].keys), true};
            return true;
        }
    return false;
}

void builtins_offer(Suggestion *near)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (*builtins[i].name != '(')
            suggestion_offer(near, builtins[i].name);
}
