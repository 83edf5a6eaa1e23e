//! Any text is read as a rule or refused, and a rule's spelling reads back as the same rule.
#![no_main]

use zeroplayer::life::Rule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = text.parse::<Rule>() {
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
});
