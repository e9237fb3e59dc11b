//! Larger than Life as Catagolue spells it, which LifeViewer reads too: `r5b34t45s34t58` gives limits, and
//! `r2b00000cs03ff00` has a bit for each count. `g3` in front gives the number of states.

/// Rewrites a rule in capitals in Golly's notation or in HROT, less the leading `R`. Returns `None` if the text is in
/// some other notation.
pub fn respelled(text: &str) -> Option<String> {
    let is_number = |text: &&str| text.parse::<u32>().is_ok();
    let (states, rest) = text.split_once('R')?;
    let states = if states.is_empty() { "0" } else { states.strip_prefix('G').filter(is_number)? };
    let (range, rest) = rest.split_once('B').filter(|(range, _)| is_number(range))?;
    let (birth, survival) = rest.split_once('S')?;
    if let Some(((b1, b2), (s1, s2))) = birth.split_once('T').zip(survival.split_once('T')) {
        let is_sound = [b1, b2, s1, s2].iter().all(is_number);
        return is_sound.then(|| format!("{range},C{states},M1,S{s1}..{s2},B{b1}..{b2}"));
    }
    // A last `z` stands for survival with no neighbours, which has no bit.
    let (survival, lone) = survival.strip_suffix('Z').map_or((survival, ""), |bits| (bits, "0,"));
    let reach = range.parse::<u64>().ok()?;
    let counts = |digits: &str| {
        let nibbles = digits.chars().rev().map(|digit| digit.to_digit(16)).collect::<Option<Vec<_>>>()?;
        let has_bit = |count: &usize| nibbles[(count - 1) / 4] >> ((count - 1) % 4) & 1 == 1;
        let listed = (1..=4 * nibbles.len()).filter(has_bit).map(|count| count.to_string());
        (nibbles.len() as u64 == reach * (reach + 1)).then(|| Vec::from_iter(listed).join(","))
    };
    Some(format!("{range},C{states},S{lone}{},B{}", counts(survival)?, counts(birth)?))
}
