package scope

import (
	"errors"
	"math"
	"regexp"
	"strings"

	"github.com/dustin/go-humanize"
)

// ParseBytes reads an amount of memory, in which MB is decimal and MiB is binary.
func ParseBytes(text string) (int64, error) { return parseBytes(text, "512MiB or 4GiB") }

// ParseJudgeBytes is ParseBytes with every unit binary, as on judges.
func ParseJudgeBytes(text string) (int64, error) {
	decimalUnit := regexp.MustCompile(`(?i)([kmgt])b?\s*$`)
	return parseBytes(decimalUnit.ReplaceAllString(text, "${1}iB"), "32MB or 32768K")
}

func parseBytes(text, examples string) (int64, error) {
	// One comma may be a decimal mark, which the library would drop.
	if strings.Contains(text, ",") && !groupedInThousands(text) {
		return 0, errors.New("a comma is ambiguous here; write it as in 1.5GiB or 1500MiB")
	}
	n, err := humanize.ParseBytes(text)
	if err != nil || n == 0 || n > math.MaxInt64 {
		return 0, errors.New("it must be an amount of memory, such as " + examples)
	}
	return int64(n), nil
}

// groupedInThousands reports whether a number's commas can only be as in 1,000,000.
func groupedInThousands(text string) bool {
	return regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3}){2,}[^\d,]*$`).MatchString(text)
}
