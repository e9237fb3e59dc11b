//! `gol build recipe`.

use serde_json::json;

use crate::common::{Folder, gol};

#[test]
fn a_recipe_goes_to_standard_output_a_file_a_picture_or_json() {
    let folder = Folder::new();
    let printed = gol("build recipe pulsar").success();
    let answer = folder.gol("build recipe pulsar -o pulsar.rle --json").json();
    assert_eq!((&answer["gliders"], answer["rle"].as_str()), (&json!(3), Some(&*printed)));
    assert_eq!((folder.read("pulsar.rle"), &answer["stages"][0]["done_at"]), (printed, &answer["done_at"]));
    let seen = folder.gol("identify pulsar.rle --json").json();
    assert_eq!(
        (&seen["objects"][0]["name"], &seen["settles_at"]),
        (&json!("pulsar"), &json!(answer["done_at"].to_string()))
    );

    let two = "2o8b2o$2o8b2o!";
    for (file, start) in [("two.gif", &b"GIF"[..]), ("two.png", b"\x89PNG"), ("two.svg", b"<svg")] {
        let printed = folder.gol(&format!("build recipe {two} -o {file}")).stdout;
        assert!(
            printed.starts_with("4 gliders make 2 blocks in 2 stages") && printed.ends_with("a block\n"),
            "{printed}"
        );
        assert!(std::fs::read(folder.path(file)).unwrap().starts_with(start));
    }
}

#[test]
fn a_word_is_written_in_blocks() {
    let answer = gol("build recipe text:HI --in-blocks --json").json();
    let (recipe, word): (gol::Pattern, gol::Pattern) =
        (answer["rle"].as_str().unwrap().parse().unwrap(), "text:HI".parse().unwrap());
    let end = recipe.advance(answer["done_at"].as_u64().unwrap()).unwrap();
    let blocks = end.find(&"block".parse().unwrap(), Default::default()).unwrap();
    assert_eq!(
        Vec::from_iter(blocks.into_iter().map(|it| (it.x / 4, it.y / 4))),
        word.cells::<gol::BigInt>().unwrap()
    );
    gol("build recipe text:HI").assert_fails(1, "--in-blocks");
}

#[test]
fn from_names_a_start_or_a_format() {
    let folder = Folder::with("block.csv", "0,0\n1,0\n0,1\n1,1\n");
    assert_eq!(folder.gol("build recipe block.csv --from pairs --json").json()["gliders"], 2);
    assert_eq!(folder.gol("build recipe ship --from pond --json").json()["gliders"], 1);
    folder.gol("build recipe ship --from pond --from block").assert_fails(2, "one object");
}

#[test]
fn a_check_says_whether_the_gliders_come_from_afar_and_what_they_make() {
    let folder = Folder::with("theirs.rle", "bo$2bo$3o4$2b2o$2b2o!");
    let verdict = folder.gol("build recipe --check theirs.rle --json").json();
    assert_eq!((&verdict["from_afar"], &verdict["starts_with"][0]["name"]), (&json!(true), &json!("block")));
    assert_eq!((&verdict["done_at"], &verdict["objects"][0]["count"]), (&json!(184), &json!(6)));
    assert_eq!(folder.gol("build recipe theirs.rle --check --json").json(), verdict);

    folder.gol("build recipe eater -o eater.rle --json").json();
    assert!(
        folder.gol("build recipe eater:rot90 --check eater.rle").success().ends_with("That is the object.\n")
    );
    let other = folder.gol("build recipe boat --check eater.rle");
    assert!(other.code == Some(1) && other.stdout.ends_with("That is not the object.\n"), "{other:?}");

    // This glider has just flown through the block.
    let through = gol("build recipe --check 2o$2o5$7bo$8bo$6b3o!");
    assert_eq!(through.code, Some(1));
    assert!(
        through.stdout.contains("cannot come from afar: the objects at (6, 6) and (0, 0)"),
        "{through:?}"
    );
    gol("build recipe --check r-pentomino").assert_fails(1, "the cells at (0, 0) are no spaceship");
    gol("build recipe --check block").assert_fails(1, "no glider");
}

#[test]
fn what_has_no_recipe_is_refused_with_the_reason() {
    gol("build recipe r-pentomino").assert_fails(1, "does not repeat");
    gol("build recipe sir-robin").assert_fails(1, "up to 32x32");
    gol("build recipe block --from block").assert_fails(1, "that object already");
    gol("build recipe block --from glider").assert_fails(1, "must stand still");
    gol("build recipe block --rule B3/S012345678").assert_fails(1, "needs a small spaceship");
    gol("build recipe block --rule StarWars").assert_fails(1, "two states");
    gol("build recipe block --rule B3/S23:T20,20").assert_fails(1, "takes no grid");
    gol("build recipe text:HI --in-blocks --from block").assert_fails(1, "only from nothing");
    gol("build recipe text:HI --in-blocks --rule B36/S125").assert_fails(1, "the block is no still life");
    gol("build recipe").assert_fails(2, "OBJECT");
    let late = gol("build recipe loafer --time-limit 0.1 --json");
    assert!(late.code == Some(3) && late.stdout.contains(r#""rle":null"#), "{late:?}");
    let folder = Folder::with("notes.rle", "These are my notes.");
    folder.gol("build recipe block -o notes.rle").assert_fails(1, "--force");
    assert_eq!(folder.read("notes.rle"), "These are my notes.");
}

#[test]
fn the_first_rounds_of_the_table_are_made_again_from_nothing() {
    let (made, table) =
        (gol("build recipe --table 7").success(), include_str!("../../../src/build/recipe/table.tsv"));
    // Nothing later can better a recipe of two gliders.
    let cheapest =
        Vec::from_iter(made.lines().filter(|line| line.contains("\t\t") && line.split(' ').count() == 2));
    assert!(
        cheapest.len() >= 7 && cheapest.iter().all(|line| table.lines().any(|own| own == *line)),
        "{made}"
    );
}
