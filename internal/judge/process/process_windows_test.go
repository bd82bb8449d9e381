package process

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/dev/wine"
)

func TestACrashIsNamed(t *testing.T) {
	faults := fixture.Faults(t)
	for fault, status := range map[string]string{
		"null": "0xc0000005 (access violation)", "divide": "0xc0000094 (division by zero)",
		"trap": "0xc000001d (illegal instruction)", "recurse": "0xc00000fd (stack overflow)",
		"raise-overflow": "0xc00000fd (stack overflow)",
	} {
		t.Run(fault, func(t *testing.T) {
			if fault == "recurse" {
				wine.Skip(t, wine.LosesOverflows)
			}
			r := run(t, patient, faults, fault, "100000")
			if r.End != Failed || r.Status != "exit status "+status || r.StackOverflow != strings.Contains(status, "stack") || r.Unloaded {
				t.Errorf("%+v", r)
			}
			if r.StackOverflow && r.Stack != 2<<20 {
				t.Errorf("MinGW's stack is 2 MiB, not %d bytes", r.Stack)
			}
		})
	}
}

func TestAMissingDLLIsNamed(t *testing.T) {
	faults := fixture.Faults(t)
	fixture.Check(t, os.WriteFile(faults, bytes.ReplaceAll(fixture.Read(t, faults), []byte("KERNEL32.dll"), []byte("NOWHERE0.dll")), 0o777))
	if r := run(t, patient, faults, "copy"); r.End != Failed || r.Status != "exit status 0xc0000135 (missing DLL)" || !r.Unloaded {
		t.Errorf("%+v", r)
	}
}

func TestAProgramIsFoundAsCmdFindsIt(t *testing.T) {
	t.Chdir(filepath.Dir(fixture.Faults(t)))
	fixture.Check(t, os.WriteFile("解 法.bat", []byte("@faults copy\r\n"), 0o777))
	for _, name := range []string{"faults", "FAULTS.EXE", "./faults", `.\faults`, "解 法.bat"} {
		if r := run(t, patient, name, "copy"); string(r.Output) != "input" || !IsProgram(name) {
			t.Errorf("%s: %+v", name, r)
		}
	}
	fixture.Check(t, os.Rename("faults.exe", "a.out"))
	fixture.Check(t, os.WriteFile("a.py", []byte("#!/usr/bin/env python3\n"), 0o777))
	if !IsProgram("a.out") || IsProgram("a.py") {
		t.Error("an executable is not told from a script")
	}
}

func TestSetStackReadsTheHeader(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.exe")
	header := make([]byte, 200)
	header[0x3c] = 64
	copy(header[64:], "PE")
	for magic, want := range map[uint16]int64{0x10b: DefaultStack, 0x20b: 1 << 30} { // for 32 bits, and for 64
		binary.LittleEndian.PutUint16(header[64+24:], magic)
		fixture.Check(t, os.WriteFile(path, header, 0o666))
		if err := SetStack(path, 1<<30); err != nil || linkedStack(path) != want {
			t.Errorf("with the magic number %#x, the stack is %d: %v", magic, linkedStack(path), err)
		}
	}
	for _, other := range [][]byte{nil, header[:100], bytes.Repeat([]byte("text"), 100)} {
		fixture.Check(t, os.WriteFile(path, other, 0o666))
		if err := SetStack(path, 1<<30); !errors.Is(err, errNoExecutable) || !bytes.Equal(fixture.Read(t, path), other) {
			t.Errorf("%d other bytes give %v", len(other), err)
		}
	}
}
