//! Tests of how rules are read, spelled, refused and shared.

use super::*;

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

#[test]
fn every_spelling_prints_canonically() {
    let cases: [(&str, &[&str]); 25] = [
        ("R2,C0,M1,S1..5,B3..4,NM", &["R2,C0,M1,S0..5,B3..4,NM", "2,3,4,0,5"]),
        ("R1,C0,S,B3-8", &["R1,C0,M1,S0..0,B3..9,NM"]),
        ("LifeHistory", &["lifehistory", "B3/S23History", "23/3History"]),
        ("LifeSuper", &["B3/S23Super"]),
        ("B36/S23History", &["HighLifeHistory", "b36s23history"]),
        ("B2/S013VHistory", &["013/2vHistory"]),
        ("345/2/4", &["Star Wars", "B2/S345/C4", "g4b2s345", "B2/S345/4", "B2/S345/G4"]),
        ("/2/3", &["Brian's Brain", "briansbrain", "B2/S/C3"]),
        ("23/2/4H", &["B2/S23/C4H"]),
        ("2-i3/3a/256", &["B3a/S2-i3/C256"]),
        ("R5,C0,M1,S34..58,B34..45,NM", &["Bosco's Rule", "5,34,45,34,58", "r5,c2,m1,s34..58,b34..45,nm"]),
        ("R2,C0,S5,7-9,B6", &["R2,C2,S7-8,5,9,B6,NM"]),
        ("R3,C5,S,B2,N+", &["r3,c5,s,b2,n+"]),
        ("W110", &["w110"]),
        ("WireWorld", &["wireworld"]),
        ("B2/S34H", &["b2s34h", "34/2H"]),
        ("B2/S013V", &["013/2v"]),
        ("B3/S2-i34q", &["tlife", "b3_s2cekan34q", "B3aceijknqry/S4q32-i"]),
        ("B2ace5-y/S1e8", &["B2-ikn5-y/S1-c8"]),
        (
            "B3/S23",
            &[
                "life",
                "Conway's Life",
                "23/3",
                "23/3/2",
                "b3_s32",
                "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA==",
            ],
        ),
        ("B36/S23", &["S23/B36", "b36s23", "s23b36", " B36 / S23 ", "HighLife", "B36/23"]),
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
        ("345/2/257", "256"),
        ("23/03/3", "B0"),
        ("345/2/4History", "two states"),
        ("R501,C0,M1,S34..58,B34..45,NM", "the range runs from 1 to 500"),
        ("R2,C0,M1,S3..26,B3..4,NM", "25"),
        ("R2,C0,M1,S5..3,B3..4,NM", "backwards"),
        ("R2,C0,S3,B3,NL", "triangular"),
        ("R2,C0,S3,B3,NG", "Gaussian"),
        ("W111", "even"),
        ("@RULE A\n@NAMES\n1 a\0b", "line 3: the line holds an invisible character"),
        ("@RULE A\n@TABLE\nvar \u{feff}={1}", "line 3: the line holds an invisible character"),
        ("@RULE A\n@TABLE\nvar a```={1}", "a forum's mark"),
        ("Nobili32", "Nobili32 is not supported"),
        ("Hutton32", "Hutton32 is not supported"),
        ("Langtons-Loops", "Langtons-Loops.rule"),
        ("StateInvestigator", "Investigator"),
        ("B4/S345L", "triangular"),
        ("B2/S37H", "at most 6"),
        ("B25/S013V", "at most 4"),
        ("B2-/S", "a minus"),
        ("B0c/S", "does not exist"),
        ("MAPAAA*AA", "base64"),
        ("B2z/S23", "letter z does not exist for count 2"),
        ("MAPAAAAAAA", "has 7"),
        ("HihgLife", "did you mean HighLife?"),
        ("B3/B3", "unknown"),
        ("Conway++", "unknown"),
        ("Conway--", "unknown"),
        ("Life*", "unknown"),
        ("HighLife+History", "unknown"),
        ("23", "unknown"),
        ("History", "unknown"),
        ("B3/S23:T30", "grid"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn refusals_have_a_typed_cause() {
    use crate::ErrorKind::{Invalid, Unsupported};
    for (text, kind, lacks_rule_file) in [
        ("R2,C0,S3,B3,NL", Unsupported, false),
        ("R1,C0,S3,B3,N@ffL", Unsupported, false),
        ("R2,C0,M1,S3,5,B3,NG", Unsupported, false),
        ("R2,C0,S3,B3,NZ", Invalid, false),
        ("R1,C0,S3,B3,N@f", Invalid, false),
        ("Nobili32", Unsupported, false),
        ("Langtons-Loops", Unsupported, true),
    ] {
        let error = text.parse::<Rule>().unwrap_err();
        assert_eq!(
            (error.kind(), error.lacks_rule_file(), error.io_kind()),
            (kind, lacks_rule_file, None),
            "{text}"
        );
    }
}

#[test]
fn life_is_the_four_rules() {
    for cells in 0..=FULL {
        let neighbours = (cells & !CENTRE).count_ones();
        assert_eq!(BitRule::LIFE.next(cells), neighbours == 3 || neighbours == 2 && cells & CENTRE != 0);
    }
    assert_eq!(BitRule::LIFE.totalistic(), Some((0b1000, 0b1100)));
}

#[test]
fn a_lopsided_table_is_spelled_as_a_map() {
    let copy_south_east = BitRule::from_fn(|cells| cells & 1 == 1);
    assert_eq!(copy_south_east.totalistic(), None);
    assert_eq!(Rule::from_bits(copy_south_east).to_string(), format!("MAP{}Q", "V".repeat(85)));
}

#[test]
fn a_symmetry_lists_each_of_its_transforms_once() {
    for (symmetry, count) in [(Symmetry::None, 1), (Symmetry::Square, 8), (Symmetry::Hexagonal, 12)] {
        assert_eq!(symmetry.transforms().count(), count);
        assert_eq!(std::collections::HashSet::<_>::from_iter(symmetry.transforms()).len(), count);
    }
}

#[test]
fn phases_remove_birth_from_nothing() {
    let phases = |text| rule(text).bits().unwrap().phases().map(Rule::from_bits);
    assert_eq!(phases("Life"), [Rule::LIFE; 2]);
    assert_eq!(phases("B0123478/S01234678"), [Rule::LIFE; 2]);
    assert_eq!(phases("B03/S23"), [rule("B1245678/S0145678"), rule("B56/S58")]);
}

#[test]
fn a_grid_follows_a_colon() {
    let RuleString { rule, grid, .. } = "highlife : t30, 20".parse().unwrap();
    assert_eq!(spell_with_grid(&rule, &grid.unwrap()), "B36/S23:T30,20");
    assert_eq!("Life".parse::<RuleString>().unwrap().grid, None);
}

proptest::proptest! {
    #![proptest_config(crate::cells::tests::seeded(60))]

    #[test]
    fn every_table_reads_back_from_its_spelling(table in crate::engine::tests::rules(), letters in "B(2-?[aceikn]{1,4})?(4-?[acqtwz]{1,6})?/S1?(5-?[cjry]{1,3})?8?") {
        for original in [table, rule(&letters)] {
            proptest::prop_assert_eq!(rule(&original.to_string()), original);
        }
    }
}

#[test]
fn a_rule_is_shared_while_it_is_used_and_then_freed() {
    let text = "@RULE Freed\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
    let (first, second) = (rule(text), rule(text));
    let [Family::Table(a), Family::Table(b)] = [first.family(), second.family()] else { panic!() };
    assert!(Arc::ptr_eq(a, b));
    let table = Arc::downgrade(a);
    drop((first, second));
    assert!(table.upgrade().is_none());
}

#[test]
fn any_number_of_wide_rules_can_be_used_in_turn() {
    for birth in 1..=600 {
        let spelling = format!("R500,C0,M1,S1..2,B{birth}..{birth},NM");
        assert_eq!(rule(&spelling).range(), 500);
    }
    assert!(!"bosco".parse::<crate::Pattern>().unwrap().is_empty());
}
