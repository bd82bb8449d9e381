#include "textflag.h"

// The count looks each byte up in four tables. Each table has a 1 for one value and a 16
// for the next, so a sum of up to 15 lookups holds two counts, a nibble each.
//
//	Y0-Y3  those sums    Y4-Y7  the tables    Y8  the first value    Y9  0x70    Y10  0x0f
//
// The frame adds the nibbles up in bytes.
#define PAIRS(STEP) STEP(0, Y0, Y4); STEP(1, Y1, Y5); STEP(2, Y2, Y6); STEP(3, Y3, Y7)
#define TABLE(i, sum, table) VPSLLDQ $(2*i), Y11, table; VPXOR sum, sum, sum; VMOVDQU sum, (64*i)(SP); VMOVDQU sum, (64*i+32)(SP)
#define LOOK(i, sum, table)  VPSHUFB Y11, table, Y12; VPADDB Y12, sum, sum

#define NIBBLE(at, nibbles) VPAND Y10, nibbles, Y12; VPADDB (at)(SP), Y12, Y12; VMOVDQU Y12, (at)(SP)
#define SPLIT(i, sum, table) NIBBLE(64*i, sum); VPSRLQ $4, sum, sum; NIBBLE(64*i+32, sum); VPXOR sum, sum, sum

// TOTAL leaves the sums of four values in the quarters of each lane of out.
#define QUARTER(at, shift, out) VPSADBW (at)(SP), Y0, Y12; VPSLLQ $shift, Y12, Y12; VPOR Y12, out, out
#define TOTAL(at, out) VPSADBW (at)(SP), Y0, out; QUARTER(at+32, 16, out); QUARTER(at+64, 32, out); QUARTER(at+96, 48, out)

// func eightAVX2(vectors []byte, first byte, counts *[8]uint16)
TEXT ·eightAVX2(SB), NOSPLIT, $256-40
	MOVQ         vectors_base+0(FP), SI
	MOVQ         vectors_len+8(FP), CX
	MOVBLZX      first+24(FP), AX
	VMOVD        AX, X8
	VPBROADCASTB X8, Y8
	MOVL         $0x0f70, AX
	VMOVD        AX, X10
	VPBROADCASTB X10, Y9
	VPSRLQ       $8, X10, X10
	VPBROADCASTB X10, Y10
	MOVL         $0x1001, AX
	VMOVD        AX, X11
	VINSERTI128  $1, X11, Y11, Y11
	PAIRS(TABLE)
	ADDQ         SI, CX

fifteen:
	LEAQ    (15*32)(SI), DX
	CMPQ    DX, CX
	CMOVQHI CX, DX

vector:
	// A value 16 or more past the first gets its top bit set, and so looks up 0.
	VMOVDQU  (SI), Y11
	VPSUBB   Y8, Y11, Y11
	VPADDUSB Y9, Y11, Y11
	PAIRS(LOOK)
	ADDQ     $32, SI
	CMPQ     SI, DX
	JNE      vector
	PAIRS(SPLIT)
	CMPQ     SI, CX
	JNE      fifteen

	TOTAL(0, Y1)
	TOTAL(128, Y2)
	VPUNPCKLQDQ  Y2, Y1, Y3
	VPUNPCKHQDQ  Y2, Y1, Y1
	VPADDW       Y3, Y1, Y1
	VEXTRACTI128 $1, Y1, X2
	VPADDW       X2, X1, X1
	MOVQ         counts+32(FP), DI
	VMOVDQU      X1, (DI)
	VZEROUPPER
	RET
