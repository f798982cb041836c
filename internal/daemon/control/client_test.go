package control

import (
	"encoding/json"
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyAJumpInTimeIsWaitedForWithoutLimit(t *testing.T) {
	for op, waits := range map[Op]bool{OpGoto: true, OpStep: true, OpStatus: false} {
		synctest.Test(t, func(t *testing.T) {
			client, server := net.Pipe()
			defer client.Close()
			go func() { _, _ = io.Copy(io.Discard, server) }()
			slow := time.AfterFunc(time.Hour, func() { _, _ = io.WriteString(server, "{}\n") })
			defer slow.Stop()
			if _, err := (&Conn{client, json.NewDecoder(client)}).exchange(Request{Op: op}); (err == nil) != waits {
				t.Errorf("%s: %v", op, err)
			}
		})
	}
}
