package mcp

import (
	"reflect"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/shelf"
)

// follow reads the library, and again whenever it changes. Only the first reading can fail the
// server: later, a broken profile leaves the last good skills in service.
func (s *Server) follow() error {
	first := make(chan error, 1)
	s.work.Go(func() {
		started := false
		read := func() {
			fresh, err := s.manager.Shelf(s.options.Profiles)
			if err == nil {
				s.publish(fresh)
			}
			if !started {
				started = true
				first <- err
			} else if err != nil {
				s.options.Warn(err)
			}
			if err == nil {
				fresh.Search("", 1) // builds the index before a client waits for it
			}
		}
		if err := s.manager.OnLibraryChange(s.life, read); err != nil {
			s.options.Warn(fault.New("changes to the library will show only after a restart: %v", err))
		}
		if !started {
			read()
		}
	})
	return <-first
}

// publish puts a shelf in service. The SDK notifies clients of the lists that differ.
func (s *Server) publish(fresh *shelf.Shelf) {
	for _, problem := range fresh.Problems {
		s.options.Warn(problem)
	}
	resources, prompts := map[string]*sdk.Resource{}, map[string]*sdk.Prompt{}
	for _, served := range fresh.Skills {
		resource := resourceOf(served)
		resources[resource.URI] = resource
		if prompt := promptOf(served); prompt != nil {
			prompts[prompt.Name] = prompt
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.shelf.Store(fresh)
	reconcile(s.resources, resources, func(r *sdk.Resource) { s.sdk.AddResource(r, s.readResource) }, s.sdk.RemoveResources)
	reconcile(s.prompts, prompts, func(p *sdk.Prompt) { s.sdk.AddPrompt(p, s.getPrompt) }, s.sdk.RemovePrompts)
	s.resources, s.prompts = resources, prompts
	if s.options.AllowRun {
		s.syncAllHandlers()
	}
}

func reconcile[T any](old, wanted map[string]T, add func(T), remove func(...string)) {
	for name, feature := range wanted {
		if !reflect.DeepEqual(old[name], feature) {
			add(feature)
		}
	}
	for name := range old {
		if _, stays := wanted[name]; !stays {
			remove(name)
		}
	}
}
