package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/dev/wine"
	"github.com/exitgrid/exitgrid/internal/system/disk"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"exitgrid": main}) }

// There is a script in testdata for each command.
func TestScripts(t *testing.T) {
	project := fixture.Path(t, ".")
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, homeIn(env.WorkDir)...)
			env.Setenv("PROJECT", project)
			return nil
		},
		// "[tmpfs]" holds if temporary folders are in memory, where no build streams,
		// and "[wine]" if Wine runs the tests.
		Condition: func(name string) (bool, error) {
			switch name {
			case "tmpfs":
				return disk.InMemory(filepath.Join(t.TempDir(), "tables.db")), nil
			case "wine":
				return wine.Runs(), nil
			}
			return false, fmt.Errorf("there is no condition %q", name)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// "exits 2 query ..." runs exitgrid and expects that exit code.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				if code := strconv.Itoa(exitCode(ts.Exec("exitgrid", args[1:]...))); code != args[0] {
					ts.Fatalf("the exit code is %s, not %s", code, args[0])
				}
			},
			// "falsify FILE POSITION" gives it a wrong distance under a valid checksum.
			"falsify": func(ts *testscript.TestScript, _ bool, args []string) {
				fixture.Falsify(t, ts.MkAbs(args[0]), fixture.Position(t, args[1]), 9)
			},
			// "truncate FILE BYTES" cuts it short.
			"truncate": func(ts *testscript.TestScript, _ bool, args []string) {
				bytes, err := strconv.ParseInt(args[1], 10, 64)
				ts.Check(err)
				ts.Check(os.Truncate(ts.MkAbs(args[0]), bytes))
			},
			// "flip FILE OFFSET" damages it.
			"flip": func(ts *testscript.TestScript, _ bool, args []string) {
				var offset int
				_, err := fmt.Sscan(args[1], &offset)
				ts.Check(err)
				flip(t, ts.MkAbs(args[0]), offset)
			},
		},
	})
}

// homeIn returns an environment whose cache folder, on any system, is within a folder.
func homeIn(folder string) []string {
	return []string{"HOME=" + folder, "XDG_CACHE_HOME=" + folder + "/cache", "LocalAppData=" + folder + "/cache", "EXITGRID_DB=", "GORACE=atexit_sleep_ms=0"}
}

func exitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	if err != nil {
		return -1
	}
	return 0
}

func flip(t *testing.T, path string, offset int) {
	file := fixture.Read(t, path)
	file[offset] ^= 1
	fixture.Check(t, os.WriteFile(path, file, 0o666))
}
