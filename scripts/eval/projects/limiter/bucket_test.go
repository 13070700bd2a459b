package limiter

import (
	"fmt"
	"testing"
)

func TestRefillStopsAtSize(t *testing.T) {
	for seconds := 0; seconds < 20; seconds++ {
		t.Run(fmt.Sprint(seconds), func(t *testing.T) {
			b := Bucket{Size: 10, PerSecond: 3}
			if b.Refill(seconds); b.Tokens > 10 {
				t.Errorf("holds %d tokens", b.Tokens)
			}
		})
	}
}

func TestTakeTheLastToken(t *testing.T) {
	if b := (Bucket{Tokens: 1}); !b.Take(1) {
		t.Error("refused with 1 token left")
	}
}

func TestWaitRoundsUp(t *testing.T) {
	b := Bucket{PerSecond: 3}
	if got := b.Wait(4); got != 2 {
		t.Errorf("Wait(4) = %d, want 2", got)
	}
}
