package engine

// leniaSpecies is never written.
var leniaSpecies = []Species{
	{"Orbium", Egg{{0, 0, 0.6, 0.5}, {0.35, 0, 0.35, 0.85}}, 0.436, plainLenia(150000, 15000)},
	{"Scutium", Egg{{0, 0, 1.1, 0.35}, {0.4, 0, 0.55, 0.6}}, 0.826, plainLenia(290000, 45000)},
	{"Discutium", Egg{{0, 0, 1.25, 1.35}, {0.25, 0, 0.75, -1.4}}, 1.62, plainLenia(356000, 63000)},
	{"Gyrorbium", Egg{{0, 0, 0.65, 0.8}, {0.25, 0, 0.35, 0.85}}, 0.581, plainLenia(156000, 22400)},
	{"Synptera", Egg{{0, 0, 1.3, 0.95}, {0.25, 0, 0.75, -1.3}}, 1.36, plainLenia(250000, 35000)},
}
