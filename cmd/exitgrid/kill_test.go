//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/store"
)

// savedTables returns the tables in the side folder of a database.
func savedTables(t *testing.T, path string) (tables []store.Table) {
	parts, _ := filepath.Glob(path + ".building/*.part")
	for _, part := range parts {
		f, err := store.Open(part)
		fixture.Check(t, err)
		tables = append(tables, f.Tables()...)
		fixture.Check(t, f.Close())
	}
	return tables
}

func chain(size, pieces int, exit game.Cell) []store.Table {
	return slices.DeleteFunc(store.Tables(size, size, pieces), func(t store.Table) bool { return t.Exit != exit })
}

// streaming returns the flags under which a build goes out of core.
func streaming(t *testing.T, path string, tables []store.Table) []string {
	fixture.NeedDisk(t)
	plan, err := builder.DryRun(t.Context(), path, builder.Options{Tables: tables, MaxMemory: 1})
	if err != nil || plan.Streamed == 0 {
		t.Fatalf("with the least memory, %d bytes are streamed, %v", plan.Streamed, err)
	}
	return []string{"--max-memory", fmt.Sprint(plan.Memory)}
}

// strace kills each build in place of a system call, so it ends at just that step.
func TestKilledBuildsLoseNothing(t *testing.T) {
	t.Parallel()
	home, old, wanted := t.TempDir(), store.Tables(2, 4, 4), chain(6, 5, game.At(3, 3))
	before, after := fixture.Read(t, fixture.Build(t, old...)), fixture.Read(t, fixture.Build(t, slices.Concat(old, wanted)...))
	path := filepath.Join(home, "tables.db")
	fixture.Check(t, os.WriteFile(path, before, 0o666))
	inMemory := "build --db " + path + " --size 6 --pieces 5 --exit 3,3 "
	outOfCore := inMemory + strings.Join(streaming(t, path, wanted), " ")
	for _, c := range []struct {
		step, build string
		call, file  string // the file is in the side folder; with none, it is any
		nth         int
		leaves      []byte
	}{
		{"taking the lock", inMemory, "flock", "lock", 1, before},
		{"creating the new file", inMemory, "pwrite64", "next", 1, before},
		{"streaming", outOfCore, "pwrite64", "", 5, before},
		{"filling the new file", inMemory, "pwrite64", "next", 5, before},
		{"syncing it", outOfCore, "fsync", "next", 1, before},
		{"renaming it", inMemory, "/^rename", "next", 1, before},
		{"tidying up", outOfCore, "unlinkat", "lock", 1, after},
	} {
		fixture.Check(t, os.WriteFile(path, before, 0o666))
		options := fmt.Sprintf("-e trace=%s -e inject=%[1]s:error=EIO:signal=KILL:when=%d", c.call, c.nth)
		if c.file != "" {
			options += " -P " + filepath.Join(path+".building", c.file)
		}
		traced(t, home, options, c.build, -1)
		if !bytes.Equal(fixture.Read(t, path), c.leaves) || !exists(path+".building")() {
			t.Fatalf("a kill while %s leaves the wrong file, or no side folder", c.step)
		}
		expect(t, command(t, home, "query", "--db", path, sample), 0, "7\n")
		saved := len(savedTables(t, path))
		if bytes.Equal(c.leaves, after) {
			saved = len(wanted)
		}
		expect(t, command(t, home, strings.Fields(c.build)...), 0, fmt.Sprintf("skipped %d;", saved))
		if !bytes.Equal(fixture.Read(t, path), after) || exists(path+".*")() {
			t.Fatalf("after a kill while %s, a build gives other bytes or leaves its side folder", c.step)
		}
	}
}

func TestAnEndedBuildGoesOnFromItsSavedTables(t *testing.T) {
	t.Run("killed", func(t *testing.T) { testGoingOn(t, os.Kill, -1) })
	t.Run("interrupted", func(t *testing.T) { testGoingOn(t, os.Interrupt, exitInterrupted) })
}

func testGoingOn(t *testing.T, signal os.Signal, code int) {
	t.Parallel()
	home := t.TempDir()
	path := filepath.Join(home, "tables.db")
	long := command(t, home, "build", "--db", path, "--size", "7-8", "--pieces", "5", "--jobs", "1")
	fixture.Check(t, long.Start())
	fixture.Eventually(t, "tables are saved", exists(path+".building/*.part"))
	fixture.Check(t, long.Process.Signal(signal))
	if got := exitCode(long.Wait()); got != code || exists(path)() {
		t.Fatalf("the build ends with code %d, or was over before the signal", got)
	}

	// To keep this short it goes on with one chain: the one that is furthest from finished.
	saved := savedTables(t, path)
	var wanted []store.Table
	skipped := 6
	for _, first := range slices.DeleteFunc(slices.Clone(saved), func(t store.Table) bool { return t.Pieces > 1 }) {
		tables := chain(first.Size, 5, first.Exit)
		if n := len(slices.DeleteFunc(slices.Clone(tables), func(t store.Table) bool { return !slices.Contains(saved, t) })); n < skipped {
			wanted, skipped = tables, n
		}
	}
	top := wanted[len(wanted)-1]
	expect(t, command(t, home, "build", "--db", path, "--size", fmt.Sprint(top.Size), "--pieces", "5", "--exit", top.Exit.String(), "--json"),
		0, fmt.Sprintf(`{"built":%d,"skipped":%d,`, len(wanted)-skipped, skipped))
	if !bytes.Equal(fixture.Read(t, path), fixture.Read(t, fixture.Build(t, append(saved, wanted...)...))) || exists(path+".*")() {
		t.Error("going on gives other bytes than one build, or leaves the side folder")
	}
}

// The limit on the size of files is above that of the saved tables, and below the scratch file's.
func TestAFullDiskWhileStreamingKeepsTheFinishedTables(t *testing.T) {
	t.Parallel()
	home, wanted := t.TempDir(), chain(6, 5, game.At(1, 2))
	path := filepath.Join(home, "tables.db")
	build := "exec exitgrid build --db tables.db --size 6 --pieces 5 --exit 1,2 " + strings.Join(streaming(t, path, wanted), " ")
	stderr := expect(t, script(t, home, "ulimit -f 1024; "+build), exitDatabase, "")
	saved := savedTables(t, path)
	if !strings.Contains(stderr, "streaming through the side folder") || len(saved) < 3 {
		t.Fatalf("it says %q, and saves %v", stderr, saved)
	}
	expect(t, script(t, home, build), 0, fmt.Sprintf("skipped %d;", len(saved)))
	if !bytes.Equal(fixture.Read(t, path), fixture.Read(t, fixture.Build(t, wanted...))) {
		t.Error("going on gives other bytes")
	}
}
