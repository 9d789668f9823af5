package web

import (
	"crypto/subtle"
	"net"
	"net/http"
	"strings"

	"github.com/skills-manager/skills-manager/core/manager"
)

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'self'; frame-ancestors 'none'"

// maxRequestBytes holds the largest editable file, percent-encoded.
const maxRequestBytes = 4 * manager.MaxEditBytes

// guard lets through only requests to our own address, from our own pages, with the token. It strips the token.
func (p *Panel) guard(next http.Handler) http.Handler {
	_, port, _ := net.SplitHostPort(p.listener.Addr().String())
	next = http.MaxBytesHandler(http.StripPrefix("/"+p.token, next), maxRequestBytes)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		host := strings.TrimSuffix(r.Host, ":"+port)
		token, _, inFolder := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch origin := r.Header.Get("Origin"); {
		case host != "127.0.0.1" && host != "localhost":
			http.Error(w, "The panel answers only at its own loopback address.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "The panel answers only its own pages.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(token), []byte(p.token)) != 1:
			http.Error(w, "Open the link that `skills-manager ui` printed. Each start makes a new one.", http.StatusForbidden)
		case !inFolder:
			http.Redirect(w, r, p.base(), http.StatusSeeOther)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
