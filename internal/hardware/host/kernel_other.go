//go:build !linux

package host

func kernelIsSynchronised() bool { return false }

// KernelLog is empty on any system but Linux.
func KernelLog() string { return "" }

// RefuseHugePages has nothing to do on any system but Linux.
func RefuseHugePages() {}
