//go:build unix

package main

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/store"
)

var kills = flag.Int("kills", 6, "how many builds to end before they publish")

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

// startBuild returns once a build has begun its work, with a channel that tells its end.
func startBuild(t *testing.T, cmd *exec.Cmd, path string) (ended <-chan error) {
	end := make(chan error, 1)
	fixture.Check(t, cmd.Start())
	go func() { end <- cmd.Wait() }()
	fixture.Eventually(t, "the build begins", func() bool { return len(end) > 0 || exists(path+".building/lock")() })
	return end
}

func TestKilledBuildsLoseNothing(t *testing.T) {
	t.Parallel()
	home, old, wanted := t.TempDir(), store.Tables(2, 4, 4), chain(6, 5, game.At(3, 3))
	before, after := fixture.Read(t, fixture.Build(t, old...)), fixture.Read(t, fixture.Build(t, slices.Concat(old, wanted)...))
	path := filepath.Join(home, "tables.db")
	build := func(flags ...string) *exec.Cmd {
		return command(t, home, append([]string{"build", "--db", path, "--size", "6", "--pieces", "5", "--exit", "3,3"}, flags...)...)
	}
	fixture.Check(t, os.WriteFile(path, before, 0o666))
	memories := map[bool][]string{false: nil, true: streaming(t, path, wanted)}

	type kind struct {
		signal    os.Signal
		outOfCore bool
	}
	type outcome struct{ landed, withSavedTables, late int }
	outcomes := map[kind]outcome{}
	// A kill comes at any moment of a span. That begins as a whole build's time, and is kept a
	// little longer than builds take: it grows when a kill lands, and shrinks when one is late.
	r, span := rand.New(rand.NewPCG(1, 1)), map[bool]time.Duration{}
	for outOfCore, flags := range memories {
		fixture.Check(t, os.WriteFile(path, before, 0o666))
		began := time.Now()
		expect(t, build(flags...), 0, "built 5")
		span[outOfCore] = time.Since(began)
	}
	for landed, round := 0, 0; landed < *kills; round++ {
		if round > 100+10**kills {
			t.Fatalf("only %d of %d kills landed in a build", landed, round)
		}
		k := kind{[]os.Signal{os.Kill, os.Kill, os.Interrupt}[landed%3], landed%2 == 1}
		fixture.Check(t, os.WriteFile(path, before, 0o666))
		cmd := build(memories[k.outOfCore]...)
		ended := startBuild(t, cmd, path)
		time.Sleep(time.Duration(r.Int64N(int64(span[k.outOfCore]))))
		_ = cmd.Process.Signal(k.signal) // it may have ended
		expect(t, command(t, home, "query", "--db", path, sample), 0, "7\n")
		code := exitCode(<-ended)

		o, saved, file := outcomes[k], len(savedTables(t, path)), fixture.Read(t, path)
		switch {
		case bytes.Equal(file, before) && code == map[os.Signal]int{os.Kill: -1, os.Interrupt: exitInterrupted}[k.signal]:
			landed, o.landed, o.withSavedTables = landed+1, o.landed+1, o.withSavedTables+min(saved, 1)
			span[k.outOfCore] += span[k.outOfCore] / 20
		case bytes.Equal(file, after):
			o.late, saved = o.late+1, len(wanted)
			span[k.outOfCore] -= span[k.outOfCore] / 4
		default:
			t.Fatalf("round %d ends with code %d, and leaves a file that is neither the old one nor the new", round, code)
		}
		outcomes[k] = o
		expect(t, build(memories[k.outOfCore]...), 0, fmt.Sprintf("skipped %d;", saved))
		if !bytes.Equal(fixture.Read(t, path), after) || exists(path+".*")() {
			t.Fatalf("round %d gives other bytes, or leaves its side folder", round)
		}
	}
	t.Logf("%+v", outcomes)
}

func TestAKilledBuildGoesOnFromItsSavedTables(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	path := filepath.Join(home, "tables.db")
	long := command(t, home, "build", "--db", path, "--size", "7-8", "--pieces", "5", "--jobs", "1")
	fixture.Check(t, long.Start())
	fixture.Eventually(t, "tables are saved", exists(path+".building/*.part"))
	fixture.Check(t, long.Process.Kill())
	if _ = long.Wait(); exists(path)() {
		t.Fatal("the build was over before the kill")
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
