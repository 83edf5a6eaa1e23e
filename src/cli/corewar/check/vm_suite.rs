//! The battles that `--check-vm` tries by default: one for each operation and each rule.
//!
//! Only the arena and the winner can be seen from outside, so each champion stores its results in the arena. The cycle
//! of its last write also shows what its instructions cost.

use crate::corewar::Dialect;

pub(super) struct Battle {
    pub name: &'static str,
    pub rule: &'static str,
    /// Each player's lines, separated by ` / `. `CARRY` writes only if the carry is clear, and
    /// `CLOCK` lives and writes a count every 50 cycles. A champion ends by jumping on the spot.
    players: &'static [&'static str],
    /// Bytes to overwrite in player 1's code, by offset, to make instructions that no source can express.
    pub patches: &'static [(usize, u8)],
}

const fn battle(
    name: &'static str,
    rule: &'static str,
    players: &'static [&'static str],
) -> Battle {
    Battle { name, rule, players, patches: &[] }
}

impl Battle {
    const fn patched(self, patches: &'static [(usize, u8)]) -> Self {
        Self { patches, ..self }
    }

    pub fn sources(&self, dialect: Dialect) -> impl Iterator<Item = String> {
        const CLOCK: &str =
            "clock: live %-1 / sub r9, r1, r9 / st r9, 200 / ld %0, r16 / zjmp %:clock";
        self.players.iter().map(move |code| {
            let code = format!("{code} / STOP")
                .replace("CARRY", "zjmp %8 / st r1, 300")
                .replace("CLOCK", CLOCK);
            let code = code
                .replace("STOP", "ld %0, r16 / zjmp %0")
                .replace("AFF", dialect.operations()[15].name);
            let (name, directive, code) =
                (self.name, dialect.comment_directive(), code.replace(" / ", "\n"));
            format!(".name \"{name}\"\n.{directive} \"A case of --check-vm\"\n{code}\n")
        })
    }
}

const MARK: &str = "st r1, 100";
/// Code with four distinct bytes, for long loads to read: with four players it is 1024 bytes after player 1's start.
const FAR: &str = "live %-2130640638";

#[rustfmt::skip]
pub(super) const BATTLES: &[Battle] = &[
    battle("live", "`live` takes 10 cycles and 5 bytes", &["live %-1 / st r1, 100"]),
    battle("ld", "`ld` takes 5 cycles, loads a direct or an indirect, and sets the carry",
        &["ld %305419896, r2 / st r2, 100 / CARRY / ld -20, r3 / st r3, 100 / ld %0, r2 / CARRY / st r1, 100"]),
    battle("st", "`st` takes 5 cycles, copies a register or writes its 4 bytes, and leaves the carry",
        &["ld %-305419896, r2 / st r2, r3 / st r3, 100 / st r4, r5 / st r4, 100 / CARRY"]),
    battle("add", "`add` takes 10 cycles, wraps at 32 bits, and sets the carry",
        &["ld %2147483647, r2 / add r2, r2, r3 / st r3, 100 / CARRY / add r4, r4, r3 / CARRY / st r1, 100"]),
    battle("sub", "`sub` takes 10 cycles, takes its second argument from its first, and sets the carry",
        &["ld %7, r2 / sub r1, r2, r3 / st r3, 100 / CARRY / sub r2, r2, r3 / CARRY / st r1, 100"]),
    battle("and", "`and` takes 6 cycles and any kind of value, and sets the carry",
        &["and %4080, r1, r2 / st r2, 100 / and r1, -13, r2 / st r2, 100 / CARRY / and %1, %2, r2 / CARRY / st r1, 100"]),
    battle("or", "`or` takes 6 cycles and any kind of value, and sets the carry",
        &["or %4080, %255, r2 / st r2, 100 / or -16, r2, r2 / st r2, 100 / CARRY / or r3, %0, r2 / CARRY / st r1, 100"]),
    battle("xor", "`xor` takes 6 cycles and any kind of value, and sets the carry",
        &["xor %4080, r1, r2 / st r2, 100 / xor r2, -13, r2 / st r2, 100 / CARRY / xor r1, r1, r2 / CARRY / st r1, 100"]),
    battle("zjmp", "`zjmp` takes 20 cycles, and jumps only with the carry, which starts clear", &["CARRY / ld %0, r2 / CARRY / st r1, 100"]),
    battle("ldi", "`ldi` takes 25 cycles, and loads the 4 bytes at the sum of its values",
        &["ld %3, r2 / ldi %-9, r2, r3 / st r3, 100 / ldi -14, %2, r3 / st r3, 100"]),
    battle("sti", "`sti` takes 25 cycles, and writes at the sum of its values",
        &["ld %40, r2 / sti r1, %100, r2 / sti r2, r2, %-100 / sti r1, -17, %200"]),
    battle("fork", "`fork` takes 800 cycles, and the parent goes on", &["fork %:child / st r1, 100 / STOP / child: ld %7, r2 / st r2, 100"]),
    battle("lld", "`lld` takes 10 cycles and sets the carry; of an indirect it loads 2 bytes, from any distance",
        &["lld 1025, r2 / st r2, 100 / CARRY / lld %305419896, r2 / st r2, 100 / lld %0, r2 / CARRY / st r1, 100", FAR, "STOP", "STOP"]),
    battle("lldi", "`lldi` takes 50 cycles and loads from any distance; for École 42 it sets the carry",
        &["lldi %1000, %25, r2 / st r2, 100 / CARRY / lldi %700, %0, r2 / CARRY / st r1, 100", FAR, "STOP", "STOP"]),
    battle("lfork", "`lfork` takes 1000 cycles, and starts its child at any distance", &["lfork %2048 / st r1, 100", MARK]),
    battle("opcode-16", "operation 16 takes 2 cycles and has a pcode", &["AFF r1 / st r1, 100"]),

    battle("two-players", "players start evenly spaced, each with minus its number in r1", &[MARK; 2]),
    battle("three-players", "three players start at 0, 1365 and 2730", &[MARK; 3]),
    battle("four-players", "four players start 1024 apart", &[MARK; 4]),
    battle("registers", "there are 16 registers, and all but r1 start at 0", &["ld %5, r16 / add r15, r16, r16 / st r16, 100 / st r8, -20"]),
    battle("wrap", "reads and writes go round the end of the arena, byte by byte", &["st r1, -2 / ldi %-7, %0, r2 / st r2, 100"]),
    battle("reach-write", "an offset is taken modulo 512, and keeps its sign", &["st r1, 600 / st r1, -600"]),
    battle("reach-read", "`ld` takes its offset modulo 512", &["ld 512, r2 / st r2, 100 / ld -522, r2 / st r2, 100"]),
    battle("reach-sum", "`ldi` and `sti` take their sum modulo 512, and not its parts",
        &["sti r1, %400, %300 / sti r1, %600, %-200 / ldi %500, %12, r2 / st r2, 100"]),
    battle("reach-jump", "`zjmp` takes its offset modulo 512", &["ld %0, r2 / zjmp %520 / st r1, 100 / st r1, 200"]),
    battle("reach-fork", "`fork` takes its offset modulo 512", &["fork %525 / STOP / st r1, 100"]),
    battle("ldi-carry", "`ldi` and `sti` leave the carry alone", &["ldi %400, %0, r2 / CARRY / sti r2, %100, %0 / CARRY / ld %0, r3 / ldi %0, %0, r2 / CARRY / st r1, 100"]),
    battle("bad-opcode", "a byte that is no opcode is skipped in 1 cycle", &["zjmp %0 / st r1, 100"]).patched(&[(0, 17), (2, 255)]),
    battle("bad-pcode", "with a wrong pcode, an instruction costs its cycles and is skipped by the sizes given",
        &["ld %57671936, r2 / st r2, 100 / st r1, 100"]).patched(&[(0, 3)]),
    battle("empty-pcode", "a pair 00 has no bytes", &["add r1, r3, r4 / st r1, 100"]).patched(&[(1, 0), (2, 9), (3, 0), (4, 0)]),
    battle("unused-pairs", "the last pair of a pcode is ignored", &["ld %7, r2 / st r2, 100"]).patched(&[(1, 0x93)]),
    battle("bad-register", "an instruction with a register outside 1 to 16 is skipped, and leaves the carry",
        &["ld %0, r2 / st r2, 100 / CARRY / st r1, 100"]).patched(&[(6, 17), (9, 0)]),
    battle("latched-opcode", "the opcode is read when the wait starts, and the arguments when it ends",
        &["ld %-9961216, r2 / fork %:child / aim: sti r1, %100, %1 / STOP / child: st r2, :aim"]),
    battle("late-fetch", "the next opcode is read in the next cycle, after any write of this one",
        &["ld %57671936, r2 / fork %:child / st r2, :next / STOP / child: st r1, 200 / next: ldi %100, %0, r3 / st r1, 100"]),
    battle("child-state", "a child has its parent's registers and carry, and first plays in the next cycle",
        &["ld %7, r5 / ld %0, r2 / fork %:child / STOP / child: CARRY / st r5, 100"]),
    battle("process-order", "the newest process plays first, so the oldest writes last",
        &["fork %:child / ld %1, r2 / st r2, 112 / STOP / child: ld %2, r2 / st r2, 90"]),
    battle("same-cycle-write", "a write is seen by the turns that follow it in its cycle",
        &["fork %:child / ld 120, r2 / st r2, 200 / STOP / child: st r1, 100"]),

    battle("death", "a process that does not live is removed at the first check", &["a: sub r9, r1, r9 / st r9, 200 / ld %0, r16 / zjmp %:a", "live %-2"]),
    battle("one-live", "a `live` saves its process from one check only", &["live %-1 / a: sub r9, r1, r9 / st r9, 200 / ld %0, r16 / zjmp %:a"]),
    battle("live-for-nobody", "a `live` that names no player saves its process for École 42, and not for 01-edu",
        &["a: live %9 / sub r9, r1, r9 / st r9, 200 / ld %0, r16 / zjmp %:a", "live %-2"]),
    battle("child-life", "a child keeps its parent's last `live` for École 42, and not for 01-edu",
        &["live %-1 / fork %:a / STOP / a: sub r9, r1, r9 / st r9, 200 / ld %0, r16 / zjmp %:a"]),
    battle("fork-is-no-live", "being born does not save a process",
        &["fork %:a / live %-1 / STOP / a: sub r9, r1, r9 / st r9, 200 / ld %0, r16 / zjmp %:a"]),
    battle("twenty-lives", "20 lives in a period do not shorten the next",
        &["ld %20, r2 / a: live %-1 / add r2, r1, r2 / zjmp %:b / ld %0, r16 / zjmp %:a / b: sub r9, r1, r9 / st r9, 200 / ld %0, r16 / zjmp %:b"]),
    battle("twenty-one-lives", "21 lives in a period shorten the next by 50 cycles",
        &["ld %21, r2 / a: live %-1 / add r2, r1, r2 / zjmp %:b / ld %0, r16 / zjmp %:a / b: sub r9, r1, r9 / st r9, 200 / ld %0, r16 / zjmp %:b"]),
    battle("max-checks", "with few lives the period still shrinks, at the 10th check for École 42 and the 11th for 01-edu",
        &["a: live %-1 / lldi %0, %0, r3 / sub r9, r1, r9 / st r9, 200 / ld %0, r16 / zjmp %:a"]),
    battle("shrinking", "the period shrinks at every check while there are many lives", &["CLOCK"]),
    battle("last-cycle", "the battle goes on until the period is used up", &["ld %0, r2 / a: live %-1 / zjmp %:a", "STOP"]),
    battle("last-live-wins", "the winner is the player last reported alive", &["live %-1 / live %-1", "live %-2"]),
    battle("live-for-another", "a `live` counts for the player that it names", &["live %-1", "STOP", "live %-3 / live %-2"]),
    battle("same-cycle-lives", "player 1 plays last in a cycle", &["live %-1", "live %-2"]),
    battle("positive-live", "a `live` names a player by minus its number", &["live %-1 / live %2", "STOP"]),
    battle("nobody-lives", "if nobody lives, the last player wins for École 42, and nobody for 01-edu", &["STOP"; 3]),
];
