//! Larger than Life's notations and shapes.

use zeroplayer::life::{Background, Rule, Tiling, Universe, UniverseError};

/// The cells from which a lone neighbour gives a birth at `(x, 0)`.
fn shape(name: &str, x: i64) -> String {
    let rule: Rule = format!("R2,C2,S,B1,N{name}").parse().expect("a valid rule");
    let reach = i64::from(rule.range());
    let mark = |dx, dy| {
        ['.', 'o']
            [usize::from(rule.next_state(false, (x, 0), |a, b| u8::from((a, b) == (x + dx, dy))))]
    };
    let rows: Vec<String> =
        (-2..=2).map(|dy| (-reach..=reach).map(|dx| mark(dx, dy)).collect()).collect();
    rows.join(" ")
}

#[test]
fn each_shape_has_its_cells() {
    for (name, cells) in [
        ("M", "ooooo ooooo oo.oo ooooo ooooo"),
        ("N", "..o.. .ooo. oo.oo .ooo. ..o.."),
        ("C", ".ooo. ooooo oo.oo ooooo .ooo."),
        ("2", "..o.. .ooo. oo.oo .ooo. ..o.."),
        ("B", ".o.o. o.o.o .o.o. o.o.o .o.o."),
        ("D", "o.o.o .o.o. o...o .o.o. o.o.o"),
        ("+", "..o.. ..o.. oo.oo ..o.. ..o.."),
        ("X", "o...o .o.o. ..... .o.o. o...o"),
        ("*", "o.o.o .ooo. oo.oo .ooo. o.o.o"),
        ("#", ".o.o. ooooo .o.o. ooooo .o.o."),
        ("H", "ooo.. oooo. oo.oo .oooo ..ooo"),
        ("A", "o.o.. .oo.. oo.oo ..oo. ..o.o"),
        ("3", "..o.. ..o.. oo... ...o. ....o"),
        ("G", "o...o ..... ..... ..... o...o"),
        ("L", ".ooooooo. ooooooooo oooo.oooo .ooooooo. ..ooooo.."),
        ("@c00801", "oo... ..... ...o. ..... ....o"),
        ("W1200090000000000000000001", "o.... ..... ..... ..... ....o"),
    ] {
        assert_eq!(shape(name, 0), cells, "{name}");
    }
    assert_eq!(shape("L", 1), "..ooooo.. .ooooooo. oooo.oooo ooooooooo .ooooooo.");
    assert_eq!(shape("@c00801L", -1), "....o ..... ...o. ..... oo...");
}

#[test]
fn the_three_notations_can_say_life() {
    let life = Rule::default();
    for text in [
        "R1,C0,M0,S2..3,B3..3,NM",
        "r1, c1, m1, s3..4, b3..3, nm",
        "R1,C2,S2,3,B3",
        "1,3,3,3,4",
        "R1,C2,S2-3,B3,NW111101111",
    ] {
        let rule: Rule = text.parse().unwrap();
        for cells in (0..512).map(|bits| std::array::from_fn(|cell| (bits >> cell & 1) as u8)) {
            assert_eq!(super::next(&rule, cells), super::next(&life, cells), "{text}");
        }
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
    assert_eq!("5,34,45,34,58".parse::<Rule>(), "Bosco's rule".parse());
}

#[test]
fn a_rule_tells_its_parts() {
    let rule: Rule = "R3,C5,S1,B2,NL:P40,40".parse().unwrap();
    assert_eq!((rule.range(), rule.states(), rule.tiling()), (6, 5, Tiling::Triangular));
    let background = |text: &str| text.parse::<Rule>().unwrap().background();
    assert_eq!(background("R2,C2,S23,B0"), Background::Flashing);
    assert_eq!(background("R2,C2,S24,B0"), Background::Alive);
}

#[test]
fn mistakes_are_refused_with_their_cause() {
    for (text, cause) in [
        ("R501,C2,S1,B1", "from 1 to 500"),
        ("R2,C257,S1,B1", "256 states"),
        ("R2,S1,B1", "looks like"),
        ("R2,C2,S5-4,B1", "wrong order"),
        ("R1,C2,S2-3,B30", "30 cannot be reached"),
        ("R2,C2,S1,B1,NQ", "one of M N C"),
        ("R2,C2,S1,B1,N@ff", "6 digits"),
        ("R1,C2,S1,B1,NW12345678g", "'G' is not a hexadecimal"),
        ("R1,C3,S1,B1,NW111101111,01", "3 digits"),
        ("R2,C3,S1,B0", "empty space"),
        ("R2,C2,S1,B1:K20*,20", "the plane and the torus"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_grid_that_the_family_lacks_is_refused() {
    let klein = "Life:K20*,20".parse::<Rule>().unwrap().grid();
    let mut universe = Universe::with_rule("Bugs".parse::<Rule>().unwrap().with_grid(klein));
    universe.set(0, 0, 1).unwrap();
    assert!(matches!(universe.advance(1u8), Err(UniverseError::UnsupportedGrid(_))));
}
