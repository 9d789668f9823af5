package mcp

import (
	"context"
	"crypto/subtle"
	"net"
	"net/http"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// Path is where the server answers over HTTP.
const Path = "/mcp"

// ServeOn serves the clients that present token until ctx ends.
func (s *Server) ServeOn(ctx context.Context, listener net.Listener, token string) error {
	mux := http.NewServeMux()
	// The skills extension needs a protocol revision that only the stateless mode offers.
	mux.Handle(Path, sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return s.sdk },
		&sdk.StreamableHTTPOptions{Stateless: true, MaxRequestBodyBytes: maxMessageBytes, PropagateRequestCancellation: true}))
	server := &http.Server{
		Handler:           requireToken(token, http.NewCrossOriginProtection().Handler(mux)),
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}

func requireToken(token string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1 {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "send the token that `skills-manager mcp --http --print-config TOOL` shows", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}
