package kernel

import (
	"encoding/hex"
	"maps"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/exitgrid/exitgrid/internal/table/processor"
)

// These tables list the instructions of the project's assembly by the CPUID features that
// they need, as Intel's XED gives them. An instruction that is missing fails the test.
var (
	// An EVEX instruction also needs AVX512F, and AVX512VL if it works on less than 512 bits.
	evexFeatures = map[string]string{
		"": "VALIGND VALIGNQ VBROADCASTI32X4 VMOVDQA64 VMOVDQU64 VPADDQ VPANDQ VPBROADCASTQ VPCMPQ VPCOMPRESSQ " +
			"VPERMQ VPORQ VPSLLQ VPSRLQ VPTERNLOGQ VPTESTMQ VPXORQ",
		"AVX512BW":    "VMOVDQU8 VPADDB VPADDUSB VPBROADCASTB VPCMPEQB VPMAXUB VPSADBW VPSHUFB VPSUBB VPTESTMB",
		"AVX512GFNI":  "VGF2P8AFFINEQB",
		"AVX512VBMI":  "VPERMB VPERMI2B",
		"AVX512VBMI2": "VPCOMPRESSB",
	}
	otherFeatures = map[string]string{
		"": "ADCL ADDL ADDQ ANDL ANDQ BTQ BTSL BTSQ CALL CMOVQCS CMOVQEQ CMOVQHI CMOVQLT CMPL CMPQ DECQ INCL " +
			"JEQ JGE JGT JLE JLS JLT JMP JNE LEAQ MOVBLZX MOVL MOVQ NEGQ NOTQ ORL ORQ POPQ PREFETCHT0 PUSHQ RET " +
			"SETEQ SHLL SHLQ SHRQ SUBQ TESTL TESTQ XORL",
		"POPCNT": "POPCNTL POPCNTQ",
		"BMI1":   "ANDNQ BLSIQ BLSRL BLSRQ TZCNTL TZCNTQ",
		"BMI2":   "BZHIQ SHLXQ",
		"AVX":    "VMOVD VMOVDQU VMOVMSKPD VMOVQ VPTEST VZEROUPPER",
		// Most of these need only AVX on 128 bits.
		"AVX AVX2": "VBROADCASTI128 VEXTRACTI128 VINSERTI128 VPADDB VPADDQ VPADDSB VPADDUSB VPADDW VPAND VPANDN " +
			"VPBLENDD VPBLENDVB VPBROADCASTB VPBROADCASTD VPBROADCASTQ VPCMPEQB VPCMPEQQ VPCMPGTB VPERMD VPERMQ VPMAXUB " +
			"VPMINUB VPMOVMSKB VPMOVZXBD VPOR VPSADBW VPSHUFB VPSLLDQ VPSLLQ VPSRLDQ VPSRLQ VPSUBB VPUNPCKHQDQ " +
			"VPUNPCKLQDQ VPXOR",
		"AVX512BW": "KMOVQ",
		"AVX512DQ": "KMOVB KORTESTB",
	}
)

var featureFlags = map[string]*bool{
	"POPCNT": &cpu.X86.HasPOPCNT, "BMI1": &cpu.X86.HasBMI1, "BMI2": &cpu.X86.HasBMI2,
	"AVX": &cpu.X86.HasAVX, "AVX2": &cpu.X86.HasAVX2,
	"AVX512F": &cpu.X86.HasAVX512F, "AVX512VL": &cpu.X86.HasAVX512VL, "AVX512BW": &cpu.X86.HasAVX512BW,
	"AVX512DQ": &cpu.X86.HasAVX512DQ, "AVX512GFNI": &cpu.X86.HasAVX512GFNI,
	"AVX512VBMI": &cpu.X86.HasAVX512VBMI, "AVX512VBMI2": &cpu.X86.HasAVX512VBMI2,
}

func offers(name string) func() bool {
	return func() bool { return slices.Contains(processor.Kernels(), name) }
}

// dispatch reports, for each assembly file, whether the program would run it.
var dispatch = map[string]func() bool{
	"kernel/avx512_amd64.s":     offers("avx512"),
	"kernel/avx2_amd64.s":       offers("avx2"),
	"prefetch/prefetch_amd64.s": func() bool { return true },
	"slabs/avx2_amd64.s":        processor.UseAVX2,
	"bytecount/avx2_amd64.s":    processor.UseAVX2,
	"proof/avx2_amd64.s":        processor.UseAVX2,
}

type instruction struct {
	file, mnemonic string
	code           []byte // from the instruction to the end of its function
}

// features returns what an instruction needs, and whether the tables have it.
func (in instruction) features() (needed []string, known bool) {
	// Without BMI1 this runs as BSF, which is the same for all but 0.
	if in.file == "prefetch/prefetch_amd64.s" && in.mnemonic == "TZCNTQ" {
		return nil, true
	}
	table := otherFeatures
	if isEVEX := in.code[0] == 0x62; isEVEX {
		table, needed = evexFeatures, []string{"AVX512F"}
		if bits := 128 << (in.code[3] >> 5 & 3); bits < 512 {
			needed = append(needed, "AVX512VL")
		}
	}
	for features, mnemonics := range table {
		if slices.Contains(strings.Fields(mnemonics), in.mnemonic) {
			return append(needed, strings.Fields(features)...), true
		}
	}
	return nil, false
}

// assembled returns every instruction of the project's assembly, from the assembler's own
// listing. That has the macros expanded, and shows which encoding was chosen.
func assembled(t *testing.T) (all []instruction) {
	goTool := func(args ...string) string {
		output, err := exec.CommandContext(t.Context(), "go", args...).CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return string(output)
	}
	packages := strings.Fields(goTool("list", "-f", "{{if .SFiles}}{{.ImportPath}}{{end}}", "../../../..."))
	listed := regexp.MustCompile(`(?m)^\t0x\w+ (\d+) \((.+):\d+\)\t(\w+)`)
	dumped := regexp.MustCompile(`(?m)^\t0x\w+((?: [0-9a-f]{2})+)  `)
	for _, symbol := range regexp.MustCompile(`(?m)^\S`).Split(goTool(append([]string{"build", "-asmflags=-S"}, packages...)...), -1) {
		var code []byte
		for _, row := range dumped.FindAllStringSubmatch(symbol, -1) {
			code, _ = hex.AppendDecode(code, []byte(strings.ReplaceAll(row[1], " ", ""))) // the pattern takes only hex
		}
		for _, line := range listed.FindAllStringSubmatch(symbol, -1) {
			offset, _ := strconv.Atoi(line[1])
			if !slices.Contains([]string{"TEXT", "FUNCDATA", "PCDATA", "NOP"}, line[3]) {
				all = append(all, instruction{path.Base(path.Dir(line[2])) + "/" + path.Base(line[2]), line[3], code[offset:]})
			}
		}
	}
	return all
}

// The test plays a processor that has every feature but one.
func TestNoAssemblyRunsWithoutAFeatureThatItNeeds(t *testing.T) {
	t.Setenv("EXITGRID_KERNEL", "")
	actual := cpu.X86
	defer func() { cpu.X86 = actual }()
	for _, flag := range featureFlags {
		*flag = true
	}
	files := map[string]bool{}
	for _, in := range assembled(t) {
		needed, known := in.features()
		runs := dispatch[in.file]
		if files[in.file] = true; !known || runs == nil || !runs() {
			t.Fatalf("%s in %s is not in this test's tables, or never runs", in.mnemonic, in.file)
		}
		for _, feature := range needed {
			if *featureFlags[feature] = false; runs() {
				t.Errorf("%s would run %s without %s", in.file, in.mnemonic, feature)
			}
			*featureFlags[feature] = true
		}
	}
	if len(files) != len(dispatch) {
		t.Errorf("the listing has only %v", slices.Sorted(maps.Keys(files)))
	}
}
