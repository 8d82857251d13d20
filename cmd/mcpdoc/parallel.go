package main

import "bytes"

// Most lines of a stream can be answered without regard to the others, so all
// cores share them. The rest need the one answerer that keeps the stream's state
// and reports faults. It gets each of those in its turn, as the answers are written.

// lineAnswerer is a command that can share its lines among the cores.
type lineAnswerer interface {
	newWorker() lineWorker
	// lets is asked, in order, whether the answer that a worker gave to a line stands.
	lets(line []byte) bool
	// answerInTurn gets all other lines, in order.
	answerInTurn(number int, line string)
}

// lineWorker appends the answer to a line, or leaves the line for its turn.
type lineWorker func(answers []byte, line sharedLine) (_ []byte, answered bool)

// sharedLine is a line of a batch. Its bytes are overwritten when the batch comes round again.
type sharedLine struct {
	batch      *lineBatch
	start, end int
}

func (l sharedLine) bytes() []byte { return l.batch.text[l.start:l.end] }

// text copies all the batch at once, which is much cheaper than line by line.
func (l sharedLine) text() string {
	if l.batch.copied == "" {
		l.batch.copied = string(l.batch.text)
	}
	return l.batch.copied[l.start:l.end]
}

// lineBatch is the whole lines that one read of the input gave.
type lineBatch struct {
	text    []byte
	answers *[]byte     // borrowed by the worker
	copied  string      // the text, once a worker needs it as a string
	lines   []batchLine // found by the worker
}

type batchLine struct {
	start, end, answerEnd int
	answered              bool
}

// answerInParallel gives the same output as answering every line in its turn.
func (s *lineStream) answerInParallel(a lineAnswerer) {
	batches := startPipeline(
		func() func(*lineBatch) { return a.newWorker().answerAll },
		func(b *lineBatch) error { return b.writeTo(s, a) },
	)
	handOn := func() error {
		if len(batches.filling().text) > 0 {
			batches.handOn()
		}
		return batches.err()
	}
	s.beforeWaiting = handOn
	for piece := range s.pieces() {
		if len(piece) <= hugeLine {
			batches.filling().add(piece)
			continue
		}
		// Otherwise every batch and every worker would come to hold memory of that size.
		_ = handOn()
		batches.wait()
		for start, end := range lineSpans(piece) {
			a.answerInTurn(s.countLine(), string(piece[start:end]))
		}
		_ = s.out.Flush()
	}
	_ = batches.finish() // the stream's writer keeps any error
}

func (b *lineBatch) add(piece []byte) {
	b.text = append(b.text, piece...)
	if bytes.HasSuffix(piece, []byte("\r")) { // which must not join a "\n" that starts the next piece
		b.text = append(b.text, '\n')
	}
}

func (work lineWorker) answerAll(b *lineBatch) {
	b.answers = borrowOutput()
	lines, answers := b.lines, *b.answers
	for start, end := range lineSpans(b.text) {
		longer, answered := work(answers, sharedLine{b, start, end})
		if answered {
			answers = longer
		}
		lines = append(lines, batchLine{start, end, len(answers), answered})
	}
	b.lines, *b.answers = lines, answers
}

func (b *lineBatch) writeTo(s *lineStream, a lineAnswerer) error {
	answers := *b.answers
	written, standing := 0, 0 // how much of them
	for _, line := range b.lines {
		number, text := s.countLine(), b.text[line.start:line.end]
		if !line.answered || !a.lets(text) {
			s.write(answers[written:standing])
			written = line.answerEnd
			a.answerInTurn(number, string(text))
		}
		standing = line.answerEnd
	}
	s.write(answers[written:])
	outputs.Put(b.answers)
	*b = lineBatch{text: b.text[:0], lines: b.lines[:0]}
	return s.out.Flush()
}
