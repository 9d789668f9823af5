package mcp

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// maxMessageBytes is the largest request, on either transport.
const maxMessageBytes = 4 << 20

// ServeStdio serves one client until it closes in or ctx ends.
func (s *Server) ServeStdio(ctx context.Context, in io.Reader, out io.Writer) error {
	c := &stdio{out: out, incoming: make(chan jsonrpc.Message), owed: map[jsonrpc.ID]*exchange{}}
	c.open, c.end = context.WithCancelCause(context.Background())
	go func() {
		err := c.readLines(in)
		c.drain()
		c.end(err)
	}()
	err := s.sdk.Run(ctx, c)
	if ctx.Err() != nil || errors.Is(err, io.EOF) {
		return nil //nolint:nilerr // Being stopped, or left by the client, is how a server ends.
	}
	return err
}

// stdio is a connection with a message or a batch on each line. The SDK's own ends the session at a
// bad line, answers cancelled requests, and drops the answers that are owed at the end of the input.
type stdio struct {
	incoming chan jsonrpc.Message
	open     context.Context
	end      context.CancelCauseFunc

	// mu guards out, and owed with its exchanges.
	mu   sync.Mutex
	out  io.Writer
	owed map[jsonrpc.ID]*exchange
}

// exchange is one line of input, and the line that will answer it.
type exchange struct {
	batch bool
	// endless is true for a subscription, which is answered only when it ends.
	endless bool
	waiting int
	replies [][]byte
}

func (c *stdio) Connect(context.Context) (sdk.Connection, error) { return c, nil }

func (*stdio) SessionID() string { return "" }

func (c *stdio) Close() error {
	c.end(io.EOF)
	return nil
}

func (c *stdio) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-c.incoming:
		return message, nil
	case <-c.open.Done():
		return nil, context.Cause(c.open)
	}
}

func (c *stdio) Write(_ context.Context, message jsonrpc.Message) error {
	data, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if response, ok := message.(*jsonrpc.Response); ok {
		return c.settle(response.ID, data)
	}
	return c.send(&exchange{replies: [][]byte{data}})
}

// settle gives a request its reply or, when it is cancelled, none. It needs mu.
func (c *stdio) settle(id jsonrpc.ID, reply ...[]byte) error {
	x := c.owed[id]
	if x == nil {
		return nil
	}
	delete(c.owed, id)
	x.waiting, x.replies = x.waiting-1, append(x.replies, reply...)
	return c.send(x)
}

// send writes an exchange's replies if they are complete. It needs mu.
func (c *stdio) send(x *exchange) error {
	if x.waiting > 0 || len(x.replies) == 0 {
		return nil
	}
	format := "%s\n"
	if x.batch {
		format = "[%s]\n"
	}
	_, err := fmt.Fprintf(c.out, format, bytes.Join(x.replies, []byte(",")))
	return err
}

func (c *stdio) readLines(in io.Reader) error {
	lines := bufio.NewReaderSize(in, maxMessageBytes)
	for {
		line, readErr := lines.ReadSlice('\n')
		x := &exchange{}
		var parts []json.RawMessage
		switch line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); {
		case errors.Is(readErr, bufio.ErrBufferFull):
			for errors.Is(readErr, bufio.ErrBufferFull) {
				_, readErr = lines.ReadSlice('\n')
			}
			x.refuse(nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("the message is larger than the limit of %d MiB", maxMessageBytes>>20))
		case len(line) == 0:
		case !json.Valid(line):
			x.refuse(nil, jsonrpc.CodeParseError, "the line is not JSON")
		default:
			// Revision 2025-03-26 obliges a server to take batches.
			if x.batch = json.Unmarshal(line, &parts) == nil && len(parts) > 0; !x.batch {
				parts = []json.RawMessage{bytes.Clone(line)}
			}
		}
		messages, err := c.admit(x, parts)
		for _, message := range messages {
			select {
			case c.incoming <- message:
			case <-c.open.Done():
			}
		}
		if err := cmp.Or(err, readErr); err != nil {
			return err
		}
	}
}

// admit returns the parts of a line that are messages, notes the answers that they are owed, and refuses the others.
func (c *stdio) admit(x *exchange, parts []json.RawMessage) (messages []jsonrpc.Message, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var cancelled []jsonrpc.ID
	for _, part := range parts {
		message, err := jsonrpc.DecodeMessage(part)
		switch request, isRequest := message.(*jsonrpc.Request); {
		case err != nil:
			x.refuse(part, jsonrpc.CodeInvalidRequest, "this is not a JSON-RPC 2.0 message")
			continue
		case !isRequest:
		case c.owed[request.ID] != nil:
			x.refuse(nil, jsonrpc.CodeInvalidRequest, "the id is that of a request that has no answer yet")
			continue
		case request.IsCall():
			c.owed[request.ID], x.waiting, x.endless = x, x.waiting+1, request.Method == "subscriptions/listen"
		case request.Method == "notifications/cancelled":
			cancelled = append(cancelled, idAt("requestId", request.Params))
		}
		messages = append(messages, message)
	}
	err = c.send(x)
	for _, id := range cancelled {
		err = cmp.Or(err, c.settle(id))
	}
	return messages, err
}

// refuse answers a bad request, under its id if it has a usable one.
func (x *exchange) refuse(request []byte, code int64, message string) {
	reply, _ := jsonrpc.EncodeMessage(&jsonrpc.Response{ID: idAt("id", request), Error: &jsonrpc.Error{Code: code, Message: message}})
	x.replies = append(x.replies, reply)
}

// idAt reads the id under a key of a JSON object. Anything else gives the id that is none.
func idAt(key string, object []byte) jsonrpc.ID {
	var keys map[string]any
	_ = json.Unmarshal(object, &keys)
	id, _ := jsonrpc.MakeID(keys[key])
	return id
}

// drain waits briefly for the answers that are owed, since a script that pipes requests in ends its input at once.
func (c *stdio) drain() {
	busy := func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		return slices.ContainsFunc(slices.Collect(maps.Values(c.owed)), func(x *exchange) bool { return !x.endless })
	}
	for deadline := time.Now().Add(5 * time.Second); busy() && time.Now().Before(deadline); {
		time.Sleep(2 * time.Millisecond)
	}
}
