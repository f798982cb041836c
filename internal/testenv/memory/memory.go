// Package memory lets a test see what some work allocates.
package memory

import "runtime"

// Allocated returns the bytes that the whole process allocates while work runs, freed or not.
func Allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
