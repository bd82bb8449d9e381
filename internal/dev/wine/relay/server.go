//go:build !windows

package main

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// compilers has the program behind each stand-in.
var compilers = map[string]string{"gcc": "x86_64-w64-mingw32-gcc", "g++": "x86_64-w64-mingw32-g++", "go": "go"}

var (
	prefix     = os.Getenv("WINEPREFIX")
	drives     = map[string]string{`C:\`: prefix + "/drive_c/", `Z:\`: "/"}
	forWindows = append(os.Environ(), "GOOS=windows", "GOARCH=amd64")
)

func run() (code int, err error) {
	if prefix == "" || len(os.Args) < 2 {
		return 0, errors.New("usage: with-wine relay COMMAND")
	}
	// Only those who can read the prefix learn the route.
	route, routes := "/"+rand.Text(), http.NewServeMux()
	routes.HandleFunc("POST "+route, compile)
	server := httptest.NewServer(routes)
	defer server.Close()
	if err := installStandIns(server.URL + route); err != nil {
		return 0, err
	}
	cmd := exec.Command(os.Args[1], os.Args[2:]...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = forWindows, os.Stdin, os.Stdout, os.Stderr
	return exitCode(cmd.Run())
}

func exitCode(err error) (int, error) {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode(), nil
	}
	return 0, err
}

func installStandIns(address string) error {
	folder := unixPath(`C:\windows`) // it is on Wine's PATH
	standIn := filepath.Join(folder, "relay.exe")
	build := exec.Command("go", "build", "-o", standIn, "github.com/exitgrid/exitgrid/internal/dev/wine/relay")
	build.Env, build.Stderr = forWindows, os.Stderr
	if err := build.Run(); err != nil {
		return err
	}
	for tool, compiler := range compilers {
		if _, err := exec.LookPath(compiler); err != nil {
			return fmt.Errorf("%w; Debian has MinGW in g++-mingw-w64-x86-64", err)
		}
		if err := os.Link(standIn, filepath.Join(folder, tool+".exe")); err != nil {
			return err
		}
	}
	// MinGW for Windows has its DLLs beside the compilers. Without their symbols they load sooner.
	for _, dll := range []string{"libstdc++-6.dll", "libgcc_s_seh-1.dll", "libwinpthread-1.dll"} {
		path, err := exec.Command(compilers["g++"], "-print-file-name="+dll).Output()
		if err == nil {
			err = exec.Command("x86_64-w64-mingw32-strip", "-o", filepath.Join(folder, dll), strings.TrimSpace(string(path))).Run()
		}
		if err != nil {
			return fmt.Errorf("cannot copy MinGW's %s: %w", dll, err)
		}
	}
	return os.WriteFile(filepath.Join(folder, addressFile), []byte(address), 0o600)
}

// unixPath translates a word that is an absolute path, and returns any other as it is.
func unixPath(word string) string {
	for drive, folder := range drives {
		if rest, ok := strings.CutPrefix(word, drive); ok {
			return folder + strings.ReplaceAll(rest, `\`, "/")
		}
	}
	return word
}

func compile(w http.ResponseWriter, r *http.Request) {
	var asked request
	if err := json.NewDecoder(r.Body).Decode(&asked); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(r.Context(), compilers[asked.Tool])
	cmd.Dir, cmd.Env = unixPath(asked.Folder), slices.Concat(forWindows, asked.Target)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(asked.Stdin), &stdout, &stderr
	for _, arg := range asked.Args {
		cmd.Args = append(cmd.Args, unixPath(arg))
	}
	code, err := exitCode(cmd.Run())
	if err != nil {
		code = 1
		fmt.Fprintln(&stderr, err)
	}
	// Messages name files as the caller did. The longest go first, so a file precedes its folder.
	messages := stderr.String()
	for _, arg := range slices.SortedFunc(slices.Values(asked.Args), func(a, b string) int { return len(b) - len(a) }) {
		messages = strings.ReplaceAll(messages, unixPath(arg), arg)
	}
	_ = json.NewEncoder(w).Encode(reply{stdout.Bytes(), []byte(messages), code}) // the caller may have been ended
}
