package engine

// The rule tables that are built in. WireWorld and the ant number their states as
// Golly does, so that its files run here, and saved ones run there.

// wireWorld is Brian Silverman's rule: an electron's head (1) becomes its tail (2)
// and then wire (3), and wire becomes a head beside one or two heads.
const wireWorld = `@RULE WireWorld
@TABLE
n_states:4
neighborhood:Moore
symmetries:permute
` + anyOfFour + `
var calm={0,2,3}
var c2={calm}
var c3={calm}
var c4={calm}
var c5={calm}
var c6={calm}
1, a,b,c,d,e,f,g,h, 2
2, a,b,c,d,e,f,g,h, 3
3, 1,a,calm,c2,c3,c4,c5,c6, 1
@COLORS
1 235 250 255
2 0 110 255
3 96 36 0
`

const anyOfFour = `var a={0,1,2,3}
var b={a}
var c={a}
var d={a}
var e={a}
var f={a}
var g={a}
var h={a}`

// cyclic is David Griffeath's cyclic automaton with four colours and a threshold
// of three: a cell takes the next colour when three of its neighbours have that.
const cyclic = `@RULE Cyclic
@TABLE
n_states:4
neighborhood:Moore
symmetries:permute
` + anyOfFour + `
0, 1,1,1,a,b,c,d,e, 1
1, 2,2,2,a,b,c,d,e, 2
2, 3,3,3,a,b,c,d,e, 3
3, 0,0,0,a,b,c,d,e, 0
@COLORS
1 255 190 40
2 220 20 70
3 40 0 130
`

// langtonsAnt is Christopher Langton's ant, which turns right on a dark cell (0) and
// left on a lit one (1), flips the cell and steps on. States 2 to 5 are an ant that
// arrived heading north, east, south or west on a dark cell, and 6 to 9 on a lit
// one. Ants that step onto the same cell vanish.
const langtonsAnt = `@RULE Langtons-Ant
@TABLE
n_states:10
neighborhood:vonNeumann
symmetries:none
# A cell is dark or lit once the ant on it, if any, has flipped it.
var dark={0,6,7,8,9}
var lit={1,2,3,4,5}
# Where an ant goes next.
var north={5,7}
var east={2,8}
var south={3,9}
var west={4,6}
# The neighbours from which none comes.
var n={0,1,north,east,west}
var e={0,1,north,east,south}
var s={0,1,east,south,west}
var w={0,1,north,south,west}
dark, n,e,north,w, 2
dark, n,e,s,east,  3
dark, south,e,s,w, 4
dark, n,west,s,w,  5
lit,  n,e,north,w, 6
lit,  n,e,s,east,  7
lit,  south,e,s,w, 8
lit,  n,west,s,w,  9
var a={dark,lit}
var b={a}
var c={a}
var d={a}
dark, a,b,c,d, 0
lit,  a,b,c,d, 1
@COLORS
1 0 110 70
2 255 60 20
3 255 60 20
4 255 60 20
5 255 60 20
6 255 170 60
7 255 170 60
8 255 170 60
9 255 170 60
`
