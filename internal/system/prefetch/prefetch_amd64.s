#include "textflag.h"

// func Lines(from *byte, lines uint64)
TEXT ·Lines(SB), NOSPLIT, $0-16
	MOVQ  from+0(FP), SI
	MOVQ  lines+8(FP), AX
	TESTQ AX, AX
	JZ    done

line:
	TZCNTQ     AX, CX // without BMI1 this runs as BSF, to the same effect
	SHLQ       $6, CX
	PREFETCHT0 (SI)(CX*1)
	LEAQ       -1(AX), DX
	ANDQ       DX, AX
	JNZ        line

done:
	RET
