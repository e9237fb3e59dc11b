//! Tests of how rules are read, spelled, refused and shared.

use super::*;

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

#[test]
fn every_spelling_prints_canonically() {
    let cases: [(&str, &[&str]); 36] = [
        ("B2o/S2m34H", &["b2os2m34h", "2m34/2oH", "B2-mp/S2-op3omp4H"]),
        ("B2o3o4o/S2o3om46H", &["B2o3o4o/S2o3-p46H"]),
        ("2m34/2o/3H", &["B2o/S2m34/C3H", "g3b2os2m34h"]),
        ("B36/S23|B3/S1234", &["HighLife|Mazectric", "23/36 | 1234/3"]),
        ("345/2/4|23/34/4", &["Star Wars|B34/S23/C4"]),
        ("LifeInvestigator", &["B3/S23Investigator", "investigator"]),
        ("B2/S34HInvestigator", &["34/2hinvestigator"]),
        ("R2,C3,M0,S9..18,B3..4,NM", &["g3r2b00000cs03ff00"]),
        ("R2,C0,S0,3,B3-4", &["r2b00000cs000004z"]),
        ("2/2/25", &["Faders"]),
        ("B2n3/S23-q", &["LeapLife"]),
        ("R2,C0,M1,S1..5,B3..4,NM", &["R2,C0,M1,S0..5,B3..4,NM", "2,3,4,0,5"]),
        ("R1,C0,S,B3-8", &["R1,C0,M1,S0..0,B3..9,NM"]),
        ("LifeHistory", &["lifehistory", "B3/S23History", "23/3History", "History"]),
        ("LifeSuper", &["B3/S23Super"]),
        ("B36/S23History", &["HighLifeHistory", "b36s23history"]),
        ("B2/S013VHistory", &["013/2vHistory"]),
        (
            "345/2/4",
            &["Star Wars", "B2/S345/C4", "g4b2s345", "B2/S345/4", "B2/S345/G4", "b2s345g4", "G4/S345/B2"],
        ),
        ("/2/3", &["Brian's Brain", "briansbrain", "B2/S/C3"]),
        ("23/2/4H", &["B2/S23/C4H"]),
        ("2-i3/3a/256", &["B3a/S2-i3/C256"]),
        (
            "R5,C0,M1,S34..58,B34..45,NM",
            &["Bosco's Rule", "5,34,45,34,58", "r5b34t45s34t58", "r5,c2,m1,s34..58,b34..45,nm"],
        ),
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
                "Life|B3/S23",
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
        ("JvN-32", "Nobili32.rule"),
        ("Hutton32", "runs only from its table"),
        ("B2p/S1oH", "letter o does not exist for count 1"),
        ("B03/S23|B2/S", "B0"),
        ("B3/S23|345/2/4", "the same number of states"),
        ("B3/S23|Bosco", "only B/S, MAP and Generations"),
        ("B3/S23|B2/SHistory", "a single rule"),
        ("B03/S23Investigator", "B0 needs S8"),
        ("Langtons-Loops", "Langtons-Loops.rule"),
        ("StateInvestigator", "StateInvestigator.rule"),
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
        ("Nobili32", Unsupported, true),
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
fn a_family_that_does_not_run_is_named_and_no_file_is_asked_for() {
    for (texts, family) in [
        (
            &["B456/S34L", "B0/S1LE", "B456/S34LHistory", "B34/S34/10L", "B4x/S1zL", "B2/S3LI"][..],
            "triangular",
        ),
        (
            &[
                "M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15",
                "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15",
                "Critters",
            ],
            "Margolus",
        ),
        (&["3D4,7/5,8", "3D0..6/1,3F"], "three dimensions"),
        (&["2PCA4,0,2,4,12,8,5,9,7,1,6,10,11,3,13,14,15", "PCA_1"], "partitioned"),
    ] {
        for error in texts.iter().map(|text| text.parse::<Rule>().unwrap_err()) {
            assert!(error.to_string().contains(family) && !error.to_string().contains(".rule"), "{error}");
        }
    }
}

#[test]
fn every_forum_name_is_a_rule_of_its_own_and_no_title() {
    for (name, notation) in forum_names::FORUM_NAMES.iter().filter(|(name, _)| !name.contains("JvN")) {
        assert_eq!(rule(name), rule(notation), "{name}");
        let titled = crate::format::read(format!("!{name}\nOO\nOO").as_bytes()).unwrap();
        assert_eq!(titled.document.moment.rule, Rule::LIFE, "{name}");
    }
}

#[test]
fn only_rules_of_six_neighbours_are_hexagonal() {
    let table = "@RULE Six\n@TABLE\nn_states:3\nneighborhood:hexagonal\nsymmetries:none\n1,0,0,0,0,0,0,2";
    for text in ["B2/S34H", "B2o/S2m34HHistory", "23/2/4H", "B2/SH|B2o/S3H", "R2,C0,S3,B3,NH", table] {
        assert!(rule(text).is_hexagonal(), "{text}");
    }
    for text in ["Life", "B2/S013V", "W30", "B/S", "B2/SH|B3/S23", "Bosco", "WireWorld"] {
        assert!(!rule(text).is_hexagonal(), "{text}");
    }
}

/// Golly 5.1 gives these outcomes.
#[test]
fn investigators_states_act_on_their_neighbours() {
    let transition = Transition::of(&rule("LifeInvestigator"));
    for (cell, around, next) in [
        (0, &[1, 4, 17][..], 1),
        (0, &[1, 4, 18], 0),
        (0, &[15, 16, 4], 1),
        (0, &[15, 15, 16], 0),
        (0, &[9], 1),
        (0, &[14, 3], 1),
        (1, &[15, 18], 1),
        (1, &[1, 17], 0),
        (1, &[1, 1, 3], 0),
        (1, &[1, 1, 5, 11], 1),
        (6, &[], 7),
        (20, &[1, 1, 1], 19),
        (14, &[3], 14),
    ] {
        let state_at = |x: i32, y: i32| match (3 * y + x + 4) as usize {
            4 => cell,
            place => around.get(place).copied().unwrap_or(0),
        };
        assert_eq!(transition.next(false, state_at), next, "{cell} beside {around:?}");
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
