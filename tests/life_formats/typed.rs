//! Patterns as people type, print and post them.

use zeroplayer::life::format::{Format, unpack};

use crate::{GLIDER, cells, load, refusal, shape, warnings};

fn glider(dead: &str, alive: &str, separator: &str) -> String {
    let row =
        |row: &str| row.chars().map(|c| if c == 'O' { alive } else { dead }).collect::<Vec<_>>();
    [".O.", "..O", "OOO"].map(|it| row(it).join(separator) + "\n").concat()
}

#[test]
fn any_two_symbols_make_a_picture() {
    for dead in [".", "-", "_", "0", " ", "·"] {
        for alive in ["O", "o", "*", "#", "X", "x", "1", "█"] {
            for separator in ["", " ", ",", ";", "\t", ", "] {
                for above in
                    ["", "Generation 0:\n", "3 3\n", "3x3\n", "# my grid\n3\n", "! a\nBox\n"]
                {
                    if (dead, separator) == (" ", " ") {
                        continue;
                    }
                    let text = above.to_owned() + &glider(dead, alive, separator);
                    assert_eq!(shape(&load(&text).universe), GLIDER, "{text}");
                }
            }
        }
    }
}

#[test]
fn other_layouts_hold_the_same_glider() {
    for text in [
        "[[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]]",
        "grid = [\n  \".O.\",\n  \"..O\",\n  \"OOO\",\n];",
        "+---+\n| # |\n|  #|\n|###|\n+---+",
        "Glider\n------\n.*.\n..*\n***\n\nPopulation: 5",
        "########\n# glider\n########\n.#.\n..#\n###",
        ",1,\n,,1\n1,1,1",
        " 1\n  1\n111",
        "0,1,0\n\n0,0,1\n\n1,1,1",
        "10 10\n0100000000\n0010000000\n1110000000\n",
        "! \"glider\"\n1k1h@\n.O\n2.O\n3O",
        "(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2)",
        "[(1,0), (2,1), (0,2),\n (1,2), (2,2)]",
        "[\n[1, 0],\n[2, 1],\n{0, 2},\n[1, 2],\n[2, 2]\n]",
        "glider = [(1,0), (2,1), (0,2), (1,2), (2,2)]",
        "x,y\n1,0\n2,1\n0,2\n1,2\n2,2",
        "#Life 1.05\n#N\n1 0\n2 1\n0 2\n1 2\n2 2",
        "#Life 1.06\n.*\n..*\n***",
        "Try this: x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "At x = 7, y = 9 put x = 3, y = 3 bo$2bo$3o! and wait",
        "`x = 3, y = 3`\n`bo$2bo$3o!`",
        "Try `bo$2bo$3o!` first.",
        "Code: Select all x = 3, y = 3\nbo$2bo$3o!",
    ] {
        assert_eq!(shape(&load(text).universe), GLIDER, "{text}");
    }
    assert_eq!(
        cells(&load("1 11\n\n1\n 1 1").universe),
        [(0, 0), (2, 0), (3, 0), (0, 2), (1, 3), (3, 3)]
    );
    assert_eq!(cells(&load("....\n##..\n#...").universe), [(0, 1), (1, 1), (0, 2)]);
}

#[test]
fn xlife_offsets_are_not_rules() {
    let universe = load("#r 23/36\n#R -1 -2\n5 5\n0 0").universe;
    assert_eq!(
        (&*universe.rule().to_string(), cells(&universe)),
        ("B36/S23", vec![(-1, -2), (4, 3)])
    );
}

#[test]
fn a_header_may_be_wrapped_anywhere() {
    for header in ["x = 13, y = 13, rule = B36/S23:T30,20", "x=13,y=13,rule=HighLife:T30,20"] {
        let clean = load(format!("{header}\n3o$o!")).universe;
        for cut in 1..header.len() {
            let text = format!("{}\n{}\n3o$o!", &header[..cut], &header[cut..]);
            let wrapped = load(&text).universe;
            assert_eq!((wrapped.rule(), cells(&wrapped)), (clean.rule(), cells(&clean)), "{text}");
        }
    }
    let joined = load("#C A note x = 3, y = 1, rule = B36/S23\n3o$!").universe;
    assert_eq!(joined.rule().to_string(), "B36/S23");
}

#[test]
fn a_text_without_cells_is_empty_only_if_it_says_so() {
    for text in [
        "!Name: nothing\n",
        "...",
        "-----\n-----",
        "#Life 1.06\n#N cut short",
        "#N cut short\nx = 3, y = 3, rule = B3/S23\n",
        "#\n# only a note\n#\n",
        "#-----\n# only a note\n#-----\n",
        "# only a note\n#######",
        "3b$!",
        "100$",
        "#MCell 4.20\n#D nothing",
    ] {
        assert!(refusal(text).contains("no pattern"), "{text}: {}", refusal(text));
    }
    // The first six are what version 0.1.0 writes.
    for text in [
        "x = 0, y = 0, rule = B3/S23\n!\n",
        "!Name: nothing\n.\n",
        "#Life 1.05\n#N\n",
        "#Life 1.06\n#R B3/S23\n",
        "1 1\n0\n",
        "xs0_0\n",
        "...\n...\n",
    ] {
        assert!(load(text).universe.is_empty(), "{text}");
    }
}

#[test]
fn a_mistyped_row_is_not_a_title() {
    for text in [
        ".Q.\n..O\nOOO",
        ".O.\n..O\nOOO <- the front",
        "020\n001\n111",
        "infinity,1,0\n0,0,1\n1,1,1",
        "1,1\n#DIV/0!,0\n5,5",
        ".0.\n..0\n000",
        "o*o\noo*\n***",
    ] {
        assert!(refusal(text).starts_with("line "), "{text}");
    }
}

#[test]
fn of_several_blocks_the_pattern_is_opened() {
    let program = "```python\nx = 3\nprint(x)\n```\n[code]$ life -i 5[/code]\n";
    let loaded = load(format!("Run\n{program}on\n```\nbo$2bo$3o!\n```"));
    assert_eq!(cells(&loaded.universe), GLIDER);
    assert_eq!(
        warnings(&loaded),
        ["line 1: the text outside the pattern's block of code was skipped"]
    );

    let post = format!(
        "{program}Code: Select all\n#N Two\nx = 2, y = 1\n2o!\nor\nCode: Select all\n.O\n..O\nOOO"
    );
    let loaded = load(&post);
    assert_eq!(warnings(&loaded), ["line 7: of 2 patterns, the first was taken: it starts here"]);
    assert_eq!(loaded.universe.population(), 2u8.into());
    let choices = unpack(post.as_bytes()).unwrap().patterns;
    assert_eq!((choices.len(), &*choices[0].label), (2, "Pattern 1: \"Two\""));
    assert_eq!(cells(&load(&choices[1].text).universe), GLIDER);
}

#[test]
fn notes_are_found_as_golly_saves_them() {
    let loaded =
        load("[M2] (golly 4.3)\n#R B3/S23\n#C #N Glider\n#C #O R. Guy\n#C #C Small.\n#C #1\n*$");
    let notes = loaded.universe.metadata();
    assert_eq!((notes.name.as_deref(), notes.author.as_deref()), (Some("Glider"), Some("R. Guy")));
    assert_eq!(notes.comments, ["Small.", "#1"]);
}

#[test]
fn mcell_is_centred_on_its_board() {
    let text = "#MCell 4.20\n#GAME Generations\n#RULE 345/2/30\n#BOARD 10x7\n#WRAP 1\n#D Hi\n#L A.a\n#L B$2\n#L C";
    let loaded = load(text);
    assert_eq!(
        (loaded.format, &*loaded.universe.rule().to_string()),
        (Format::MCell, "345/2/30:T10,7")
    );
    assert_eq!(crate::states(&loaded.universe), [(-1, 0, 1), (1, 0, 26), (-1, 1, 3), (0, 1, 3)]);
    assert_eq!(loaded.universe.metadata().comments, ["Hi"]);
    assert_eq!(cells(&load("#MCell 4\n#RULE 23/3\n#L .C").universe), [(1, 0)]);
    assert!(
        refusal("#MCell 4\n#GAME Vote for Life\n#RULE 46789\n#L A").contains("\"Vote for Life\"")
    );
}

#[test]
fn dblife_is_read_with_its_counts_and_commands() {
    for text in ["! G\n2k3h@!\n12.O\n13.O\n11.3O\n", "! G\n.O\n2.O\n3O\n", "5k10h@\n.O\n..O\nOOO\n"]
    {
        assert_eq!(
            (shape(&load(text).universe), warnings(&load(text))),
            (GLIDER.into(), vec![]),
            "{text}"
        );
    }
    assert_eq!(
        cells(&load("2k@!\n20.OO\n.\n.\n5.2O\n").universe),
        [(20, 1), (21, 1), (5, 4), (6, 4)]
    );
    assert!(refusal(".OO\n.OO\n.\n10.3O\n4.Q\n").contains("line 5"));
}

#[test]
fn a_size_on_two_lines_is_not_cells() {
    let rows = |side: usize, separator: &str| -> String {
        let cell = |x, y| if GLIDER.contains(&(x as i64, y as i64)) { "1" } else { "0" };
        (0..side)
            .map(|y| (0..side).map(|x| cell(x, y)).collect::<Vec<_>>().join(separator) + "\n")
            .collect()
    };
    for (side, separator) in [(10, " "), (11, " "), (20, ","), (10, ""), (4, "")] {
        let loaded = load(format!("{side}\n{side}\n{}", rows(side, separator)));
        assert_eq!((shape(&loaded.universe), warnings(&loaded)), (GLIDER.into(), vec![]), "{side}");
    }
    assert_eq!(shape(&load(format!("10\n{}", rows(5, " "))).universe), GLIDER);
    assert_eq!(warnings(&load("3\n3\n-X-\n--X\nXXX\n")), [""; 0]);
    assert!(
        warnings(&load(format!("10\n10\n{}", rows(6, "")))).concat().contains("could be a size")
    );
}

#[test]
fn a_count_or_a_size_above_pairs_is_not_a_cell() {
    let pairs = "1 0\n2 1\n0 2\n1 2\n2 2\n";
    for (above, doubt) in [
        ("5", ""),
        ("10 10", "size"),
        ("10 10\n5", "size"),
        ("10 10 5", "size"),
        ("10\n10", "size"),
        ("10x10", "size"),
        ("9", "5 pairs"),
    ] {
        let loaded = load(format!("{above}\n{pairs}"));
        let said: String =
            warnings(&loaded).into_iter().filter(|it| !it.contains("the pattern has no")).collect();
        assert_eq!(cells(&loaded.universe), GLIDER, "{above}");
        assert!(said.contains(doubt) && said.is_empty() == doubt.is_empty(), "{above}: {said}");
    }
    assert!(refusal("2\n7 0\n8 1\n6 2\n").contains("neither the number of the 3 pairs"));
    // It touches the others, or the banner says that every pair is a cell.
    for text in [format!("3 3\n{pairs}"), format!("#Life 1.06\n9 9\n{pairs}")] {
        assert_eq!(cells(&load(&text).universe).len(), 6);
        assert!(warnings(&load(&text)).concat().contains("was read as a cell"));
    }
}

#[test]
fn a_ship_line_or_a_sentence_gives_its_rule() {
    for (text, rule) in [
        ("5, B36/S23, 1, 1, 4, bo$2bo$3o!", "B36/S23"),
        ("# Ships\n5,R2,C2,S2-3,B3,-1,1,4,bo$2bo$3o!\n", "R2,C2,S2-3,B3"),
        ("Look, a c/4: 5, B38/S23, 1, 1, 4, bo$2bo$3o! Nice.", "B38/S23"),
        ("5, B37/S23, 1, 1, 4, bo$2bo$3o!\n4, B2/S, 1, 0, 1, bo$o$o$bo!", "B37/S23"),
        ("It flies in B36/S23: bo$2bo$3o!", "B36/S23"),
        ("bo$2bo$3o! (B36/S23)", "B36/S23"),
    ] {
        let universe = load(text).universe;
        assert_eq!(
            (cells(&universe), universe.rule().to_string()),
            (GLIDER.into(), rule.into()),
            "{text}"
        );
    }
    let list = b"5, B37/S23, 1, 1, 4, bo$2bo$3o!\n4, B2/S, 1, 0, 1, bo$o$o$bo!";
    assert_eq!(zeroplayer::life::format::unpack(list).unwrap().patterns.len(), 2);
    assert!(load(list).warnings[0].is_loss());
}

#[test]
fn a_negative_size_and_a_wrapped_remark_change_nothing() {
    for text in [
        "x = -1, y = -1, rule = B3/S23\nbo$2bo$3o!",
        "#MCell 4.20\n#D A remark\nthat goes on\n#L .A$..A$3A",
    ] {
        assert_eq!((cells(&load(text).universe), warnings(&load(text))), (GLIDER.into(), vec![]));
    }
    assert!(refusal("#MCell 4.20\n#L .A$..A\n$3A").contains("line 3"));
    assert!(
        refusal("#MCell 4.20\n#GAME Weighted Life\n#RULE NW1,RB3\n#L A").contains("Weighted Life")
    );
}
