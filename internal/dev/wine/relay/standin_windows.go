package main

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// run has the server run the tool that this program is named after.
func run() (code int, err error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	address, err := os.ReadFile(filepath.Join(filepath.Dir(self), addressFile))
	if err != nil {
		return 0, err
	}
	asked := request{Tool: strings.TrimSuffix(filepath.Base(self), ".exe"), Args: os.Args[1:]}
	if asked.Folder, err = os.Getwd(); err != nil {
		return 0, err
	}
	asked.Target = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return !strings.HasPrefix(variable, "GOOS=") && !strings.HasPrefix(variable, "GOARCH=")
	})
	if slices.Contains(asked.Args, "-") {
		if asked.Stdin, err = io.ReadAll(os.Stdin); err != nil {
			return 0, err
		}
	}
	body, _ := json.Marshal(asked) // it holds only text
	response, err := http.Post(string(address), "application/json", bytes.NewReader(body))
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	var r reply
	err = json.NewDecoder(response.Body).Decode(&r)
	os.Stdout.Write(r.Stdout)
	os.Stderr.Write(r.Stderr)
	return r.Code, err
}
