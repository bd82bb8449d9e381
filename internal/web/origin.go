package web

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

const anyOrigin = "*"

// ParseOrigin returns a site's origin as browsers write it, or "*" for any site.
func ParseOrigin(text string) (string, error) {
	if text == anyOrigin {
		return text, nil
	}
	origin := strings.TrimSuffix(strings.ToLower(text), "/")
	u, err := url.Parse(origin)
	if err != nil || u.Hostname() == "" || origin != u.Scheme+"://"+u.Host || strings.Contains(u.Host, "*") {
		return "", errors.New("it must be a scheme and a host with no path, such as https://example.org, or * for any site")
	}
	return strings.TrimSuffix(origin, map[string]string{"http": ":80", "https": ":443"}[u.Scheme]), nil
}

// allowOrigin lets the page that made a request read the reply, if its origin is allowed.
func (s *Server) allowOrigin(w http.ResponseWriter, r *http.Request) bool {
	if len(s.origins) == 0 {
		return false
	}
	w.Header().Set("Vary", "Origin")
	origin := r.Header.Get("Origin")
	if slices.Contains(s.origins, anyOrigin) {
		origin = anyOrigin
	} else if !slices.Contains(s.origins, origin) {
		return false
	}
	w.Header().Set("Access-Control-Allow-Origin", origin)
	w.Header().Set("Access-Control-Expose-Headers", "Exitgrid-Note, Retry-After")
	return true
}

// preflight answers a browser that asks what another site's page may send.
func preflight(w http.ResponseWriter, method string) {
	w.Header().Set("Access-Control-Allow-Methods", method)
	w.Header().Set("Access-Control-Allow-Headers", "Content-Type")
	w.Header().Set("Access-Control-Max-Age", "3600")
	w.WriteHeader(http.StatusNoContent)
}
