//! The exact text of each format, and what it warns of losing.

use zeroplayer::life::Universe;
use zeroplayer::life::format::{self, Destination, Format, Holds};

use crate::{cells, load, save};

#[test]
fn each_format_has_its_usual_look() {
    let glider = load("#CXRLE Pos=-1,4 Gen=8\n#N G\n#O A\n#C c\nbo$2bo$3o!").universe;
    for (format, expected) in [
        (
            Format::Rle,
            "#CXRLE Pos=-1,4 Gen=8\n#N G\n#O A\n#C c\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
        ),
        (Format::Cells, "!Name: G\n!Author: A\n! c\n.O.\n..O\nOOO\n"),
        (
            Format::Life105,
            "#Life 1.05\n#D Name: G\n#D Author: A\n#D c\n#N\n#P -1 4\n.*\n..*\n***\n",
        ),
        (Format::Life106, "#Life 1.06\n#N G\n#R B3/S23\n0 4\n1 5\n-1 6\n0 6\n1 6\n"),
        (Format::Matrix, "3 3\n0 1 0\n0 0 1\n1 1 1\n"),
        (Format::Apgcode, "xq4_153\n"),
    ] {
        assert_eq!(save(&glider, format).0, expected);
    }
    assert_eq!(save(&Universe::new(), Format::Rle).0, "x = 0, y = 0, rule = B3/S23\n!\n");
}

#[test]
fn apgcodes_are_canonical() {
    for (cells, code) in [
        ("2o$2o!", "xs4_33"),
        ("b2o$o2bo$b2o!", "xs6_696"),
        ("3o!", "xp2_7"),
        ("2bo4bo$2ob4ob2o$2bo4bo!", "xp15_4r4z4r4"),
        ("b2o$2o$bo!", "xp0_271"),
        ("o44bo!", "xp0_1yzy11"),
    ] {
        assert_eq!(save(&load(cells).universe, Format::Apgcode).0.trim_end(), code);
    }
}

#[test]
fn a_loss_is_warned_of() {
    let under = |rule| format!("x = 2, y = 2, rule = {rule}\n2o$2o!");
    let noted = "#CXRLE Pos=3,4 Gen=5\n#N a\n#O b\n#C c\n2o$2o!".to_owned();
    let table: &[(String, Format, &[&str])] = &[
        (under("345/2/4:K8*,8"), Format::Rle, &[]),
        (under("345/2/4:K8*,8"), Format::Macrocell, &[]),
        (under("B3/S23"), Format::Cells, &[]),
        (under("345/2/4:T8,8"), Format::Cells, &["no rule", "no grid", "no position"]),
        ("x = 2, y = 1, rule = LifeHistory\nAB!".into(), Format::Life105, &["two states"]),
        (under("B36/S23"), Format::Life105, &[]),
        (under("B36/S23:T8,8"), Format::Life105, &["grid :T8,8"]),
        (under("B36/S23:T8,8"), Format::Life106, &[]),
        (under("B36/S23:P8,8"), Format::Life106, &["grid :P8,8"]),
        ("#CXRLE Gen=1\n".to_owned() + &under("B03/S23"), Format::Life106, &["B0"]),
        (under("B03/S23"), Format::Macrocell, &["Golly under this rule; RLE"]),
        (under("B03/S238"), Format::Macrocell, &[]),
        ("#CXRLE Pos=2147483647,0\n2o!".into(), Format::Rle, &["macrocell (.mc) works"]),
        (under("B3/S23:P8,8"), Format::Matrix, &[]),
        (under("B36/S23:T8,8"), Format::Matrix, &["no rule", ":T8,8 becomes :P8,8"]),
        (under("B3/S23"), Format::Matrix, &["unbounded plane becomes :P2,2"]),
        (under("B36/S23"), Format::Apgcode, &["no rule"]),
        (noted.clone(), Format::Life105, &["generation"]),
        (noted.clone(), Format::Life106, &["generation", "the author and the comments"]),
        (noted, Format::Apgcode, &["generation", "(3, 4)", "name and the author and the comments"]),
    ];
    for &(ref text, format, losses) in table {
        let block = load(text).universe;
        let warnings = save(&block, format).1;
        let foreseen = format::losses(&block, format, None).unwrap();
        assert!(foreseen.iter().map(ToString::to_string).eq(warnings.clone()));
        assert_eq!(warnings.len(), losses.len(), "{warnings:?}");
        assert!(warnings.iter().zip(losses).all(|(it, loss)| it.contains(loss)), "{warnings:?}");
    }
}

#[test]
fn dying_cells_are_not_written_as_live_ones() {
    let universe = load("x = 3, y = 1, rule = /2/3\nABA!").universe;
    assert_eq!(cells(&load(save(&universe, Format::Cells).0).universe), [(0, 0), (2, 0)]);
}

#[test]
fn line_ends_in_notes_cannot_add_cells() {
    let mut universe = load("o!").universe;
    let hostile = "a\n5 5\rOOO\u{2028}3o!\u{85}***";
    universe.metadata_mut().name = Some(hostile.into());
    universe.metadata_mut().comments = vec![hostile.into()];
    for format in [Format::Rle, Format::Cells, Format::Life105, Format::Life106, Format::Macrocell]
    {
        assert_eq!(cells(&load(save(&universe, format).0).universe), [(0, 0)], "{format}");
    }
}

#[test]
fn the_table_says_what_a_file_in_each_format_keeps() {
    let text = "#CXRLE Pos=-5,4 Gen=8\n#N G\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!";
    let glider = load(text).universe;
    for format in Format::writable() {
        let (info, back) = (format.info(), load(save(&glider, format).0));
        assert_eq!(back.format, format);
        assert_eq!(serde_json::to_value(format).unwrap(), info.name);
        let kept = [
            back.universe.metadata().name.is_some(),
            back.universe.rule() == glider.rule(),
            back.universe.same_cells(&glider),
            back.universe.generation() == glider.generation(),
        ];
        let levels = [Holds::Notes, Holds::Rule, Holds::Rule, Holds::Everything];
        assert_eq!(kept, levels.map(|level| info.holds >= level), "{format}");
    }
}

#[test]
fn no_format_is_saved_under_the_extension_of_another() {
    let folder = tempfile::tempdir().unwrap();
    for extension in Format::ALL.iter().flat_map(|format| format.info().extensions) {
        for format in Format::writable() {
            let file = Destination::create(&folder.path().join(format!("a.{extension}"))).unwrap();
            let is_own = *extension == "txt" || format.info().extensions.contains(extension);
            let outcome = file.save(&Universe::new(), format, None);
            assert_eq!(outcome.is_ok(), is_own, "{format} in .{extension}");
        }
    }
}
