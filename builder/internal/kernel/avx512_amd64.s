#include "go_asm.h"
#include "textflag.h"
#include "scalar_amd64.h"

// Sweep keeps the whole sheet in registers, a vector for each row of piece 2.
//
//	Z0-Z7    reached            Z16  towardRow     Z19  the exit's bit
//	Z8-Z15   legal              Z17  towardBit     Z20  zero
//	Z24-Z27  scratch            Z18  towardColumn  Z21  Free
//	K1-K3    row 1-3 lies below the exit           Z22  0x7f in each byte
//	K4-K6    row 0-2 lies above it                 Z23  any bit gained, or lacking
//
// Six rows leave room to keep the old ones too, and in Z29 and Z30 the shuffles that
// unpack and pack a row.

// Truth tables for VPTERNLOGQ c, b, a.
#define A_OR_B_OR_C    $0xfe
#define A_OR_B_AND_C   $0xf8
#define A_AND_B_NOT_C  $0x40
#define A_OR_B_XOR_C   $0xf6

// A row does one step for its reached and legal vectors, and its old value.
#define FIVE(STEP) \
	STEP(0, Z0, Z8, Z6); STEP(1, Z1, Z9, Z7); STEP(2, Z2, Z10, Z14); STEP(3, Z3, Z11, Z15); \
	STEP(4, Z4, Z12, Z28)
#define SIX(STEP) FIVE(STEP); STEP(5, Z5, Z13, Z31)
#define EIGHT(STEP) \
	STEP(0, Z0, Z8, (DI)); STEP(1, Z1, Z9, 64(DI)); STEP(2, Z2, Z10, 128(DI)); STEP(3, Z3, Z11, 192(DI)); \
	STEP(4, Z4, Z12, 256(DI)); STEP(5, Z5, Z13, 320(DI)); STEP(6, Z6, Z14, 384(DI)); STEP(7, Z7, Z15, 448(DI))

#define PROLOGUE \
	MOVQ            SweepJob_Reached(BX), SI;      \
	MOVQ            SweepJob_Sheet(BX), DI;        \
	LEAQ            (SI)(DI*8), DI;                \
	VBROADCASTI32X4 Board_towardRow(AX), Z16;      \
	VPBROADCASTQ    Board_towardBit(AX), Z17;      \
	VMOVDQU64       Board_towardColumn(AX), Z18;   \
	VPBROADCASTQ    Board_exit(AX), Z19;           \
	VPXORQ          Z20, Z20, Z20;                 \
	VPBROADCASTQ    (SweepJob_Shape+Shape_Free)(BX), Z21; \
	MOVL            $0x7f, CX;                     \
	VPBROADCASTB    CX, Z22;                       \
	KMOVB           (Board_below+1)(AX), K1;       \
	KMOVB           (Board_below+2)(AX), K2;       \
	KMOVB           (Board_below+3)(AX), K3;       \
	KMOVB           (Board_above+0)(AX), K4;       \
	KMOVB           (Board_above+1)(AX), K5;       \
	KMOVB           (Board_above+2)(AX), K6

#define LEGAL(row, reached, legal, old) \
	KMOVB    (SweepJob_Shape+Shape_Words+row)(BX), K7; \
	VPANDQ.Z (Board_apart+64*row)(AX), Z21, K7, legal; \
	VPXORQ   reached, reached, reached

#define SOURCE(row, reached, legal, old) VPORQ (64*row)(DX), reached, reached
#define UNITE_EIGHT EIGHT(SOURCE)
#define UNITE_PACKED VPORQ (DX), Z0, Z0; VPORQ 64(DX), Z2, Z2; VPORQ 128(DX), Z4, Z4; VPORQ 192(DX), Y5, Y5

#define UNITE_TIGHT VPORQ (DX), Z5, Z5; VPORQ 64(DX), Z13, Z13

#define ADD_SOURCES(UNITE) \
	MOVQ SweepJob_Count(BX), CX;         \
	JMP  test;                           \
source:                                  \
	MOVQ SweepJob_Sources(BX)(CX*8), DX; \
	LEAQ (SI)(DX*8), DX;                 \
	UNITE;                               \
test:                                    \
	DECQ CX;                             \
	JGE  source

#define TWO_LINES(from) PREFETCHT0 (from); PREFETCHT0 64(from)
#define FOUR_LINES(from) PREFETCHT0 (from); PREFETCHT0 64(from); PREFETCHT0 128(from); PREFETCHT0 192(from)
#define EIGHT_LINES(from) FOUR_LINES(from); ADDQ $256, from; FOUR_LINES(from)

// FETCH asks for the sheets of the later job: its sources, and at -1 its own.
#define FETCH(LINES) \
	MOVQ SweepJob_Next(BX), R12;              \
	MOVQ SweepJob_Count(R12), CX;             \
fetch:                                        \
	MOVQ (SweepJob_Sources-8)(R12)(CX*8), DX; \
	LEAQ (SI)(DX*8), DX;                      \
	LINES(DX);                                \
	DECQ CX;                                  \
	JGE  fetch

// A packed row is nine 32-bit lanes, so four vectors hold the rows like this:
//
//	0000000001111111 1122222222233333 3333444444444555 555555..
//
// They are stored just as they are loaded, or the next job would wait for the cache to
// read this sheet. SPLIT takes them in a, c, e and f, and brings a row to the front of each.
#define SPLIT(a, b, c, d, e, f) \
	VALIGND $9, a, c, b; VALIGND $11, c, e, d; VALIGND $13, e, f, f; VALIGND $2, c, c, c; VALIGND $4, e, e, e

#define JOIN \
	VALIGND $9, Z0, Z0, Z0; VALIGND $7, Z0, Z1, Z0;                          \
	VALIGND $9, Z1, Z1, Z1; VALIGND $9, Z1, Z2, Z2; VALIGND $5, Z2, Z3, Z2;  \
	VALIGND $9, Z3, Z3, Z3; VALIGND $9, Z3, Z4, Z4; VALIGND $3, Z4, Z5, Z4;  \
	VALIGND $3, Z5, Z5, Z5

// UNPACK leaves stray bytes in reached, where nothing is legal.
#define UNPACK(row, reached, legal, old) VPERMB reached, Z29, reached; VPERMB old, Z29, old; VPANDQ legal, old, old
#define PACK(row, reached, legal, old)   VPERMB reached, Z30, reached

// A sheet that is packed by fives is two vectors: the sources' in Z5 and Z13, and its own in Z29 and Z30.
#define UNPACK_TIGHT(row, reached, legal, old) \
	VMOVDQU64 ·unpackTight+(64*row)(SB), reached; \
	VMOVDQA64 reached, old;                       \
	VPERMI2B  Z13, Z5, reached;                   \
	VPERMI2B  Z30, Z29, old;                      \
	VPANDQ    legal, old, old

// PACK_TIGHT puts a row into so many bytes of half of the sheet.
#define PACK_TIGHT(reached, first, bytes, places, half) \
	MOVQ   $(((1<<bytes)-1)<<first), CX; \
	KMOVQ  CX, K7;                       \
	VPERMB reached, places, K7, half

#define STORE_TIGHT \
	VMOVDQU64 ·packTight(SB), Z5;    \
	VMOVDQU64 ·packTight+64(SB), Z13; \
	PACK_TIGHT(Z0, 0, 25, Z5, Z29); PACK_TIGHT(Z1, 25, 25, Z5, Z29); PACK_TIGHT(Z2, 50, 14, Z5, Z29); \
	PACK_TIGHT(Z2, 0, 11, Z13, Z30); PACK_TIGHT(Z3, 11, 25, Z13, Z30); PACK_TIGHT(Z4, 36, 25, Z13, Z30); \
	VMOVDQU64 Z29, (DI);             \
	VMOVDQU64 Z30, 64(DI)

// BEGIN adds the old row, the seeds, and any move of piece 1 or any sideways move of
// piece 2.
#define BEGIN(row, reached, legal, old) \
	VMOVDQU64  old, Z27;                         \
	VPSLLQ     $8, Z27, Z24;                     \
	VPSRLQ     $8, Z27, Z25;                     \
	VPADDB     Z27, Z27, Z26;                    \
	VPTERNLOGQ A_OR_B_OR_C, Z26, Z25, Z24;       \
	VALIGNQ    $1, Z27, Z20, Z25;                \
	VALIGNQ    $7, Z20, Z27, Z26;                \
	VPTERNLOGQ A_OR_B_OR_C, Z26, Z25, Z24;       \
	VPSRLQ     $1, Z27, Z25;                     \
	VPTERNLOGQ A_OR_B_AND_C, Z22, Z25, Z24;      \
	VPTERNLOGQ A_OR_B_OR_C, Z27, Z24, reached;   \
	KMOVB      (SweepJob_Seeds+row)(BX), K7;     \
	VPORQ      Z19, reached, K7, reached

// VERTICAL adds piece 2's moves between two rows, both ways.
#define VERTICAL(upper, oldUpper, lower, oldLower) VPORQ oldLower, upper, upper; VPORQ oldUpper, lower, lower

#define MASK(row, reached, legal, old) VPANDQ legal, reached, reached

// OUTWARD leaves in Z24 one step outward for piece 1, or sideways for piece 2.
#define OUTWARD(reached) \
	VPSHUFB        Z16, reached, Z24;     \
	VGF2P8AFFINEQB $0, Z17, reached, Z25; \
	VPERMQ         reached, Z18, Z26;     \
	VPTERNLOGQ     A_OR_B_OR_C, Z26, Z25, Z24

#define GAIN(reached, legal) \
	VPTERNLOGQ A_AND_B_NOT_C, reached, legal, Z24; \
	VPORQ      Z24, reached, reached;              \
	VPORQ      Z24, Z23, Z23

#define SPREAD_DOWN(upper, reached, legal) OUTWARD(reached); VPORQ upper, Z24, Z24; GAIN(reached, legal)

#define SPREAD_FIVE \
	VPXORQ Z23, Z23, Z23; \
	OUTWARD(Z0); VPORQ Z1, Z24, K4, Z24; GAIN(Z0, Z8); \
	OUTWARD(Z1); VPORQ Z2, Z24, K5, Z24; VPORQ Z0, Z24, K1, Z24; GAIN(Z1, Z9); \
	OUTWARD(Z2); VPORQ Z3, Z24, K6, Z24; VPORQ Z1, Z24, K2, Z24; GAIN(Z2, Z10); \
	OUTWARD(Z3); VPORQ Z2, Z24, K3, Z24; GAIN(Z3, Z11); \
	SPREAD_DOWN(Z3, Z4, Z12)
#define SPREAD_SIX SPREAD_FIVE; SPREAD_DOWN(Z4, Z5, Z13)

// LOG appends a row to the entry at R8; R9 and R10 gather its heads.
#define LOG(row, reached, legal, old) \
	VPCMPQ        $4, old, reached, K1;            \
	VPCMPQ        $4, legal, reached, K1, K2;      \
	VPTERNLOGQ    A_OR_B_XOR_C, legal, reached, Z23; \
	VPCOMPRESSQ.Z reached, K2, Z24;                \
	VMOVDQU64     Z24, (R8);                       \
	KMOVB         K1, CX;                          \
	KMOVB         K2, DX;                          \
	POPCNTL       DX, R11;                         \
	LEAQ          (R8)(R11*8), R8;                 \
	SHLQ          $(8*row), CX;                    \
	SHLQ          $(8*row), DX;                    \
	ORQ           CX, R9;                          \
	ORQ           DX, R10

#define STORE(row, reached, legal, old) VMOVDQU64 reached, old
#define STORE_EIGHT EIGHT(STORE)
#define STORE_PACKED SIX(PACK); JOIN; VMOVDQU64 Z0, (DI); VMOVDQU64 Z2, 64(DI); VMOVDQU64 Z4, 128(DI); VMOVDQU Y5, 192(DI)

// EPILOGUE asks for the journal's next lines too. It sets the zero flag if the sheet is complete.
#define EPILOGUE(ROWS, KEEP) \
	MOVQ     SweepJob_Log(BX), SI; \
	LEAQ     16(SI), R8;           \
	PREFETCHT0 1024(SI);           \
	PREFETCHT0 1088(SI);           \
	XORL     R9, R9;               \
	XORL     R10, R10;             \
	ROWS(LOG);                     \
	KEEP;                          \
	MOVQ     R9, (SI);             \
	MOVQ     R10, 8(SI);           \
	VPTESTMQ Z23, Z23, K7;         \
	VZEROUPPER;                    \
	KORTESTB K7, K7

// func sweepFiveAVX512(b *Board, job *SweepJob) bool
TEXT ·sweepFiveAVX512(SB), NOSPLIT, $0-17
	MOVQ      b+0(FP), AX
	MOVQ      job+8(FP), BX
	PROLOGUE
	FIVE(LEGAL)
	VPXORQ    Z5, Z5, Z5
	VPXORQ    Z13, Z13, Z13
	ADD_SOURCES(UNITE_TIGHT)
	FETCH(TWO_LINES)
	VMOVDQU64 (DI), Z29
	VMOVDQU64 64(DI), Z30
	FIVE(UNPACK_TIGHT)
	FIVE(BEGIN)
	VERTICAL(Z0, Z6, Z1, Z7); VERTICAL(Z1, Z7, Z2, Z14); VERTICAL(Z2, Z14, Z3, Z15); VERTICAL(Z3, Z15, Z4, Z28)
	FIVE(MASK)

spread:
	SPREAD_FIVE
	VPTESTMQ Z23, Z23, K7
	KORTESTB K7, K7
	JNZ      spread
	EPILOGUE(FIVE, STORE_TIGHT)
	SETEQ    ret+16(FP)
	RET

// func sweepSixAVX512(b *Board, job *SweepJob) bool
TEXT ·sweepSixAVX512(SB), NOSPLIT, $0-17
	MOVQ      b+0(FP), AX
	MOVQ      job+8(FP), BX
	PROLOGUE
	VMOVDQU64 ·unpackRow(SB), Z29
	VMOVDQU64 ·packRow(SB), Z30
	SIX(LEGAL)
	ADD_SOURCES(UNITE_PACKED)
	FETCH(FOUR_LINES)
	VMOVDQU64 (DI), Z6
	VMOVDQU64 64(DI), Z14
	VMOVDQU64 128(DI), Z28
	VMOVDQU64 192(DI), Y31
	SPLIT(Z0, Z1, Z2, Z3, Z4, Z5)
	SPLIT(Z6, Z7, Z14, Z15, Z28, Z31)
	SIX(UNPACK)
	SIX(BEGIN)
	VERTICAL(Z0, Z6, Z1, Z7); VERTICAL(Z1, Z7, Z2, Z14); VERTICAL(Z2, Z14, Z3, Z15)
	VERTICAL(Z3, Z15, Z4, Z28); VERTICAL(Z4, Z28, Z5, Z31)
	SIX(MASK)

spread:
	SPREAD_SIX
	VPTESTMQ Z23, Z23, K7
	KORTESTB K7, K7
	JNZ      spread
	EPILOGUE(SIX, STORE_PACKED)
	SETEQ    ret+16(FP)
	RET

// func sweepEightAVX512(b *Board, job *SweepJob) bool
TEXT ·sweepEightAVX512(SB), NOSPLIT, $0-17
	MOVQ b+0(FP), AX
	MOVQ job+8(FP), BX
	PROLOGUE
	EIGHT(LEGAL)
	ADD_SOURCES(UNITE_EIGHT)
	FETCH(EIGHT_LINES)
	EIGHT(BEGIN)
	VERTICAL(Z0, (DI), Z1, 64(DI)); VERTICAL(Z1, 64(DI), Z2, 128(DI)); VERTICAL(Z2, 128(DI), Z3, 192(DI))
	VERTICAL(Z3, 192(DI), Z4, 256(DI)); VERTICAL(Z4, 256(DI), Z5, 320(DI)); VERTICAL(Z5, 320(DI), Z6, 384(DI))
	VERTICAL(Z6, 384(DI), Z7, 448(DI))
	EIGHT(MASK)

spread:
	SPREAD_SIX
	SPREAD_DOWN(Z5, Z6, Z14)
	SPREAD_DOWN(Z6, Z7, Z15)
	VPTESTMQ Z23, Z23, K7
	KORTESTB K7, K7
	JNZ      spread
	EPILOGUE(EIGHT, STORE_EIGHT)
	SETEQ    ret+16(FP)
	RET

#define FILL_WORD  VMOVDQU64 Z0, (DI)(CX*1)
#define BLEND_WORD KMOVQ 16(SI), K1; VMOVDQU8 Z0, K1, (DI)(CX*1)

// func scatterAVX512(entry *Entry, value byte, sheet *Bytes)
TEXT ·scatterAVX512(SB), NOSPLIT, $0-24
	MOVQ         entry+0(FP), SI
	MOVBLZX      value+8(FP), AX
	MOVQ         sheet+16(FP), DI
	VPBROADCASTB AX, Z0
	SCATTER(FILL_WORD, BLEND_WORD)
	RET

// func residualsAVX512(b *Board, job *ResidualJob) index.Set
TEXT ·residualsAVX512(SB), NOSPLIT, $0-24
	MOVQ      b+0(FP), AX
	MOVQ      job+8(FP), BX
	MOVQ      ResidualJob_Sheet(BX), SI
	MOVQ      ResidualJob_Base(BX), DI
	VMOVDQU64 (DI), Z0
	MOVQ      Board_exit(AX), R9
	ANDNQ     (ResidualJob_Shape+Shape_Free)(BX), R9, R9
	XORL      R10, R10
	MOVQ      (ResidualJob_Shape+Shape_Words)(BX), R8

	FOR_EACH(R8, word, done)
	MOVQ         CX, DX
	SHLQ         $6, DX
	VPBROADCASTB (DI)(CX*1), Z1
	VPMAXUB      Z0, Z1, Z1
	MOVQ         ResidualJob_Count(BX), R11
	TESTQ        R11, R11
	JZ           subtract

other:
	MOVQ    (ResidualJob_Others-8)(BX)(R11*8), R12
	VPMAXUB (R12)(DX*1), Z1, Z1
	DECQ    R11
	JNZ     other

subtract:
	VMOVDQU64 (SI)(DX*1), Z2
	VPSUBB    Z1, Z2, Z2
	VMOVDQU64 Z2, ResidualJob_Residuals(BX)(DX*1)
	VPTESTMB  Z2, Z2, K1
	KMOVQ     K1, R11
	BLSIQ     R8, R12
	ANDQ      R9, R11
	ANDQ      Board_apart(AX)(CX*8), R11
	MOVQ      R11, ResidualJob_Marks(BX)(CX*8)
	CMOVQEQ   R11, R12
	ORQ       R12, R10
	NEXT(R8, word)

done:
	MOVQ R10, ret+16(FP)
	VZEROUPPER
	RET

// func gatherAVX512(b *Board, job *GatherJob)
TEXT ·gatherAVX512(SB), NOSPLIT, $0-16
	MOVQ         b+0(FP), AX
	MOVQ         job+8(FP), BX
	MOVQ         GatherJob_Sheet(BX), SI
	VPBROADCASTB GatherJob_Steps(BX), Z0
	VPADDB       Board_Steps(AX), Z0, Z0
	MOVQ         Board_exit(AX), R9
	ANDNQ        (GatherJob_Shape+Shape_Free)(BX), R9, R9
	MOVQ         GatherJob_Distances(BX), DI
	ADDQ         (GatherJob_Distances+8)(BX), DI
	MOVQ         GatherJob_StartDistances(BX), R10
	MOVQ         GatherJob_StartDetours(BX), R11
	MOVQ         (GatherJob_StartDetours+8)(BX), R12
	MOVQ         GatherJob_Starts(BX), R13
	MOVQ         (GatherJob_Shape+Shape_Words)(BX), R8

	FOR_EACH(R8, word, done)
	MOVQ          Board_apart(AX)(CX*8), DX
	ANDQ          R9, DX
	KMOVQ         DX, K1
	POPCNTQ       DX, DX
	VPBROADCASTB  Board_Steps(AX)(CX*1), Z2
	VPADDB        Z0, Z2, Z2
	MOVQ          CX, R14
	SHLQ          $6, R14
	VMOVDQU64     (SI)(R14*1), Z1
	VPADDB        Z1, Z2, Z2
	VPADDUSB      Z1, Z2, Z2
	VPCOMPRESSB   Z1, K1, Z1
	VPCOMPRESSB   Z2, K1, Z2
	VMOVDQU64     Z2, (DI)
	VMOVDQU64     Z2, (R10)(R12*1)
	VMOVDQU64     Z1, (R11)(R12*1)
	ADDQ          DX, DI
	ADDQ          R12, DX
	BTQ           CX, R13
	CMOVQCS       DX, R12
	NEXT(R8, word)

done:
	SUBQ GatherJob_Distances(BX), DI
	MOVQ DI, (GatherJob_Distances+8)(BX)
	MOVQ R12, (GatherJob_StartDistances+8)(BX)
	MOVQ R12, (GatherJob_StartDetours+8)(BX)
	VZEROUPPER
	RET
