package report

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
)

// JudgeFiles returns some cases as a judge file and its answers.
func JudgeFiles(cases []query.Case) (input, answers []byte, err error) {
	positions := make([]game.Position, len(cases))
	for i, c := range cases {
		positions[i], answers = c.Position, AppendText(answers, c.Distance, nil)
	}
	input, err = game.FormatJudge(positions)
	return input, answers, err
}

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
	out := bufio.NewWriter(w)
	for _, c := range cases {
		_, _ = out.Write(AppendText(out.AvailableBuffer(), c.Distance, nil)) // Flush returns any failure
	}
	return out.Flush()
}
