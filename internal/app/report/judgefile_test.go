package report_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
)

func TestALongFileIsTheSameWrittenInParts(t *testing.T) {
	cases := slices.Repeat(fixture.Answers(t, "contest"), 7)
	wantInput, wantAnswers, err := report.JudgeFiles(cases)
	fixture.Check(t, err)
	var input, answers bytes.Buffer
	fixture.Check(t, report.WriteInput(&input, cases))
	fixture.Check(t, report.WriteAnswers(&answers, cases))
	if !bytes.Equal(input.Bytes(), wantInput) || !bytes.Equal(answers.Bytes(), wantAnswers) {
		t.Error("they differ")
	}
}
