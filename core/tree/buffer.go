package tree

import "sync"

// Buffer has room for nearly any file of a skill.
type Buffer [256 << 10]byte

var buffers = sync.Pool{New: func() any { return new(Buffer) }}

// BorrowBuffer returns a buffer for bytes that are needed only briefly.
func BorrowBuffer() *Buffer { return buffers.Get().(*Buffer) }

// Return gives the buffer back. Nothing may refer to its bytes afterwards.
func (b *Buffer) Return() { buffers.Put(b) }
