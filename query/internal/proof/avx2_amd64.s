#include "go_asm.h"
#include "textflag.h"

// func lowerAVX2(best, moved *slabs.Sheet, words index.Set, costs *slabs.Word)
TEXT ·lowerAVX2(SB), NOSPLIT, $0-32
	MOVQ    words+16(FP), R8
	TESTQ   R8, R8
	JZ      done
	MOVQ    best+0(FP), DI
	MOVQ    moved+8(FP), SI
	MOVQ    costs+24(FP), AX
	VMOVDQU (AX), Y0
	VMOVDQU 32(AX), Y1

word:
	TZCNTQ   R8, CX
	SHLQ     $6, CX
	VPADDUSB (SI)(CX*1), Y0, Y2
	VPADDUSB 32(SI)(CX*1), Y1, Y3
	VPMINUB  (DI)(CX*1), Y2, Y2
	VPMINUB  32(DI)(CX*1), Y3, Y3
	VMOVDQU  Y2, (DI)(CX*1)
	VMOVDQU  Y3, 32(DI)(CX*1)
	BLSRQ    R8, R8
	JNZ      word
	VZEROUPPER

done:
	RET

// CROSS sets the top bit of each byte of moved that is too high. Y0 is all 1, and Y1 all NoWin.
// As a signed byte Illegal is -1, and so never too high.
#define CROSS(half, out) \
	VMOVDQU  (32*half)(SI)(DX*1), Y2;     \
	VPMINUB  (32*half)(DI)(DX*1), Y2, Y3; \
	VMOVDQU  Y3, (32*half)(DI)(DX*1);     \
	VPADDUSB (32*half)(BX)(DX*1), Y0, Y3; \
	VPMINUB  Y1, Y3, Y3;                  \
	VPCMPGTB Y3, Y2, out

// func crossAVX2(best, moved, held *slabs.Sheet, words index.Set) index.Set
TEXT ·crossAVX2(SB), NOSPLIT, $0-40
	MOVQ         best+0(FP), DI
	MOVQ         moved+8(FP), SI
	MOVQ         held+16(FP), BX
	MOVQ         words+24(FP), R8
	MOVL         $0x7f01, AX
	VMOVD        AX, X1
	VPBROADCASTB X1, Y0
	VPSRLQ       $8, X1, X1
	VPBROADCASTB X1, Y1
	XORL         R9, R9
	TESTQ        R8, R8
	JZ           done

word:
	TZCNTQ R8, CX
	MOVQ   CX, DX
	SHLQ   $6, DX
	CROSS(0, Y4)
	CROSS(1, Y5)
	VPOR   Y4, Y5, Y4
	VPTEST Y4, Y4
	JZ     next
	BTSQ   CX, R9

next:
	BLSRQ R8, R8
	JNZ   word

done:
	MOVQ R9, ret+32(FP)
	VZEROUPPER
	RET

// Only Illegal has its top bit set, so that bit of held excuses a difference.
#define AGREE(half, out) \
	VMOVDQU  (32*half)(SI)(DX*1), Y1;      \
	VPCMPEQB (32*half)(DI)(DX*1), Y1, out; \
	VPOR     Y1, out, out

// func settleAVX2(best, held *slabs.Sheet, words index.Set) index.Set
TEXT ·settleAVX2(SB), NOSPLIT, $0-32
	MOVQ         best+0(FP), DI
	MOVQ         held+8(FP), SI
	MOVQ         words+16(FP), R8
	MOVL         $0x7f, AX
	VMOVD        AX, X0
	VPBROADCASTB X0, Y0
	XORL         R9, R9
	TESTQ        R8, R8
	JZ           done

word:
	TZCNTQ    R8, CX
	MOVQ      CX, DX
	SHLQ      $6, DX
	AGREE(0, Y2)
	AGREE(1, Y3)
	VPAND     Y2, Y3, Y2
	VPMOVMSKB Y2, AX
	INCL      AX
	JNZ       wrong
	VMOVDQU   Y0, (DI)(DX*1)
	VMOVDQU   Y0, 32(DI)(DX*1)

next:
	BLSRQ R8, R8
	JNZ   word

done:
	MOVQ R9, ret+24(FP)
	VZEROUPPER
	RET

wrong:
	BTSQ CX, R9
	JMP  next

// ROW closes up a row's positions, the low byte of R9, in both streams. R10 counts
// them, and the frame holds the word's distances.
#define ROW(row) \
	MOVBLZX R9, DX;               \
	SHRQ    $8, R9;               \
	POPCNTL DX, R11;              \
	ADDL    DX, DX;               \
	VMOVDQU (R13)(DX*8), X6;      \
	VMOVQ   (8*row)(SP), X2;      \
	VMOVQ   (8*row)(CX), X4;      \
	VPSHUFB X6, X2, X2;           \
	VPSHUFB X6, X4, X4;           \
	VMOVQ   X2, (DI)(R10*1);      \
	VMOVQ   X4, (SI)(R10*1);      \
	ADDQ    R11, R10

// func packAVX2(p *packing, words index.Set)
TEXT ·packAVX2(SB), NOSPLIT, $64-16
	MOVQ         words+8(FP), R8
	TESTQ        R8, R8
	JZ           done
	MOVQ         p+0(FP), AX
	MOVQ         packing_steps(AX), BX
	VPBROADCASTB packing_larger(AX), Y1
	VPADDB       (BX), Y1, Y0
	VPADDB       32(BX), Y1, Y1
	MOVQ         packing_distances(AX), DI
	ADDQ         (packing_distances+8)(AX), DI
	MOVQ         packing_detours(AX), SI
	ADDQ         (packing_detours+8)(AX), SI
	LEAQ         ·squeezes(SB), R13
	XORL         R10, R10

word:
	TZCNTQ       R8, CX
	VPBROADCASTB (BX)(CX*1), Y3
	VPADDB       Y0, Y3, Y2
	VPADDB       Y1, Y3, Y3
	SHLQ         $6, CX
	ADDQ         packing_sheet(AX), CX
	VMOVDQU      (CX), Y4
	VMOVDQU      32(CX), Y5
	VPMOVMSKB    Y4, R9
	VPMOVMSKB    Y5, DX
	SHLQ         $32, DX
	ORQ          DX, R9
	ORQ          packing_exit(AX), R9
	NOTQ         R9
	VPADDUSB     Y4, Y2, Y2
	VPADDUSB     Y5, Y3, Y3
	VPADDUSB     Y4, Y2, Y2
	VPADDUSB     Y5, Y3, Y3
	VMOVDQU      Y2, (SP)
	VMOVDQU      Y3, 32(SP)
	ROW(0); ROW(1); ROW(2); ROW(3); ROW(4); ROW(5)
	TESTQ        R9, R9
	JZ           next
	ROW(6); ROW(7)

next:
	BLSRQ R8, R8
	JNZ   word
	ADDQ  R10, (packing_distances+8)(AX)
	ADDQ  R10, (packing_detours+8)(AX)
	VZEROUPPER

done:
	RET
