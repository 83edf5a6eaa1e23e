//! Recognises the notations of unsupported families, so that the error can name the family.

use super::marked::split_suffix;

/// Whether the text is made of digits and these other characters alone.
fn has_only(text: &str, others: &str) -> bool {
    text.chars().all(|it| it.is_ascii_digit() || others.contains(it))
}

/// What kind of rules this one belongs to, for a text in lower case with no blanks and no grid.
pub(super) fn family(text: &str) -> Option<&'static str> {
    let base = split_suffix(text).map_or(text, |(base, _)| base);
    // The number of states may follow the letters that tell the neighbourhood.
    let lists = base.trim_end_matches(|it: char| it.is_ascii_digit() || it == '/');
    let has_lists = lists.contains(|it: char| it.is_ascii_digit());
    let has_suffix = |suffixes: &[&str], letters: &str| {
        let mut starts = suffixes.iter().filter_map(|suffix| lists.strip_suffix(suffix));
        has_lists && starts.any(|it| has_only(it, letters) && it.contains(['/', '_', 's']))
    };
    let after = |prefix: &str| {
        base.strip_prefix(prefix).filter(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
    };
    let is_catagolue = |it: &str| {
        it.starts_with('r') && it.contains('b') && it.contains('s') && has_only(it, "abcdefrstz")
    };
    let is_larger = after("r").is_some() && base.contains(',');
    Some(match base {
        _ if text.contains('|') => "alternating rules",
        _ if base.starts_with("ms,d") || after("m").is_some_and(|it| it.contains(',')) => {
            "Margolus rules"
        }
        _ if base.starts_with("2pca4") => "partitioned (PCA) rules",
        _ if base.starts_with("3d") && base.contains('/') => "three-dimensional rules",
        _ if base.starts_with("nw") && base.contains(",r") || base.contains(",hi") => {
            "MCell's Weighted Life rules"
        }
        _ if after("w").is_some_and(|it| it.parse::<u8>().is_ok_and(|it| it % 2 == 1)) => {
            "odd Wolfram rules"
        }
        _ if is_larger && base.contains(",nf") => {
            "Larger than Life rules with far corners and edges (NF)"
        }
        _ if is_larger && base.contains(",p") => "probabilistic Larger than Life rules",
        _ if has_suffix(&["l", "le", "li", "lb", "lv", "lr", "lo"], "bsgc/_xyz") => {
            "triangular rules"
        }
        _ if has_suffix(&["ht"], "bsgc/_") => "tripod rules",
        _ if has_suffix(&["h"], "bsgc/_omp-") && lists.contains(['o', 'm', 'p']) => {
            "isotropic hexagonal rules"
        }
        _ if has_suffix(&["d"], "bs/_aceijknqrtwyz-") => "deficient rules",
        _ if after("b").is_some()
            && ['f', 'k', 'l'].iter().all(|&it| base.contains(it))
            && has_only(base, "bsfkl/_") =>
        {
            "BSFKL rules"
        }
        _ if has_lists
            && is_catagolue(
                after("g").map_or(base, |it| it.trim_start_matches(char::is_numeric)),
            ) =>
        {
            "Larger than Life rules in Catagolue's notation"
        }
        "none" => "rules that never change (none)",
        _ => return None,
    })
}
