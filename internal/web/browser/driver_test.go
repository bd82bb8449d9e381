// Package browser tests the explorer in a real browser, as served and as a static site.
package browser

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// patience is long, since it only matters when something is broken.
var patience = 2 * time.Minute

func init() { flag.DurationVar(&patience, "patience", patience, "how long to wait for the page") }

type object = map[string]any

// A command is one of WebDriver's, by its names over HTTP and over Firefox's Marionette.
type command struct{ http, marionette string }

var (
	navigate   = command{"POST /url", "Navigate"}
	refresh    = command{"POST /refresh", "Refresh"}
	execute    = command{"POST /execute/sync", "ExecuteScript"}
	perform    = command{"POST /actions", "PerformActions"}
	screenshot = command{"GET /screenshot", "TakeScreenshot"}
	setWindow  = command{"POST /window/rect", "SetWindowRect"}
	// Only Chromium has these.
	devTools = command{http: "POST /goog/cdp/execute"}
	readLog  = command{http: "POST /se/log"}
)

// A driver is a running browser.
type driver interface {
	send(c command, parameters object) (json.RawMessage, error)
	quit()
}

func launch(name, scratch string) (driver, error) {
	switch name {
	case "chromium":
		args := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-dev-shm-usage",
			"--disable-background-networking", "--disable-component-update", "--disable-sync", "--force-prefers-reduced-motion", "--user-data-dir=" + scratch}
		if os.Geteuid() == 0 {
			args = append(args, "--no-sandbox") // it does not start as root otherwise
		}
		return launchWebDriver("chromedriver", object{"goog:chromeOptions": object{"args": args}, "goog:loggingPrefs": object{"browser": "WARNING"}})
	case "webkit":
		return launchWebDriver("WebKitWebDriver", object{})
	case "firefox":
		return launchFirefox(scratch)
	}
	return nil, fmt.Errorf("-browser %s: it must be chromium, firefox or webkit", name)
}

func retry(try func() error) (err error) {
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		if err = try(); err == nil || time.Now().After(deadline) {
			return err
		}
	}
}

func end(process *exec.Cmd) {
	_ = process.Process.Kill() // it may have gone already
	_ = process.Wait()
}

type webDriver struct {
	process *exec.Cmd
	url     string
}

func launchWebDriver(program string, capabilities object) (driver, error) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	d := &webDriver{exec.Command(program, fmt.Sprint("--port=", free.Addr().(*net.TCPAddr).Port)), "http://" + free.Addr().String()}
	if err := errors.Join(free.Close(), d.process.Start()); err != nil {
		return nil, err
	}
	var session struct{ SessionID string }
	var reply json.RawMessage
	err = retry(func() error {
		_, err := d.send(command{http: "GET /status"}, nil)
		return err
	})
	if err == nil {
		reply, err = d.send(command{http: "POST /session"}, object{"capabilities": object{"alwaysMatch": capabilities}})
	}
	if err = cmp.Or(err, json.Unmarshal(reply, &session)); err != nil {
		end(d.process)
		return nil, err
	}
	d.url += "/session/" + session.SessionID
	return d, nil
}

func (d *webDriver) send(c command, parameters object) (json.RawMessage, error) {
	method, path, _ := strings.Cut(c.http, " ")
	var body []byte
	if method == http.MethodPost {
		body, _ = json.Marshal(parameters) // plain values always marshal
	}
	request, err := http.NewRequest(method, d.url+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: patience}).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var reply struct{ Value json.RawMessage }
	if err = json.NewDecoder(response.Body).Decode(&reply); err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %.400s", c.http, reply.Value)
	}
	return reply.Value, err
}

func (d *webDriver) quit() {
	_, _ = d.send(command{http: "DELETE "}, nil)
	end(d.process)
}

// A marionette is Firefox. Debian has no WebDriver server for it, but it takes the
// same commands itself, each as its length, a colon and some JSON.
type marionette struct {
	process    *exec.Cmd
	connection net.Conn
	replies    *bufio.Reader
}

func launchFirefox(profile string) (driver, error) {
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		program = "firefox"
	}
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(`user_pref("marionette.port", 0);`), 0o666); err != nil {
		return nil, err
	}
	m := &marionette{process: exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile)}
	m.process.Env = append(os.Environ(), "HOME="+profile)
	if err := m.process.Start(); err != nil {
		return nil, err
	}
	err = retry(func() error {
		port, err := os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		if err == nil {
			m.connection, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return err
	})
	if err == nil {
		m.replies = bufio.NewReader(m.connection)
		_, err = m.receive() // its greeting
	}
	if err == nil {
		_, err = m.send(command{marionette: "NewSession"}, object{})
	}
	if err != nil {
		end(m.process)
		return nil, err
	}
	return m, nil
}

func (m *marionette) receive() ([]byte, error) {
	prefix, err := m.replies.ReadString(':')
	length, errLength := strconv.Atoi(strings.TrimSuffix(prefix, ":"))
	if err := cmp.Or(err, errLength); err != nil {
		return nil, err
	}
	message := make([]byte, length)
	_, err = io.ReadFull(m.replies, message)
	return message, err
}

func (m *marionette) send(c command, parameters object) (json.RawMessage, error) {
	request, _ := json.Marshal([]any{0, 0, "WebDriver:" + c.marionette, parameters}) // plain values always marshal
	_ = m.connection.SetDeadline(time.Now().Add(patience))                           // the write fails too
	if _, err := fmt.Fprintf(m.connection, "%d:%s", len(request), request); err != nil {
		return nil, err
	}
	message, err := m.receive()
	var kind, id int
	var failure object
	var result struct{ Value json.RawMessage }
	if err = cmp.Or(err, json.Unmarshal(message, &[]any{&kind, &id, &failure, &result})); err == nil && failure != nil {
		err = fmt.Errorf("%s: %v", c.marionette, failure["message"])
	}
	return result.Value, err
}

func (m *marionette) quit() { end(m.process) }
