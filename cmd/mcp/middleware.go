package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skills-manager/skills-manager/core/invoke"
)

// survive keeps a failure in one request from ending the others.
func (s *Server) survive(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (result sdk.Result, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: fmt.Sprintf("%s failed: %v", method, cause)}
				s.options.Warn(err)
			}
		}()
		result, err = next(ctx, method, request)
		// The SDK quotes an unknown URI as Go does, not as JSON does, and ends the session when it cannot send that.
		if wire, ok := errors.AsType[*jsonrpc.Error](err); ok && wire.Data != nil && !json.Valid(wire.Data) {
			wire.Data = nil
		}
		return result, err
	}
}

// resolveToolName lets a call spell a tool's name in kebab-case.
func resolveToolName(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		if call, ok := request.(*sdk.CallToolRequest); ok && call.Params != nil {
			call.Params.Name = strings.ReplaceAll(invoke.Kebab(call.Params.Name), "-", "_")
		}
		return next(ctx, method, request)
	}
}

// listMayGrow reports whether a client's protocol revision lets a request change the list of tools.
// Such a client gets a skill's tools when it activates the skill; any other has them all from the start.
func listMayGrow[P sdk.Params](request *sdk.ServerRequest[P]) bool {
	return request.ProtocolVersion() < "2026-07-28"
}

// hideUntilActivated keeps a skill's tools from the clients whose list may grow.
func (s *Server) hideUntilActivated(next sdk.MethodHandler) sdk.MethodHandler {
	hidden := func(name string) bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.tools[name] == nil || !s.tools[name].activated
	}
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		if call, ok := request.(*sdk.CallToolRequest); ok && call.Params != nil && listMayGrow(call) && hidden(call.Params.Name) {
			return nil, invalidParams("unknown tool %q", call.Params.Name)
		}
		result, err := next(ctx, method, request)
		if list, ok := request.(*sdk.ListToolsRequest); ok && err == nil && listMayGrow(list) {
			listed := result.(*sdk.ListToolsResult)
			listed.Tools = slices.DeleteFunc(listed.Tools, func(tool *sdk.Tool) bool { return hidden(tool.Name) })
		}
		return result, err
	}
}
