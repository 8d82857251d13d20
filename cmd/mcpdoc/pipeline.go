package main

import (
	"cmp"
	"runtime"
	"sync"
)

// pipeline shares the work on a stream among the cores, and keeps its order:
//
//	the caller fills a batch -> any core works on it -> it is written in its turn
//
// There is one goroutine a core. The caller works on a batch itself when the others
// have enough, and whoever completes the oldest batch writes it. So most bytes stay in
// the cache of one core. The same few batches go round, which keeps memory flat.
type pipeline[Batch any] struct {
	open          *ticket[Batch]
	empty, toWork chan *ticket[Batch]
	ownWork       func(*Batch)
	write         func(*Batch) error
	underWay      sync.WaitGroup

	mu       sync.Mutex
	inOrder  []*ticket[Batch] // handed on, and not yet written
	writing  bool
	writeErr error // the first
}

// outputs lends a batch the memory for its output. A pool hands out what the same
// core last gave back, and so what is still in that core's cache.
var outputs = sync.Pool{New: func() any { return new([]byte) }}

func borrowOutput() *[]byte {
	output := outputs.Get().(*[]byte)
	*output = (*output)[:0]
	return output
}

type ticket[Batch any] struct {
	batch  Batch
	worked bool
}

// startPipeline makes a worker for each core. write must leave its batch empty, and
// is called for one batch at a time.
func startPipeline[Batch any](newWorker func() func(*Batch), write func(*Batch) error) *pipeline[Batch] {
	const mostHelpers = 7 // one goroutine cannot feed more
	helpers := min(runtime.GOMAXPROCS(0)-1, mostHelpers)
	waiting := 2 * helpers
	batches := waiting + helpers + 4
	p := &pipeline[Batch]{empty: make(chan *ticket[Batch], batches), toWork: make(chan *ticket[Batch], waiting), ownWork: newWorker(), write: write}
	for range batches {
		p.empty <- new(ticket[Batch])
	}
	p.open = <-p.empty
	for range helpers {
		go p.help(newWorker())
	}
	return p
}

func (p *pipeline[Batch]) help(work func(*Batch)) {
	for t := range p.toWork {
		work(&t.batch)
		p.complete(t)
	}
}

// complete writes the batches whose turn has come, unless another goroutine is at that.
func (p *pipeline[Batch]) complete(t *ticket[Batch]) {
	p.mu.Lock()
	defer p.mu.Unlock()
	t.worked = true
	for !p.writing && len(p.inOrder) > 0 && p.inOrder[0].worked {
		oldest := p.inOrder[0]
		p.inOrder, p.writing, oldest.worked = p.inOrder[1:], true, false
		p.mu.Unlock()
		err := p.write(&oldest.batch)
		p.mu.Lock()
		p.writing, p.writeErr = false, cmp.Or(p.writeErr, err)
		p.empty <- oldest
		p.underWay.Done()
	}
}

// filling returns the batch that the caller may fill.
func (p *pipeline[Batch]) filling() *Batch { return &p.open.batch }

// handOn sends that batch on its way, and waits for an empty one.
func (p *pipeline[Batch]) handOn() {
	p.underWay.Add(1)
	p.mu.Lock()
	p.inOrder = append(p.inOrder, p.open)
	p.mu.Unlock()
	select {
	case p.toWork <- p.open:
	default:
		p.ownWork(&p.open.batch)
		p.complete(p.open)
	}
	p.open = <-p.empty
}

// wait returns once all that was handed on is written.
func (p *pipeline[Batch]) wait() { p.underWay.Wait() }

// err returns the first error of writing so far.
func (p *pipeline[Batch]) err() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.writeErr
}

// finish writes what is left, and ends the goroutines.
func (p *pipeline[Batch]) finish() error {
	p.handOn()
	p.wait()
	close(p.toWork)
	return p.err()
}
