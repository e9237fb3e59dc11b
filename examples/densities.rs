//! Prints, as CSV, how the density of a random start affects the population that is left.

fn main() -> gol::Result<()> {
    println!("percent,seed,population");
    for percent in (10..=90).step_by(10) {
        for seed in 1..=3 {
            let mut game =
                gol::Game::builder().size(256).random(percent.into(), seed).generations(2000).build()?;
            game.run()?;
            println!("{percent},{seed},{}", game.population());
        }
    }
    Ok(())
}
