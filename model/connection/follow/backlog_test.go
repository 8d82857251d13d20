package follow_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"mcpdoc/model/connection/follow"
)

// transcript spells all that a listener hears.
type transcript []string

func (t *transcript) Packet(p *follow.Packet) {
	*t = append(*t, fmt.Sprintf("%v %p %d %x %v", p.Circumstances, p.Def, p.Offset, p.Data, p.FrameErr))
}

func (t *transcript) Notice(n follow.Notice) { *t = append(*t, fmt.Sprint(n)) }

func TestABacklogRepeatsAllThatItHeard(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	packets := java().Latest().Packets
	var backlog follow.Backlog
	var p follow.Packet // reused, as a follower does
	for round := range 200 {
		var want, got transcript
		for i := range random.IntN(40) {
			p.Def, p.Offset, p.FrameErr = packets[random.IntN(len(packets))], int64(i), nil
			p.Data = fmt.Append(p.Data[:0], random.Uint64())[:random.IntN(8)]
			switch random.IntN(12) {
			case 0:
				notice := follow.Notice{Text: fmt.Sprint(i)}
				want.Notice(notice)
				backlog.Notice(notice)
			case 1:
				p.FrameErr = errors.New("cut short")
			case 2:
				p.Bundled = !p.Bundled
			case 3:
				p.Time = time.Unix(int64(i), 0)
			case 4:
				p.Connection, p.Def = random.IntN(2), nil
			}
			want.Packet(&p)
			backlog.Packet(&p)
		}
		backlog.Drain(&got)
		if !slices.Equal(got, want) || backlog.Len()+backlog.Size() > 0 {
			t.Fatalf("round %d leaves %d, and gives\n%q\nwant\n%q", round, backlog.Len(), got, want)
		}
	}
}
