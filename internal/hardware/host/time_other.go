//go:build !linux

package host

func kernelIsSynchronised() bool { return false }
