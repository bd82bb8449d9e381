package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strconv"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/store"
)

const (
	jsonType = "application/json"
	textType = "text/plain; charset=utf-8"
)

func send(w http.ResponseWriter, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body) // there is no one to tell that the client has gone
}

func sendJSON(w http.ResponseWriter, value any) error {
	body, err := json.Marshal(value)
	if err == nil {
		send(w, jsonType, append(body, '\n'))
	}
	return err
}

// A refusal is an error that knows its status.
type refusal struct {
	status int
	cause  string
}

func (r *refusal) Error() string { return r.cause }

func refuse(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

var errTooLarge = refuse(http.StatusRequestEntityTooLarge, "the body is larger than %d MiB", maxBody>>20)

func statusOf(err error) int {
	if r, ok := errors.AsType[*refusal](err); ok {
		return r.status
	}
	switch {
	case errors.Is(err, game.ErrInvalid):
		return http.StatusBadRequest
	case errors.Is(err, store.ErrNoTable), errors.Is(err, store.ErrMissing):
		return http.StatusNotFound
	case errors.Is(err, os.ErrDeadlineExceeded):
		return http.StatusRequestTimeout
	case errors.Is(err, context.DeadlineExceeded):
		return http.StatusServiceUnavailable
	}
	return http.StatusInternalServerError
}

func (s server) fail(w http.ResponseWriter, err error) {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		err = errTooLarge
	}
	reply := struct {
		Error   string `json:"error"`
		Command string `json:"command,omitempty"`
		Line    int    `json:"line,omitempty"`
		Case    int    `json:"case,omitempty"`
	}{Error: err.Error(), Command: s.tables.Command(err)}
	if input, ok := errors.AsType[*game.InputError](err); ok {
		reply.Line, reply.Case = input.Line, input.Case
	}
	status := statusOf(err)
	if status == http.StatusServiceUnavailable {
		reply.Error = fmt.Sprintf("the request needs more than %v of work; ask for less", workTime)
	}
	w.Header().Set("Content-Type", jsonType)
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(reply) // as in send
}
