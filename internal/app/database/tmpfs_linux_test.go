package database

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/store"
)

func tmpfsFolder(t *testing.T) string {
	mounts, _ := os.ReadFile("/proc/mounts") // without it the test is skipped
	folder, err := os.MkdirTemp("/dev/shm", "exitgrid")
	t.Cleanup(func() { fixture.Check(t, os.RemoveAll(folder)) })
	if err != nil || !strings.Contains(string(mounts), " /dev/shm tmpfs ") {
		t.Skip("/dev/shm is not a tmpfs that can be written")
	}
	return folder
}

func TestABuildThatWouldStreamThroughTmpfsIsRefused(t *testing.T) {
	fixture.NeedDisk(t)
	folder, onDisk := tmpfsFolder(t), filepath.Join(t.TempDir(), "tables.db")
	options := builder.Options{Tables: []store.Table{{Size: 6, Pieces: 5, Exit: game.At(1, 2)}}, MaxMemory: 1}
	streamed, err := builder.DryRun(t.Context(), onDisk, options)
	if err != nil || streamed.Streamed == 0 {
		t.Fatalf("on a disk the plan is %+v, %v", streamed, err)
	}
	link := filepath.Join(t.TempDir(), "link.db")
	fixture.Check(t, os.Symlink(filepath.Join(folder, "linked.db"), link))

	for _, path := range []string{filepath.Join(folder, "new", "tables.db"), link} {
		options.MaxMemory, options.Progress = streamed.Memory, func(builder.Progress) { t.Error("the build began") }
		plan, err := builder.DryRun(t.Context(), path, options)
		if err != nil || plan.Check() == nil || plan.Streamed != 0 {
			t.Fatalf("%s: the plan is %+v, %v", path, plan, err)
		}
		_, err = builder.Build(t.Context(), path, options)
		if short, ok := errors.AsType[*builder.MemoryError](err); !ok || short.Needed != plan.Memory {
			t.Fatalf("%s: the build gives %v, and its plan needs %d", path, err, plan.Memory)
		}
		if advice := (&Handle{Path: path}).Advice(err); !strings.Contains(advice, "tmpfs") || !strings.Contains(advice, "--db") {
			t.Errorf("%s: the advice is %q", path, advice)
		}
		if advice := (&Handle{Path: onDisk}).Advice(err); strings.Contains(advice, "tmpfs") {
			t.Errorf("on a disk the advice is %q", advice)
		}

		roomy := builder.Options{Tables: options.Tables}
		here, errHere := builder.DryRun(t.Context(), path, roomy)
		there, errThere := builder.DryRun(t.Context(), onDisk, roomy)
		if fixture.Check(t, errors.Join(errHere, errThere)); here.Memory != there.Memory+here.Disk {
			t.Errorf("%s: %d bytes of files raise the memory from %d to %d", path, here.Disk, there.Memory, here.Memory)
		}

		options.MaxMemory, options.Progress = plan.Memory, nil
		if _, err := builder.Build(t.Context(), path, options); err != nil {
			t.Errorf("%s, with the memory that the refusal names: %v", path, err)
		}
	}
}
