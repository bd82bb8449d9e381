// This is the scalar code that the AVX2 and AVX-512 kernels have in common.

// FOR_EACH begins a loop over the cells of a set, with the cell in CX. NEXT ends it.
#define FOR_EACH(set, loop, done) TESTQ set, set; JZ done; loop: TZCNTQ set, CX
#define NEXT(set, loop)           BLSRQ set, set; JNZ loop

// SCATTER is the loops of Scatter. FILL writes all of the word at CX bytes into the sheet,
// DI, and BLEND only the cells that 16(SI) holds.
#define SCATTER(FILL, BLEND) \
	MOVQ   8(SI), R9;         \
	ANDNQ  (SI), R9, R8;      \
	JZ     partial;           \
complete:                     \
	TZCNTQ R8, CX;            \
	SHLQ   $6, CX;            \
	FILL;                     \
	NEXT(R8, complete);       \
partial:                      \
	FOR_EACH(R9, word, done); \
	SHLQ   $6, CX;            \
	BLEND;                    \
	ADDQ   $8, SI;            \
	NEXT(R9, word);           \
done:                         \
	VZEROUPPER
