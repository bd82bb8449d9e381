//go:build linux && (amd64 || arm64)

package confine

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/landlock-lsm/go-landlock/landlock"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
)

const asOnAnOldKernel = "CONFINE_TEST_FIRST_LANDLOCK"

// Variables are set before the launcher's init runs.
var _ = func() bool {
	if os.Getenv(asOnAnOldKernel) != "" {
		wanted = landlock.V1
	}
	return true
}()

// Landlock's first version knows nothing of truncation, sockets or signals.
const attempts = `#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>
#define TRY(call) if ((call) >= 0) puts(#call)
int main(int n, char **v) {
	TRY(open(v[1], O_RDONLY));
	TRY(open(v[1], O_WRONLY));
	TRY(open(v[1], O_RDONLY | O_TRUNC));
	TRY(truncate(v[1], 0));
	TRY(socket(AF_INET, SOCK_STREAM, 0));
	TRY(socket(AF_UNIX, SOCK_STREAM, 0));
	TRY(kill(getppid(), 0));
	TRY(fcntl(1, F_SETOWN, getppid()));
}
`

func TestTheFilterMakesUpForTheFirstLandlock(t *testing.T) {
	fixture.NeedCompilers(t, "gcc")
	folder := t.TempDir()
	program, text := filepath.Join(folder, "attempts"), filepath.Join(folder, "attempts.c")
	fixture.Check(t, os.WriteFile(text, []byte(attempts), 0o666))
	fixture.Check(t, exec.Command("gcc", "-static", "-o", program, text).Run())

	var done strings.Builder
	cmd := exec.Command(program, text)
	cmd.Env, cmd.Stdout = []string{asOnAnOldKernel + "=1"}, &done
	await, err := Rules{Readable: []string{folder}}.Apply(cmd)
	fixture.Check(t, err)
	fixture.Check(t, cmd.Start())
	fixture.Check(t, await())
	fixture.Check(t, cmd.Wait())
	if done.String() != "open(v[1], O_RDONLY)\n" || string(fixture.Read(t, text)) != attempts {
		t.Errorf("it could do this:\n%s", &done)
	}
	if free, err := exec.Command(program, text).Output(); strings.Count(string(free), "\n") != strings.Count(attempts, "\tTRY") {
		t.Errorf("unconfined, it could do only this: %v\n%s", err, free)
	}
}
