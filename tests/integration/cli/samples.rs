//! One pattern with states and a rule table opens from each version of each format that gol has written it in.

use std::path::Path;

use crate::common::{Folder, Outcome, cells, states};

const STATES: &str = "AB$2.A$3AB!";
const LIVE_CELLS: &str = "2o$2bo$4o!";

fn as_rle(sample: &str, options: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(sample);
    let output = Folder::new().command(&format!("run -g 0 -o - {options}")).arg(path).output().unwrap();
    Outcome::from(output).success()
}

#[test]
fn a_table_opens_with_or_without_the_mark_of_its_end() {
    for sample in ["74013ae/fade.rle", "74013ae/fade.mc", "fade-v2.rle", "fade-v2.mc"] {
        let rle = as_rle(sample, "");
        assert_eq!(states(&rle), states(STATES), "{sample}");
        assert!(
            ["#N Größe\n#C A first note\n", "\n1,1,0,0,0,2\n"].iter().all(|part| rle.contains(part)),
            "{rle}"
        );
    }
}

#[test]
fn the_simpler_formats_give_back_what_they_held() {
    for (sample, rule) in [
        ("74013ae/fade.cells", "B3/S23"),
        ("74013ae/fade.lif", "B3/S23"),
        ("74013ae/fade.csv", "B3/S23"),
        ("74013ae/fade.json", "B3/S23"),
        ("74013ae/highlife.png", "B36/S23"),
        ("fade-v2.cells", "Fade"),
        ("fade-v2.lif", "Fade"),
    ] {
        let rle = as_rle(sample, "");
        assert!(
            cells(&rle) == cells(LIVE_CELLS) && rle.contains(&format!("rule = {rule}\n")),
            "{sample}: {rle}"
        );
    }
    assert_eq!(states(&as_rle("fade-v2.csv", "--rule /2/3")), states(STATES));
}
