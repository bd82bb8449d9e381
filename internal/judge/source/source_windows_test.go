package source

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
)

func TestAProgramNeedsNoDLLOfItsCompilers(t *testing.T) {
	p := compiled(t, saved(t, "a.cpp", "#include <iostream>\nint main() { std::cout << 7; }\n"), Options{})
	if printsSeven(t, p); bytes.Contains(fixture.Read(t, p.copy.variables["program"][0]), []byte("libstdc++-6.dll")) {
		t.Error("it imports libstdc++-6.dll")
	}
}

func TestAPlaceholderForPythonIsPassedOver(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("PATH", folder)
	fixture.Check(t, os.WriteFile(filepath.Join(folder, "python.bat"), []byte("@exit /b 9009\r\n"), 0o777))
	if found, err := python.toolchain(""); err == nil || !strings.Contains(err.Error(), "Python needs py or python") {
		t.Errorf("it found %v: %v", found, err)
	}
	working := filepath.Join(folder, "python3.bat")
	fixture.Check(t, os.WriteFile(working, []byte("@exit /b 0\r\n"), 0o777))
	if found, err := python.toolchain(""); err != nil || found.tool != working {
		t.Errorf("it found %v: %v", found, err)
	}
}
