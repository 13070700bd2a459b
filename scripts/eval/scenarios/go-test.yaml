project: limiter
filter: go-test
needs: [go]
task: Fix the failing tests, without changing them.
command: go test -v ./...
protect: [bucket_test.go]
faults:
  - in: bucket.go
    right: count > b.Tokens
    wrong: count >= b.Tokens
    sees: [TestTakeTheLastToken, refused with 1 token left]
  - { in: bucket.go, right: " + b.PerSecond - 1) /", wrong: " + 1) /", sees: [TestWaitRoundsUp, "Wait(4) = 1, want 2"] }
