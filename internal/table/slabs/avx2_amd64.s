#include "go_asm.h"
#include "textflag.h"

// A word is two vectors throughout.

// func predictAVX2(p *prediction, into *Sheet)
TEXT ·predictAVX2(SB), NOSPLIT, $0-16
	MOVQ    p+0(FP), AX
	MOVQ    into+8(FP), DI
	MOVQ    prediction_base(AX), SI
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	MOVQ    prediction_count(AX), R9
	MOVQ    prediction_words(AX), R8
	TESTQ   R8, R8
	JZ      done

word:
	TZCNTQ       R8, CX
	VPBROADCASTB (SI)(CX*1), Y3
	SHLQ         $6, CX
	VPMAXUB      Y0, Y3, Y2
	VPMAXUB      Y1, Y3, Y3
	MOVQ         R9, DX
	TESTQ        DX, DX
	JZ           store

other:
	MOVQ    (prediction_others-8)(AX)(DX*8), BX
	VPMAXUB (BX)(CX*1), Y2, Y2
	VPMAXUB 32(BX)(CX*1), Y3, Y3
	MOVQ    (prediction_next-8)(AX)(DX*8), BX
	PREFETCHT0 (BX)(CX*1)
	DECQ    DX
	JNZ     other

store:
	VMOVDQU Y2, (DI)(CX*1)
	VMOVDQU Y3, 32(DI)(CX*1)
	BLSRQ   R8, R8
	JNZ     word

done:
	VZEROUPPER
	RET

// A shuffle that gives each of four rows' bytes the byte of marks for that row.
DATA rowOfByte<>+0(SB)/8, $0x0000000000000000
DATA rowOfByte<>+8(SB)/8, $0x0101010101010101
DATA rowOfByte<>+16(SB)/8, $0x0202020202020202
DATA rowOfByte<>+24(SB)/8, $0x0303030303030303
GLOBL rowOfByte<>(SB), RODATA|NOPTR, $32

// RAISE makes a 1 of each marked byte. As signed bytes, Illegal is -1 and NoWin the
// highest: a saturating sum leaves the latter be, and the unsigned maximum the former.
#define RAISE(half) \
	VPBROADCASTD (4*half)(SI)(CX*8), Y3;  \
	VPSHUFB      Y0, Y3, Y3;              \
	VPAND        Y1, Y3, Y3;              \
	VPMINUB      Y2, Y3, Y3;              \
	VMOVDQU      (32*half)(DI)(DX*1), Y4; \
	VPADDSB      Y4, Y3, Y3;              \
	VPMAXUB      Y4, Y3, Y3;              \
	VMOVDQU      Y3, (32*half)(DI)(DX*1)

// func raiseAVX2(sheet *Sheet, words index.Set, marks *[64]index.Set)
TEXT ·raiseAVX2(SB), NOSPLIT, $0-24
	MOVQ         words+8(FP), R8
	TESTQ        R8, R8
	JZ           done
	MOVQ         sheet+0(FP), DI
	MOVQ         marks+16(FP), SI
	VMOVDQU      rowOfByte<>(SB), Y0
	MOVQ         $0x8040201008040201, AX
	VMOVQ        AX, X1
	VPBROADCASTQ X1, Y1
	VPBROADCASTB X1, Y2

word:
	TZCNTQ R8, CX
	MOVQ   CX, DX
	SHLQ   $6, DX
	RAISE(0)
	RAISE(1)
	BLSRQ  R8, R8
	JNZ    word
	VZEROUPPER

done:
	RET

#define WITHIN(half, cells) \
	VMOVDQU   (32*half)(SI), Y0;     \
	VPMAXUB   (32*half)(BX), Y0, Y1; \
	VPMINUB   (32*half)(DX), Y0, Y2; \
	VPCMPEQB  Y1, Y2, Y1;            \
	VPMOVMSKB Y1, cells

// func betweenAVX2(word, least, most *Word) index.Set
TEXT ·betweenAVX2(SB), NOSPLIT, $0-32
	MOVQ word+0(FP), SI
	MOVQ least+8(FP), BX
	MOVQ most+16(FP), DX
	WITHIN(0, AX)
	WITHIN(1, CX)
	SHLQ $32, CX
	ORQ  CX, AX
	MOVQ AX, ret+24(FP)
	VZEROUPPER
	RET
