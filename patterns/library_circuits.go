package patterns

// circuits are for WireWorld, where A is an electron's head, B its tail and C wire.
var circuits = []entry{
	{name: "wireworld-clocks", title: "WireWorld clocks",
		about: "An electron circles each ring, one in 4 generations and the other in 20.",
		room:  size{8, 8}, rule: "WireWorld", cells: ".BA3C$C5.C$C2.B2.C$C.C.A.C$C2.C2.C$C5.C$.5C!"},
	{name: "wireworld-diodes", title: "WireWorld diodes",
		about: "Every 12 generations an electron passes the upper diode and is stopped by the lower.",
		room:  size{32, 8}, rule: "WireWorld", cells: "17.2C$9.9C.11C$.BA3C2.C8.2C$C5.2C$.5C2.C8.2C$9.8C.12C$17.2C!"},
	{name: "wireworld-xor", title: "WireWorld XOR",
		about: "Clocks of periods 18 and 12 feed a gate, where electrons that arrive together cancel.",
		room:  size{32, 10}, rule: "WireWorld", cells: ".BA6C$C8.10C$.8C10.C$18.4C$18.C2.9C$18.4C$.BA3C13.C$C5.13C$.5C!"},
}
