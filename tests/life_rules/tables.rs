//! `@TABLE` and `@TREE`.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{next, rule_of};

const STATES: u8 = 4;

/// A neighbourhood's name, its ring as places among the nine cells, and its symmetries.
const RINGS: [(&str, &[usize], &[&str]); 4] = [
    ("vonNeumann", &[1, 5, 7, 3], &["rotate4", "rotate4reflect", "reflect_horizontal"]),
    (
        "Moore",
        &[1, 2, 5, 8, 7, 6, 3, 0],
        &["rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal"],
    ),
    ("hexagonal", &[1, 5, 8, 7, 3, 0], &["rotate2", "rotate3", "rotate6", "rotate6reflect"]),
    ("oneDimensional", &[3, 5], &["reflect"]),
];

/// Entries below `STATES` are states, and the others are variables, in the order of their names.
#[derive(Debug)]
struct Table {
    ring: usize,
    symmetry: &'static str,
    variables: Vec<Vec<u8>>,
    transitions: Vec<Vec<u8>>,
}

fn can_pair(sets: &[Vec<u8>], states: &[u8]) -> bool {
    let Some((set, other_sets)) = sets.split_first() else { return true };
    let is_new = |index: &usize| !states[..*index].contains(&states[*index]);
    (0..states.len()).filter(is_new).any(|index| {
        set.contains(&states[index])
            && can_pair(other_sets, &[&states[..index], &states[index + 1..]].concat())
    })
}

impl Table {
    fn text(&self) -> String {
        let word =
            |&entry: &u8| if entry < STATES { entry.to_string() } else { format!("v{entry:02}") };
        let list = |entries: &Vec<u8>| entries.iter().map(word).collect::<Vec<_>>().join(",");
        let variables = (STATES..)
            .zip(&self.variables)
            .map(|(name, set)| format!("var {}={{{}}}", word(&name), list(set)));
        let lines: Vec<String> = variables.chain(self.transitions.iter().map(list)).collect();
        let (ring, symmetry) = (RINGS[self.ring].0, self.symmetry);
        format!(
            "@TABLE\nn_states:{STATES}\nneighborhood:{ring}\nsymmetries:{symmetry}\n{}",
            lines.join("\n")
        )
    }

    fn matches(&self, sets: &[Vec<u8>], ring: &[u8]) -> bool {
        let fits = |ring: &[u8]| sets.iter().zip(ring).all(|(set, state)| set.contains(state));
        let turns =
            self.symmetry.chars().find_map(|letter| letter.to_digit(10)).unwrap_or(1) as usize;
        match self.symmetry {
            "permute" => can_pair(sets, ring),
            "reflect" => fits(ring) || fits(&[ring[1], ring[0]]),
            _ => (0..turns).any(|turn| {
                let mut ring = ring.to_vec();
                ring.rotate_left(turn * sets.len() / turns);
                let is_fit = fits(&ring);
                ring[1..].reverse();
                is_fit || (self.symmetry.contains("reflect") && fits(&ring))
            }),
        }
    }

    /// Tries every transition, with every assignment of its bound variables.
    fn next(&self, cells: [u8; 9]) -> u8 {
        let ring: Vec<u8> = RINGS[self.ring].1.iter().map(|&place| cells[place]).collect();
        for transition in &self.transitions {
            let mut forms: Vec<Vec<Vec<u8>>> =
                vec![transition.iter().map(|&entry| vec![entry]).collect()];
            for (name, set) in (STATES..).zip(&self.variables) {
                let is_bound = transition.iter().filter(|&&entry| entry == name).count() > 1;
                let values = if is_bound { set.chunks(1).collect() } else { vec![&set[..]] };
                let with = |form: &Vec<Vec<u8>>, value: &[u8]| {
                    let sets = form.iter().zip(transition);
                    sets.map(
                        |(set, &entry)| if entry == name { value.to_vec() } else { set.clone() },
                    )
                    .collect()
                };
                forms = values
                    .iter()
                    .flat_map(|value| forms.iter().map(|form| with(form, value)))
                    .collect();
            }
            let is_match = |form: &&Vec<Vec<u8>>| {
                form[0].contains(&cells[4]) && self.matches(&form[1..=ring.len()], &ring)
            };
            if let Some(form) = forms.iter().find(is_match) {
                return form[ring.len() + 1][0];
            }
        }
        cells[4]
    }
}

fn tables() -> impl Strategy<Value = Table> {
    let set = proptest::sample::subsequence(vec![0, 1, 2, 3], 2..=4).prop_shuffle();
    let transitions = vec((vec(0..STATES + 24, 9), 0..9usize, 0..STATES), 1..12);
    (0..4usize, 0..70usize, vec(set, 24), transitions).prop_map(
        |(ring, symmetry, variables, transitions)| {
            let symmetries = [&["none", "permute"], RINGS[ring].2].concat();
            let inputs = RINGS[ring].1.len() + 1;
            let transition = |(entries, copied, state): (Vec<u8>, usize, u8)| {
                [
                    &entries[..inputs],
                    &[if copied % 2 == 0 { entries[copied % inputs] } else { state }],
                ]
                .concat()
            };
            let transitions =
                [vec![0; inputs + 1]].into_iter().chain(transitions.into_iter().map(transition));
            Table {
                ring,
                symmetry: symmetries[symmetry % symmetries.len()],
                variables,
                transitions: transitions.collect(),
            }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1984), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_compiled_table_gives_its_first_match(table in tables(), samples in vec(proptest::array::uniform9(0..STATES), 60)) {
        let rule = rule_of(&table.text()).unwrap();
        for cells in samples {
            prop_assert_eq!(next(&rule, cells), table.next(cells), "{:?} under\n{}", cells, table.text());
        }
    }
}

/// The same table with 256 states, and transitions for the added ones that no tree could hold.
fn too_large_to_compile(table: &Table) -> String {
    let all = (0..256).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let variables: String = ('a'..='d').map(|name| format!("var {name}={{{all}}}\n")).collect();
    let ring = ["a", "a", "b", "b", "c", "c", "d", "d"][..RINGS[table.ring].1.len()].join(",");
    let added: String = (4..256).map(|state| format!("\n{state},{ring},a")).collect();
    format!(
        "{}\n{variables}{}",
        table.text().replace("n_states:4", "n_states:256"),
        added.repeat(20)
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1985), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_table_that_is_too_large_to_compile_runs_the_same(table in tables(), soup in vec(0..STATES, 400)) {
        let [compiled, tried] = [table.text(), too_large_to_compile(&table)].map(|text| {
            let mut universe = zeroplayer::life::Universe::with_rule(rule_of(&text).unwrap());
            universe.set_cells((0..).zip(&soup).map(|(at, &state)| (at % 20, at / 20, state))).unwrap();
            universe.advance(12u8).unwrap();
            universe.cells().unwrap().collect::<Vec<_>>()
        });
        prop_assert_eq!(compiled, tried, "{}", table.text());
    }
}

#[test]
fn a_table_is_read_however_it_is_typed() {
    let start = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";
    for text in [
        format!("{start}0,1,0,2,0,2"),
        format!("{start}010202 # a remark"),
        format!("{start}0 1 0 2 0 2"),
        format!("{start}  0, 1,\t0 ,2,0,2,1,surplus"),
        format!("{start}var a = {{ 0 }}\nvar a={{2}}\nvar b={{a}}\n0,1,0,a,0,b"),
        format!("{start}010202\n@TREE\nnot read\n@OTHER\nnor this").replace('\n', "\r\n"),
        format!("{start}010202").replace('\n', "\r"),
        "@table\nN_STATES: 3\nSymmetries : none\nneighborhood: vonneumann\n010202".to_owned(),
    ] {
        let rule = rule_of(&text).unwrap();
        let from = |north, south| next(&rule, [0, north, 0, 0, 0, 0, 0, south, 0]);
        assert_eq!((from(1, 2), from(2, 1)), (2, 0), "{text}");
    }
}

#[test]
fn permute_over_large_variables_is_compiled() {
    let all: Vec<String> = (0..256).map(|state| state.to_string()).collect();
    let variables: String =
        ('a'..='h').map(|name| format!("var {name}={{{}}}\n", all.join(","))).collect();
    let header = "@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute";
    let rule =
        rule_of(&format!("{header}\n{variables}0,200,100,a,b,c,d,e,f,7\nh,255,a,b,c,d,e,f,g,255"))
            .unwrap();
    assert_eq!(next(&rule, [9, 100, 3, 255, 0, 4, 5, 6, 200]), 7);
    assert_eq!(next(&rule, [9, 100, 3, 255, 1, 4, 5, 6, 200]), 255);

    let pairs = rule_of(&format!("{header}\n{variables}1,a,a,b,b,c,c,d,d,2")).unwrap();
    assert_eq!([5, 6].map(|last| next(&pairs, [9, 200, 3, 5, 1, 3, 9, 200, last])), [2, 1]);
}

/// The cell takes the state of its northern neighbour.
const FALLING: &str = "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n\
                       1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7";

#[test]
fn a_tree_reads_north_first() {
    let rule = rule_of(FALLING).unwrap();
    for place in 0..9 {
        assert_eq!(
            next(&rule, std::array::from_fn(|cell| u8::from(cell == place))),
            u8::from(place == 1)
        );
    }
}

#[test]
fn a_mistake_is_given_with_its_line() {
    let table = |rest: &str| {
        format!("@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n\n{rest}")
    };
    for (text, message) in [
        (table("0,1,0,0,3,1"), "line 7: there is no state 3"),
        (table("0,1,0,x,0,1"), "line 7: \"x\" is neither"),
        (table("0,1,0,0,1"), "line 7: a transition has 6 entries, and this has 5"),
        (table("var a={1,2}\n0,1,0,0,0,a"), "line 8: the new state is the variable \"a\""),
        (table("var a={}"), "line 7: a variable is defined"),
        (table("010001\nsymmetries:rotate4"), "line 8: symmetries changes after a transition"),
        (table("symmetries:rotate8"), "line 7: vonNeumann has no symmetry \"rotate8\""),
        (table("neighborhood:Margolus"), "line 7: there is no neighborhood \"Margolus\""),
        (table("n_states:257"), "line 7: a rule has from 2 to 256 states"),
        (table("000001"), "line 2: empty space would turn to state 1"),
        (table("0,\u{1b}[2J,0,0,0,1"), "line 7: \"\\u{1b}[2J\""),
        ("@TABLE\n0,1,0,0,0,1".into(), "line 3: a table starts with"),
        (FALLING.replace("3 3 3", "3 3 0"), "line 11: node 0 is not an earlier node of depth 2"),
        (FALLING.replace("1 1 1", "1 1 2"), "line 7: there is no state 2"),
        (FALLING.replace("2 0 0", "2 0"), "line 8: the node has 1 entries for 2 states"),
        (FALLING.replace("\n5 6 7", ""), "line 13: num_nodes is 9, but the tree has 8"),
        (FALLING.replace("5 6 7", "4 4 5"), "line 14: the last node is the root"),
    ] {
        let error = rule_of(&text).unwrap_err().to_string();
        assert!(error.contains(&format!("my.rule, {message}")), "{error}");
    }
    let error = rule_of(&"a long description\n".repeat(15 << 20)).unwrap_err().to_string();
    assert!(error.contains("at most 256 MiB"), "{error}");
}

#[test]
fn a_file_whose_heading_has_no_name_is_carried_whole() {
    let body = "A remark\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n010001\n";
    let files = |_: &str| zeroplayer::life::RuleFile::split("", 1, &format!("@RULE\n{body}"));
    let rule = zeroplayer::life::Rule::parse_with("Mine", &files).unwrap();
    assert_eq!(rule.file(), Some(&*format!("@RULE Mine\n{body}")));
}
