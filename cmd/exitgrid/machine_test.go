//go:build unix

package main

import (
	"bufio"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/update"
	"github.com/exitgrid/exitgrid/store"
)

// These tests put the program under what shells, schedulers and file systems do.

func TestSignalsInheritedAsIgnoredStayIgnored(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	path := filepath.Join(home, "tables.db")
	other, err := update.Begin(t.Context(), path, update.Options{})
	fixture.Check(t, err)
	defer other.Close()
	cmd := script(t, home, `trap "" HUP INT QUIT; exec exitgrid build --db "$0" --size 6`, path)
	stderr, _ := cmd.StderrPipe()
	fixture.Check(t, cmd.Start())
	if line, err := bufio.NewReader(stderr).ReadString('\n'); !strings.Contains(line, "waiting") {
		t.Fatalf("it says %q, %v", line, err)
	}
	for _, signal := range []os.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT} {
		fixture.Check(t, cmd.Process.Signal(signal))
	}
	other.Close()
	fixture.Check(t, cmd.Wait())
}

func TestCtrlCInAFirstUseLeavesNoTemporaryFolder(t *testing.T) {
	t.Parallel()
	home, temporary := t.TempDir(), t.TempDir()
	// The tables of every exit take far longer to build than a signal does to arrive.
	cmd := script(t, home, `HOME= XDG_CACHE_HOME= TMPDIR="$0" exec exitgrid gen --guided --size 8 --pieces 5`, temporary)
	fixture.Check(t, cmd.Start())
	fixture.Eventually(t, "the build begins", exists(temporary+"/*/*.building/lock"))
	fixture.Check(t, cmd.Process.Signal(os.Interrupt))
	if code := exitCode(cmd.Wait()); code != exitInterrupted || exists(temporary+"/*")() {
		t.Errorf("the exit code is %d, or the folder is left", code)
	}
}

// traced runs exitgrid under strace, and returns its stderr and the calls that it made.
func traced(t *testing.T, home, options, args string, code int) (stderr, calls string) {
	fixture.NeedCompilers(t, "strace")
	log := filepath.Join(t.TempDir(), "calls")
	stderr = expect(t, script(t, home, `exec strace -f -o "$0" `+options+" exitgrid "+args, log), code, "")
	return stderr, string(fixture.Read(t, log))
}

func TestTheLockIsOpenForWritingAsNFSNeeds(t *testing.T) {
	t.Parallel()
	_, calls := traced(t, t.TempDir(), "-e trace=openat", "build --db t.db --size 2", 0)
	if !strings.Contains(calls, `t.db.building/lock", O_RDWR`) || strings.Contains(calls, `lock", O_RDONLY`) {
		t.Errorf("the calls are\n%s", calls)
	}
}

func TestAFileSystemWithoutLocks(t *testing.T) {
	t.Parallel()
	for _, failure := range []string{"ENOLCK", "ENOSYS"} {
		home, options := t.TempDir(), "-e trace=flock -e inject=flock:error="+failure
		if stderr, _ := traced(t, home, options, "build --db t.db", exitDatabase); !strings.Contains(stderr, "needs file locks") || exists(home+"/t.db*")() {
			t.Errorf("%s: it says %q, or leaves something", failure, stderr)
		}
		traced(t, home, options, "query --db "+fixture.Build(t, store.Tables(3, 3, 2)...)+" "+sample, 0)
	}
}

func TestARebuildByRootKeepsTheOwner(t *testing.T) {
	t.Parallel()
	const user, group = 12345, 23456
	path := fixture.Build(t, store.Tables(2, 2, 1)...)
	if errors.Join(os.Chown(path, user, group), os.Chown(filepath.Dir(path), user, group)) != nil {
		t.Skip("only root may give a file away")
	}
	owned := func(path string) {
		info, err := os.Stat(path)
		fixture.Check(t, err)
		if owner, _ := info.Sys().(*syscall.Stat_t); owner.Uid != user || owner.Gid != group {
			t.Errorf("%s belongs to %d:%d", path, owner.Uid, owner.Gid)
		}
	}
	u, err := update.Begin(t.Context(), path, update.Options{})
	fixture.Check(t, err)
	owned(path + ".building")
	owned(path + ".building/lock")
	u.Close()
	expect(t, command(t, t.TempDir(), "build", "--db", path, "--size", "3"), 0, "built 12")
	owned(path)
}

func TestMergeRefusesAnotherDigest(t *testing.T) {
	t.Parallel()
	tables := store.Tables(3, 3, 2)
	home, first, second := t.TempDir(), fixture.Build(t, tables...), fixture.Build(t, tables...)
	fixture.Rewrite(t, second, tables[1], func(b *catalogue.Built) { b.SHA256[0]++ })
	stderr := expect(t, command(t, home, "merge", "--db", "out.db", first, second), exitFault, "")
	if !strings.Contains(stderr, second+": the databases disagree (3×3, 2 pieces, exit 1,1): "+first) || exists(home+"/out.db*")() {
		t.Errorf("it says %q, or has written something", stderr)
	}
}
