// Package rig holds the tests that run the real binary and its packages in
// emulated machines. They need the build tag rig; see docs/dev/testing.md.
//
//	go test -tags rig -count 1 ./rig
package rig
