package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/judge/problem"
	"github.com/exitgrid/exitgrid/internal/system/disk"
)

func (a *app) packageCommand() *cobra.Command {
	var (
		version problem.Version
		out     string
		force   bool
	)
	cmd := &cobra.Command{
		Use:   "package --out DIR",
		Short: "Write the whole problem, ready to upload to a judge",
		Long: `Write the problem in the ICPC package format (legacy), which Kattis's problemtools
and DOMjudge take: the statement, strong test data, validators, and right, wrong
and slow solutions. The judge's machine needs no exitgrid.

If --out ends in .zip, it is written as one file. The statement and the
validators follow --size and --pieces, which may go up to 8×8 with 4 pieces, or
5×5 with 5. The same flags and seed always give the same package.`,
		Example: `  exitgrid package --out boardgame
  exitgrid package --out boardgame.zip --seed 7
  exitgrid package --out bigboard --size 2-8 --moves`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if out == "" {
				return errors.New("--out must name a folder or a .zip file")
			}
			tables, err := version.Tables()
			if err != nil {
				return err
			}
			db, err := a.tables.Sound(cmd.Context(), tables)
			if err != nil {
				return err
			}
			ctx := interruptible(cmd)
			made, err := problem.Make(ctx, db, version)
			if err != nil {
				return err
			}
			name := filepath.Base(out)
			if extension := filepath.Ext(out); strings.EqualFold(extension, ".zip") {
				name = strings.TrimSuffix(name, extension)
				err = disk.WriteBatch(ctx, force, func(b *disk.Batch) error { return b.Add(filepath.Clean(out), made.WriteZip) })
			} else {
				err = made.WriteFolder(ctx, out, force)
			}
			if err != nil {
				return err
			}
			stderr.Note(fmt.Sprintf("wrote %s: %s in %s, which fail %s", out,
				report.Count(made.Cases, "case"), report.Count(made.Secrets, "secret file"), report.Count(made.WrongSolutions, "wrong solution")))
			if name != "." && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
				stderr.Note(fmt.Sprintf("judges take %q for the problem's name, and problemtools wants only a-z and 0-9 in that", name))
			}
			return nil
		},
	}
	a.addDB(cmd)
	addFolder(cmd, &out, "", "the folder to write, or a .zip file (required)")
	addContestScope(cmd, &version.Scope)
	addSeed(cmd, &version.Seed)
	cmd.Flags().BoolVar(&version.Moves, "moves", false, "ask for the moves too, and take any shortest win")
	cmd.Flags().BoolVar(&force, "force", false, "write over other contents; files that no package has are kept")
	_ = cmd.MarkFlagRequired("out") // fails only for a flag that is not there
	return cmd
}
