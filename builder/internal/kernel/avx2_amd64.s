#include "go_asm.h"
#include "textflag.h"
#include "scalar_amd64.h"

// A bit for each of a row's eight words.
DATA laneBits<>+0(SB)/8, $1
DATA laneBits<>+8(SB)/8, $2
DATA laneBits<>+16(SB)/8, $4
DATA laneBits<>+24(SB)/8, $8
DATA laneBits<>+32(SB)/8, $16
DATA laneBits<>+40(SB)/8, $32
DATA laneBits<>+48(SB)/8, $64
DATA laneBits<>+56(SB)/8, $128
GLOBL laneBits<>(SB), RODATA|NOPTR, $64

// A shuffle that repeats each of a word's rows eight times.
DATA eachRow<>+0(SB)/8, $0x0000000000000000
DATA eachRow<>+8(SB)/8, $0x0101010101010101
DATA eachRow<>+16(SB)/8, $0x0202020202020202
DATA eachRow<>+24(SB)/8, $0x0303030303030303
DATA eachRow<>+32(SB)/8, $0x0404040404040404
DATA eachRow<>+40(SB)/8, $0x0505050505050505
DATA eachRow<>+48(SB)/8, $0x0606060606060606
DATA eachRow<>+56(SB)/8, $0x0707070707070707
GLOBL eachRow<>(SB), RODATA|NOPTR, $64

// Four packed words are six 32-bit lanes. These take three to each half of a vector, and back.
DATA partLanes<>+0(SB)/8, $0x0505040302020100
GLOBL partLanes<>(SB), RODATA|NOPTR, $8
DATA joinLanes<>+0(SB)/8, $0x0606060504020100
GLOBL joinLanes<>(SB), RODATA|NOPTR, $8

// Sweep takes piece 2's rows nearest the exit first and in place, as the plain
// kernel takes words. A row is two vectors. Only the rows that lack a placement are
// swept, and only those that gain one are logged.
//
//	Y0, Y1  reached    Y8   towardRow   Y11  right    Y14  zero
//	Y2, Y3  legal      Y9   towardLow   Y12  Free     Y15  0x7f in each byte
//	Y4-Y7   scratch    Y10  left        Y13  the exit's bit
//
// The frame keeps the old sheet, the legal one, the union of the sources, and the
// sheet itself if it is a packed one.
#define OLD      0
#define LEGAL    512
#define MOVED    1024
#define UNPACKED 1536

// The sources are added up in registers: six rows at once, then two more if there are.
#define SIX_ROWS(STEP) \
	STEP(0, Y0, Y1); STEP(1, Y2, Y3); STEP(2, Y4, Y5); STEP(3, Y6, Y7); STEP(4, Y8, Y9); STEP(5, Y10, Y11)
#define TWO_ROWS(STEP) STEP(6, Y0, Y1); STEP(7, Y2, Y3)
#define EMPTY(row, low, high) VPXOR low, low, low; VPXOR high, high, high
#define UNITE(row, low, high) VPOR (64*row)(DX), low, low; VPOR (64*row+32)(DX), high, high
#define STORE(row, low, high) VMOVDQU low, (64*row)(R8); VMOVDQU high, (64*row+32)(R8)

#define UNITE_PACKED(row, low, high) VPOR (const_packedRow*row)(DX), low, low; VPOR (const_packedRow*row+24)(DX), high, high
#define UNPACK(row, low, high)       VPERMD low, Y12, low; VPSHUFB Y13, low, low; VPSHUFB Y14, high, high; STORE(row, low, high)

// A sheet that is packed by fives is four vectors, and is added up as it lies. A row is
// unpacked as two pairs of words, and a fifth that ends an 8-byte load.
#define TWO_LINES(STEP) STEP(0, Y0, Y1); STEP(1, Y2, Y3)
#define FIVE_ROWS(STEP) STEP(0); STEP(1); STEP(2); STEP(3); STEP(4)
#define UNPACK_TIGHT(row) \
	VMOVDQU     (const_tightRow*row)(DX), X0;            \
	VINSERTI128 $1, (const_tightRow*row+10)(DX), Y0, Y0; \
	VPSHUFB     Y13, Y0, Y0;                             \
	VMOVQ       (const_tightRow*row+17)(DX), X1;         \
	VPSRLQ      $24, X1, X1;                             \
	STORE(row, Y0, Y1)

#define ADD_SOURCES(ROWS, STEP, again, test) \
	ROWS(EMPTY);                          \
	MOVQ SweepJob_Count(BX), CX;          \
	JMP  test;                            \
again:                                    \
	MOVQ SweepJob_Sources(BX)(CX*8), DX;  \
	LEAQ (SI)(DX*8), DX;                  \
	ROWS(STEP);                           \
test:                                     \
	DECQ CX;                              \
	JGE  again

// FETCH asks for one more of the sheets of the later job, R12: source R11, where -1 is
// its own. Asked for all at once, most would be dropped, so this is done row by row.
#define FETCH \
	MOVQ       SweepJob_Sources(R12)(R11*8), DX; \
	LEAQ       (SI)(DX*8), DX;                   \
	PREFETCHT0 (DX);                             \
	PREFETCHT0 64(DX);                           \
	CMPQ       R13, $const_tightSide;            \
	JLE        9(PC);                            \
	PREFETCHT0 128(DX);                          \
	PREFETCHT0 192(DX);                          \
	CMPQ       R13, $const_packedSide;           \
	JLE        5(PC);                            \
	PREFETCHT0 256(DX);                          \
	PREFETCHT0 320(DX);                          \
	PREFETCHT0 384(DX);                          \
	PREFETCHT0 448(DX);                          \
	LEAQ       1(R11), DX;                       \
	CMPQ       DX, SweepJob_Count(R12);          \
	CMOVQLT    DX, R11

// LANES fills the words of out whose bits are set in the byte repeated in bits.
#define LANES(half, bits, out) \
	VPAND    laneBits<>+(32*half)(SB), bits, out; \
	VPCMPEQQ laneBits<>+(32*half)(SB), out, out

// BEGIN adds to a half row any move of piece 1, and the seeds, which are in Y7.
#define BEGIN(half, reached) \
	VPSLLQ $8, reached, Y4;      \
	VPSRLQ $8, reached, Y5;      \
	VPOR   Y5, Y4, Y4;           \
	VPADDB reached, reached, Y5; \
	VPOR   Y5, Y4, Y4;           \
	VPSRLQ $1, reached, Y5;      \
	VPAND  Y15, Y5, Y5;          \
	VPOR   Y5, Y4, Y4;           \
	LANES(half, Y7, Y5);         \
	VPAND  Y13, Y5, Y5;          \
	VPOR   Y5, Y4, Y4;           \
	VPOR   Y4, reached, reached

// GAIN adds to gain one step outward for piece 1, and keeps what is new and legal.
#define GAIN(reached, legal, gain) \
	VPSHUFB Y8, reached, Y6;     \
	VPOR    Y6, gain, gain;      \
	VPSRLQ  $1, reached, Y6;     \
	VPAND   Y10, Y6, Y6;         \
	VPSLLQ  $1, reached, Y7;     \
	VPAND   Y11, Y7, Y7;         \
	VPOR    Y7, Y6, Y6;          \
	VPOR    Y6, gain, gain;      \
	VPANDN  legal, reached, Y6;  \
	VPAND   Y6, gain, gain;      \
	VPOR    gain, reached, reached

// LOG appends the four words from CX on to the entry at R8. R9 and R10 gather its heads.
#define LOG \
	VMOVDQU   (DI)(CX*8), Y0;          \
	VPCMPEQQ  OLD(SP)(CX*8), Y0, Y1;   \
	VPCMPEQQ  LEGAL(SP)(CX*8), Y0, Y2; \
	VMOVMSKPD Y1, AX;                  \
	VMOVMSKPD Y2, DX;                  \
	XORL      $15, AX;                 \
	XORL      $15, DX;                 \
	ORL       DX, R15;                 \
	ANDL      AX, DX;                  \
	SHLXQ     CX, AX, AX;              \
	ORQ       AX, R9;                  \
	SHLXQ     CX, DX, AX;              \
	ORQ       AX, R10;                 \
	POPCNTL   DX, AX;                  \
	SHLL      $5, DX;                  \
	VMOVDQU   (BX)(DX*1), Y1;          \
	VPERMD    Y0, Y1, Y0;              \
	VMOVDQU   Y0, (R8);                \
	LEAQ      (R8)(AX*8), R8

// PACK_ROW and PACK_TIGHT spill over into the next row, which is written after them.
#define PACK_ROW(row, low, high) \
	VMOVDQU (64*row)(DI), Y0;              \
	VMOVDQU (64*row+32)(DI), X1;           \
	VPSHUFB Y13, Y0, Y0;                   \
	VPSHUFB X13, X1, X1;                   \
	VPERMD  Y0, Y12, Y0;                   \
	VMOVDQU Y0, (const_packedRow*row)(DX); \
	VMOVDQU X1, (const_packedRow*row+24)(DX)

#define PACK_TIGHT(row) \
	VMOVDQU      (64*row)(DI), Y0;                    \
	VMOVQ        (64*row+32)(DI), X1;                 \
	VPSHUFB      Y13, Y0, Y0;                         \
	VMOVDQU      X0, (const_tightRow*row)(DX);        \
	VEXTRACTI128 $1, Y0, (const_tightRow*row+10)(DX); \
	VMOVQ        X1, (const_tightRow*row+20)(DX)

// func sweepAVX2(b *Board, job *SweepJob) bool
TEXT ·sweepAVX2(SB), 0, $1920-17
	MOVQ           b+0(FP), AX
	MOVQ           job+8(FP), BX
	MOVQ           SweepJob_Reached(BX), SI
	MOVQ           SweepJob_Sheet(BX), DI
	LEAQ           (SI)(DI*8), DI
	MOVQ           Board_size(AX), R13
	MOVQ           SweepJob_Next(BX), R12
	MOVQ           $-1, R11
	LEAQ           MOVED(SP), R8
	CMPQ           R13, $const_packedSide
	JLT            tight
	JEQ            packed
	ADD_SOURCES(SIX_ROWS, UNITE, uniteSix, unitedSix)
	SIX_ROWS(STORE)
	ADD_SOURCES(TWO_ROWS, UNITE, uniteTwo, unitedTwo)
	TWO_ROWS(STORE)
	JMP            united

tight:
	VBROADCASTI128 ·unpackTight(SB), Y13
	ADD_SOURCES(TWO_LINES, UNITE, uniteTight, unitedTight)
	LEAQ           OLD(SP), R8 // which is free until the rows are swept
	TWO_LINES(STORE)
	MOVQ           DI, DX
	LEAQ           UNPACKED(SP), DI
	MOVQ           DI, R8
	FIVE_ROWS(UNPACK_TIGHT)
	LEAQ           OLD(SP), DX
	LEAQ           MOVED(SP), R8
	FIVE_ROWS(UNPACK_TIGHT)
	JMP            united

packed:
	VPMOVZXBD      partLanes<>(SB), Y12
	VBROADCASTI128 ·unpackRow(SB), Y13
	VPCMPEQB       Y14, Y14, Y14
	VINSERTI128    $0, X13, Y14, Y14 // a packed row has no last two words
	ADD_SOURCES(SIX_ROWS, UNITE_PACKED, unitePacked, unitedPacked)
	SIX_ROWS(UNPACK)
	MOVQ           DI, DX
	LEAQ           UNPACKED(SP), DI
	MOVQ           DI, R8
	SIX_ROWS(EMPTY)
	SIX_ROWS(UNITE_PACKED)
	SIX_ROWS(UNPACK)

united:
	FETCH
	VBROADCASTI128 Board_towardRow(AX), Y8
	VMOVDQU        Board_towardLow(AX), Y9
	VPBROADCASTQ   Board_left(AX), Y10
	VPBROADCASTQ   Board_right(AX), Y11
	VPBROADCASTQ   (SweepJob_Shape+Shape_Free)(BX), Y12
	VPBROADCASTQ   Board_exit(AX), Y13
	VPXOR          Y14, Y14, Y14
	MOVL           $0x7f, CX
	VMOVD          CX, X15
	VPBROADCASTB   X15, Y15

	// R8 gathers the rows to sweep, by their place in rowOrder.
	XORL R8, R8
	MOVQ R13, CX

legal:
	FETCH
	MOVBLZX      (Board_rowOrder-1)(AX)(CX*1), R9
	VPBROADCASTB (SweepJob_Shape+Shape_Words)(BX)(R9*1), Y7
	SHLQ         $6, R9
	LANES(0, Y7, Y2)
	LANES(1, Y7, Y3)
	VPAND        Y12, Y2, Y2
	VPAND        Y12, Y3, Y3
	VPAND        Board_apart(AX)(R9*1), Y2, Y2
	VPAND        (Board_apart+32)(AX)(R9*1), Y3, Y3
	VMOVDQU      Y2, LEGAL(SP)(R9*1)
	VMOVDQU      Y3, (LEGAL+32)(SP)(R9*1)
	VPCMPEQQ     (DI)(R9*1), Y2, Y2
	VPCMPEQQ     32(DI)(R9*1), Y3, Y3
	VPAND        Y2, Y3, Y2
	VMOVMSKPD    Y2, DX
	CMPL         DX, $15
	ADCL         R8, R8
	DECQ         CX
	JNZ          legal

	// R14 gathers the rows that change, and R15 whatever is left incomplete.
	XORL  R14, R14
	XORL  R15, R15
	TESTL R8, R8
	JZ    swept

row:
	FETCH
	TZCNTL  R8, CX
	MOVBLZX Board_rowOrder(AX)(CX*1), R9
	MOVQ    R9, R10
	SHLQ    $6, R10
	VMOVDQU (DI)(R10*1), Y0
	VMOVDQU 32(DI)(R10*1), Y1
	VMOVDQU Y0, OLD(SP)(R10*1)
	VMOVDQU Y1, (OLD+32)(SP)(R10*1)

	// Piece 2's sideways moves, into Y2 and Y3 until the legal words are reloaded.
	VPERMQ   $0x39, Y0, Y4         // 1 2 3 0
	VPERMQ   $0x39, Y1, Y5         // 5 6 7 4
	VPBLENDD $0xc0, Y5, Y4, Y2     // 1 2 3 4
	VPBLENDD $0xc0, Y14, Y5, Y3    // 5 6 7 -
	VPERMQ   $0x93, Y0, Y4         // 3 0 1 2
	VPERMQ   $0x93, Y1, Y5         // 7 4 5 6
	VPBLENDD $0x03, Y4, Y5, Y5     // 3 4 5 6
	VPBLENDD $0x03, Y14, Y4, Y4    // - 0 1 2
	VPOR     Y4, Y2, Y2
	VPOR     Y5, Y3, Y3

	VPBROADCASTB SweepJob_Seeds(BX)(R9*1), Y7
	BEGIN(0, Y0)
	BEGIN(1, Y1)
	VPOR         MOVED(SP)(R10*1), Y2, Y2
	VPOR         (MOVED+32)(SP)(R10*1), Y3, Y3
	TESTQ R9, R9
	JZ    below
	VPOR  -64(DI)(R10*1), Y0, Y0
	VPOR  -32(DI)(R10*1), Y1, Y1

below:
	LEAQ 1(R9), DX
	CMPQ DX, R13
	JEQ  mask
	VPOR 64(DI)(R10*1), Y0, Y0
	VPOR 96(DI)(R10*1), Y1, Y1

mask:
	VPOR    Y2, Y0, Y0
	VPOR    Y3, Y1, Y1
	VMOVDQU LEGAL(SP)(R10*1), Y2
	VMOVDQU (LEGAL+32)(SP)(R10*1), Y3
	VPAND   Y2, Y0, Y0
	VPAND   Y3, Y1, Y1
	VPXOR   (DI)(R10*1), Y0, Y4
	VPXOR   32(DI)(R10*1), Y1, Y5
	VPOR    Y4, Y5, Y4
	VPTEST  Y4, Y4
	JNZ     spread
	INCL    R15
	JMP     next

spread:
	// The exit is in the first half, so the second always spreads rightward.
	VPERMD   Y0, Y9, Y4
	VPBLENDD $0xc0, Y0, Y1, Y5
	VPERMQ   $0x93, Y5, Y5
	GAIN(Y0, Y2, Y4)
	GAIN(Y1, Y3, Y5)
	VPOR     Y5, Y4, Y4
	VPTEST   Y4, Y4
	JNZ      spread
	VMOVDQU  Y0, (DI)(R10*1)
	VMOVDQU  Y1, 32(DI)(R10*1)
	BTSL     R9, R14

next:
	BLSRL R8, R8
	JNZ   row

swept:
	TESTL          R14, R14
	JZ             stored
	MOVQ           SweepJob_Sheet(BX), DX
	LEAQ           (SI)(DX*8), DX
	CMPQ           R13, $const_packedSide
	JGT            stored
	JEQ            pack
	VBROADCASTI128 ·packTight(SB), Y13
	FIVE_ROWS(PACK_TIGHT)
	JMP            stored

pack:
	VPMOVZXBD      joinLanes<>(SB), Y12
	VBROADCASTI128 ·packRow(SB), Y13
	SIX_ROWS(PACK_ROW)

stored:
	MOVQ  SweepJob_Log(BX), R8
	ADDQ  $16, R8
	LEAQ  ·packWords(SB), BX
	XORL  R9, R9
	XORL  R10, R10
	TESTL R14, R14
	JZ    done

log:
	FETCH
	TZCNTL R14, CX
	SHLL   $3, CX
	LOG
	ADDL   $4, CX
	LOG
	BLSRL  R14, R14
	JNZ    log

done:
	MOVQ  job+8(FP), BX
	MOVQ  SweepJob_Log(BX), SI
	MOVQ  R9, (SI)
	MOVQ  R10, 8(SI)
	TESTL R15, R15
	SETEQ ret+16(FP)
	VZEROUPPER
	RET

// BLEND writes Y0 over the bytes of half a word whose bits are set in Y1.
#define BLEND(half, rows) \
	VPSHUFB   rows, Y1, Y2;               \
	VPAND     Y5, Y2, Y2;                 \
	VPCMPEQB  Y5, Y2, Y2;                 \
	VMOVDQU   (32*half)(DI)(CX*1), Y6;    \
	VPBLENDVB Y2, Y0, Y6, Y6;             \
	VMOVDQU   Y6, (32*half)(DI)(CX*1)

#define FILL_WORD  VMOVDQU Y0, (DI)(CX*1); VMOVDQU Y0, 32(DI)(CX*1)
#define BLEND_WORD VPBROADCASTQ 16(SI), Y1; BLEND(0, Y3); BLEND(1, Y4)

// func scatterAVX2(entry *Entry, value byte, sheet *Bytes)
TEXT ·scatterAVX2(SB), NOSPLIT, $0-24
	MOVQ         entry+0(FP), SI
	MOVBLZX      value+8(FP), AX
	MOVQ         sheet+16(FP), DI
	VMOVD        AX, X0
	VPBROADCASTB X0, Y0
	VMOVDQU      eachRow<>+0(SB), Y3
	VMOVDQU      eachRow<>+32(SB), Y4
	MOVQ         $0x8040201008040201, AX
	VMOVQ        AX, X5
	VPBROADCASTQ X5, Y5
	SCATTER(FILL_WORD, BLEND_WORD)
	RET

// SUBTRACT stores half a word's residuals, and sets a bit in zeros for each 0.
#define SUBTRACT(half, predicted, zeros) \
	VMOVDQU   (32*half)(SI)(DX*1), Y4;                      \
	VPSUBB    predicted, Y4, Y4;                            \
	VMOVDQU   Y4, (ResidualJob_Residuals+32*half)(BX)(DX*1); \
	VPCMPEQB  Y5, Y4, Y4;                                   \
	VPMOVMSKB Y4, zeros

// func residualsAVX2(b *Board, job *ResidualJob) index.Set
TEXT ·residualsAVX2(SB), NOSPLIT, $0-24
	MOVQ    b+0(FP), AX
	MOVQ    job+8(FP), BX
	MOVQ    ResidualJob_Sheet(BX), SI
	MOVQ    ResidualJob_Base(BX), DI
	VMOVDQU (DI), Y0
	VMOVDQU 32(DI), Y1
	VPXOR   Y5, Y5, Y5
	MOVQ    Board_exit(AX), R9
	ANDNQ   (ResidualJob_Shape+Shape_Free)(BX), R9, R9
	XORL    R10, R10
	MOVQ    (ResidualJob_Shape+Shape_Words)(BX), R8

	FOR_EACH(R8, word, done)
	MOVQ         CX, DX
	SHLQ         $6, DX
	VPBROADCASTB (DI)(CX*1), Y3
	VPMAXUB      Y0, Y3, Y2
	VPMAXUB      Y1, Y3, Y3
	MOVQ         ResidualJob_Count(BX), R11
	TESTQ        R11, R11
	JZ           subtract

other:
	MOVQ    (ResidualJob_Others-8)(BX)(R11*8), R12
	VPMAXUB (R12)(DX*1), Y2, Y2
	VPMAXUB 32(R12)(DX*1), Y3, Y3
	DECQ    R11
	JNZ     other

subtract:
	SUBTRACT(0, Y2, R11)
	SUBTRACT(1, Y3, R12)
	SHLQ    $32, R12
	ORQ     R12, R11
	BLSIQ   R8, R12
	ANDNQ   R9, R11, R11
	ANDQ    Board_apart(AX)(CX*8), R11
	MOVQ    R11, ResidualJob_Marks(BX)(CX*8)
	CMOVQEQ R11, R12
	ORQ     R12, R10
	NEXT(R8, word)

done:
	MOVQ R10, ret+16(FP)
	VZEROUPPER
	RET

// PACK closes up the positions of two rows, the low bytes of R9, in the three streams.
// The second row's shuffle slides up to where the first one's ends.
#define PACK(rows, distances) \
	MOVBLZX R9, DX;                  \
	SHRQ    $8, R9;                  \
	MOVBLZX R9, R14;                 \
	SHRQ    $8, R9;                  \
	VMOVQ   (R13)(DX*8), X6;         \
	VMOVQ   2048(R13)(R14*8), X7;    \
	POPCNTL DX, DX;                  \
	POPCNTL R14, R14;                \
	ADDL    DX, R14;                 \
	NEGQ    DX;                      \
	VPSHUFB 8(R15)(DX*1), X7, X7;    \
	VPOR    X7, X6, X6;              \
	VMOVDQU (16*rows)(CX), X4;       \
	VPSHUFB X6, distances, X5;       \
	VPSHUFB X6, X4, X4;              \
	VMOVDQU X5, (DI)(SI*1);          \
	VMOVDQU X5, (R10)(SI*1);         \
	VMOVDQU X4, (R11)(SI*1);         \
	ADDQ    R14, SI

// Read from n bytes before its 0, this is the shuffle that slides eight bytes up by n.
DATA slide<>+0(SB)/8, $0x8080808080808080
DATA slide<>+8(SB)/8, $0x0706050403020100
DATA slide<>+16(SB)/8, $0x8080808080808080
GLOBL slide<>(SB), RODATA|NOPTR, $24

// Gather appends a word to DI, and to the starts' streams at R10 and R11, which move
// on only for a word of starts.
//
// func gatherAVX2(b *Board, job *GatherJob)
TEXT ·gatherAVX2(SB), NOSPLIT, $0-16
	MOVQ         b+0(FP), AX
	MOVQ         job+8(FP), BX
	VPBROADCASTB GatherJob_Steps(BX), Y1
	VPADDB       Board_Steps(AX), Y1, Y0
	VPADDB       (Board_Steps+32)(AX), Y1, Y1
	MOVQ         GatherJob_Distances(BX), DI
	ADDQ         (GatherJob_Distances+8)(BX), DI
	MOVQ         GatherJob_StartDistances(BX), R10
	ADDQ         (GatherJob_StartDistances+8)(BX), R10
	MOVQ         GatherJob_StartDetours(BX), R11
	ADDQ         (GatherJob_StartDetours+8)(BX), R11
	MOVQ         Board_exit(AX), R12
	ANDNQ        (GatherJob_Shape+Shape_Free)(BX), R12, R12
	LEAQ         ·packBytes(SB), R13
	LEAQ         slide<>(SB), R15
	MOVQ         (GatherJob_Shape+Shape_Words)(BX), R8

	FOR_EACH(R8, word, done)
	MOVQ         Board_apart(AX)(CX*8), R9
	ANDQ         R12, R9
	VPBROADCASTB Board_Steps(AX)(CX*1), Y3
	VPADDB       Y0, Y3, Y2
	VPADDB       Y1, Y3, Y3
	SHLQ         $6, CX
	ADDQ         GatherJob_Sheet(BX), CX
	VMOVDQU      (CX), Y4
	VMOVDQU      32(CX), Y5
	VPADDB       Y4, Y2, Y2
	VPADDB       Y5, Y3, Y3
	VPADDUSB     Y4, Y2, Y2
	VPADDUSB     Y5, Y3, Y3
	VEXTRACTI128 $1, Y2, X8
	XORL         SI, SI
	PACK(0, X2); PACK(1, X8); PACK(2, X3)
	CMPQ         Board_size(AX), $6
	JLE          packed
	VEXTRACTI128 $1, Y3, X8
	PACK(3, X8)

packed:
	ADDQ    SI, DI
	BLSIQ   R8, CX
	ANDQ    GatherJob_Starts(BX), CX
	CMOVQEQ CX, SI
	ADDQ    SI, R10
	ADDQ    SI, R11
	NEXT(R8, word)

done:
	SUBQ GatherJob_Distances(BX), DI
	MOVQ DI, (GatherJob_Distances+8)(BX)
	SUBQ GatherJob_StartDetours(BX), R11
	MOVQ R11, (GatherJob_StartDistances+8)(BX)
	MOVQ R11, (GatherJob_StartDetours+8)(BX)
	VZEROUPPER
	RET
