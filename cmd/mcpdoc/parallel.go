package main

import (
	"bytes"
	"context"
	"iter"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// Most lines of a stream can be answered without regard to the others, so all
// cores share them. The rest need the one answerer that keeps the stream's state
// and reports faults. It gets each of those in its turn, as the answers are written.

// lineWorker appends the answer to a line, or returns an error to leave the line to
// the stream's own answerer.
type lineWorker func(out *bytes.Buffer, text string) error

// batch is the lines that one read of the input gave.
type batch struct {
	lines    []batchLine
	size     int
	answers  bytes.Buffer
	answered chan struct{}
}

type batchLine struct {
	number    int
	text      string
	end       int // of its answer
	needsTurn bool
}

// mostPending bounds the bytes of the lines that are read and not yet answered.
const mostPending = 4 << 20

// answerInParallel gives the same output as calling inTurn for every line. It does
// call it for every line, in order, but says whether a worker has answered already.
func (s *lineStream) answerInParallel(lines iter.Seq2[int, string], newWorker func() lineWorker, inTurn func(number int, text string, answered bool)) {
	cores := runtime.GOMAXPROCS(0)
	pending := semaphore.NewWeighted(mostPending)
	todo, ordered, spare := make(chan *batch), make(chan *batch, 4*cores), make(chan *batch, 8*cores)
	for range cores {
		go func() {
			work := newWorker()
			for b := range todo {
				b.answer(work)
			}
		}()
	}

	var unwritable atomic.Pointer[error]
	written := make(chan struct{})
	go func() {
		defer close(written)
		for b := range ordered {
			b.writeTo(s, inTurn)
			pending.Release(b.weight())
			b.recycle(spare)
			if len(ordered) > 0 {
				continue
			}
			if err := s.out.Flush(); err != nil {
				unwritable.Store(&err)
			}
		}
	}()

	open := newBatch(spare)
	send := func() {
		if len(open.lines) > 0 {
			_ = pending.Acquire(context.Background(), open.weight()) // only the end of its context makes it fail
			ordered <- open
			todo <- open
			open = newBatch(spare)
		}
	}
	s.beforeWaiting = func() error {
		send()
		if err := unwritable.Load(); err != nil {
			return *err
		}
		return nil
	}
	restorePace := whileStreaming.set()
	defer restorePace()
	for number, text := range lines {
		if len(text) > mostPending {
			restorePace()
		}
		open.lines = append(open.lines, batchLine{number: number, text: text})
		open.size += len(text)
	}
	send()
	close(todo)
	close(ordered)
	<-written
}

func newBatch(spare chan *batch) *batch {
	select {
	case b := <-spare:
		return b
	default:
		return &batch{answered: make(chan struct{}, 1)}
	}
}

func (b *batch) recycle(spare chan *batch) {
	if b.size > mostPending {
		return
	}
	b.lines, b.size = b.lines[:0], 0
	b.answers.Reset()
	select {
	case spare <- b:
	default:
	}
}

func (b *batch) weight() int64 { return int64(min(b.size, mostPending)) }

func (b *batch) answer(work lineWorker) {
	for i := range b.lines {
		line, start := &b.lines[i], b.answers.Len()
		// A huge line goes to the stream's own answerer, or every worker would keep memory of its size.
		line.needsTurn = len(line.text) > mostPending || work(&b.answers, line.text) != nil
		if line.needsTurn {
			b.answers.Truncate(start)
		}
		line.end = b.answers.Len()
	}
	b.answered <- struct{}{}
}

func (b *batch) writeTo(s *lineStream, inTurn func(number int, text string, answered bool)) {
	<-b.answered
	answers, start := b.answers.Bytes(), 0
	for _, line := range b.lines {
		if line.needsTurn {
			s.write(answers[start:line.end])
			start = line.end
		}
		inTurn(line.number, line.text, !line.needsTurn)
	}
	s.write(answers[start:])
}
