//go:build !linux

package privilege

// Drop does nothing: only Linux grants such rights.
func Drop() error { return nil }
