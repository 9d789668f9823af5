VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
LDFLAGS := -s -w -X github.com/skills-manager/skills-manager/cmd/cli.stampedVersion=$(VERSION)
TOOLS := $(CURDIR)/.tools
GOLANGCI_LINT ?= $(TOOLS)/golangci-lint
GORELEASER ?= $(TOOLS)/goreleaser
ACTIONLINT ?= $(TOOLS)/actionlint

.PHONY: build install demo test test-clients test-faults test-wine bench lint generate dist clean

build:
	CGO_ENABLED=0 go build -trimpath -ldflags '$(LDFLAGS)' -o bin/ ./cmd/skills-manager

# Installs into `go env GOBIN`, or ~/go/bin.
install:
	CGO_ENABLED=0 go install -trimpath -ldflags '$(LDFLAGS)' ./cmd/skills-manager

demo: build
	@sh tools/demo.sh '$(CURDIR)/bin'

# The tests build the binary as they run, which Go's test cache does not see.
test:
	go test -count=1 -timeout 30m $(TESTFLAGS) ./...

# Needs Linux namespaces, and Node 22 or later.
test-clients:
	go test -tags clients -count=1 -timeout 40m -v ./test/clients

test-faults:
	SKILLS_MANAGER_FAULTS=all go test -count=1 -timeout 60m -v ./test/faults

test-wine:
	go test -tags wine -count=1 -v ./test/wine

bench:
	go run ./test/bench $(BENCHFLAGS)

lint: $(GOLANGCI_LINT) $(ACTIONLINT)
	go vet ./...
	$(GOLANGCI_LINT) run ./...
	$(ACTIONLINT)

generate:
	go run ./tools/generate

dist: $(GORELEASER)
	$(GORELEASER) release --snapshot --clean

clean:
	rm -rf bin dist .tools

$(TOOLS)/golangci-lint:
	GOBIN='$(TOOLS)' go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

$(TOOLS)/goreleaser:
	GOBIN='$(TOOLS)' go install github.com/goreleaser/goreleaser/v2@v2.17.0

$(TOOLS)/actionlint:
	GOBIN='$(TOOLS)' go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
