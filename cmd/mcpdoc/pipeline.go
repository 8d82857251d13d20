package main

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// pipeline shares the work on a stream among the cores, and keeps its order:
//
//	the caller fills a batch -> any core works on it -> one goroutine writes it out
//
// The same few batches go round, which keeps memory flat.
type pipeline[Batch any] struct {
	open                   *ticket[Batch]
	empty, toWork, toWrite chan *ticket[Batch]
	underWay               sync.WaitGroup
	writeErr               atomic.Pointer[error]
}

type ticket[Batch any] struct {
	batch  Batch
	worked chan struct{}
}

// startPipeline makes a worker for each core. write must leave its batch empty.
func startPipeline[Batch any](newWorker func() func(*Batch), write func(*Batch) error) *pipeline[Batch] {
	const mostWorkers = 8 // one goroutine cannot feed more
	workers := min(runtime.GOMAXPROCS(0), mostWorkers)
	batches := 2*workers + 4
	p := &pipeline[Batch]{empty: make(chan *ticket[Batch], batches), toWork: make(chan *ticket[Batch], batches), toWrite: make(chan *ticket[Batch], batches)}
	for range batches {
		p.empty <- &ticket[Batch]{worked: make(chan struct{}, 1)}
	}
	p.open = <-p.empty
	for range workers {
		go p.work(newWorker())
	}
	go p.write(write)
	return p
}

func (p *pipeline[Batch]) work(on func(*Batch)) {
	for t := range p.toWork {
		on(&t.batch)
		t.worked <- struct{}{}
	}
}

func (p *pipeline[Batch]) write(out func(*Batch) error) {
	for t := range p.toWrite {
		<-t.worked
		if err := out(&t.batch); err != nil {
			p.writeErr.CompareAndSwap(nil, &err)
		}
		p.empty <- t
		p.underWay.Done()
	}
}

// filling returns the batch that the caller may fill.
func (p *pipeline[Batch]) filling() *Batch { return &p.open.batch }

// handOn sends that batch on its way, and waits for an empty one.
func (p *pipeline[Batch]) handOn() {
	p.underWay.Add(1)
	p.toWork <- p.open
	p.toWrite <- p.open
	p.open = <-p.empty
}

// wait returns once all that was handed on is written.
func (p *pipeline[Batch]) wait() { p.underWay.Wait() }

// err returns the first error of writing so far.
func (p *pipeline[Batch]) err() error {
	if err := p.writeErr.Load(); err != nil {
		return *err
	}
	return nil
}

// finish writes what is left, and ends the goroutines.
func (p *pipeline[Batch]) finish() error {
	p.handOn()
	p.wait()
	close(p.toWork)
	close(p.toWrite)
	return p.err()
}
