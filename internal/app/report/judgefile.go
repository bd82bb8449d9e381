package report

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/exitgrid/exitgrid/query"
)

// casesAtOnce is how many cases are held as text.
const casesAtOnce = 4096

// WriteInput writes the input that JudgeFiles returns, in fixed memory.
func WriteInput(w io.Writer, cases []query.Case) error {
	before := fmt.Appendf(nil, "%d\n", len(cases))
	for part := range slices.Chunk(cases, casesAtOnce) {
		input, _, err := JudgeFiles(part)
		if err != nil {
			return err
		}
		_, boards, _ := bytes.Cut(input, []byte("\n"))
		if _, err := w.Write(append(before, boards...)); err != nil {
			return err
		}
		before = append(before[:0], '\n')
	}
	return nil
}

// WriteAnswers writes the answers that JudgeFiles returns, in fixed memory.
func WriteAnswers(w io.Writer, cases []query.Case) error {
	var text []byte
	for part := range slices.Chunk(cases, casesAtOnce) {
		text = text[:0]
		for _, c := range part {
			text = AppendText(text, c.Distance, nil)
		}
		if _, err := w.Write(text); err != nil {
			return err
		}
	}
	return nil
}
