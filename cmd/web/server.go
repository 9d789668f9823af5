// Package web is the status panel: pages rendered from the use cases of core/manager, for one user on loopback.
package web

import (
	"context"
	"crypto/rand"
	"embed"
	"html/template"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/manager"
)

//go:embed templates static
var assets embed.FS

// Panel is a listening panel.
type Panel struct {
	m         *manager.Manager
	listener  net.Listener
	token     string
	templates *template.Template
	changes   broadcast

	// stage is shared by every open page. stageVersion counts its changes.
	stageLock    sync.Mutex
	stage        manager.Stage
	stageVersion int
}

// Listen opens a loopback port, or any free one for 0.
func Listen(m *manager.Manager, port int) (*Panel, error) {
	p := &Panel{m: m, token: rand.Text()}
	var err error
	if p.templates, err = template.New("").Funcs(p.templateFuncs()).ParseFS(assets, "templates/*.html"); err != nil {
		return nil, err
	}
	if p.listener, err = net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port))); err != nil {
		return nil, fault.From(err).Next("choose another port, or leave out --port for a free one")
	}
	return p, nil
}

// Link is the panel's address, with its token.
func (p *Panel) Link() string { return "http://" + p.listener.Addr().String() + p.base() }

// base starts every path. The token is in the path, since a cookie would also be sent to other ports of this host.
func (p *Panel) base() string { return "/" + p.token + "/" }

// lifetime is the key of the context that lasts as long as the panel.
type lifetime struct{}

// Serve answers until ctx ends, and then lets running requests finish. If the
// system refuses to watch files it tells warn, and pages still catch up by asking.
func (p *Panel) Serve(ctx context.Context, warn func(error)) error {
	server := &http.Server{
		Handler:           p.guard(p.routes()),
		BaseContext:       func(net.Listener) context.Context { return context.WithValue(ctx, lifetime{}, ctx) },
		ReadHeaderTimeout: 10 * time.Second,
	}
	go func() {
		if err := p.m.OnChange(ctx, p.changes.signal); err != nil {
			warn(err)
		}
	}()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(p.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return server.Shutdown(context.WithoutCancel(ctx))
	}
}

func (p *Panel) routes() http.Handler {
	mux := http.NewServeMux()
	for pattern, h := range map[string]handler{
		"GET /{$}":                   p.overview,
		"GET /why/{skill}":           p.why,
		"POST /stage":                p.changeStage,
		"GET /review":                p.review,
		"POST /apply":                p.apply,
		"POST /undo":                 p.undo,
		"GET /skills/{skill}":        p.instructions,
		"GET /skills/{skill}/form":   p.form,
		"POST /skills/{skill}/form":  p.renderPrompt,
		"GET /skills/{skill}/output": p.outputs,
		"GET /skills/{skill}/log":    p.history,
		"GET /skills/{skill}/edit":   p.editor,
		"POST /skills/{skill}/check": p.checkEdit,
		"POST /skills/{skill}/save":  p.save,
		"POST /skills/{skill}/reset": p.reset,
		"GET /new":                   p.newSkill,
		"POST /new/check":            p.checkNew,
		"POST /new":                  p.create,
		"GET /tools":                 p.tools,
		"POST /tools/{tool}/path":    p.setPath,
		"GET /sync":                  p.syncPage,
		"POST /sync":                 p.sync,
		"POST /sync/check":           p.checkRemotes,
		"POST /update":               p.update,
		"GET /":                      notFound,
	} {
		mux.Handle(pattern, p.answer(h))
	}
	mux.HandleFunc("GET /skills/{skill}/download", p.download)
	mux.HandleFunc("GET /events", p.events)
	mux.Handle("GET /static/{file}", http.FileServerFS(assets))
	return mux
}
