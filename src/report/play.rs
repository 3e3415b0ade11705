//! Who plays a game. The built-in `play` chooses the seats, and `session::play` runs the game.

/// Who makes the moves of one player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seat {
    Human,
    /// The game's usual search.
    Ai,
    Random,
    /// Monte Carlo tree search.
    Mcts,
}

impl Seat {
    pub const ALL: [Seat; 4] = [Seat::Human, Seat::Ai, Seat::Random, Seat::Mcts];

    /// The word for the seat in `:players` and `--players`.
    pub fn name(self) -> &'static str {
        match self {
            Seat::Human => "human",
            Seat::Ai => "ai",
            Seat::Random => "random",
            Seat::Mcts => "mcts",
        }
    }

    /// The seats of a game where none are given: a person moves first, and engines play the rest.
    pub fn usual(players: usize) -> Vec<Seat> {
        (0..players).map(|player| if player == 0 { Seat::Human } else { Seat::Ai }).collect()
    }
}
