//! The neighbourhoods of rule tables, and the ways in which a row's neighbours may be rearranged.

use crate::{Error, Result};

/// A neighbourhood that a rule table can name, such as `Moore`.
pub struct Neighbourhood {
    name: &'static str,
    /// The neighbours in the order of a row, each as its place among the nine cells in reading order.
    pub places: &'static [usize],
    /// The symmetries that the neighbourhood allows besides `none` and `permute`.
    symmetries: &'static [&'static str],
}

const NEIGHBOURHOODS: [Neighbourhood; 4] = [
    Neighbourhood {
        name: "vonNeumann",
        places: &[1, 5, 7, 3],
        symmetries: &["rotate4", "rotate4reflect", "reflect_horizontal"],
    },
    Neighbourhood {
        name: "Moore",
        places: &[1, 2, 5, 8, 7, 6, 3, 0],
        symmetries: &["rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal"],
    },
    Neighbourhood {
        name: "hexagonal",
        places: &[1, 5, 8, 7, 3, 0],
        symmetries: &["rotate2", "rotate3", "rotate6", "rotate6reflect"],
    },
    Neighbourhood { name: "oneDimensional", places: &[3, 5], symmetries: &["reflect"] },
];

/// The rearrangements of its neighbours for which a table's row also stands.
#[derive(Clone)]
pub enum RowSymmetry {
    /// A list of rearrangements, each of which says where in the row each of its neighbours comes from.
    Images(Vec<Vec<usize>>),
    AnyOrder,
}

impl Neighbourhood {
    pub fn named(name: &str) -> Result<&'static Self> {
        NEIGHBOURHOODS.iter().find(|known| known.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known = NEIGHBOURHOODS.map(|known| known.name).join(", ");
            Error::unsupported(format!("the neighborhood {} is not one of {known}", Error::excerpt(name)))
        })
    }

    pub fn symmetry(&self, name: &str) -> Result<RowSymmetry> {
        let (name, count) = (name.to_ascii_lowercase(), self.places.len());
        let turns = match name.as_str() {
            "permute" => return Ok(RowSymmetry::AnyOrder),
            "none" | "reflect_horizontal" if name == "none" || self.symmetries.contains(&&*name) => 1,
            // With two neighbours, a half turn is the mirror image.
            "reflect" if count == 2 => 2,
            known if self.symmetries.contains(&known) => usize::from(known.as_bytes()["rotate".len()] - b'0'),
            _ => {
                let (name, own, known) = (Error::excerpt(&name), self.name, self.symmetries.join(", "));
                return Err(Error::invalid(format!(
                    "{own} has no symmetry {name}, only none, {known} and permute"
                )));
            }
        };
        let directions = if name.contains("reflect") { &[1, count - 1][..] } else { &[1] };
        let image =
            |(turn, direction)| (0..count).map(|i| (i * direction + turn * count / turns) % count).collect();
        let all = (0..turns).flat_map(|turn| directions.iter().map(move |&direction| (turn, direction)));
        Ok(RowSymmetry::Images(all.map(image).collect()))
    }
}
