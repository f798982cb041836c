// Runs a PIO program on rp2040js. Standard input is JSON: the program, the state
// machine's four configuration registers, the pins' first levels, and the words.
// Each line of output is a cycle and the levels that the pins take in it.
const { RP2040 } = require("rp2040js");

const job = JSON.parse(require("fs").readFileSync(0, "utf8"));
const pio = new RP2040().pio[0];
const machine = pio.machines[0];

const instructionMemory = 0x48;
job.Program.forEach((instruction, i) => pio.writeUint32(instructionMemory + 4 * i, instruction));
const [clockDivider, execControl, shiftControl, pinControl] = [0xc8, 0xcc, 0xd0, 0xdc];
[clockDivider, execControl, shiftControl, pinControl].forEach((register, i) => pio.writeUint32(register, job.Config[i]));
machine.restart();
pio.pinValues = job.Levels;

const changes = [`0 ${job.Levels}`];
for (let next = 0; !machine.waiting; ) {
  while (next < job.Words.length && !machine.txFIFO.full) machine.writeFIFO(job.Words[next++]);
  const [cycle, before] = [machine.cycles, pio.pinValues];
  machine.step();
  if (pio.pinValues !== before) changes.push(`${cycle} ${pio.pinValues >>> 0}`);
}
console.log(changes.join("\n"));
