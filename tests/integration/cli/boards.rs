//! Boards that people type or draw: the options that settle how they are read, and what is said about it.

use crate::common::{Folder, GLIDER, bounds, cells, gol};

#[test]
fn an_option_settles_what_is_ambiguous() {
    let folder = Folder::with("a.txt", "-X-\n--X\nXXX\n".replace('-', "O"));
    folder.gol("run a.txt -g 0").assert_fails(1, "--live SYMBOL");
    assert_eq!(cells(&folder.gol("run a.txt --live X -g 0 -o -").success()), cells(GLIDER));
    assert_eq!(folder.gol_reading("convert - - --to csv --live -", "x-\n--").success(), "0,1,0\n1,1,0\n");

    let read = |options: &str| folder.gol_reading(&format!("convert - - --to cells {options}"), "0 1\n1 1\n");
    read("").assert_fails(1, "--from pairs or --from grid");
    assert_eq!([read("--from pairs").success(), read("--from CSV").success()], ["OO\n", ".O\nOO\n"]);
    read("--from mc").assert_fails(1, "line 1: not macrocell");
    read("--from doc").assert_fails(2, "grid, pairs");
}

#[test]
fn a_judgement_is_a_note_on_standard_error_and_in_the_library() {
    let text = "3 3\n-x-\n--x\nxxx\n";
    let outcome = Folder::new().gol_reading("run - -g 0 -o -", text);
    let notes = [
        "'x' is read as live and '-' as dead",
        "skipped line 1, \"3 3\": it is taken for a size, which does not bound the board",
    ];
    assert_eq!(outcome.stderr, notes.map(|note| format!("note: {note}\n")).concat());
    assert_eq!(text.parse::<gol::Game>().unwrap().warnings(), notes);
}

#[test]
fn a_plain_picture_reads_back() {
    let folder = Folder::new();
    for start in ["block", "gosper-gun --rule Coral", "--random 60 --random-seed 1 --size 31x17"] {
        let original = folder.gol(&format!("run {start} -g 0 -o -")).success();
        for style in ["", "--dark", "--no-grid", "--scale 1"] {
            folder.gol(&format!("render {start} {style} -o a.png")).success();
            let outcome = folder.gol("convert a.png -");
            assert_eq!((cells(&outcome.stdout), &*outcome.stderr), (cells(&original), ""), "{start} {style}");
            assert_eq!(outcome.stdout.contains("B3/S45678"), start.contains("Coral"));
        }
    }
    folder.gol("render gosper-gun --scale 1/2 -o a.png").success();
    folder.gol("convert a.png -").assert_fails(1, "stands for many cells");
}

#[test]
fn a_grid_lies_on_a_board_of_its_size_as_it_is_drawn() {
    let dead = "0 0 0 0 0 0\n";
    for text in [
        dead.repeat(5) + "1 1 1 0 0 0\n",
        "......\n".repeat(5) + "OOO\n",
        "6 6\n\n\n\n\n\n***\n".into(),
        "6 6\n3\n0 5\n1 5\n2 5\n".into(),
        "x,y\n0,5\n1,5\n2,5\n".into(),
        "x = 6, y = 6\n5$3o!".into(),
    ] {
        let folder = Folder::with("a", &text);
        for options in ["--size 6 --edge dead", "--rule Life:T6,6"] {
            assert_eq!(bounds(&folder.run(&format!("a {options} -g 0"))), [-3, 2, 3, 1], "{text}");
        }
        let game = gol::Game::builder().text(&text).size(6).build().unwrap();
        assert!(game.to_string().ends_with("\nOOO...\n"), "{text}");
    }
    let pattern: gol::Pattern = "O...\n....\n....\n....".parse().unwrap();
    assert!(pattern.with_grid(":P4,4".parse().unwrap()).unwrap().get(-2, -2));
}

#[test]
fn a_board_is_not_changed_unasked() {
    gol("run glider --rule Life:S30 --size 50x40 -g 0").assert_fails(1, "a sphere is square");
    assert_eq!(gol("run glider --rule Life:S30 --size 50 -g 0 --json").json()["rule"], "B3/S23:S50");
    assert!(gol("run glider --rule bosco:T6,40 -g 0").stderr.contains("the board is 10x40, as in Golly"));
}

#[test]
fn a_file_that_was_cut_short_is_refused() {
    let folder = Folder::new();
    for name in ["a.mc", "a.rle"] {
        folder.run(&format!("acorn -g 2000 -o {name}"));
        let head = String::from_iter(folder.read(name).split_inclusive('\n').take(12));
        folder.gol_reading("identify -", &head).assert_fails(1, "line 12: the file was cut short");
    }
}

#[test]
fn csv_and_apgcodes_are_written() {
    let folder = Folder::new();
    folder.run("lwss -g 1 -o a.apgcode");
    assert_eq!(folder.read("a.apgcode"), "xq4_6frc\n");
    folder.gol_reading("convert - a.csv", GLIDER).success();
    assert_eq!(folder.read("a.csv"), "0,1,0\n0,0,1\n1,1,1\n");
    gol("convert acorn - --to apgcode").assert_fails(1, "does not repeat");
}

#[test]
fn more_rules_are_known_by_name() {
    for (name, rule) in [
        ("coral", "B3/S45678"),
        ("Anneal", "B4678/S35678"),
        ("Mazectric", "B3/S1234"),
        ("Long Life", "B345/S5"),
        ("Gnarl", "B1/S1"),
        ("Pedestrian Life", "B38/S23"),
    ] {
        assert_eq!(name.parse::<gol::Rule>().unwrap().to_string(), rule);
    }
}
