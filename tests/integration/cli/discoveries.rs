//! What `gol search` does besides counting plain soups: symmetries, given soups, growth, finds and sheets.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::common::{Folder, cells, gol};

/// The result of `--stdin` for [`GIVEN`].
const SAMPLE: &str = include_str!("../../samples/search-v2-codes.json");
/// The same result from a release that had no codes for growth.
const SAMPLE_WITHOUT_CODES: &str = include_str!("../../samples/search-v2.json");
/// Three soups: a gun with a block beside it, a glider that meets a block, and a soup by its name.
const GIVEN: &str = "#N Gun and block\nx = 36, y = 21, rule = B3/S23\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$\n\
    2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o11$2o$2o!\nbo$2bo$3o4$b2o$b2o!\nsoup:demo0\n";

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

fn counts(result: &Value) -> BTreeSet<(String, u64)> {
    let count = |it: &Value| (it["apgcode"].as_str().unwrap().into(), it["count"].as_u64().unwrap());
    result["objects"].as_array().unwrap().iter().map(count).collect()
}

#[test]
fn the_twenty_soups_are_lifelibs_in_a_mirror() {
    let known: Vec<_> = rows(include_str!("../../cases/soups-symmetric.tsv")).collect();
    assert_eq!(known.len(), 20);
    for row in known {
        let soup: gol::Pattern = format!("soup-{}:demo0", row[0]).parse().unwrap();
        let (cells, later) =
            (soup.move_to(0, 0).unwrap().cells::<u64>().unwrap(), soup.advance(50u8).unwrap());
        let (bounds, sum) =
            (soup.bounds().unwrap(), |of: fn(&(u64, u64)) -> u64| cells.iter().map(of).sum::<u64>());
        let (xs, products) = (sum(|(x, _)| *x).into(), sum(|(x, y)| x * y).into());
        let found = [bounds.width, bounds.height, soup.population(), later.population(), xs, products];
        assert_eq!(found.map(|number| number.to_string()), row[1..], "{}", row[0]);
    }
    gol("run soup-D9:a -g 0").assert_fails(1, "`D9` is not a symmetry");
    gol("search --prefix a --soups 1 --symmetry D9").assert_fails(2, "D8_1, D8_4");
}

#[test]
fn a_symmetric_census_is_lifelibs() {
    for symmetry in ["D8_1", "C2_4", "D2_+1"] {
        let result = gol(&format!("search --prefix demo --soups 200 --symmetry {symmetry} --json")).json();
        let known = rows(include_str!("../../cases/census-symmetric.tsv")).filter(|row| row[0] == symmetry);
        assert_eq!(counts(&result), known.map(|row| (row[1].into(), row[2].parse().unwrap())).collect());
        assert_eq!([&result["version"], &result["symmetry"]], [&json!(2), &json!(symmetry)]);
    }
}

#[test]
fn symmetric_shards_merge_and_resume_only_as_what_they_are() {
    let (folder, search) = (Folder::new(), "search --prefix p --symmetry D8_4 --json --soups");
    for line in ["5 --shard 1/2 -o 1.json", "9 --shard 1/2 -o 1.json", "9 --shard 2/2 -o 2.json"] {
        folder.gol(&format!("{search} {line}")).success();
    }
    assert_eq!(
        folder.gol("merge 1.json 2.json --json").success(),
        folder.gol(&format!("{search} 9")).success()
    );
    folder.gol("search --prefix p --soups 9 --shard 2/2 -o 2.json").assert_fails(1, "9 D8_4 soups");
    folder.gol("search --prefix p --soups 9 --shard 2/2 -o plain.json").success();
    folder.gol("merge 1.json plain.json").assert_fails(1, "mismatched");
}

#[test]
fn what_grows_is_named_and_only_the_rest_is_counted() {
    let result = Folder::new().gol_reading("search --stdin --json", GIVEN).success();
    assert_eq!(result, SAMPLE);
    let result: Value = serde_json::from_str(&result).unwrap();
    assert_eq!(result["growth"][0]["summary"], gol("identify gosper-gun --json").json()["summary"]);
    let ash = [("xs4_33", 1 + 2), ("xs6_696", 4), ("xs7_2596", 1), ("xs8_6996", 1)];
    assert_eq!(counts(&result), ash.map(|(code, count)| (code.into(), count)).into());
}

#[test]
fn growth_without_a_code_is_kept_drawn_and_compared() {
    let folder = Folder::with("old.json", SAMPLE_WITHOUT_CODES);
    folder.gol("render old.json -o a.svg").success();
    assert!(folder.read("a.svg").contains(">p30 gun<"));
    assert!(
        folder.gol_reading("search - --absent-from old.json", SAMPLE).success().contains("Nothing is absent")
    );
    let result =
        folder.gol_reading("search --stdin --json -o old.json", &format!("{GIVEN}gosper-gun\n")).json();
    let codes =
        result["growth"].as_array().unwrap().iter().map(|it| it["apgcode"].as_str().map(|code| &code[..9]));
    assert_eq!(Vec::from_iter(codes), [None, Some("yl30_1_5_")]);
}

#[test]
fn a_puffers_trail_is_no_ash() {
    let folder = Folder::new();
    let far_apart = "compose block-layer block-layer:rot180@-900,-9000 pulsar@-9000,300";
    let result =
        folder.gol_reading("search --stdin --json --finds -", &folder.gol(far_apart).success()).success();
    let growth: Value = serde_json::from_str(result.lines().next().unwrap()).unwrap();
    assert_eq!([&growth["name"], &growth["count"]], [&json!("p288 puffer"), &json!(2)]);
    let result: Value = serde_json::from_str(&result[result.find("{\n").unwrap()..]).unwrap();
    let objects = counts(&result);
    assert!(objects.iter().any(|(code, _)| code.starts_with("xp3_")), "{objects:?}");
    assert!(objects.iter().map(|(_, count)| count).sum::<u64>() < 200, "{objects:?}");
}

#[test]
fn growing_soups_of_version_1_stay_unclassed() {
    let (folder, search) = (Folder::new(), "search --prefix a --rule B2/S --json -o a.json --soups");
    let mut first = folder.gol(&format!("{search} 4")).json();
    first.as_object_mut().unwrap().retain(|field, _| !["symmetry", "growth"].contains(&field.as_str()));
    first["version"] = json!(1);
    fs::write(folder.path("a.json"), first.to_string()).unwrap();
    (first["version"], first["symmetry"]) = (json!(2), json!("C1"));
    (first["growth"], first["unclassed"]) = (json!([]), json!(4));
    assert_eq!(folder.gol("merge a.json --json").json(), first);
    let resumed = folder.gol(&format!("{search} 6")).json();
    let figures = ["/version", "/growing/count", "/unclassed", "/growth/0/count"];
    assert_eq!(figures.map(|field| resumed.pointer(field).unwrap().as_u64().unwrap()), [2, 6, 4, 2]);
    assert!(folder.gol("merge a.json").success().contains("did not class: 4"));
}

fn given_soups(count: u64) -> String {
    let rle = |number| format!("soup:demo{number}").parse::<gol::Pattern>().unwrap().to_rle().unwrap();
    (0..count).map(rle).collect()
}

#[test]
fn given_soups_are_counted_like_named_ones_however_they_were_saved() {
    let (folder, soups) = (Folder::new(), given_soups(6));
    let whole = folder.gol_reading("search --stdin --json", &soups).success();
    let result: Value = serde_json::from_str(&whole).unwrap();
    assert_eq!(counts(&result), counts(&gol("search --prefix demo --soups 6 --json").json()));
    let sample = result["longest_lived"][0]["soup"].as_str().unwrap();
    assert_eq!(cells(sample), cells(&gol("convert soup:demo2 -").success()));
    let names: String = (0..6).map(|number| format!("  soup:demo{number}\r\n")).collect();
    for variant in [format!("\u{feff}{}", soups.replace('\n', "\r\n")), soups.replace('\n', "\r"), names] {
        assert_eq!(folder.gol_reading("search --stdin --json --threads 3", &variant).success(), whole);
    }

    for shard in 1..=2 {
        let search = format!("search --stdin --shard {shard}/2 -o {shard}.json");
        folder.gol_reading(&format!("{search} --soups 3"), &soups).success();
        assert!(folder.gol_reading(&search, &soups).stderr.contains("Resuming"));
    }
    assert_eq!(folder.gol("merge 1.json 2.json --json").success(), whole);
    let kept = folder.read("1.json");
    for other in [given_soups(2), format!("3o!\n{soups}")] {
        folder.gol_reading("search --stdin --shard 1/2 -o 1.json", &other).assert_fails(1, "the same soups");
        assert_eq!(folder.read("1.json"), kept);
    }
}

#[test]
fn a_bad_soup_is_named_by_its_line_and_loses_none_before_it() {
    for (input, mention) in [
        ("", "no soups"),
        ("\nx = 3, y = 3\nbo$2bo", "line 2: the soup that begins `x = 3, y = 3` has no `!`"),
        ("3o$\nx = 3, y = 1\n3o!", "line 1: the soup that begins `3o$`"),
        ("Making soups\n3o!", "line 1: no built-in pattern is called `Making soups`"),
        ("x = 3, y = 1, rule = B36/S23\n3o!", "B36/S23; say with --rule"),
        ("x = 3, y = 1, rule = WireWorld\nABC!", "WireWorld"),
        ("x = 4, y = 1, rule = LifeHistory\n3AF!", "walls"),
        ("x = 70000, y = 1\no69998bo!", "65,536 across"),
    ] {
        Folder::new().gol_reading("search --stdin", input).assert_fails(1, mention);
    }
    let folder = Folder::new();
    let outcome =
        folder.gol_reading("search --stdin --threads 1 -o a.json", "3o!\n2o$2o!\nx = 3, y = 2\no$\n3%o!\n");
    assert!(outcome.code == Some(1) && outcome.stderr.contains("line 5"), "{outcome:?}");
    assert_eq!(
        folder.gol_reading("search --stdin -o a.json --json", "3o! 2o$2o!\nglider").json()["soups"],
        3
    );
}

#[test]
fn finds_are_the_same_whatever_became_of_the_search() {
    let (folder, search) = (Folder::new(), "search --prefix demo --symmetry D8_1 --soups");
    let result = folder.gol(&format!("{search} 300 --threads 1 --finds whole --json")).json();
    let whole = folder.read("whole");
    let finds: Vec<Value> = whole.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let of_kind = |kind: &'static str| finds.iter().filter(move |find| find["find"] == kind);
    let rarest = result["objects"].as_array().unwrap().last().unwrap();
    let find = of_kind("object").find(|find| find["apgcode"] == rarest["apgcode"]).unwrap();
    let ash = gol(&format!("identify --json {}", find["pattern"].as_str().unwrap())).json();
    assert!(ash["objects"].to_string().contains(&rarest["apgcode"].to_string()));
    assert!(of_kind("object").all(|find| find["name"] != "block"));
    let lives = of_kind("lifespan").map(|find| find["steady_from"].as_str().unwrap().parse::<u64>().unwrap());
    assert!(lives.clone().count() > 2 && lives.is_sorted_by(|a, b| a < b));

    // The files are left as after a kill: the finds are ahead of the checkpoint, and their last line is cut short.
    folder.gol(&format!("{search} 100 -o a.json")).success();
    fs::write(folder.path("torn"), &whole[..whole.len() - 150]).unwrap();
    folder.gol(&format!("{search} 300 --threads 3 -o a.json --finds torn")).success();
    assert_eq!(folder.read("torn"), whole);
    folder.gol(&format!("{search} 300 --finds a.json")).assert_fails(1, "line 2 is not a find");
}

#[test]
fn only_filters_the_table_and_the_sheet() {
    let folder = Folder::new();
    let table = folder.gol("search --prefix <b>& --soups 40 -o a.json --only xq*,BLINKER").success();
    assert!(table.contains("xq4_153") && table.contains("xp2_7") && !table.contains("xs4_33"), "{table}");
    assert!(folder.read("a.json").contains("xs4_33"));
    assert!(folder.gol("merge a.json --only xp99*").success().contains("Nothing matches"));
    folder.gol("render a.json -o a.svg --only xp*").success();
    let sheet = folder.read("a.svg");
    assert!(
        sheet.contains(">blinker<") && sheet.contains("soup:&lt;b&gt;&amp;") && !sheet.contains("glider")
    );
    folder.gol_reading("render - -o a.png", SAMPLE).success();
    assert!(fs::read(folder.path("a.png")).unwrap().starts_with(b"\x89PNG"));
    folder.gol("render a.json -o a.gif").assert_fails(1, ".png or .svg");
    folder.gol("identify a.json").assert_fails(1, "the result of a search");
}
