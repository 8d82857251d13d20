package main

import "iter"

// Most lines of a stream can be answered without regard to the others, so all
// cores share them. The rest need the one answerer that keeps the stream's state
// and reports faults. It gets each of those in its turn, as the answers are written.

// lineWorker appends the answer to a line, or returns an error to leave the line to
// the stream's own answerer.
type lineWorker func(answers []byte, text string) ([]byte, error)

// lineBatch is the lines that one read of the input gave.
type lineBatch struct {
	lines   []batchLine
	answers []byte
}

type batchLine struct {
	number    int
	text      string
	end       int // of its answer
	needsTurn bool
}

// answerInParallel gives the same output as calling inTurn for every line. It does
// call it for every line, in order, but says whether a worker has answered already.
func (s *lineStream) answerInParallel(lines iter.Seq2[int, string], newWorker func() lineWorker, inTurn func(number int, text string, answered bool)) {
	batches := startPipeline(
		func() func(*lineBatch) { return newWorker().answerAll },
		func(b *lineBatch) error { return b.writeTo(s, inTurn) },
	)
	s.beforeWaiting = func() error {
		if len(batches.filling().lines) > 0 {
			batches.handOn()
		}
		return batches.err()
	}
	for number, text := range lines {
		// A huge line is answered alone, and by the stream's own answerer. Otherwise
		// every batch and every worker would hold memory of its size.
		b := batches.filling()
		b.lines = append(b.lines, batchLine{number: number, text: text, needsTurn: len(text) > hugeLine})
		if len(text) > hugeLine {
			batches.handOn()
			batches.wait()
		}
	}
	_ = batches.finish() // the stream's writer keeps the error
}

func (work lineWorker) answerAll(b *lineBatch) {
	lines, answers := b.lines, b.answers
	for i := range lines {
		line := &lines[i]
		if !line.needsTurn {
			longer, err := work(answers, line.text)
			line.needsTurn = err != nil
			if err == nil {
				answers = longer
			}
		}
		line.end = len(answers)
	}
	b.answers = answers
}

func (b *lineBatch) writeTo(s *lineStream, inTurn func(number int, text string, answered bool)) error {
	answers, start := b.answers, 0
	for _, line := range b.lines {
		if line.needsTurn {
			s.write(answers[start:line.end])
			start = line.end
		}
		inTurn(line.number, line.text, !line.needsTurn)
	}
	s.write(answers[start:])
	clear(b.lines)
	b.lines, b.answers = b.lines[:0], answers[:0]
	return s.out.Flush()
}
