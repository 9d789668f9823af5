// Package clients asks real AI coding clients which skills they offer to the model.
//
// The tests need Node, npm and Linux namespaces, so they stand behind the build tag
// "clients": run them with make test-clients. See docs/clients.md.
package clients
