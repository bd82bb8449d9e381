// Relay lends this machine's cross compilers to programs that run under Wine, which can
// start a Unix program but cannot wait for it.
//
// On Unix, "relay COMMAND..." puts its own Windows build in the Wine prefix as gcc.exe,
// g++.exe and go.exe, and serves those on loopback for as long as the command runs.
package main

import (
	"fmt"
	"os"
)

// addressFile lies beside the stand-ins, since tests may run them with no environment.
const addressFile = "relay.url"

// A request is a stand-in's command line, with Windows' paths.
type request struct {
	Tool, Folder string
	Args         []string
	Target       []string // GOOS and GOARCH, where they are set
	Stdin        []byte
}

type reply struct {
	Stdout, Stderr []byte
	Code           int
}

func main() {
	code, err := run()
	if err != nil {
		fmt.Fprintln(os.Stderr, "relay:", err)
		code = 1
	}
	os.Exit(code)
}
