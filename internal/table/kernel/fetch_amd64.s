#include "textflag.h"

// func Fetch(from *byte, lines index.Set)
TEXT ·Fetch(SB), NOSPLIT, $0-16
	MOVQ  from+0(FP), SI
	MOVQ  lines+8(FP), AX
	TESTQ AX, AX
	JZ    done

line:
	TZCNTQ     AX, CX // where there is none, it runs as BSF
	SHLQ       $6, CX
	PREFETCHT0 (SI)(CX*1)
	LEAQ       -1(AX), DX
	ANDQ       DX, AX
	JNZ        line

done:
	RET
