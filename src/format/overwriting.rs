//! What an input would lose if gol saved over it.

use num_traits::Zero;

use super::input_file::{FileVersion, InputFile};
use super::losses::{keeps_states, lost_details};
use super::{Document, Format, Loaded, apgcode, script};
use crate::rule::Rule;

impl InputFile {
    pub fn new(version: FileVersion, loaded: &Loaded) -> Self {
        let Document { moment, name, comments, frame, .. } = &loaded.document;
        let has_states = moment.cells.plane_count() > 0;
        let lost_in = Format::ALL.map(|format| {
            let mut lost = lost_details(&loaded.document, format);
            // A file that states no rule has only borrowed the one that it is run by.
            lost.retain(|&detail| detail != "rule" || loaded.has_rule);
            lost.extend((has_states && !keeps_states(format)).then_some("states"));
            let is_grid = matches!(format, Format::Plaintext | Format::Csv | Format::Matrix);
            let loses_frame = frame.is_some() && !is_grid && moment.topology.is_plane();
            lost.extend(loses_frame.then_some("dead margins"));
            lost.iter().map(|detail| format!("its {detail}")).chain(loaded.left_out.clone()).collect()
        });
        let prose = script::prose_of(comments);
        Self {
            version,
            lost_in: lost_in.into(),
            has_name: name.is_some(),
            rule: if loaded.has_rule || has_states { moment.rule.clone() } else { Rule::LIFE },
            has_script: prose != *comments,
            comments: prose,
            has_states,
            has_generation: !moment.generation.is_zero(),
        }
    }

    /// Lists what the file would lose if a document took its place, each as a phrase such as "its name".
    pub fn lost_to(&self, document: &Document, format: Format) -> Vec<String> {
        let rule = &document.moment.rule;
        let drops_marks = self.rule.is_marked() && !rule.is_marked();
        // An apgcode is short to write, and its writer warns if it has turned or advanced the cells.
        let is_turned = || apgcode::write(document, &mut std::io::sink()).is_ok_and(|it| !it.is_empty());
        let prose = script::prose_of(&document.comments);
        let changes = [
            ("its name", self.has_name && document.name.is_none()),
            ("its comments", !prose.starts_with(&self.comments)),
            ("its script", self.has_script && prose == document.comments),
            ("its generation", self.has_generation && lost_details(document, format).contains(&"generation")),
            ("its marks", self.has_states && drops_marks),
            ("its states", self.has_states && !drops_marks && rule.states() < self.rule.states()),
            ("its rule table", self.rule.file_text().is_some() && *rule != self.rule),
            ("its phase or orientation", format == Format::Apgcode && is_turned()),
        ];
        let known = &self.lost_in[format as usize];
        let is_known = |phrase: &str| known.iter().any(|it| it.starts_with(phrase));
        let more = changes.into_iter().filter(|&(phrase, is_lost)| is_lost && !is_known(phrase));
        known.iter().cloned().chain(more.map(|(phrase, _)| phrase.into())).collect()
    }
}
