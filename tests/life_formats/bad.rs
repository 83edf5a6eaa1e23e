//! Bad files are refused with the place and the cause.

use crate::{gzip, refusal};

#[test]
fn errors_name_line_column_and_cause() {
    for (text, line, column, cause) in [
        ("", 1, 1, "empty"),
        ("#C only a comment", 1, 1, "no pattern"),
        ("\nDear Bob,", 2, 1, "any known format"),
        ("<html>", 1, 1, "any known format"),
        ("#MCell 4.20\n#L 3A?", 2, 6, "MCell"),
        ("x = 3, y = 3\r\nbo$\r2b?o!", 3, 3, "'?'"),
        ("x = 3, y = 3\né2o!", 2, 1, "'é'"),
        ("x = 3, y = 3\nbo$ # a remark\n!", 2, 1, "text, not RLE"),
        ("x = 3, y = 3\nhello there\nbo$2bo$3o!", 2, 1, "text, not RLE"),
        ("x = 3, y = 3\nbo$2bo$\nthen comes\n3o!", 3, 1, "text, not RLE"),
        ("x = 3, y = 3\nbo$2bo$3o see you", 2, 1, "text, not RLE"),
        ("x = 3, y = 3\nbo$2bo$3o\nTHANKS", 3, 1, "'T'"),
        ("x = 3, y = 3\nbo$2bo$3o\n-- \nBob", 3, 1, "'-'"),
        ("x = 3, y = 3\nhello!", 2, 1, "looks like text"),
        ("x = 3, y = 3\nbo$2bo$3othanks!", 2, 10, "looks like text"),
        ("x = 1, y = 1, rule = Day & Dusk o!", 1, 22, "\"Day & Dusk\""),
        ("x = 3, y = 3\nb0o!", 2, 3, "cannot be 0"),
        ("x = 3, y = 3\noBo!", 2, 2, "state 2"),
        ("x = 3, y = 3, rule = /2/3\nABC!", 2, 3, "state 3"),
        ("x = 3, y = 3, rule = /2/256\nyP!", 2, 1, "state 256"),
        ("x = 3, y = 3, rule = LifeHistory\nG!", 2, 1, "state 7"),
        ("x = ?, y = 3\no!", 1, 5, "needs a size"),
        ("#C\nx = 3, y = 3, rule = Unheard\nABC!", 2, 22, "\"Unheard\""),
        ("#CXRLE Pos=1\no!", 1, 12, "two integers"),
        ("#CXRLE Gen=-1\no!", 1, 12, "generation"),
        ("bo$2bo$\n3q!", 2, 2, "starts like RLE"),
        (".O.\n.X.", 2, 2, "starts like plaintext"),
        ("#Life 1.05\n#P 1\n*", 2, 4, "two integers"),
        ("#Life 1.05\n.*\n.x", 3, 2, "only . and *"),
        ("#Life 1.06\n1 2\n3", 3, 1, "two integers"),
        ("#Life 1.06\n1 2.5", 2, 1, "two integers"),
        ("#Life 1.06\n#R Sedes\n1 2", 2, 4, "\"Sedes\""),
        ("#Life 1.06\n#S -4 4\n1 2", 2, 1, "#S needs"),
        ("#Life 1.06\n#S 0 0\n1 2", 2, 1, "from 1 to"),
        ("2 3\n0 1 0\n0 7 0", 3, 3, "\"7\""),
        ("[M2]\n........*$", 2, 9, "8x8"),
        ("[M2]\n*$\n4 1 2 0 0", 3, 1, "node 2 is not defined"),
        ("[M2]\n*$\n5 1 0 0 0", 3, 1, "has level 3"),
        ("[M2]\n*$\n4 1 0 0", 3, 1, "four numbers"),
        ("[M2]\n1 0 2 0 0", 2, 1, "state 2"),
        ("[M2]\n0 0 0 0 0", 2, 1, "a level is"),
        ("[M2]\n#G soon", 2, 4, "generation"),
        ("xq4_15y", 1, 8, "after it"),
        ("xq4_1-3", 1, 6, "'-'"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", 1, 1, "no cells"),
    ] {
        let message = refusal(text);
        let place = format!("line {line}, column {column}: ");
        assert!(message.starts_with(&place) && message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn files_that_are_not_text_are_named() {
    let packed = gzip(b"bo$2bo$3o!");
    assert!(refusal(&packed[..packed.len() - 3]).contains("gzip data is damaged"));
    assert!(refusal(b"PK\x03\x04\x14\0").contains("zip archive"));
    assert!(refusal(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").contains("binary"));
}
