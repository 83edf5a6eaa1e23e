// A user of the npm package. scripts/check-packages compiles and runs it in a new project.
import assert from "node:assert/strict";
import init, { assemble, Battle, Universe } from "zeroplayer";

await init();
const bytes = (text: string) => new TextEncoder().encode(text);

const universe = Universe.open(bytes("b2o$2o$bo!"));
universe.advance(1n << 20n);
const population: bigint = universe.population();
assert.equal(population, 116n);
assert.equal(universe.generation(), 1n << 20n);
assert.deepEqual(Universe.open(universe.save("macrocell")).bounds(), universe.bounds());
assert.throws(() => universe.setMemoryBudget(Number.NaN), /number of bytes/);
assert.throws(() => Universe.open(bytes("x = 1, y = 1, rule = Nonsense\no!")), /line 1.*Nonsense/s);
// @ts-expect-error: the types know the formats.
assert.throws(() => universe.save("jpeg"));

const champion = (name: string, code: string) => assemble(`.name "${name}"\n.comment ""\n${code}\n`);
const battle = new Battle([champion("Once", "live %-1"), champion("Idle", "ld %0, r2\nzjmp %0")]);
battle.run();
const cycle: number = battle.cycle();
assert.deepEqual([battle.winner(), cycle], [1, 3072]);
assert.throws(() => champion("Typo", "lvie %1"), /lvie/);
