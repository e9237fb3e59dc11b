//! `gol solve catalysts`.

use gol::{Matching, Pattern};
use serde_json::{Value, json};

use crate::common::{Folder, gol};

fn solutions(answer: &Value) -> impl Iterator<Item = (Pattern, &Value, &Value)> {
    answer["solutions"].as_array().unwrap().iter().map(|found| {
        let outcome = &answer["outcomes"][found["outcome"].as_u64().unwrap() as usize - 1];
        (found["rle"].as_str().unwrap().parse().unwrap(), found, outcome)
    })
}

#[test]
fn known_conduits_are_rediscovered() {
    let search = |options: &str| {
        gol(&format!("solve catalysts herschel --recovery 40 --want herschel --json {options}")).json()
    };
    let has = |whole: &Pattern, piece: &Pattern| whole.count(piece, Matching::ANY).unwrap().bits() > 0;
    let (b60, ..) = solutions(&search("--with block --count 3 --box 28")).next().unwrap();
    assert!(has(&b60, &"b60".parse().unwrap()) && gol::Part::of(&b60).unwrap().delay() == Some(60));

    // The block and one eater of Fx77 pass the signal on, and its other eater only clears a blinker away.
    let (pairs, herschel) = (search("--count 2"), "herschel".parse().unwrap());
    let (pair, ..) = solutions(&pairs).find(|(.., outcome)| outcome["appears_at"] == 77).unwrap();
    assert!(has(&"fx77".parse().unwrap(), &pair.difference(&herschel).unwrap()));
}

#[test]
fn each_result_does_what_its_outcome_says_and_the_cleanest_come_first() {
    let command = "solve catalysts pi-heptomino --with block,eater --count 2 --touched-by 20 --json";
    let answer = gol(command).json();
    assert_eq!(gol(&format!("{command} --threads 1")).json(), answer);
    let outcomes = answer["outcomes"].as_array().unwrap();
    assert!(outcomes.len() > 20 && outcomes.is_sorted_by_key(|outcome| outcome["survives"] == false));
    assert_eq!(
        outcomes.iter().map(|it| it["count"].as_u64().unwrap()).sum::<u64>(),
        solutions(&answer).count() as u64
    );
    let pi: Pattern = "pi-heptomino".parse().unwrap();
    let total = |objects: &Value| {
        objects.as_array().unwrap().iter().map(|it| it["count"].as_u64().unwrap()).sum::<u64>()
    };
    for (pattern, found, outcome) in solutions(&answer) {
        let (catalysts, end) = (pattern.difference(&pi).unwrap(), pattern.identify().unwrap());
        let has_catalysts =
            |at: gol::BigUint| catalysts.difference(&pattern.advance(at).unwrap()).unwrap().is_empty();
        assert!(has_catalysts(found["recovered_at"].as_u64().unwrap().into()), "{found}");
        if outcome["survives"] == true {
            assert!(has_catalysts(end.settles_at.unwrap()), "{found}");
            assert_eq!(
                total(&json!(end.objects)),
                total(&outcome["objects"]) + total(&found["kinds"]),
                "{found}"
            );
        }
    }
}

#[test]
fn want_takes_objects_that_are_left_and_active_ones_that_appear() {
    let search = |wanted: &str| {
        gol(&format!("solve catalysts r-pentomino --count 2 --touched-by 50 --want {wanted} --json")).json()
    };
    let ponds = search("pond");
    assert!(solutions(&ponds).count() > 0);
    assert!(
        solutions(&ponds).all(|(pattern, ..)| pattern
            .identify()
            .unwrap()
            .objects
            .iter()
            .any(|it| it.apgcode == "xs8_6996"))
    );
    let (pis, pi) = (search("pi-heptomino"), "pi-heptomino".parse().unwrap());
    assert!(solutions(&pis).count() > 0);
    for (pattern, found, outcome) in solutions(&pis) {
        let then = pattern.advance(outcome["appears_at"].as_u64().unwrap()).unwrap();
        assert!(then.count(&pi, Matching::default().any_orientation(true)).unwrap().bits() > 0, "{found}");
    }
    let none = search("pentadecathlon");
    assert_eq!((&none["status"], &none["solutions"]), (&json!("none"), &json!([])));
}

#[test]
fn a_picked_result_is_saved_as_a_part_and_all_are_drawn() {
    let folder = Folder::new();
    let search = "solve catalysts herschel --with block --count 2 --want glider";
    assert!(folder.gol(&format!("{search} --pick 1 -o mine.rle")).stdout.contains("a glider (a part)"));
    let chain = folder.gol("build chain mine.rle snark --json").json();
    assert_eq!(chain["outputs"][0]["signal"], "glider");
    folder.gol("solve catalysts glider --want nothing --pick 1 -o eats.rle --json").json();
    assert_eq!(folder.gol("build chain snark eats.rle --json").json()["outputs"], json!([]));
    assert_eq!(folder.gol(&format!("{search} -o sheet.svg")).code, Some(0));
    assert!(folder.read("sheet.svg").contains("1. a glider"));
    folder.gol(&format!("{search} --pick 9999")).assert_fails(1, "--pick 9999: the search has ");
}

#[test]
fn a_time_limit_gives_what_there_is() {
    let late = gol("solve catalysts herschel --count 5 --recovery 40 --time-limit 0.2 --json");
    assert!(late.code == Some(3) && late.stdout.contains(r#""status":"stopped""#), "{late:?}");
}

#[test]
fn a_wrong_question_is_refused_with_the_reason() {
    for (arguments, reason) in [
        ("block", "never change"),
        ("gosper-gun:+200", "up to 48x48"),
        ("herschel --with block,blinker", "catalyst 2 is no still life"),
        ("herschel --with eater,eater:rot90", "given twice"),
        ("herschel --with block,nonsense", "--with (nonsense)"),
        ("herschel --count 6", "from 1 to 5"),
        ("herschel --recovery 1,2,3", "one for each of the 2 kinds"),
        ("herschel --touched-by 5000", "at most 1000"),
        ("herschel --box 99", "to 60x60"),
        ("herschel --rule B2/S", "--with"),
        ("herschel --rule B03/S23", "does not flash"),
        ("herschel --rule StarWars", "two states"),
    ] {
        gol(&format!("solve catalysts {arguments}")).assert_fails(1, reason);
    }
}
