package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/internal/judge/problem"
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
			db, err := a.database().Sound(cmd.Context(), tables)
			if err != nil {
				return err
			}
			made, err := problem.Make(interruptible(cmd), db, version)
			if err != nil {
				return err
			}
			name := filepath.Base(out)
			if extension := filepath.Ext(out); strings.EqualFold(extension, ".zip") {
				name = strings.TrimSuffix(name, extension)
				err = deliver(force, func(d *delivery) error { return d.add(filepath.Clean(out), made.WriteZip) })
			} else {
				err = unpack(made, out, force)
			}
			if err != nil {
				return err
			}
			note(fmt.Sprintf("wrote %s: %s in %s, which fail %s", out,
				counted(made.Cases, "case"), counted(made.Secrets, "secret file"), counted(made.WrongSolutions, "wrong solution")))
			if name != "." && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
				note(fmt.Sprintf("judges take %q for the problem's name, and problemtools wants only a-z and 0-9 in that", name))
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

// unpack writes a package as a folder. What another version left there would spoil
// this one, so it is removed; the user's own files are kept.
func unpack(made *problem.Package, folder string, force bool) error {
	var stale []string
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if _, ours := made.Files[name]; err != nil || ours || entry.IsDir() {
			return err
		}
		switch {
		case strings.HasPrefix(entry.Name(), draftPrefix), force && problem.IsPart(name):
			stale = append(stale, name)
		case !force:
			return fmt.Errorf("%s holds %s, which is no part of this package, so nothing was written; use --force or another --out", folder, name)
		}
		return nil
	})
	if _, unread := errors.AsType[*fs.PathError](err); unread && !errors.Is(err, fs.ErrNotExist) {
		return cannotWrite(folder, err)
	} else if err != nil && !unread {
		return err
	}
	files := map[string][]byte{}
	for name, contents := range made.Files {
		files[filepath.Join(folder, name)] = contents
	}
	if err = deliver(force, func(d *delivery) error { return d.addAll(files) }); err != nil {
		return err
	}
	for _, name := range stale {
		err = cmp.Or(err, os.Remove(filepath.Join(folder, name)))
		removeEmpty(folder, filepath.Dir(name)) // an empty group of tests is an error to a judge
	}
	return err
}

// removeEmpty removes a folder within another, and those around it, while they are empty.
func removeEmpty(outer, inner string) {
	for inner != "." && os.Remove(filepath.Join(outer, inner)) == nil {
		inner = filepath.Dir(inner)
	}
}
