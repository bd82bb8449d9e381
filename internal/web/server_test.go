package web

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/store"
)

// patientServer returns a server on which nothing times out unless a test makes it.
func patientServer(t *testing.T) *Server {
	s := newServer(t, fixture.Build(t, store.Tables(2, 3, 2)...))
	s.limits = limits{time.Hour, time.Hour, time.Hour, time.Hour, time.Hour, time.Hour, time.Hour}
	return s
}

// listen serves on loopback. stop returns when Serve has.
func listen(t *testing.T, s *Server) (address string, stop func() error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	fixture.Check(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- s.Serve(ctx, listener) }()
	stop = sync.OnceValue(func() error {
		cancel()
		return <-ended
	})
	t.Cleanup(func() { fixture.Check(t, stop()) })
	return listener.Addr().String(), stop
}

// A client speaks HTTP by hand, so that it can speak it badly.
type client struct {
	*net.TCPConn
	t       *testing.T
	replies *bufio.Reader
}

func dial(t *testing.T, address, text string) client {
	connection, err := net.Dial("tcp", address)
	fixture.Check(t, err)
	t.Cleanup(func() { _ = connection.Close() })
	fixture.Check(t, connection.SetDeadline(time.Now().Add(time.Minute)))
	return client{connection.(*net.TCPConn), t, bufio.NewReader(connection)}.say(text)
}

func (c client) say(text string) client {
	_, err := io.WriteString(c, text)
	fixture.Check(c.t, err)
	return c
}

func (c client) expect(status int, want string) http.Header {
	c.t.Helper()
	reply, err := http.ReadResponse(c.replies, nil)
	fixture.Check(c.t, err)
	defer reply.Body.Close()
	if body, _ := io.ReadAll(reply.Body); reply.StatusCode != status || !strings.Contains(string(body), want) {
		c.t.Errorf("the reply is %d %.200s; want %d %s", reply.StatusCode, body, status, want)
	}
	return reply.Header
}

const (
	health = "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
	// With this header, the server asks for the body once its handler is reading.
	expecting = "Expect: 100-continue\r\n"
)

func post(route string, length int, headers string) string {
	return fmt.Sprintf("POST /api/v1/%s HTTP/1.1\r\nHost: localhost\r\n%sContent-Length: %d\r\n\r\n", route, headers, length)
}

func TestACrowdIsTurnedAwayWhileThoseInHandFinish(t *testing.T) {
	s := patientServer(t)
	s.limits.turn = 0
	address, _ := listen(t, s)
	large := strings.Repeat("x1/oo\n", smallBody)
	var admitted []client
	for range s.gates.largeBodies.size / s.gates.largeBodies.least {
		c := dial(t, address, post("query", len(large), expecting))
		c.expect(100, "")
		admitted = append(admitted, c)
	}
	for _, request := range []string{post("query", len(large), expecting), post("read", len(large), "") + large} {
		if dial(t, address, request).expect(503, "busy").Get("Retry-After") == "" {
			t.Error("there is no Retry-After")
		}
	}
	dial(t, address, health).expect(200, "ok")
	dial(t, address, post("query", 5, "")+"x1/oo").expect(200, "1\n")
	for _, c := range admitted {
		c.say(large).expect(200, strings.Repeat("1\n", smallBody))
	}
	fixture.Eventually(t, "the turns are given back", func() bool { return s.gates.largeBodies.TryAcquire(s.gates.largeBodies.size) })
}

func TestBodiesTakeTurnsAtTheirMemory(t *testing.T) {
	s := patientServer(t)
	s.limits.turn, s.gates = 0, newGates(2<<20)
	address, _ := listen(t, s)
	const cases = 100_000
	large := strings.Repeat("x1/oo\n", cases)
	first := dial(t, address, post("query", len(large), expecting))
	first.expect(100, "")
	dial(t, address, post("query", len(large), expecting)).expect(503, "busy")
	dial(t, address, post("query", 5, "")+"x1/oo").expect(200, "1\n")
	first.say(large).expect(200, strings.Repeat("1\n", cases))

	s = patientServer(t)
	s.gates = newGates(2 << 20)
	for request, body := range map[string]string{"read?limit=1000000": large, "query": strings.Repeat(large, 3)} {
		if w := ask(s.Handler(), "POST /api/v1/"+request, strings.NewReader(body)); w.Code != 413 || !strings.Contains(w.Body.String(), "--max-memory") {
			t.Errorf("%s: %d %.200s", request, w.Code, w.Body)
		}
	}
}

func TestABrokenBodyIsTheClientsFault(t *testing.T) {
	address, _ := listen(t, patientServer(t))
	for _, route := range []string{"query", "read"} {
		for _, text := range []string{"", "x1/oo\n", "x1/oo\nx1"} {
			c := dial(t, address, post(route, 100, "")+text)
			fixture.Check(t, c.CloseWrite())
			c.expect(400, "shorter than its stated length")
		}
		dial(t, address, "POST /api/v1/"+route+" HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n").expect(400, "cannot be read")
	}
}

func TestATimeOutNamesItsOwnLimit(t *testing.T) {
	s := patientServer(t)
	s.limits.upload, s.limits.scan = -3*time.Second, -time.Second // already past
	for request, want := range map[string]string{"POST /api/v1/query": "-3s of work", "GET /api/v1/puzzles": "-1s of work"} {
		if w := ask(s.Handler(), request, strings.NewReader("x1/oo")); w.Code != 503 || !strings.Contains(w.Body.String(), want) {
			t.Errorf("%s: %d %s", request, w.Code, w.Body)
		}
	}
	s.limits.upload, s.limits.scan = 50*time.Millisecond, time.Hour
	address, _ := listen(t, s)
	dial(t, address, post("query", 100, "")).expect(408, "more than 50ms to arrive")
}

func TestTheHeaderLimit(t *testing.T) {
	address, _ := listen(t, patientServer(t))
	padded := func(length int) string {
		return strings.Replace(health, "\r\n", "\r\nPad: "+strings.Repeat("a", length-len(health)-len("\r\nPad: "))+"\r\n", 1)
	}
	dial(t, address, padded(maxHeader)).expect(200, "ok")
	dial(t, address, padded(maxHeader+1)).expect(431, "Too Large")
}

func TestShutdownDropsASilentConnectionAndLetsARequestFinish(t *testing.T) {
	s := patientServer(t)
	address, stop := listen(t, s)
	silent, busy := dial(t, address, ""), dial(t, address, post("query", 11, expecting))
	busy.expect(100, "")
	go func() { _ = stop() }() // the clean-up checks its result
	if _, err := silent.replies.ReadByte(); err != io.EOF {
		t.Errorf("the silent connection was not closed: %v", err)
	}
	busy.say("x2o/ooo/oo1").expect(200, "7\n")
}

// Shutdown would itself close a silent connection, but only after five seconds.
func TestOnlySilentConnectionsAreClosedAtOnce(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	hook := closeSilent(ctx)
	silent, silentPeer := net.Pipe()
	busy, busyPeer := net.Pipe()
	hook(silent, http.StateNew)
	hook(busy, http.StateNew)
	hook(busy, http.StateActive)
	stop()
	fixture.Eventually(t, "the silent connection closes", func() bool { return silentPeer.SetDeadline(time.Time{}) != nil })
	fixture.Check(t, busyPeer.SetDeadline(time.Time{}))
}
