//! A line of the 5S project's lists of spaceships: `cells, rule, dx, dy, period, RLE`.

use crate::life::codec::text::is_integer;

pub(in crate::life::codec) struct ShipLine<'a> {
    pub rule: &'a str,
    /// From the cells to the end of the line.
    pub body: &'a str,
}

impl<'a> ShipLine<'a> {
    /// Words may come before the numbers, as they do in a post.
    pub fn parse(line: &'a str) -> Option<Self> {
        // A rule can hold commas, so the other fields are counted from the ends.
        let cells_end = line.find('!').unwrap_or(line.len());
        let mut fields = line[..cells_end].rsplitn(5, ',').map(str::trim_ascii);
        let cells = fields.next().filter(|it| it.contains(['o', 'A']) && !it.contains(' '))?;
        fields.by_ref().take(3).all(is_integer).then_some(())?;
        let mut start = fields.next()?;
        loop {
            let (before, rule) = start.split_once(',')?;
            if before.split_ascii_whitespace().next_back().is_some_and(is_integer) {
                let body = &line[line[..cells_end].trim_ascii_end().len() - cells.len()..];
                return Some(Self { rule: rule.trim_ascii(), body });
            }
            start = rule;
        }
    }
}
