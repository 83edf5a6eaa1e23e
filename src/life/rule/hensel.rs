//! Alan Hensel's letters for the arrangements of neighbours that differ by more than a turn or a
//! reflection.

/// For 0 to 4 neighbours, each letter with one of its arrangements, as a ring: bit 0 is north, and
/// the others follow clockwise. For 5 to 8, a letter describes the dead neighbours.
#[rustfmt::skip]
const CLASSES: [&[(char, u8)]; 5] = [
    &[],
    &[('c', 2), ('e', 1)],
    &[('a', 3), ('c', 10), ('e', 5), ('i', 17), ('k', 9), ('n', 34)],
    &[('a', 7), ('c', 42), ('e', 21), ('i', 14), ('j', 13), ('k', 37), ('n', 11), ('q', 35),
      ('r', 19), ('y', 41)],
    &[('a', 15), ('c', 170), ('e', 85), ('i', 27), ('j', 53), ('k', 45), ('n', 46), ('q', 39),
      ('r', 23), ('t', 57), ('w', 54), ('y', 43), ('z', 51)],
];

/// Where each cell of the ring is among the bits NW N NE W C E SW S SE.
const RING: [u16; 8] = [7, 6, 3, 0, 1, 2, 5, 8];

fn classes(count: u32) -> &'static [(char, u8)] {
    CLASSES[count.min(8 - count) as usize]
}

/// The letters for `count` neighbours, at most 8, in alphabetical order. 0 and 8 have none.
pub(super) fn letters(count: u32) -> impl Iterator<Item = char> {
    classes(count).iter().map(|&(letter, _)| letter)
}

/// The position among [`letters`] of the arrangement in 3x3 `cells`; 0 where there are no letters.
pub(crate) fn class_of(cells: u16) -> usize {
    let ring = RING.iter().rev().fold(0u8, |ring, &bit| ring << 1 | (cells >> bit & 1) as u8);
    let count = ring.count_ones();
    let ring = if count > 4 { !ring } else { ring };
    let mirrored = ring.reverse_bits().rotate_left(1);
    let matches =
        |sample: u8| (0..4).any(|turns| [ring, mirrored].contains(&sample.rotate_left(2 * turns)));
    classes(count).iter().position(|&(_, sample)| matches(sample)).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_arrangement_has_its_letter() {
        let letter = |cells: u16| letters(cells.count_ones()).nth(class_of(cells));
        let neighbourhoods =
            (0..512).filter(|cells| cells & super::super::transitions::CENTRE == 0);
        let mut classes: Vec<_> = neighbourhoods.map(|it| (it.count_ones(), letter(it))).collect();
        classes.sort_unstable();
        classes.dedup();
        assert_eq!(classes.len(), 51);
        let samples = [0b010_000_010, 0b100_000_001, 0b111_000_000, 0b111_000_010, 0b101_101_101];
        assert_eq!(samples.map(letter), ['i', 'n', 'i', 't', 'i'].map(Some));
    }
}
