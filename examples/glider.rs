//! Prints every generation of a glider on a small wrapping board.

fn main() -> gol::Result<()> {
    let mut game = gol::Game::builder().generations(8).size(8).pattern("glider").build()?;
    for board in game.generations() {
        let board = board?;
        println!("Generation {}\n{board}", board.generation());
    }
    Ok(())
}
