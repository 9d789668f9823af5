package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// maxMessageBytes is the largest request, on either transport.
const maxMessageBytes = 4 << 20

// ServeStdio serves one client until it closes in or ctx ends.
func (s *Server) ServeStdio(ctx context.Context, in io.Reader, out io.Writer) error {
	replies := &replyWriter{out: out}
	requests, screened := io.Pipe()
	go func() {
		err := screen(in, screened, replies)
		replies.drain()
		screened.CloseWithError(err)
	}()
	err := s.sdk.Run(ctx, &sdk.IOTransport{Reader: requests, Writer: replies})
	if ctx.Err() != nil || errors.Is(err, io.EOF) {
		return nil //nolint:nilerr // Being stopped, or left by the client, is how a server ends.
	}
	return err
}

// screen passes on the lines that are JSON-RPC messages and answers the others with an error.
// The SDK would end the session at the first bad one.
func screen(in io.Reader, messages io.Writer, replies *replyWriter) error {
	lines := bufio.NewReaderSize(in, maxMessageBytes)
	for {
		line, readErr := lines.ReadSlice('\n')
		var err error
		if errors.Is(readErr, bufio.ErrBufferFull) {
			for errors.Is(readErr, bufio.ErrBufferFull) {
				_, readErr = lines.ReadSlice('\n')
			}
			err = refuse(replies, nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("the message is larger than the limit of %d MiB", maxMessageBytes>>20))
		} else if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); len(line) > 0 {
			err = forward(line, messages, replies)
		}
		if err != nil {
			return err
		}
		if readErr != nil {
			return readErr
		}
	}
}

func forward(line []byte, messages io.Writer, replies *replyWriter) error {
	if !json.Valid(line) {
		return refuse(replies, nil, jsonrpc.CodeParseError, "the line is not JSON")
	}
	message, err := jsonrpc.DecodeMessage(line)
	if err != nil {
		return refuse(replies, line, jsonrpc.CodeInvalidRequest, "the line is not one JSON-RPC 2.0 message")
	}
	// A subscription is answered only when it ends.
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method != "subscriptions/listen" {
		replies.owed.Add(1)
	}
	_, err = fmt.Fprintf(messages, "%s\n", line)
	return err
}

// refuse answers a bad request, under its id if it has a usable one.
func refuse(replies *replyWriter, request []byte, code int64, message string) error {
	var reply struct {
		Version string        `json:"jsonrpc"`
		ID      any           `json:"id,omitempty"`
		Error   jsonrpc.Error `json:"error"`
	}
	_ = json.Unmarshal(request, &reply) // only the id is wanted
	if _, err := jsonrpc.MakeID(reply.ID); err != nil {
		reply.ID = nil
	}
	reply.Version, reply.Error = "2.0", jsonrpc.Error{Code: code, Message: message}
	if reply.ID != nil {
		replies.owed.Add(1)
	}
	return json.NewEncoder(replies).Encode(reply)
}

// replyWriter keeps the lines of two writers apart, and counts the answers that are owed.
type replyWriter struct {
	mu   sync.Mutex
	out  io.Writer
	owed atomic.Int64
}

func (w *replyWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if bytes.HasPrefix(line, []byte(`{"jsonrpc":"2.0","id":`)) {
		defer w.owed.Add(-1)
	}
	return w.out.Write(line)
}

func (w *replyWriter) Close() error { return nil }

// drain waits briefly for the answers that are owed. The SDK drops them at the end of the input,
// which a script that pipes requests in reaches at once.
func (w *replyWriter) drain() {
	for deadline := time.Now().Add(5 * time.Second); w.owed.Load() > 0 && time.Now().Before(deadline); {
		time.Sleep(2 * time.Millisecond)
	}
}
