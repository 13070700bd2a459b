// Package limiter is a token bucket.
package limiter

type Bucket struct {
	Size, Tokens, PerSecond int
}

func (b *Bucket) Refill(seconds int) {
	b.Tokens += seconds * b.PerSecond
	if b.Tokens > b.Size {
		b.Tokens = b.Size
	}
}

func (b *Bucket) Take(count int) bool {
	if count > b.Tokens {
		return false
	}
	b.Tokens -= count
	return true
}

// Wait gives the whole seconds until count tokens are there.
func (b *Bucket) Wait(count int) int {
	if count <= b.Tokens {
		return 0
	}
	return (count - b.Tokens + b.PerSecond - 1) / b.PerSecond
}
