use super::*;

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

#[test]
fn every_spelling_prints_canonically() {
    let cases: [(&str, &[&str]); 10] = [
        ("B2/S34H", &["b2s34h", "34/2H"]),
        ("B2/S013V", &["013/2v", "B2/S013VHistory"]),
        ("B3/S2-i34q", &["tlife", "b3_s2cekan34q", "B3aceijknqry/S4q32-i"]),
        ("B2ace5-y/S1e8", &["B2-ikn5-y/S1-c8"]),
        (
            "B3/S23",
            &[
                "life",
                "Conway's Life",
                "23/3",
                "LifeHistory",
                "b3_s32",
                "LifeSuper",
                "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA==",
            ],
        ),
        ("B36/S23", &["S23/B36", "b36s23", "s23b36", " B36 / S23 ", "HighLife", "B36/23", "B36/S23History"]),
        ("B2/S", &["/2", "B2", "B2/", "seeds", "S/B2"]),
        ("B/S23", &["23/", "S23"]),
        ("B3678/S34678", &["Day & Night", "DayAndNight", "day-night"]),
        ("B34/S34", &["34 Life"]),
    ];
    for (canonical, spellings) in cases {
        for spelling in spellings {
            assert_eq!(rule(spelling).to_string(), canonical, "{spelling}");
        }
    }
    for named in NAMED {
        assert_eq!(rule(named.name).to_string(), named.notation);
        assert!(named.summary.ends_with('.'));
    }
}

#[test]
fn refusals_name_their_cause() {
    for (text, cause) in [
        ("", "empty"),
        ("B39/S23", "at most 8"),
        ("345/2/4", "Generations"),
        ("B2/S345/C4", "Generations"),
        ("g4b2s345", "Generations"),
        ("Brian's Brain", "Generations"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("W110", "one-dimensional"),
        ("JvN29", "many-state"),
        ("StateInvestigator", "Investigator"),
        ("B4/S345L", "triangular"),
        ("B2/S37H", "at most 6"),
        ("B25/S013V", "at most 4"),
        ("23/2/4H", "Generations"),
        ("MAPARYBFg/3", "Generations"),
        ("B2-/S", "a minus"),
        ("B0c/S", "does not exist"),
        ("MAPAAA*AA", "base64"),
        ("B2z/S23", "letter z does not exist for count 2"),
        ("MAPAAAAAAA", "has 7"),
        ("HihgLife", "did you mean HighLife?"),
        ("B3/B3", "unknown"),
        ("23", "unknown"),
        ("History", "unknown"),
        ("B3/S23:T30", "grid"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn life_is_the_four_rules() {
    for cells in 0..=FULL {
        let neighbours = (cells & !CENTRE).count_ones();
        assert_eq!(Rule::LIFE.next(cells), neighbours == 3 || neighbours == 2 && cells & CENTRE != 0);
    }
    assert_eq!(Rule::LIFE.totalistic(), Some((0b1000, 0b1100)));
}

#[test]
fn a_lopsided_table_is_spelled_as_a_map() {
    let copy_south_east = Rule::from_fn(|cells| cells & 1 == 1);
    assert_eq!(copy_south_east.totalistic(), None);
    assert_eq!(copy_south_east.to_string(), format!("MAP{}Q", "V".repeat(85)));
}

#[test]
fn phases_remove_birth_from_nothing() {
    assert_eq!(Rule::LIFE.phases(), [Rule::LIFE; 2]);
    assert_eq!(rule("B0123478/S01234678").phases(), [Rule::LIFE; 2]);
    assert_eq!(rule("B03/S23").phases(), [rule("B1245678/S0145678"), rule("B56/S58")]);
}

#[test]
fn a_grid_follows_a_colon() {
    let (rule, grid) = parse_with_grid("highlife : t30, 20").unwrap();
    assert_eq!(spell_with_grid(&rule, &grid.unwrap()), "B36/S23:T30,20");
    assert_eq!(parse_with_grid("Life").unwrap(), (Rule::LIFE, None));
}

proptest::proptest! {
    #![proptest_config(crate::pattern::tests::seeded(60))]

    #[test]
    fn every_table_reads_back_from_its_spelling(table in crate::engine::tests::rules(), letters in "B(2-?[aceikn]{1,4})?(4-?[acqtwz]{1,6})?/S1?(5-?[cjry]{1,3})?8?") {
        for original in [table, rule(&letters)] {
            proptest::prop_assert_eq!(rule(&original.to_string()), original);
        }
    }
}
