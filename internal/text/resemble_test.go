package text

import "testing"

// Among these are the examples that the thresholds lie between.
func TestTitlesAreToldFromMistypedCases(t *testing.T) {
	for want, lines := range map[bool][]string{
		true: {
			"x2o-ooo-oo1", "x1/o", "x1-oo-o", "2..-...-..1", "2 x2o ooo", "x2- --- --1", "x2o/<b>hi</b>/oo1", "x1/nothing",
			"7", "-1", "3 2 boards", "x2k", "p=x2o/ooo/oo1", "020/000/001",
		},
		false: {
			"", "Box 1", "I/O", "No.1", "v1.2.3", "Round 10", "Go 1!", "Day one 001", "Standard I/O1", "python/3.x", "x86/power",
			"12/25", "2026/12/25", "input/output", "data/1.in", "out/01/02.in",
		},
	} {
		for _, line := range lines {
			if ResemblesCase(line) != want {
				t.Errorf("%q resembles a case: %v", line, !want)
			}
		}
	}
}
