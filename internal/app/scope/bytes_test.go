package scope

import "testing"

func TestAmountsOfMemory(t *testing.T) {
	// Each has its plain and its judge's meaning; 0 is an error.
	for text, want := range map[string][2]int64{
		"32MB":      {32_000_000, 32 << 20},
		"32768k":    {32_768_000, 32 << 20},
		"1.5 GiB":   {3 << 29, 3 << 29},
		"1,000,000": {1e6, 1e6},
		"1,5MB":     {},
		"1,500MB":   {},
		"0":         {},
		"9EiB":      {},
	} {
		for i, parse := range []func(string) (int64, error){ParseBytes, ParseJudgeBytes} {
			if got, err := parse(text); got != want[i] || (err != nil) != (got == 0) {
				t.Errorf("parser %d reads %q as %d, %v", i, text, got, err)
			}
		}
	}
}
