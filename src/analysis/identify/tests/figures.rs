//! The figures of what repeats, against the Life Lexicon and LifeWiki, and the places of objects.

use super::*;

#[test]
fn figures_are_the_published_ones() {
    for (id, heat, volatility, modulus, populations, size, symmetry) in [
        ("blinker", 4.0, Some(0.8), 1, [3u8, 3], (3, 3), "D4_+1"),
        ("beacon", 2.0, Some(0.25), 2, [6, 8], (4, 4), "D4_x4"),
        ("pulsar", 42.67, Some(0.73), 3, [48, 72], (15, 15), "D8_1"),
        ("pentadecathlon", 22.4, Some(1.0), 15, [12, 40], (16, 9), "D4_+2"),
        ("glider", 4.0, None, 2, [5, 5], (3, 3), "C1"),
        ("lwss", 11.0, None, 2, [9, 12], (5, 4), "C1"),
    ] {
        let (figures, rounded) = (ask(id).figures.unwrap(), |value: f64| (value * 100.0).round() / 100.0);
        assert_eq!((rounded(figures.heat), figures.volatility.map(rounded)), (heat, volatility), "{id}");
        assert_eq!([figures.min_population, figures.max_population], populations.map(Into::into), "{id}");
        assert_eq!(
            (figures.modulus, figures.size, figures.symmetry.as_str()),
            (modulus, size, symmetry),
            "{id}"
        );
    }
}

#[test]
fn a_pattern_does_the_same_at_both_ends_of_its_range_of_rules() {
    assert_eq!(ask("blinker").figures.unwrap().min_rule.unwrap(), "B3i/S2i");
    for id in ["block", "blinker", "glider", "lwss", "pentadecathlon"] {
        let in_life = ask(id);
        let figures = in_life.figures.clone().unwrap();
        for rule in [&figures.min_rule, &figures.max_rule] {
            let (cells, rule) = (placed(id, 0, 0), rule.as_ref().unwrap().parse::<crate::Rule>().unwrap());
            let job =
                identify(Moment { cells, rule: rule.clone(), ..Moment::default() }, 100, Settings::default());
            let there = job.finish().unwrap();
            assert_eq!(
                (&there.name, there.figures.as_ref()),
                (&in_life.name, Some(&figures)),
                "{id} in {rule}"
            );
        }
    }
}

#[test]
fn objects_are_where_they_are_said_to_be() {
    let report = ask("r-pentomino");
    let settled = after(&library::document("r-pentomino").unwrap().moment.cells, 1103).cells;
    let mut left = settled.clone();
    for object in &report.objects {
        for Place { x, y, width, height, .. } in &object.places {
            let cells = settled.cropped(&crate::cells::Rect::new(x.clone(), y.clone(), *width, *height));
            left = left.difference(&cells);
            assert_eq!(ask_within(cells, 100).name, object.name);
        }
    }
    assert!(left.is_empty());
}

#[test]
fn ships_that_follow_each_other_share_a_lane() {
    let gliders = placed("glider", 0, 0).union(&placed("glider", 20, 20)).union(&placed("glider", 47, 40));
    let report = ask_within(gliders, 100);
    let courses: Vec<Course> = report.objects[0].places.iter().map(|it| it.course.clone().unwrap()).collect();
    assert!(courses.iter().all(|course| course.direction == "SE"));
    let lane = |ship: usize| courses[ship].lane.clone().unwrap();
    assert_eq!([lane(1), lane(2)], [lane(0), lane(0) + 7]);
}
