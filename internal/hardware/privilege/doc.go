// Package privilege gives up the rights that opening a HUB75 panel takes.
package privilege
